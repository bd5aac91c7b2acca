//! Puts the individuals, and what is said of them, into a saturation.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::error::Inconsistent;
use super::saturation::Saturation;
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::{Entity, IndividualId};
use crate::stop::{Poller, Stopped};

/// By individual: the first one that is the same as it.
pub fn representatives(knowledge: &KnowledgeBase) -> Result<Arc<[IndividualId]>, Inconsistent> {
    // A union-find forest.
    let mut parents = knowledge.names.all::<IndividualId>().collect_vec();
    for axiom in &knowledge.axioms {
        let Axiom::Same(all) = axiom else { continue };
        for (&one, &other) in all.iter().tuple_windows() {
            let one = find(&mut parents, one);
            let other = find(&mut parents, other);
            parents[one.max(other).index()] = one.min(other);
        }
    }

    let roots = knowledge.names.all().map(|individual| find(&mut parents, individual));
    let representatives: Arc<[_]> = roots.collect();
    check_different(knowledge, &representatives)?;
    Ok(representatives)
}

/// With `wanted`, only those individuals and the ones that they lead to.
pub fn add(
    knowledge: &KnowledgeBase,
    wanted: Option<&[IndividualId]>,
    saturation: &mut Saturation,
    poller: &mut Poller,
) -> Result<(), Stopped> {
    let representatives = saturation.contexts.representatives().clone();
    let needed = match wanted {
        Some(wanted) => reached(knowledge, wanted, &representatives, poller)?,
        None => vec![true; representatives.len()],
    };
    let is_needed = |individual: IndividualId| needed[representatives[individual.index()].index()];

    for individual in knowledge.names.all().filter(|&individual| is_needed(individual)) {
        poller.tick()?;
        saturation.init(saturation.contexts.of(individual));
    }

    let Saturation { rules, contexts, agenda } = saturation;
    let mut add_concept = |individual, concept| {
        if is_needed(individual) {
            agenda.subsumer(contexts.of(individual), concept);
        }
    };
    for &(individual, class) in &knowledge.types {
        poller.tick()?;
        add_concept(individual, class.into());
    }
    for (individual, property, value) in &knowledge.values {
        for rule in rules.tests_on(*property) {
            poller.tick()?;
            if rule.test.holds(value) {
                add_concept(*individual, rule.concept);
            }
        }
    }
    for &(individual, concept) in &rules.asserted {
        add_concept(individual, concept);
    }

    for &(from, role, to) in &knowledge.links {
        poller.tick()?;
        if is_needed(from) {
            agenda.link(contexts.of(from), role.into(), contexts.of(to));
        }
    }
    Ok(())
}

/// The root of `individual`'s tree. It halves the path on its way.
fn find(parents: &mut [IndividualId], mut individual: IndividualId) -> IndividualId {
    while parents[individual.index()] != individual {
        let grandparent = parents[parents[individual.index()].index()];
        parents[individual.index()] = grandparent;
        individual = grandparent;
    }
    individual
}

fn check_different(
    knowledge: &KnowledgeBase,
    representatives: &[IndividualId],
) -> Result<(), Inconsistent> {
    for axiom in &knowledge.axioms {
        let Axiom::Different(all) = axiom else { continue };
        let mut seen = FxHashMap::default();
        for &individual in all {
            if let Some(earlier) = seen.insert(representatives[individual.index()], individual) {
                return Err(Inconsistent(format!(
                    "<{}> and <{}> are both the same and different",
                    knowledge.names.iri(earlier),
                    knowledge.names.iri(individual)
                )));
            }
        }
    }
    Ok(())
}

/// By representative: whether one of `wanted` leads to it.
fn reached(
    knowledge: &KnowledgeBase,
    wanted: &[IndividualId],
    representatives: &[IndividualId],
    poller: &mut Poller,
) -> Result<Vec<bool>, Stopped> {
    let representative = |individual: IndividualId| representatives[individual.index()];
    let links = knowledge.links.iter();
    let mut links =
        links.map(|&(from, _, to)| (representative(from), representative(to))).collect_vec();
    links.sort_unstable();

    let mut is_reached = vec![false; representatives.len()];
    let mut pending = wanted.iter().copied().map(representative).collect_vec();
    while let Some(individual) = pending.pop() {
        poller.tick()?;
        if is_reached[individual.index()] {
            continue;
        }
        is_reached[individual.index()] = true;
        let first = links.partition_point(|&(from, _)| from < individual);
        let onward = links[first..].iter().take_while(|&&(from, _)| from == individual);
        pending.extend(onward.map(|&(_, to)| to));
    }
    Ok(is_reached)
}
