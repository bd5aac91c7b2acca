//! What the answers say about each candidate: how far it is known to go, and where its limit is.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use itertools::Itertools;
use querent_vocabulary::{Assignment, Value, VarId, Vocabulary};

use super::limit::{Basis, Excess, Limit, Standing};
use crate::catalogue::{Candidate, CandidateId, Catalogue};

/// A known solution with more blanks than a week's leave in some quantity reads low for that reason alone.
const MOST_BLANKS: usize = 7;

pub struct Evidence<'a> {
    pub vocabulary: &'a Vocabulary,
    catalogue: Catalogue,
    standings: Vec<Standing>,
    /// The known solutions, and then the assignments that got a "yes".
    accepted: Vec<Assignment>,
    known_solutions: usize,
    rejections: Vec<Rejection>,
    limited: BTreeSet<CandidateId>,
    /// The candidates whose standing has changed since [`Self::take_changed`].
    changed: Vec<CandidateId>,
    /// Whether a limit was taken away since [`Self::take_loosened`].
    is_loosened: bool,
}

struct Rejection {
    assignment: Assignment,
    /// A candidate whose limit explains it, once one has been looked for and found.
    blamed: Option<CandidateId>,
}

impl<'a> Evidence<'a> {
    pub fn new(vocabulary: &'a Vocabulary, catalogue: Catalogue, solutions: &[Assignment]) -> Self {
        let mut evidence = Self {
            vocabulary,
            catalogue,
            standings: Vec::new(),
            accepted: solutions.to_vec(),
            known_solutions: solutions.len(),
            rejections: Vec::new(),
            limited: BTreeSet::new(),
            changed: Vec::new(),
            is_loosened: false,
        };
        evidence.extend(|_| ());
        evidence
    }

    #[inline]
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    #[inline]
    pub fn candidate(&self, id: CandidateId) -> &Candidate {
        &self.catalogue.candidates[id]
    }

    #[inline]
    pub fn standing(&self, id: CandidateId) -> &Standing {
        &self.standings[id]
    }

    pub fn variables(&self, id: CandidateId) -> &[VarId] {
        self.candidate(id).measure.variables()
    }

    /// The lowest reading that was never accepted.
    pub fn nearest_excess(&self, candidate: CandidateId) -> Excess {
        Excess { candidate, reading: self.standings[candidate].accepted + 1 }
    }

    /// The highest reading that may still be acceptable.
    #[inline]
    pub fn highest(&self, id: CandidateId) -> i64 {
        self.standings[id].limit.as_ref().map_or(self.candidate(id).ceiling, |limit| limit.at)
    }

    /// Whether it has readings that are neither accepted nor ruled out.
    #[inline]
    pub fn is_open(&self, id: CandidateId) -> bool {
        self.standings[id].accepted < self.highest(id)
    }

    pub fn open(&self) -> impl Iterator<Item = CandidateId> {
        (0..self.standings.len()).filter(|&id| self.is_open(id))
    }

    pub fn limits(&self) -> impl Iterator<Item = (CandidateId, &Limit)> {
        self.limited.iter().filter_map(|&id| Some((id, self.standings[id].limit.as_ref()?)))
    }

    pub fn limit_count(&self) -> usize {
        self.limited.len()
    }

    /// How many relations on several variables have a limit that rests on a rejection.
    pub fn witnessed_relations(&self) -> usize {
        let is_relation =
            |id| self.candidate(id).measure.quantity().is_none() && self.variables(id).len() > 1;
        self.limits().filter(|&(id, limit)| limit.witness().is_some() && is_relation(id)).count()
    }

    /// The known solutions come first.
    pub fn accepted(&self) -> &[Assignment] {
        &self.accepted
    }

    pub fn known_solutions(&self) -> &[Assignment] {
        &self.accepted[..self.known_solutions]
    }

    /// The accepted assignments that have no blank.
    pub fn solutions(&self) -> impl Iterator<Item = &Assignment> {
        self.accepted.iter().filter(|accepted| accepted.len() == self.vocabulary.len())
    }

    pub fn has_solution(&self) -> bool {
        self.solutions().next().is_some()
    }

    pub fn take_changed(&mut self) -> Vec<CandidateId> {
        std::mem::take(&mut self.changed)
    }

    pub fn take_loosened(&mut self) -> bool {
        std::mem::take(&mut self.is_loosened)
    }

