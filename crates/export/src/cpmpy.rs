//! A Python module for CPMpy. It has `model` and `variables`, and prints a solution when it is run.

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
        definition: r#"
def runs_within(holds, least, most):
    """Each unbroken stretch of trues is within the limits. One at either end may be shorter."""
    most = max(most, 0)
    too_long = [holds[i:i + most + 1] for i in range(len(holds) - most)]
    too_short = [[~holds[i - 1], *holds[i:i + n], ~holds[i + n]]
                 for n in range(1, min(least, len(holds))) for i in range(1, len(holds) - n)]
    return [~cp.all(stretch) for stretch in too_long + too_short]"#,
    },
    Helper {
        name: "weighted",
        definition: "
def weighted(weights, terms):
    return cp.sum([weight * term for weight, term in zip(weights, terms)])",
    },
    Helper {
        name: "different_values",
        definition: "
def different_values(cells, values):
    return cp.sum([cp.any([cell == value for cell in cells]) for value in values])",
    },
    Helper {
        name: "agreements",
        definition: r#"
def agreements(these, those, values):
    """For each position: whether both have the same one of the values."""
    return [cp.any([(this == value) & (that == value) for value in values]) for this, that in zip(these, those)]"#,
    },
];

/// CPMpy keeps the `name`s that start so for the variables that it makes up.
const OWN_PREFIXES: [&str; 2] = ["IV", "BV"];

struct CpmPy;

pub fn write(listing: &Listing) -> Vec<String> {
    let vocabulary = listing.vocabulary;
    let names = Identifiers::new(vocabulary, Format::CpmPy);
    let arrays = || vocabulary.arrays().iter().zip(&names.arrays);

    let mut lines = vec![
        format!("# Querent: {}", one_line(listing.remark)),
        "import cpmpy as cp\nimport numpy as np\n".into(),
    ];
    lines.extend(names.labels.iter().enumerate().map(|(value, name)| format!("{name} = {value}")));
    if !names.labels.is_empty() {
        let texts = vocabulary.labels().iter().map(|label| quoted(label)).join(", ");
        lines.push(format!("{} = np.array([{texts}])\n", names.unused("labels")));
    }

    lines.push("model = cp.Model()".into());
    lines.extend(arrays().flat_map(|(array, name)| declaration(vocabulary, array, name)));
    let all = names.arrays.iter().map(|name| format!("*np.ravel({name})")).join(", ");
    lines.push(format!("variables = [{all}]"));
    lines.push(
        "model += [value >= value.lb for value in variables]  # so that the solver sees each"
            .into(),
    );
    lines.extend(infix::constraints::<CpmPy>(listing, &names));

    lines.push("\nif __name__ == \"__main__\":\n    if model.solve():".into());
    lines.extend(arrays().map(|(array, name)| output(vocabulary, &names, array, name)));
    lines.push("    else:\n        print(\"There is no solution.\")".into());
    lines
}

fn declaration(vocabulary: &Vocabulary, array: &Array, name: &str) -> Vec<String> {
    let values = domain_of(vocabulary, array).values();
    let least = values[0];
    let most = values[values.len() - 1];
    let shape = array.declaration.shape.iter().map(|length| format!("{length},")).join(" ");
    let shape = if shape.is_empty() { shape } else { format!(", shape=({shape})") };
    // No identifier starts with an underscore, so the names stay distinct.
    let mark = if OWN_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) { "_" } else { "" };
    let mut lines =
        vec![format!("{name} = cp.intvar({least}, {most}{shape}, name=\"{mark}{name}\")")];
    if as_range(values).is_none() {
        // `InDomain` would go through every number in the gaps.
        let rows = values.iter().map(|value| format!("[{value}]")).join(", ");
        lines.push(format!("model += [cp.Table([value], [{rows}]) for value in np.ravel({name})]"));
    }
    lines
}

fn output(vocabulary: &Vocabulary, names: &Identifiers, array: &Array, name: &str) -> String {
    let values = if domain_of(vocabulary, array).is_labelled() {
        format!("{}[np.array({name}.value(), int)]", names.unused("labels"))
    } else {
        format!("{name}.value()")
    };
    let heading = quoted(&format!("{}:", array.declaration.name));
    format!("        print({heading}, {values}, sep=\"\\n\")")
}

impl Dialect for CpmPy {
    const NOT: &str = "~";
    const FALSE: &str = "cp.BoolVal(False)";
    const ALL_DIFFERENT: &str = "cp.AllDifferent";
    const COMMENT: &str = "# ";
    const HELPERS: &[Helper] = &HELPERS;

    fn constraint(condition: &str) -> String {
        format!("model += {condition}")
    }

    fn operator(operator: Binary) -> &'static str {
        match operator {
            Binary::Or => "|",
            Binary::And => "&",
            Binary::Divide => "//",
            other => other.symbol(),
        }
    }

    fn call(name: &str, list: &str) -> String {
        format!("cp.{name}({list})")
    }

    fn numbers(numbers: &[i64]) -> String {
        match as_range(numbers) {
            Some((least, most)) => format!("range({least}, {})", i128::from(most) + 1),
            None => format!("{numbers:?}"),
        }
    }

    fn stretch(origin: &str, first: i64, last: i64) -> String {
        format!("{}:{}", plus(origin, first), plus(origin, last + 1))
    }

    fn flat(slice: &str) -> String {
        format!("[*{slice}.flat]")
    }

    fn comprehension(item: &str, loops: &[Loop]) -> String {
        Self::for_all(item, loops, &[])
    }

    fn concatenation(lists: &[String]) -> String {
        lists.join(" + ")
    }

    fn is_among(cell: &str, values: &[String]) -> String {
        match values {
            [value] => format!("{cell} == {value}"),
            _ => values.iter().map(|value| format!("({cell} == {value})")).join(" | "),
        }
    }

    fn any(list: &str) -> String {
        format!("cp.any({list})")
    }

    fn for_all(body: &str, loops: &[Loop], filters: &[String]) -> String {
        let loops =
            loops.iter().map(|Loop { name, source }| format!(" for {name} in {source}")).join("");
        let filter = if filters.is_empty() {
            String::new()
        } else {
            format!(" if {}", filters.join(" and "))
        };
        format!("[{body}{loops}{filter}]")
    }

    fn not_all(equalities: &[String]) -> String {
        format!("not ({})", equalities.join(" and "))
    }
}
