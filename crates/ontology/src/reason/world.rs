//! The materialised data as a closed world: what is not entailed is false, and different names are
//! different things. This gives a meaning to negation, `only` and counting.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{CanonicalModel, Origin, Reasoner};
use crate::*;

/// Anonymous individuals are unravelled level by level, until there are this many.
const ANONYMOUS: usize = 50_000;

/// A finite structure in which any concept can be evaluated.
#[derive(Clone, Debug)]
pub struct World {
    /// With inverse edges too, if those were asked for.
    pub graph: Graph,
    /// The nodes of the individuals that were asked for, in order.
    pub roots: Vec<Node>,
    /// By node.
    pub values: Vec<Vec<(PropertyId, Value)>>,
    /// If the anonymous part goes on without end: the depth up to which concepts are exact on the roots.
    pub horizon: Option<usize>,
    /// The axioms that were not fully used.
    pub incomplete: Incomplete,
    /// By individual, if it is in this part of the data.
    nodes: Vec<Option<Node>>,
}

impl Reasoner {
    /// The world around `individuals`. For `inverses`, all individuals have to be saturated.
    pub fn world(
        &self,
        knowledge: &KnowledgeBase,
        individuals: &[IndividualId],
        inverses: bool,
        stop: &Stop,
    ) -> Result<World, Stopped> {
        let everyone = knowledge.names.all().filter(|_| inverses);
        let mut model =
            self.model(&individuals.iter().copied().chain(everyone).collect_vec(), stop)?;
        let mut values = self.implied_values(&model);
        let named = model.origins.iter().enumerate().filter_map(|(node, origin)| match origin {
            Origin::Named(individual) => Some((*individual, node)),
            _ => None,
        });
        let named: FxHashMap<_, _> = named.collect();
        let nodes = knowledge
            .names
            .all()
            .map(|it| named.get(&self.representative(it)).copied())
            .collect_vec();
        for (individual, property, value) in &knowledge.values {
            if let Some(node) = nodes[individual.index()] {
                values[node].extend(
                    self.properties_above(*property).iter().map(|&above| (above, value.clone())),
                );
            }
        }
        drop_redundant(&mut model, &values);
        let roots = model.roots[..individuals.len()].to_vec();
        let (graph, types, horizon) = unravelled(self.unravel(model), inverses);
        let copies = types[values.len()..].iter().map(|&node| values[node].clone()).collect_vec();
        let has_anonymous = !copies.is_empty();
        values.extend(copies);
        let mut incomplete = self.incomplete().clone();
        if has_anonymous {
            let chains = knowledge
                .axioms
                .iter()
                .filter(|it| matches!(it, Axiom::SubRole(chain, _) if chain.len() > 1));
            chains.for_each(|_| {
                incomplete.note("chain through anonymous individuals, for counting and inverses")
            });
        }
        Ok(World { graph, roots, values, horizon, incomplete, nodes })
    }

    fn implied_values(&self, model: &CanonicalModel) -> Vec<Vec<(PropertyId, Value)>> {
        let given =
            self.saturation.rules.data.iter().filter_map(|(atom, property, test)| match test {
                Test::Is(value) => Some((*atom, (*property, value))),
                _ => None,
            });
        let given: HashMap<_, Vec<_>> = given.into_group_map();
        let of = |&context: &u32| {
            let found = self.saturation.contexts[context as usize]
                .atoms
                .iter()
                .filter_map(|atom| given.get(atom))
                .flatten();
            found
                .flat_map(|&(property, value)| {
                    self.properties_above(property).iter().map(|&it| (it, value.clone()))
                })
                .sorted()
                .collect()
        };
        model.contexts.iter().map(of).collect()
    }
}

/// A mother who is known to have a child gets no second, anonymous one.
fn drop_redundant(
    CanonicalModel { graph, origins, .. }: &mut CanonicalModel,
    values: &[Vec<(PropertyId, Value)>],
) {
    let is_anonymous = |node: Node| origins[node] == Origin::Anonymous;
    // A value that an anonymous individual has is compared as if it were a class.
    let anonymous = graph.nodes().filter(|&node| is_anonymous(node)).flat_map(|node| &values[node]);
    let marks: IndexSet<_> =
        anonymous.map(|(property, value)| (*property, value.canonical())).collect();
    let mut marked = std::borrow::Cow::Borrowed(&*graph);
    for (node, values) in values.iter().enumerate().filter(|_| !marks.is_empty()) {
        let found = values
            .iter()
            .filter_map(|(property, value)| marks.get_index_of(&(*property, value.canonical())));
        found.for_each(|mark| marked.to_mut().add_class(node, ClassId(u32::MAX - mark as u32)));
    }
    let (mut simulation, mut redundant) = (Simulation::new(&marked, &marked), Vec::new());
    for node in graph.nodes().filter(|&node| graph.edges(node).iter().any(|it| is_anonymous(it.1)))
    {
        let mut roles: std::collections::BTreeMap<Node, Vec<Role>> = Default::default();
        graph.edges(node).iter().for_each(|&(role, to)| roles.entry(to).or_default().push(role));
        for successor in roles.keys().copied().filter(|&it| is_anonymous(it)).collect_vec() {
            let stands_in = |(&other, along): (&Node, &Vec<Role>)| {
                // Between named individuals only one direction is listed.
                let has = |role: &Role| {
                    along.contains(role)
                        || graph.along(other, !*role).contains(&(!*role, node))
                            && !is_anonymous(other)
                };
                other != successor
                    && roles[&successor].iter().all(has)
                    && simulation.holds(successor, other, &mut Effort::unlimited()) == Ok(true)
            };
            if roles.iter().any(stands_in) {
                roles.remove(&successor);
                redundant.push((node, successor));
            }
        }
    }
    graph.retain(|_, _| true, |from, _, to| redundant.binary_search(&(from, to)).is_err());
}

