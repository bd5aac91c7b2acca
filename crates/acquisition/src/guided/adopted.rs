//! The patterns that the knowledge rests on, besides the answers about assignments.

use querent_oracle::{Rule, Stated};
use querent_solver::Random;
use querent_vocabulary::{Bias, Constraint, ScopeId};
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use crate::claims::Claims;
use crate::knowledge::CellId;
use crate::learned::Collapse;
use crate::problem::Problem;

/// The odds of a wrong "yes" that a rule is asked down to. A few rules then stay well within the
/// risk that a whole run may have.
pub const RULE_RISK: f64 = 1e-3;

#[derive(Debug, Default)]
pub struct Adopted {
    patterns: Vec<Adoption>,
    /// By their members, since other words may say the same.
    refused: FxHashSet<Vec<Member>>,
    /// A confirmed rule that something accepted breaks. The run collapses on it.
    pub dispute: Option<Collapse>,
}

/// A pattern that is taken to hold.
#[derive(Debug)]
pub struct Adoption {
    pub members: Vec<Member>,
    /// A cell of each member that rests on the pattern alone.
    pub unproved: Vec<CellId>,
    /// The rule that the teacher confirmed. Without one, the pattern is presumed.
    pub rule: Option<Rule>,
    /// Whether a member has been picked to be asked on its own.
    pub is_sampled: bool,
}

/// One constraint of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub scope: ScopeId,
    pub candidate: usize,
}

impl Adopted {
    /// The rules that were confirmed before this run.
    pub fn recalled(bias: &Bias, rules: &[Rule]) -> Self {
        let patterns = rules.iter().map(|rule| Adoption::recalled(bias, rule)).collect();
        Self { patterns, ..Self::default() }
    }

    pub fn patterns(&self) -> &[Adoption] {
        &self.patterns
    }

    pub fn add(&mut self, pattern: Adoption) {
        self.patterns.push(pattern);
    }

    /// Keeps a pattern from being tried again.
    pub fn refuse(&mut self, members: Vec<Member>) {
        self.refused.insert(members);
    }

    pub fn has_refused(&self, members: &[Member]) -> bool {
        self.refused.contains(members)
    }

    /// Drops one of [`Self::patterns`] for good.
    pub fn revoke(&mut self, position: usize) {
        let dropped = self.patterns.remove(position);
        self.refuse(dropped.members);
    }

    /// Says whether there were any.
    pub fn withdraw_presumptions(&mut self) -> bool {
        let before = self.patterns.len();
        self.patterns.retain(|pattern| pattern.rule.is_some());
        self.patterns.len() < before
    }

    /// What the confirmed rules say.
    pub fn vouched(&self, bias: &Bias) -> Vec<Constraint> {
        let rules = self.patterns.iter().filter(|pattern| pattern.rule.is_some());
        rules.flat_map(|rule| &rule.members).map(|member| member.constraint(bias)).collect()
    }

    /// Whether something accepted breaks a rule that the teacher confirmed. No wider language mends that.
    pub fn is_disputed(&self, problem: &Problem) -> bool {
        let Problem { vocabulary, bias, solutions, .. } = problem;
        let vouched = Claims::of(bias, &self.vouched(bias)).network(vocabulary, Some(bias));
        self.dispute.is_some()
            || solutions.iter().any(|solution| vouched.rejects(vocabulary, solution))
    }

    /// A random unproved cell of each of the first `count` patterns, which tend to be the largest.
    pub fn sample(&mut self, count: usize, random: &mut Random) -> Vec<CellId> {
        let first = self.patterns.iter_mut().take(count);
        first.filter_map(|pattern| pattern.sample(random)).collect()
    }

    /// The same for the next confirmed rule that has not been sampled.
    pub fn sample_next_rule(&mut self, random: &mut Random) -> Option<CellId> {
        let patterns = self.patterns.iter_mut();
        let mut left = patterns.filter(|pattern| pattern.rule.is_some() && !pattern.is_sampled);
        left.find_map(|pattern| pattern.sample(random))
    }
}

impl Adoption {
    /// Every cell that it forbids.
    pub fn cells<'a>(&'a self, bias: &'a Bias) -> impl Iterator<Item = CellId> + 'a {
        self.members
            .iter()
            .flat_map(|member| CellId::forbidden_by(bias, member.scope, member.candidate))
    }

    fn sample(&mut self, random: &mut Random) -> Option<CellId> {
        self.is_sampled = true;
        self.unproved.choose(random).copied()
    }

    /// A rule that was confirmed before this run, as far as the language still has it.
    fn recalled(bias: &Bias, rule: &Rule) -> Self {
        let locate = |stated: &Stated| {
            let relation = bias.relation_spelled(&stated.relation)?;
            let (scope, candidate) = bias.locate(Constraint { relation, scope: stated.scope })?;
            Some(Member { scope, candidate })
        };
        let members = rule.constraints.iter().filter_map(locate).collect();
        let adoption =
            Self { members, unproved: Vec::new(), rule: Some(rule.clone()), is_sampled: false };
        Self { unproved: adoption.cells(bias).collect(), ..adoption }
    }
}

impl Member {
    pub fn constraint(self, bias: &Bias) -> Constraint {
        bias.constraint(self.scope, self.candidate)
    }
}
