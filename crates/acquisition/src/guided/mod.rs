//! The `guided` learner: few questions, from a teacher who may be unsure or wrong.
//!
//! Logic decides, in [`Knowledge`](crate::knowledge::Knowledge). Probability only picks the
//! questions: the [`model`] learns the problem's structure, the generator asks at even odds, and
//! [`split`] halves each "no". So there is no FindScope and no FindC.
//!
//! | Module | For a teacher who |
//! |---|---|
//! | [`omissions`] | says "I don't know" |
//! | [`repair`], [`risk`], [`recheck`] | makes slips |
//! | [`patterns`] | answers rule questions, or lets patterns be presumed |
//! | [`symmetries`], [`neighbours`], [`proof`] | judges only complete assignments |

mod beliefs;
mod model;
mod neighbours;
mod omissions;
mod patterns;
mod proof;
mod recheck;
mod repair;
mod risk;
mod split;
mod symmetries;

use itertools::Itertools;
use querent_generator::Generator;
use querent_oracle::Answer;
use querent_vocabulary::{Assignment, Constraint};
use rustc_hash::FxHashSet;

use crate::asking::{self, Board};
use crate::inquiry::{Inquiry, Stop};
use crate::knowledge::{Layer, Spot};
use crate::{Claims, Ending, Learned, Problem, Settings, audit, collapse};
use beliefs::Beliefs;

struct Guided<'i, 'a> {
    inquiry: &'i mut Inquiry<'a>,
    settings: &'i Settings,
    beliefs: Beliefs,
    board: Board,
    omissions: omissions::Omissions,
    patterns: patterns::Patterns,
    neighbours: neighbours::Neighbours,
    /// How often the knowledge has been rebuilt, because an answer was set aside.
    repairs: usize,
}

/// How learning within a language ends.
pub enum Outcome {
    Ended(Learned),
    /// Nothing in the language agrees with the answers. This is what was believed until then.
    Outgrown(Learned),
}

pub fn learn(inquiry: &mut Inquiry, settings: &Settings, generator: &mut dyn Generator) -> Outcome {
    let beliefs = Beliefs::new(inquiry.knowledge.problem, inquiry.partial);
    let patterns = patterns::Patterns::new(inquiry.knowledge.bias(), &inquiry.confirmed);
    let (board, omissions, neighbours) = Default::default();
    let mut guided =
        Guided { inquiry, settings, beliefs, board, omissions, patterns, neighbours, repairs: 0 };
    let outcome = guided.run(generator);
    guided.conclude(outcome)
}

impl Guided<'_, '_> {
    /// Returns the chance that the model is wrong, if answers may be.
    fn run(&mut self, generator: &mut dyn Generator) -> Result<Option<f64>, Stop> {
        if !self.inquiry.facts.is_empty() || !self.patterns.adopted.is_empty() {
            self.repair()?;
        }
        if !self.inquiry.partial {
            self.try_symmetries()?;
        }
        let mut is_audited = !self.settings.checks;
        loop {
            while self.inquiry.knowledge.open_scopes() > 0 {
                self.step(generator)?;
            }
            // Any of the closing stages can reopen cells.
            let repairs = self.repairs;
            self.verify_doubts()?;
            let risk = if self.repairs == repairs { self.recheck()? } else { None };
            if self.repairs == repairs && !std::mem::replace(&mut is_audited, true) {
                self.audit()?;
            }
            if self.repairs == repairs {
                return Ok(self.omissions.vouch().map(|()| risk)?);
            }
        }
    }

    fn step(&mut self, generator: &mut dyn Generator) -> Result<(), Stop> {
        self.inquiry.report()?;
        let focus = self.beliefs.weigh(&self.inquiry.knowledge, &mut self.board);
        if focus.is_none()
            && self.beliefs.refit(&self.inquiry.knowledge, &mut self.board)
            && self.try_pattern()?
        {
            return Ok(());
        } else if !self.inquiry.partial {
            return self.step_to_neighbour();
        }
        let bias = self.inquiry.knowledge.bias();
        let question = match focus {
            Some(focus) => Some(split::halve(bias, focus, &mut self.inquiry.random)),
            None => asking::propose(self.inquiry, &mut self.board, &mut self.beliefs, generator)?
                .filter(|question| !self.beliefs.expects_no(&self.inquiry.knowledge, question)),
        };
        let question = question.or_else(|| {
            let focus = self.beliefs.deferred(&self.inquiry.knowledge)?;
            Some(split::halve(bias, focus, &mut self.inquiry.random))
        });
        question.map_or(Ok(()), |question| self.consult(&question))
    }

