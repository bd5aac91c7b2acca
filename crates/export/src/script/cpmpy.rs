//! A Python module for CPMpy. It has `model` and `variables`, and prints a solution when it is run.

use itertools::Itertools;
use querent_rules::plus;
use querent_vocabulary::Binary;

use super::dialect::{
    Callable, Dialect, Field, File, Function, Loop, Loops, Records, Sort, Variables, listed,
};
use crate::format::Format;
use crate::spelling::{as_range, commas, indented, quoted};

const SLIDING_SUM: &str = r#"
def sliding_sum(least, most, width, terms):
    """Any so many terms in a row add up to a number within the limits."""
    sums = [cp.sum(terms[i:i + width]) for i in range(len(terms) - width + 1)]
    return [[total >= least, total <= most] for total in sums]"#;

const RUNS_AT_LEAST: &str = r#"
def runs_at_least(holds, least):
    """Each unbroken stretch of trues is at least so long, unless it is at either end."""
    return [(holds[i] & ~holds[i - 1]).implies(later)
            for i in range(1, len(holds)) for later in holds[i + 1:i + least]]"#;

const RUNS_AT_MOST: &str = r#"
def runs_at_most(holds, most):
    """No unbroken stretch of trues is longer."""
    return [~cp.all(holds[i:i + most + 1]) for i in range(len(holds) - most)]"#;

const HAS_SHORT_RUN: &str = r#"
def has_short_run(holds, least):
    """Whether an unbroken stretch of trues is shorter, and at neither end."""
    return cp.any([cp.all([~holds[i - 1], *holds[i:i + n], ~holds[i + n]])
                   for n in range(1, least) for i in range(1, len(holds) - n)])"#;

const HAS_LONG_RUN: &str = r#"
def has_long_run(holds, most):
    """Whether an unbroken stretch of trues is longer."""
    return cp.any([cp.all(holds[i:i + most + 1]) for i in range(len(holds) - most)])"#;

const WEIGHTED: &str = "
def weighted(weights, terms):
    return cp.sum([weight * term for weight, term in zip(weights, terms)])";

const DIFFERENT_VALUES: &str = "
def different_values(cells, values):
    return cp.sum([cp.any([cell == value for cell in cells]) for value in values])";

const WORTH_OF: &str = "
def worth_of(worths, cell):
    return cp.sum([worth * (cell == value) for value, worth in worths.items()])";

const LEVEL_AMONG: &str = r#"
def level_among(amounts):
    """A variable that can be as small and as large as the amounts."""
    ends = [end for amount in amounts for end in amount.get_bounds()]
    return cp.intvar(min(ends), max(ends))"#;

/// CPMpy keeps the `name`s that start so for the variables that it makes up.
const OWN_PREFIXES: [&str; 2] = ["IV", "BV"];

pub struct CpmPy;

impl Dialect for CpmPy {
    const FORMAT: Format = Format::CpmPy;
    const NOT: &str = "~";
    const FALSE: &str = "cp.BoolVal(False)";
    const AND_ALSO: &str = " and ";
    const WHOLE: &str = ":";
    const COMMENT: &str = "# ";
    const COUNTS_LABELS: bool = true;
    // The user's own variables may be Boolean, and `Element` refuses those.
    const INDEXES_BY_VARIABLES: bool = false;

    fn file(file: File) -> Vec<String> {
        let File { remark, variables, cell, .. } = &file;
        let mut lines =
            vec![format!("# Querent: {remark}\nimport cpmpy as cp\nimport numpy as np")];
        lines.extend(file.head.clone());
        lines.push("model = cp.Model()".into());
        lines.extend(variables.iter().map(|it| declaration(it, &file)));
        let all = variables.iter().map(|it| format!("*np.ravel({})", it.name));
        lines.push(format!("variables = {}", listed(all)));
        let each = format!("[{cell} >= {cell}.lb for {cell} in variables]");
        lines.push(format!("model += {each}  # so that the solver sees each"));
        lines.extend(file.body.clone());
        lines.extend(file.cost.iter().map(|cost| format!("model.minimize({cost})")));

        lines.push("\nif __name__ == \"__main__\":\n    if model.solve():".into());
        lines.extend(variables.iter().map(|it| output(it, &file)));
        if file.cost.is_some() {
            lines.push("        print(\"cost:\", model.objective_value())".into());
        }
        lines.push("    else:\n        print(\"There is no solution.\")".into());
        lines
    }

