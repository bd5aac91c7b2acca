//! What is known about one scope. Scopes in the same state share it, so a scope costs one number.

use std::sync::Arc;

use querent_oracle::Answer;
use querent_vocabulary::{Bias, BitSet, Cell, Kind};
use rustc_hash::FxHashMap;

/// What the answers say about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Open,
    Allowed,
    Forbidden,
    /// The teacher is unsure of a constraint that forbids it, and knows of none that does.
    Doubted,
    /// Other constraints exclude all its tuples, so it cannot be asked and does not matter.
    Moot,
}

/// One of the two networks that are learned side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// What the teacher knows. It rejects what gets a "no".
    Sure,
    /// That, and what the teacher is unsure of. It rejects what does not get a "yes".
    Wary,
}

/// A piece of news about a cell.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    /// Neither layer rejects it.
    Allow,
    /// [`Layer::Sure`] does not reject it.
    Tolerate,
    /// Both layers reject it.
    Forbid,
    /// [`Layer::Wary`] rejects it.
    Doubt,
    /// It is [`Status::Moot`].
    Dismiss,
}

/// No set of candidates agrees with the answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contradiction;

/// One layer's version space on a scope.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Versions {
    /// The candidates that no accepted cell violates.
    pub alive: BitSet,
    /// The cells that are known to be rejected.
    pub rejected: Arc<BitSet>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Key {
    kind: usize,
    layers: [Versions; 2],
    moot: BitSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateId(u32);

#[derive(Debug)]
pub struct State {
    key: Key,
    /// By cell.
    pub status: Vec<Status>,
    /// The cells that are not [`Status::Allowed`].
    pub unsafe_cells: Arc<BitSet>,
    pub is_open: bool,
    /// Whether every cell is allowed.
    pub is_free: bool,
    /// Whether some cell is known to be rejected.
    pub is_restricted: bool,
    /// By layer: the cells that an alive candidate forbids.
    possible: [BitSet; 2],
    /// By cell and change.
    next: Vec<[Option<StateId>; CHANGES]>,
}

/// Every state that has come up.
#[derive(Debug)]
pub struct States<'a> {
    bias: &'a Bias,
    states: Vec<State>,
    ids: FxHashMap<Key, StateId>,
}

/// The number of variants of [`Change`].
const CHANGES: usize = Change::Dismiss as usize + 1;

impl Layer {
    /// The layer that rejects what got this answer, which is not "yes".
    pub fn of(answer: Answer) -> Self {
        if answer == Answer::No { Self::Sure } else { Self::Wary }
    }
}

impl Change {
    /// The news that `layer` rejects a cell.
    pub fn rejecting_in(layer: Layer) -> Self {
        match layer {
            Layer::Sure => Self::Forbid,
            Layer::Wary => Self::Doubt,
        }
    }
}

impl State {
    pub fn layer(&self, layer: Layer) -> &Versions {
        &self.key.layers[layer as usize]
    }

    pub fn rejects(&self, layer: Layer, cell: Cell) -> bool {
        self.layer(layer).rejected.contains(cell)
    }

    /// Whether the layer may turn out to reject the cell, or is known to.
    pub fn may_reject(&self, layer: Layer, cell: Cell) -> bool {
        self.possible[layer as usize].contains(cell)
    }

    pub fn cells(&self, status: Status) -> impl Iterator<Item = Cell> {
        (0..self.status.len()).filter(move |&cell| self.status[cell] == status)
    }

    /// Few candidates that are proved to hold in `layer`, and that cover the cells with `status`.
    pub fn cover(&self, kind: &Kind, layer: Layer, status: Status) -> Vec<usize> {
        let Versions { alive, rejected } = self.layer(layer);
        let excluded = &**rejected | &self.key.moot;
        let forbids = |candidate: usize| &*kind.candidates[candidate].forbids;
        let proved: Vec<_> =
            alive.ones().filter(|&candidate| forbids(candidate).is_subset(&excluded)).collect();
        let wanted: BitSet = self.cells(status).collect();

        // Greedily, by how much is left that a candidate covers.
        let mut left = wanted.clone();
        let mut chosen = Vec::new();
        let merit = |left: &BitSet, candidate| {
            (forbids(candidate).intersection_count(left), forbids(candidate).count_ones(..))
        };
        while let Some(&best) =
            proved.iter().rev().max_by_key(|&&candidate| merit(&left, candidate))
            && !forbids(best).is_disjoint(&left)
        {
            left.difference_with(forbids(best));
            chosen.push(best);
        }

        // A later choice may have made an earlier one redundant.
        for at in (0..chosen.len()).rev() {
            let others =
                kind.forbidden_by(chosen.iter().copied().filter(|&other| other != chosen[at]));
            if forbids(chosen[at]).intersection(&wanted).all(|cell| others.contains(cell)) {
                chosen.remove(at);
            }
        }
        chosen
    }

