//! XCSP3. It has no loops, so a rule is a group: one template, and the arguments of each use.

mod bounds;

use std::collections::HashSet;

use itertools::Itertools;
use querent_rules::{Condition, Rule};
use querent_vocabulary::{Binary, Expr, Ground, Unary, VarId, Vocabulary};

use crate::Model;
use crate::division::portable;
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
        lines.extend(section.rules.iter().flat_map(|rule| groups(vocabulary, &names, rule)));
        lines.push(format!("    </block>{close}"));
    }
    let active = model.sections.iter().filter(|section| section.is_active);
    let uses = active.flat_map(|section| section.rules).flat_map(|rule| uses(vocabulary, rule));
    let used: HashSet<VarId> = uses.flat_map(|it| it.arguments).collect();
    for variable in vocabulary.variables().filter(|variable| !used.contains(variable)) {
        let name = reference(vocabulary, &names, variable);
        let least = vocabulary.domain(variable).values()[0];
        lines.push(format!(
            "    <intension note=\"so that the solver sees it\"> ge({name},{least}) </intension>"
        ));
    }
    lines.push("  </constraints>\n</instance>".into());
    lines
}

/// One constraint.
struct Use {
    template: String,
    arguments: Vec<VarId>,
}

impl Use {
    /// The slots of `condition` are variable ids.
    fn intension(vocabulary: &Vocabulary, condition: &Expr) -> Self {
        let ends = |slot: u32| {
            let values = vocabulary.domain(VarId(slot)).values();
            [values[0], values[values.len() - 1]]
        };
        let slots = condition.slots();
        let template = format!(
            "<intension> {} </intension>",
            prefix(&portable(condition, &ends).over(&slots))
        );
        Self { template, arguments: slots.into_iter().map(VarId).collect() }
    }
}

fn uses(vocabulary: &Vocabulary, rule: &Rule) -> Vec<Use> {
    if let Condition::AllDifferent(group) = &rule.condition {
        let use_at = |binding: Vec<i64>| Use {
            template: "<allDifferent> %... </allDifferent>".to_owned(),
            arguments: group
                .iter()
                .flat_map(|slice| slice.variables(vocabulary, &binding))
                .collect(),
        };
        return rule.bindings().map(use_at).collect();
    }
    let of_ground = |ground: Ground| match ground {
        Ground::Condition(condition) => vec![Use::intension(vocabulary, &condition)],
        Ground::Bound(bound) => bounds::uses(vocabulary, &bound),
    };
    rule.grounds(vocabulary).into_iter().flat_map(of_ground).collect()
}

fn groups(vocabulary: &Vocabulary, names: &Identifiers, rule: &Rule) -> Vec<String> {
    let uses = uses(vocabulary, rule)
        .into_iter()
        .sorted_by(|one, other| one.template.cmp(&other.template));
    let mut lines = Vec::new();
    for alike in uses.collect_vec().chunk_by(|one, other| one.template == other.template) {
        lines.push(format!("      <group>\n        {}", alike[0].template));
        for Use { arguments, .. } in alike {
            let arguments = arguments.iter().map(|&it| reference(vocabulary, names, it)).join(" ");
            lines.push(format!("        <args> {arguments} </args>"));
        }
        lines.push("      </group>".into());
    }
    lines
}

fn reference(vocabulary: &Vocabulary, names: &Identifiers, variable: VarId) -> String {
    let indices = vocabulary.indices(variable).iter().map(|index| format!("[{index}]")).join("");
    format!("{}{indices}", names.arrays[vocabulary.array_of(variable)])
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
