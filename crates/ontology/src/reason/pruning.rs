//! Drops the anonymous successors that another successor stands in for, since a closed world would
//! count them. A mother who is known to have a child gets no second, anonymous one.

use std::borrow::Cow;
use std::collections::BTreeMap;

use indexmap::IndexSet;
use itertools::Itertools;

use super::canonical::CanonicalModel;
use crate::concept::Role;
use crate::graph::{Effort, GaveUp, Graph, Node, Simulation};
use crate::names::{ClassId, PropertyId};
use crate::stop::{Poller, Stop, Stopped};
use crate::value::Value;

/// `values` is by node.
pub fn drop_redundant(
    model: &mut CanonicalModel,
    values: &[Vec<(PropertyId, Value)>],
    stop: &Stop,
) -> Result<(), Stopped> {
    let poller = &mut Poller::new(stop);
    let marked = with_values_as_classes(model, values, poller)?;
    let mut simulation = Simulation::new(&marked, &marked);
    // It has no limit, so only a stop makes it give up.
    let effort = &mut Effort::new(u64::MAX, stop);

    // Sorted.
    let mut redundant = Vec::new();
    for node in model.graph.nodes() {
        poller.tick()?;
        let successors = redundant_successors(model, node, &mut simulation, effort);
        redundant.extend(successors.map_err(|GaveUp| Stopped)?.into_iter().map(|to| (node, to)));
    }
    model.graph.retain_edges(|from, _, to| redundant.binary_search(&(from, to)).is_err());
    Ok(())
}

/// With a made-up class for each value that an anonymous individual has, so that a simulation
/// compares those too.
fn with_values_as_classes<'a>(
    model: &'a CanonicalModel,
    values: &[Vec<(PropertyId, Value)>],
    poller: &mut Poller,
) -> Result<Cow<'a, Graph>, Stopped> {
    let anonymous = model.graph.nodes().filter(|&node| model.is_anonymous(node));
    let marks: IndexSet<_> = anonymous
        .flat_map(|node| &values[node])
        .map(|(property, value)| (*property, value.canonical()))
        .collect();

    let mut marked = Cow::Borrowed(&model.graph);
    if marks.is_empty() {
        return Ok(marked);
    }
    for node in model.graph.nodes() {
        for (property, value) in &values[node] {
            poller.tick()?;
            if let Some(mark) = marks.get_index_of(&(*property, value.canonical())) {
                marked.to_mut().add_class(node, ClassId(u32::MAX - mark as u32));
            }
        }
    }
    Ok(marked)
}

/// In order. Of two that stand in for each other, the later one stays.
fn redundant_successors(
    model: &CanonicalModel,
    node: Node,
    simulation: &mut Simulation,
    effort: &mut Effort,
) -> Result<Vec<Node>, GaveUp> {
    let graph = &model.graph;
    let mut redundant = Vec::new();
    if !graph.edges(node).iter().any(|&(_, to)| model.is_anonymous(to)) {
        return Ok(redundant);
    }

    let mut roles_to = BTreeMap::<Node, Vec<Role>>::new();
    for &(role, to) in graph.edges(node) {
        roles_to.entry(to).or_default().push(role);
    }

    for successor in roles_to.keys().copied().filter(|&to| model.is_anonymous(to)).collect_vec() {
        for (&other, roles) in &roles_to {
            // Between named individuals only one direction is listed.
            let leads_to_other = |&role: &Role| {
                roles.contains(&role)
                    || !model.is_anonymous(other) && graph.has_edge(other, !role, node)
            };
            if other != successor
                && roles_to[&successor].iter().all(leads_to_other)
                && simulation.holds(successor, other, effort)?
            {
                roles_to.remove(&successor);
                redundant.push(successor);
                break;
            }
        }
    }
    Ok(redundant)
}
