//! The rules that reach back into the roster before this one, such as the rest after a night on its last day.

use std::collections::HashSet;

use itertools::Itertools;
use querent_config::Solutions;
use querent_rules::carry;
use querent_vocabulary::{
    Assignment, Bound, Expr, Ground, Interval, Network, Of, Quantity, Roster, VarId, Vocabulary,
};

use crate::before::{Before, counterpart, ending_before, lengthened, with_leavers};
use crate::conditions::literal;
use crate::error::Error;
use crate::model::Model;

/// The days that are looked back on. No run or window of a roster is longer.
const DAYS_BACK: usize = 14;

pub struct Seam {
    /// The model's, with the last days of the roster before in front.
    longer: Vocabulary,
    /// By its variable: the model's, unless it is in the past.
    own: Vec<Option<VarId>>,
    past: Assignment,
    /// The cells of the past that have leave, and so no value.
    leave: Vec<VarId>,
    /// On `longer`: those with variables on both sides.
    rules: Vec<Ground>,
}

impl Seam {
    /// `earlier` has the roster that ends the day before the model's begins, maybe among others. Its cells
    /// may also have the `former` labels.
    pub fn new(model: &Model, former: &[String], earlier: &Solutions) -> Result<Self, Error> {
        let vocabulary = &*model.vocabulary;
        let roster = Roster::of(vocabulary).map_err(Error::BadInput)?;
        let first = roster.dates().first().copied().ok_or_else(|| {
            Error::BadInput("to follow another roster this one needs dates: give a dated sheet, `--month` or `--start`".into())
        })?;
        let everyone = with_leavers(vocabulary, former).map_err(Error::BadInput)?;
        let Before { vocabulary: before, values, leave } =
            ending_before(first, earlier, &everyone)?;
        let back = DAYS_BACK.min(Roster::of(&before).map_err(Error::BadInput)?.days.count);
        let longer = lengthened(&everyone, &roster, first, back).map_err(Error::BadInput)?;

        let own = longer.variables().map(|it| counterpart(&longer, it, vocabulary)).collect_vec();
        let value = |variable: VarId| {
            Some((variable, values.get(counterpart(&longer, variable, &before)?)?))
        };
        let past =
            longer.variables().filter(|it| own[it.index()].is_none()).filter_map(value).collect();

        let leave = leave.variables().filter_map(|it| counterpart(&before, it, &longer)).collect();

        let grounds = model.enforced().flat_map(Network::grounds);
        // What is only guessed for the longer period is a limit on the whole, which does not reach back.
        let mut rules = carry(vocabulary, grounds, &longer, &[]).map_err(Error::BadInput)?.sure;
        rules.retain(|rule| {
            !rule.variables().iter().map(|it| own[it.index()].is_some()).all_equal()
        });
        Ok(Self { longer, own, past, leave, rules })
    }

    /// What the past leaves of each rule, on the model's variables; with the rule's sentence.
    pub fn remainders(&self) -> impl Iterator<Item = (String, Ground)> {
        self.rules.iter().flat_map(|rule| {
            let grounds = match rule {
                Ground::Condition(condition) => self.of_condition(condition).into_iter().collect(),
                Ground::Bound(bound) if bound.quantity.of == Of::Run => self.of_run(bound),
                Ground::Bound(bound) => self.of_total(bound).into_iter().collect(),
            };
            let sentence =
                (!grounds.is_empty()).then(|| querent_wording::sentences(&self.longer, [rule]));
            let on_own =
                |ground: Ground| ground.renamed(|it| self.own[it.index()].unwrap_or_default());
            grounds
                .into_iter()
                .map(move |ground| (sentence.clone().unwrap_or_default(), on_own(ground)))
        })
    }

    /// Where `assignment` and the past break a rule together, and neither does alone.
    pub fn breaches(&self, assignment: &Assignment) -> Vec<String> {
        let value =
            |variable: VarId| Some((variable, assignment.get(self.own[variable.index()]?)?));
        let present: Assignment = self.longer.variables().filter_map(value).collect();
        let both = self.past.pairs().iter().chain(present.pairs()).copied().collect();
        let broken = |values: &Assignment| {
            self.rules
                .iter()
                .flat_map(|rule| querent_wording::breaches(&self.longer, rule, values))
                .collect_vec()
        };
        let alone: HashSet<_> =
            [broken(&self.past), broken(&present)].concat().into_iter().collect();
        broken(&both).into_iter().filter(|breach| !alone.contains(breach)).collect()
    }

    /// Says if the roster before has no value for some cells of its last day.
    pub fn note(&self) -> Option<String> {
        let roster = Roster::of(&self.longer).ok()?;
        let past = self.longer.variables().filter(|&cell| self.is_past(cell));
        let last_day = past.max_set_by_key(|&cell| roster.day_of(cell));
        let unknown = last_day
            .into_iter()
            .filter(|&cell| self.past.get(cell).is_none() && !self.leave.contains(&cell));
        let names = unknown.map(|cell| querent_wording::variable(&self.longer, cell)).collect_vec();
        let note = || {
            format!(
                "The roster before has nothing for {}, so no rule reaches back there.",
                names.join(", ")
            )
        };
        (!names.is_empty()).then(note)
    }

