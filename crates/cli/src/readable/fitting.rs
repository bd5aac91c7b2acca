//! The report of a fit.

use std::fmt::{Display, Formatter, Result};

use querent_engine::config::{Language, Method};
use querent_engine::{Contender, FitReport, FitStatus, Guarantee, Validation};

use super::common::{Readable, closed_world, counted, incomplete, some_of};

/// The error of tossing a coin. A bound above it says nothing.
const GUESSING: f64 = 0.5;

impl Display for Readable<'_, FitReport> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self(report) = self;
        if let Some(text) = &report.concept.manchester {
            writeln!(out, "{text}\n")?;
        }
        verdict(out, report)?;
        if report.language == Language::EL && report.status != FitStatus::Fits {
            writeln!(
                out,
                "With `--language ALCQI` it may also use `or`, `not`, `only`, counting, inverses and data values."
            )?;
        }
        closed_world(out, report.closed_world)?;
        incomplete(out, &report.incomplete)?;
        writeln!(out)?;
        if report.language == Language::EL {
            let existentials = counted(report.size.existentials, "existential restriction");
            writeln!(
                out,
                "Size       {existentials}, {}",
                counted(report.size.names, "class name")
            )?;
        } else {
            writeln!(out, "Size       {}", counted(report.symbols, "symbol"))?;
        }
        accuracy(out, "Accuracy", &report.training)?;
        for (title, positive) in [("Missed", true), ("Wrongly in", false)] {
            let wrong = report.misclassified.iter().filter(|example| example.positive == positive);
            let names: Vec<_> = wrong.map(|example| example.name.clone()).collect();
            if !names.is_empty() {
                writeln!(out, "{title:10} {}", some_of(&names))?;
            }
        }
        if let Some(scores) = &report.held_out {
            accuracy(out, "Held out", scores)?;
        }
        if let Some(scores) = &report.cross_validation {
            accuracy(out, "Cross-val.", scores)?;
        }
        if report.stopped_folds > 0 {
            writeln!(
                out,
                "           {} stopped without a result",
                counted(report.stopped_folds, "fold")
            )?;
        }
        guarantee(out, &report.guarantee)?;
        writeln!(
            out,
            "Time       {:.3} s, of which {:.3} s to load",
            report.seconds, report.load_seconds
        )?;
        by_size(out, report)
    }
}

fn by_size(out: &mut Formatter, report: &FitReport) -> Result {
    if report.by_size.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n  Symbols  Accuracy  F1     Best concept")?;
    for Contender { symbols, training, manchester } in &report.by_size {
        let mark = if *symbols == report.symbols { '*' } else { ' ' };
        let Validation { accuracy, f1, .. } = training;
        writeln!(out, "{mark} {symbols:<7}  {accuracy:<8.3}  {f1:.3}  {manchester}")?;
    }
    Ok(())
}

fn verdict(out: &mut Formatter, report: &FitReport) -> Result {
    let language = report.language;
    let unproved = |claim: &str| match &report.reason {
        Some(reason) => format!("{claim} ({reason})."),
        None => format!("{claim}."),
    };
    let depth = report.cut_at.map(|depth| format!(" up to depth {depth}"));
    let shared = format!("all that the positive examples share{}", depth.unwrap_or_default());
    let text = match (report.status, report.method, report.optimal) {
        (FitStatus::Fits, Method::Product, _) => {
            format!("It fits, and is {shared}.")
        }
        (FitStatus::NoneFits, Method::Product, _) => {
            format!("No {language:?} concept fits. This is {shared}.")
        }
        (FitStatus::Fits, _, true) => format!("It fits, and no smaller {language:?} concept does."),
        (FitStatus::Fits, _, false) => unproved("It fits, but a smaller concept may too"),
        (FitStatus::NoneFits, _, true) => {
            format!("No {language:?} concept fits. This is the most accurate one.")
        }
        (FitStatus::NoneFits, _, false) if !report.by_size.is_empty() => unproved(&format!(
            "No {language:?} concept fits. This is the choice from the table below"
        )),
        (FitStatus::Stopped, ..) if !report.by_size.is_empty() => unproved(
            "No small concept that fits was found, and none is ruled out. This is the choice from the table below",
        ),
        (FitStatus::NoneFits, _, false) => unproved(&format!(
            "No {language:?} concept fits. This is the most accurate one that was found"
        )),
        (FitStatus::Stopped, ..) => {
            unproved("Stopped: it does not fit, and it is not known whether any concept does")
        }
    };
    writeln!(out, "{text}")
}

fn accuracy(out: &mut Formatter, title: &str, scores: &Validation) -> Result {
    let Validation { accuracy, f1, majority, confusion } = scores;
    let examples = counted(confusion.total(), "example");
    writeln!(
        out,
        "{title:10} {accuracy:.3} on {examples} (F1 {f1:.3}; the majority class scores {majority:.3})"
    )
}

fn guarantee(out: &mut Formatter, guarantee: &Guarantee) -> Result {
    let Guarantee { error_bound, delta, epsilon, sample_size } = guarantee;
    let earned = if *error_bound < GUESSING {
        format!("error below {error_bound:.3} with confidence {}", 1.0 - delta)
    } else {
        "none yet".into()
    };
    writeln!(
        out,
        "Guarantee  {earned}; fitting {sample_size} examples at this size would earn {epsilon}"
    )
}
