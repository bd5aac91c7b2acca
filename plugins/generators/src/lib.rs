//! The bundled question generators. They use the same interface as anyone's.
//!
//! ```
//! use querent_plugin::{Generator, OpenAtom};
//!
//! let atom = OpenAtom { node: 0, symbol: 0, is_edge: false, is_suspect: true, probability: 0.01 };
//! assert_eq!(querent_generators::Halves.delete(&[atom; 8])?.len(), 4);
//! # Ok::<(), querent_plugin::Halt>(())
//! ```

mod classic;
mod deletion;
mod even_odds;

pub use classic::{First, Max, MaxB, Min};
pub use deletion::{Halves, OneByOne};
pub use even_odds::EvenOdds;

use querent_plugin::{OpenCell, Target};
use rand::RngExt;

type Random = rand_pcg::Pcg64Mcg;

/// A random scope and cell among the open cells that rank highest.
fn pick<K: PartialOrd>(
    open: &[OpenCell],
    rank: impl Fn(&OpenCell) -> K,
    random: &mut Random,
) -> Option<Target> {
    let best =
        open.iter().map(&rank).reduce(|best, other| if other > best { other } else { best })?;
    let among = || (0..).zip(open).filter(|(_, cell)| rank(cell) == best);
    let mut nth = random.random_range(0..among().map(|(_, cell)| cell.scopes).sum::<u32>().max(1));
    among().find_map(|(open, cell)| {
        let found = (nth < cell.scopes).then_some(Target { open, nth });
        nth = nth.saturating_sub(cell.scopes);
        found
    })
}
