//! What differs between the two languages that have parameters, loops and infix operators.

use querent_vocabulary::Binary;

use crate::format::Format;

pub struct Loop {
    pub name: String,
    /// The set or the list that it runs through.
    pub source: String,
}

/// Loops inside each other, and the conditions on their counters.
#[derive(Default)]
pub struct Loops {
    pub loops: Vec<Loop>,
    pub filters: Vec<String>,
}

/// A global constraint, or a function that is defined at the top of a file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Function {
    AllDifferent,
    Among,
    Cardinality,
    Count,
    DistinctValues,
    Table,
    SlidingSum,
    RunsAtLeast,
    RunsAtMost,
    HasShortRun,
    HasLongRun,
    Weighted,
    /// As `DistinctValues`, from a list of the possible ones.
    DifferentValues,
    WorthOf,
    Level,
}

/// How a [`Function`] is called, and what a file needs for that.
pub struct Callable {
    pub name: &'static str,
    /// An `include`, or a definition. It may be empty.
    pub needs: &'static str,
}

/// The elements of a parameter, or one of its axes.
#[derive(Clone)]
pub struct Sort {
    /// The set that has them.
    pub set: String,
    pub is_enum: bool,
}

/// An array of variables, or a lone one.
pub struct Variables<'a> {
    pub name: &'a str,
    /// As the user wrote it.
    pub title: &'a str,
    /// The index set and the size of each axis.
    pub axes: Vec<[&'a str; 2]>,
    /// The set of its values.
    pub domain: String,
    /// Those values, ascending.
    pub values: &'a [i64],
    pub is_labelled: bool,
    /// Whether `domain` is a parameter.
    pub is_domain_named: bool,
}

/// A column of a table of wishes.
pub struct Field {
    pub counter: String,
    /// The name of the array that has it, in a language without tuples.
    pub array: String,
    /// `None` for plain numbers.
    pub sort: Option<Sort>,
    pub entries: Vec<String>,
}

/// A table of wishes, and the way through it.
pub struct Records {
    pub declaration: String,
    pub each_row: Loop,
    /// What each field is in that loop.
    pub fields: Vec<String>,
}

/// The parts of a file.
pub struct File<'a> {
    pub remark: &'a str,
    /// What the functions need, the parameters, and the heading of the variables.
    pub head: Vec<String>,
    pub variables: Vec<Variables<'a>>,
    pub body: Vec<String>,
    /// What is minimised.
    pub cost: Option<String>,
    /// The parameter with the text of each label.
    pub texts: Option<String>,
    /// Two free names for counters.
    pub cell: String,
    pub value: String,
}

/// How a language writes things.
pub trait Dialect {
    const FORMAT: Format;
    const NOT: &str;
    const FALSE: &str;
    /// Between conditions on parameters.
    const AND_ALSO: &str;
    /// The index that takes a whole axis.
    const WHOLE: &str;
    /// What starts a comment.
    const COMMENT: &str;
    /// Whether [`Function::Count`] and [`Function::Among`] take labels. Otherwise conditions are counted.
    const COUNTS_LABELS: bool;
    /// Whether a variable can index some [worths](Self::worths) that have no gaps.
    const INDEXES_BY_VARIABLES: bool;

    fn file(file: File) -> Vec<String>;

    fn function(function: Function) -> Callable;

    fn operator(operator: Binary) -> &'static str;

    /// Declares a number.
    fn number(name: &str, number: i64) -> String;

    /// Declares a set, of members of this enum if there is one.
    fn named_set(name: &str, members_of: Option<&str>, set: &str) -> String;

    /// Declares a `set` with a name for each of its `members`, and its `size` if that has a name.
    fn enumeration(set: &str, size: Option<&str>, members: &[String]) -> String;

    /// Declares a name for each number from 0.
    fn constants(names: &[String]) -> String;

    /// Declares an array with one axis or two, from its `rows`. `None` is an entry that is not used.
    fn array(name: &str, axes: &[Sort], rows: &[Vec<Option<i64>>]) -> String;

    /// Declares the text of each of the `labels`, from its literal. `None` if the names are the texts
    /// and the language can show those.
    fn texts(name: &str, labels: &str, literals: &[String], are_names: bool) -> Option<String>;

    /// Declares a number for each of some values. `all` is their set, if it has no gaps.
    fn worths(name: &str, all: Option<&Sort>, worths: &[(String, i64)]) -> String;

    /// Declares the rows of a table of labels.
    fn tuples(name: &str, labels: &str, rows: &[Vec<String>]) -> String;

    /// `row` is a free name for a counter.
    fn records(name: &str, row: &str, fields: &[Field]) -> Records;

    /// Names an expression, or a list of them.
    fn define(name: &str, is_list: bool, expression: &str) -> String;

    /// Declares a variable that can be as large and as small as the `amounts`.
    fn level(name: &str, amounts: &str) -> String;

    /// A number where a solver expects an expression.
    fn constant(number: i64) -> String;

    /// The line that enforces `condition` in all the `loops`, of which there may be none.
    fn constraint(condition: &str, loops: &Loops) -> String;

    /// Conditions that are all enforced, as one.
    fn all_of(conditions: &[String]) -> String;

    /// The arguments of [`Function::Cardinality`] after the cells and the values, if it can have
    /// these lists of limits.
    fn cardinalities(least: String, most: String) -> Option<Vec<String>>;

    /// A function of one list, such as `sum`.
    fn call(name: &str, list: &str) -> String;

    /// An element of an [array](Self::array).
    fn entry(name: &str, indices: &[String]) -> String;

    fn set(members: &[String]) -> String;

    /// The set from `first` to `last` past `origin`, which may be empty.
    fn interval(first: &str, origin: &str, last: i64) -> String;

    /// The same, as an index.
    fn stretch(first: &str, origin: &str, last: i64) -> String;

    /// The set of the counters of one loop that pass its filters.
    fn filtered(loops: &Loops) -> String;

    /// The elements of a slice with several axes, as a list.
    fn flat(slice: &str) -> String;

    fn comprehension(item: &str, loops: &Loops) -> String;

    fn sum(item: &str, loops: &Loops) -> String;

    fn exists(condition: &str, loops: &Loops) -> String;

    fn concatenation(lists: &[String]) -> String;

    /// Whether `cell` has one of several `values`.
    fn is_among(cell: &str, values: &[String]) -> String;
}

impl Loops {
    pub fn one(name: &str, source: String) -> Self {
        Self { loops: vec![Loop { name: name.to_owned(), source }], filters: Vec::new() }
    }
}

/// A list, in either language.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", crate::spelling::commas(items))
}
