//! Settles a whole pattern at once: by a rule question, or by presuming it.
//!
//! A "no" to a rule is not used as evidence. It only steers: next come the pattern's slices, and
//! ordinary questions in the slice that fails, until the pattern can be asked with its exceptions.

mod find;
mod hunch;

use querent_oracle::{Answer, Rule, Stated};
use querent_vocabulary::{Assignment, Bias, Constraint, ScopeId};
use rand::seq::IndexedRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Guided;
use crate::Claims;
use crate::collapse::Disputed;
use crate::inquiry::Stop;
use crate::knowledge::{Change, Spot};
use find::{Claim, Pattern, find};

/// A pattern is presumed after this many of its least likely members are confirmed...
const PROBES: usize = 10;
/// ...and once each member has this chance.
const PRESUMABLE: f64 = 0.9;
/// The odds of a wrong "yes" that a rule is asked down to.
const RULE_RISK: f64 = 1e-3;

#[derive(Debug, Default)]
pub struct Patterns {
    pub adopted: Vec<Adopted>,
    /// The odds that a rule was confirmed by slips.
    pub risk: f64,
    /// A rule that the run collapses on.
    pub disputed: Option<Disputed>,
    /// By their members, since other words may say the same.
    refused: FxHashSet<Members>,
    /// How many rules in a row did not get a "yes", and the question from which to try again.
    refusals: (u32, usize),
    /// Whether the known solutions suggest nothing more.
    is_out_of_hunches: bool,
    probes: FxHashMap<Claim, usize>,
}

/// Each scope, and its candidate.
type Members = Vec<(ScopeId, usize)>;

#[derive(Debug)]
pub struct Adopted {
    members: Members,
    /// A cell of each member that rests on it alone.
    unproved: Vec<Spot>,
    /// The rule that the teacher confirmed. Without one, the pattern is presumed.
    rule: Option<Rule>,
}

impl Adopted {
    fn new(Pattern { members, unproved, .. }: Pattern, rule: Option<Rule>) -> Self {
        Self { members, unproved: unproved.into_iter().map(|(spot, _)| spot).collect(), rule }
    }

    /// A rule that was confirmed before this run, as far as the language still has it.
    fn recalled(bias: &Bias, rule: &Rule) -> Self {
        let locate = |Stated { relation, scope }: &Stated| {
            bias.locate(Constraint { relation: bias.relation_spelled(relation)?, scope: *scope })
        };
        let members = rule.constraints.iter().filter_map(locate).collect();
        let adopted = Self { members, unproved: Vec::new(), rule: Some(rule.clone()) };
        Self { unproved: adopted.spots(bias).collect(), ..adopted }
    }

    /// Every cell that it forbids.
    pub fn spots<'a>(&'a self, bias: &'a Bias) -> impl Iterator<Item = Spot> + 'a {
        self.members.iter().flat_map(|&(scope, candidate)| {
            bias.kind(scope).candidates[candidate].forbids.ones().map(move |cell| (scope, cell))
        })
    }
}

impl Patterns {
    /// With the rules that were confirmed before this run.
    pub fn new(bias: &Bias, confirmed: &[Rule]) -> Self {
        let adopted = confirmed.iter().map(|rule| Adopted::recalled(bias, rule)).collect();
        Self { adopted, ..Self::default() }
    }

    /// What the confirmed rules say.
    pub fn vouched(&self, bias: &Bias) -> Vec<Constraint> {
        let rules = self.adopted.iter().filter(|adopted| adopted.rule.is_some());
        rules.flat_map(|it| &it.members).map(|&(scope, at)| bias.constraint(scope, at)).collect()
    }

    /// Says whether there were any.
    pub fn withdraw_presumptions(&mut self) -> bool {
        self.adopted.extract_if(.., |adopted| adopted.rule.is_none()).count() > 0
    }
}

impl Guided<'_, '_> {
    /// Does something about the most valuable pattern, and says whether there was one.
    pub(super) fn try_pattern(&mut self) -> Result<bool, Stop> {
        let (knowledge, refused) = (&self.inquiry.knowledge, &self.patterns.refused);
        let is_new = |pattern: &Pattern| !refused.contains(&pattern.members);
        let worth_asking = |pattern: &Pattern| {
            is_new(pattern) && pattern.unproved.len() >= 3 && pattern.confidence() >= 0.7
        };
        let worth_presuming = |pattern: &Pattern| {
            let is_whole = pattern.claim.slice.is_none() && pattern.claim.exceptions.is_empty();
            worth_asking(pattern) && is_whole && pattern.unproved.len() >= 4
        };
        let may_ask = self.inquiry.rules && self.inquiry.facts.len() >= self.patterns.refusals.1;
        let mut pattern = None;
        if may_ask && !self.patterns.is_out_of_hunches {
            pattern = hunch::hunch(knowledge, &mut self.beliefs.model, is_new);
            self.patterns.is_out_of_hunches = pattern.is_none();
        }
        if may_ask
            && let Some(pattern) =
                pattern.or_else(|| find(knowledge, &mut self.beliefs.model, worth_asking))
        {
            self.ask_rule(pattern)?;
        } else if self.settings.presume
            && let Some(pattern) = find(knowledge, &mut self.beliefs.model, worth_presuming)
        {
            self.presume(pattern)?;
        } else {
            return Ok(false);
        }
        self.beliefs.upset();
        Ok(true)
    }

