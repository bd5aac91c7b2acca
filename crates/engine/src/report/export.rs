//! A result as a file for another program.

use querent_export::Format;

use super::any::Report;
use crate::constraints::Model;
use crate::error::Error;
use crate::knowledge::Notations;

/// Three for constraints, and two for concepts.
pub const FORMATS: [&str; 5] = ["minizinc", "cpmpy", "xcsp3", "owl", "sparql"];
/// The class that `owl` defines by default.
pub const CLASS: &str = "urn:querent:Learned";

impl Report {
    /// The result in one of the [`FORMATS`]. `owl` defines the class with the IRI `class`.
    pub fn export(&self, format: &str, class: &str) -> Result<String, Error> {
        let text = match self {
            Self::Constraints(report) => model_as(&report.learned, format),
            Self::Concept(report) => concept_as(&report.concept, format, class, &report.caveats),
            Self::Fitting(report) => concept_as(&report.concept, format, class, &report.caveats()),
        };
        let unsuited = "constraints export to minizinc, cpmpy and xcsp3; a concept to owl and \
            sparql; a query with a cycle to sparql";
        text.ok_or(Error::BadInput(unsuited.into()))
    }
}

fn model_as(model: &Model, format: &str) -> Option<String> {
    let format = match format {
        "minizinc" => Format::MiniZinc,
        "cpmpy" => Format::CpmPy,
        "xcsp3" => Format::Xcsp3,
        _ => return None,
    };
    Some(model.export(format))
}

fn concept_as(
    concept: &Notations,
    format: &str,
    class: &str,
    caveats: &[String],
) -> Option<String> {
    // A line break would end a comment.
    let remark =
        format!("Learned by Querent. {}", caveats.join(" ")).replace(char::is_control, " ");
    let remark = remark.trim_end();
    match format {
        "owl" => concept.definition(class, remark),
        "sparql" => {
            let query = concept.sparql.as_ref()?;
            Some(format!("# {remark} The store has to hold the entailed facts too.\n{query}"))
        }
        _ => None,
    }
}
