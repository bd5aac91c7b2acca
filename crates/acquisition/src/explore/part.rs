//! Cuts an assignment down to some of its suspects.

use itertools::Itertools;
use querent_vocabulary::Assignment;

use super::beliefs::Suspect;
use super::evidence::Evidence;

/// So many of the weightiest suspects are tried, which bounds the wait. The others only come along.
const TRIED: usize = 400;

/// The part of `assignment` with its weightiest suspects, up to a total `mass` and to `size` variables.
/// It is never all of it, and is empty if none fits.
pub fn weightiest_part(
    evidence: &Evidence,
    assignment: &Assignment,
    suspects: &[Suspect],
    mass: f32,
    size: usize,
) -> Assignment {
    let variables = |suspect: &Suspect| evidence.variables(suspect.candidate());
    let covered = suspects
        .iter()
        .filter(|suspect| evidence.covers(suspect.candidate(), assignment))
        .collect_vec();
    let mut suspects_of = vec![Vec::new(); evidence.vocabulary.len()];
    for (position, suspect) in covered.iter().enumerate() {
        for variable in variables(suspect) {
            suspects_of[variable.index()].push(position);
        }
    }

    // By suspect: how many of its variables the part lacks.
    let mut missing = covered.iter().map(|suspect| variables(suspect).len()).collect_vec();
    let mut is_in = vec![false; evidence.vocabulary.len()];
    let mut part = Vec::new();
    let mut total = 0.0;
    for suspect in covered.iter().take(TRIED) {
        let new = variables(suspect)
            .iter()
            .copied()
            .filter(|variable| !is_in[variable.index()])
            .collect_vec();
        if part.len() + new.len() > size.min(assignment.len() - 1) {
            continue;
        }
        let touched = new.iter().flat_map(|variable| &suspects_of[variable.index()]).copied();
        let mut added = 0.0;
        for position in touched.clone() {
            missing[position] -= 1;
            if missing[position] == 0 {
                added += covered[position].weight;
            }
        }

        if part.is_empty() || total + added / 2.0 <= mass {
            total += added;
            for variable in new {
                is_in[variable.index()] = true;
                part.push(variable);
            }
        } else {
            for position in touched {
                missing[position] += 1;
            }
        }
    }
    assignment.project(&part)
}
