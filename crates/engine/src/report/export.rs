//! A result as a file for another program.

use std::path::{Path, PathBuf};

use querent_model::Format;

use super::any::Report;
use crate::error::Error;
use crate::knowledge::Notations;

/// Three for constraints, and three for concepts.
pub const FORMATS: [&str; 6] = ["minizinc", "cpmpy", "xcsp3", "owl", "sparql", "sparql-raw"];
/// The class that `owl` defines by default.
pub const CLASS: &str = "urn:querent:Learned";

impl Report {
    /// The result in one of the [`FORMATS`]. `owl` defines the class with the IRI `class`.
    pub fn export(&self, format: &str, class: &str) -> Result<String, Error> {
        let text = match self {
            Self::Constraints(report) => Some(report.learned.export(model_format(format)?, &[])?),
            Self::Concept(report) => concept_as(&report.concept, format, class, &report.caveats),
            Self::Fitting(report) => concept_as(&report.concept, format, class, &report.caveats()),
        };
        text.ok_or_else(unsuited)
    }

    /// Writes the result as a file that stands alone: a saved model, or else a class in OWL or a query in SPARQL.
    /// Gives the new path of a file that was in its place, if that had to be kept.
    pub fn save(&self, path: &Path) -> Result<Option<PathBuf>, Error> {
        if let Self::Constraints(report) = self {
            return Ok(report.learned.save(path)?);
        }
        let text = self.export("owl", CLASS).or_else(|_| self.export("sparql", CLASS))?;
        let is_same = std::fs::read_to_string(path).is_ok_and(|old| old == text);
        Ok(querent_model::replace(path, &text, is_same)?)
    }
}

/// The one of the [`FORMATS`] with this `name`, if it is for constraints.
pub fn model_format(name: &str) -> Result<Format, Error> {
    match name {
        "minizinc" => Ok(Format::MiniZinc),
        "cpmpy" => Ok(Format::CpmPy),
        "xcsp3" => Ok(Format::Xcsp3),
        _ => Err(unsuited()),
    }
}

/// Refuses what cannot name the class of an export.
pub fn class_iri(iri: &str) -> Result<String, &'static str> {
    if iri.contains("://") || iri.starts_with("urn:") {
        return Ok(iri.to_owned());
    }
    Err("expected a full IRI, such as https://example.org/zoo#Fisher")
}

fn unsuited() -> Error {
    let cause = "constraints export to minizinc, cpmpy and xcsp3; a concept to owl, sparql and \
        sparql-raw; a query with a cycle to the last two";
    Error::BadInput(cause.into())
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
        "sparql-raw" => Some(format!("# {remark}\n{}", concept.sparql_raw)),
        _ => None,
    }
}
