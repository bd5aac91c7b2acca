//! The variables and the data as they were when an answer was given, and what a change does to it.

use std::collections::BTreeMap;

use querent_oracle::{Answer, Exchange, Question};
use querent_settings::loose;
use querent_vocabulary::initials::spelled_out;
use querent_vocabulary::layout::weekday;
use querent_vocabulary::{Data, Declaration, DomainSpec, Per, VarId, Vocabulary};
use serde::{Deserialize, Serialize};

/// A later problem has to have all of this, and may have more.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Description {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variables: Vec<Variable>,
    /// By name, and then by the value or the position that a number is for.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    data: BTreeMap<String, BTreeMap<String, i64>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Variable {
    name: String,
    shape: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    axes: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    headings: Vec<Vec<String>>,
    /// Format 1 did not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    domain: Option<DomainSpec>,
}

/// What has become of each array of the present problem since it was described.
pub struct Changes(Vec<Change>);

#[derive(Clone, Copy, Default)]
struct Change {
    has_more_cells: bool,
    has_more_values: bool,
    has_fewer_values: bool,
}

impl Description {
    pub fn of(vocabulary: &Vocabulary) -> Self {
        let variables = vocabulary.arrays().iter().map(|array| {
            let Declaration { name, shape, axes, headings, domain, .. } = array.declaration.clone();
            Variable { name, shape, axes, headings, domain: Some(domain) }
        });
        let data = vocabulary.data().iter().map(|it| (it.name.clone(), numbers(it, vocabulary)));
        Self { variables: variables.collect(), data: data.collect() }
    }

    /// Fails if the names in answers would now stand for something else.
    pub fn changes(&self, now: &Self) -> Result<Changes, String> {
        if self.variables.is_empty() != now.variables.is_empty() {
            return Err("it is about the other kind of problem".into());
        }
        let mut changes = vec![Change::default(); now.variables.len()];
        for then in &self.variables {
            let Some(array) = now.variables.iter().position(|it| it.name == then.name) else {
                return Err(format!("there is no variable `{}`", then.name));
            };
            changes[array] = then.change(&now.variables[array])?;
        }
        for (name, numbers) in &self.data {
            for (key, then) in numbers {
                if let Some(now) = now.data.get(name).and_then(|numbers| numbers.get(key))
                    && now != then
                {
                    return Err(format!("`{name}` was {then} for {key}, and is {now}"));
                }
            }
        }
        Ok(Changes(changes))
    }
}

impl Variable {
    fn change(&self, now: &Self) -> Result<Change, String> {
        let name = &self.name;
        if now.shape.len() != self.shape.len()
            || now.shape.iter().zip(&self.shape).any(|(now, then)| now < then)
        {
            return Err(format!("`{name}` had another shape"));
        }
        for axis in 0..self.shape.len() {
            self.check_axis(now, axis)?;
        }

        let mut change = Change { has_more_cells: now.shape != self.shape, ..Change::default() };
        if let (Some(then), Some(now)) = (&self.domain, &now.domain) {
            change.has_more_values = !is_within(now, then);
            change.has_fewer_values = !is_within(then, now);
        }
        Ok(change)
    }

    /// Its positions are told by their headings. If either has none, the axis's name has to do.
    fn check_axis(&self, now: &Self, axis: usize) -> Result<(), String> {
        let name = &self.name;
        let old = spelled_out(self.headings.get(axis).map_or(&[], Vec::as_slice));
        let new = spelled_out(now.headings.get(axis).map_or(&[], Vec::as_slice));
        for (then, here) in old.iter().zip(new.iter()) {
            let has_moved =
                loose(then) != loose(here) && new.iter().any(|it| loose(it) == loose(then));
            if has_moved || !is_same_heading(then, here) {
                return Err(format!(
                    "`{name}` had the heading `{then}` where it now has `{here}` (if that is only a \
                     new spelling, correct it in the journal too)"
                ));
            }
        }
        if (old.is_empty() || new.is_empty())
            && let (Some(old), Some(new)) = (self.axes.get(axis), now.axes.get(axis))
            && loose(old) != loose(new)
        {
            return Err(format!("`{name}` had the axis `{old}` where it now has `{new}`"));
        }
        Ok(())
    }
}