    fn function(function: Function) -> Callable {
        let (name, needs) = match function {
            Function::AllDifferent => ("cp.AllDifferent", ""),
            Function::Among => ("cp.Among", ""),
            Function::Cardinality => ("cp.GlobalCardinalityCount", ""),
            Function::Count => ("cp.Count", ""),
            Function::DistinctValues => ("cp.NValue", ""),
            Function::Table => ("cp.Table", ""),
            Function::SlidingSum => ("sliding_sum", SLIDING_SUM),
            Function::RunsAtLeast => ("runs_at_least", RUNS_AT_LEAST),
            Function::RunsAtMost => ("runs_at_most", RUNS_AT_MOST),
            Function::HasShortRun => ("has_short_run", HAS_SHORT_RUN),
            Function::HasLongRun => ("has_long_run", HAS_LONG_RUN),
            Function::Weighted => ("weighted", WEIGHTED),
            Function::DifferentValues => ("different_values", DIFFERENT_VALUES),
            Function::WorthOf => ("worth_of", WORTH_OF),
            Function::Level => ("level_among", LEVEL_AMONG),
        };
        Callable { name, needs }
    }

    fn operator(operator: Binary) -> &'static str {
        match operator {
            Binary::Or => "|",
            Binary::And => "&",
            Binary::Divide => "//",
            other => other.symbol(),
        }
    }

    fn number(name: &str, number: i64) -> String {
        format!("{name} = {number}")
    }

    fn named_set(name: &str, _members_of: Option<&str>, set: &str) -> String {
        format!("{name} = {set}")
    }

    fn enumeration(set: &str, size: Option<&str>, members: &[String]) -> String {
        let count = members.len();
        match size {
            Some(size) => {
                format!("{size} = {count}\n{set} = range({size})\n{}", Self::constants(members))
            }
            None => format!("{set} = {}", Self::constants(members)),
        }
    }

    fn constants(names: &[String]) -> String {
        format!("{} = range({})", listed(names), names.len())
    }

    fn array(name: &str, axes: &[Sort], rows: &[Vec<Option<i64>>]) -> String {
        let entry = |entry: &Option<i64>| entry.map_or("None".into(), |it| it.to_string());
        let mut rows = rows.iter().map(|row| listed(row.iter().map(entry)));
        let numbers = if axes.len() == 1 { rows.join("") } else { format!("[{}]", indented(rows)) };
        format!("{name} = {numbers}  # by {}", axes.iter().map(|axis| &axis.set).join(" and "))
    }

    fn texts(name: &str, _labels: &str, literals: &[String], _are_names: bool) -> Option<String> {
        Some(format!("{name} = np.array({})", listed(literals)))
    }

    fn worths(name: &str, _all: Option<&Sort>, worths: &[(String, i64)]) -> String {
        let entries = worths.iter().map(|(value, worth)| format!("{value}: {worth}"));
        format!("{name} = {{{}}}", commas(entries))
    }

    fn tuples(name: &str, _labels: &str, rows: &[Vec<String>]) -> String {
        format!("{name} = {}", listed(rows.iter().map(listed)))
    }

    fn records(name: &str, _row: &str, fields: &[Field]) -> Records {
        let counters = fields.iter().map(|field| field.counter.clone()).collect_vec();
        let row = |row: usize| {
            let entries = fields.iter().map(|field| &field.entries[row]).join(", ");
            if fields.len() == 1 { entries } else { format!("({entries})") }
        };
        let rows = listed((0..fields[0].entries.len()).map(row));
        Records {
            declaration: format!("\n# {}\n{name} = {rows}", counters.join(", ")),
            each_row: Loop { name: counters.join(", "), source: name.to_owned() },
            fields: counters,
        }
    }

    fn define(name: &str, _is_list: bool, expression: &str) -> String {
        format!("{name} = {expression}")
    }

    fn level(name: &str, amounts: &str) -> String {
        format!("{name} = level_among({amounts})")
    }

    fn constant(number: i64) -> String {
        format!("cp.intvar({number}, {number})")
    }

    fn constraint(condition: &str, Loops { loops, filters }: &Loops) -> String {
        let heads = loops.iter().map(|Loop { name, source }| format!("for {name} in {source}:"));
        let filter = (!filters.is_empty()).then(|| format!("if {}:", filters.join(" and ")));
        let mut lines = Vec::new();
        let mut indent = String::new();
        for head in heads.chain(filter) {
            lines.push(format!("{indent}{head}"));
            indent += "    ";
        }
        lines.push(format!("{indent}model += {}", condition.replace('\n', &format!("\n{indent}"))));
        lines.join("\n")
    }

    fn all_of(conditions: &[String]) -> String {
        if conditions.len() == 1 { conditions.concat() } else { listed(conditions) }
    }

    fn cardinalities(least: String, most: String) -> Option<Vec<String>> {
        (least == most).then(|| vec![most])
    }

    fn call(name: &str, list: &str) -> String {
        format!("cp.{name}({list})")
    }

    fn entry(name: &str, indices: &[String]) -> String {
        format!("{name}[{}]", indices.join("]["))
    }

    fn set(members: &[String]) -> String {
        listed(members)
    }

    fn interval(first: &str, origin: &str, last: i64) -> String {
        let end = plus(origin, last.saturating_add(1));
        if first == "0" { format!("range({end})") } else { format!("range({first}, {end})") }
    }

    fn stretch(first: &str, origin: &str, last: i64) -> String {
        format!("{first}:{}", plus(origin, last + 1))
    }

    fn filtered(loops: &Loops) -> String {
        Self::comprehension(&loops.loops[0].name, loops)
    }

    fn flat(slice: &str) -> String {
        format!("[*{slice}.flat]")
    }

    fn comprehension(item: &str, Loops { loops, filters }: &Loops) -> String {
        let loops = loops.iter().map(|Loop { name, source }| format!(" for {name} in {source}"));
        let filters = filters.iter().map(|filter| format!(" if {filter}"));
        format!("[{item}{}]", loops.chain(filters).join(""))
    }

    fn sum(item: &str, loops: &Loops) -> String {
        Self::call("sum", &Self::comprehension(item, loops))
    }

    fn exists(condition: &str, loops: &Loops) -> String {
        Self::call("any", &Self::comprehension(condition, loops))
    }

    fn concatenation(lists: &[String]) -> String {
        listed(lists.iter().map(|list| format!("*{list}")))
    }

    fn is_among(cell: &str, values: &[String]) -> String {
        values.iter().map(|value| format!("({cell} == {value})")).join(" | ")
    }
}

