//! The report of a run that acquires constraints.

use std::fmt::{Display, Formatter, Result};

use querent_engine::{Conflict, ConstraintsReport, Overruled, Status, Verdict};

use super::{Readable, dialogue, plugin};

impl Display for Readable<'_, ConstraintsReport> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self(report) = self;
        let title = match report.status {
            Status::Converged | Status::Probable => "Model",
            Status::Presumed | Status::Collapsed => "Confirmed",
            Status::Stopped => "Model so far",
        };
        section(out, title, report.constraints.len(), &report.model)?;
        if !report.presumed.is_empty() {
            section(out, "Presumed", report.presumed.len(), &report.presumed_model)?;
        }
        if !report.uncertain.is_empty() {
            section(out, "Uncertain", report.uncertain.len(), &report.uncertain_model)?;
        }
        overruled(out, &report.overruled)?;
        match report.status {
            Status::Converged => writeln!(
                out,
                "Converged: the answers prove this model, if the language can express the target."
            ),
            Status::Probable => writeln!(
                out,
                "Probable: the model is complete, unless wrong answers went unnoticed."
            ),
            Status::Presumed => {
                writeln!(out, "Presumed: the model is complete, if the presumed constraints hold.")
            }
            Status::Stopped => writeln!(
                out,
                "Stopped: {}.",
                report.reason.as_ref().or(report.error.as_ref()).map_or("", |why| why)
            ),
            Status::Collapsed => {
                writeln!(out, "Collapsed: no model in the language agrees with the answers.")
            }
        }?;
        report.risk.iter().try_for_each(|risk| {
            writeln!(out, "The chance that wrong answers spoiled it is about {:.2}%.", risk * 100.0)
        })?;
        report.conflict.iter().try_for_each(|it| conflict(out, it))?;
        report.verification.iter().try_for_each(|it| verdict(out, it))?;
        figures(out, report)
    }
}

fn section(out: &mut Formatter, title: &str, count: usize, statements: &[String]) -> Result {
    writeln!(out, "{title} ({count} constraint{}):", if count == 1 { "" } else { "s" })?;
    statements.iter().try_for_each(|statement| writeln!(out, "  {statement}"))?;
    writeln!(out)
}

fn overruled(out: &mut Formatter, answers: &[Overruled]) -> Result {
    if answers.is_empty() {
        return Ok(());
    }
    writeln!(out, "Overruled answers ({}):", answers.len())?;
    answers.iter().try_for_each(|overruled| match overruled {
        Overruled::Assignment { assignment, answer } => {
            writeln!(out, "  {answer:?} to {}", assignment.text)
        }
        Overruled::Rule { rule } => writeln!(out, "  Yes to \"{rule}\""),
    })?;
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
        "  But each candidate that it violates is also violated by one of these, which were accepted:"
    )?;
    accepted.iter().try_for_each(|example| writeln!(out, "    {}", example.text))?;
    files.iter().try_for_each(|file| writeln!(out, "  One of them is from {file}."))?;
    writeln!(
        out,
        "  Either a rule is missing from `known` and `language`, or an answer is wrong; `error_rate` says how many may be."
    )
}

fn verdict(out: &mut Formatter, verdict: &Verdict) -> Result {
    match verdict {
        Verdict::Equivalent => writeln!(out, "Verified: it is equivalent to the teacher's target."),
        Verdict::Sound => writeln!(out, "Verified: all of it follows from the teacher's target."),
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

fn figures(out: &mut Formatter, report: &ConstraintsReport) -> Result {
    let ConstraintsReport { learner, seed, bias_size, .. } = report;
    dialogue(out, &report.questions, report.seconds, report.longest_wait)?;
    writeln!(
        out,
        "Setup      {learner} with {}, oracle {}, {bias_size} candidates, seed {seed}",
        plugin(&report.generator),
        plugin(&report.oracle)
    )
}
