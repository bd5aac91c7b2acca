//! What single variables are called.

use itertools::Itertools;
use querent_vocabulary::{Assignment, Value, VarId, Vocabulary};

use crate::english::{Phrase, spoken};

/// Such as `Mon night: Ann; Tue early: Bo`.
pub fn assignment(vocabulary: &Vocabulary, assignment: &Assignment) -> String {
    let entry = |&(variable, value): &(VarId, Value)| {
        format!("{}: {}", variable_name(vocabulary, variable), vocabulary.show(variable, value))
    };
    assignment.pairs().iter().map(entry).join("; ")
}

/// Such as `Mon night`.
pub fn variable(vocabulary: &Vocabulary, variable: VarId) -> String {
    variable_name(vocabulary, variable).to_string()
}

/// Such as `Mon night`, `camera`, or `the start of job 0, step 1`.
pub fn variable_name(vocabulary: &Vocabulary, variable: VarId) -> Phrase {
    let array = &vocabulary.arrays()[vocabulary.array_of(variable)].declaration;
    let name = spoken(&array.name);
    let indices = vocabulary.indices(variable);
    if indices.is_empty() {
        return Phrase::proper(name);
    }

    let mut positions =
        indices.iter().enumerate().map(|(axis, &index)| array.position(axis, index));
    let lacks_headings =
        array.headings.len() < indices.len() || array.headings.iter().any(Vec::is_empty);
    if lacks_headings {
        let preposition = if array.axes.is_empty() { "at" } else { "of" };
        Phrase::the(&format!("{name} {preposition} {}", positions.join(", ")))
    } else if vocabulary.arrays().len() > 1 {
        Phrase::proper(format!("{name} {}", positions.join(" ")))
    } else {
        Phrase::proper(positions.join(" "))
    }
}
