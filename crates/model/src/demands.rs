//! All that a solution has to keep: the model's rules, the given cells, absences, and the days that are past.

use std::mem::take;

use itertools::Itertools;
use querent_rules::Wishes;
use querent_vocabulary::{
    Assignment, Bound, Enforced, Ground, Interval, Network, Of, Quantity, Roster, VarId, Vocabulary,
};

use crate::absence::{Absence, Absent};
use crate::conditions::{enforced, pinned};
use crate::leave::{Leave, not_handed_out};
use crate::model::Model;
use crate::request::Request;
use crate::seam::Seam;

/// Constraints, each with where it is from.
pub struct Demands {
    pub constraints: Vec<Enforced>,
    origins: Vec<Origin>,
    /// The rules that an absence has loosened.
    pub excused: Vec<Ground>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Origin {
    Rule,
    /// What the roster before leaves of the rule with this sentence.
    Seam(String),
    Given,
    /// By its place in the request.
    Absence(usize),
    Past,
    Leave,
}

/// What a solution is asked for with, once that has been read.
pub struct Circumstances<'a> {
    pub request: &'a Request,
    pub given: &'a Assignment,
    /// The solution that is to be mended.
    pub earlier: Option<&'a Assignment>,
    /// The cells of those two in which time off stands for leave.
    pub leave: &'a Assignment,
    pub seam: Option<&'a Seam>,
    pub wishes: &'a Wishes,
}

impl Demands {
    pub fn new(model: &Model, circumstances: &Circumstances) -> Result<Self, String> {
        let Circumstances { request, given, earlier, leave, seam, wishes } = *circumstances;
        let vocabulary = &*model.vocabulary;
        let mut demands =
            Self { constraints: Vec::new(), origins: Vec::new(), excused: Vec::new() };
        demands.add(Origin::Rule, model.enforced().flat_map(Network::enforced).collect());
        let filled = [given].into_iter().chain(earlier).collect_vec();
        let barred = not_handed_out(vocabulary, &demands.constraints, wishes, &filled);
        for (sentence, ground) in seam.into_iter().flat_map(Seam::remainders) {
            demands.add(Origin::Seam(sentence), enforced(vocabulary, [ground])?);
        }

        if let Some(leave) = Leave::new(vocabulary, leave.variables()) {
            demands.loosen(vocabulary, |rule| leave.excused(rule))?;
        }
        if !request.absent.is_empty() || request.today.is_some() {
            demands.add_absences(&Roster::of(vocabulary)?, request, earlier)?;
        }
        demands.add(Origin::Leave, enforced(vocabulary, barred)?);
        demands.add(Origin::Given, pinned(vocabulary, given)?);
        Ok(demands)
    }

    /// The constraints with these `numbers`, in sentences.
    pub fn sentences(
        &self,
        vocabulary: &Vocabulary,
        numbers: &[usize],
        absences: &[Absence],
    ) -> Vec<String> {
        let by_origin = numbers
            .iter()
            .map(|&it| (self.origins[it].clone(), &self.constraints[it].ground))
            .into_group_map();
        let mut sentences = Vec::new();
        for (origin, grounds) in by_origin.into_iter().sorted() {
            let said = querent_rules::gather(vocabulary, grounds)
                .into_iter()
                .map(|it| querent_wording::sentence(vocabulary, &it));
            match origin {
                Origin::Rule => sentences.extend(said),
                Origin::Seam(rule) => sentences.push(format!("After the roster before: {rule}")),
                Origin::Leave => sentences.push("Leave is only where it is filled in".into()),
                Origin::Given => sentences.extend(said.map(|it| format!("Filled in: {it}"))),
                Origin::Past => sentences.extend(said.map(|it| format!("Already past: {it}"))),
                Origin::Absence(number) => {
                    let Absence { person, days } = &absences[number];
                    sentences.push(format!("Absent: {person}, {days}"));
                }
            }
        }
        sentences
    }

