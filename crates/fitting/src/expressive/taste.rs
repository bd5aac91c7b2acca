//! Of concepts that are as large and have the same instances, finds one that a person would write.

use itertools::Itertools;
use querent_ontology::{Concept, Effort, Stop, World};

use super::demand::Demand;
use super::descent;
use super::space::Space;
use crate::bits;
use crate::enumeration::Junction;
use crate::language::Language;
use crate::pool::Pool;
use crate::size::oddity;

/// The descent gets this many times the steps of one level of a table. It is tuned.
const DESCENT_SHARE: u64 = 8;

/// `concept`, with fewer negations, inverses and individuals if a poorer language can do with fewer.
pub fn plainer(
    mut concept: Concept,
    pool: &Pool,
    world: &World,
    steps: u64,
    stop: &Stop,
) -> Concept {
    let poorer = poorer_than(pool.settings.language);
    for (language, has_values) in poorer.into_iter().cartesian_product([false, true]) {
        let is_lacking = |part: &Concept| match part {
            Concept::Individual(_) => !has_values,
            Concept::Not(_) | Concept::Only(..) | Concept::AtMost(..)
                if !language.has_negation() =>
            {
                true
            }
            _ => !language.has_inverses() && part.role().is_some_and(|role| role.is_inverse()),
        };
        if concept.walk().any(is_lacking) && !stop() {
            let (nodes, labels) = (pool.sample.nodes(), &pool.judge.labels);
            let mut space = Space::new(nodes, labels, world, &pool.data, language, steps, stop);
            space.has_values = has_values;
            concept = reworded(concept, &space, pool);
        }
    }
    concept
}

/// The whole in the language of `space`, or else as many of its operands as can be.
fn reworded(concept: Concept, space: &Space, pool: &Pool) -> Concept {
    if oddity(&concept) == 0 {
        return concept;
    }
    let inside = pool.candidate(concept.clone()).instances;
    let demand = Demand { outside: bits::minus(&pool.judge.all, &inside), inside };
    let effort = &mut Effort::new(DESCENT_SHARE * space.allowance, space.stop);
    if let Ok(Some(other)) = descent::find(space, &demand, concept.symbols(), effort)
        && oddity(&other) < oddity(&concept)
        && space.world.reaches(&other)
    {
        return other;
    }
    let Some(junction) = Junction::of(&concept) else { return concept };
    junction.concept(concept.parts().iter().map(|part| reworded(part.clone(), space, pool)))
}

/// The plainest first, and `language` itself last.
fn poorer_than(language: Language) -> Vec<Language> {
    use Language::*;
    match language {
        EL | ELU => vec![language],
        ELI => vec![EL, ELI],
        ALC | ALCQ => vec![ELU, language],
        ALCI => vec![ELU, ALC, ELI, ALCI],
        ALCQI => vec![ELU, ALCQ, ELI, ALCQI],
    }
}
