//! The lines that several reports have.

use std::fmt::{Formatter, Result};

use querent_engine::{Incomplete, Interview, Origin, PluginUsed, Summary, Tally, unused_axioms};

/// A list shows up to this many names, which fill a line or two.
const SHOWN_NAMES: usize = 12;

/// Displays a result for people.
pub struct Readable<'a, T>(pub &'a T);

pub fn incomplete(out: &mut Formatter, incomplete: &Incomplete) -> Result {
    let Some(caveat) = unused_axioms(incomplete) else { return Ok(()) };
    writeln!(out, "{caveat}")
}

pub fn closed_world(out: &mut Formatter, is_closed: bool) -> Result {
    if !is_closed {
        return Ok(());
    }
    writeln!(
        out,
        "The data is read as a closed world: what is not entailed is false. A reasoner may find \
         fewer instances."
    )
}

/// The first few, and how many more there are.
pub fn some_of(names: &[String]) -> String {
    match names.split_at_checked(SHOWN_NAMES) {
        Some((shown, rest)) if !rest.is_empty() => {
            format!("{} and {} more", shown.join(", "), rest.len())
        }
        _ => names.join(", "),
    }
}

pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// Why it ended early.
pub fn why(summary: &Summary) -> &str {
    summary.reason.as_deref().or(summary.error.as_deref()).unwrap_or_default()
}

/// The questions, the times and the setup. The last has `more` before the seed.
pub fn figures(out: &mut Formatter, interview: &Interview, more: &str) -> Result {
    let Interview { summary, questions, learner, generator, oracle, longest_wait, .. } = interview;
    let Summary { seconds, seed, .. } = summary;
    let Tally { total, yes, no, unknown, .. } = questions;
    writeln!(out, "\nQuestions  {total} ({yes} yes, {no} no, {unknown} \"I don't know\")")?;
    writeln!(out, "Time       {seconds:.3} s, longest wait {:.1} ms", longest_wait * 1e3)?;
    let generator = plugin(generator);
    let oracle = plugin(oracle);
    writeln!(out, "Setup      {learner} with {generator}, oracle {oracle}, {more}seed {seed}")
}

fn plugin(PluginUsed { plugin, origin, .. }: &PluginUsed) -> String {
    match origin {
        Origin::Bundled => plugin.clone(),
        Origin::Library(_) => format!("{plugin} ({origin})"),
    }
}
