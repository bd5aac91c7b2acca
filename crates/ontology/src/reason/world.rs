//! The materialised data as a closed world: what is not entailed is false, and different names are
//! different things. This gives a meaning to negation, `only` and counting.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::canonical::{CanonicalModel, Origin};
use super::pruning::drop_redundant;
use super::reasoner::Reasoner;
use super::saturation::Saturation;
use super::universal::Universal;
use super::unravelling::{Unravelling, unravel};
use crate::concept::Concept;
use crate::graph::{Graph, Node};
use crate::knowledge::{Axiom, Incomplete, KnowledgeBase};
use crate::names::{Entity, IndividualId, PropertyId};
use crate::statement::Statement;
use crate::stop::{Poller, Stop, Stopped};
use crate::value::{Test, Value};

/// A finite structure in which any concept can be evaluated.
#[derive(Clone, Debug, Default)]
pub struct World {
    /// With inverse edges too, if those were asked for.
    pub graph: Graph,
    /// The nodes of the individuals that were asked for, in order.
    pub roots: Vec<Node>,
    /// By node.
    pub values: Vec<Vec<(PropertyId, Value)>>,
    /// If the anonymous part goes on without end: the depth up to which concepts are exact on the
    /// roots.
    pub horizon: Option<usize>,
    /// The axioms that were not fully used.
    pub incomplete: Incomplete,
    /// Those of them that the reasoner uses, and the world does not; each with its kind.
    pub unused: Vec<(&'static str, Statement)>,
    /// By node of a named individual: the one that stands for all that are the same as it.
    individuals: Vec<Option<IndividualId>>,
    /// By individual: the one that stands for it.
    representatives: Arc<[IndividualId]>,
}

impl World {
    /// Those of `nodes` that are instances of `concept`.
    pub fn instances(&self, concept: &Concept, nodes: &[Node]) -> FixedBitSet {
        // The parts of a restriction are only needed where its role leads.
        let successors = concept.role().map(|role| {
            let edges = nodes.iter().flat_map(|&node| self.graph.along(node, role));
            edges.map(|&(_, to)| to).collect::<FixedBitSet>().into_ones().collect_vec()
        });
        let relevant = successors.as_deref().unwrap_or(nodes);
        let parts = concept.parts().iter().map(|part| self.instances(part, relevant)).collect_vec();

        let count = |node, role| {
            self.graph.along(node, role).iter().filter(|&&(_, to)| parts[0][to]).count()
        };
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
            Concept::Data(wanted, test) => {
                let mut values = self.values[node].iter();
                values.any(|(property, value)| property == wanted && test.holds(value))
            }
            Concept::Individual(individual) => self
                .individual(node)
                .is_some_and(|it| it == self.representatives[individual.index()]),
            Concept::HasSelf(role) => self.graph.has_edge(node, *role, node),
            _ => false,
        }
    }

    /// The individual at `node`, unless that is one that only the axioms call for.
    pub fn individual(&self, node: Node) -> Option<IndividualId> {
        self.individuals.get(node).copied().flatten()
    }

    /// Whether `concept` is exact on the roots.
    pub fn reaches(&self, concept: &Concept) -> bool {
        self.horizon.is_none_or(|horizon| concept.depth() <= horizon)
    }

    /// With the nodes and the edges of `model` as they are.
    pub(super) fn of_compact(
        model: CanonicalModel,
        saturation: &Saturation,
        knowledge: &KnowledgeBase,
        poller: &mut Poller,
    ) -> Result<Self, Stopped> {
        Ok(Self {
            values: values(&model, saturation, knowledge, poller)?,
            individuals: individuals(&model),
            representatives: saturation.contexts.representatives().clone(),
            incomplete: saturation.rules.incomplete.clone(),
            graph: model.graph,
            roots: model.roots,
            horizon: None,
            unused: Vec::new(),
        })
    }

