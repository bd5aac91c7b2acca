//! Writes constraints as few statements: cliques of `!=` become `all_different` over slices.

use itertools::Itertools;
use querent_acquisition::Problem;
use querent_vocabulary::{Constraint, VarId, Vocabulary, cover_by_cliques};

/// Statements that together say just what `constraints` say, where the known and `given` ones hold.
pub fn statements(
    Problem { vocabulary, bias, known, .. }: &Problem,
    constraints: &[Constraint],
    given: &[Constraint],
) -> Vec<String> {
    let (differences, others): (Vec<Constraint>, Vec<_>) =
        constraints.iter().partition(|it| bias.relation(it.relation).is_difference());
    // A stronger constraint, such as `x == y + 1`, can fill a gap in a clique.
    let stronger = others
        .iter()
        .chain(given)
        .filter_map(|&it| bias.locate(it))
        .map(|(scope, candidate)| bias.enforce(scope, candidate));
    let stronger =
        stronger.chain(known.restrictions().cloned()).filter(|it| it.keeps_apart(vocabulary));
    let stronger = stronger.map(|it| [it.scope[0], it.scope[1]]).collect_vec();
    let edges = differences.iter().map(|it| [it.scope[0], it.scope[1]]).collect_vec();
    let cliques = cover_by_cliques(&edges, &stronger)
        .into_iter()
        .sorted_by_key(|clique| (std::cmp::Reverse(clique.len()), clique.clone()));
    let groups = cliques.map(|clique| match *clique {
        [x, y] => format!("{} != {}", vocabulary.name(x), vocabulary.name(y)),
        _ => format!("all_different({})", slices(vocabulary, &clique).join(", ")),
    });
    groups.chain(others.iter().map(|&constraint| bias.show(vocabulary, constraint))).collect()
}

/// Ascending `variables` as slices, split along the leading axes until each part is a box.
fn slices(vocabulary: &Vocabulary, variables: &[VarId]) -> Vec<String> {
    let by_array = variables.chunk_by(|&x, &y| vocabulary.array_of(x) == vocabulary.array_of(y));
    by_array.flat_map(|part| split(vocabulary, part, 0)).collect()
}

fn split(vocabulary: &Vocabulary, variables: &[VarId], axis: usize) -> Vec<String> {
    if let Some(slice) = as_box(vocabulary, variables) {
        return vec![slice];
    }
    let index = |variable: VarId| vocabulary.indices(variable)[axis];
    let is_last = axis + 1 == vocabulary.indices(variables[0]).len();
    let parts = variables.chunk_by(|&x, &y| index(x) + usize::from(is_last) == index(y));
    parts.flat_map(|part| split(vocabulary, part, axis + 1)).collect()
}

fn as_box(vocabulary: &Vocabulary, variables: &[VarId]) -> Option<String> {
    let (&first, &last) = (variables.first()?, variables.last()?);
    let array = &vocabulary.arrays()[vocabulary.array_of(first)];
    if variables.len() == array.variables().len() {
        return Some(array.declaration.name.clone());
    } else if first == last {
        return Some(vocabulary.name(first).to_owned());
    }
    let ranges = vocabulary
        .indices(first)
        .iter()
        .zip(vocabulary.indices(last))
        .map(|(&from, &to)| from..to + 1)
        .collect_vec();
    let inside = |&variable: &VarId| {
        ranges.iter().zip(vocabulary.indices(variable)).all(|(range, index)| range.contains(index))
    };
    let is_box = ranges.iter().map(|range| range.len()).product::<usize>() == variables.len()
        && variables.iter().all(inside);
    let mut axes =
        ranges.iter().zip(&array.declaration.shape).map(|(range, &length)| match range.len() {
            1 => range.start.to_string(),
            all if all == length => "..".to_owned(),
            _ => format!("{range:?}"),
        });
    is_box.then(|| format!("{}[{}]", array.declaration.name, axes.join(", ")))
}
