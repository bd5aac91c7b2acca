//! What the answers say about each candidate: how far it is known to go, and where its limit is.

use std::collections::BTreeSet;

use querent_vocabulary::{Assignment, Value, VarId, Vocabulary};

use crate::catalogue::{Candidate, CandidateId, Catalogue};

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

#[derive(Clone, Debug)]
pub struct Standing {
    /// The highest reading in the known solutions, or else the floor.
    pub past: i64,
    /// The highest reading that was accepted, or else the floor.
    pub accepted: i64,
    pub limit: Option<Limit>,
}

#[derive(Clone, Debug)]
pub struct Limit {
    /// No higher reading is acceptable.
    pub at: i64,
    pub basis: Basis,
}

/// What a limit rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The teacher gave it, so it is not only right but tight.
    Given,
    /// The teacher confirmed a rule that has it.
    Confirmed,
    /// This assignment was rejected, and nothing else is likely to be the reason.
    Witness(Assignment),
    /// It follows from the other limits.
    Implied,
    Presumed,
    /// The teacher does not know about what breaks it.
    Doubted,
}

/// A reading that was never accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Excess {
    pub candidate: CandidateId,
    pub reading: i64,
}

struct Rejection {
    assignment: Assignment,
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
        let fresh = |it: &Candidate| Standing { past: it.floor, accepted: it.floor, limit: None };
        self.standings.extend(self.catalogue.candidates[new.clone()].iter().map(fresh));
        self.review(new);
        result
    }

    /// What `assignment` would have to be rejected for, if it were.
    pub fn excesses(&self, assignment: &Assignment) -> Vec<Excess> {
        let values = self.values(assignment);
        let excess = |candidate: CandidateId| {
            let accepted = self.standings[candidate].accepted;
            let Candidate { measure, ceiling, .. } = self.candidate(candidate);
            let reading = (accepted < *ceiling)
                .then(|| measure.read(self.vocabulary, |it| values[it.index()]))?;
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
        assignment.len() == self.vocabulary.len()
            || self.candidate(id).measure.variables().iter().all(is_assigned)
    }

    /// An accepted assignment in which the candidate goes past `limit`.
    pub fn counterexample(&self, id: CandidateId, limit: i64) -> Option<&Assignment> {
        let breaks = |&(position, accepted): &(usize, &Assignment)| {
            self.speaks_of(position, id) && self.read(id, accepted) > limit
        };
        let found = (self.standings[id].accepted > limit)
            .then(|| self.accepted.iter().enumerate().find(breaks))?;
        found.map(|(_, accepted)| accepted)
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

    pub fn reject(&mut self, assignment: &Assignment) {
        if self.rejections.iter().all(|it| it.assignment != *assignment) {
            self.rejections.push(Rejection { assignment: assignment.clone(), blamed: None });
        }
    }

    /// Forgets an answer that has turned out to be a slip.
    pub fn retract(&mut self, assignment: &Assignment) {
        self.rejections.retain(|rejection| rejection.assignment != *assignment);
        let witness = Basis::Witness(assignment.clone());
        let baseless: Vec<_> =
            self.limits().filter(|it| it.1.basis == witness).map(|it| it.0).collect();
        baseless.into_iter().for_each(|id| self.lift(id));
        let answered = &self.accepted[self.known_solutions..];
        if let Some(position) = answered.iter().position(|accepted| accepted == assignment) {
            self.accepted.remove(self.known_solutions + position);
            self.standings.iter_mut().for_each(|standing| standing.accepted = standing.past);
            self.review(0..self.standings.len());
        }
    }

    /// Sets a limit, unless there is a tighter one. Whatever it explains is no witness for another.
    pub fn limit(&mut self, id: CandidateId, limit: Limit) {
        let is_firm = |limit: &Limit| !matches!(limit.basis, Basis::Doubted | Basis::Presumed);
        let old = self.standings[id].limit.as_ref();
        if limit.at >= self.candidate(id).ceiling
            || old.is_some_and(|old| old.at < limit.at && is_firm(old))
        {
            return;
        }
        let is_explained = |(other, theirs): &(CandidateId, &Limit)| {
            *other != id
                && matches!(&theirs.basis, Basis::Witness(it) if self.read(id, it) > limit.at)
        };
        let unproved: Vec<_> =
            self.limits().filter(|_| is_firm(&limit)).filter(is_explained).map(|it| it.0).collect();
        unproved.into_iter().for_each(|other| self.lift(other));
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
        let is_broken = |(id, limit): &(CandidateId, &Limit)| {
            limit.basis != Basis::Doubted
                && self.candidate(*id).measure.read(self.vocabulary, |it| values[it.index()])
                    > limit.at
        };
        self.limits().find(is_broken).map(|(id, _)| id)
    }

    /// The smallest rejection that no limit explains, and that is not one of `skipped`.
    pub fn unexplained(&mut self, skipped: &[Assignment]) -> Option<Assignment> {
        loop {
            let rejections = self.rejections.iter().enumerate().rev();
            let open = rejections
                .filter(|(_, it)| it.blamed.is_none() && !skipped.contains(&it.assignment));
            let (position, rejection) = open.min_by_key(|(_, it)| it.assignment.len())?;
            match self.explanation(&rejection.assignment) {
                None => return Some(rejection.assignment.clone()),
                blamed => self.rejections[position].blamed = blamed,
            }
        }
    }

    /// By variable.
    pub fn values(&self, assignment: &Assignment) -> Vec<Option<Value>> {
        let mut values = vec![None; self.vocabulary.len()];
        for &(variable, value) in assignment.pairs() {
            values[variable.index()] = Some(value);
        }
        values
    }

    /// Holds `candidates` against all that was accepted.
    fn review(&mut self, candidates: std::ops::Range<CandidateId>) {
        for position in (0..self.accepted.len()).filter(|_| !candidates.is_empty()) {
            let accepted = self.accepted[position].clone();
            let values = self.values(&accepted);
            for id in candidates.clone() {
                if self.standings[id].accepted < self.candidate(id).ceiling
                    && self.speaks_of(position, id)
                {
                    let reading =
                        self.candidate(id).measure.read(self.vocabulary, |it| values[it.index()]);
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
