//! Proves convergence where only complete assignments can be asked, as CONACQ does.
//!
//! In a Sudoku no assignment breaks exactly one constraint, so no single cell is ever settled. The
//! run has converged all the same once every assignment that violates a remaining candidate also
//! violates all the suspects of some "no": then all networks that agree with the answers have the
//! same solutions. SAT either proves that, or gives the next question.

use itertools::{Either, Itertools};
use querent_oracle::Answer;
use querent_solver::{Literal, Outcome, Prover, Task};
use querent_vocabulary::{Assignment, Restriction, Vocabulary};

use super::consultation::Consultation;
use crate::inquiry::Inquiry;
use crate::knowledge::{Change, Knowledge, Layer, Status};
use crate::problem::Problem;
use crate::stop::Stop;

/// The run stops after this many questions in a row that settle no cell. It leaves room for the proof
/// of a Sudoku of 4 by 4.
const MOST_FRUITLESS: usize = 5000;
/// SAT runs in so many slices of so many conflicts, so that the run can stop between them.
const SLICES: usize = 500;
const CONFLICTS_PER_SLICE: u32 = 2000;

#[derive(Debug, Default)]
pub struct Proof {
    /// The questions since a cell was last settled.
    fruitless: usize,
}

impl Proof {
    /// Asks until the state of a scope changes, or it is proved that the open cells do not matter.
    pub fn step(&mut self, consultation: &mut Consultation) -> Result<(), Stop> {
        let before = consultation.inquiry.knowledge.snapshot();
        let repairs = consultation.repairs();
        let has_gaps = !consultation.omissions.gaps().is_empty();
        let layers: &[Layer] = if has_gaps { &[Layer::Sure, Layer::Wary] } else { &[Layer::Sure] };
        for &layer in layers {
            let mut undecided = Undecided::new(&consultation.inquiry.knowledge, layer);
            while let Some(question) = undecided.least_violating(consultation.inquiry)? {
                if consultation.inquiry.answers.verdict(&question) == Some(Answer::Unknown) {
                    return Err(Stop::because(
                        "the oracle does not know an answer that the proof needs",
                    ));
                }
                let gaps = consultation.omissions.gaps().len();
                consultation.consult(&question)?;

                let knowledge = &consultation.inquiry.knowledge;
                if knowledge.has_changed_since(&before) || consultation.repairs() != repairs {
                    self.fruitless = 0;
                    return Ok(());
                }
                self.count_fruitless()?;
                if consultation.omissions.gaps().len() > gaps && layer == Layer::Sure {
                    return Ok(());
                }
                if knowledge.has_clause_within(&question) {
                    undecided.exclude(&question);
                }
            }
        }
        reject_open_cells(&mut consultation.inquiry.knowledge)
    }

    fn count_fruitless(&mut self) -> Result<(), Stop> {
        self.fruitless += 1;
        if self.fruitless >= MOST_FRUITLESS {
            return Err(Stop::because(format!(
                "{MOST_FRUITLESS} complete assignments in a row settled nothing; known solutions, rule \
                 questions or partial questions would help"
            )));
        }
        Ok(())
    }
}

/// Once it is proved that no solution touches an open cell, they may all count as rejected.
fn reject_open_cells(knowledge: &mut Knowledge) -> Result<(), Stop> {
    let (forbidden, doubted): (Vec<_>, Vec<_>) =
        knowledge.cells(Status::Open).partition(|&cell| knowledge.may_reject(Layer::Sure, cell));
    knowledge.conclude(forbidden, Change::Forbid)?;
    knowledge.conclude(doubted, Change::Doubt)?;
    Ok(())
}

/// The assignments whose answer is not known in one layer.
struct Undecided<'a> {
    vocabulary: &'a Vocabulary,
    prover: Prover<'a>,
    candidates: Vec<Candidate>,
}

/// A candidate that is in question.
struct Candidate {
    restriction: Restriction,
    is_violated: Literal,
}

impl<'a> Undecided<'a> {
    fn new(knowledge: &Knowledge<'a>, layer: Layer) -> Self {
        let Problem { vocabulary, known, bias, .. } = knowledge.problem;
        let mut task = Task::new(vocabulary, vocabulary.variables()).under(known);
        knowledge.restrict(&mut task, layer);
        let mut prover = Prover::new(&task);

        let mut candidates = Vec::new();
        for scope in bias.scope_ids().filter(|&scope| knowledge.state(scope).is_open) {
            for candidate in knowledge.state(scope).layer(layer).alive.ones() {
                let restriction = bias.enforce(scope, candidate);
                let is_violated = prover.literal();
                prover.require_if(!is_violated, &restriction);
                prover.require_if(is_violated, &restriction.negated());
                candidates.push(Candidate { restriction, is_violated });
            }
        }
        prover.require_any(candidates.iter().map(|candidate| candidate.is_violated));

        let mut undecided = Self { vocabulary, prover, candidates };
        for clause in knowledge.clauses() {
            if clause.layer == layer || clause.layer == Layer::Sure {
                undecided.exclude(&clause.assignment);
            }
        }
        undecided
    }

    /// Leaves out whatever violates all the candidates that `rejected` does.
    fn exclude(&mut self, rejected: &Assignment) {
        let (violated, _) = self.keeping(rejected);
        self.prover.require_any(violated);
    }

    /// An undecided assignment, from whose violated candidates none can be dropped. A "no" to it
    /// rules out the most. `None` proves that there is none.
    fn least_violating(&mut self, inquiry: &mut Inquiry) -> Result<Option<Assignment>, Stop> {
        let Some(mut question) = self.any(inquiry)? else { return Ok(None) };
        while let Some(better) = self.violating_less(&question) {
            question = better;
        }
        Ok(Some(question))
    }

    fn any(&mut self, inquiry: &mut Inquiry) -> Result<Option<Assignment>, Stop> {
        for _ in 0..SLICES {
            inquiry.report()?;
            match self.prover.solve(&[], CONFLICTS_PER_SLICE) {
                Outcome::Found(question) => return Ok(Some(question)),
                Outcome::Impossible => return Ok(None),
                Outcome::GaveUp if self.prover.is_too_large() => break,
                Outcome::GaveUp => {}
            }
        }
        Err(Stop::because("the proof that nothing is left to ask was too hard"))
    }

    /// An undecided assignment that keeps all the candidates that `question` keeps, and one more.
    fn violating_less(&mut self, question: &Assignment) -> Option<Assignment> {
        let (violated, mut assumptions) = self.keeping(question);
        let keeps_one_more = self.prover.literal();
        self.prover.require_any(violated.into_iter().chain([!keeps_one_more]));
        assumptions.push(keeps_one_more);
        let outcome = self.prover.solve(&assumptions, CONFLICTS_PER_SLICE);
        self.prover.require_any([!keeps_one_more]);
        outcome.found()
    }

    /// The literals that say "it is kept": of the candidates that `assignment` violates, and of the others.
    fn keeping(&self, assignment: &Assignment) -> (Vec<Literal>, Vec<Literal>) {
        let positions = assignment.positions(self.vocabulary);
        self.candidates.iter().partition_map(|candidate| {
            let is_kept = !candidate.is_violated;
            if candidate.restriction.rejects(&positions) {
                Either::Left(is_kept)
            } else {
                Either::Right(is_kept)
            }
        })
    }
}
