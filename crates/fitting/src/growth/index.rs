//! A model read backwards: from a class to its members, and from a node to what leads to it.

use querent_ontology::{Concept, Effort, GaveUp, Graph, Role};

use crate::bits::{self, Bits};
use crate::data::Links;

/// So many words, members or edges take about one step.
pub const PER_STEP: usize = 8;

pub struct Index<'a> {
    /// By class.
    members: Vec<Vec<u32>>,
    /// By node: the role and the source of each edge to it.
    sources: Vec<Vec<(Role, u32)>>,
    links: &'a Links,
}

impl<'a> Index<'a> {
    pub fn new(graph: &Graph, links: &'a Links, effort: &mut Effort) -> Result<Self, GaveUp> {
        let mut members = Vec::new();
        let mut sources = vec![Vec::new(); graph.len()];
        for node in graph.nodes() {
            effort.spend(1 + graph.classes(node).len() + graph.edges(node).len())?;
            for class in graph.classes(node).iter().map(|class| class.0 as usize) {
                members.resize(members.len().max(class + 1), Vec::new());
                members[class].push(node as u32);
            }
            for &(role, to) in graph.edges(node) {
                sources[to].push((role, node as u32));
            }
        }
        Ok(Self { members, sources, links })
    }

    /// Among all nodes. The concept is made of classes, individuals, `and` and `some`.
    pub fn instances(&self, concept: &Concept, effort: &mut Effort) -> Result<Bits, GaveUp> {
        let nodes = self.sources.len();
        let mut instances = bits::empty(nodes);
        let mut work = instances.len();
        match concept {
            Concept::Class(class) => {
                for &node in self.members.get(class.0 as usize).into_iter().flatten() {
                    bits::insert(&mut instances, node as usize);
                    work += 1;
                }
            }
            Concept::Individual(individual) => {
                instances = bits::from_positions(nodes, self.links.node_of(*individual));
            }
            Concept::Some(role, filler) => {
                for to in bits::ones(&self.instances(filler, effort)?) {
                    work += 1 + self.sources[to].len();
                    for (_, from) in self.sources[to].iter().filter(|(other, _)| other == role) {
                        bits::insert(&mut instances, *from as usize);
                    }
                }
            }
            conjunction => {
                instances = bits::full(nodes);
                for part in conjunction.parts() {
                    instances = bits::and(&instances, &self.instances(part, effort)?);
                }
            }
        }
        effort.spend(1 + work / PER_STEP)?;
        Ok(instances)
    }
}
