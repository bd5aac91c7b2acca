//! What differs between the two languages that have loops and infix operators.

use querent_vocabulary::Binary;

pub struct Loop {
    pub name: String,
    /// The numbers or the list that it runs through.
    pub source: String,
}

/// A function that is defined at the top of a file, if a rule calls it.
pub struct Helper {
    pub name: &'static str,
    pub definition: &'static str,
}

/// How a language writes things.
pub trait Dialect {
    const NOT: &str;
    const FALSE: &str;
    const ALL_DIFFERENT: &str;
    /// What starts a comment.
    const COMMENT: &str;
    const HELPERS: &[Helper];

    /// The line that enforces `condition`.
    fn constraint(condition: &str) -> String;

    fn operator(operator: Binary) -> &'static str;

    /// A function of one list, such as `sum`.
    fn call(name: &str, list: &str) -> String;

    /// Ascending numbers, to loop over.
    fn numbers(numbers: &[i64]) -> String;

    /// The positions from `first` to `last`, as an index.
    fn stretch(origin: &str, first: i64, last: i64) -> String;

    /// The elements of a slice that has such indices, as a list.
    fn flat(slice: &str) -> String;

    fn comprehension(item: &str, loops: &[Loop]) -> String;

    fn concatenation(lists: &[String]) -> String;

    /// Whether `cell` has one of `values`.
    fn is_among(cell: &str, values: &[String]) -> String;

    /// Whether one of a list of conditions holds.
    fn any(list: &str) -> String;

    /// `body` for all `loops` that pass the `filters`.
    fn for_all(body: &str, loops: &[Loop], filters: &[String]) -> String;

    /// A condition on loop counters: that not all `equalities` hold.
    fn not_all(equalities: &[String]) -> String;
}
