//! Writes a constraint model for other solvers. It knows nothing of learning.
//!
//! ```
//! use querent_export::{Format, Model, Section};
//! use querent_vocabulary::{Declaration, DomainSpec, Network, Vocabulary};
//!
//! let mut vocabulary = Vocabulary::default();
//! vocabulary.declare(Declaration::new("x", &[4], DomainSpec::Range(1, 9)))?;
//! let mut network = Network::new(&vocabulary);
//! network.add(&vocabulary, "x[i] < x[i + 1] for i in 0..3")?;
//!
//! let rules = querent_rules::gather(&vocabulary, network.grounds());
//! let sections = vec![Section { title: "Learned", is_active: true, rules: &rules }];
//! let text = Model { vocabulary: &vocabulary, remark: "An example", sections }.write(Format::MiniZinc);
//! assert!(text.contains("constraint forall(i in 0..2)(x[i] < x[i + 1]);"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cpmpy;
mod division;
mod infix;
mod minizinc;
mod spelling;
mod xcsp3;

use querent_rules::Rule;
use querent_vocabulary::Vocabulary;

/// A modelling language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Format {
    MiniZinc,
    CpmPy,
    Xcsp3,
}

/// Variables and constraints.
#[derive(Debug)]
pub struct Model<'a> {
    /// The variables.
    pub vocabulary: &'a Vocabulary,
    /// One line for the top of the file.
    pub remark: &'a str,
    /// The constraints, by what they rest on.
    pub sections: Vec<Section<'a>>,
}

/// Constraints under a heading.
#[derive(Debug)]
pub struct Section<'a> {
    /// One line.
    pub title: &'a str,
    /// Otherwise they are written as comments.
    pub is_active: bool,
    /// The rules.
    pub rules: &'a [Rule],
}

impl Model<'_> {
    /// The text of a file that a solver runs as it is.
    pub fn write(&self, format: Format) -> String {
        let lines = match format {
            Format::MiniZinc => minizinc::write(self),
            Format::CpmPy => cpmpy::write(self),
            Format::Xcsp3 => xcsp3::write(self),
        };
        lines.join("\n") + "\n"
    }

    fn filled_sections(&self) -> impl Iterator<Item = &Section<'_>> {
        self.sections.iter().filter(|section| !section.rules.is_empty())
    }
}
