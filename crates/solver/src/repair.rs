//! Changes an assignment, a variable at a time, until it meets some requirements.
//!
//! Each step takes a broken requirement, and makes the change to one of its variables that does the
//! least harm elsewhere. Where no change helps, that requirement weighs more from then on (Morris's
//! breakout). Requirements can be added one by one, so that an assignment is pushed as far as it goes.

use querent_vocabulary::{Assignment, Network, Value, VarId, Vocabulary};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::{Random, Requirement, Values};

/// A step weighs at most so many changes.
const MOVES: usize = 24;
/// A step looks at no more of a requirement's variables than this.
const VARIABLES: usize = 24;
/// A variable that was changed stays as it is for so many steps, or the next would undo the last.
const TENURE: usize = 2;

/// An assignment, and the requirements on it.
pub struct Repair<'a> {
    vocabulary: &'a Vocabulary,
    values: Vec<Option<Value>>,
    entries: Vec<Entry<'a>>,
    /// By variable, ascending.
    entries_of: Vec<Vec<usize>>,
    /// Every broken entry, and some that are mended by now.
    broken: Vec<usize>,
    /// The changes of the current attempt, each with the value from before.
    trail: Vec<(VarId, Value)>,
    work: usize,
}

struct Entry<'a> {
    requirement: Box<dyn Checked + 'a>,
    variables: Vec<VarId>,
    excess: i64,
    weight: f32,
    is_listed: bool,
}

/// The part of [`Requirement`] that can be boxed.
trait Checked {
    fn excess(&self, vocabulary: &Vocabulary, values: &Values) -> i64;

    fn tells_apart(&self, one: Value, other: Value) -> bool;
}

#[derive(Clone, Copy)]
struct Move {
    variable: VarId,
    value: Value,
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
        variables.iter().for_each(|variable| self.entries_of[variable.index()].push(number));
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
        network.restrictions().for_each(|restriction| self.require(restriction));
        network.sums().for_each(|sum| self.require(sum));
        network.bounds().for_each(|bound| self.require(bound));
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
        for (variable, value) in std::mem::take(&mut self.trail).into_iter().rev() {
            self.change(Move { variable, value });
        }
        false
    }

    /// Says whether so many `steps` meet all the requirements.
    pub fn mend(&mut self, steps: usize, random: &mut Random) -> bool {
        self.trail.clear();
        let mut weighted = Vec::new();
        for _ in 0..steps {
            let Some(number) = self.pick_broken(random) else { break };
            weighted.extend(self.step(number, random).then_some(number));
        }
        weighted.into_iter().for_each(|number| self.entries[number].weight = 1.0);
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
        /// At first a requirement counts for so many wishes.
        const FIRMNESS: f32 = 3.0;
        let mut worths = vec![f32::INFINITY; self.entries.len()];
        self.entries.iter_mut().for_each(|entry| entry.weight = FIRMNESS);
        for (wish, worth) in wishes {
            self.require(wish);
            worths.push(worth);
        }
        let mut best = (f32::INFINITY, self.assignment());
        for _ in 0..steps {
            let broken = self.broken.iter().filter(|&&it| self.entries[it].excess > 0);
            let loss: f32 = broken.map(|&it| worths[it]).sum();
            if loss < best.0 {
                best = (loss, self.assignment());
            }
            let Some(number) = self.pick_broken(random) else { break };
            self.step(number, random);
        }
        best.1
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
        let is_stuck = best.is_none_or(|(_, harm)| harm >= 0.0);
        if is_stuck {
            self.entries[number].weight += 1.0;
        }
        if let Some((chosen, _)) = best {
            self.trail.extend(self.values[chosen.variable.index()].map(|it| (chosen.variable, it)));
            self.change(chosen);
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

    /// With what it adds to the weighted penalties.
    fn best_move(&mut self, number: usize, random: &mut Random) -> Option<(Move, f32)> {
        let mut moves = self.moves_for(number, random);
        moves.shuffle(random);
        let weighed = moves.into_iter().take(MOVES).map(|it| (it, self.harm(it)));
        weighed.min_by(|(_, one), (_, other)| one.total_cmp(other))
    }

    /// The changes that bring an entry closer, or failing that, those that take it no further away.
    fn moves_for(&mut self, number: usize, random: &mut Random) -> Vec<Move> {
        let Entry { requirement, variables, excess, .. } = &self.entries[number];
        let recent = &self.trail[self.trail.len().saturating_sub(TENURE)..];
        let mut closer = Vec::new();
        let mut level = Vec::new();
        for (looked_at, &variable) in rotated(variables, random).enumerate() {
            let Some(old) = self.values[variable.index()] else { continue };
            if looked_at >= VARIABLES && !closer.is_empty() {
                break;
            } else if recent.iter().any(|&(changed, _)| changed == variable) {
                continue;
            }
            let enough = closer.len() + MOVES;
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

/// Any values for `variables`.
pub fn random_assignment(
    vocabulary: &Vocabulary,
    variables: &[VarId],
    random: &mut Random,
) -> Assignment {
    let pair =
        |&variable: &VarId| Some((variable, *vocabulary.domain(variable).values().choose(random)?));
    variables.iter().filter_map(pair).collect()
}

/// It grows ever more slowly, so that a sum of large numbers does not outweigh all else.
fn penalty(excess: i64) -> f32 {
    (excess as f32).sqrt()
}

/// All of `items`, from a random one on.
fn rotated<'a, T>(items: &'a [T], random: &mut Random) -> impl Iterator<Item = &'a T> + use<'a, T> {
    let (early, late) = items.split_at(random.random_range(0..items.len().max(1)));
    late.iter().chain(early)
}

impl<R: Requirement> Checked for R {
    fn excess(&self, vocabulary: &Vocabulary, values: &Values) -> i64 {
        Requirement::excess(self, vocabulary, values)
    }

    fn tells_apart(&self, one: Value, other: Value) -> bool {
        Requirement::tells_apart(self, one, other)
    }
}
