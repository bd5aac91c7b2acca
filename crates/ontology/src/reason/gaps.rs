//! What the rules can miss, by the names under which it is counted as incomplete.

use super::rules::{NegativeExistential, Rules, TOP};
use crate::concept::{Concept, Role};
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::PropertyId;
use crate::statement::Statement;
use crate::stop::{Poller, Stopped};
use crate::value::Value;

/// What [`Incomplete`](crate::Incomplete) calls the axioms by which an anonymous individual can
/// lead back to its parent.
pub const INVERSES: &str = "inverse role on anonymous individuals";

/// The name for an expression that is not fully used.
pub fn kind(concept: &Concept) -> &'static str {
    match concept {
        Concept::Or(_) => "ObjectUnionOf",
        Concept::Not(_) => "ObjectComplementOf",
        Concept::Only(..) => "ObjectAllValuesFrom",
        Concept::AtLeast(..) => "ObjectMinCardinality",
        Concept::AtMost(..) => "ObjectMaxCardinality",
        Concept::Individual(_) => "ObjectOneOf",
        Concept::HasSelf(_) => "ObjectHasSelf",
        Concept::Opaque(kind) => kind,
        _ => "data restriction",
    }
}

/// Counts the gaps that only a combination of axioms opens. Anonymous individuals are shared, so
/// nothing can lead from one back to its parent, and nothing is passed down a chain to one.
///
/// `anonymous` has the roles that can lead to them.
pub fn note(
    rules: &mut Rules,
    knowledge: &KnowledgeBase,
    existentials: &[NegativeExistential],
    anonymous: &[Role],
    poller: &mut Poller,
) -> Result<(), Stopped> {
    let mut chain_steps = rules.roles.chains.iter().flat_map(|chain| [chain.first, chain.second]);
    let can_lead_back = anonymous.iter().any(|role| role.is_inverse())
        || chain_steps.any(|step| anonymous.contains(&!step));
    let touches_anonymous = |&role: &Role| anonymous.contains(&role) || anonymous.contains(&!role);
    for (index, axiom) in knowledge.axioms.iter().enumerate() {
        poller.tick()?;
        let source = Some(Statement::Axiom(index));
        let roles = axiom.roles();
        if can_lead_back && makes_inverse_links(axiom) && roles.iter().any(touches_anonymous) {
            rules.note(INVERSES, source);
        }
        if roles.iter().any(|&role| knowledge.is_built_in(role, "topObjectProperty")) {
            rules.note("topObjectProperty", source);
        }
        if needs_top_data_property(axiom, knowledge) {
            rules.note("topDataProperty", source);
        }
    }

    for property in knowledge.names.all::<PropertyId>() {
        if knowledge.names.iri(property).ends_with("owl#bottomDataProperty") {
            rules.note("bottomDataProperty", None);
        }
    }

    for (index, (_, property, value)) in knowledge.values.iter().enumerate() {
        poller.tick()?;
        if is_unclear(rules, *property, value) {
            rules.note("unknown or ill-typed literal", Some(Statement::Value(index)));
        }
    }

    for existential in existentials {
        poller.tick()?;
        if is_passed_down_a_chain(rules, existential, anonymous) {
            rules.note("range or `only` over a chain", existential.source);
        }
    }
    Ok(())
}

/// That a property is below it says nothing.
fn needs_top_data_property(axiom: &Axiom, knowledge: &KnowledgeBase) -> bool {
    let is_top =
        |property: PropertyId| knowledge.names.iri(property).ends_with("owl#topDataProperty");
    if let Axiom::SubProperty(sub, _) = *axiom {
        return is_top(sub);
    }
    let mut parts = axiom.concepts().into_iter().flat_map(Concept::walk);
    parts.any(|part| matches!(*part, Concept::Data(property, _) if is_top(property)))
}

/// Whether an axiom tests a value that we cannot make out.
fn is_unclear(rules: &Rules, property: PropertyId, value: &Value) -> bool {
    let is_tested = rules.tests_on(property).next().is_some();
    is_tested
        && !value.is_understood()
        && rules.tests_on(property).any(|rule| rule.test.verdict(value).is_none())
}

fn makes_inverse_links(axiom: &Axiom) -> bool {
    match axiom {
        Axiom::SubRole(..) => axiom.roles().into_iter().any(Role::is_inverse),
        Axiom::SubClass(_, sup) => has_inverse_successor(sup),
        _ => axiom.concepts().into_iter().any(has_inverse_successor),
    }
}

fn has_inverse_successor(concept: &Concept) -> bool {
    let is_successor = |part: &&Concept| !matches!(part, Concept::Only(..) | Concept::AtMost(..));
    concept.walk().filter(is_successor).filter_map(Concept::role).any(Role::is_inverse)
}

fn is_passed_down_a_chain(
    rules: &Rules,
    &NegativeExistential { role, filler, result, .. }: &NegativeExistential,
    anonymous: &[Role],
) -> bool {
    let roles = &rules.roles;
    roles.chains.iter().any(|chain| {
        let ends_anonymous = anonymous.contains(&chain.second)
            || roles.reflexive.contains(&chain.second) && anonymous.contains(&chain.first);
        let is_there_anyway = filler == TOP && rules.ranges(chain.second).contains(&result);
        roles.is_below(chain.result, !role) && ends_anonymous && !is_there_anyway
    })
}
