//! `even-odds`: asks what is as likely to get a "yes" as a "no", since that answer tells the most.

use std::cmp::Reverse;
use std::f32::consts::LN_2;

use querent_plugin::*;
use rand::SeedableRng;
use serde::Deserialize;

use crate::pick::{Random, pick};

/// Cells this likely take turns with the unlikely ones. Either kind may show the learner to be wrong
/// about the other, and neither should be worked off before it has had the chance.
const SURE: f32 = 0.92;
/// A cell this likely to be forbidden is even odds or worse by itself.
const LIKELY: f32 = 0.5;
/// The default rounds of local search. It is tuned.
const DEFAULT_EFFORT: u32 = 100;

/// The options of [`EvenOdds`].
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    effort: Option<u32>,
}

/// Asks about a likely cell alone, and packs unlikely ones together.
#[derive(Debug)]
pub struct EvenOdds {
    effort: u32,
    random: Random,
    /// Whether it is the turn of the sure cells.
    confirms: bool,
}

/// The cell that ranks highest is asked about.
#[derive(PartialEq, PartialOrd)]
struct Rank {
    tier: Tier,
    /// A likely cell of a large scope is clearer once those of the scopes inside it are settled.
    arity: Reverse<u32>,
    within_tier: f32,
}

/// Ascending.
#[derive(PartialEq, PartialOrd)]
enum Tier {
    SureOutOfTurn,
    Unlikely,
    SureInTurn,
    Likely,
}

impl Plugin for EvenOdds {
    const ABOUT: &str = "An assignment that is as likely to be accepted as not";
    const OPTIONS: &[(&str, &str)] =
        &[("effort", "rounds of local search for a question that is short of even odds")];
    type Options = Options;

    fn start(Options { effort }: Options, setup: Setup) -> Result<Self, Mistake> {
        Ok(Self {
            effort: effort.unwrap_or(DEFAULT_EFFORT),
            random: Random::seed_from_u64(setup.seed),
            confirms: false,
        })
    }
}

impl Generator for EvenOdds {
    fn propose(&mut self, view: &mut dyn View) -> Result<Option<Assignment>, Halt> {
        let open = view.open_cells();
        self.confirms = !self.confirms;
        let rank = |cell: &OpenCell| Rank::of(cell, self.confirms);
        let Some(through) = pick(open, rank, &mut self.random) else { return Ok(None) };
        if open[through.open as usize].probability >= LIKELY {
            return Ok(view.isolate(through));
        }

        // The costs add up to the log of the chance of a "yes". Small cells count for more, or they
        // would be left over at the end, when there is little to pack them with.
        let weight = |cell: &OpenCell| Weight {
            gain: cell.candidates as f32 / cell.share.sqrt(),
            cost: -libm::log1pf(-cell.probability),
        };
        let weights = open.iter().map(weight).collect();
        Ok(view.search(&Search {
            through,
            weights,
            budget: LN_2,
            complete: false,
            effort: self.effort,
        }))
    }
}

impl Rank {
    fn of(cell: &OpenCell, confirms: bool) -> Self {
        let chance = cell.probability;
        let arity = Reverse(cell.arity);
        if chance >= SURE {
            let tier = if confirms { Tier::SureInTurn } else { Tier::SureOutOfTurn };
            Self { tier, arity, within_tier: -chance }
        } else if chance >= LIKELY {
            Self { tier: Tier::Likely, arity, within_tier: chance }
        } else {
            Self { tier: Tier::Unlikely, arity: Reverse(0), within_tier: chance }
        }
    }
}
