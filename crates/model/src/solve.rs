//! Fills in, mends, and finds the cheapest solution.

use std::cmp::Reverse;
use std::time::Duration;

use itertools::Itertools;
use querent_planning::{Best, Budget, Plan, Planned, Watch};
use querent_rules::Wishes;
use querent_sheets::{BLANK, Blanks, Page};
use querent_vocabulary::{Assignment, Binary, Ground, Vocabulary};

use crate::conditions::compared;
use crate::demands::{Circumstances, Demands};
use crate::error::Error;
use crate::example::Example;
use crate::mend::{Mended, mend, with_newcomers_off};
use crate::model::Model;
use crate::outcome::{Clash, Outcome, Solved, Unmet};
use crate::request::Request;
use crate::seam::Seam;
use crate::sheets::Cells;
use crate::wishes;

/// The share of the time for a solution that also keeps the uncertain constraints.
const FOR_DOUBTS: f64 = 0.1;
/// The longest that a clash is shortened for. It is proved before that begins.
const FOR_A_CLASH: Duration = Duration::from_secs(10);

impl Model {
    /// Searches until it has a proof, or the time is up. `watch` hears how the cost falls; in mending, first the changes.
    pub fn solve(&self, request: &Request, watch: &Watch) -> Result<Outcome, Error> {
        let started = Budget::of(request.time_limit.unwrap_or(Request::TO_FIND));
        let mut budget =
            Budget { cancelled: request.cancelled.clone(), seed: request.variant, ..started };

        let read = |it| Cells::one(it, request.sheet.as_deref(), &self.vocabulary);
        let given = request.given.as_ref().map(read).transpose()?;
        let earlier = request.mend.as_ref().map(read).transpose()?;
        let layout = earlier.as_ref().or(given.as_ref());
        if earlier.is_some() && !request.change.leave.is_empty() {
            return Err(Error::BadInput(
                "to take someone off a roster that is mended, say that they are `--absent`".into(),
            ));
        }
        let (model, mut notes) =
            self.adapted_to_cells(layout, &request.change)?.settled(request.guess)?;

        let vocabulary = &*model.vocabulary;
        let with_leave = model.with_leave();
        let written = |cells: &Option<Cells>, blanks| {
            cells.as_ref().map(|it| it.written(&with_leave, blanks)).transpose()
        };
        let kept = written(&given, Blanks::Open)?.unwrap_or_default();
        let earlier = written(&earlier, Blanks::TimeOff)?;
        let leave = with_leave.leave_in(&earlier.clone().unwrap_or_default().overlaid(&kept));
        let given = &with_leave.as_time_off(&kept.overlaid(&leave));
        let earlier =
            earlier.map(|it| with_newcomers_off(vocabulary, &with_leave.as_time_off(&it)));
        let former =
            self.vocabulary.labels().iter().chain(&request.former).unique().cloned().collect_vec();
        let seam = request.after.as_ref().map(|it| Seam::new(&model, &former, it)).transpose()?;
        notes.extend(seam.as_ref().and_then(Seam::note));
        let wishes = wishes::all(&model, &request.wishes)?;
        let circumstances = Circumstances {
            request,
            given,
            earlier: earlier.as_ref(),
            leave: &leave,
            seam: seam.as_ref(),
            wishes: &wishes,
        };
        let demands = Demands::new(&model, &circumstances).map_err(Error::BadInput)?;
        let has_wishes = !wishes.is_empty() || !request.wishes.is_empty();
        if request.time_limit.is_none() && (has_wishes || earlier.is_some()) {
            budget = budget.at_most(Request::TO_IMPROVE);
        }

        let plan = Plan { vocabulary, rules: &demands.constraints, wishes: &wishes };
        let Mended { planned, has_fewest } = match &earlier {
            Some(earlier) => mend(&plan, earlier, &budget, watch).map_err(Error::BadInput)?,
            None => Mended { planned: model.warily(&plan, &budget, watch), has_fewest: true },
        };
        let best = match planned {
            Planned::Found(best) => best,
            Planned::GaveUp => return Err(Error::GaveUp),
            Planned::Impossible => {
                let clash = plan.clash(&budget.at_most(FOR_A_CLASH));
                return Ok(Outcome::Impossible(Clash {
                    clash: demands.sentences(vocabulary, &clash.rules, &request.absent),
                    minimal: clash.is_minimal,
                    smallest: clash.is_smallest,
                    notes,
                }));
            }
        };

        let Best { solution, cost, bound } = &best;
        let written = &with_leave.restored(solution, &leave);
        Ok(Outcome::Solved(Box::new(Solved {
            solution: Example::new(&with_leave.vocabulary, written),
            cost: has_wishes.then_some(*cost),
            optimal: (has_wishes || earlier.is_some()).then_some(has_fewest && best.is_optimal()),
            bound: has_wishes.then_some(*bound),
            unmet: has_wishes.then(|| unmet(vocabulary, &wishes, solution)),
            changes: earlier.as_ref().map(|earlier| changes(vocabulary, earlier, solution)),
            excused: broken(vocabulary, &demands.excused, solution),
            notes,
            values: solution.clone(),
            grids: model.grids(written),
            page: layout.map_or_else(
                || Page::plain(&with_leave.vocabulary, written),
                |it| it.filled(&with_leave, written),
            ),
        })))
    }

    /// Where any solution will do, it is one that also keeps the uncertain constraints if that is soon found.
    fn warily(&self, plan: &Plan, budget: &Budget, watch: &Watch) -> Planned {
        if plan.wishes.is_empty() && !self.uncertain.is_empty() {
            let rules = plan.rules.iter().cloned().chain(self.uncertain.enforced()).collect_vec();
            let wary = Plan { rules: &rules, ..*plan }.best(None, &budget.part(FOR_DOUBTS), watch);
            if let Planned::Found(_) = wary {
                return wary;
            }
        }
        plan.best(None, budget, watch)
    }
}

pub fn unmet(vocabulary: &Vocabulary, wishes: &Wishes, solution: &Assignment) -> Vec<Unmet> {
    let value_of = |variable| solution.get(variable);
    let mut unmet = Vec::new();
    for wish in &wishes.constraints {
        let cost = wish.cost(vocabulary, value_of);
        if cost > 0 {
            unmet.push(Unmet {
                text: querent_wording::unmet(vocabulary, wish, solution).join(". "),
                cost,
            });
        }
    }
    for share in &wishes.shares {
        let cost = share.cost(vocabulary, value_of);
        if cost > 0 {
            unmet.push(Unmet { text: querent_wording::uneven(vocabulary, share, solution), cost });
        }
    }
    unmet.sort_by_key(|it| Reverse(it.cost));
    unmet
}

/// Such as "Bo is off on Tue 4, in place of E".
fn changes(vocabulary: &Vocabulary, earlier: &Assignment, solution: &Assignment) -> Vec<String> {
    let mut changes = Vec::new();
    for &(variable, old) in earlier.pairs() {
        if let Some(new) = solution.get(variable).filter(|&new| new != old) {
            let cell = Ground::Condition(compared(vocabulary, variable, Binary::Equal, new));
            let now = querent_wording::sentences(vocabulary, [&cell]);
            let was = vocabulary.show(variable, old);
            changes.push(format!(
                "{now}, in place of {}",
                if was == BLANK { "a blank" } else { &was }
            ));
        }
    }
    changes
}

fn broken(vocabulary: &Vocabulary, constraints: &[Ground], solution: &Assignment) -> Vec<String> {
    constraints
        .iter()
        .flat_map(|it| querent_wording::breaches(vocabulary, it, solution))
        .unique()
        .collect()
}
