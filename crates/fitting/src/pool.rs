//! The good concepts that a fit has come across, and their order of merit.

use itertools::Itertools;
use querent_ontology::{Concept, GaveUp, Stop};
use rustc_hash::FxHashSet;

use crate::bits;
use crate::data::Data;
use crate::enumeration::{Junction, Quantifier};
use crate::growth::grow;
use crate::judge::{Candidate, Judge};
use crate::occam::Code;
use crate::sample::Sample;
use crate::settings::{Aim, Select, Settings};
use crate::size::oddity;

/// A result has so many rivals at least, if there are. A report passes over some, and shows fewer.
pub const RIVALS: usize = 15;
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

    /// A description can only choose among the names that the positive examples have.
    pub fn code(&self) -> Code<'_> {
        let mut code = Code::new(self.sample, &self.data, &self.judge, self.settings.language);
        if self.settings.aim == Aim::Describe {
            let parts = || self.grown.iter().flat_map(|it| it.concept.walk());
            code.classes = parts().filter(|it| matches!(it, Concept::Class(_))).unique().count();
            code.roles = parts().filter_map(Concept::role).unique().count();
        }
        code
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

    /// The next best to `chosen`: among the grown concepts, `others`, and itself less a part. Many
    /// may agree on the examples, so the last places are for those that do not.
    pub fn rivals(
        &self,
        chosen: &Concept,
        mut others: Vec<Candidate>,
        stop: &Stop,
    ) -> Vec<Concept> {
        if chosen.symbols() <= MAX_RELAXED {
            let relaxed = less_a_part(chosen).into_iter().take_while(|_| !stop());
            others.extend(relaxed.map(|it| self.candidate(it)));
        }
        let mut listed = vec![chosen.clone()];
        let mut different = FxHashSet::default();
        for Candidate { concept, instances, .. } in self.ranked(&others) {
            let has_place = listed.len() <= RIVALS || !different.contains(instances);
            if has_place && !listed.iter().any(|better| only_adds_to(concept, better)) {
                listed.push(concept.clone());
                different.insert(instances);
            }
            if listed.len() > RIVALS && different.len() > RIVALS {
                break;
            }
        }
        listed.split_off(1)
    }
}

/// Whether `concept` is `better`, or that with more operands. Then it is no alternative to it.
pub fn only_adds_to(concept: &Concept, better: &Concept) -> bool {
    let Some(junction) = Junction::of(concept) else { return concept == better };
    junction.operands(better).iter().all(|operand| concept.parts().contains(operand))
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
