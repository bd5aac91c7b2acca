//! A result as a file for another program.

use querent_export::Format;

use crate::{Error, Report};

/// Three for constraints, and two for concepts.
pub const FORMATS: [&str; 5] = ["minizinc", "cpmpy", "xcsp3", "owl", "sparql"];
/// The class that `owl` defines by default.
pub const CLASS: &str = "urn:querent:Learned";

impl Report {
    /// The result in one of the [`FORMATS`]. `owl` defines the class with the IRI `class`.
    pub fn export(&self, format: &str, class: &str) -> Result<String, Error> {
        let remark = match self.exit_code() {
            0 => "Learned by Querent.",
            _ => "Learned by Querent, in a run that did not finish.",
        };
        let (model, concept) = match self {
            Self::Constraints(report) => (Some(&report.learned), None),
            Self::Concept(report) => (None, Some(&report.concept)),
            Self::Fitting(report) => (None, Some(&report.concept)),
        };
        let text = match format {
            "minizinc" => model.map(|model| model.export(Format::MiniZinc)),
            "cpmpy" => model.map(|model| model.export(Format::CpmPy)),
            "xcsp3" => model.map(|model| model.export(Format::Xcsp3)),
            "owl" => concept.and_then(|concept| concept.definition(class, remark)),
            "sparql" => concept.and_then(|concept| concept.sparql.as_ref()).map(|query| {
                format!("# {remark} The store has to hold the entailed facts too.\n{query}")
            }),
            _ => None,
        };
        let unsuited = "constraints export to minizinc, cpmpy and xcsp3; a concept to owl and sparql; a query with a cycle to sparql";
        text.ok_or(Error::BadInput(unsuited.into()))
    }
}
