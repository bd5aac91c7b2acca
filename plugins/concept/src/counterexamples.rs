//! Instances on which a hypothesis and the target differ.

use querent_dl_learning::{Background, Population};
use querent_ontology::{Atom, Graph};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde::Deserialize;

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
        let minimal =
            background.core([hypothesis, target].into_iter().find(|it| differs(it))?).facts();
        Some(match self.style {
            Style::Minimal => minimal,
            Style::Padded => (0..3 * minimal.size()).fold(minimal, |instance, _| {
                self.padded(&instance, background).filter(differs).unwrap_or(instance)
            }),
            Style::Data => {
                let mut order: Vec<usize> = (0..self.population.size()).collect();
                order.shuffle(&mut self.random);
                order
                    .into_iter()
                    .map(|index| self.population.instance(index))
                    .find(differs)
                    .unwrap_or(minimal)
            }
        })
    }

    fn padded(&mut self, instance: &Graph, background: &Background) -> Option<Graph> {
        let (Self { random, .. }, mut padded) = (self, instance.clone());
        let (node, other) =
            (random.random_range(0..instance.len()), random.random_range(0..=instance.len()));
        if random.random_bool(0.7) {
            return Some(
                padded.with([Atom::Class(node, *background.signature.classes.choose(random)?)]),
            );
        } else if other == instance.len() {
            padded.push(Vec::new(), Vec::new());
        }
        padded.add_edge(node, (*background.signature.roles.choose(random)?).into(), other);
        Some(padded)
    }
}
