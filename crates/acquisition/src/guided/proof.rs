//! Proves convergence where only complete assignments can be asked, as CONACQ does.
//!
//! In a Sudoku no assignment breaks exactly one constraint, so no single cell is ever settled. The
//! run has converged all the same once every assignment that violates a remaining candidate also
//! violates all the suspects of some "no": then all networks that agree with the answers have the
//! same solutions. SAT either proves that, or gives the next question.

use itertools::Itertools;
use querent_oracle::Answer;
use querent_solver::{Literal, Outcome, Prover, Task};
use querent_vocabulary::{Assignment, Restriction};

use super::Guided;
use crate::inquiry::Stop;
use crate::knowledge::{Change, Knowledge, Layer};

/// The run stops after this many questions in a row that settle no cell.
const PATIENCE: usize = 5000;
/// SAT runs in so many slices of so many conflicts, and the run can stop between them.
const EFFORT: (usize, u32) = (500, 2000);

/// The assignments whose answer is not known in one layer.
struct Undecided<'a> {
    prover: Prover<'a>,
    /// The candidates in question, each with a literal that says it is violated.
    candidates: Vec<(Restriction, Literal)>,
}

impl Guided<'_, '_> {
    /// Asks until the state of a scope changes, or it is proved that the open cells do not matter.
    pub(super) fn prove(&mut self) -> Result<(), Stop> {
        let (before, repairs) = (self.inquiry.knowledge.snapshot(), self.repairs);
        let layers = if self.omissions.gaps.is_empty() {
            &[Layer::Sure][..]
        } else {
            &[Layer::Sure, Layer::Wary]
        };
        for &layer in layers {
            let mut undecided = Undecided::new(&self.inquiry.knowledge, layer);
            while let Some(question) = self.least_violating(&mut undecided)? {
                if self.inquiry.has_asked(&question)
                    && self.inquiry.ask(&question)? == Answer::Unknown
                {
                    return Err(Stop::because(
                        "the oracle does not know an answer that the proof needs",
                    ));
                }
                let gaps = self.omissions.gaps.len();
                self.consult(&question)?;
                if self.inquiry.knowledge.has_changed_since(&before) || self.repairs != repairs {
                    self.neighbours.fruitless = 0;
                    return Ok(());
                }
                self.neighbours.fruitless += 1;
                if self.neighbours.fruitless >= PATIENCE {
                    return Err(Stop::because(format!(
                        "{PATIENCE} complete assignments in a row settled nothing; known solutions, rule \
                         questions or partial questions would help"
                    )));
                } else if self.omissions.gaps.len() > gaps && layer == Layer::Sure {
                    return Ok(());
                } else if self.inquiry.knowledge.suspects_already(&question) {
                    undecided.exclude(&self.inquiry.knowledge, &question);
                }
            }
        }
        let knowledge = &mut self.inquiry.knowledge;
        let (sure, wary): (Vec<_>, Vec<_>) = knowledge
            .open_spots()
            .partition(|&(scope, cell)| knowledge.state(scope).may_reject(Layer::Sure, cell));
        knowledge.conclude(sure, Change::Forbid)?;
        Ok(knowledge.conclude(wary, Change::Doubt)?)
    }

    /// An undecided assignment, from whose violated candidates none can be dropped. A "no" to it
    /// rules out the most. `None` proves that there is none.
    fn least_violating(&mut self, undecided: &mut Undecided) -> Result<Option<Assignment>, Stop> {
        let mut outcome = Outcome::GaveUp;
        for _ in 0..EFFORT.0 {
            self.inquiry.report()?;
            outcome = undecided.prover.solve(&[], EFFORT.1);
            if outcome != Outcome::GaveUp || undecided.prover.is_too_large() {
                break;
            }
        }
        let mut question = match outcome {
            Outcome::Found(question) => question,
            Outcome::Impossible => return Ok(None),
            Outcome::GaveUp => {
                return Err(Stop::because("the proof that nothing is left to ask was too hard"));
            }
        };
        loop {
            let (violated, kept) = undecided.sort(&self.inquiry.knowledge, &question);
            let fewer = undecided.prover.literal();
            undecided
                .prover
                .require_any(violated.into_iter().map(|literal| !literal).chain([!fewer]));
            let outcome = undecided.prover.solve(
                &kept.into_iter().map(|literal| !literal).chain([fewer]).collect_vec(),
                EFFORT.1,
            );
            undecided.prover.require_any([!fewer]);
            match outcome.found() {
                Some(better) => question = better,
                None => return Ok(Some(question)),
            }
        }
    }
}

impl<'a> Undecided<'a> {
    fn new(knowledge: &Knowledge<'a>, layer: Layer) -> Self {
        let (problem, bias) = (knowledge.problem, knowledge.bias());
        let mut task =
            Task::new(&problem.vocabulary, problem.vocabulary.variables()).under(&problem.known);
        knowledge.restrictions(layer).for_each(|restriction| task.require(&restriction));
        let mut undecided = Self { prover: Prover::new(&task), candidates: Vec::new() };
        for scope in bias.scope_ids().filter(|&scope| knowledge.state(scope).is_open) {
            for candidate in knowledge
                .state(scope)
                .layer(layer)
                .alive
                .ones()
                .map(|candidate| bias.enforce(scope, candidate))
            {
                let violated = undecided.prover.literal();
                undecided.prover.require_if(!violated, &candidate);
                undecided.prover.require_if(violated, &candidate.negated());
                undecided.candidates.push((candidate, violated));
            }
        }
        undecided.prover.require_any(undecided.candidates.iter().map(|&(_, violated)| violated));
        let rejections =
            knowledge.suspicions().iter().filter(|it| it.layer == layer || it.layer == Layer::Sure);
        rejections.for_each(|suspicion| undecided.exclude(knowledge, &suspicion.assignment));
        undecided
    }

    /// Leaves out whatever violates all the candidates that `rejected` does.
    fn exclude(&mut self, knowledge: &Knowledge, rejected: &Assignment) {
        let (violated, _) = self.sort(knowledge, rejected);
        self.prover.require_any(violated.into_iter().map(|literal| !literal));
    }

    /// The literals of the candidates that `assignment` violates, and of the others.
    fn sort(&self, knowledge: &Knowledge, assignment: &Assignment) -> (Vec<Literal>, Vec<Literal>) {
        let positions = assignment.positions(&knowledge.problem.vocabulary);
        self.candidates.iter().partition_map(|(candidate, literal)| {
            match candidate.rejects(&positions) {
                true => itertools::Either::Left(*literal),
                false => itertools::Either::Right(*literal),
            }
        })
    }
}
