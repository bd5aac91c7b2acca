//! What is said of a knowledge base, and of a concept's instances in it.

use std::fmt::{Display, Formatter, Result};

use querent_engine::{Instances, Membership, Reason, Survey};

use super::common::{Readable, closed_world, counted, incomplete, some_of};

impl Display for Readable<'_, Survey> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self(survey) = self;
        for (name, count) in [
            ("Classes", survey.classes),
            ("Object properties", survey.object_properties),
            ("Data properties", survey.data_properties),
            ("Individuals", survey.individuals),
            ("Axioms", survey.axioms),
            ("Facts", survey.facts),
            ("Entailed inclusions", survey.inclusions),
        ] {
            writeln!(out, "{name:20} {count}")?;
        }
        writeln!(out, "\nNo contradiction was found ({:.3} s).", survey.seconds)?;
        if !survey.unsatisfiable.is_empty() {
            let classes = some_of(&survey.unsatisfiable);
            writeln!(out, "These classes can have no instances: {classes}.")?;
        }
        let Some(unused) = &survey.unused else { return incomplete(out, &survey.incomplete) };
        if survey.incomplete.is_empty() {
            writeln!(out, "Every axiom was fully used.")?;
        }
        for (kind, &count) in &survey.incomplete.0 {
            writeln!(out, "\nNot fully used: {kind} ({count})")?;
            let shown = unused.get(kind).map_or(&[][..], Vec::as_slice);
            for axiom in shown {
                writeln!(out, "  {axiom}")?;
            }
            if count > shown.len() {
                writeln!(out, "  {} cannot be shown.", count - shown.len())?;
            }
        }
        Ok(())
    }
}

/// What goes beside the list.
impl Display for Readable<'_, Instances> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self(found) = self;
        writeln!(out, "It has {}.", counted(found.instances.len(), "instance"))?;
        closed_world(out, found.closed_world)?;
        incomplete(out, &found.incomplete)
    }
}

impl Display for Readable<'_, Membership> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self(membership) = self;
        let verdict = if membership.member { "a member" } else { "not a member" };
        writeln!(out, "{} is {verdict}.\n", membership.subject.name)?;
        reason(out, &membership.reason, "")?;
        writeln!(out)?;
        closed_world(out, membership.closed_world)?;
        incomplete(out, &membership.incomplete)
    }
}

fn reason(out: &mut Formatter, shown: &Reason, indent: &str) -> Result {
    let verdict = if shown.holds { "Holds of" } else { "Fails for" };
    writeln!(out, "{indent}{verdict} {}: {}", shown.subject, shown.concept)?;
    let indent = format!("{indent}  ");
    for statement in &shown.statements {
        writeln!(out, "{indent}- {statement}")?;
    }
    for sentence in shown.absent.iter().chain(&shown.caveats) {
        writeln!(out, "{indent}{sentence}")?;
    }
    shown.parts.iter().try_for_each(|part| reason(out, part, &indent))
}
