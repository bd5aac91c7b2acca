//! The quantities that may have limits. The [`planner`] lists each kind, and the most plausible
//! ones that fit are built here.

mod plan;
mod planner;

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use querent_vocabulary::{Quantity, Vocabulary};

use super::candidates::{CandidateId, Catalogue};
use super::priors::quantity as prior;
use plan::{Placed, Plan};

/// The variables in all quantities together, for each candidate that the catalogue may have. Reading
/// them all is what an answer costs.
const VARIABLES_PER_CANDIDATE: usize = 40;
/// A quantity has a candidate for its least, and one for its most.
const SIDES: usize = 2;

/// Adds the most plausible quantities, up to `most` candidates.
pub fn add(catalogue: &mut Catalogue, vocabulary: &Vocabulary, most: usize) {
    let mut plans = planner::plans(vocabulary);
    plans.sort_by(|one, other| other.plausibility.total_cmp(&one.plausibility));
    let mut candidates_left = most;
    let mut variables_left = most * VARIABLES_PER_CANDIDATE;
    for plan in plans {
        let candidates = SIDES * plan.quantities();
        let variables = candidates * plan.size;
        if candidates > candidates_left || variables > variables_left {
            catalogue.is_abridged = true;
            continue;
        }
        candidates_left -= candidates;
        variables_left -= variables;
        add_plan(catalogue, vocabulary, &plan);
    }
}

/// One quantity of a plan.
struct Member {
    /// Those of its place, and then the number of its variant.
    coordinates: Vec<usize>,
    quantity: Arc<Quantity>,
    sides: [CandidateId; SIDES],
}

fn add_plan(catalogue: &mut Catalogue, vocabulary: &Vocabulary, plan: &Plan) {
    let shared_prior = prior::CHANCE * plan.plausibility;
    let own_prior = match plan.quantities() {
        1 => shared_prior,
        count => shared_prior * prior::OWN_LIMITS / (count as f32).sqrt(),
    };

    let known = catalogue.candidates.len();
    let mut members = Vec::new();
    for Placed { coordinates, quantity } in (plan.build)() {
        for (variant, values) in plan.variants.iter().enumerate() {
            let quantity = Arc::new(Quantity { values: values.clone(), ..quantity.clone() });
            let sides = catalogue.add_quantity(vocabulary, &quantity, own_prior);
            members.push(Member {
                coordinates: [coordinates.as_slice(), &[variant]].concat(),
                quantity,
                sides,
            });
        }
    }
    // A more plausible plan may have had the very same quantities.
    if catalogue.candidates.len() == known {
        return;
    }

    for side in 0..SIDES {
        let all = members.iter().map(|member| member.sides[side]).collect();
        catalogue.add_group(all, shared_prior, plan.overlap);
        for axis in 0..members[0].coordinates.len() {
            for slice in slices(&members, axis, side) {
                catalogue.add_group(slice, shared_prior * prior::ONE_SLICE, plan.overlap);
            }
        }
    }
    catalogue.add_family(members.into_iter().map(|member| member.quantity).collect());
}

/// One side of `members`, by one of their coordinates. There are no slices if they all agree in it.
fn slices(members: &[Member], axis: usize, side: usize) -> Vec<Vec<CandidateId>> {
    let mut slices = BTreeMap::<_, Vec<_>>::new();
    for member in members {
        slices.entry(member.coordinates[axis]).or_default().push(member.sides[side]);
    }
    slices.into_values().filter(|slice| slice.len() < members.len()).collect_vec()
}
