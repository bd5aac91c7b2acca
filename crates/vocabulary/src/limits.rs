//! The sizes past which a problem is refused.

/// Variables in a problem.
pub const VARIABLES: usize = 100_000;
/// Axes of an array.
pub const AXES: usize = 8;
/// Values in a domain.
pub const DOMAIN: usize = 1_000_000;
/// The size of a number in `data`, or of a weight.
pub const DATUM: u64 = 1_000_000_000;
/// Variables in a relation or a candidate.
pub const ARITY: usize = 4;
/// Scopes in the bias.
pub const SCOPES: usize = 10_000_000;
/// Tuples in all the tables of a bias, or of a network. Scopes that are alike share a table.
pub const TUPLES: usize = 1 << 27;
/// Values of the variables in all the sums of a network. Short sums that are alike count once.
pub const WEIGHTS: usize = 50_000_000;
/// Cells in a table.
pub const CELLS: usize = 1 << 16;
/// Brackets inside brackets in a statement.
pub const NESTING: usize = 32;
/// Operator characters in a statement.
pub const OPERATORS: usize = 500;
/// Terms that the loops and slices of one statement expand to.
pub const EXPANSION: usize = 5_000_000;
