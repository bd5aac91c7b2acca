//! XCSP3. It has no loops, so a family is a group: one template, and the arguments of each use.

use std::collections::HashSet;

use itertools::Itertools;
use querent_vocabulary::{Binary, Expr, Unary};

use crate::Model;
use crate::family::{Claim, Family, families};
use crate::spelling::{Identifiers, as_range, one_line};

pub fn write(model: &Model) -> Vec<String> {
    let (vocabulary, names) = (model.vocabulary, Identifiers::new(model.vocabulary));
    let mut lines = vec![
        format!("<instance format=\"XCSP3\" type=\"CSP\" note=\"{}\">", escaped(model.remark)),
        "  <variables>".into(),
    ];
    for (array, name) in vocabulary.arrays().iter().zip(&names.arrays) {
        let Some(domain) = array.variables().next().map(|it| vocabulary.domain(it)) else {
            continue;
        };
        let values = as_range(domain.values()).filter(|(least, most)| least < most);
        let values = values.map_or(domain.values().iter().sorted().join(" "), |(least, most)| {
            format!("{least}..{most}")
        });
        let labels = domain
            .values()
            .iter()
            .map(|&value| format!("{value}: {}", vocabulary.labels()[value as usize]));
        let note = if domain.is_labelled() {
            format!(" note=\"{}\"", escaped(&{ labels }.join(", ")))
        } else {
            String::new()
        };
        lines.push(
            match array.declaration.shape.iter().map(|length| format!("[{length}]")).join("") {
                size if size.is_empty() => format!("    <var id=\"{name}\"{note}> {values} </var>"),
                size => {
                    format!("    <array id=\"{name}\"{note} size=\"{size}\"> {values} </array>")
                }
            },
        );
    }
    lines.push("  </variables>\n  <constraints>".into());
    for section in model.filled_sections() {
        let (open, close) = if section.is_active { ("", "") } else { ("<!-- ", " -->") };
        lines.push(format!("    {open}<block note=\"{}\">", escaped(section.title)));
        lines.extend(families(section.network, vocabulary).iter().flat_map(|it| group(it, &names)));
        lines.push(format!("    </block>{close}"));
    }
    let active = model.sections.iter().filter(|section| section.is_active);
    let used: HashSet<u32> =
        active.flat_map(|section| section.network.conditions()).flat_map(Expr::slots).collect();
    for variable in vocabulary.variables().filter(|variable| !used.contains(&variable.0)) {
        let indices =
            vocabulary.indices(variable).iter().map(|index| format!("[{index}]")).join("");
        let (name, least) = (
            &names.arrays[vocabulary.array_of(variable)],
            vocabulary.domain(variable).values().iter().min(),
        );
        lines.extend(least.map(|least| format!("    <intension note=\"so that the solver sees it\"> ge({name}{indices},{least}) </intension>")));
    }
    lines.push("  </constraints>\n</instance>".into());
    lines
}

fn group(family: &Family, names: &Identifiers) -> Vec<String> {
    let template = match &family.claim {
        Claim::AllDifferent => "<allDifferent> %... </allDifferent>".to_owned(),
        Claim::Holds(condition) => format!("<intension> {} </intension>", prefix(condition)),
    };
    let uses = family.loops.iter().multi_cartesian_product().map(|counters| {
        let variables = family.variables.iter().map(|(array, indices)| {
            let indices = indices.iter().map(|(counter, offset)| {
                format!("[{}]", counter.map_or(0, |it| *counters[it]) + offset)
            });
            names.arrays[*array].clone() + &{ indices }.join("")
        });
        format!("        <args> {} </args>", { variables }.join(" "))
    });
    [format!("      <group>\n        {template}")]
        .into_iter()
        .chain(uses)
        .chain(["      </group>".into()])
        .collect()
}

fn prefix(expr: &Expr) -> String {
    use Binary::*;
    match expr {
        Expr::Slot(slot) => format!("%{slot}"),
        Expr::Number(value) | Expr::Label(value) => value.to_string(),
        Expr::Unary(Unary::Abs, inner) => format!("abs({})", prefix(inner)),
        Expr::Unary(Unary::Negate, inner) => format!("neg({})", prefix(inner)),
        Expr::Unary(Unary::Not, inner) => format!("not({})", prefix(inner)),
        Expr::Sum(terms) if terms.len() == 1 => prefix(&terms[0]),
        Expr::Sum(terms) => format!("add({})", terms.iter().map(prefix).join(",")),
        Expr::Binary(operator, left, right) => {
            let name = match operator {
                Or => "or",
                And => "and",
                Equal => "eq",
                NotEqual => "ne",
                Less => "lt",
                AtMost => "le",
                Greater => "gt",
                AtLeast => "ge",
                Add => "add",
                Subtract => "sub",
                Multiply => "mul",
                Divide => "div",
                Remainder => "mod",
                Min => "min",
                Max => "max",
            };
            format!("{name}({},{})", prefix(left), prefix(right))
        }
    }
}

fn escaped(text: &str) -> String {
    one_line(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
