//! Candidates as requirements for the local search.

use querent_solver::{Repair, Requirement, Values};
use querent_vocabulary::{Interval, Network, Value, VarId, Vocabulary};

use super::evidence::Evidence;
use super::limit::{Excess, Limit};
use crate::catalogue::{Candidate, CandidateId, Form, Measure};

/// Keeps a candidate's reading between two numbers, both included.
pub struct Within<'a> {
    candidate: &'a Candidate,
    least: i64,
    most: i64,
}

impl<'a> Within<'a> {
    pub fn at_most(candidate: &'a Candidate, most: i64) -> Self {
        Self { candidate, least: i64::MIN, most }
    }

    pub fn at_least(candidate: &'a Candidate, least: i64) -> Self {
        Self { candidate, least, most: i64::MAX }
    }

    pub fn reaching(evidence: &'a Evidence, excess: Excess) -> Self {
        Self::at_least(evidence.candidate(excess.candidate), excess.reading)
    }

    pub fn exactly(candidate: &'a Candidate, reading: i64) -> Self {
        Self { candidate, least: reading, most: reading }
    }
}

/// A search under `given`, and under the limits that are `kept`.
pub fn repair<'a>(
    evidence: &'a Evidence,
    given: &'a Network,
    kept: impl Fn(CandidateId, &Limit) -> bool,
) -> Repair<'a> {
    let mut repair = Repair::new(evidence.vocabulary);
    repair.require_all(given);
    for (id, limit) in evidence.limits().filter(|(id, limit)| kept(*id, limit)) {
        repair.require(Within::at_most(evidence.candidate(id), limit.at));
    }
    repair
}

impl Requirement for Within<'_> {
    fn variables(&self) -> impl Iterator<Item = VarId> {
        self.candidate.measure.variables().iter().copied()
    }

    #[inline]
    fn excess(&self, vocabulary: &Vocabulary, values: &Values) -> i64 {
        let value_of = |variable: VarId| values[variable.index()];
        let is_cap = self.least == i64::MIN;
        // Each of these tells how far there is to go, where the reading alone would stay level.
        match &self.candidate.measure {
            Measure::Most(quantity) if is_cap => {
                let limits = Interval { least: None, most: Some(self.most) };
                quantity.excess(limits, vocabulary, value_of)
            }
            Measure::Least(quantity) if is_cap => {
                let limits = Interval { least: Some(-self.most), most: None };
                quantity.excess(limits, vocabulary, value_of)
            }
            Measure::Relation(Form::Tuple(tuple), scope) if self.least == 1 => {
                let places = scope.iter().zip(tuple);
                places.filter(|&(&variable, &value)| value_of(variable) != Some(value)).count()
                    as i64
            }
            measure => {
                let reading = measure.read(vocabulary, value_of).max(self.candidate.floor);
                let above = reading.saturating_sub(self.most);
                let below = self.least.saturating_sub(reading);
                above.max(below).max(0)
            }
        }
    }

    #[inline]
    fn tells_apart(&self, one: Value, other: Value) -> bool {
        match &self.candidate.measure {
            Measure::Most(quantity) | Measure::Least(quantity) => quantity.tells_apart(one, other),
            Measure::Relation(Form::Tuple(tuple), scope) => {
                tuple[..scope.len()].iter().any(|&value| value == one || value == other)
            }
            _ => true,
        }
    }
}
