//! Puts the search in the whole language and the searches for EL together, as one that takes turns.

use querent_ontology::{Graph, Stop, World};

use super::search::Search;
use super::taste::plainer;
use crate::conjunctive::Conjunctive;
use crate::language::Language;
use crate::outcome::{Fitted, Progress, Status};
use crate::pool::Pool;
use crate::sample::Sample;
use crate::size::Size;
use crate::turns::{self, Anytime, Patience, Standing};

// How the effort is shared out. These are tuned: they decide how soon a result comes, and never
// whether it is right.

/// The steps of the first turn.
const FIRST_TURN: u64 = 16_000;
/// The longest turn that an impatient search waits out for a better concept.
const PATIENCE_FOR_A_CONCEPT: u64 = 256_000;
/// The longest turn that it waits out for the proof that a fit is the smallest.
const PATIENCE_FOR_A_PROOF: u64 = 1_000_000;
/// Every step takes longer with more examples. So the three above count once for each so many.
const EXAMPLES_PER_SCALE: usize = 300;
/// The steps for the tables in which a plainer wording of the result is looked for.
const REWORDING: u64 = 64_000;
/// The search for EL gets this many times the steps of a turn.
const FORWARD_SHARE: u64 = 4;
/// Far more than any run takes, and small enough that no multiple of it overflows.
const LAST_TURN: u64 = 1 << 40;

/// Searches until the result is proved, or `stop` is true.
pub fn fit(pool: &Pool, world: &World, stop: &Stop, watch: &mut dyn FnMut(Progress)) -> Fitted {
    let &Pool { sample, settings, .. } = pool;

    // Inverse edges make products and formulas much larger, so only ELI has a search along them.
    let forward_graph = settings.language.has_inverses().then(|| without_inverses(&world.graph));
    let forward_sample =
        Sample { model: forward_graph.as_ref().unwrap_or(&world.graph), ..sample.clone() };
    let mut ignore_forward = |_| {};
    let mut ignore_two_way = |_| {};
    let mut parts = Parts {
        search: Search::new(pool, world, stop),
        forward: Conjunctive::new(&forward_sample, settings, stop, &mut ignore_forward),
        two_way: None,
        language: settings.language,
        scale: sample.examples.len().div_ceil(EXAMPLES_PER_SCALE) as u64,
        watch,
    };
    if settings.language == Language::ELI {
        parts.two_way = Some(Conjunctive::new(sample, settings, stop, &mut ignore_two_way));
    }

    let mut fitted = turns::take_turns(&mut parts, settings, stop);
    // Once the smallest fit is found, the smaller sizes are not worked on.
    if fitted.status != Status::Fits || !fitted.is_optimal {
        fitted.front = parts.search.front();
    }

    let plain = plainer(fitted.concept.clone(), pool, world, REWORDING, stop);
    for listed in fitted.front.iter_mut().filter(|listed| **listed == fitted.concept) {
        *listed = plain.clone();
    }
    fitted.rivals = pool.rivals(&plain, parts.search.candidates(), stop);
    Fitted { concept: plain, ..fitted }
}

struct Parts<'a> {
    search: Search<'a>,
    /// The search for EL, along no inverse role.
    forward: Conjunctive<'a>,
    /// The same along all roles.
    two_way: Option<Conjunctive<'a>>,
    language: Language,
    scale: u64,
    watch: &'a mut dyn FnMut(Progress),
}

impl Anytime for Parts<'_> {
    fn first_turn(&self) -> u64 {
        FIRST_TURN * self.scale
    }

    fn take_turn(&mut self, steps: u64) -> Standing {
        let search = &mut self.search;
        search.turn(steps);
        if !search.is_settled() && !search.none_fits {
            let has_all_roles = !self.language.has_inverses();
            search.consult(&mut self.forward, has_all_roles, FORWARD_SHARE * steps);
            if let Some(two_way) = &mut self.two_way {
                search.consult(two_way, true, steps);
            }
        }

        let chosen = search.chosen();
        let size = Size::of(&chosen.concept);
        (self.watch)(Progress { accuracy: chosen.confusion.accuracy(), size });
        tracing::debug!(
            "after a turn of {steps}: {:?} with {} symbols; floor {}",
            chosen.confusion,
            chosen.concept.symbols(),
            search.floor
        );
        Standing {
            concept: chosen.concept.clone(),
            size,
            status: Status::of(chosen.confusion.errors(), search.none_fits),
            is_settled: search.is_settled(),
            is_optimal: search.is_optimal(&chosen.concept),
        }
    }

    fn exhaustion(&self, _: &Standing, steps: u64) -> Option<&'static str> {
        (steps >= LAST_TURN).then_some("there was nothing more to try")
    }

    fn patience(&self, standing: &Standing) -> Option<Patience> {
        let fits = standing.status == Status::Fits;
        let steps = if fits { PATIENCE_FOR_A_PROOF } else { PATIENCE_FOR_A_CONCEPT };
        Some(Patience { idle_turns: 1, steps: self.scale * steps })
    }
}

fn without_inverses(graph: &Graph) -> Graph {
    let mut graph = graph.clone();
    graph.retain(|_, _| true, |_, role, _| !role.is_inverse());
    graph
}