    /// Adds to the catalogue. The new candidates are held against all that was accepted.
    pub fn extend<T>(&mut self, add: impl FnOnce(&mut Catalogue) -> T) -> T {
        let result = add(&mut self.catalogue);
        let new = self.standings.len()..self.catalogue.candidates.len();
        let known = &self.accepted[..self.known_solutions];
        let fresh = |Candidate { floor, measure, .. }: &Candidate| {
            let is_telling = |solution: &&Assignment| {
                let mut blanks =
                    measure.variables().iter().filter(|&&it| solution.get(it).is_none());
                solution.len() == self.vocabulary.len() || blanks.nth(MOST_BLANKS).is_none()
            };
            let telling = known.iter().filter(is_telling).count() as u32;
            Standing { past: *floor, telling, accepted: *floor, limit: None }
        };
        self.standings.extend(self.catalogue.candidates[new.clone()].iter().map(fresh));
        self.review(new);
        result
    }

    /// What `assignment` would have to be rejected for, if it were.
    pub fn excesses(&self, assignment: &Assignment) -> Vec<Excess> {
        let values = self.values(assignment);
        let excess = |candidate: CandidateId| {
            let accepted = self.standings[candidate].accepted;
            if accepted >= self.candidate(candidate).ceiling {
                return None;
            }
            let reading = self.read_values(candidate, &values);
            (reading > accepted).then_some(Excess { candidate, reading })
        };
        self.catalogue.touched_by(assignment.variables()).into_iter().filter_map(excess).collect()
    }

    pub fn read(&self, id: CandidateId, assignment: &Assignment) -> i64 {
        self.candidate(id).measure.read(self.vocabulary, |variable| assignment.get(variable))
    }

    /// Whether `assignment` has a value for each variable of the candidate.
    pub fn covers(&self, id: CandidateId, assignment: &Assignment) -> bool {
        let is_assigned = |variable: &VarId| assignment.get(*variable).is_some();
        assignment.len() == self.vocabulary.len() || self.variables(id).iter().all(is_assigned)
    }

    /// An accepted assignment in which the candidate goes past `limit`.
    pub fn counterexample(&self, id: CandidateId, limit: i64) -> Option<&Assignment> {
        if self.standings[id].accepted <= limit {
            return None;
        }
        let breaks = |&position: &usize| {
            self.speaks_of(position, id) && self.read(id, &self.accepted[position]) > limit
        };
        (0..self.accepted.len()).find(breaks).map(|position| &self.accepted[position])
    }

    /// Whether an accepted assignment vouches for its reading. A known solution does even with blanks.
    fn speaks_of(&self, position: usize, id: CandidateId) -> bool {
        position < self.known_solutions || self.covers(id, &self.accepted[position])
    }

    /// A teacher may or may not look ahead, so a "yes" clears only the candidates that it covers.
    pub fn accept(&mut self, assignment: &Assignment) {
        for Excess { candidate, reading } in self.excesses(assignment) {
            if self.covers(candidate, assignment) {
                self.raise(candidate, reading);
            }
        }
        self.accepted.push(assignment.clone());
    }