/// With each node's type in the compact model, and the horizon. Where nothing can lead back to a
/// parent, sharing cannot be noticed, and so keeps the graph finite.
fn unravelled(mut universal: Universal, inverses: bool) -> (Graph, Vec<Node>, Option<usize>) {
    let compact = universal.compact();
    let shares = !inverses && compact.graph.all_edges().all(|(_, role, _)| !role.is_inverse());
    let is_named = compact.origins.iter().map(|origin| *origin != Origin::Anonymous).collect_vec();
    let mut elements: IndexSet<Element, FxBuildHasher> = compact.graph.nodes().collect();
    let (mut graph, mut first_of_kind) = (Graph::default(), FxHashMap::default());
    let (mut depth, mut level_end, mut horizon) = (0, elements.len(), None);
    while let Some(&element) = elements.get_index(graph.len()) {
        if graph.len() == level_end {
            (depth, level_end) = (depth + 1, elements.len());
            horizon = horizon.or((!shares
                && depth > 1
                && (level_end > is_named.len() + ANONYMOUS || depth >= NESTING))
                .then_some(depth));
        }
        let is_real = is_named.get(element).is_none_or(|&is_named| is_named);
        let edges = if is_real && horizon.is_none() { universal.edges(element) } else { [].into() };
        let edges =
            edges.iter().filter(|(role, _)| inverses || !role.is_inverse()).map(|&(role, to)| {
                let kind = universal
                    .parent(to)
                    .filter(|_| shares)
                    .map(|(_, along)| (universal.kind(to), along));
                (
                    role,
                    elements
                        .insert_full(
                            kind.map_or(to, |kind| *first_of_kind.entry(kind).or_insert(to)),
                        )
                        .0,
                )
            });
        let edges = edges.collect();
        graph.push(universal.classes(element).to_vec(), edges);
    }
    (graph, elements.iter().map(|&element| universal.kind(element)).collect(), horizon)
}

impl World {
    /// Those of `nodes` that are instances of `concept`.
    pub fn instances(&self, concept: &Concept, nodes: &[Node]) -> FixedBitSet {
        let onward = concept.role().map(|role| {
            let ends = nodes.iter().flat_map(|&node| self.graph.along(node, role)).map(|it| it.1);
            ends.collect::<FixedBitSet>().into_ones().collect_vec()
        });
        let parts = concept
            .parts()
            .iter()
            .map(|part| self.instances(part, onward.as_deref().unwrap_or(nodes)))
            .collect_vec();
        let count =
            |node, role| self.graph.along(node, role).iter().filter(|it| parts[0][it.1]).count();
        let holds = |&node: &Node| match concept {
            Concept::Not(_) => !parts[0][node],
            Concept::And(_) => parts.iter().all(|part| part[node]),
            Concept::Or(_) => parts.iter().any(|part| part[node]),
            Concept::Some(role, _) => count(node, *role) > 0,
            Concept::Only(role, _) => count(node, *role) == self.graph.along(node, *role).len(),
            Concept::AtLeast(least, role, _) => count(node, *role) >= *least as usize,
            Concept::AtMost(most, role, _) => count(node, *role) <= *most as usize,
            leaf => self.has(node, leaf),
        };
        let mut instances = FixedBitSet::with_capacity(self.graph.len());
        instances.extend(nodes.iter().copied().filter(holds));
        instances
    }

    /// Whether a concept without parts holds at `node`.
    pub fn has(&self, node: Node, leaf: &Concept) -> bool {
        match leaf {
            Concept::Top => true,
            Concept::Class(class) => self.graph.has(node, *class),
            Concept::Data(property, test) => {
                self.values[node].iter().any(|it| it.0 == *property && test.holds(&it.1))
            }
            Concept::Individual(individual) => self.nodes[individual.index()] == Some(node),
            Concept::HasSelf(role) => self.graph.along(node, *role).contains(&(*role, node)),
            _ => false,
        }
    }

    /// Whether `concept` is exact on the roots.
    pub fn reaches(&self, concept: &Concept) -> bool {
        self.horizon.is_none_or(|horizon| concept.depth() <= horizon)
    }
}
