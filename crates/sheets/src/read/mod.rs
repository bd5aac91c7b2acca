//! Reads solutions, as rows or as grids, and checks them against what is known.

mod found;
mod grids;
mod order;
mod rows;

use itertools::Itertools;
use querent_rules::Rule;
use querent_settings::Mistake;
use querent_vocabulary::{Assignment, Network, Vocabulary};

use self::found::Found;
use crate::row::Row;

/// The solutions in a text: a row each under a header of variables, or else a grid each.
///
/// A solution may leave variables out. One that breaks a `known` constraint is a mistake.
pub fn solutions(
    text: &str,
    vocabulary: &Vocabulary,
    known: &Network,
) -> Result<Vec<Assignment>, Mistake> {
    let mut solutions = Vec::new();
    for Found { offset, solution } in rows_or_grids(text, vocabulary)? {
        if !solution.is_empty() {
            check(&solution, vocabulary, known).map_err(|cause| Mistake::new(offset, cause))?;
            solutions.push(solution);
        }
    }
    Ok(solutions)
}

/// One solution, from pairs of a variable's name and a value's text.
///
/// It is read as a row under a header of those names would be, and may be empty.
pub fn solution(
    cells: &[(String, String)],
    vocabulary: &Vocabulary,
    known: &Network,
) -> Result<Assignment, String> {
    let header = Row::new(0, cells.iter().map(|(name, _)| name.as_str()));
    let row = Row::new(0, cells.iter().map(|(_, value)| value.as_str()));

    let solution = rows::read_one(&header, &row, vocabulary)?;
    check(&solution, vocabulary, known)?;
    Ok(solution)
}

fn rows_or_grids(text: &str, vocabulary: &Vocabulary) -> Result<Vec<Found>, Mistake> {
    match rows::read(text, vocabulary) {
        Some(Ok(found)) => Ok(found),
        // A grid may happen to have a variable's name in it.
        Some(Err(mistake)) => match grids::read(text, vocabulary) {
            Some(Ok(found)) => Ok(found),
            _ => Err(mistake),
        },
        None => grids::read(text, vocabulary).unwrap_or_else(|| Err(no_header(vocabulary))),
    }
}

fn no_header(vocabulary: &Vocabulary) -> Mistake {
    let names = vocabulary.variables().map(|variable| vocabulary.name(variable));
    let examples = names.take(2).join("`, `");
    let cause = format!(
        "found no header; it names the variables, such as `{examples}`, or the columns of a grid"
    );
    Mistake::new(0, cause)
}

fn check(solution: &Assignment, vocabulary: &Vocabulary, known: &Network) -> Result<(), String> {
    let Some(broken) = known.breaches(vocabulary, solution).next() else { return Ok(()) };
    let constraint = Rule::of(vocabulary, broken).statement(vocabulary);
    Err(format!("this solution breaks the known constraint `{constraint}`"))
}