    fn new(kind: &Kind, key: Key) -> Self {
        let possible = key.layers.each_ref().map(|layer| kind.forbidden_by(layer.alive.ones()));
        let [sure, wary] = &key.layers;
        let [sure_may_reject, wary_may_reject] = &possible;
        let status = |cell| {
            if sure.rejected.contains(cell) {
                Status::Forbidden
            } else if !wary_may_reject.contains(cell) {
                Status::Allowed
            } else if wary.rejected.contains(cell) && !sure_may_reject.contains(cell) {
                Status::Doubted
            } else if key.moot.contains(cell) {
                Status::Moot
            } else {
                Status::Open
            }
        };
        let status: Vec<_> = (0..kind.table.cell_count()).map(status).collect();
        Self {
            is_open: status.contains(&Status::Open),
            is_free: wary_may_reject.is_clear(),
            is_restricted: !wary.rejected.is_clear(),
            unsafe_cells: wary_may_reject.clone().into(),
            next: vec![[None; CHANGES]; status.len()],
            key,
            status,
            possible,
        }
    }
}

impl Versions {
    /// Also rejects each cell that no remaining explanation of a rejected one allows.
    fn close(&mut self, kind: &Kind) -> Result<(), Contradiction> {
        let mut closed = BitSet::clone(&self.rejected);
        for cell in self.rejected.ones() {
            closed.union_with(&kind.implied_by(cell, &self.alive).ok_or(Contradiction)?);
        }
        self.rejected = closed.into();
        Ok(())
    }
}

impl<'a> States<'a> {
    pub fn new(bias: &'a Bias) -> Self {
        Self { bias, states: Vec::new(), ids: FxHashMap::default() }
    }

    /// The state of a scope about which nothing is known.
    pub fn initial(&mut self, kind: usize) -> StateId {
        let Kind { table, candidates, .. } = &self.bias.kinds()[kind];
        let none = BitSet::with_capacity(table.cell_count());
        let layer =
            Versions { alive: (0..candidates.len()).collect(), rejected: none.clone().into() };
        self.intern(Key { kind, layers: [layer.clone(), layer], moot: none })
    }

    #[inline]
    pub fn get(&self, id: StateId) -> &State {
        &self.states[id.0 as usize]
    }

    /// The state that a change leads to.
    #[inline]
    pub fn after(
        &mut self,
        id: StateId,
        cell: Cell,
        change: Change,
    ) -> Result<StateId, Contradiction> {
        if let Some(next) = self.get(id).next[cell][change as usize] {
            return Ok(next);
        }
        let next = self.work_out(id, cell, change)?;
        self.states[id.0 as usize].next[cell][change as usize] = Some(next);
        Ok(next)
    }

    fn work_out(
        &mut self,
        id: StateId,
        cell: Cell,
        change: Change,
    ) -> Result<StateId, Contradiction> {
        let mut key = self.get(id).key.clone();
        let kind = &self.bias.kinds()[key.kind];
        let [sure, wary] = &mut key.layers;
        match change {
            Change::Allow => {
                sure.alive.difference_with(&kind.violated[cell]);
                wary.alive.difference_with(&kind.violated[cell]);
            }
            Change::Tolerate => sure.alive.difference_with(&kind.violated[cell]),
            Change::Forbid => Arc::make_mut(&mut sure.rejected).insert(cell),
            Change::Doubt => Arc::make_mut(&mut wary.rejected).insert(cell),
            Change::Dismiss => key.moot.insert(cell),
        }
        sure.close(kind)?;
        Arc::make_mut(&mut wary.rejected).union_with(&sure.rejected);
        wary.close(kind)?;
        Ok(self.intern(key))
    }

    fn intern(&mut self, key: Key) -> StateId {
        *self.ids.entry(key).or_insert_with_key(|key| {
            self.states.push(State::new(&self.bias.kinds()[key.kind], key.clone()));
            StateId(self.states.len() as u32 - 1)
        })
    }
}
