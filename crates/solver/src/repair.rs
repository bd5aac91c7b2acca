//! Changes an assignment, a variable at a time, until it meets some requirements.
//!
//! Each step takes a broken requirement, and makes the change to one of its variables that does the
//! least harm elsewhere. Where no change helps, that requirement weighs more from then on (Morris's
//! breakout). Requirements can be added one by one, so that an assignment is pushed as far as it goes.

use querent_vocabulary::{Assignment, Network, Value, VarId, Vocabulary};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::random::{Random, random_assignment, rotated};
use crate::requirement::{self, Requirement, Values};

/// A step weighs at most so many changes, since each means a look at all its variable's requirements.
const MAX_MOVES: usize = 24;
/// Once a step has a change that helps, it looks at no more of a requirement's variables than this.
const MAX_VARIABLES: usize = 24;
/// A variable that was changed stays as it is for so many steps, or the next would undo the last.
const TABU_TENURE: usize = 2;
/// In a compromise, a requirement at first weighs as much as so many wishes. It is tuned.
const FIRMNESS: f32 = 3.0;

/// An assignment, and the requirements on it.
pub struct Repair<'a> {
    vocabulary: &'a Vocabulary,
    values: Vec<Option<Value>>,
    entries: Vec<Entry<'a>>,
    /// By variable, ascending.
    entries_of: Vec<Vec<usize>>,
    /// Every broken entry, and some that are mended by now.
    broken: Vec<usize>,
    /// For each change of the current attempt, the move that undoes it.
    trail: Vec<Move>,
    work: usize,
}

struct Entry<'a> {
    requirement: Box<dyn requirement::Checked + 'a>,
    variables: Vec<VarId>,
    excess: i64,
    weight: f32,
    /// Whether it is in `broken`.
    is_listed: bool,
}

#[derive(Clone, Copy)]
struct Move {
    variable: VarId,
    value: Value,
}

struct WeighedMove {
    change: Move,
    /// What it adds to the weighted penalties.
    harm: f32,
}

