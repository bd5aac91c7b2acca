//! Writes a constraint model for other solvers, as a modeller would have: with parameters, the user's
//! names, a comment for each rule, global constraints, and the wishes as the objective. It knows
//! nothing of learning.
//!
//! ```
//! use querent_export::{Format, Listing, Section};
//! use querent_rules::Wishes;
//! use querent_vocabulary::{Declaration, DomainSpec, Network, Vocabulary};
//!
//! let mut vocabulary = Vocabulary::default();
//! vocabulary.declare(Declaration::new("x", &[4], DomainSpec::Range(1, 9)))?;
//! let mut network = Network::new(&vocabulary);
//! network.add(&vocabulary, "x[i] < x[i + 1] for i in 0..3")?;
//!
//! let rules = querent_rules::gather(&vocabulary, network.grounds());
//! let sections = vec![Section { title: "Learned", is_active: true, rules: &rules }];
//! let wishes = &Wishes::default();
//! let listing = Listing { vocabulary: &vocabulary, remark: "An example", sections, wishes };
//! assert!(listing.write(Format::MiniZinc).contains("forall(position in 0..n_positions - 2)"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod division;
mod ends;
mod format;
mod identifiers;
mod listing;
mod outline;
mod reserved;
mod script;
mod solvable;
mod spelling;
mod tuples;
mod xcsp3;

pub use format::Format;
pub use listing::{Listing, Section};
use outline::Outline;
use script::{CpmPy, MiniZinc};

impl Listing<'_> {
    /// The text of a file that a solver runs as it is.
    pub fn write(&self, format: Format) -> String {
        let outline = Outline::new(self, format);
        let lines = match format {
            Format::MiniZinc => script::write::<MiniZinc>(outline),
            Format::CpmPy => script::write::<CpmPy>(outline),
            Format::Xcsp3 => xcsp3::write(&outline),
        };
        lines.join("\n") + "\n"
    }
}
