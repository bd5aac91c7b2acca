//! A rule as a person fills it in on a form, and the constraints that it stands for.

use itertools::Itertools;
use querent_vocabulary::calendar::WEEK;
use querent_vocabulary::{
    Binary, Bound, Expr, Ground, Interval, Network, Of, Quantity, Roster, VarId, Vocabulary,
};
use serde::Deserialize;

use crate::conditions::compared;

/// A rule. A `shift` may also be `work`. With no `who` it is for everyone, and with no `weekdays`, which count
/// from Monday, for every day.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "form", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Form {
    /// How many work a shift on a day.
    Cover {
        shift: String,
        weekdays: Vec<usize>,
        limits: Interval,
    },
    /// On how many days, or `weekends`, someone works.
    Total {
        who: Option<String>,
        shift: String,
        is_weekly: bool,
        limits: Interval,
    },
    /// On how many days in a row.
    Run {
        who: Option<String>,
        shift: String,
        limits: Interval,
    },
    Never {
        who: Option<String>,
        shift: String,
        weekdays: Vec<usize>,
    },
    /// Nobody works `next` on the day after `first`.
    Rest {
        who: Option<String>,
        first: String,
        next: String,
    },
    /// As in a config.
    Statement {
        text: String,
    },
}

impl Form {
    /// Fails with what the person has to mend.
    pub(crate) fn grounds(&self, vocabulary: &Vocabulary) -> Result<Vec<Ground>, String> {
        let roster = || Roster::of(vocabulary);
        match self {
            Self::Statement { text } => {
                parse(vocabulary, text).map(|it| it.grounds().cloned().collect())
            }
            Self::Cover { shift, weekdays, limits } => {
                let roster = roster()?;
                let cover = roster.cover(shift).ok_or_else(|| no_shift(shift))?;
                bounds(days(&roster, weekdays).map(|day| cover[day].clone()), *limits)
            }
            Self::Total { who, shift, is_weekly: false, limits } => {
                bounds(shares(&roster()?, who, shift)?, *limits)
            }
            Self::Total { who, shift, is_weekly: true, limits } => {
                let roster = roster()?;
                let weeks =
                    daily(&roster, who, shift)?.into_iter().cartesian_product(roster.days.weeks());
                bounds(weeks.map(|(own, start)| own.part(start..start + WEEK)), *limits)
            }
            Self::Run { who, shift, limits } => {
                let days = daily(&roster()?, who, shift)?.into_iter();
                bounds(days.map(|own| Quantity { of: Of::Run, ..own }), *limits)
            }
            Self::Never { who, shift, weekdays } => never(&roster()?, who, shift, weekdays),
            Self::Rest { who, first, next } => rest(&roster()?, who, first, next),
        }
    }
}

pub fn parse(vocabulary: &Vocabulary, statement: &str) -> Result<Network, String> {
    let mut network = Network::new(vocabulary);
    network.add(vocabulary, statement).map_err(|mistake| format!("in `{statement}`: {mistake}"))?;
    Ok(network)
}

/// The same `limits` on each.
pub fn bounds(
    quantities: impl IntoIterator<Item = Quantity>,
    limits: Interval,
) -> Result<Vec<Ground>, String> {
    if limits.is_empty() {
        return Err("the least is above the most".into());
    }
    if limits.is_open() {
        return Err("give a least or a most".into());
    }
    Ok(quantities
        .into_iter()
        .map(|it| Ground::Bound(Bound { quantity: it.into(), limits }))
        .collect())
}

fn never(
    roster: &Roster,
    who: &Option<String>,
    shift: &str,
    weekdays: &[usize],
) -> Result<Vec<Ground>, String> {
    let mut conditions = Vec::new();
    for own in daily(roster, who, shift)? {
        conditions.extend(days(roster, weekdays).flat_map(|day| absent(roster, &own, day)));
    }
    Ok(conditions.into_iter().map(Ground::Condition).collect())
}

fn rest(
    roster: &Roster,
    who: &Option<String>,
    first: &str,
    next: &str,
) -> Result<Vec<Ground>, String> {
    let mut grounds = Vec::new();
    for (first, next) in daily(roster, who, first)?.iter().zip(&daily(roster, who, next)?) {
        for day in 1..roster.days.count {
            let pairs = absent(roster, first, day - 1)
                .into_iter()
                .cartesian_product(absent(roster, next, day));
            grounds.extend(
                pairs.map(|(one, other)| Ground::Condition(Expr::binary(Binary::Or, one, other))),
            );
        }
    }
    Ok(grounds)
}

/// Together these say that `day` does not count towards someone's `share`.
fn absent(roster: &Roster, share: &Quantity, day: usize) -> Vec<Expr> {
    let cells: &[VarId] = share.units.iter().nth(day).unwrap_or_default();
    let differs = |(&cell, &value)| compared(roster.vocabulary, cell, Binary::NotEqual, value);
    cells.iter().cartesian_product(&share.values).map(differs).collect()
}

fn shares(roster: &Roster, who: &Option<String>, shift: &str) -> Result<Vec<Quantity>, String> {
    let shares = match who {
        Some(name) => roster.share(roster.person(name)?, shift).map(|own| vec![own]),
        None => roster.shares(shift),
    };
    shares.ok_or_else(|| no_shift(shift))
}

/// The same, with a unit for each day.
fn daily(roster: &Roster, who: &Option<String>, shift: &str) -> Result<Vec<Quantity>, String> {
    let shares = shares(roster, who, shift)?;
    if shares.iter().any(|own| own.units.iter().count() != roster.days.count) {
        return Err(format!("`{shift}` can only be counted for the whole roster"));
    }
    Ok(shares)
}

fn days<'a>(roster: &'a Roster, weekdays: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
    let is_meant =
        |&day: &usize| weekdays.is_empty() || weekdays.contains(&roster.days.weekday(day));
    (0..roster.days.count).filter(is_meant)
}

fn no_shift(shift: &str) -> String {
    format!("`{shift}` is no shift that this rule can be about")
}
