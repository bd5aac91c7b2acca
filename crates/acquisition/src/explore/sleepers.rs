//! The candidates that probes failed to break. SAT finds a solution that does, or shows that none can.

use querent_solver::Outcome;
use querent_vocabulary::Assignment;
use rustc_hash::FxHashSet;

use super::beliefs::WORTH_A_TEST;
use super::probe::Prober;
use super::proof::Proof;
use super::result;
use super::theory::{Lead, Theory};
use crate::catalogue::CandidateId;

/// What may be spent.
pub struct Effort {
    /// The least chance that is worth a proof.
    least: f32,
    /// The calls to SAT about candidates that are not [`WORTH_A_TEST`], and the questions about them.
    long_shots: usize,
    questions: usize,
    /// The calls that may end undecided.
    failures: usize,
}

pub struct Sleepers {
    left: Effort,
    tried: FxHashSet<(CandidateId, i64)>,
    implied: FxHashSet<CandidateId>,
}

impl Effort {
    /// For a teacher who waits.
    pub const BRIEF: Self = Self { least: 0.02, long_shots: 60, questions: 4, failures: 6 };
    pub const THOROUGH: Self = Self { least: 0.003, long_shots: 600, questions: 40, failures: 40 };
}

impl Sleepers {
    pub fn new(left: Effort) -> Self {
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

    /// The likeliest one that a solution of the model breaks, and that solution.
    pub fn wake(&mut self, theory: &Theory, prober: &Prober) -> Option<(Lead, Assignment)> {
        let mut groups = FxHashSet::default();
        let mut leads = theory.leads(self.left.least);
        leads.sort_by(|one, other| other.estimate.chance.total_cmp(&one.estimate.chance));
        leads.retain(|lead| {
            !self.implied.contains(&lead.candidate)
                && prober.has_missed(lead.candidate, lead.estimate.group)
                && (!lead.estimate.is_shared || groups.insert(lead.estimate.group))
        });
        leads.first()?;
        let model = result::network(theory, |_, _| true);
        let mut proof = Proof::new(theory.evidence.vocabulary, &[theory.given, &model]);
        for lead in leads {
            let is_long_shot = lead.estimate.chance < WORTH_A_TEST;
            let left = &mut self.left;
            if left.failures == 0 || is_long_shot && left.long_shots.min(left.questions) == 0 {
                break;
            }
            let nearest = theory.evidence.standing(lead.candidate).accepted + 1;
            let mut aim = theory.aim(lead);
            if !self.tried.insert((lead.candidate, aim.reading)) {
                continue;
            }
            left.long_shots -= usize::from(is_long_shot);
            let mut outcome = proof.reach(theory, aim, &[]);
            if outcome == Outcome::Impossible && aim.reading > nearest {
                aim.reading = nearest;
                outcome = proof.reach(theory, aim, &[]);
            }
            match outcome {
                Outcome::Found(solution) => {
                    left.questions -= usize::from(is_long_shot);
                    return Some((lead, solution));
                }
                Outcome::Impossible => _ = self.implied.insert(lead.candidate),
                _ => left.failures -= 1,
            }
        }
        None
    }
}
