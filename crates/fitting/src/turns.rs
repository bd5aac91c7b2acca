//! The loop of every anytime search. The parts of a search take turns, and each turn gets more
//! effort than the last, so that the part that suits the data decides the time.

use querent_ontology::{Concept, Stop};

use crate::outcome::{Fitted, Status};
use crate::settings::Settings;
use crate::size::Size;

/// Each turn has this many times the steps of the last. So all earlier turns together cost a third
/// of the one that succeeds.
const GROWTH: u64 = 4;

/// A search that has a concept to show at any time.
pub trait Anytime {
    /// The steps of the first turn.
    fn first_turn(&self) -> u64;

    /// Lets each part work for about `steps`, and gives what is known after that.
    fn take_turn(&mut self, steps: u64) -> Standing;

    /// Why no turn should follow one of `steps`, however much time is left.
    fn exhaustion(&self, standing: &Standing, steps: u64) -> Option<&'static str>;

    /// When to end if the user gave no time limit. With `None` the search goes on.
    fn patience(&self, standing: &Standing) -> Option<Patience>;
}

/// What a search knows between turns.
pub struct Standing {
    /// The best concept so far.
    pub concept: Concept,
    pub size: Size,
    pub status: Status,
    /// Whether the search has nothing left to find or to prove.
    pub is_settled: bool,
    /// Whether it is proved that no concept is better than this one.
    pub is_optimal: bool,
}

/// A search has stopped improving once it has reached both of these.
pub struct Patience {
    /// Turns in a row that left the best concept as it was.
    pub idle_turns: usize,
    /// The steps of the last turn.
    pub steps: u64,
}

/// Gives `search` turns until it is settled, gives up or is stopped. The result is its best concept.
pub fn take_turns(search: &mut impl Anytime, settings: &Settings, stop: &Stop) -> Fitted {
    let mut best = (Concept::Top, Size::default());
    let mut steps = search.first_turn();
    let mut idle_turns = 0;
    loop {
        let standing = search.take_turn(steps);
        let latest = (standing.concept.clone(), standing.size);
        idle_turns = if latest == best { idle_turns + 1 } else { 0 };
        best = latest;

        if standing.is_settled || stop() {
            return standing.into_result(None);
        }
        if let Some(reason) = search.exhaustion(&standing, steps) {
            return standing.into_result(Some(reason));
        }
        if !settings.is_patient
            && let Some(patience) = search.patience(&standing)
            && idle_turns >= patience.idle_turns
            && steps >= patience.steps
        {
            let reason = "it stopped improving; with a time limit it searches on";
            return standing.into_result(Some(reason));
        }
        steps = steps.saturating_mul(GROWTH);
    }
}

impl Standing {
    fn into_result(self, refusal: Option<&str>) -> Fitted {
        Fitted {
            is_optimal: self.is_optimal,
            refusal: refusal.map(str::to_owned),
            ..Fitted::unproved(self.concept, self.status)
        }
    }
}
