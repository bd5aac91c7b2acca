//! What is said of a knowledge base, and of a concept's instances in it.

use std::fmt::{Display, Formatter, Result};

use querent_engine::{Instances, Survey};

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
        incomplete(out, &survey.incomplete)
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