    /// Adds a copy of another compact world of the same knowledge base.
    pub(super) fn append(&mut self, other: Self) {
        let shift = self.graph.len();
        for node in other.graph.nodes() {
            let edges = other.graph.edges(node).iter().map(|&(role, to)| (role, to + shift));
            self.graph.push(other.graph.classes(node).to_vec(), edges.collect());
        }
        self.roots.extend(other.roots.iter().map(|root| root + shift));
        self.values.extend(other.values);
        self.individuals.extend(other.individuals);
        self.representatives = other.representatives;
    }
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
        let poller = &mut Poller::new(stop);
        let mut wanted = individuals.to_vec();
        if inverses {
            wanted.extend(knowledge.names.all::<IndividualId>());
        }
        let mut model = self.model(&wanted, stop)?;
        let roots = model.roots[..individuals.len()].to_vec();
        let individuals = self::individuals(&model);
        let mut values = values(&model, &self.saturation, knowledge, poller)?;

        drop_redundant(&mut model, &values, stop)?;
        let universal = Universal::new(self.saturation.rules.clone(), model, poller)?;
        let Unravelling { graph, originals, horizon } = unravel(universal, inverses, poller)?;
        let copied = &originals[values.len()..];
        for &original in copied {
            values.push(values[original].clone());
        }

        let mut incomplete = self.incomplete().clone();
        let unused = if copied.is_empty() { Vec::new() } else { chains(knowledge) };
        for &(kind, _) in &unused {
            incomplete.note(kind);
        }
        let representatives = self.saturation.contexts.representatives().clone();
        Ok(World {
            graph,
            roots,
            values,
            horizon,
            incomplete,
            unused,
            individuals,
            representatives,
        })
    }
}

/// By node.
fn individuals(model: &CanonicalModel) -> Vec<Option<IndividualId>> {
    let individual = |origin: &Origin| match *origin {
        Origin::Named(individual) => Some(individual),
        Origin::Supposed | Origin::Anonymous => None,
    };
    model.origins.iter().map(individual).collect()
}

/// By node: the values that its concepts call for, and then those that are stated.
fn values(
    model: &CanonicalModel,
    saturation: &Saturation,
    knowledge: &KnowledgeBase,
    poller: &mut Poller,
) -> Result<Vec<Vec<(PropertyId, Value)>>, Stopped> {
    let mut by_node = implied_values(model, saturation, poller)?;
    let representatives = saturation.contexts.representatives();
    let mut nodes = vec![None; representatives.len()];
    for (node, individual) in individuals(model).into_iter().enumerate() {
        if let Some(representative) = individual {
            nodes[representative.index()] = Some(node);
        }
    }
    for (individual, property, value) in &knowledge.values {
        poller.tick()?;
        if let Some(node) = nodes[representatives[individual.index()].index()] {
            by_node[node].extend(under_each_property(saturation, *property, value));
        }
    }
    Ok(by_node)
}

/// By node, sorted.
fn implied_values(
    model: &CanonicalModel,
    saturation: &Saturation,
    poller: &mut Poller,
) -> Result<Vec<Vec<(PropertyId, Value)>>, Stopped> {
    let mut by_concept = FxHashMap::<_, Vec<_>>::default();
    for rule in &saturation.rules.positive_data {
        if let Test::Is(value) = &rule.test {
            let values = under_each_property(saturation, rule.property, value);
            by_concept.entry(rule.concept).or_default().extend(values);
        }
    }

    let mut by_node = Vec::with_capacity(model.contexts.len());
    for &context in &model.contexts {
        poller.tick()?;
        let subsumers = saturation.contexts[context].subsumers.iter();
        let values = subsumers.filter_map(|concept| by_concept.get(concept)).flatten();
        by_node.push(values.cloned().sorted().collect());
    }
    Ok(by_node)
}

/// A value of `property` is also one of each property above it.
fn under_each_property(
    saturation: &Saturation,
    property: PropertyId,
    value: &Value,
) -> impl Iterator<Item = (PropertyId, Value)> {
    saturation.rules.properties_above[property.index()].iter().map(|&above| (above, value.clone()))
}

/// The unravelled part has no edges for what a chain implies.
fn chains(knowledge: &KnowledgeBase) -> Vec<(&'static str, Statement)> {
    let kind = "chain through anonymous individuals, for counting and inverses";
    let is_chain = |axiom: &Axiom| matches!(axiom, Axiom::SubRole(chain, _) if chain.len() > 1);
    let indices = knowledge.axioms.iter().positions(is_chain);
    indices.map(|index| (kind, Statement::Axiom(index))).collect()
}
