//! The anytime search for the languages beyond EL. As there, its parts take turns of growing effort.
//!
//! | Part | Gives |
//! |---|---|
//! | [`twins`] | The errors that no concept can avoid |
//! | [`table`] | All small concepts, with duplicates merged |
//! | [`improve`], on all cores | Ever better concepts of each size, in a [`beam`] |
//! | [`descent`] | The smallest concept that makes no other errors, and the proof |
//! | The search for EL, with SAT | Fits without `or` and `not`, which may be far larger |
//! | [`occam`] | The size that should generalise |

mod beam;
mod bits;
mod data;
mod descent;
mod hole;
mod improve;
mod occam;
mod quantifier;
mod space;
mod state;
mod table;
mod twins;

use querent_ontology::{Stop, World};

use crate::search::Conjunctive;
use crate::{Fitted, Language, Progress, Sample, Settings, Size, Status};
use data::Data;
use state::Search;

const FIRST_TURN: u64 = 16_000;
/// The longest turn that an impatient search waits out, for a better concept and for a proof.
const PATIENCE: [u64; 2] = [256_000, 1_000_000];
const LAST_TURN: u64 = 1 << 40;

pub fn search(
    sample: &Sample,
    world: &World,
    settings: &Settings,
    stop: &Stop,
    watch: &mut dyn FnMut(Progress),
) -> Fitted {
    let data = Data::new(world);
    let mut search = Search::new(sample, world, &data, settings, stop);
    // Inverse edges make products and formulas much larger, so most of the languages go without them here.
    let ahead = settings.language.has_inverses().then(|| world.graph.clone()).map(|mut graph| {
        graph.retain(|_, _| true, |_, role, _| !role.is_inverse());
        graph
    });
    let ahead = Sample { model: ahead.as_ref().unwrap_or(&world.graph), ..sample.clone() };
    let [mut unwatched, mut unheard] = [|_| {}; 2];
    let mut forward = Conjunctive::new(&ahead, settings, stop, &mut unwatched);
    let mut two_way = (settings.language == Language::ELI)
        .then(|| Conjunctive::new(sample, settings, stop, &mut unheard));
    // Every step takes longer with more examples.
    let scale = sample.examples.len().div_ceil(300) as u64;
    let (mut steps, mut idle_turns) = (FIRST_TURN * scale, 0);
    let refusal = loop {
        let before = search.chosen().concept;
        search.turn(steps);
        if !search.is_settled() && !search.none_fits {
            search.take(&mut forward, !settings.language.has_inverses(), 4 * steps);
            two_way.iter_mut().for_each(|two_way| search.take(two_way, true, steps));
        }
        let chosen = search.chosen();
        watch(Progress { accuracy: chosen.confusion.accuracy(), size: Size::of(&chosen.concept) });
        tracing::debug!(
            "after a turn of {steps}: {:?} with {} symbols; floor {}",
            chosen.confusion,
            chosen.concept.symbols(),
            search.floor
        );
        idle_turns = if chosen.concept == before { idle_turns + 1 } else { 0 };
        if search.is_settled() || stop() {
            break None;
        } else if steps >= LAST_TURN {
            break Some("there was nothing more to try".into());
        } else if !settings.is_patient
            && idle_turns >= 1
            && steps >= scale * PATIENCE[usize::from(chosen.confusion.errors() == 0)]
        {
            break Some("it stopped improving; with a time limit it searches on".into());
        }
        steps *= 4;
    };
    let chosen = search.chosen();
    let status = match chosen.confusion.errors() {
        0 => Status::Fits,
        _ if search.none_fits => Status::NoneFits,
        _ => Status::Stopped,
    };
    let is_optimal = search.is_settled()
        && search.perfect.as_ref().is_some_and(|it| it.concept == chosen.concept);
    // Once the smallest fit is found, the smaller sizes are not worked on.
    let front = search
        .beam
        .front()
        .into_iter()
        .filter(|_| status != Status::Fits || !is_optimal)
        .map(|it| it.concept.clone())
        .collect();
    Fitted { concept: chosen.concept, status, is_optimal, cut_at: None, refusal, front }
}