fn declaration(variables: &Variables, File { cell, value, .. }: &File) -> String {
    let Variables { name, axes, domain, values, is_domain_named, .. } = variables;
    let ends = if *is_domain_named {
        format!("min({domain}), max({domain})")
    } else {
        format!("{}, {}", values[0], values[values.len() - 1])
    };
    let shape = match axes.as_slice() {
        [] => String::new(),
        [[_, size]] => format!(", shape=({size},)"),
        _ => format!(", shape=({})", axes.iter().map(|[_, size]| size).join(", ")),
    };
    // No identifier starts with an underscore, so the names stay distinct.
    let mark = if OWN_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) { "_" } else { "" };
    let declaration = format!("{name} = cp.intvar({ends}{shape}, name=\"{mark}{name}\")");
    if as_range(values).is_some() {
        return declaration;
    }
    // `InDomain` would go through every number in the gaps.
    let table = format!("cp.Table([{cell}], [[{value}] for {value} in {domain}])");
    format!("{declaration}\nmodel += [{table} for {cell} in np.ravel({name})]")
}

fn output(Variables { name, title, is_labelled, .. }: &Variables, file: &File) -> String {
    let values = match &file.texts {
        Some(texts) if *is_labelled => format!("{texts}[np.array({name}.value(), int)]"),
        _ => format!("{name}.value()"),
    };
    format!("        print({}, {values}, sep=\"\\n\")", quoted(&format!("{title}:")))
}
