//! Chooses the cell that a question is built around.

use querent_plugin::{OpenCell, Target};
use rand::RngExt;

/// It gives the same numbers on every platform.
pub type Random = rand_pcg::Pcg64Mcg;

/// A random scope and cell among the open cells that rank highest.
pub fn pick<K: PartialOrd>(
    cells: &[OpenCell],
    rank: impl Fn(&OpenCell) -> K,
    random: &mut Random,
) -> Option<Target> {
    let best =
        cells.iter().map(&rank).reduce(|best, other| if other > best { other } else { best })?;
    let highest = || (0..).zip(cells).filter(|(_, cell)| rank(cell) == best);
    let scopes: u32 = highest().map(|(_, cell)| cell.scopes).sum();

    let mut nth = random.random_range(0..scopes.max(1));
    for (open, cell) in highest() {
        if nth < cell.scopes {
            return Some(Target { open, nth });
        }
        nth -= cell.scopes;
    }
    None
}