impl<'a> Repair<'a> {
    /// All blank, and with no requirement.
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self {
            vocabulary,
            values: vec![None; vocabulary.len()],
            entries: Vec::new(),
            entries_of: vec![Vec::new(); vocabulary.len()],
            broken: Vec::new(),
            trail: Vec::new(),
            work: 0,
        }
    }

    /// Starts again from `assignment`. The requirements stay.
    pub fn start_from(&mut self, assignment: &Assignment) {
        self.values.fill(None);
        for &(variable, value) in assignment.pairs() {
            self.values[variable.index()] = Some(value);
        }
        for number in 0..self.entries.len() {
            self.entries[number].weight = 1.0;
            self.update(number);
        }
    }

    /// Starts again from random values for `variables`.
    pub fn scramble(&mut self, variables: &[VarId], random: &mut Random) {
        self.start_from(&random_assignment(self.vocabulary, variables, random));
    }

    /// The values as they are.
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// The values as they are.
    pub fn assignment(&self) -> Assignment {
        let variables = self.vocabulary.variables().zip(&self.values);
        variables.filter_map(|(variable, value)| Some((variable, (*value)?))).collect()
    }

    /// About how many variables have been read so far.
    pub fn work(&self) -> usize {
        self.work
    }

    /// Adds a requirement, whether or not it is met.
    pub fn require(&mut self, requirement: impl Requirement + 'a) {
        let number = self.entries.len();
        let mut variables: Vec<VarId> = requirement.variables().collect();
        variables.sort_unstable();
        variables.dedup();
        for variable in &variables {
            self.entries_of[variable.index()].push(number);
        }
        let requirement = Box::new(requirement);
        self.entries.push(Entry {
            requirement,
            variables,
            excess: 0,
            weight: 1.0,
            is_listed: false,
        });
        self.update(number);
    }

    /// Adds all the constraints of `network`.
    pub fn require_all(&mut self, network: &'a Network) {
        for restriction in network.restrictions() {
            self.require(restriction);
        }
        for sum in network.sums() {
            self.require(sum);
        }
        for bound in network.bounds() {
            self.require(bound);
        }
    }

    /// Adds a requirement if so many `steps` meet it along with the others. If not, nothing changes.
    pub fn attempt(
        &mut self,
        requirement: impl Requirement + 'a,
        steps: usize,
        random: &mut Random,
    ) -> bool {
        self.require(requirement);
        if self.mend(steps, random) {
            return true;
        }
        let number = self.entries.len() - 1;
        for variable in self.entries.remove(number).variables {
            self.entries_of[variable.index()].pop();
        }
        self.broken.retain(|&other| other != number);
        for undoing in std::mem::take(&mut self.trail).into_iter().rev() {
            self.change(undoing);
        }
        false
    }

    /// Says whether so many `steps` meet all the requirements.
    pub fn mend(&mut self, steps: usize, random: &mut Random) -> bool {
        self.mend_until(steps, random, || false)
    }

    /// The same, and it gives up once `stop` is true.
    pub fn mend_until(
        &mut self,
        steps: usize,
        random: &mut Random,
        stop: impl Fn() -> bool,
    ) -> bool {
        self.trail.clear();
        let mut weighted = Vec::new();
        for _ in (0..steps).take_while(|_| !stop()) {
            let Some(number) = self.pick_broken(random) else { break };
            if self.step(number, random) {
                weighted.push(number);
            }
        }
        for number in weighted {
            self.entries[number].weight = 1.0;
        }
        self.pick_broken(random).is_none()
    }

    /// The assignment that so many `steps` find which meets the requirements, as it does now, and
    /// disappoints `wishes` of the least worth.
    pub fn compromise<R: Requirement + 'a>(
        mut self,
        wishes: impl IntoIterator<Item = (R, f32)>,
        steps: usize,
        random: &mut Random,
    ) -> Assignment {
        let mut worths = vec![f32::INFINITY; self.entries.len()];
        for entry in &mut self.entries {
            entry.weight = FIRMNESS;
        }
        for (wish, worth) in wishes {
            self.require(wish);
            worths.push(worth);
        }

        let mut best = self.assignment();
        let mut least_loss = f32::INFINITY;
        for _ in 0..steps {
            let broken = self.broken.iter().filter(|&&it| self.entries[it].excess > 0);
            let loss: f32 = broken.map(|&it| worths[it]).sum();
            if loss < least_loss {
                least_loss = loss;
                best = self.assignment();
            }
            let Some(number) = self.pick_broken(random) else { break };
            self.step(number, random);
        }
        best
    }

    /// Blanks variables until nothing is broken.
    pub fn blank_out(&mut self, random: &mut Random) {
        while let Some(number) = self.pick_broken(random) {
            let variables = self.entries[number].variables.iter().copied();
            let filled: Vec<_> = variables.filter(|it| self.values[it.index()].is_some()).collect();
            let Some(&variable) = filled.choose(random) else { return };
            self.values[variable.index()] = None;
            for position in 0..self.entries_of[variable.index()].len() {
                self.update(self.entries_of[variable.index()][position]);
            }
        }
    }

    /// Makes the best change for a broken entry. Says whether that was no gain, so that it now weighs more.
    fn step(&mut self, number: usize, random: &mut Random) -> bool {
        let best = self.best_move(number, random);
        let is_stuck = best.as_ref().is_none_or(|best| best.harm >= 0.0);
        if is_stuck {
            self.entries[number].weight += 1.0;
        }
        if let Some(WeighedMove { change, .. }) = best {
            if let Some(old) = self.values[change.variable.index()] {
                self.trail.push(Move { value: old, ..change });
            }
            self.change(change);
        }
        is_stuck
    }

    fn pick_broken(&mut self, random: &mut Random) -> Option<usize> {
        while !self.broken.is_empty() {
            let position = random.random_range(0..self.broken.len());
            let entry = &mut self.entries[self.broken[position]];
            if entry.excess > 0 {
                return Some(self.broken[position]);
            }
            entry.is_listed = false;
            self.broken.swap_remove(position);
        }
        None
    }

    fn best_move(&mut self, number: usize, random: &mut Random) -> Option<WeighedMove> {
        let mut moves = self.moves_for(number, random);
        moves.shuffle(random);
        moves.truncate(MAX_MOVES);
        let weighed =
            moves.into_iter().map(|change| WeighedMove { change, harm: self.harm(change) });
        weighed.min_by(|one, other| one.harm.total_cmp(&other.harm))
    }

    /// The changes that bring an entry closer, or failing that, those that take it no further away.
    fn moves_for(&mut self, number: usize, random: &mut Random) -> Vec<Move> {
        let Entry { requirement, variables, excess, .. } = &self.entries[number];
        let recent = &self.trail[self.trail.len().saturating_sub(TABU_TENURE)..];
        let mut closer = Vec::new();
        let mut level = Vec::new();
        for (looked_at, &variable) in rotated(variables, random).enumerate() {
            let Some(old) = self.values[variable.index()] else { continue };
            if looked_at >= MAX_VARIABLES && !closer.is_empty() {
                break;
            }
            if recent.iter().any(|change| change.variable == variable) {
                continue;
            }
            let enough = closer.len() + MAX_MOVES;
            for &value in rotated(self.vocabulary.domain(variable).values(), random) {
                if value == old || !requirement.tells_apart(old, value) {
                    continue;
                }
                self.values[variable.index()] = Some(value);
                self.work += variables.len();
                match requirement.excess(self.vocabulary, &self.values).cmp(excess) {
                    std::cmp::Ordering::Less => closer.push(Move { variable, value }),
                    std::cmp::Ordering::Equal => level.push(Move { variable, value }),
                    std::cmp::Ordering::Greater => {}
                }
                if closer.len() == enough {
                    break;
                }
            }
            self.values[variable.index()] = Some(old);
        }
        if closer.is_empty() { level } else { closer }
    }

    fn harm(&mut self, Move { variable, value }: Move) -> f32 {
        let old = self.values[variable.index()].replace(value);
        let mut harm = 0.0;
        for entry in self.entries_of[variable.index()].iter().map(|&it| &self.entries[it]) {
            self.work += 1;
            if old.is_some_and(|old| entry.requirement.tells_apart(old, value)) {
                let excess = entry.requirement.excess(self.vocabulary, &self.values);
                self.work += entry.variables.len();
                if excess != entry.excess {
                    harm += entry.weight * (penalty(excess) - penalty(entry.excess));
                }
            }
        }
        self.values[variable.index()] = old;
        harm
    }

    fn change(&mut self, Move { variable, value }: Move) {
        let old = self.values[variable.index()].replace(value);
        for position in 0..self.entries_of[variable.index()].len() {
            let number = self.entries_of[variable.index()][position];
            if old.is_none_or(|old| self.entries[number].requirement.tells_apart(old, value)) {
                self.update(number);
            }
        }
    }

    fn update(&mut self, number: usize) {
        let entry = &mut self.entries[number];
        entry.excess = entry.requirement.excess(self.vocabulary, &self.values);
        self.work += entry.variables.len();
        if entry.excess > 0 && !entry.is_listed {
            entry.is_listed = true;
            self.broken.push(number);
        }
    }
}

/// It grows ever more slowly, so that a sum of large numbers does not outweigh all else.
fn penalty(excess: i64) -> f32 {
    (excess as f32).sqrt()
}
