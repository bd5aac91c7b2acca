//! The report of a run that acquires constraints.

use std::fmt::{Display, Formatter, Result};

use querent_engine::{Conflict, ConstraintsReport, Overruled, Status, Verdict};

use super::common::{Readable, counted, figures, why};

/// A report with its rules as statements, and not as sentences.
pub struct Statements<'a>(pub &'a ConstraintsReport);

impl Display for Readable<'_, ConstraintsReport> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self(report) = self;
        write(
            out,
            report,
            [&report.sentences, &report.presumed_sentences, &report.uncertain_sentences],
        )
    }
}

impl Display for Statements<'_> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self(report) = self;
        write(out, report, [&report.model, &report.presumed_model, &report.uncertain_model])
    }
}

fn write(
    out: &mut Formatter,
    report: &ConstraintsReport,
    [confirmed, presumed, uncertain]: [&[String]; 3],
) -> Result {
    let title = match report.status {
        Status::Converged | Status::Probable => "Model",
        Status::Presumed | Status::Collapsed => "Confirmed",
        Status::Stopped => "Model so far",
    };
    section(out, title, report.constraints.len() + report.bounds.len(), confirmed)?;
    if !presumed.is_empty() {
        section(out, "Presumed", report.presumed.len() + report.presumed_bounds.len(), presumed)?;
    }
    if !uncertain.is_empty() {
        section(
            out,
            "Uncertain",
            report.uncertain.len() + report.uncertain_bounds.len(),
            uncertain,
        )?;
    }
    if !report.wishes.is_empty() {
        writeln!(out, "Wishes, with their weights:")?;
        for (wish, sentence) in report.wishes.iter().zip(&report.wish_sentences) {
            writeln!(out, "  {} ({})", querent_terminal::printable(sentence), wish.weight)?;
        }
        writeln!(out)?;
    }
    for note in &report.notes {
        writeln!(out, "{}", querent_terminal::printable(note))?;
    }
    overruled(out, &report.overruled)?;
    status(out, report)?;
    if let Some(found) = &report.conflict {
        conflict(out, found)?;
    }
    if let Some(verification) = &report.verification {
        verdict(out, verification)?;
    }
    let language = match report.bias_size {
        0 => "no language, ".into(),
        size => format!("{size} candidates, "),
    };
    figures(out, &report.interview, &language)
}

fn status(out: &mut Formatter, report: &ConstraintsReport) -> Result {
    match report.status {
        Status::Converged => writeln!(
            out,
            "Converged: the answers prove this model within the language, and none showed a rule beyond it."
        ),
        Status::Probable => {
            writeln!(out, "Probable: the model is complete, as far as it was checked.")
        }
        Status::Presumed => {
            writeln!(out, "Presumed: the model is complete, if the presumed constraints hold.")
        }
        Status::Stopped => writeln!(out, "Stopped: {}.", why(&report.summary)),
        Status::Collapsed => {
            writeln!(out, "Collapsed: no model agrees with the answers.")
        }
    }?;
    if let Some(risk) = report.risk {
        writeln!(out, "The chance that wrong answers spoiled it is about {:.2}%.", risk * 100.0)?;
    }
    if report.beyond_language {
        writeln!(out, "It goes beyond the language, which lacks some of these rules.")?;
    }
    if report.status == Status::Probable {
        writeln!(out, "Not tested:")?;
        for kind in &report.untested {
            writeln!(out, "  {kind}")?;
        }
    }
    Ok(())
}

fn section(out: &mut Formatter, title: &str, count: usize, rules: &[String]) -> Result {
    writeln!(out, "{title} ({}):", counted(count, "constraint"))?;
    for rule in rules {
        writeln!(out, "  {}", querent_terminal::printable(rule))?;
    }
    writeln!(out)
}

fn overruled(out: &mut Formatter, answers: &[Overruled]) -> Result {
    if answers.is_empty() {
        return Ok(());
    }
    writeln!(out, "Overruled answers ({}):", answers.len())?;
    for overruled in answers {
        match overruled {
            Overruled::Assignment { assignment, answer } => {
                writeln!(out, "  {answer:?} to {}", assignment.text)?;
            }
            Overruled::Rule { rule } => writeln!(out, "  Yes to \"{rule}\"")?,
        }
    }
    writeln!(out)
}

fn conflict(
    out: &mut Formatter,
    Conflict { rejected, accepted, rule, files }: &Conflict,
) -> Result {
    if let Some(rule) = rule {
        let whole = files.first().map_or("an accepted assignment", |file| file);
        let part = &rejected.text;
        return writeln!(
            out,
            "  This rule was confirmed:\n    {rule}\n  But {whole} breaks it:\n    {part}"
        );
    }
    writeln!(out, "  This was rejected:\n    {}", rejected.text)?;
    if accepted.is_empty() {
        return writeln!(
            out,
            "  It violates no candidate. If that answer is right, add the rule that it breaks to `known`, or its relation to `language`."
        );
    }
    writeln!(
        out,
        "  But any rule against it that is looked for is also against one of these, which were accepted:"
    )?;
    for example in accepted {
        writeln!(out, "    {}", example.text)?;
    }
    for file in files {
        writeln!(out, "  One of them is from {file}.")?;
    }
    writeln!(
        out,
        "  Either an answer is wrong, and `error_rate` says how many may be; or a learner that does not grow lacks a rule."
    )
}

fn verdict(out: &mut Formatter, verdict: &Verdict) -> Result {
    match verdict {
        Verdict::Equivalent => writeln!(out, "Verified: it is equivalent to the teacher's target."),
        Verdict::Sound => {
            writeln!(out, "Verified: all that is confirmed follows from the teacher's target.")
        }
        Verdict::TooStrict(example) => writeln!(
            out,
            "Wrong: the teacher's target allows this, and the model does not:\n    {}",
            example.text
        ),
        Verdict::TooLax(example) => writeln!(
            out,
            "Wrong: the model allows this, and the teacher's target does not:\n    {}",
            example.text
        ),
        Verdict::Undecided => {
            writeln!(out, "Not verified: the comparison with the teacher's target was too hard.")
        }
    }
}
