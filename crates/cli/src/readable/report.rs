//! The report of a run of any kind.

use std::fmt::{Display, Formatter, Result};

use querent_engine::Report;

use super::common::Readable;

impl Display for Readable<'_, Report> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self.0 {
            Report::Constraints(report) => Readable(&**report).fmt(out),
            Report::Concept(report) => Readable(&**report).fmt(out),
            Report::Fitting(report) => Readable(&**report).fmt(out),
        }
    }
}
