//! The report of a run that learns a concept or a query.

use std::fmt::{Display, Formatter, Result};

use querent_engine::{ConceptReport, ConceptVerdict, Status};

use super::{Readable, counted, dialogue, incomplete, plugin};

impl Display for Readable<'_, ConceptReport> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self(report @ ConceptReport { concept, language, learner, seed, .. }) = self;
        let texts = [&concept.manchester, &concept.sparql];
        let text = if language.is_tree() {
            texts[0].as_ref()
        } else {
            texts[1].as_ref().or(texts[0].as_ref())
        };
        text.iter().try_for_each(|text| writeln!(out, "{text}\n"))?;
        let why = report.reason.as_ref().or(report.error.as_ref()).map_or("", |why| why);
        let risk = report.risk.unwrap_or_default() * 100.0;
        let so_far = match report.fragment {
            true => "This is only a part of a hypothesis, and may be far too general",
            false => "This is the hypothesis so far, and may be too specific",
        };
        match (report.status, report.guarantee) {
            (Status::Stopped, _) => writeln!(out, "Stopped: {why}. {so_far}."),
            (Status::Collapsed, _) => writeln!(out, "Collapsed: {why}. {so_far}."),
            (Status::Probable, Some(guarantee)) => writeln!(
                out,
                "Probable: except with a chance of {risk:.1}%, this is right about all but a share of {} of the individuals.",
                guarantee.epsilon
            ),
            (Status::Probable, None) => writeln!(
                out,
                "Probable: the chance that wrong answers spoiled it is about {risk:.2}%."
            ),
            _ => writeln!(
                out,
                "Converged: the answers prove this, if the target is in {language:?}."
            ),
        }?;
        if report.overruled > 0 {
            writeln!(out, "Taken back when asked again: {}.", counted(report.overruled, "answer"))?;
        }
        incomplete(out, &report.incomplete)?;
        let verdict = report.verification.map(|verdict| match verdict {
            ConceptVerdict::Equivalent => "Verified: it is equivalent to the teacher's target.",
            ConceptVerdict::Sound => "Verified: it implies the teacher's target.",
            ConceptVerdict::Undecided => {
                "Not verified: it is not known to imply the teacher's target."
            }
            ConceptVerdict::TooStrict => "Wrong: it is more specific than the teacher's target.",
            ConceptVerdict::TooLax => "Wrong: it does not imply the teacher's target.",
        });
        verdict.iter().try_for_each(|verdict| writeln!(out, "{verdict}"))?;
        dialogue(out, &report.questions, report.seconds, report.longest_wait)?;
        writeln!(
            out,
            "Setup      {learner} with {}, oracle {}, seed {seed}",
            plugin(&report.generator),
            plugin(&report.oracle)
        )
    }
}
