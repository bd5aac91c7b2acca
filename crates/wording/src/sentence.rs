//! The sentence for a rule: as a roster has it if that can be, and otherwise in general terms.

use itertools::Itertools;
use querent_rules::{Condition, Rule, gather};
use querent_vocabulary::{Ground, Vocabulary};

use crate::english::list;
use crate::sheet::Sheet;
use crate::{amounts, relations, roster};

/// What `rule` says, with no full stop.
pub fn sentence(vocabulary: &Vocabulary, rule: &Rule) -> String {
    let sheet = Sheet::new(vocabulary, rule);
    let Some(said) = roster::sentence(&sheet).or_else(|| in_general_terms(&sheet)) else {
        return rule.bindings().map(|binding| sentence(vocabulary, &rule.at(&binding))).join("; ");
    };

    if rule.exceptions.is_empty() {
        return said;
    }
    let exceptions = rule.exceptions.iter().map(|binding| sheet.binding(binding));
    format!("{said}, leaving aside {}", list(exceptions, "and"))
}

/// One text for all of some constraints.
pub fn sentences<'a>(
    vocabulary: &Vocabulary,
    grounds: impl IntoIterator<Item = &'a Ground>,
) -> String {
    gather(vocabulary, grounds).iter().map(|rule| sentence(vocabulary, rule)).join("; ")
}

/// `None` if its ranges are too tangled for one sentence. A rule without ranges always has one.
fn in_general_terms(sheet: &Sheet) -> Option<String> {
    match &sheet.rule.condition {
        Condition::AllDifferent(slices) => amounts::all_different(sheet, slices),
        Condition::Holds { relation, cells } => relations::sentence(sheet, relation, cells),
        Condition::Within { amount, limits } => amounts::sentence(sheet, amount, *limits),
    }
}
