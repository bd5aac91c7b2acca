//! `first`, `min`, `max` and `max-b` (Bessiere et al., IJCAI 2013; Tsouros et al., CP 2018).
//!
//! Deviation: the papers optimise for a second. Here `effort` sets the rounds of local search, so
//! that a seed fixes the questions.

use querent_plugin::*;
use rand::SeedableRng;
use serde::Deserialize;

use crate::{Random, pick};

const EFFORT: (&str, &str) = ("effort", "rounds of local search for each question");

/// The options of the generators that optimise.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    effort: Option<u32>,
}

/// Weighs each violated candidate alike.
#[derive(Debug)]
struct Counting {
    gain: f32,
    complete: bool,
    effort: u32,
    random: Random,
}

impl Counting {
    fn propose(&mut self, view: &mut dyn View) -> Option<Assignment> {
        let weight =
            |cell: &OpenCell| Weight { gain: self.gain * cell.candidates as f32, cost: 0.0 };
        let search = Search {
            through: pick(view.open_cells(), |cell| weight(cell).gain, &mut self.random)?,
            weights: view.open_cells().iter().map(weight).collect(),
            budget: f32::INFINITY,
            complete: self.complete,
            effort: self.effort,
        };
        view.search(&search)
    }
}

macro_rules! generator {
    ($name:ident, $about:literal, gain: $gain:literal, complete: $complete:literal, $options:ty, $listed:expr, $effort:expr) => {
        #[doc = $about]
        #[derive(Debug)]
        pub struct $name(Counting);

        impl Plugin for $name {
            const ABOUT: &str = $about;
            const OPTIONS: &[(&str, &str)] = $listed;
            type Options = $options;

            fn start(options: $options, setup: Setup) -> Result<Self, Mistake> {
                let effort: fn($options) -> u32 = $effort;
                let random = Random::seed_from_u64(setup.seed);
                Ok(Self(Counting {
                    gain: $gain,
                    complete: $complete,
                    effort: effort(options),
                    random,
                }))
            }
        }

        impl Generator for $name {
            fn propose(&mut self, view: &mut dyn View) -> Result<Option<Assignment>, Halt> {
                Ok(self.0.propose(view))
            }
        }
    };
}

generator!(First, "The first informative assignment that the solver finds", gain: 0.0, complete: true, NoOptions, &[], |_| 0);
generator!(Min, "An assignment that violates few candidates", gain: -1.0, complete: true, Options, &[EFFORT], |it| it.effort.unwrap_or(20));
generator!(Max, "An assignment that violates many candidates", gain: 1.0, complete: true, Options, &[EFFORT], |it| it.effort.unwrap_or(20));
generator!(MaxB, "An assignment, partial if need be, that violates many candidates", gain: 1.0, complete: false, Options, &[EFFORT], |it| it.effort.unwrap_or(5));