impl Changes {
    /// Whether an answer still says what it said.
    pub fn spare(
        &self,
        exchange: &Exchange,
        vocabulary: &Vocabulary,
        expects_bounds: bool,
    ) -> bool {
        let of = |variable: VarId| self.0[vocabulary.array_of(variable)];
        let is_wish = exchange.wish().is_some();
        match (&exchange.question, exchange.answer) {
            // A rule that held for some values says nothing of others; one that failed may hold for fewer.
            // A wish is both: it is denied as a rule, and stated of those values.
            (Question::Rule(rule), answer) => {
                let variables = rule.constraints.iter().flat_map(|it| it.scope.iter().copied());
                variables.map(of).all(|change| match answer {
                    Answer::No if is_wish => !change.has_fewer_values && !change.has_more_values,
                    Answer::No => !change.has_fewer_values,
                    _ => !change.has_more_values,
                })
            }
            // A limit on a whole row is none on what is now a part of it.
            (Question::Bound(asked), answer) if answer == Answer::Yes || is_wish => {
                let variables = asked.quantities.iter().flat_map(|it| it.variables().to_vec());
                variables.map(of).all(|change| !change.has_more_values && !change.has_more_cells)
            }
            // It may have fallen short of a bound, which new cells or new values in the blanks can meet.
            (Question::Membership(assignment), Answer::No) if expects_bounds => {
                let has_blanks = assignment.len() < vocabulary.len();
                let could_be_met =
                    |it: Change| it.has_more_cells || has_blanks && it.has_more_values;
                !assignment.variables().map(of).any(could_be_met)
            }
            _ => true,
        }
    }
}

/// Another week's dates leave a day what it was.
fn is_same_heading(old: &str, new: &str) -> bool {
    let has_date = |heading: &str| heading.contains(char::is_numeric);
    let is_same_day = weekday(old).is_some() && weekday(old) == weekday(new);
    loose(old) == loose(new) || is_same_day && (has_date(old) || has_date(new))
}

/// A stored range may be of any length, so it is never listed.
fn is_within(inner: &DomainSpec, outer: &DomainSpec) -> bool {
    let has = |value: &i64| match outer {
        DomainSpec::Range(low, high) => (low..=high).contains(&value),
        DomainSpec::Values(values) => values.contains(value),
        DomainSpec::Labels(_) => false,
    };
    match (inner, outer) {
        _ if inner == outer => true,
        (DomainSpec::Labels(own), DomainSpec::Labels(all)) => own.iter().all(|it| all.contains(it)),
        (DomainSpec::Labels(_), _) => false,
        (DomainSpec::Values(values), _) => values.iter().all(has),
        (DomainSpec::Range(low, high), DomainSpec::Range(..)) => has(low) && has(high),
        (DomainSpec::Range(low, high), _) => (*low..=*high).all(|value| has(&value)),
    }
}

/// As they are written, in order.
fn values(domain: &DomainSpec) -> Vec<String> {
    match domain {
        DomainSpec::Range(low, high) => (*low..=*high).map(|value| value.to_string()).collect(),
        DomainSpec::Values(values) => values.iter().map(ToString::to_string).collect(),
        DomainSpec::Labels(labels) => labels.clone(),
    }
}

fn numbers(data: &Data, vocabulary: &Vocabulary) -> BTreeMap<String, i64> {
    let keys = match &data.per {
        Per::Value(array) => {
            vocabulary.array_named(array).map_or(Vec::new(), |it| values(&it.declaration.domain))
        }
        Per::Position(_) => (0..data.numbers.len()).map(|at| format!("position {at}")).collect(),
    };
    keys.into_iter().zip(data.numbers.iter().copied()).collect()
}
