//! XCSP3. It has no loops, so a rule is a group: one template, and the arguments of each use.

mod bounds;
mod template;

use std::collections::HashSet;

use itertools::Itertools;
use querent_rules::{Condition, Rule};
use querent_vocabulary::{Array, Ground, VarId, Vocabulary};

use crate::format::Format;
use crate::identifiers::Identifiers;
use crate::listing::{Listing, domain_of};
use crate::spelling::{as_range, one_line};
use template::Use;

pub fn write(listing: &Listing) -> Vec<String> {
    let vocabulary = listing.vocabulary;
    let names = Identifiers::new(vocabulary, Format::Xcsp3);
    let note = escaped(listing.remark);
    let mut lines = vec![
        format!("<instance format=\"XCSP3\" type=\"CSP\" note=\"{note}\">"),
        "  <variables>".into(),
    ];
    for (array, name) in vocabulary.arrays().iter().zip(&names.arrays) {
        lines.push(declaration(vocabulary, array, name));
    }

    lines.push("  </variables>\n  <constraints>".into());
    for section in listing.filled_sections() {
        let open = if section.is_active { "" } else { "<!-- " };
        let close = if section.is_active { "" } else { " -->" };
        lines.push(format!("    {open}<block note=\"{}\">", escaped(section.title)));
        lines.extend(section.rules.iter().flat_map(|rule| groups(vocabulary, &names, rule)));
        lines.push(format!("    </block>{close}"));
    }
    for variable in unconstrained(listing) {
        let name = reference(vocabulary, &names, variable);
        let least = vocabulary.domain(variable).values()[0];
        lines.push(format!(
            "    <intension note=\"so that the solver sees it\"> ge({name},{least}) </intension>"
        ));
    }
    lines.push("  </constraints>\n</instance>".into());
    lines
}

fn declaration(vocabulary: &Vocabulary, array: &Array, name: &str) -> String {
    let domain = domain_of(vocabulary, array);
    let values = match as_range(domain.values()) {
        Some((least, most)) if least < most => format!("{least}..{most}"),
        _ => domain.values().iter().join(" "),
    };
    let mut note = String::new();
    if domain.is_labelled() {
        let label = |&value: &i64| format!("{value}: {}", vocabulary.labels()[value as usize]);
        note = format!(" note=\"{}\"", escaped(&domain.values().iter().map(label).join(", ")));
    }
    let size = array.declaration.shape.iter().map(|length| format!("[{length}]")).join("");
    if size.is_empty() {
        format!("    <var id=\"{name}\"{note}> {values} </var>")
    } else {
        format!("    <array id=\"{name}\"{note} size=\"{size}\"> {values} </array>")
    }
}

/// The variables that are in no active rule.
fn unconstrained(listing: &Listing) -> Vec<VarId> {
    let active = listing.sections.iter().filter(|section| section.is_active);
    let rules = active.flat_map(|section| section.rules);
    let uses = rules.flat_map(|rule| uses(listing.vocabulary, rule));
    let used: HashSet<VarId> = uses.flat_map(|it| it.arguments).collect();
    listing.vocabulary.variables().filter(|variable| !used.contains(variable)).collect()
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

fn groups(vocabulary: &Vocabulary, names: &Identifiers, rule: &Rule) -> Vec<String> {
    let mut uses = uses(vocabulary, rule);
    uses.sort_by(|one, other| one.template.cmp(&other.template));
    let mut lines = Vec::new();
    for alike in uses.chunk_by(|one, other| one.template == other.template) {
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

fn escaped(text: &str) -> String {
    one_line(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
