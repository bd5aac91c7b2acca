//! The report of a fit.

use std::fmt::{Display, Formatter, Result};

use querent_engine::{FitReport, FitStatus, Guarantee, Instances, Language, Method, Validation};

use super::{Readable, counted, incomplete, some_of};

impl Display for Readable<'_, FitReport> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self(report) = self;
        report.concept.manchester.iter().try_for_each(|text| writeln!(out, "{text}\n"))?;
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
        let sizes = match report.language == Language::EL {
            true => vec![
                counted(report.size.existentials, "existential restriction"),
                counted(report.size.names, "class name"),
            ],
            false => vec![counted(report.symbols, "symbol")],
        };
        writeln!(out, "Size       {}", sizes.join(", "))?;
        accuracy(out, "Accuracy", &report.training)?;
        for (title, positive) in [("Missed", true), ("Wrongly in", false)] {
            let wrong = report.misclassified.iter().filter(|example| example.positive == positive);
            let names: Vec<_> = wrong.map(|example| example.name.clone()).collect();
            if !names.is_empty() {
                writeln!(out, "{title:10} {}", some_of(&names))?;
            }
        }
        report.held_out.iter().try_for_each(|it| accuracy(out, "Held out", it))?;
        report.cross_validation.iter().try_for_each(|it| accuracy(out, "Cross-val.", it))?;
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

/// What goes beside the list.
impl Display for Readable<'_, Instances> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        writeln!(out, "It has {}.", counted(self.0.instances.len(), "instance"))?;
        closed_world(out, self.0.closed_world)?;
        incomplete(out, &self.0.incomplete)
    }
}

fn closed_world(out: &mut Formatter, is_closed: bool) -> Result {
    match is_closed {
        true => writeln!(
            out,
            "The data is read as a closed world: what is not entailed is false. A reasoner may find fewer instances."
        ),
        false => Ok(()),
    }
}

fn by_size(out: &mut Formatter, report: &FitReport) -> Result {
    if report.by_size.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n  Symbols  Accuracy  F1     Best concept")?;
    report.by_size.iter().try_for_each(|it| {
        let (mark, scores) = (if it.symbols == report.symbols { '*' } else { ' ' }, it.training);
        writeln!(
            out,
            "{mark} {:<7}  {:<8.3}  {:.3}  {}",
            it.symbols, scores.accuracy, scores.f1, it.manchester
        )
    })
}

fn verdict(out: &mut Formatter, report: &FitReport) -> Result {
    let FitReport { language, reason, .. } = report;
    let unproved = |claim: &str| match reason {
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
    let earned = match *error_bound < 0.5 {
        true => format!("error below {error_bound:.3} with confidence {}", 1.0 - delta),
        false => "none yet".into(),
    };
    writeln!(
        out,
        "Guarantee  {earned}; fitting {sample_size} examples at this size would earn {epsilon}"
    )
}
