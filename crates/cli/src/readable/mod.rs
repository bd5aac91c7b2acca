//! Reports, for people.

mod concept;
mod constraints;
mod fitting;
mod sweep;

use std::fmt::{Display, Formatter, Result};

pub use constraints::Statements;
use querent_engine::{Incomplete, Origin, PluginUsed, Report, Survey, Tally};

pub struct Readable<'a, T>(pub &'a T);

impl Display for Readable<'_, Report> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self.0 {
            Report::Constraints(report) => Readable(&**report).fmt(out),
            Report::Concept(report) => Readable(&**report).fmt(out),
            Report::Fitting(report) => Readable(&**report).fmt(out),
        }
    }
}

impl Display for Readable<'_, Survey> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self(survey) = self;
        let counts = [
            ("Classes", survey.classes),
            ("Object properties", survey.object_properties),
            ("Data properties", survey.data_properties),
            ("Individuals", survey.individuals),
            ("Axioms", survey.axioms),
            ("Facts", survey.facts),
            ("Entailed inclusions", survey.inclusions),
        ];
        counts.iter().try_for_each(|(name, count)| writeln!(out, "{name:20} {count}"))?;
        writeln!(out, "\nNo contradiction was found ({:.3} s).", survey.seconds)?;
        if !survey.unsatisfiable.is_empty() {
            writeln!(
                out,
                "These classes can have no instances: {}.",
                some_of(&survey.unsatisfiable)
            )?;
        }
        incomplete(out, &survey.incomplete)
    }
}

fn incomplete(out: &mut Formatter, incomplete: &Incomplete) -> Result {
    match incomplete.is_empty() {
        true => Ok(()),
        false => {
            writeln!(out, "This may be incomplete. These axioms were not fully used: {incomplete}.")
        }
    }
}

/// The first few, and how many more there are.
fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 12;
    match names.split_at_checked(SHOWN) {
        Some((shown, rest)) if !rest.is_empty() => {
            format!("{} and {} more", shown.join(", "), rest.len())
        }
        _ => names.join(", "),
    }
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// How many questions there were, and how long the run and the longest wait for one took.
fn dialogue(out: &mut Formatter, questions: &Tally, seconds: f64, longest_wait: f64) -> Result {
    let Tally { total, yes, no, unknown, .. } = questions;
    writeln!(out, "\nQuestions  {total} ({yes} yes, {no} no, {unknown} \"I don't know\")")?;
    writeln!(out, "Time       {seconds:.3} s, longest wait {:.1} ms", longest_wait * 1e3)
}

fn plugin(PluginUsed { plugin, origin, .. }: &PluginUsed) -> String {
    match origin {
        Origin::Bundled => plugin.clone(),
        Origin::Library(_) => format!("{plugin} ({origin})"),
    }
}