    fn ask_rule(&mut self, pattern: Pattern) -> Result<(), Stop> {
        let problem = self.inquiry.knowledge.problem;
        let stated = |&(scope, candidate): &_| {
            crate::stated(&problem.bias, problem.bias.constraint(scope, candidate))
        };
        let rule =
            Rule { text: String::new(), constraints: pattern.members.iter().map(stated).collect() };
        // Unless it is repeated, the audit is the second vote.
        let lead = self.lead_for(RULE_RISK);
        if self.inquiry.confirm_rule(
            &rule,
            if self.settings.is_person { 1 } else { lead },
            false,
        )? {
            self.patterns.refusals.0 = 0;
            self.patterns.risk += self.slip_odds().powi(lead as i32);
            return self.adopt(Adopted::new(pattern, Some(rule)));
        }
        self.patterns.refused.insert(pattern.members);
        let (in_a_row, again_from) = &mut self.patterns.refusals;
        *again_from = self.inquiry.facts.len() + (1 << (*in_a_row).min(20)) - 1;
        *in_a_row += 1;
        Ok(())
    }

    /// Adopts the pattern if it is well supported, and otherwise tests it where it is weakest.
    fn presume(&mut self, pattern: Pattern) -> Result<(), Stop> {
        let weakest =
            itertools::Itertools::min_set_by_key(pattern.unproved.iter(), |(_, chance)| {
                chance.to_bits()
            });
        let &&(spot, chance) =
            weakest.choose(&mut self.inquiry.random).expect("some members are unproved");
        let probes = self.patterns.probes.entry(pattern.claim.clone()).or_default();
        if *probes >= PROBES && chance >= PRESUMABLE {
            return self.adopt(Adopted::new(pattern, None));
        }
        *probes += 1;
        match self.single(spot) {
            Some(question) if !self.inquiry.has_asked(&question) || self.inquiry.partial => {
                self.consult(&question)?
            }
            None if self.inquiry.partial => self.inquiry.knowledge.dismiss(spot),
            _ => drop(self.patterns.refused.insert(pattern.members)),
        }
        Ok(())
    }

    fn adopt(&mut self, adopted: Adopted) -> Result<(), Stop> {
        let knowledge = &mut self.inquiry.knowledge;
        let concluded = knowledge.conclude(adopted.spots(knowledge.bias()), Change::Forbid);
        self.patterns.adopted.push(adopted);
        concluded.or_else(|_| self.repair())
    }

    /// For the audit: a random member of each of the largest patterns, on its own.
    pub(super) fn pattern_checks(&mut self) -> Vec<Assignment> {
        let random = &mut self.inquiry.random;
        let members = self
            .patterns
            .adopted
            .iter()
            .take(6)
            .filter_map(|adopted| adopted.unproved.choose(random));
        let spots: Vec<_> = members.copied().collect();
        spots.into_iter().filter_map(|spot| self.single(spot)).collect()
    }

    /// Deals with an adopted pattern that an accepted assignment breaks.
    pub(super) fn question_pattern(&mut self, number: usize) -> Result<(), Stop> {
        let (problem, adopted) = (self.inquiry.knowledge.problem, &self.patterns.adopted[number]);
        let believed =
            self.inquiry.believed().into_iter().filter(|fact| fact.answer == Answer::Yes);
        let breach =
            problem.solutions.iter().cloned().chain(believed.map(|fact| fact.assignment)).find_map(
                |accepted| {
                    let positions = accepted.positions(&problem.vocabulary);
                    let broken = adopted.members.iter().find(|&&(scope, candidate)| {
                        problem.bias.enforce(scope, candidate).rejects(&positions)
                    })?;
                    Some((accepted.project(problem.bias.scope(broken.0)), accepted))
                },
            );
        if let (Some(rule), Some((tuple, accepted))) = (adopted.rule.clone(), breach) {
            if self.settings.error_rate == 0.0 || problem.solutions.contains(&accepted) {
                self.patterns.disputed =
                    Some(Disputed { rule: Claims::from(&rule), tuple, accepted });
                return Err(Stop::Contradiction);
            } else if self.inquiry.ask_until(&accepted, self.lead_for(RULE_RISK) + 1)?
                != Answer::Yes
            {
                return Ok(());
            }
            self.inquiry.overrule(&rule);
        }
        let dropped = self.patterns.adopted.remove(number);
        self.patterns.refused.insert(dropped.members);
        Ok(())
    }
}
