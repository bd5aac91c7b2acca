//! The recursion that all the FindScope functions share (Junker's QuickXplain).

use itertools::Itertools;
use querent_vocabulary::{Assignment, VarId};

/// A part of `rejected` from which no variable can go. `is_rejected` asks the teacher.
pub fn shrink<E>(
    rejected: &Assignment,
    mut is_rejected: impl FnMut(&Assignment) -> Result<bool, E>,
) -> Result<Assignment, E> {
    let variables = rejected.variables().collect_vec();
    let mut test = |variables: &[VarId]| is_rejected(&rejected.project(variables));
    Ok(rejected.project(&minimal(&variables, &mut test)?))
}

/// A subset of `items` that `test` holds for, and from which no item can go.
///
/// The test holds for all of `items`, and for every superset of a set that it holds for.
pub fn minimal<T: Copy, E>(
    items: &[T],
    test: &mut dyn FnMut(&[T]) -> Result<bool, E>,
) -> Result<Vec<T>, E> {
    needed(&[], items, false, test)
}

/// Those of `rest` (the papers' Y) that the test needs besides `kept` (their R).
fn needed<T: Copy, E>(
    kept: &[T],
    rest: &[T],
    has_kept_grown: bool,
    test: &mut dyn FnMut(&[T]) -> Result<bool, E>,
) -> Result<Vec<T>, E> {
    if has_kept_grown && test(kept)? {
        return Ok(Vec::new());
    }
    if rest.len() <= 1 {
        return Ok(rest.to_vec());
    }
    let (first, second) = rest.split_at(rest.len().div_ceil(2));
    let of_second = needed(&[kept, first].concat(), second, true, test)?;
    let of_first = needed(&[kept, &of_second].concat(), first, !of_second.is_empty(), test)?;
    Ok([of_first, of_second].concat())
}