    /// Takes in an answer that is not in doubt.
    fn take(&mut self, question: &Assignment, answer: Answer) -> Result<(), Stop> {
        let culprits = self.inquiry.culprits.take().filter(|part| {
            answer == Answer::No && *part == question.project(&part.variables().collect_vec())
        });
        let question = culprits.as_ref().unwrap_or(question);
        self.beliefs.hear(&self.inquiry.knowledge, question, answer);
        self.inquiry.knowledge.record(question, answer).or_else(|_| self.repair())
    }

    /// A question about one cell and as little else as possible.
    fn single(&mut self, spot: Spot) -> Option<Assignment> {
        match self.inquiry.partial {
            true => asking::isolate(&self.inquiry.knowledge, spot, &mut self.inquiry.random),
            false => self.neighbour(spot),
        }
    }

    fn audit(&mut self) -> Result<(), Stop> {
        let of_patterns = self.pattern_checks();
        self.put_checks(of_patterns)?;
        audit::STAGES.iter().try_for_each(|stage| {
            let questions = stage(self.inquiry);
            self.put_checks(questions)
        })
    }

    fn put_checks(&mut self, questions: Vec<Assignment>) -> Result<(), Stop> {
        for question in questions {
            let (mut phrasing, mut attempts) = (Some(question), 0..3);
            while let Some((asked, _)) = phrasing.take().zip(attempts.next()) {
                match self.inquiry.ask(&asked)? {
                    Answer::Unknown => phrasing = self.inquiry.rephrase(&asked),
                    answer => self.take(&asked, answer)?,
                }
            }
        }
        Ok(())
    }

    /// Whether something accepted breaks a rule that the teacher confirmed. No wider language mends that.
    fn is_a_rule_disputed(&self) -> bool {
        let Problem { vocabulary, bias, solutions, .. } = self.inquiry.knowledge.problem;
        let vouched =
            Claims::of(bias, &self.patterns.vouched(bias)).network(vocabulary, Some(bias));
        self.patterns.disputed.is_some()
            || solutions.iter().any(|it| vouched.rejects(vocabulary, it))
    }

    /// Sorts the constraints by what they rest on.
    fn conclude(mut self, outcome: Result<Option<f64>, Stop>) -> Outcome {
        let bias = self.inquiry.knowledge.bias();
        let (ending, risk) = match outcome {
            Ok(risk) => (Ending::Complete, risk),
            Err(Stop::Halt(halt)) => (Ending::Halted(halt), None),
            Err(Stop::Contradiction) if self.settings.grow && !self.is_a_rule_disputed() => {
                return Outcome::Outgrown(Learned::new(Ending::Complete, &self.inquiry.knowledge));
            }
            Err(Stop::Contradiction) => {
                let vouched = self.patterns.vouched(bias);
                return Outcome::Ended(collapse::investigate(
                    self.inquiry,
                    self.patterns.disputed,
                    vouched,
                ));
            }
        };
        let mut confirmed = self.inquiry.knowledge.constraints(Layer::Sure);
        let uncertain = self.inquiry.knowledge.constraints(Layer::Wary);
        let mut expected = self.beliefs.predictions(&self.inquiry.knowledge);
        // A gap that is not verified may be chance, and must not have put the blame on other cells.
        let has_unverified_gaps =
            ending != Ending::Complete && !std::mem::take(&mut self.omissions.gaps).is_empty();
        if self.patterns.withdraw_presumptions() || has_unverified_gaps {
            expected.append(&mut confirmed);
            self.replay().ok();
            let scopes = expected.iter().filter_map(|it| bias.find(it.scope.sorted()));
            self.inquiry.dismiss_impossible(scopes.collect_vec());
            confirmed = self.inquiry.knowledge.constraints(Layer::Sure);
        }
        let stated: FxHashSet<&Constraint> = confirmed.iter().chain(&uncertain).collect();
        let presumed = expected.into_iter().filter(|it| !stated.contains(it)).sorted().dedup();
        Outcome::Ended(Learned {
            presumed: Claims::of(bias, &presumed.collect_vec()),
            confirmed: Claims::of(bias, &confirmed),
            uncertain: Claims::of(bias, &uncertain),
            risk,
            ..Learned::empty(ending)
        })
    }
}
