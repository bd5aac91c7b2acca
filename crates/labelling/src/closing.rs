//! The closing checks, which look for an alternative that no member has shown.
//!
//! The prior thinks little of a rare class, and so would stop without asking about it. But whoever chose a
//! language with `or` may well need one. A *near miss* fails just one condition of the leader. For each
//! condition and each plain feature, a near miss with that feature is asked about. One thing has many
//! features, so this is a weighted set cover, which is made greedily.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use querent_ontology::{Concept, Node, Test};

use crate::features::{Feature, Features};
use crate::labels::Labels;
use crate::spelling::shape;

/// Each step along a role makes an alternative this much less likely, and so does naming an individual.
const FOR_A_STEP: f64 = 0.5;
const FOR_A_NAME: f64 = 0.1;
/// One of the condition's own shape is this much more likely.
const FOR_THE_SHAPE: f64 = 3.0;
/// Among features of one shape the chance grows with this power of the size. People also mean rare classes.
const SIZE_POWER: f64 = 0.3;
/// A check has to rule out this share of the alternatives.
const WORTHWHILE: f64 = 0.001;

/// The alternatives to the conditions of a concept that no label has ruled out.
pub struct Unchecked {
    /// Each with its share of all alternatives, and the near misses that it would take in.
    open: Vec<(f64, FixedBitSet)>,
}

/// A concept without one of its conditions.
struct Loosened {
    rest: Concept,
    condition: Concept,
}

impl Unchecked {
    pub fn new(leader: &Concept, features: &mut Features, labels: &Labels) -> Self {
        let mut near_misses = Vec::new();
        for Loosened { rest, condition } in loosenings(leader) {
            if let (Some(rest), Some(whole)) =
                (features.of_concept(&rest), features.of_concept(leader))
            {
                let mut things = &features[rest].extension & &features.universe.things;
                things.difference_with(&features[whole].extension);
                near_misses.push((things, shape(&condition)));
            }
        }

        let plain = features.iter().map(|(_, it)| it).filter(|it| it.size > 0);
        let by_shape =
            plain.filter(|it| plainness(&it.concept) > 0.0).into_group_map_by(|it| it.shape);
        let mut open = Vec::new();
        let mut total = 0.0;
        for ((things, own_shape), (shape, family)) in near_misses
            .iter()
            .cartesian_product(by_shape.iter().sorted_by_key(|(shape, _)| **shape))
        {
            let kinship = if own_shape == shape { FOR_THE_SHAPE } else { 1.0 };
            let of_family = kinship * plainness(&family[0].concept);
            let all_reach: f64 = family.iter().map(|it| reach(it)).sum();
            total += of_family;
            for feature in family {
                let is_taken_in = |thing: Node| things[thing] && feature.extension[thing];
                let is_ruled_out =
                    labels.all.iter().any(|it| it.belongs == Some(false) && is_taken_in(it.thing));
                if !is_ruled_out && !things.is_disjoint(&feature.extension) {
                    open.push((
                        of_family * reach(feature) / all_reach,
                        things & &feature.extension,
                    ));
                }
            }
        }
        open.iter_mut().for_each(|(weight, _)| *weight /= total);
        Self { open }
    }

    /// Their share of all alternatives.
    pub fn share(&self) -> f64 {
        self.open.iter().map(|(weight, _)| weight).sum()
    }

    /// The thing that would rule out most of them, if that is worth a question.
    pub fn best_check(&self, labels: &Labels) -> Option<Node> {
        let mut gains = vec![0.0; self.open.first()?.1.len()];
        for (weight, things) in &self.open {
            things.ones().for_each(|thing| gains[thing] += weight);
        }
        labels.all.iter().for_each(|label| gains[label.thing] = 0.0);
        let best = gains.iter().position_max_by(|one, other| one.total_cmp(other));
        best.filter(|&thing| gains[thing] >= WORTHWHILE)
    }
}

/// Each way to leave out one condition, which may be a part of a filler.
fn loosenings(concept: &Concept) -> Vec<Loosened> {
    let mut all = Vec::new();
    match concept {
        Concept::And(parts) => {
            for (at, part) in parts.iter().enumerate() {
                for Loosened { rest, condition } in loosenings(part) {
                    let mut parts = parts.clone();
                    parts[at] = rest;
                    all.push(Loosened { rest: Concept::and(parts), condition });
                }
            }
        }
        Concept::Some(role, filler) if loosenings(filler).len() > 1 => {
            for Loosened { rest, condition } in loosenings(filler) {
                let [rest, condition] = [rest, condition].map(|it| Concept::some(*role, it));
                all.push(Loosened { rest, condition });
            }
        }
        Concept::Top => {}
        _ => all.push(Loosened { rest: Concept::Top, condition: concept.clone() }),
    }
    all
}

/// How likely features of its shape are. It is 0 unless that is a path to a class, an individual or a value.
fn plainness(concept: &Concept) -> f64 {
    match concept {
        Concept::Class(_) | Concept::Data(_, Test::Is(_)) => 1.0,
        Concept::Individual(_) => FOR_A_NAME,
        Concept::Some(role, filler) if !role.is_inverse() => FOR_A_STEP * plainness(filler),
        _ => 0.0,
    }
}

fn reach(feature: &Feature) -> f64 {
    libm::pow(feature.size as f64, SIZE_POWER)
}
