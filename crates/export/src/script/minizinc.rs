//! MiniZinc, from version 2.6.

use itertools::Itertools;
use querent_rules::plus;
use querent_vocabulary::Binary;

use super::dialect::{
    Callable, Dialect, Field, File, Function, Loop, Loops, Records, Sort, Variables, listed,
};
use crate::format::Format;
use crate::spelling::{commas, indented, quoted};

// Gecode's library lacks the newer spellings of these two.
const CARDINALITY: &str = "include \"global_cardinality_low_up.mzn\";";
const DISTINCT_VALUES: &str = r#"
include "nvalue.mzn";
function var int: distinct_values(array[int] of var int: cells) =
  let { var 1..length(cells): number; constraint nvalue(number, cells) } in number;"#;

const RUNS_AT_LEAST: &str = r#"
% Each unbroken stretch of trues is at least so long, unless it is at either end.
% State 1 follows a false, and state 1 + n follows n trues.
include "regular.mzn";
predicate runs_at_least(array[int] of var bool: holds, int: least) =
  let { int: enough = least + 1 } in
  regular([it + 1 | it in holds], enough, 2,
    array2d(1..enough, 1..2, [if it = 2 then min(state + 1, enough) else bool2int(state in {1, enough}) endif
                              | state in 1..enough, it in 1..2]),
    enough, 1..enough);"#;

const RUNS_AT_MOST: &str = r#"
% No unbroken stretch of trues is longer.
predicate runs_at_most(array[int] of var bool: holds, int: most) =
  forall(i in 1..length(holds) - most)(exists(j in i..i + most)(not holds[j]));"#;

const HAS_SHORT_RUN: &str = r"
% Whether an unbroken stretch of trues is shorter, and at neither end.
predicate has_short_run(array[int] of var bool: holds, int: least) =
  exists(n in 1..least - 1, i in 2..length(holds) - n)(
    not holds[i - 1] /\ not holds[i + n] /\ forall(j in i..i + n - 1)(holds[j]));";

const HAS_LONG_RUN: &str = "
% Whether an unbroken stretch of trues is longer.
predicate has_long_run(array[int] of var bool: holds, int: most) =
  exists(i in 1..length(holds) - most)(forall(j in i..i + most)(holds[j]));";

const WEIGHTED: &str = "
function var int: weighted(array[int] of int: weights, array[int] of var int: terms) =
  sum(i in index_set(weights))(weights[i] * terms[i]);";

const DIFFERENT_VALUES: &str = "
function var int: different_values(array[int] of var int: cells, set of int: values) =
  sum(value in values)(exists(cell in cells)(cell = value));";

const WORTH_OF: &str = "
% Each row of the table has a value, and what that is worth.
function var int: worth_of(array[int, int] of int: worths, var int: cell) =
  sum(i in index_set_1of2(worths))(worths[i, 2] * (cell = worths[i, 1]));";

pub struct MiniZinc;

impl Dialect for MiniZinc {
    const FORMAT: Format = Format::MiniZinc;
    const NOT: &str = "not ";
    const FALSE: &str = "false";
    const AND_ALSO: &str = " /\\ ";
    const WHOLE: &str = "..";
    const COMMENT: &str = "% ";
    // Version 2.6 aborts on some calls of `count(cells, value)` and `among` with an enum.
    const COUNTS_LABELS: bool = false;
    const INDEXES_BY_VARIABLES: bool = true;

    fn file(file: File) -> Vec<String> {
        let mut lines = vec![format!("% {}", file.remark)];
        lines.extend(file.head.clone());
        lines.extend(file.variables.iter().map(declaration));
        lines.extend(file.body.clone());

        let mut outputs = file.variables.iter().map(|it| output(it, &file)).collect_vec();
        outputs.extend(file.cost.iter().map(|cost| format!("\"cost: \", show({cost}), \"\\n\"")));
        let goal = file.cost.map_or("satisfy".into(), |cost| format!("minimize {cost}"));
        lines.push(format!("\nsolve {goal};\noutput [{}];", indented(outputs)));
        lines
    }

