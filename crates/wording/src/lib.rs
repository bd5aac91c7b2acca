//! Rules and questions in plain words, with the names of the sheet that they are about.
//!
//! A sentence says just what its rule does. Where the array is a roster it speaks of people and their
//! duties, whichever way round the sheet is; otherwise of the array's name and its axes.
//!
//! ```
//! use querent_vocabulary::{Declaration, DomainSpec, Network, Vocabulary};
//!
//! let codes = DomainSpec::Labels(["E", "N", "off"].map(String::from).into());
//! let axes = vec!["person".into(), "day".into()];
//! let mut vocabulary = Vocabulary::default();
//! vocabulary.declare(Declaration { axes, ..Declaration::new("roster", &[3, 7], codes) })?;
//! let mut network = Network::new(&vocabulary);
//! network.add(&vocabulary, "roster[p, d] != 'N' || roster[p, d + 1] != 'E' for p in 0..3, d in 0..6")?;
//!
//! let rules = querent_rules::gather(&vocabulary, network.grounds());
//! assert_eq!(querent_wording::sentence(&vocabulary, &rules[0]), "Nobody works E the day after N");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod amounts;
mod axes;
mod english;
mod limits;
mod relations;
mod roster;
pub mod scene;

use axes::Sheet;
pub use english::{limits as interval, list, plural};
use itertools::Itertools;
pub use limits::{LimitsForm, Subset};
use querent_rules::{Condition, Rule};
use querent_vocabulary::{Assignment, Ground, Vocabulary};

/// What `rule` says, with no full stop.
pub fn sentence(vocabulary: &Vocabulary, rule: &Rule) -> String {
    let Some(sentence) = without_exceptions(vocabulary, rule) else {
        return rule.bindings().map(|binding| sentence(vocabulary, &rule.at(&binding))).join("; ");
    };
    let sheet = Sheet::new(vocabulary, rule);
    match rule.exceptions.as_slice() {
        [] => sentence,
        all => format!(
            "{sentence}, leaving aside {}",
            list(all.iter().map(|it| sheet.binding(it)), "and")
        ),
    }
}

/// One text for all of some constraints.
pub fn sentences<'a>(
    vocabulary: &Vocabulary,
    grounds: impl IntoIterator<Item = &'a Ground>,
) -> String {
    querent_rules::gather(vocabulary, grounds)
        .iter()
        .map(|rule| sentence(vocabulary, rule))
        .join("; ")
}

/// Such as `Mon night: Ann; Tue early: Bo`.
pub fn assignment(vocabulary: &Vocabulary, assignment: &Assignment) -> String {
    let pair = |&(variable, value): &_| {
        format!("{}: {}", axes::cell_name(vocabulary, variable), vocabulary.show(variable, value))
    };
    assignment.pairs().iter().map(pair).join("; ")
}

/// `None` if its ranges are too tangled for one sentence. A rule without ranges always has one.
fn without_exceptions(vocabulary: &Vocabulary, rule: &Rule) -> Option<String> {
    let sheet = Sheet::new(vocabulary, rule);
    if let Some(sentence) = roster::sentence(&sheet) {
        return Some(sentence);
    }
    match &rule.condition {
        Condition::AllDifferent(group) => amounts::all_different(&sheet, group),
        Condition::Holds { relation, cells } => relations::sentence(&sheet, relation, cells),
        Condition::Within { amount, limits } => amounts::sentence(&sheet, amount, *limits),
    }
}
