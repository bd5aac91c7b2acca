//! Puts the individuals, and what is said of them, into a saturation.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Inconsistent;
use super::rules::Rules;
use super::saturation::{ContextId, Saturation};
use crate::{Axiom, IndividualId, KnowledgeBase};

/// By individual: the first one that is the same as it.
pub fn same(knowledge: &KnowledgeBase) -> Result<Arc<[ContextId]>, Inconsistent> {
    let mut parents = (0..knowledge.names.count::<IndividualId>() as ContextId).collect_vec();
    let find = |parents: &mut [ContextId], mut id: ContextId| {
        while parents[id as usize] != id {
            parents[id as usize] = parents[parents[id as usize] as usize];
            id = parents[id as usize];
        }
        id
    };
    for axiom in &knowledge.axioms {
        let Axiom::Same(all) = axiom else { continue };
        for pair in all.windows(2) {
            let (one, other) = (find(&mut parents, pair[0].0), find(&mut parents, pair[1].0));
            parents[one.max(other) as usize] = one.min(other);
        }
    }
    let same: Arc<[_]> = (0..parents.len() as ContextId).map(|id| find(&mut parents, id)).collect();
    for axiom in &knowledge.axioms {
        let Axiom::Different(all) = axiom else { continue };
        let mut seen = FxHashMap::default();
        if let Some((one, other)) =
            all.iter().find_map(|&it| Some((seen.insert(same[it.0 as usize], it)?, it)))
        {
            let [one, other] = [one, other].map(|it| knowledge.names.iri(it));
            return Err(Inconsistent(format!(
                "<{one}> and <{other}> are both the same and different"
            )));
        }
    }
    Ok(same)
}

/// With `wanted`, only those individuals and the ones that they lead to.
pub fn add(
    knowledge: &KnowledgeBase,
    wanted: Option<&[IndividualId]>,
    saturation: &mut Saturation,
) {
    let (rules, same) = (saturation.rules.clone(), saturation.same.clone());
    let context = |individual: IndividualId| same[individual.0 as usize];
    let is_needed =
        wanted.map_or_else(|| vec![true; same.len()], |it| reached(knowledge, it, &same));
    let needed = |individual| Some(context(individual)).filter(|&id| is_needed[id as usize]);
    for individual in knowledge.names.all::<IndividualId>() {
        needed(individual).into_iter().for_each(|id| saturation.open(id));
    }
    let types = knowledge.types.iter().map(|&(individual, class)| (individual, Rules::atom(class)));
    let tests = knowledge.values.iter().flat_map(|(individual, property, value)| {
        let passed = rules.tests_on(*property).filter(|(test, _)| test.holds(value));
        passed.map(|&(_, atom)| (*individual, atom))
    });
    for (individual, atom) in types.chain(tests).chain(rules.asserted.iter().copied()) {
        needed(individual).into_iter().for_each(|id| saturation.add(id, atom));
    }
    for &(from, role, to) in &knowledge.links {
        needed(from).into_iter().for_each(|id| saturation.link(id, role.into(), context(to)));
    }
}

fn reached(knowledge: &KnowledgeBase, wanted: &[IndividualId], same: &[ContextId]) -> Vec<bool> {
    let context = |individual: IndividualId| same[individual.0 as usize];
    let mut links =
        knowledge.links.iter().map(|&(from, _, to)| (context(from), context(to))).collect_vec();
    links.sort_unstable();
    let (mut is_reached, mut pending) =
        (vec![false; same.len()], wanted.iter().map(|&it| context(it)).collect_vec());
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_reached[id as usize], true) {
            let onward = links[links.partition_point(|link| link.0 < id)..].iter();
            pending.extend(onward.take_while(|link| link.0 == id).map(|link| link.1));
        }
    }
    is_reached
}
