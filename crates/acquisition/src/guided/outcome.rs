//! Sorts the constraints of a run by what they rest on.

use itertools::Itertools;
use querent_vocabulary::Constraint;
use rustc_hash::FxHashSet;

use super::consultation::Consultation;
use super::repair;
use crate::claims::Claims;
use crate::collapse;
use crate::knowledge::Layer;
use crate::learned::{Ending, Learned};
use crate::stop::Stop;

/// How learning within a language ends.
pub enum Outcome {
    Ended(Learned),
    /// Nothing in the language agrees with the answers. This is what was believed until then.
    Outgrown(Learned),
}

impl Outcome {
    /// `result` has the risk of a run that converged.
    pub(super) fn of(
        consultation: Consultation,
        result: Result<Option<f64>, Stop>,
        may_grow: bool,
    ) -> Self {
        match result {
            Ok(risk) => Self::Ended(Learned { risk, ..learned(consultation, Ending::Complete) }),
            Err(Stop::Halt(halt)) => Self::Ended(learned(consultation, Ending::Halted(halt))),
            Err(Stop::Contradiction) => {
                let Consultation { inquiry, adopted, .. } = consultation;
                if may_grow && !adopted.is_disputed(inquiry.problem) {
                    return Self::Outgrown(Learned::new(Ending::Complete, &inquiry.knowledge));
                }
                let vouched = adopted.vouched(&inquiry.problem.bias);
                Self::Ended(collapse::investigate(inquiry, adopted.dispute, vouched))
            }
        }
    }
}

fn learned(consultation: Consultation, ending: Ending) -> Learned {
    let Consultation { inquiry, mut beliefs, mut adopted, mut omissions, .. } = consultation;
    let bias = &inquiry.problem.bias;
    let mut confirmed = inquiry.knowledge.constraints(Layer::Sure);
    let uncertain = inquiry.knowledge.constraints(Layer::Wary);
    let mut expected = beliefs.forecast.predictions(&inquiry.knowledge);

    // A gap that is not verified may be chance, and must not have put the blame on other cells.
    let has_unverified_gaps = ending != Ending::Complete && !omissions.gaps().is_empty();
    if has_unverified_gaps {
        omissions.forget_gaps();
    }
    if adopted.withdraw_presumptions() || has_unverified_gaps {
        // Only what follows without those is confirmed. The rest is merely expected.
        expected.append(&mut confirmed);
        repair::rebuild(&mut inquiry.knowledge, &inquiry.answers, &adopted, omissions.gaps()).ok();
        inquiry.dismiss_impossible(
            expected.iter().filter_map(|constraint| bias.find(constraint.scope.sorted())),
        );
        confirmed = inquiry.knowledge.constraints(Layer::Sure);
    }

    let stated: FxHashSet<&Constraint> = confirmed.iter().chain(&uncertain).collect();
    expected.retain(|constraint| !stated.contains(constraint));
    let presumed = expected.into_iter().sorted().dedup().collect_vec();
    Learned {
        confirmed: Claims::of(bias, &confirmed),
        uncertain: Claims::of(bias, &uncertain),
        presumed: Claims::of(bias, &presumed),
        ..Learned::empty(ending)
    }
}