    fn function(function: Function) -> Callable {
        let (name, needs) = match function {
            Function::AllDifferent => ("alldifferent", "include \"alldifferent.mzn\";"),
            Function::Among => ("among", "include \"among_fn.mzn\";"),
            Function::Cardinality => ("global_cardinality_low_up", CARDINALITY),
            Function::Count => ("count", "include \"count_fn.mzn\";"),
            Function::DistinctValues => ("distinct_values", DISTINCT_VALUES),
            Function::Table => ("table", "include \"table.mzn\";"),
            Function::SlidingSum => ("sliding_sum", "include \"sliding_sum.mzn\";"),
            Function::RunsAtLeast => ("runs_at_least", RUNS_AT_LEAST),
            Function::RunsAtMost => ("runs_at_most", RUNS_AT_MOST),
            Function::HasShortRun => ("has_short_run", HAS_SHORT_RUN),
            Function::HasLongRun => ("has_long_run", HAS_LONG_RUN),
            Function::Weighted => ("weighted", WEIGHTED),
            Function::DifferentValues => ("different_values", DIFFERENT_VALUES),
            Function::WorthOf => ("worth_of", WORTH_OF),
            Function::Level => ("", ""),
        };
        Callable { name, needs }
    }

    fn operator(operator: Binary) -> &'static str {
        match operator {
            Binary::Or => "\\/",
            Binary::And => "/\\",
            Binary::Equal => "=",
            Binary::Divide => "div",
            Binary::Remainder => "mod",
            other => other.symbol(),
        }
    }

    fn number(name: &str, number: i64) -> String {
        format!("int: {name} = {number};")
    }

    fn named_set(name: &str, members_of: Option<&str>, set: &str) -> String {
        format!("set of {}: {name} = {set};", members_of.unwrap_or("int"))
    }

    fn enumeration(set: &str, _size: Option<&str>, members: &[String]) -> String {
        format!("enum {set} = {};", Self::set(members))
    }

    fn constants(names: &[String]) -> String {
        names.iter().zip(0..).map(|(name, number)| Self::number(name, number)).join("\n")
    }

    fn array(name: &str, axes: &[Sort], rows: &[Vec<Option<i64>>]) -> String {
        let row = |row: &Vec<Option<i64>>| commas(row.iter().map(|entry| entry.unwrap_or(0)));
        let sets = axes.iter().map(|axis| &axis.set).join(", ");
        let numbers = match axes {
            [Sort { is_enum: true, .. }] => format!("[{}]", row(&rows[0])),
            [_] => format!("array1d({sets}, [{}])", row(&rows[0])),
            _ => format!("array2d({sets}, [{}])", indented(rows.iter().map(row))),
        };
        let has_gaps = rows.iter().flatten().any(Option::is_none);
        let note = if has_gaps { "  % with 0 where the rule does not apply" } else { "" };
        format!("array[{sets}] of int: {name} = {numbers};{note}")
    }

    fn texts(name: &str, labels: &str, literals: &[String], are_names: bool) -> Option<String> {
        (!are_names).then(|| format!("array[{labels}] of string: {name} = {};", listed(literals)))
    }

    fn worths(name: &str, all: Option<&Sort>, worths: &[(String, i64)]) -> String {
        if let Some(all) = all {
            let row = worths.iter().map(|&(_, worth)| Some(worth)).collect();
            return Self::array(name, std::slice::from_ref(all), &[row]);
        }
        let rows = worths.iter().map(|(value, worth)| vec![value.clone(), worth.to_string()]);
        Self::tuples(name, "int", &rows.collect_vec())
    }

    fn tuples(name: &str, labels: &str, rows: &[Vec<String>]) -> String {
        let width = rows[0].len();
        let rows = rows.iter().map(|row| row.join(", ")).join("\n   | ");
        format!("array[int, 1..{width}] of {labels}: {name} =\n  [| {rows} |];")
    }

    fn records(name: &str, row: &str, fields: &[Field]) -> Records {
        let count = fields[0].entries.len();
        let array = |Field { array, sort, entries, .. }: &Field| {
            let sort = sort.as_ref().map_or("int", |sort| &sort.set);
            format!("array[{name}] of {sort}: {array} = {};", listed(entries))
        };
        let rows = Self::named_set(name, None, &format!("1..{count}"));
        Records {
            declaration: format!("\n{rows}\n{}", fields.iter().map(array).join("\n")),
            each_row: Loop { name: row.to_owned(), source: name.to_owned() },
            fields: fields.iter().map(|field| format!("{}[{row}]", field.array)).collect(),
        }
    }

    fn define(name: &str, is_list: bool, expression: &str) -> String {
        let array = if is_list { "array[int] of " } else { "" };
        format!("{array}var int: {name} = {expression};")
    }

    fn level(name: &str, amounts: &str) -> String {
        format!("var lb_array({amounts})..ub_array({amounts}): {name};")
    }

    fn constant(number: i64) -> String {
        number.to_string()
    }

    fn constraint(condition: &str, loops: &Loops) -> String {
        if loops.loops.is_empty() {
            format!("constraint {condition};")
        } else {
            format!("constraint forall({})(\n    {condition});", generators(loops))
        }
    }

    fn all_of(conditions: &[String]) -> String {
        conditions.join(" /\\\n    ")
    }

    fn cardinalities(least: String, most: String) -> Option<Vec<String>> {
        Some(vec![least, most])
    }

    fn call(name: &str, list: &str) -> String {
        format!("{name}({list})")
    }

    fn entry(name: &str, indices: &[String]) -> String {
        format!("{name}[{}]", indices.join(", "))
    }

    fn set(members: &[String]) -> String {
        format!("{{{}}}", commas(members))
    }

    fn interval(first: &str, origin: &str, last: i64) -> String {
        format!("{first}..{}", plus(origin, last))
    }

    fn stretch(first: &str, origin: &str, last: i64) -> String {
        Self::interval(first, origin, last)
    }

    fn filtered(loops: &Loops) -> String {
        format!("{{{} | {}}}", loops.loops[0].name, generators(loops))
    }

    fn flat(slice: &str) -> String {
        format!("array1d({slice})")
    }

    fn comprehension(item: &str, loops: &Loops) -> String {
        format!("[{item} | {}]", generators(loops))
    }

    fn sum(item: &str, loops: &Loops) -> String {
        format!("sum({})({item})", generators(loops))
    }

    fn exists(condition: &str, loops: &Loops) -> String {
        format!("exists({})({condition})", generators(loops))
    }

    fn concatenation(lists: &[String]) -> String {
        // A slice keeps the index set of its axis, and `++` wants those alike.
        let plain =
            |list: &String| if list.starts_with('[') { list.clone() } else { Self::flat(list) };
        lists.iter().map(plain).join(" ++ ")
    }

    fn is_among(cell: &str, values: &[String]) -> String {
        format!("{cell} in {}", Self::set(values))
    }
}

fn generators(Loops { loops, filters }: &Loops) -> String {
    let loops = loops.iter().map(|Loop { name, source }| format!("{name} in {source}")).join(", ");
    if filters.is_empty() { loops } else { format!("{loops} where {}", filters.join(" /\\ ")) }
}

fn declaration(Variables { name, axes, domain, .. }: &Variables) -> String {
    let sets = axes.iter().map(|[set, _]| set).join(", ");
    let array = if axes.is_empty() { String::new() } else { format!("array[{sets}] of ") };
    format!("{array}var {domain}: {name};")
}

fn output(variables: &Variables, File { texts, cell, .. }: &File) -> String {
    let Variables { name, title, axes, is_labelled, .. } = variables;
    let all = if axes.is_empty() { format!("[{name}]") } else { (*name).to_owned() };
    let shown = match texts {
        Some(texts) if *is_labelled => format!("{texts}[fix({cell})]"),
        _ => format!("show({cell})"),
    };
    let heading = quoted(&format!("{title}: "));
    format!("{heading}, join(\", \", [{shown} | {cell} in {all}]), \"\\n\"")
}
