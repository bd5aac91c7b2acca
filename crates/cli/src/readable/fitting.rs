//! The report of a fit.

use std::fmt::{Display, Formatter, Result};

use querent_engine::config::{Among, Goal, Language, Method};
use querent_engine::{Confusion, Contender, FitReport, FitStatus, Guarantee, Others, Validation};

use super::common::{Readable, closed_world, counted, incomplete, some_of};
use super::rivals::rivals;

/// The error of tossing a coin. A bound above it says nothing.
const GUESSING: f64 = 0.5;

impl Display for Readable<'_, FitReport> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self(report) = self;
        if let Some(text) = &report.concept.manchester {
            writeln!(out, "{text}\n")?;
        }
        verdict(out, report)?;
        if report.language == Language::EL
            && report.among == Among::Individuals
            && report.status != FitStatus::Fits
        {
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
        let title = match report.goal {
            _ if report.others.is_some() => "Covers",
            Goal::Auto | Goal::Accuracy => "Accuracy",
            Goal::F1 | Goal::NegativeF1 => "F1",
        };
        figures(out, title, &report.training, report)?;
        if let Some(others) = &report.others {
            beside(out, others, report.among)?;
        }
        for (title, positive) in [("Missed", true), ("Wrongly in", false)] {
            let wrong = report.misclassified.iter().filter(|example| example.positive == positive);
            let names: Vec<_> = wrong.map(|example| example.name.clone()).collect();
            if !names.is_empty() {
                writeln!(out, "{title:10} {}", some_of(&names))?;
            }
        }
        if let Some(scores) = &report.held_out {
            figures(out, "Held out", scores, report)?;
        }
        if let Some(scores) = &report.cross_validation {
            figures(out, "Cross-val.", scores, report)?;
        }
        if report.stopped_folds > 0 {
            writeln!(
                out,
                "           {} stopped without a result",
                counted(report.stopped_folds, "fold")
            )?;
        }
        // It is about examples that were drawn at random, with both labels, and about accuracy.
        if report.others.is_none() && report.class.is_none() && report.goal == Goal::Accuracy {
            guarantee(out, &report.guarantee)?;
        }
        writeln!(
            out,
            "Time       {:.3} s, of which {:.3} s to load",
            report.seconds, report.load_seconds
        )?;
        by_size(out, report)?;
        rivals(out, &report.rivals)
    }
}

fn by_size(out: &mut Formatter, report: &FitReport) -> Result {
    if report.by_size.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n  Symbols  Accuracy  F1     Best concept")?;
    for Contender { symbols, training, manchester } in &report.by_size {
        let mark = if *symbols == report.symbols { '*' } else { ' ' };
        let accuracy = training.accuracy;
        let is_negative = report.goal == Goal::NegativeF1;
        let (_, f1) = training.headline(if is_negative { report.goal } else { Goal::F1 });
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
    let best = if report.goal == Goal::Accuracy {
        "the most accurate one"
    } else {
        "the one with the best F1"
    };
    let class = report.class.as_deref().unwrap_or_default();
    let basis = if report.among == Among::Classes { "subclasses" } else { "members" };
    let text = match (report.status, report.method, report.optimal) {
        (_, Method::Product, _) if report.others.is_some() && report.reason.is_none() => {
            format!("It is {shared}. There are no negative ones.")
        }
        _ if report.others.is_some() => unproved(
            "With no negative examples, this is a short concept that covers the positive ones and few others",
        ),
        (FitStatus::Fits, ..) if report.class.is_some() => {
            format!("It holds of just the {basis} of {class}, and is proposed as its definition.")
        }
        (FitStatus::NoneFits, ..) if report.class.is_some() => format!(
            "No {language:?} concept holds of just the {basis} of {class}. This one holds of them all, and of more."
        ),
        (FitStatus::Stopped, ..) if report.class.is_some() => unproved(&format!(
            "This holds of the {basis} of {class}, and of more. No short, exact definition was found, and none is ruled out"
        )),
        (FitStatus::Fits, Method::Product, _) => {
            format!("It fits, and is {shared}.")
        }
        (FitStatus::NoneFits, Method::Product, _) => {
            format!("No {language:?} concept fits. This is {shared}.")
        }
        (FitStatus::Fits, _, true) => format!("It fits, and no smaller {language:?} concept does."),
        (FitStatus::Fits, _, false) => unproved("It fits, but a smaller concept may too"),
        (FitStatus::NoneFits, _, true) => {
            format!("No {language:?} concept fits. This is {best}.")
        }
        (FitStatus::NoneFits, _, false) if !report.by_size.is_empty() => unproved(&format!(
            "No {language:?} concept fits. This is the choice from the table below"
        )),
        (FitStatus::Stopped, ..) if !report.by_size.is_empty() => unproved(
            "No small concept that fits was found, and none is ruled out. This is the choice from the table below",
        ),
        (FitStatus::NoneFits, _, false) => {
            unproved(&format!("No {language:?} concept fits. This is {best} that was found"))
        }
        (FitStatus::Stopped, ..) => {
            unproved("Stopped: it does not fit, and it is not known whether any concept does")
        }
    };
    writeln!(out, "{text}")
}

/// The figure of the goal is first.
fn figures(out: &mut Formatter, title: &str, scores: &Validation, report: &FitReport) -> Result {
    let Validation { accuracy, f1, majority, confusion } = *scores;
    let examples = counted(confusion.total(), "example");
    let of_label = |confusion: Confusion, label| {
        let having = confusion.true_positives + confusion.false_negatives;
        format!(
            "{:.3} on {examples}, {having} of them {label} (precision {:.3}, recall {:.3}, accuracy {accuracy:.3})",
            confusion.f1(),
            confusion.precision(),
            confusion.recall()
        )
    };
    let text = match report.goal {
        _ if report.others.is_some() => format!("{} of {examples}", confusion.true_positives),
        Goal::F1 => of_label(confusion, "positive"),
        Goal::NegativeF1 => of_label(confusion.swapped(), "negative"),
        Goal::Auto | Goal::Accuracy => format!(
            "{accuracy:.3} on {examples} (F1 {f1:.3}; the majority class scores {majority:.3})"
        ),
    };
    writeln!(out, "{title:10} {text}")
}

fn beside(out: &mut Formatter, Others { total, covered }: &Others, among: Among) -> Result {
    let kind = if among == Among::Classes { "classes" } else { "individuals" };
    let colon = if covered.is_empty() { "" } else { ": " };
    writeln!(
        out,
        "Others     {} of the {total} other {kind}{colon}{}",
        covered.len(),
        some_of(covered)
    )
}

fn guarantee(out: &mut Formatter, guarantee: &Guarantee) -> Result {
    let Guarantee { error_bound, delta, epsilon, sample_size } = guarantee;
    let earned = if *error_bound < GUESSING {
        format!("error below {error_bound:.3} with confidence {}", 1.0 - delta)
    } else {
        "none yet".into()
    };
    write!(out, "Guarantee  {earned}")?;
    if error_bound > epsilon {
        write!(out, "; fitting {sample_size} examples at this size would earn {epsilon}")?;
    }
    writeln!(out)
}
