//! One row: the lines that it may have, what they cost, and what they add to the links.

use std::sync::Arc;

use super::lattice::{Lattice, Path};
use super::tracker::Tracker;

/// The most edges that are built on the way to a lattice. With this many, a shortest path takes about a millisecond.
const MOST_EDGES: usize = 600_000;
/// Trackers that span no more layers than this have few states together, so they are built in at once.
const SHORT_SPAN: usize = 4;

#[derive(Clone, Debug)]
pub struct Row {
    pub lines: Arc<Ruled>,
    /// By choice. It is infinite if that is barred.
    pub costs: Vec<f64>,
    /// By choice.
    pub terms: Vec<Vec<Term>>,
}

/// The lines that keep a row's rules. Rows with the same rules share them.
#[derive(Debug)]
pub struct Ruled {
    lattice: Lattice,
    /// Those that would make the lattice too large. They are built in once most cells are fixed.
    pending: Vec<Tracker>,
}

/// What a choice adds to a link.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub link: usize,
    pub weight: f64,
}

/// A choice for each layer. Clones are cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub choices: Arc<[u32]>,
    /// What the wishes within the row cost.
    pub cost: f64,
}

impl Ruled {
    /// Builds in the `trackers`, the narrowest first, as long as they fit and `stop` is false.
    pub fn new(trackers: &[Tracker], length: usize, width: usize, stop: impl Fn() -> bool) -> Self {
        let (short, mut long): (Vec<_>, Vec<_>) =
            trackers.iter().cloned().partition(|it| it.last - it.first < SHORT_SPAN);
        long.sort_by_key(Tracker::breadth);

        let mut ruled = Self { lattice: Lattice::free(length, width), pending: Vec::new() };
        for batch in std::iter::once(short.as_slice()).chain(long.chunks(1)) {
            if ruled.pending.is_empty()
                && !stop()
                && let Some(refined) = ruled.lattice.refined(batch, |_| true, MOST_EDGES)
            {
                ruled.lattice = refined;
            } else {
                ruled.pending.extend_from_slice(batch);
            }
        }
        ruled
    }

    /// Whether its lattice has all its rules, so that it can be searched.
    pub fn is_whole(&self) -> bool {
        self.pending.is_empty()
    }

    /// The work of one search.
    pub fn size(&self) -> usize {
        self.lattice.size()
    }

    /// Those with only `allowed` choices. `None` if they are too many.
    pub fn within(&self, allowed: impl Fn(usize) -> bool) -> Option<Self> {
        let lattice = self.lattice.refined(&self.pending, allowed, MOST_EDGES)?;
        Some(Self { lattice, pending: Vec::new() })
    }
}

impl Row {
    /// The best line if the choices have these `prices`, and its price. The row is whole.
    pub fn cheapest(&self, prices: &[f64], scratch: &mut Vec<f64>) -> Option<(Line, f64)> {
        let path = self.lines.lattice.cheapest(prices, scratch)?;
        let price = path.cost;
        Some((self.line(path), price))
    }

    /// The line with these `choices`, if the row may have it.
    pub fn line_of(&self, choices: &[u32]) -> Option<Line> {
        let only = self.lines.within(|choice| choices.binary_search(&(choice as u32)).is_ok())?;
        Some(self.line(only.lattice.cheapest(&self.costs, &mut Vec::new())?))
    }

    /// What `line` adds to the links. A link may come more than once.
    pub fn terms_of<'a>(&'a self, line: &'a Line) -> impl Iterator<Item = Term> + 'a {
        line.choices.iter().flat_map(|&choice| &self.terms[choice as usize]).copied()
    }

    fn line(&self, path: Path) -> Line {
        let costs: f64 = path.choices.iter().map(|&choice| self.costs[choice as usize]).sum();
        Line { choices: path.choices.into(), cost: path.toll + costs }
    }
}
