//! The candidates that probes failed to break. SAT finds a solution that does, or shows that none can.

use querent_solver::Outcome;
use querent_vocabulary::Assignment;
use rustc_hash::FxHashSet;

use super::beliefs::WORTH_A_TEST;
use super::limit::Excess;
use super::patience::Patience;
use super::probe::Prober;
use super::proof::Proof;
use super::result;
use super::theory::{Conjecture, Theory};
use crate::catalogue::CandidateId;

pub struct Unreached {
    left: Effort,
    tried: FxHashSet<Excess>,
    implied: FxHashSet<CandidateId>,
}

/// A conjecture, and a solution of the model that puts it to the test.
pub struct Reached {
    pub conjecture: Conjecture,
    pub solution: Assignment,
}

/// What may be spent.
struct Effort {
    /// The least chance that is worth a proof.
    least: f32,
    /// The calls to SAT about candidates that are not [`WORTH_A_TEST`], and the questions about them.
    long_shots: usize,
    questions: usize,
    /// The calls that may end undecided.
    failures: usize,
}

impl Effort {
    /// For a teacher who waits.
    const BRIEF: Self = Self { least: 0.02, long_shots: 60, questions: 4, failures: 6 };
    /// For a program, which can be given about ten times as much.
    const THOROUGH: Self = Self { least: 0.003, long_shots: 600, questions: 40, failures: 40 };

    fn allows(&self, is_long_shot: bool) -> bool {
        self.failures > 0 && (!is_long_shot || self.long_shots > 0 && self.questions > 0)
    }
}

impl Unreached {
    pub fn new(patience: Patience) -> Self {
        let left = if patience.is_brief { Effort::BRIEF } else { Effort::THOROUGH };
        Self { left, tried: FxHashSet::default(), implied: FxHashSet::default() }
    }

    pub fn forget_proofs(&mut self) {
        self.tried.clear();
        self.implied.clear();
    }

    /// Whether the model was shown to allow no more than was accepted.
    pub fn is_implied(&self, candidate: CandidateId) -> bool {
        self.implied.contains(&candidate)
    }

    /// The likeliest one that a solution of the model breaks, if a question may have so many variables.
    pub fn next(
        &mut self,
        theory: &Theory,
        prober: &Prober,
        question_size: usize,
    ) -> Option<Reached> {
        let evidence = &theory.evidence;
        if question_size < evidence.vocabulary.len() {
            return None;
        }
        let missed = self.missed(theory, prober);
        if missed.is_empty() {
            return None;
        }

        let model = result::network(evidence, |_, _| true);
        let mut proof = Proof::new(evidence.vocabulary, &[theory.given, &model]);
        for conjecture in missed {
            let is_long_shot = conjecture.estimate.chance < WORTH_A_TEST;
            if !self.left.allows(is_long_shot) {
                break;
            }
            let aim = theory.aim(conjecture);
            if !self.tried.insert(aim) {
                continue;
            }
            self.left.long_shots -= usize::from(is_long_shot);

            let nearest = evidence.nearest_excess(conjecture.candidate);
            let mut outcome = proof.reach(evidence, aim, &[]);
            if outcome == Outcome::Impossible && aim.reading > nearest.reading {
                outcome = proof.reach(evidence, nearest, &[]);
            }
            match outcome {
                Outcome::Found(solution) => {
                    self.left.questions -= usize::from(is_long_shot);
                    return Some(Reached { conjecture, solution });
                }
                Outcome::Impossible => {
                    self.implied.insert(conjecture.candidate);
                }
                Outcome::GaveUp => self.left.failures -= 1,
            }
        }
        None
    }

    /// The likeliest first, with one member for each group that stands or falls as a whole.
    fn missed(&self, theory: &Theory, prober: &Prober) -> Vec<Conjecture> {
        let mut conjectures = theory.conjectures(self.left.least);
        conjectures.sort_by(|one, other| other.estimate.chance.total_cmp(&one.estimate.chance));
        let mut groups = FxHashSet::default();
        conjectures.retain(|&Conjecture { candidate, estimate }| {
            !self.is_implied(candidate)
                && prober.has_missed(candidate, estimate.group)
                && (!estimate.is_shared || groups.insert(estimate.group))
        });
        conjectures
    }
}
