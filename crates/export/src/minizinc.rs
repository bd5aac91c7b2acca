//! MiniZinc.

use itertools::Itertools;
use querent_rules::plus;
use querent_vocabulary::{Array, Binary, Vocabulary};

use crate::dialect::{Dialect, Helper, Loop};
use crate::format::Format;
use crate::identifiers::Identifiers;
use crate::infix;
use crate::listing::{Listing, domain_of};
use crate::spelling::{as_range, one_line, quoted};

const HELPERS: [Helper; 4] = [
    Helper {
        name: "runs_within",
        definition: "
% Each unbroken stretch of trues is within the limits. One at either end may be shorter.
predicate runs_within(array[int] of var bool: holds, int: least, int: most) =
  forall(i in 1..length(holds) - max(most, 0))(not forall(j in i..i + max(most, 0))(holds[j])) /\\
  forall(n in 1..least - 1, i in 2..length(holds) - n)(
    holds[i - 1] \\/ holds[i + n] \\/ not forall(j in i..i + n - 1)(holds[j]));",
    },
    Helper {
        name: "weighted",
        definition: "
function var int: weighted(array[int] of int: weights, array[int] of var int: terms) =
  sum(i in index_set(weights))(weights[i] * terms[i]);",
    },
    Helper {
        name: "different_values",
        definition: "
function var int: different_values(array[int] of var int: cells, set of int: values) =
  sum(value in values)(exists(cell in cells)(cell = value));",
    },
    Helper {
        name: "agreements",
        definition: "
% For each position: whether both have the same one of the values.
function array[int] of var bool: agreements(array[int] of var int: these, array[int] of var int: those, array[int] of int: values) =
  [exists(value in values)(these[i] = value /\\ those[i] = value) | i in index_set(these)];",
    },
];

struct MiniZinc;

pub fn write(listing: &Listing) -> Vec<String> {
    let vocabulary = listing.vocabulary;
    let names = Identifiers::new(vocabulary, Format::MiniZinc);
    let arrays = || vocabulary.arrays().iter().zip(&names.arrays);

    let mut lines =
        vec![format!("% {}", one_line(listing.remark)), "include \"alldifferent.mzn\";\n".into()];
    for (value, name) in names.labels.iter().enumerate() {
        lines.push(format!("int: {name} = {value};"));
    }
    if !names.labels.is_empty() {
        let texts = vocabulary.labels().iter().map(|label| quoted(label)).join(", ");
        lines.push(format!("array[int] of string: {} = [{texts}];\n", names.unused("labels")));
    }

    lines.extend(arrays().map(|(array, name)| declaration(vocabulary, array, name)));
    lines.extend(infix::constraints::<MiniZinc>(listing, &names));

    let outputs = arrays().map(|(array, name)| output(vocabulary, &names, array, name)).join(", ");
    lines.push(format!("\nsolve satisfy;\noutput [{outputs}];"));
    lines
}

fn declaration(vocabulary: &Vocabulary, array: &Array, name: &str) -> String {
    let shape = &array.declaration.shape;
    let axes = shape.iter().map(|length| format!("0..{}", length - 1)).join(", ");
    let kind = if shape.is_empty() { String::new() } else { format!("array[{axes}] of ") };
    format!("{kind}var {}: {name};", set(domain_of(vocabulary, array).values()))
}

fn output(vocabulary: &Vocabulary, names: &Identifiers, array: &Array, name: &str) -> String {
    let is_scalar = array.declaration.shape.is_empty();
    let all = if is_scalar { format!("[{name}]") } else { name.to_owned() };
    let is_labelled = domain_of(vocabulary, array).is_labelled();
    let labels = names.unused("labels");
    let value = names.unused("value");
    let shown =
        if is_labelled { format!("{labels}[fix({value}) + 1]") } else { format!("show({value})") };
    let heading = quoted(&format!("{}: ", array.declaration.name));
    format!("{heading}, join(\", \", [{shown} | {value} in {all}]), \"\\n\"")
}

impl Dialect for MiniZinc {
    const NOT: &str = "not ";
    const FALSE: &str = "false";
    const ALL_DIFFERENT: &str = "alldifferent";
    const COMMENT: &str = "% ";
    const HELPERS: &[Helper] = &HELPERS;

    fn constraint(condition: &str) -> String {
        format!("constraint {condition};")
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
    loops.iter().map(|Loop { name, source }| format!("{name} in {source}")).join(", ")
}

fn set(values: &[i64]) -> String {
    match as_range(values) {
        Some((least, most)) => format!("{least}..{most}"),
        None => format!("{{{}}}", values.iter().join(", ")),
    }
}
