//! A Python module for CPMpy. It has `model` and `variables`, and prints a solution when it is run.

use itertools::Itertools;
use querent_vocabulary::Binary;

use crate::Model;
use crate::family::{Claim, Family, families};
use crate::spelling::{Identifiers, LOOPS, Syntax, as_range, index, one_line, quoted};

const SYNTAX: Syntax = Syntax {
    operator: |operator| match operator {
        Binary::Or => "|",
        Binary::And => "&",
        Binary::Divide => "//",
        other => other.spelling().0,
    },
    not: "~",
    call: |name, arguments| format!("cp.{name}([{}])", arguments.join(", ")),
};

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
    for section in model.filled_sections() {
        let mark = if section.is_active { "" } else { "# " };
        lines.push(format!("\n# {}", section.title));
        lines.extend(
            families(section.network, vocabulary)
                .iter()
                .map(|it| format!("{mark}model += {}", family(it, &names))),
        );
    }
    lines.push("\nif __name__ == \"__main__\":\n    if model.solve():".into());
    lines.extend(output);
    lines.push("    else:\n        print(\"There is no solution.\")".into());
    lines
}

fn family(family: &Family, names: &Identifiers) -> String {
    let variables = names.variables(&family.variables);
    let body = match (&family.claim, family.as_box()) {
        (Claim::Holds(condition), _) => names.infix(condition, &variables, &SYNTAX),
        (_, Some((array, first, last))) => {
            let axes = first.iter().zip(last).map(|(&from, &to)| match from == to {
                true => index(from),
                false => format!("{}:{}", index(from), index((to.0, to.1 + 1))),
            });
            format!("cp.AllDifferent({})", names.element(array, axes))
        }
        _ => (SYNTAX.call)("AllDifferent", &variables),
    };
    let values = |values: &[i64]| {
        as_range(values)
            .map_or(format!("{values:?}"), |(least, most)| format!("range({least}, {})", most + 1))
    };
    let loops = family
        .loops
        .iter()
        .zip(LOOPS)
        .map(|(it, name)| format!(" for {name} in {}", values(it)))
        .join("");
    if loops.is_empty() { body } else { format!("[{body}{loops}]") }
}
