//! The syntax of a query: groups, paths, strings and prefixes.

use itertools::Itertools;

use crate::names::STANDARD_PREFIXES;
use crate::write::literals::quoted;

/// A graph pattern.
pub type Lines = Vec<String>;

/// The variable that is selected.
pub const ANSWER: &str = "?x";
/// A pattern without solutions.
pub const NOTHING: &str = "FILTER(false)";

/// The whole query, with the prefixes that it uses.
pub fn query(body: Lines) -> String {
    let uses = |prefix: &str| body.iter().any(|line| line.contains(&format!("{prefix}:")));
    let prefixes = STANDARD_PREFIXES.into_iter().filter(|(prefix, _)| uses(prefix));
    let mut lines = prefixes.map(|(prefix, iri)| format!("PREFIX {prefix}: <{iri}>")).collect_vec();
    lines.push(format!("SELECT DISTINCT {ANSWER} WHERE {{"));
    lines.extend(indented(body));
    lines.join("\n") + "\n}"
}

/// `body` between two texts, on one line if it has only one.
pub fn group(open: &str, body: Lines, close: &str) -> Lines {
    if let [line] = &body[..] {
        return vec![format!("{open} {line} {close}")];
    }
    [open.to_owned()].into_iter().chain(indented(body)).chain([close.to_owned()]).collect()
}

/// The solutions of any of `branches`.
pub fn union(branches: Vec<Lines>) -> Lines {
    match <[Lines; 1]>::try_from(branches) {
        Ok([only]) => only,
        Err(none) if none.is_empty() => vec![NOTHING.into()],
        Err(several) => {
            let opening = |index| if index == 0 { "{" } else { "UNION {" };
            let groups = several.into_iter().enumerate();
            groups.flat_map(|(index, branch)| group(opening(index), branch, "}")).collect()
        }
    }
}

/// A path along any of `paths`, of which there has to be one.
pub fn either(paths: impl IntoIterator<Item = String>) -> String {
    match paths.into_iter().unique().exactly_one() {
        Ok(only) => only,
        Err(several) => format!("({})", several.format("|")),
    }
}

/// An expression whose value is `text`.
pub fn string(text: &str) -> String {
    // Some stores replace `\u0022` before they parse, even after a backslash. So no literal has a
    // backslash before a `u`.
    let is_risky = text.contains("\\u") || text.contains("\\U");
    let literal = |text: &str| quoted(text).replace('\n', "\\n").replace('\r', "\\r");
    if is_risky {
        format!("CONCAT({})", text.split_inclusive('\\').map(literal).format(", "))
    } else {
        literal(text)
    }
}

fn indented(lines: Lines) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}