    fn add(&mut self, origin: Origin, constraints: Vec<Enforced>) {
        self.constraints.extend(constraints);
        self.origins.resize(self.constraints.len(), origin);
    }

    /// The rules give way to them; and in mending, to the days that are past.
    fn add_absences(
        &mut self,
        roster: &Roster,
        request: &Request,
        earlier: Option<&Assignment>,
    ) -> Result<(), String> {
        let vocabulary = roster.vocabulary;
        let absences: Vec<_> =
            request.absent.iter().map(|it| Absent::new(roster, it)).try_collect()?;
        if let Some(earlier) = earlier {
            for absent in &absences {
                let excused = self.loosen(vocabulary, |rule| absent.excused(rule, earlier))?;
                self.excused.extend(excused);
            }
            let today = match &request.today {
                Some(day) => roster.array.declaration.find(roster.days.axis, day)?,
                None => absences.iter().map(|absent| absent.days.start).min().unwrap_or(0),
            };
            let is_past = |cell: &VarId| {
                roster.day_of(*cell).is_some_and(|day| day < today)
                    && !absences.iter().any(|it| it.has(*cell))
            };
            let past = earlier.project(&earlier.variables().filter(is_past).collect_vec());
            self.loosen(vocabulary, |rule| forgiven(vocabulary, rule, &past))?;
            self.add(Origin::Past, pinned(vocabulary, &past)?);
        } else if let Some(leave) =
            Leave::new(vocabulary, absences.iter().flat_map(|it| it.cells.clone()))
        {
            let excused = self.loosen(vocabulary, |rule| leave.excused(rule))?;
            self.excused.extend(excused);
        }
        for (number, absent) in absences.iter().enumerate() {
            self.add(
                Origin::Absence(number),
                enforced(vocabulary, absent.conditions().map(Ground::Condition))?,
            );
        }
        Ok(())
    }

    /// Replaces each constraint for which there are `looser` ones, and gives the rules that were replaced.
    fn loosen(
        &mut self,
        vocabulary: &Vocabulary,
        looser: impl Fn(&Enforced) -> Option<Vec<Ground>>,
    ) -> Result<Vec<Ground>, String> {
        let mut replaced = Vec::new();
        for (constraint, origin) in
            take(&mut self.constraints).into_iter().zip(take(&mut self.origins))
        {
            let Some(grounds) = looser(&constraint) else {
                self.add(origin, vec![constraint]);
                continue;
            };
            if origin == Origin::Rule {
                replaced.push(constraint.ground);
            }
            self.add(origin, enforced(vocabulary, grounds)?);
        }
        Ok(replaced)
    }
}

/// What takes the place of a rule that the `past` has broken already. What is done is done, and it is not made worse.
fn forgiven(vocabulary: &Vocabulary, rule: &Enforced, past: &Assignment) -> Option<Vec<Ground>> {
    let value_of = |cell| past.get(cell);
    if rule.test.excess(vocabulary, value_of) == 0 {
        return None;
    }
    let Ground::Bound(Bound { quantity, limits }) = &rule.ground else { return Some(Vec::new()) };
    if quantity.of == Of::Run {
        let units = quantity.units.iter().map(<[VarId]>::to_vec).collect_vec();
        let from = |first: usize| Quantity {
            units: units[first..].to_vec().into(),
            ..Quantity::clone(quantity)
        };
        let rest =
            (1..units.len()).map(from).find(|rest| rest.excess(*limits, vocabulary, value_of) == 0);
        return Some(
            rest.map(|it| Ground::Bound(Bound { quantity: it.into(), limits: *limits }))
                .into_iter()
                .collect(),
        );
    }
    let reach = quantity.reach(vocabulary, value_of);
    let limits = Interval {
        least: limits.least.map(|least| least.min(reach.at_most)),
        most: limits.most.map(|most| most.max(reach.at_least)),
    };
    Some(vec![Ground::Bound(Bound { quantity: quantity.clone(), limits })])
}
