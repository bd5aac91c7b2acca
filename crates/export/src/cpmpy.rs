//! A Python module for CPMpy. It has `model` and `variables`, and prints a solution when it is run.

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
        r#"
def runs_within(holds, least, most):
    """Each unbroken stretch of trues is within the limits. One at either end may be shorter."""
    most = max(most, 0)
    too_long = [holds[i:i + most + 1] for i in range(len(holds) - most)]
    too_short = [[~holds[i - 1], *holds[i:i + n], ~holds[i + n]]
                 for n in range(1, min(least, len(holds))) for i in range(1, len(holds) - n)]
    return [~cp.all(stretch) for stretch in too_long + too_short]"#,
    ),
    (
        "weighted",
        "
def weighted(weights, terms):
    return cp.sum([weight * term for weight, term in zip(weights, terms)])",
    ),
    (
        "different_values",
        "
def different_values(cells):
    values = range(min(cell.lb for cell in cells), max(cell.ub for cell in cells) + 1)
    return cp.sum([cp.any([cell == value for cell in cells]) for value in values])",
    ),
    (
        "agreements",
        r#"
def agreements(these, those, values):
    """For each position: whether both have the same one of the values."""
    return [cp.any([(this == value) & (that == value) for value in values]) for this, that in zip(these, those)]"#,
    ),
];

struct CpmPy;

pub fn write(model: &Model) -> Vec<String> {
    let (vocabulary, names) = (model.vocabulary, Identifiers::new(model.vocabulary));
    let mut lines = vec![
        format!("# Querent: {}", one_line(model.remark)),
        "import cpmpy as cp\nimport numpy as np\n".into(),
    ];
    lines.extend(names.labels.iter().enumerate().map(|(value, name)| format!("{name} = {value}")));
    if !names.labels.is_empty() {
        lines.push(format!(
            "labels = np.array([{}])\n",
            vocabulary.labels().iter().map(|it| quoted(it)).join(", ")
        ));
    }
    lines.push("model = cp.Model()".into());
    let (mut all, mut output) = (Vec::new(), Vec::new());
    for (array, name) in vocabulary.arrays().iter().zip(&names.arrays) {
        let Some(domain) = array.variables().next().map(|it| vocabulary.domain(it)) else {
            continue;
        };
        let (least, most) = domain.values().iter().minmax().into_option().unwrap_or((&0, &0));
        let shape = array.declaration.shape.iter().map(|length| format!("{length},")).join(" ");
        let shape = if shape.is_empty() { shape } else { format!(", shape=({shape})") };
        lines.push(format!("{name} = cp.intvar({least}, {most}{shape}, name=\"{name}\")"));
        all.push(format!("*np.ravel({name})"));
        if as_range(domain.values()).is_none() {
            lines.push(format!(
                "model += [cp.InDomain(value, {:?}) for value in np.ravel({name})]",
                domain.values()
            ));
        }
        let values = if domain.is_labelled() {
            format!("labels[np.array({name}.value(), int)]")
        } else {
            format!("{name}.value()")
        };
        output.push(format!("        print(\"{name}:\", {values}, sep=\"\\n\")"));
    }
    lines.push(format!("variables = [{}]", all.join(", ")));
    lines.push(
        "model += [value >= value.lb for value in variables]  # so that the solver sees each"
            .into(),
    );
    let mut constraints = Vec::new();
    for section in model.filled_sections() {
        let mark = if section.is_active { "" } else { "# " };
        constraints.push(format!("\n# {}", section.title));
        for rule in section.rules {
            constraints
                .push(format!("{mark}model += {}", Infix::<CpmPy>::rule(vocabulary, &names, rule)));
        }
    }
    lines.extend(used(&HELPERS, &constraints));
    lines.extend(constraints);
    lines.push("\nif __name__ == \"__main__\":\n    if model.solve():".into());
    lines.extend(output);
    lines.push("    else:\n        print(\"There is no solution.\")".into());
    lines
}

impl Dialect for CpmPy {
    const NOT: &str = "~";
    const ALL_DIFFERENT: &str = "cp.AllDifferent";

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
        as_range(numbers)
            .map_or(format!("{numbers:?}"), |(least, most)| format!("range({least}, {})", most + 1))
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
        let loops = loops.iter().map(|(name, source)| format!(" for {name} in {source}")).join("");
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
