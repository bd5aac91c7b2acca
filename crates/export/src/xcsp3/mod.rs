//! XCSP3. It has no loops and no parameters, so a rule is a group: one template, and the arguments
//! of each use. Its sentence is the group's note.

mod bounds;
mod markup;
mod objective;
mod template;

use std::collections::HashSet;

use itertools::Itertools;
use querent_rules::{Condition, Rule};
use querent_vocabulary::{Ground, VarId, Vocabulary};

use self::markup::{escaped, reference};
use self::objective::{Additions, Objective};
use self::template::Use;
use crate::format::Format;
use crate::identifiers::Identifiers;
use crate::listing::domain_of;
use crate::outline::{Claim, Outline, Part};
use crate::spelling::as_range;

pub fn write(outline: &Outline) -> Vec<String> {
    let vocabulary = outline.vocabulary;
    let mut names = Identifiers::new(vocabulary, Format::Xcsp3);
    let has_wishes = !outline.wishes.is_empty();
    let wishes = has_wishes.then(|| Objective::write(outline, &mut names));
    let Additions { variables, constraints, objective } = wishes.unwrap_or_default();

    let kind = if has_wishes { "COP" } else { "CSP" };
    let note = escaped(&outline.remark);
    let mut lines = vec![
        format!("<instance format=\"XCSP3\" type=\"{kind}\" note=\"{note}\">"),
        "  <variables>".into(),
    ];
    lines.extend(
        names.arrays.iter().enumerate().map(|(at, name)| declaration(vocabulary, at, name)),
    );
    lines.extend(variables);

    lines.push("  </variables>\n  <constraints>".into());
    lines.extend(outline.parts.iter().flat_map(|part| block(vocabulary, &names, part)));
    if !constraints.is_empty() {
        lines
            .push(format!("    <block note=\"Wishes\">\n{}\n    </block>", constraints.join("\n")));
    }
    for variable in unconstrained(outline) {
        let name = reference(vocabulary, &names, variable);
        let least = vocabulary.domain(variable).values()[0];
        lines.push(format!(
            "    <intension note=\"so that the solver sees it\"> ge({name},{least}) </intension>"
        ));
    }
    lines.push("  </constraints>".into());
    lines.extend(objective);
    lines.push("</instance>".into());
    lines
}

fn declaration(vocabulary: &Vocabulary, array: usize, name: &str) -> String {
    let domain = domain_of(vocabulary, array);
    let values = match as_range(domain.values()) {
        Some((least, most)) if least < most => format!("{least}..{most}"),
        _ => domain.values().iter().join(" "),
    };
    let note = match legend(vocabulary, array) {
        legend if legend.is_empty() => legend,
        legend => format!(" note=\"{}\"", escaped(&legend)),
    };
    let shape = &vocabulary.arrays()[array].declaration.shape;
    let size = shape.iter().map(|length| format!("[{length}]")).join("");
    if size.is_empty() {
        format!("    <var id=\"{name}\"{note}> {values} </var>")
    } else {
        format!("    <array id=\"{name}\"{note} size=\"{size}\"> {values} </array>")
    }
}

/// What the indices and the values of an array stand for, as far as the user has said.
fn legend(vocabulary: &Vocabulary, array: usize) -> String {
    let declaration = &vocabulary.arrays()[array].declaration;
    let mut parts = Vec::new();
    for axis in 0..declaration.shape.len() {
        let noun = declaration.axis(axis);
        match declaration.headings_of(axis) {
            [] if declaration.axes.is_empty() => {}
            [] => parts.push(format!("by {noun}")),
            headings => parts.push(format!("by {noun} ({})", headings.join(", "))),
        }
    }
    let domain = domain_of(vocabulary, array);
    if domain.is_labelled() {
        let label = |&value: &i64| format!("{value}: {}", vocabulary.labels()[value as usize]);
        parts.push(domain.values().iter().map(label).join(", "));
    }
    parts.join("; ")
}

fn block(vocabulary: &Vocabulary, names: &Identifiers, part: &Part) -> Vec<String> {
    let open = if part.is_active { "" } else { "<!-- " };
    let close = if part.is_active { "" } else { " -->" };
    let mut lines = vec![format!("    {open}<block note=\"{}\">", escaped(part.title))];
    lines.extend(part.claims.iter().flat_map(|claim| groups(vocabulary, names, claim)));
    lines.push(format!("    </block>{close}"));
    lines
}

/// The variables that are in no active rule.
fn unconstrained(outline: &Outline) -> Vec<VarId> {
    let active = outline.parts.iter().filter(|part| part.is_active);
    let claims = active.flat_map(|part| &part.claims);
    let uses = claims.flat_map(|claim| uses(outline.vocabulary, &claim.rule));
    let used: HashSet<VarId> = uses.flat_map(|it| it.arguments).collect();
    outline.vocabulary.variables().filter(|variable| !used.contains(variable)).collect()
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
        Ground::Condition(condition) => {
            Use::intension(vocabulary, &condition).into_iter().collect()
        }
        Ground::Bound(bound) => bounds::uses(vocabulary, &bound),
    };
    rule.grounds(vocabulary).into_iter().flat_map(of_ground).collect()
}

fn groups(vocabulary: &Vocabulary, names: &Identifiers, claim: &Claim) -> Vec<String> {
    let note = claim.comments.iter().map(|it| format!(" note=\"{}\"", escaped(it))).join("");
    let mut uses = uses(vocabulary, &claim.rule);
    uses.sort_by(|one, other| one.template.cmp(&other.template));
    let mut lines = Vec::new();
    for alike in uses.chunk_by(|one, other| one.template == other.template) {
        lines.push(format!("      <group{note}>\n        {}", alike[0].template));
        for Use { arguments, .. } in alike {
            let arguments = arguments.iter().map(|&it| reference(vocabulary, names, it)).join(" ");
            lines.push(format!("        <args> {arguments} </args>"));
        }
        lines.push("      </group>".into());
    }
    lines
}
