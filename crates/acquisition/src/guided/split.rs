//! Follows up on a "no": asks about a part of it that is as likely as not to hold the culprit.

use querent_solver::Random;
use querent_vocabulary::{Assignment, Bias, VarId};
use rand::seq::SliceRandom;

use super::beliefs::{Focus, chance_at, cost};

/// So many of the likeliest suspects are tried as a whole. The rest come in with single variables.
const WHOLE: usize = 64;

/// A part with at least one suspect, and not all.
pub fn halve(
    bias: &Bias,
    Focus { assignment, mut suspects }: Focus,
    random: &mut Random,
) -> Assignment {
    suspects.shuffle(random);
    suspects.sort_by(|x, y| y.1.total_cmp(&x.1));
    let scope = |suspect: usize| bias.scope(suspects[suspect].0.0);
    let costs: Vec<f32> = suspects.iter().map(|&(_, chance)| cost(chance)).collect();
    let target = cost(chance_at(costs.iter().sum()) / 2.0);

    let mut variables: Vec<VarId> = assignment.variables().collect();
    let mut suspects_of = vec![Vec::new(); variables.last().map_or(0, |last| last.index() + 1)];
    (0..suspects.len()).for_each(|suspect| {
        scope(suspect).iter().for_each(|variable| suspects_of[variable.index()].push(suspect))
    });
    variables.retain(|variable| !suspects_of[variable.index()].is_empty());
    variables.shuffle(random);
    // One of the smallest scopes holds no other suspect, so it is always a proper part.
    let smallest = (0..suspects.len()).min_by_key(|&suspect| scope(suspect).len());
    let offers = (0..suspects.len().min(WHOLE))
        .chain(smallest)
        .map(|suspect| &**scope(suspect))
        .chain(variables.chunks(1));

    let (mut is_in, mut part, mut total, mut count) =
        (vec![false; suspects_of.len()], Vec::new(), 0.0, 0);
    for offer in offers {
        let new: Vec<VarId> =
            offer.iter().copied().filter(|variable| !is_in[variable.index()]).collect();
        let (mut more, mut added) = (0.0, 0);
        for variable in &new {
            is_in[variable.index()] = true;
            for &suspect in suspects_of[variable.index()]
                .iter()
                .filter(|&&suspect| scope(suspect).iter().all(|it| is_in[it.index()]))
            {
                (more, added) = (more + costs[suspect], added + 1);
            }
        }
        let is_better = count == 0
            || total + more / 2.0 <= target
            || more <= target / 100.0 && total < 1.2 * target;
        if is_better && count + added < suspects.len() {
            (total, count) = (total + more, count + added);
            part.extend(new);
        } else {
            new.iter().for_each(|variable| is_in[variable.index()] = false);
        }
    }
    assignment.project(&part)
}
