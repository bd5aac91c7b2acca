//! One row: the lines that it may have, what they cost, and what they add to the links.

use std::sync::Arc;

use super::lattice::{Lattice, Path};
use super::tracker::Tracker;

/// The most edges that are built on the way to a lattice. With this many, a shortest path takes about a millisecond.
const MOST_EDGES: usize = 600_000;
/// Trackers that span no more layers than this have few states together, so they are built in at once.
const SHORT_SPAN: usize = 4;
/// A lattice is narrow with up to so many edges for each choice, as one of runs and successions is.
const NARROW: usize = 16;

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
    /// Builds in the `trackers`, the narrowest first. If they do not all fit, or `stop` becomes true, it
    /// keeps only those that leave the lattice narrow, since each part of it is then built from that.
    pub fn new(trackers: &[Tracker], length: usize, width: usize, stop: impl Fn() -> bool) -> Self {
        let mut pending = trackers.to_vec();
        // With `sort_by_key` and an `Option` as the key, Rust 1.95 at opt-level 1 gives code that crashes.
        let is_long = |it: &Tracker| it.last - it.first >= SHORT_SPAN;
        pending
            .sort_by_cached_key(|it| if is_long(it) { (true, it.breadth()) } else { (false, 0) });
        let short = pending.iter().take_while(|it| !is_long(it)).count();

        let mut narrow = Self { lattice: Lattice::free(length, width), pending: pending.clone() };
        let mut wide: Option<Lattice> = None;
        let mut built = 0;
        for batch in std::iter::once(&pending[..short]).chain(pending[short..].chunks(1)) {
            let base = wide.as_ref().unwrap_or(&narrow.lattice);
            let Some(lattice) = base.refined(batch, |_| true, MOST_EDGES).filter(|_| !stop())
            else {
                return narrow;
            };
            built += batch.len();
            if wide.is_none() && lattice.size() <= NARROW * length * width {
                narrow = Self { lattice, pending: pending[built..].to_vec() };
            } else {
                wide = Some(lattice);
            }
        }
        Self { lattice: wide.unwrap_or(narrow.lattice), pending: Vec::new() }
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
        let width = self.lattice.width;
        let narrowed =
            |tracker: &Tracker| tracker.given(|layer, value| allowed(layer * width + value));
        let trackers: Vec<_> = self.pending.iter().map(narrowed).collect();
        let lattice = self.lattice.refined(&trackers, &allowed, MOST_EDGES)?;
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
