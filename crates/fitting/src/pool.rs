//! The good concepts that a fit has come across, and their order of merit.

use itertools::Itertools;
use querent_ontology::{Concept, GaveUp, Stop};

use crate::bits;
use crate::data::Data;
use crate::enumeration::{Junction, Quantifier};
use crate::growth::grow;
use crate::judge::{Candidate, Judge};
use crate::occam::Code;
use crate::sample::Sample;
use crate::settings::{Select, Settings};
use crate::size::oddity;

/// The most rivals of a result. A report shows fewer, but passes over those with the same members.
pub const RIVALS: usize = 30;
/// A larger concept has too many parts to try it without each.
const MAX_RELAXED: usize = 40;

/// What every kind of fit starts from.
pub struct Pool<'a> {
    pub sample: &'a Sample<'a>,
    pub settings: &'a Settings,
    pub data: Data,
    pub judge: Judge,
    /// ⊤, and the concepts that were grown from the positive examples.
    pub grown: Vec<Candidate>,
}

impl<'a> Pool<'a> {
    /// Gives up only if it is stopped.
    pub fn new(sample: &'a Sample, settings: &'a Settings, stop: &Stop) -> Result<Self, GaveUp> {
        let data = Data::new(sample, stop)?;
        let judge = Judge::new(sample, settings);
        let mut grown = vec![judge.candidate(Concept::Top, judge.all.clone())];
        grown.extend(grow(sample, &data, &judge, settings, stop));
        Ok(Self { sample, settings, data, judge, grown })
    }

    /// `concept`, with how it does on the examples.
    pub fn candidate(&self, concept: Concept) -> Candidate {
        let covered = self.sample.instances(&concept);
        self.judge.candidate(concept, bits::of(covered.len(), |at| covered[at]))
    }

    pub fn code(&self) -> Code<'_> {
        Code::new(self.sample, &self.data, &self.judge, self.settings.language)
    }

    /// The grown concepts and `more`, the best first, as the user wants them selected. Those that
    /// say nothing are left out.
    pub fn ranked<'p>(&'p self, more: &'p [Candidate]) -> impl Iterator<Item = &'p Candidate> {
        let code = self.code();
        let cost = |it: &Candidate| match self.settings.select {
            Select::Occam => code.length(&it.concept, it.confusion),
            Select::Training => it.loss,
        };
        let is_telling = |it: &&Candidate| {
            it.concept != Concept::Top && it.confusion.true_positives > 0 && it.loss.is_finite()
        };
        let all = self.grown.iter().chain(more).filter(is_telling);
        let keyed = all.map(|it| (cost(it), (it.concept.symbols(), oddity(&it.concept)), it));
        let sorted = keyed.sorted_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        sorted.map(|(_, _, candidate)| candidate).unique_by(|it| &it.concept)
    }

    /// The next best to `chosen`: among the grown concepts, `others`, and itself less a part.
    pub fn rivals(&self, chosen: &Concept, mut others: Vec<Candidate>) -> Vec<Concept> {
        if chosen.symbols() <= MAX_RELAXED {
            others.extend(less_a_part(chosen).into_iter().map(|it| self.candidate(it)));
        }
        let concepts = self.ranked(&others).map(|it| &it.concept);
        concepts.filter(|&it| it != chosen).take(RIVALS).cloned().collect()
    }
}

/// Each concept that has one operand or one filler less.
fn less_a_part(concept: &Concept) -> Vec<Concept> {
    let parts = concept.parts();
    let mut smaller = Vec::new();
    if let Some(junction) = Junction::of(concept) {
        for (at, part) in parts.iter().enumerate() {
            let others = || parts[..at].iter().chain(&parts[at + 1..]).cloned();
            smaller.push(junction.concept(others()));
            let with = |part| junction.concept(others().chain([part]));
            smaller.extend(less_a_part(part).into_iter().map(with));
        }
    } else if let (Some(quantifier), Some(role), [filler]) =
        (Quantifier::of(concept), concept.role(), parts)
    {
        let is_name = matches!(filler, Concept::Class(_) | Concept::Individual(_));
        let fillers = if is_name { vec![Concept::Top] } else { less_a_part(filler) };
        smaller.extend(fillers.into_iter().map(|filler| quantifier.concept(role, filler)));
    }
    smaller
}
