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
mod infix;
mod listing;
mod minizinc;
mod spelling;
mod xcsp3;

pub use listing::{Listing, Section};

/// A modelling language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Format {
    MiniZinc,
    CpmPy,
    Xcsp3,
}

impl Listing<'_> {
    /// The text of a file that a solver runs as it is.
    pub fn write(&self, format: Format) -> String {
        let lines = match format {
            Format::MiniZinc => minizinc::write(self),
            Format::CpmPy => cpmpy::write(self),
            Format::Xcsp3 => xcsp3::write(self),
        };
        lines.join("\n") + "\n"
    }
}
