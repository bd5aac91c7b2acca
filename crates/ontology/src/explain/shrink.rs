//! A minimal subset that suffices, by Junker's QuickXplain. It halves the candidates, finds what is
//! needed of the second half given all of the first, and then what is needed of the first.

use crate::stop::Stopped;

/// In their order, and with earlier ones preferred. All the `candidates` together have to suffice.
///
/// If `suffices` wrongly says no, the result is larger than it has to be, and still suffices.
pub fn shrink<T: Copy>(
    candidates: &[T],
    mut suffices: impl FnMut(&[T]) -> Result<bool, Stopped>,
) -> Result<Vec<T>, Stopped> {
    needed(&[], true, candidates, &mut suffices)
}

/// Unless `has_grown`, it is known that `given` does not suffice.
fn needed<T: Copy>(
    given: &[T],
    has_grown: bool,
    candidates: &[T],
    suffices: &mut impl FnMut(&[T]) -> Result<bool, Stopped>,
) -> Result<Vec<T>, Stopped> {
    if has_grown && suffices(given)? {
        return Ok(Vec::new());
    }
    if candidates.len() <= 1 {
        return Ok(candidates.to_vec());
    }
    let (first, second) = candidates.split_at(candidates.len() / 2);
    let of_second = needed(&[given, first].concat(), true, second, suffices)?;
    let of_first = needed(&[given, &of_second].concat(), !of_second.is_empty(), first, suffices)?;
    Ok([of_first, of_second].concat())
}
