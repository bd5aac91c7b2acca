//! `first`, `min`, `max` and `max-b` (Bessiere et al., IJCAI 2013; Tsouros et al., CP 2018).
//!
//! Deviation: the papers optimise for a second. Here `effort` sets the rounds of local search, so
//! that a seed fixes the questions.

use querent_plugin::*;
use rand::SeedableRng;
use serde::Deserialize;

use crate::pick::{Random, pick};

const OPTIONS: &[(&str, &str)] = &[("effort", "rounds of local search for each question")];

// The default rounds of local search. They are tuned.
const COMPLETE_EFFORT: u32 = 20;
const PARTIAL_EFFORT: u32 = 5;

/// The first informative assignment that the solver finds.
#[derive(Debug)]
pub struct First(Counting);

/// An assignment that violates few candidates.
#[derive(Debug)]
pub struct Min(Counting);

/// An assignment that violates many candidates.
#[derive(Debug)]
pub struct Max(Counting);

/// An assignment, partial if need be, that violates many candidates.
#[derive(Debug)]
pub struct MaxB(Counting);

/// The options of the generators that optimise.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    effort: Option<u32>,
}

impl Plugin for First {
    const ABOUT: &str = "The first informative assignment that the solver finds";
    type Options = NoOptions;

    fn start(_: NoOptions, setup: Setup) -> Result<Self, Mistake> {
        let aim = Aim { gain: 0.0, complete: true, effort: 0 };
        Ok(Self(Counting::new(aim, &setup)))
    }
}

impl Generator for First {
    fn propose(&mut self, view: &mut dyn View) -> Result<Option<Assignment>, Halt> {
        Ok(self.0.propose(view))
    }
}

impl Plugin for Min {
    const ABOUT: &str = "An assignment that violates few candidates";
    const OPTIONS: &[(&str, &str)] = OPTIONS;
    type Options = Options;

    fn start(options: Options, setup: Setup) -> Result<Self, Mistake> {
        let effort = options.effort.unwrap_or(COMPLETE_EFFORT);
        let aim = Aim { gain: -1.0, complete: true, effort };
        Ok(Self(Counting::new(aim, &setup)))
    }
}

impl Generator for Min {
    fn propose(&mut self, view: &mut dyn View) -> Result<Option<Assignment>, Halt> {
        Ok(self.0.propose(view))
    }
}

impl Plugin for Max {
    const ABOUT: &str = "An assignment that violates many candidates";
    const OPTIONS: &[(&str, &str)] = OPTIONS;
    type Options = Options;

    fn start(options: Options, setup: Setup) -> Result<Self, Mistake> {
        let effort = options.effort.unwrap_or(COMPLETE_EFFORT);
        let aim = Aim { gain: 1.0, complete: true, effort };
        Ok(Self(Counting::new(aim, &setup)))
    }
}

impl Generator for Max {
    fn propose(&mut self, view: &mut dyn View) -> Result<Option<Assignment>, Halt> {
        Ok(self.0.propose(view))
    }
}

impl Plugin for MaxB {
    const ABOUT: &str = "An assignment, partial if need be, that violates many candidates";
    const OPTIONS: &[(&str, &str)] = OPTIONS;
    type Options = Options;

    fn start(options: Options, setup: Setup) -> Result<Self, Mistake> {
        let effort = options.effort.unwrap_or(PARTIAL_EFFORT);
        let aim = Aim { gain: 1.0, complete: false, effort };
        Ok(Self(Counting::new(aim, &setup)))
    }
}

impl Generator for MaxB {
    fn propose(&mut self, view: &mut dyn View) -> Result<Option<Assignment>, Halt> {
        Ok(self.0.propose(view))
    }
}

/// What the four differ in.
#[derive(Debug)]
struct Aim {
    /// For each candidate that a question violates.
    gain: f32,
    complete: bool,
    effort: u32,
}

/// Weighs each violated candidate alike.
#[derive(Debug)]
struct Counting {
    aim: Aim,
    random: Random,
}

impl Counting {
    fn new(aim: Aim, setup: &Setup) -> Self {
        Self { aim, random: Random::seed_from_u64(setup.seed) }
    }

    fn propose(&mut self, view: &mut dyn View) -> Option<Assignment> {
        let Aim { gain, complete, effort } = self.aim;
        let weight = |cell: &OpenCell| Weight { gain: gain * cell.candidates as f32, cost: 0.0 };
        let through = pick(view.open_cells(), |cell| weight(cell).gain, &mut self.random)?;
        let weights = view.open_cells().iter().map(weight).collect();
        view.search(&Search { through, weights, budget: f32::INFINITY, complete, effort })
    }
}
