//! Instances on which a hypothesis and the target differ.

use querent_dl_learning::{Background, Population};
use querent_ontology::{Graph, Signature};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde::Deserialize;

/// Padding tries so many random facts for each fact of the minimal counterexample. This and the
/// next only make the simulated teacher less helpful; the figures in the docs are for these values.
const TRIES_PER_FACT: usize = 3;
/// The chance that such a fact is a class, and not an edge.
const CLASS_CHANCE: f64 = 0.7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Style {
    /// The target or the hypothesis itself.
    Minimal,
    /// That, among random facts.
    #[default]
    Padded,
    /// An individual of the knowledge base. If none will do, a minimal one.
    Data,
}

pub struct Counterexamples {
    style: Style,
    population: Population,
    random: Pcg64Mcg,
}

impl Counterexamples {
    pub fn new(style: Style, population: Population, seed: u64) -> Self {
        Self { style, population, random: Pcg64Mcg::seed_from_u64(seed) }
    }

    /// `None` if the two are equivalent.
    pub fn find(
        &mut self,
        background: &Background,
        target: &Graph,
        hypothesis: &Graph,
    ) -> Option<Graph> {
        let differs = |instance: &Graph| {
            background.entails(instance, target) != background.entails(instance, hypothesis)
        };
        let differing = [hypothesis, target].into_iter().find(|query| differs(query))?;
        let minimal = background.core(differing).facts();
        Some(match self.style {
            Style::Minimal => minimal,
            Style::Padded => self.padded(minimal, background, differs),
            Style::Data => self.individual(background, differs).unwrap_or(minimal),
        })
    }

    fn padded(
        &mut self,
        mut instance: Graph,
        background: &Background,
        differs: impl Fn(&Graph) -> bool,
    ) -> Graph {
        for _ in 0..TRIES_PER_FACT * instance.size() {
            if background.is_stopped() {
                break;
            }
            if let Some(larger) = self.with_random_fact(instance.clone(), &background.signature)
                && differs(&larger)
            {
                instance = larger;
            }
        }
        instance
    }

    /// `None` if the signature has no symbol of the kind that is drawn.
    fn with_random_fact(&mut self, mut instance: Graph, signature: &Signature) -> Option<Graph> {
        let random = &mut self.random;
        let node = random.random_range(0..instance.len());
        // One past the last stands for a new node.
        let other = random.random_range(0..=instance.len());
        if random.random_bool(CLASS_CHANCE) {
            instance.add_class(node, *signature.classes.choose(random)?);
            return Some(instance);
        }

        let role = (*signature.roles.choose(random)?).into();
        if other == instance.len() {
            instance.add_child(node, role);
        } else {
            instance.add_edge(node, role, other);
        }
        Some(instance)
    }

    /// A random one of those on which the two differ.
    fn individual(
        &mut self,
        background: &Background,
        differs: impl Fn(&Graph) -> bool,
    ) -> Option<Graph> {
        let mut order: Vec<usize> = (0..self.population.size()).collect();
        order.shuffle(&mut self.random);
        let until_stopped = order.into_iter().take_while(|_| !background.is_stopped());
        until_stopped.map(|index| self.population.instance(index)).find(differs)
    }
}
