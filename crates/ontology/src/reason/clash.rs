//! Says why a knowledge base has no model.

use itertools::Itertools;

use super::contexts::{Clash, Context, ContextId, Contexts, ForwardLink};
use super::error::Inconsistent;
use super::rules::{BOTTOM, ConceptId, Rule, Rules};
use crate::concept::Concept;
use crate::names::ShortNames;

/// Follows the successors of a clashing context down to where the clash arises.
pub fn explain(
    rules: &Rules,
    contexts: &Contexts,
    mut id: ContextId,
    names: &ShortNames,
) -> Inconsistent {
    // The last individual on the way, and the roles from there.
    let mut subject = contexts.individual(id);
    let mut path = String::new();
    while let Some(Clash::Successor(ForwardLink { role, to })) = contexts[id].clash {
        id = to;
        if let Some(individual) = contexts.individual(id) {
            subject = Some(individual);
            path.clear();
        } else {
            path += &format!(" has a `{}` that", names.role(role));
        }
    }

    let subject = match subject {
        Some(individual) => format!("<{}>", names.names().iri(individual)),
        None => "every individual".to_owned(),
    };
    Inconsistent(format!("{subject}{path} {}", cause(rules, &contexts[id], names)))
}

fn cause(rules: &Rules, context: &Context, names: &ShortNames) -> String {
    let name = |concept: ConceptId| format!("`{}`", names.manchester(&rules.concept(concept)));
    let both =
        |one, other| format!("is both {} and {}, which are disjoint", name(one), name(other));
    match context.clash {
        Some(Clash::Conjunction(one, other)) if one != other => both(one, other),
        Some(Clash::Conjunction(concept, _) | Clash::Unsatisfiable(concept))
            if concept != BOTTOM =>
        {
            format!("is {}, which can have no instances", name(concept))
        }
        Some(Clash::Disjointness(marker)) => {
            let is_member = |concept: &ConceptId| {
                rules.fired[concept.index()].contains(&Rule::Disjoint(marker))
            };
            let members = context.subsumers.iter().copied().filter(is_member).sorted();
            match *members.as_slice() {
                [one, other, ..] => both(one, other),
                _ => format!("is {}, which is disjoint from itself", members.map(name).join("")),
            }
        }
        Some(Clash::DisjointRoles(one, other)) => format!(
            "has both `{}` and `{}` to one individual, and they are disjoint",
            names.role(one),
            names.role(other)
        ),
        Some(Clash::Irreflexive(role)) => {
            format!("has `{}` to itself, which is irreflexive", names.role(role))
        }
        _ => format!("is `{}`", names.manchester(&Concept::Bottom)),
    }
}
