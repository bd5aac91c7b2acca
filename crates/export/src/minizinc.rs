//! MiniZinc.

use itertools::Itertools;
use querent_vocabulary::Binary;

use querent_rules::plus;

use crate::Model;
use crate::infix::{Dialect, Infix, Loop, used};
use crate::spelling::{Identifiers, as_range, one_line, quoted};

/// Each is written only if a rule calls it.
const HELPERS: [(&str, &str); 4] = [
    (
        "runs_within",
        "
% Each unbroken stretch of trues is within the limits. One at either end may be shorter.
predicate runs_within(array[int] of var bool: holds, int: least, int: most) =
  forall(i in 1..length(holds) - max(most, 0))(not forall(j in i..i + max(most, 0))(holds[j])) /\\
  forall(n in 1..least - 1, i in 2..length(holds) - n)(
    holds[i - 1] \\/ holds[i + n] \\/ not forall(j in i..i + n - 1)(holds[j]));",
    ),
    (
        "weighted",
        "
function var int: weighted(array[int] of int: weights, array[int] of var int: terms) =
  sum(i in index_set(weights))(weights[i] * terms[i]);",
    ),
    (
        "different_values",
        "
function var int: different_values(array[int] of var int: cells) =
  sum(value in dom_array(cells))(exists(cell in cells)(cell = value));",
    ),
    (
        "agreements",
        "
% For each position: whether both have the same one of the values.
function array[int] of var bool: agreements(array[int] of var int: these, array[int] of var int: those, array[int] of int: values) =
  [exists(value in values)(these[i] = value /\\ those[i] = value) | i in index_set(these)];",
    ),
];

struct MiniZinc;

pub fn write(model: &Model) -> Vec<String> {
    let (vocabulary, names) = (model.vocabulary, Identifiers::new(model.vocabulary));
    let mut lines =
        vec![format!("% {}", one_line(model.remark)), "include \"alldifferent.mzn\";\n".into()];
    lines.extend(
        names.labels.iter().enumerate().map(|(value, name)| format!("int: {name} = {value};")),
    );
    if !names.labels.is_empty() {
        lines.push(format!(
            "array[int] of string: labels = [{}];\n",
            vocabulary.labels().iter().map(|it| quoted(it)).join(", ")
        ));
    }
    let mut output = Vec::new();
    for (array, name) in vocabulary.arrays().iter().zip(&names.arrays) {
        let (shape, domain) =
            (&array.declaration.shape, array.variables().next().map(|it| vocabulary.domain(it)));
        let axes = shape.iter().map(|length| format!("0..{}", length - 1)).join(", ");
        let kind = if shape.is_empty() { String::new() } else { format!("array[{axes}] of ") };
        lines.push(format!("{kind}var {}: {name};", set(domain.map_or(&[], |it| it.values()))));
        let all = if shape.is_empty() { format!("[{name}]") } else { name.clone() };
        let shown = if domain.is_some_and(|it| it.is_labelled()) {
            "labels[fix(value) + 1]"
        } else {
            "show(value)"
        };
        output.push(format!("\"{name}: \", join(\", \", [{shown} | value in {all}]), \"\\n\""));
    }
    let mut constraints = Vec::new();
    for section in model.filled_sections() {
        let mark = if section.is_active { "" } else { "% " };
        constraints.push(format!("\n% {}", section.title));
        for rule in section.rules {
            constraints.push(format!(
                "{mark}constraint {};",
                Infix::<MiniZinc>::rule(vocabulary, &names, rule)
            ));
        }
    }
    lines.extend(used(&HELPERS, &constraints));
    lines.extend(constraints);
    lines.push(format!("\nsolve satisfy;\noutput [{}];", output.join(", ")));
    lines
}

impl Dialect for MiniZinc {
    const NOT: &str = "not ";
    const ALL_DIFFERENT: &str = "alldifferent";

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

    fn call(name: &str, list: &str) -> String {
        format!("{name}({list})")
    }

    fn numbers(numbers: &[i64]) -> String {
        set(numbers)
    }

    fn stretch(origin: &str, first: i64, last: i64) -> String {
        format!("{}..{}", plus(origin, first), plus(origin, last))
    }

    fn flat(slice: &str) -> String {
        format!("array1d({slice})")
    }

    fn comprehension(item: &str, loops: &[Loop]) -> String {
        format!("[{item} | {}]", generators(loops))
    }

    fn concatenation(lists: &[String]) -> String {
        lists.join(" ++ ")
    }

    fn is_among(cell: &str, values: &[String]) -> String {
        match values {
            [value] => format!("{cell} = {value}"),
            _ => format!("{cell} in {{{}}}", values.join(", ")),
        }
    }

    fn any(list: &str) -> String {
        format!("exists({list})")
    }

    fn for_all(body: &str, loops: &[Loop], filters: &[String]) -> String {
        let filter = if filters.is_empty() {
            String::new()
        } else {
            format!(" where {}", filters.join(" /\\ "))
        };
        format!("forall({}{filter})({body})", generators(loops))
    }

    fn not_all(equalities: &[String]) -> String {
        format!("not ({})", equalities.join(" /\\ "))
    }
}

fn generators(loops: &[Loop]) -> String {
    loops.iter().map(|(name, source)| format!("{name} in {source}")).join(", ")
}

fn set(values: &[i64]) -> String {
    as_range(values).map_or_else(
        || format!("{{{}}}", values.iter().join(", ")),
        |(least, most)| format!("{least}..{most}"),
    )
}