    fn is_past(&self, variable: VarId) -> bool {
        self.own[variable.index()].is_none()
    }

    /// `None` if it depends on a cell that is not known, as a newcomer's are.
    fn of_condition(&self, condition: &Expr) -> Option<Ground> {
        let past = condition.slots().into_iter().map(VarId).filter(|&it| self.is_past(it));
        past.map(|variable| self.past.get(variable)).collect::<Option<Vec<_>>>()?;
        Some(Ground::Condition(condition.rebuild(&|part| match part {
            Expr::Slot(slot) if let Some(value) = self.past.get(VarId(slot)) => {
                literal(&self.longer, VarId(slot), value)
            }
            other => other,
        })))
    }

    /// A unit with a foot in the past counts as the past has it, if that decides it.
    fn of_total(&self, Bound { quantity, limits }: &Bound) -> Option<Ground> {
        if !matches!(quantity.of, Of::Count | Of::Sum) {
            return None;
        }
        let mut limits = *limits;
        let mut open = Vec::new();
        for (number, unit) in quantity.units.iter().enumerate() {
            let weighted = part(quantity, [(unit.to_vec(), quantity.weight(number))]);
            let reach = weighted.reach(&self.longer, |it| self.past.get(it));
            let present = unit.iter().copied().filter(|&it| !self.is_past(it)).collect_vec();
            if present.is_empty() || reach.at_least == reach.at_most {
                limits.least = limits.least.map(|least| least.saturating_sub(reach.at_most));
                limits.most = limits.most.map(|most| most.saturating_sub(reach.at_least));
            } else {
                open.push((present, quantity.weight(number)));
            }
        }
        // Where the past alone has broken it, it is enough not to make that worse.
        let rest = part(quantity, open);
        let reach = rest.reach(&self.longer, |_| None);
        let limits = Interval {
            least: limits.least.map(|least| least.min(reach.at_most)),
            most: limits.most.map(|most| most.max(reach.at_least)),
        };
        (!rest.variables().is_empty())
            .then(|| Ground::Bound(Bound { quantity: rest.into(), limits }))
    }

    /// The stretch that the past ends with may go on only so far, and may have to; and one that starts
    /// on the first day follows a break. Each is a limit on a weighted count of the first units. With runs of 3 to 4:
    ///
    /// | The past ends with | Then |
    /// |---|---|
    /// | Two that hold | Of the first three at most two hold; and the first holds, so −1 times it is at most −1 |
    /// | A break | If the first holds so do the next two, so twice the first less those two is at most 0 |
    fn of_run(&self, Bound { quantity, limits }: &Bound) -> Vec<Ground> {
        let counted = Quantity { of: Of::Count, ..Quantity::clone(quantity) };
        let holds = |unit: &[VarId]| {
            let reach =
                part(&counted, [(unit.to_vec(), 1)]).reach(&self.longer, |it| self.past.get(it));
            (reach.at_least == reach.at_most).then_some(reach.at_most == 1)
        };
        let (past, present): (Vec<_>, Vec<_>) =
            quantity.units.iter().partition(|unit| self.is_past(unit[0]));
        let length = past.iter().rev().take_while(|unit| holds(unit) == Some(true)).count();
        let follows_break = past.iter().rev().nth(length).is_some_and(|unit| holds(unit).is_some());
        let left = |limit: i64| limit.saturating_sub(length as i64).max(0) as usize;
        let first = |weights: Vec<i64>, most: i64| {
            let quantity = part(&counted, present.iter().map(|unit| unit.to_vec()).zip(weights));
            Ground::Bound(Bound {
                quantity: quantity.into(),
                limits: Interval { least: None, most: Some(most) },
            })
        };

        let mut grounds = Vec::new();
        if let Some(more) = limits.most.map(left).filter(|&more| length > 0 && more < present.len())
        {
            grounds.push(first(vec![1; more + 1], more as i64));
        }
        let needed = limits.least.map_or(0, left).min(present.len());
        if follows_break && length > 0 && needed > 0 {
            grounds.push(first(vec![-1; needed], -(needed as i64)));
        } else if follows_break && needed > 1 {
            grounds.push(first([vec![needed as i64 - 1], vec![-1; needed - 1]].concat(), 0));
        }
        grounds
    }
}

/// Like `quantity`, with these units and their weights.
fn part(quantity: &Quantity, units: impl IntoIterator<Item = (Vec<VarId>, i64)>) -> Quantity {
    let (units, weights): (Vec<_>, _) = units.into_iter().unzip();
    Quantity { units: units.into(), weights, ..quantity.clone() }
}
