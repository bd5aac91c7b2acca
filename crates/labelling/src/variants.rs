//! The neighbours of a likely feature, which draws may have missed.

use querent_ontology::{Concept, Test};

use crate::features::{FeatureId, Features};
use crate::universe::Universe;

/// The most roles that are put before a feature, or in the place of its own.
const MOST_ROLES: usize = 12;
/// A threshold that was moved is nearly as likely as it was before.
const MOVED: f64 = 0.7;

/// Adds the neighbours of `feature`, which has this `weight`, unless that was done. Says whether it was not.
pub fn add(features: &mut Features, feature: FeatureId, weight: f64) -> bool {
    if features[feature].kin.is_some() {
        return false;
    }
    let universe = features.universe;
    let concept = features[feature].concept.clone();
    for moved in with_bound_moved(&concept, universe) {
        if let Some(id) = features.of_concept(&moved) {
            features[id].inherited = features[id].inherited.max(MOVED * weight);
        }
    }

    let mut kin = Vec::new();
    if universe.language.has_unions() {
        for related in of_related_things(&concept, universe) {
            kin.extend(features.of_concept(&related).filter(|&id| features[id].size > 0));
            if kin.len() >= 2 * MOST_ROLES {
                break;
            }
        }
    }
    kin.sort_unstable();
    kin.dedup();
    features[feature].kin = Some(kin);
    true
}

/// With its first role added, removed or swapped, as an aunt by marriage is to one by blood.
fn of_related_things(concept: &Concept, universe: &Universe) -> Vec<Concept> {
    let roles = universe.roles.iter().filter(|role| !role.is_inverse()).take(MOST_ROLES);
    let mut related = Vec::new();
    if let Concept::Some(_, filler) = concept {
        related.push((**filler).clone());
        related.extend(roles.clone().map(|&role| Concept::Some(role, filler.clone())));
    }
    related.extend(roles.map(|&role| Concept::some(role, concept.clone())));
    // A thing is not asked for by its own name.
    related.retain(|it| universe.world.reaches(it) && !matches!(it, Concept::Individual(_)));
    related
}

/// With one threshold moved by 1, 2, 4 or more values, either way. Halving then finds the very one.
fn with_bound_moved(concept: &Concept, universe: &Universe) -> Vec<Concept> {
    if let Concept::Data(property, Test::Within(_, bounds)) = concept
        && let [(facet, bound)] = &bounds[..]
        && let Some((column, rank)) = universe.columns.find(*property, bound)
    {
        let steps = (0..=column.variety().ilog2()).map(|power| 1 << power);
        let ranks = steps.flat_map(|step| [rank.checked_sub(step), Some(rank + step)]).flatten();
        let tests = ranks.filter_map(|rank| column.threshold(*facet, rank));
        return tests.map(|test| Concept::Data(*property, test)).collect();
    }

    let mut all = Vec::new();
    for (at, part) in concept.parts().iter().enumerate() {
        for moved in with_bound_moved(part, universe) {
            let mut whole = concept.clone();
            whole.parts_mut()[at] = moved;
            all.push(whole);
        }
    }
    all
}
