//! Which of two concepts with the same members a person would rather write.

use std::hash::{Hash, Hasher};

use querent_ontology::Concept;
use rustc_hash::FxHasher;

/// Lower is better. An inverse, a negation or a named individual is worth less than a further symbol.
pub fn clumsiness(concept: &Concept) -> usize {
    const SYMBOL: usize = 4;
    let surcharge = |part: &Concept| match part {
        Concept::Not(_) | Concept::Only(..) | Concept::AtMost(..) => 2,
        Concept::Individual(_) | Concept::AtLeast(..) => 1,
        _ => 0,
    };
    let inverses = concept.walk().filter_map(Concept::role).filter(|it| it.is_inverse()).count();
    SYMBOL * concept.symbols() + concept.walk().map(surcharge).sum::<usize>() + 3 * inverses
}

/// It is the same for concepts that differ only in their classes, individuals, values and counts.
pub fn shape(concept: &Concept) -> u64 {
    let mut hasher = FxHasher::default();
    for part in concept.walk() {
        (std::mem::discriminant(part), part.role()).hash(&mut hasher);
        if let Concept::Data(property, _) = part {
            property.hash(&mut hasher);
        }
    }
    hasher.finish()
}
