//! MiniZinc.

use itertools::Itertools;
use querent_vocabulary::Binary;

use crate::Model;
use crate::family::{Claim, Family, families};
use crate::spelling::{Identifiers, LOOPS, Syntax, as_range, index, one_line, quoted};

const SYNTAX: Syntax = Syntax {
    operator: |operator| match operator {
        Binary::Or => "\\/",
        Binary::And => "/\\",
        Binary::Equal => "=",
        Binary::Divide => "div",
        Binary::Remainder => "mod",
        other => other.spelling().0,
    },
    not: "not ",
    call: |name, arguments| format!("{name}([{}])", arguments.join(", ")),
};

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
    for section in model.filled_sections() {
        let mark = if section.is_active { "" } else { "% " };
        lines.push(format!("\n% {}", section.title));
        lines.extend(
            families(section.network, vocabulary)
                .iter()
                .map(|it| format!("{mark}constraint {};", family(it, &names))),
        );
    }
    lines.push(format!("\nsolve satisfy;\noutput [{}];", output.join(", ")));
    lines
}

fn family(family: &Family, names: &Identifiers) -> String {
    let variables = names.variables(&family.variables);
    let body = match (&family.claim, family.as_box()) {
        (Claim::Holds(condition), _) => names.infix(condition, &variables, &SYNTAX),
        (_, Some((array, first, last))) => {
            let axes = first.iter().zip(last).map(|(&from, &to)| match from == to {
                true => index(from),
                false => format!("{}..{}", index(from), index(to)),
            });
            format!("alldifferent({})", names.element(array, axes))
        }
        _ => (SYNTAX.call)("alldifferent", &variables),
    };
    let loops = family
        .loops
        .iter()
        .zip(LOOPS)
        .map(|(values, name)| format!("{name} in {}", set(values)))
        .join(", ");
    if loops.is_empty() { body } else { format!("forall({loops})({body})") }
}

fn set(values: &[i64]) -> String {
    as_range(values).map_or_else(
        || format!("{{{}}}", values.iter().join(", ")),
        |(least, most)| format!("{least}..{most}"),
    )
}
