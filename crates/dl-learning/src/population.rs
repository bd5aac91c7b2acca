//! The individuals of a knowledge base, as examples.

use querent_ontology::*;

use crate::background::Background;

/// An individual is shown with the facts around it, as far as they are no more than this. In
/// well-connected data, a few steps would take in the whole knowledge base.
const MAX_FACTS: usize = 5_000;

/// Some individuals, and all that is entailed about them.
#[derive(Clone, Debug, Default)]
pub struct Population {
    /// With every edge from both ends, unless only forward ones matter.
    pub(crate) graph: Graph,
    pub(crate) roots: Vec<Node>,
}

impl Population {
    /// `individuals` of `knowledge`, for a learner with this background.
    pub fn new(
        knowledge: &KnowledgeBase,
        individuals: &[IndividualId],
        background: &Background,
        stop: &Stop,
    ) -> Result<Self, ReasonError> {
        let everyone: Vec<IndividualId> = knowledge.names.all().collect();
        let needed = if background.is_forward() { individuals } else { &everyone };
        let reasoner = Reasoner::around(knowledge, needed, stop)?;
        let CanonicalModel { mut graph, mut roots, origins, .. } =
            reasoner.model(&[individuals, needed].concat(), stop)?;
        roots.truncate(individuals.len());

        // The ontology makes anonymous individuals again, unless an assertion or a nested range
        // called for them.
        let could_be_lost = background.features.nesting > 0
            || knowledge.axioms.iter().any(|axiom| matches!(axiom, Axiom::Instance(..)));
        if !(could_be_lost && background.is_forward()) {
            graph.retain_edges(|_, _, to| origins[to] != Origin::Anonymous);
        }

        if !background.is_forward() {
            Poller::new(stop).poll()?;
            graph = graph.mirrored();
        }
        Ok(Self { graph, roots })
    }

    /// How many individuals there are.
    pub fn size(&self) -> usize {
        self.roots.len()
    }

    /// The facts around the individual at `index`, which is their root. Its own are always there.
    pub fn instance(&self, index: usize) -> Graph {
        let effort = &mut Effort::unlimited();
        let mut instance = Graph::top();
        for depth in 0.. {
            let Ok((wider, is_cut)) = self.graph.within(self.roots[index], depth, effort) else {
                break;
            };
            if depth > 1 && wider.size() > MAX_FACTS {
                break;
            }
            instance = wider;
            if !is_cut {
                break;
            }
        }
        instance.from_root(ROOT).facts()
    }
}
