//! Writes a constraint model for other solvers. It knows nothing of learning.
//!
//! ```
//! use querent_export::{Format, Listing, Section};
//! use querent_vocabulary::{Declaration, DomainSpec, Network, Vocabulary};
//!
//! let mut vocabulary = Vocabulary::default();
//! vocabulary.declare(Declaration::new("x", &[4], DomainSpec::Range(1, 9)))?;
//! let mut network = Network::new(&vocabulary);
//! network.add(&vocabulary, "x[i] < x[i + 1] for i in 0..3")?;
//!
//! let rules = querent_rules::gather(&vocabulary, network.grounds());
//! let sections = vec![Section { title: "Learned", is_active: true, rules: &rules }];
//! let text = Listing { vocabulary: &vocabulary, remark: "An example", sections }.write(Format::MiniZinc);
//! assert!(text.contains("constraint forall(i in 0..2)(x[i] < x[i + 1]);"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cpmpy;
mod dialect;
mod division;
mod ends;
mod format;
mod identifiers;
mod infix;
mod listing;
mod minizinc;
mod reserved;
mod solvable;
mod spelling;
mod tuples;
mod xcsp3;

use itertools::Itertools;
use querent_rules::Rule;

pub use format::Format;
pub use listing::{Listing, Section};
use solvable::Restater;

impl Listing<'_> {
    /// The text of a file that a solver runs as it is.
    pub fn write(&self, format: Format) -> String {
        let restater = Restater::new(self.vocabulary, format);
        let restated = |section: &Section| -> Vec<Rule> {
            section.rules.iter().flat_map(|rule| restater.restated(rule)).collect()
        };
        let rules = self.sections.iter().map(restated).collect_vec();
        let sections = self.sections.iter().zip(&rules);
        let sections = sections.map(|(section, rules)| Section { rules, ..*section }).collect();
        let remark = match restater.caveat(rules.iter().flatten()) {
            Some(caveat) => &format!("{} {caveat}", self.remark),
            None => self.remark,
        };

        let listing = &Listing { remark, sections, ..*self };
        let lines = match format {
            Format::MiniZinc => minizinc::write(listing),
            Format::CpmPy => cpmpy::write(listing),
            Format::Xcsp3 => xcsp3::write(listing),
        };
        lines.join("\n") + "\n"
    }
}
