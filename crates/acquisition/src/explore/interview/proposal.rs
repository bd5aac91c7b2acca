//! What a rule question proposes.

use itertools::Itertools;
use querent_oracle::Rule;
use querent_vocabulary::Scope;
use querent_vocabulary::limits::ARITY;

use crate::catalogue::{CandidateId, Form, GroupId, Measure};
use crate::claims::Claims;
use crate::explore::beliefs::LIKELY;
use crate::explore::evidence::Evidence;
use crate::explore::theory::Conjecture;

/// Candidates with one limit, that stand or fall together. A rule question lists one or more of these.
pub struct Proposal {
    pub group: Option<GroupId>,
    pub members: Vec<CandidateId>,
    pub limit: i64,
    pub chance: f32,
}

/// What relations have in common if one sentence can say them all.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Wording {
    Form(Form),
    Spelled(String),
}

impl Proposal {
    /// That the conjecture's whole group has `limit`; or just its candidate, if no sentence says the group.
    pub fn new(
        evidence: &Evidence,
        Conjecture { candidate, estimate }: Conjecture,
        limit: i64,
    ) -> Self {
        let groups = &evidence.catalogue().groups;
        let group = estimate.group.filter(|&group| groups[group].is_rule());
        let belongs = |&id: &CandidateId| {
            let is_unsettled =
                evidence.standing(id).accepted <= limit && evidence.highest(id) > limit;
            // Members that are settled stay in, or the sentence would list the others.
            let has_limit = evidence.highest(id) == limit && evidence.candidate(id).ceiling > limit;
            is_unsettled || has_limit
        };
        let members = match group {
            Some(group) => groups[group].members.iter().copied().filter(belongs).sorted().collect(),
            None => vec![candidate],
        };
        Self { group, members, limit, chance: estimate.chance.max(LIKELY) }
    }

    /// Whether both say the same of like places, such as the days of two people.
    pub fn is_like(&self, other: &Self, evidence: &Evidence) -> bool {
        let prior = |proposal: &Self| Some(evidence.catalogue().groups[proposal.group?].prior);
        let arity = |proposal: &Self| Some(evidence.variables(*proposal.members.first()?).len());
        self.limit == other.limit && prior(self) == prior(other) && arity(self) == arity(other)
    }

    /// For barred combinations of values: the proposal to bar each one's first value, if none of those
    /// was ever accepted, and likewise for the next. That would say the same and more.
    pub fn simpler_than(evidence: &Evidence, members: &[CandidateId]) -> Vec<Self> {
        if !evidence.has_solution() {
            return Vec::new();
        }
        let at_place = |place| {
            let singles: Option<Vec<_>> =
                members.iter().map(|&member| against_value(evidence, member, place)).collect();
            let members = singles?.into_iter().sorted().dedup().collect();
            Some(Self { group: None, members, limit: 0, chance: LIKELY })
        };
        (0..ARITY).filter_map(at_place).collect()
    }
}

impl Wording {
    /// `None` for a quantity.
    pub fn of(evidence: &Evidence, id: CandidateId) -> Option<Self> {
        match &evidence.candidate(id).measure {
            Measure::Relation(form, _) => Some(Self::Form(*form)),
            Measure::Spelled(spelled) => Some(Self::Spelled(spelled.stated.relation.clone())),
            Measure::Most(_) | Measure::Least(_) => None,
        }
    }
}

/// All that a list speaks of, ascending.
pub fn members(list: &[Proposal]) -> Vec<CandidateId> {
    list.iter().flat_map(|proposal| &proposal.members).copied().sorted().collect()
}

/// The rule that all `members` have `limit`.
pub fn rule(evidence: &Evidence, members: &[CandidateId], limit: i64) -> Rule {
    let mut claims = Claims::default();
    for &member in members {
        evidence.candidate(member).measure.claim(evidence.vocabulary, limit, &mut claims);
    }
    Rule { text: String::new(), constraints: claims.relations }
}

/// The open candidate against just the value that a barred combination has at `place`.
fn against_value(
    evidence: &Evidence,
    combination: CandidateId,
    place: usize,
) -> Option<CandidateId> {
    let Measure::Relation(Form::Tuple(values), scope) = evidence.candidate(combination).measure
    else {
        return None;
    };
    if scope.len() < 2 {
        return None;
    }
    let variable = *scope.get(place)?;
    let single = evidence
        .catalogue()
        .relation(Form::tuple([values[place]]), Scope::from_iter([variable]))?;
    evidence.is_open(single).then_some(single)
}
