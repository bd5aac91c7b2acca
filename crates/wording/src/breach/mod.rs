//! Says where an assignment breaks a rule or misses a wish: what it has there, and what is asked.

mod demand;
mod relation;

use querent_rules::{Condition, Rule, Wish};
use querent_vocabulary::{Assignment, Bound, Ground, Of, Vocabulary};

use self::demand::Demand;
use crate::finding::Finding;
use crate::sheet::Sheet;
use crate::variables::variable;
use crate::{amounts, roster};

/// A sentence, with no full stop, for each place where `assignment` breaks a `constraint` whatever
/// goes in its blanks. Such as "Bo works 6 days running, Tue 4 to Sun 9; the most is 5".
pub fn breaches(
    vocabulary: &Vocabulary,
    constraint: &Ground,
    assignment: &Assignment,
) -> Vec<String> {
    sentences(vocabulary, constraint, assignment, Demand::Rule)
}

/// As [`breaches`], for a wish. Such as "Ann works E on Tue 4; the wish was L".
pub fn unmet(vocabulary: &Vocabulary, wish: &Wish, assignment: &Assignment) -> Vec<String> {
    sentences(vocabulary, &wish.constraint.ground, assignment, Demand::Wish)
}

fn sentences(
    vocabulary: &Vocabulary,
    constraint: &Ground,
    assignment: &Assignment,
    demand: Demand,
) -> Vec<String> {
    match constraint {
        Ground::Condition(condition) => {
            Vec::from_iter(relation::sentence(vocabulary, condition, assignment, demand))
        }
        Ground::Bound(bound) => {
            let findings = Finding::all(vocabulary, bound, assignment);
            findings.iter().map(|it| past_a_limit(vocabulary, bound, it, demand)).collect()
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
