//! Says where an assignment breaks a rule or misses a wish: what it has there, and what is asked.

mod demand;
mod relation;

use querent_rules::{Condition, Rule, Wish};
use querent_vocabulary::{Assignment, Bound, Ground, Of, VarId, Vocabulary};
use serde::Serialize;

use self::demand::Demand;
use crate::finding::Finding;
use crate::sheet::Sheet;
use crate::variables::variable;
use crate::{amounts, roster};

/// A place where a constraint is broken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Breach {
    /// A sentence with no full stop.
    pub text: String,
    /// The ids of the squares that it is about.
    pub cells: Vec<u32>,
}

/// A sentence, with no full stop, for each place where `assignment` breaks a `constraint` whatever
/// goes in its blanks. Such as "Bo works 6 days running, Tue 4 to Sun 9; the most is 5".
pub fn breaches(
    vocabulary: &Vocabulary,
    constraint: &Ground,
    assignment: &Assignment,
) -> Vec<String> {
    let located = located_breaches(vocabulary, constraint, assignment);
    located.into_iter().map(|breach| breach.text).collect()
}

/// The same, each with its cells.
pub fn located_breaches(
    vocabulary: &Vocabulary,
    constraint: &Ground,
    assignment: &Assignment,
) -> Vec<Breach> {
    located(vocabulary, constraint, assignment, Demand::Rule)
}

/// As [`breaches`], for a wish. Such as "Ann works E on Tue 4; the wish was L".
pub fn unmet(vocabulary: &Vocabulary, wish: &Wish, assignment: &Assignment) -> Vec<String> {
    let located = located(vocabulary, &wish.constraint.ground, assignment, Demand::Wish);
    located.into_iter().map(|breach| breach.text).collect()
}

fn located(
    vocabulary: &Vocabulary,
    constraint: &Ground,
    assignment: &Assignment,
    demand: Demand,
) -> Vec<Breach> {
    let breach =
        |text, cells: Vec<VarId>| Breach { text, cells: cells.iter().map(|it| it.0).collect() };
    match constraint {
        Ground::Condition(condition) => {
            let text = relation::sentence(vocabulary, condition, assignment, demand);
            Vec::from_iter(text.map(|text| breach(text, constraint.variables())))
        }
        Ground::Bound(bound) => {
            let of_finding = |finding: &Finding| {
                // What a total lacks could go in any of its cells.
                let is_anywhere = !finding.is_over && bound.quantity.of != Of::Run;
                let cells =
                    if is_anywhere { constraint.variables() } else { finding.units.concat() };
                breach(past_a_limit(vocabulary, bound, finding, demand), cells)
            };
            Finding::all(vocabulary, bound, assignment).iter().map(of_finding).collect()
        }
    }
}

fn past_a_limit(
    vocabulary: &Vocabulary,
    bound: &Bound,
    finding: &Finding,
    demand: Demand,
) -> String {
    let rule = Rule::of(vocabulary, &Ground::Bound(bound.clone()));
    let Condition::Within { amount, limits } = &rule.condition else { return String::new() };
    let sheet = Sheet::new(vocabulary, &rule);

    let in_general_terms = || {
        let mut value = finding.number();
        let mut variables = finding.units.iter().flatten().map(|&it| variable(vocabulary, it));
        if amount.of == Of::Run
            && let Some(first) = variables.next()
        {
            value = match variables.next_back() {
                Some(last) => format!("{value}, from {first} to {last}"),
                None => format!("{value}, at {first}"),
            };
        }
        amounts::reading(&sheet, amount, &value)
    };
    let found = roster::found(&sheet, amount, finding).or_else(in_general_terms);
    let found = found.expect("a rule without ranges has words");
    format!("{found}; {}", demand.limit(*limits, finding.is_over))
}
