//! The report of a run that learns a concept or a query.

use std::fmt::{Display, Formatter, Result};

use querent_engine::{ConceptReport, ConceptVerdict, Labelled, Status};

use super::common::{Readable, counted, figures, incomplete, some_of, why};
use super::rivals::rivals;

impl Display for Readable<'_, ConceptReport> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self(report) = self;
        if let Some(labelled) = &report.labelled {
            return from_labels(out, report, labelled);
        }
        let manchester = report.concept.manchester.as_ref();
        let sparql = report.concept.sparql.as_ref();
        let text = if report.language.is_tree() { manchester } else { sparql.or(manchester) };
        if let Some(text) = text {
            writeln!(out, "{text}\n")?;
        }
        status(out, report)?;
        if report.overruled > 0 {
            writeln!(out, "Taken back when asked again: {}.", counted(report.overruled, "answer"))?;
        }
        incomplete(out, &report.incomplete)?;
        if let Some(verification) = report.verification {
            writeln!(out, "{}", verdict(verification))?;
        }
        figures(out, &report.interview, "")
    }
}

fn from_labels(out: &mut Formatter, report: &ConceptReport, labelled: &Labelled) -> Result {
    let Labelled { member_names, things, .. } = labelled;
    if let Some(best) = labelled.rivals.first() {
        writeln!(out, "{}\n", best.manchester)?;
        writeln!(out, "It covers {} of {things}: {}.", member_names.len(), some_of(member_names))?;
    }
    if report.status == Status::Stopped {
        writeln!(out, "Stopped: {}.", why(&report.summary))?;
    }
    for caveat in &report.caveats {
        writeln!(out, "{caveat}")?;
    }
    if report.overruled > 0 {
        writeln!(out, "Taken for slips: {}.", counted(report.overruled, "answer"))?;
    }
    rivals(out, &labelled.rivals)?;
    figures(out, &report.interview, "")
}

fn status(out: &mut Formatter, report: &ConceptReport) -> Result {
    let why = why(&report.summary);
    let risk = report.risk.unwrap_or_default() * 100.0;
    let so_far = if report.fragment {
        "This is only a part of a hypothesis, and may be far too general"
    } else {
        "This is the hypothesis so far, and may be too specific"
    };
    match (report.status, report.guarantee) {
        (Status::Stopped, _) => writeln!(out, "Stopped: {why}. {so_far}."),
        (Status::Collapsed, _) => writeln!(out, "Collapsed: {why}. {so_far}."),
        (Status::Probable, Some(guarantee)) => writeln!(
            out,
            "Probable: except with a chance of {risk:.1}%, this is right about all but a share of {} \
             of the individuals.",
            guarantee.epsilon
        ),
        (Status::Probable, None) => {
            writeln!(out, "Probable: the chance that wrong answers spoiled it is about {risk:.2}%.")
        }
        _ => writeln!(
            out,
            "Converged: the answers prove this, if the target is in {:?}.",
            report.language
        ),
    }
}

fn verdict(verdict: ConceptVerdict) -> &'static str {
    match verdict {
        ConceptVerdict::Equivalent => "Verified: it is equivalent to the teacher's target.",
        ConceptVerdict::Sound => "Verified: it implies the teacher's target.",
        ConceptVerdict::Undecided => "Not verified: it is not known to imply the teacher's target.",
        ConceptVerdict::TooStrict => "Wrong: it is more specific than the teacher's target.",
        ConceptVerdict::TooLax => "Wrong: it does not imply the teacher's target.",
    }
}
