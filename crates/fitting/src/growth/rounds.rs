//! Growth in rounds, each with more features and a wider beam than the last.

use itertools::Itertools;
use querent_ontology::{Effort, Stop};

use super::features::Source;
use super::index::Index;
use super::joins::Joins;
use crate::data::Data;
use crate::enumeration::Junction;
use crate::judge::{Candidate, Judge};
use crate::language::Language;
use crate::sample::Sample;
use crate::settings::Settings;
use crate::size::oddity;

// These are tuned: they decide how good a concept is found, and no claim rests on them.

/// The steps of the first round, beside one for every four atoms of the model.
const FIRST_STEPS: u64 = 10_000;
/// The width of the beam in each round. The steps grow with its square. Where no label is rare the
/// other searches do well, and there is only the first round.
const WIDTHS: [usize; 3] = [4, 12, 24];
/// The joins get this many times the steps of the features.
const JOIN_SHARE: u64 = 4;

/// Good concepts, each once. A richer language gets all that EL would.
pub fn grow(
    sample: &Sample,
    data: &Data,
    judge: &Judge,
    settings: &Settings,
    stop: &Stop,
) -> Vec<Candidate> {
    let Ok(index) = Index::new(sample.model, &data.links, &mut Effort::new(u64::MAX, stop)) else {
        return Vec::new();
    };
    let mut examples_at = vec![Vec::new(); sample.model.len()];
    for (example, node) in sample.nodes().into_iter().enumerate() {
        examples_at[node].push(example as u32);
    }
    let source = Source { sample, data, judge, index, examples_at };

    let mut grown = Vec::new();
    for language in [Language::EL, settings.language].into_iter().dedup() {
        grown.extend(in_rounds(&source, language, settings.largest(), stop));
    }
    grown.retain(|it| sample.world.is_none_or(|world| world.reaches(&it.concept)));
    grown.into_iter().unique_by(|it| it.concept.clone()).collect()
}

/// Ends once a concept fits, or a round brings no better one.
fn in_rounds(source: &Source, language: Language, largest: usize, stop: &Stop) -> Vec<Candidate> {
    let first_steps = FIRST_STEPS + source.sample.model.size() as u64 / 4;
    let widths = if source.judge.is_lopsided { &WIDTHS[..] } else { &WIDTHS[..1] };
    let mut grown = Vec::new();
    let mut least_loss = f64::INFINITY;
    for &width in widths {
        let steps = first_steps * (width / WIDTHS[0]).pow(2) as u64;
        grown.extend(round(source, language, width, largest, &Effort::new(steps, stop)));
        let loss = grown.iter().map(|it| it.loss).fold(f64::INFINITY, f64::min);
        if loss == 0.0 || loss >= least_loss && width > WIDTHS[0] {
            break;
        }
        least_loss = loss;
    }
    grown
}

/// Those with a finite loss.
fn round(
    source: &Source,
    language: Language,
    width: usize,
    largest: usize,
    effort: &Effort,
) -> Vec<Candidate> {
    let judge = source.judge;
    let join = |operands: &[Candidate], junction| {
        let joins = Joins { judge, operands, junction, width, largest };
        joins.search(&mut effort.part(JOIN_SHARE * effort.left()))
    };
    let mut features = source.features(language, 2 * width, effort);
    features.sort_by_cached_key(|it| (it.concept.symbols(), oddity(&it.concept)));
    let mut grown = join(&features, Junction::And);
    if language.has_unions() {
        let conjunctions = grown.iter().filter(|it| Junction::of(&it.concept).is_some());
        features.extend(conjunctions.cloned());
        grown.extend(join(&features, Junction::Or));
    }
    // All that the positive examples share may be of use to a description or a definition.
    if judge.covers_positives {
        grown.extend(features);
    }
    grown.retain(|it| it.loss.is_finite() && it.concept.symbols() <= largest);
    grown
}