    /// Accepts the `most` largest of some assignments.
    pub fn accept_largest<'b>(
        &mut self,
        accepted: impl Iterator<Item = &'b Assignment>,
        most: usize,
    ) {
        for assignment in accepted.sorted_by_key(|assignment| Reverse(assignment.len())).take(most)
        {
            self.accept(assignment);
        }
    }

    pub fn reject(&mut self, assignment: &Assignment) {
        if self.rejections.iter().all(|earlier| earlier.assignment != *assignment) {
            self.rejections.push(Rejection { assignment: assignment.clone(), blamed: None });
        }
    }

    /// Forgets an answer that has turned out to be a slip.
    pub fn retract(&mut self, assignment: &Assignment) {
        self.rejections.retain(|rejection| rejection.assignment != *assignment);
        for id in self.witnessed_by(|witness| witness == assignment) {
            self.lift(id);
        }
        let answered = &self.accepted[self.known_solutions..];
        if let Some(position) = answered.iter().position(|accepted| accepted == assignment) {
            self.accepted.remove(self.known_solutions + position);
            for standing in &mut self.standings {
                standing.accepted = standing.past;
            }
            self.review(0..self.standings.len());
        }
    }

    /// Sets a limit, unless there is a tighter one. Whatever it explains is no witness for another.
    pub fn limit(&mut self, id: CandidateId, limit: Limit) {
        let old = self.standings[id].limit.as_ref();
        let has_tighter = old.is_some_and(|old| old.at < limit.at && old.is_sure());
        if has_tighter || limit.at >= self.candidate(id).ceiling {
            return;
        }
        if limit.is_sure() {
            for other in self.witnessed_by(|witness| self.read(id, witness) > limit.at) {
                if other != id {
                    self.lift(other);
                }
            }
        }
        self.standings[id].limit = Some(limit);
        self.limited.insert(id);
        self.changed.push(id);
    }

    /// Sets a limit that follows from the others. It stands in for none of them as a reason.
    pub fn note_implied(&mut self, id: CandidateId, at: i64) {
        self.standings[id].limit = Some(Limit { at, basis: Basis::Implied });
        self.limited.insert(id);
    }

    /// Takes a limit away. The rejections that it explained are open again.
    pub fn lift(&mut self, id: CandidateId) {
        self.standings[id].limit = None;
        self.limited.remove(&id);
        self.is_loosened = true;
        self.changed.push(id);
        for rejection in &mut self.rejections {
            rejection.blamed.take_if(|blamed| *blamed == id);
        }
    }

    /// A limit that `assignment` breaks, and that the teacher would reject it for.
    pub fn explanation(&self, assignment: &Assignment) -> Option<CandidateId> {
        let values = self.values(assignment);
        let is_broken = |&(id, limit): &(CandidateId, &Limit)| {
            limit.basis != Basis::Doubted && self.read_values(id, &values) > limit.at
        };
        self.limits().find(is_broken).map(|(id, _)| id)
    }

    /// The smallest rejection that no limit explains, and that is not one of `skipped`.
    pub fn unexplained(&mut self, skipped: &[Assignment]) -> Option<Assignment> {
        loop {
            let is_open = |rejection: &Rejection| {
                rejection.blamed.is_none() && !skipped.contains(&rejection.assignment)
            };
            let newest_first = self.rejections.iter().enumerate().rev();
            let open = newest_first.filter(|(_, rejection)| is_open(rejection));
            let (position, rejection) =
                open.min_by_key(|(_, rejection)| rejection.assignment.len())?;
            match self.explanation(&rejection.assignment) {
                None => return Some(rejection.assignment.clone()),
                blamed => self.rejections[position].blamed = blamed,
            }
        }
    }

    pub fn has_unexplained(&mut self) -> bool {
        self.unexplained(&[]).is_some()
    }

    /// The candidates whose limit rests on a rejection of some kind.
    fn witnessed_by(&self, is_of_kind: impl Fn(&Assignment) -> bool) -> Vec<CandidateId> {
        let witnessed = self.limits().filter(|(_, limit)| limit.witness().is_some_and(&is_of_kind));
        witnessed.map(|(id, _)| id).collect()
    }

    #[inline]
    fn read_values(&self, id: CandidateId, values: &[Option<Value>]) -> i64 {
        self.candidate(id).measure.read(self.vocabulary, |variable| values[variable.index()])
    }

    /// By variable, which is quicker to read many candidates off.
    fn values(&self, assignment: &Assignment) -> Vec<Option<Value>> {
        let mut values = vec![None; self.vocabulary.len()];
        for &(variable, value) in assignment.pairs() {
            values[variable.index()] = Some(value);
        }
        values
    }

    /// Holds `candidates` against all that was accepted.
    fn review(&mut self, candidates: Range<CandidateId>) {
        if candidates.is_empty() {
            return;
        }
        for position in 0..self.accepted.len() {
            let values = self.values(&self.accepted[position]);
            for id in candidates.clone() {
                if self.standings[id].accepted < self.candidate(id).ceiling
                    && self.speaks_of(position, id)
                {
                    let reading = self.read_values(id, &values);
                    let standing = &mut self.standings[id];
                    standing.accepted = standing.accepted.max(reading);
                    if position < self.known_solutions {
                        standing.past = standing.accepted;
                    }
                }
            }
        }
        self.changed.extend(candidates);
    }

    fn raise(&mut self, id: CandidateId, reading: i64) {
        self.standings[id].accepted = reading;
        self.changed.push(id);
        if reading > self.highest(id) {
            self.lift(id);
        }
    }
}
