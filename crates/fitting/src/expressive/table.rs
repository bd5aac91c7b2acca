//! Enumerates a context's concepts by size, and keeps the first for each set of instances.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashTable;
use itertools::Itertools;
use querent_ontology::{Concept, Effort, GaveUp};
use rustc_hash::FxBuildHasher;

use super::bits;
use super::quantifier::{Quantifier, Step};
use super::space::{Context, Space};
use crate::Language;

/// Sizes are below this.
pub const LEVELS: usize = 10;
/// The most words in all tables, and in the thresholds of one property in one context.
const WORDS: usize = 1 << 26;
const THRESHOLD_WORDS: usize = 1 << 15;

/// The concepts of one size that no smaller one agrees with.
#[derive(Default)]
pub struct Level {
    /// Whether it has them all.
    pub is_complete: bool,
    /// The steps that it took, with those for the fillers.
    pub cost: usize,
    /// Whether it has all that can be made of the parts that there are.
    is_finished: bool,
    width: usize,
    sets: Vec<u64>,
    terms: Vec<Term>,
    leaves: Vec<Concept>,
    index: HashTable<u32>,
}

/// Parts are given by their positions in their levels.
#[derive(Clone, Copy)]
enum Term {
    Leaf,
    Not(u32),
    Join { is_and: bool, left_size: u8, left: u32, right: u32 },
    Restrict { quantifier: Quantifier, step: u32, filler: u32 },
}

struct Builder<'a> {
    space: &'a Space<'a>,
    context: &'a Context,
    lower: Vec<&'a Level>,
    level: Level,
    effort: Effort,
}

impl Space<'_> {
    /// It is empty if the one below ran out of steps.
    pub fn level<'c>(&'c self, context: &'c Context, size: usize) -> &'c Level {
        context.levels[size].get_or_init(|| {
            let lower = (1..size).map(|size| self.level(context, size)).collect_vec();
            let level = Level { width: context.all.len(), is_complete: true, ..Level::default() };
            let mut builder = Builder {
                space: self,
                context,
                lower,
                level,
                effort: Effort::new(self.allowance, self.stop),
            };
            let may_go_on = builder.lower.iter().skip(1).all(|level| level.is_finished);
            let built = match size {
                _ if (self.stop)() => return Level::default(),
                1 => builder.leaves(),
                _ if may_go_on => builder.compounds(size),
                _ => return Level::default(),
            };
            builder.level.is_finished = built.is_ok();
            builder.level.is_complete &=
                built.is_ok() && builder.lower.iter().all(|it| it.is_complete);
            builder.level.cost += (self.allowance - builder.effort.left()) as usize;
            builder.level
        })
    }

    pub fn concept(&self, context: &Context, size: usize, position: usize) -> Concept {
        let level = self.level(context, size);
        let part = |size, position: u32| self.concept(context, size, position as usize);
        match level.terms[position] {
            Term::Leaf => level.leaves[position].clone(),
            Term::Not(other) => !part(size - 1, other),
            Term::Join { is_and, left_size, left, right } => {
                let parts =
                    [part(left_size.into(), left), part(size - 1 - usize::from(left_size), right)];
                if is_and { Concept::and(parts) } else { Concept::or(parts) }
            }
            Term::Restrict { quantifier, step, filler } => {
                let step = &self.steps(context)[step as usize];
                quantifier
                    .concept(step.role, self.concept(self.onward(step), size - 1, filler as usize))
            }
        }
    }
}

impl Level {
    pub fn len(&self) -> usize {
        self.terms.len()
    }

    pub fn sets(&self) -> impl Iterator<Item = &[u64]> {
        self.sets.chunks_exact(self.width.max(1))
    }

    pub fn leaf(&self, leaf: &Concept) -> Option<&[u64]> {
        self.leaves.iter().position(|it| it == leaf).map(|position| self.set(position as u32))
    }

    fn set(&self, position: u32) -> &[u64] {
        &self.sets[position as usize * self.width..][..self.width]
    }

    fn contains(&self, hash: u64, set: &[u64]) -> bool {
        self.index.find(hash, |&position| self.set(position) == set).is_some()
    }
}

impl Builder<'_> {
    fn leaves(&mut self) -> Result<(), GaveUp> {
        let (Space { world, data, language, labels, .. }, Context { nodes, all, .. }) =
            (self.space, self.context);
        let labels = std::ptr::eq(self.context, self.space.examples()).then_some(*labels);
        let mut add = |leaf, set: &[u64]| {
            let is_new = self.insert(Term::Leaf, set);
            self.level.leaves.extend((is_new == Ok(true)).then_some(leaf));
            self.level.is_complete &= is_new.is_ok();
        };
        let none = bits::minus(all, all);
        add(Concept::Top, all);
        if language.has_negation() {
            add(Concept::Bottom, &none);
        }
        let mut members = BTreeMap::<_, Vec<_>>::new();
        for (at, &node) in nodes.iter().enumerate() {
            world
                .graph
                .classes(node)
                .iter()
                .for_each(|&class| members.entry(class).or_default().push(at));
        }
        for (class, members) in members {
            let mut set = none.clone();
            members.into_iter().for_each(|at| bits::insert(&mut set, at));
            add(Concept::Class(class), &set);
        }
        let has_all_tests = data.tests(nodes, labels, (THRESHOLD_WORDS / all.len()).max(32), add);
        self.level.cost += nodes.len() + self.level.sets.len();
        has_all_tests.then_some(()).ok_or(GaveUp)
    }

    fn compounds(&mut self, size: usize) -> Result<(), GaveUp> {
        let (space, all) = (self.space, &self.context.all);
        if space.language.has_negation() {
            for (set, position) in self.lower[size - 2].sets().zip(0..) {
                self.add(Term::Not(position), &bits::minus(all, set))?;
            }
        }
        let steps = space.steps(self.context);
        let (mut fillers, mut paid) = (Vec::new(), Vec::new());
        for step in steps {
            if self.level.cost as u64 > 4 * space.allowance {
                break;
            }
            let level = space.level(space.onward(step), size - 1);
            self.level.cost +=
                4 * step.cost() + if paid.contains(&step.onward) { 0 } else { level.cost };
            paid.push(step.onward);
            fillers.push(level);
        }
        self.level.is_complete &=
            fillers.len() == steps.len() && fillers.iter().all(|it| it.is_complete);
        // Role by role, a cut would leave the last ones out altogether.
        for filler in 0..fillers.iter().map(|it| it.len() as u32).max().unwrap_or(0) {
            for ((step, level), number) in
                steps.iter().zip(&fillers).zip(0..).filter(|it| filler < it.0.1.len() as u32)
            {
                self.restrictions(step, level.set(filler), |quantifier| Term::Restrict {
                    quantifier,
                    step: number,
                    filler,
                })?;
            }
        }
        let mut joined = all.clone();
        for left_size in 1..=(size - 1) / 2 {
            let (lefts, rights) = (self.lower[left_size - 1], self.lower[size - 2 - left_size]);
            for (one, left) in lefts.sets().zip(0..) {
                let start = if 2 * left_size + 1 == size { left as usize + 1 } else { 0 };
                for (other, right) in rights.sets().zip(0..).skip(start) {
                    for is_and in space.language.joins() {
                        for ((word, a), b) in joined.iter_mut().zip(one).zip(other) {
                            *word = if is_and { a & b } else { a | b };
                        }
                        self.add(
                            Term::Join { is_and, left_size: left_size as u8, left, right },
                            &joined,
                        )?;
                    }
                }
            }
        }
        Ok(())
    }

    fn restrictions(
        &mut self,
        step: &Step,
        filler: &[u64],
        term: impl Fn(Quantifier) -> Term,
    ) -> Result<(), GaveUp> {
        let (language, all) = (self.space.language, &self.context.all);
        self.effort.spend(2 * step.cost())?;
        self.add(term(Quantifier::SOME), &Quantifier::SOME.apply(step, filler))?;
        if language.has_negation() {
            self.add(term(Quantifier::ONLY), &Quantifier::ONLY.apply(step, filler))?;
        }
        if language.has_counting() {
            let counts = (0..step.sources())
                .map(|at| (step.count(at, filler).min(Language::MOST), at))
                .sorted_unstable()
                .collect_vec();
            let mut fewer = bits::minus(all, all);
            for (these, next) in counts.chunk_by(|a, b| a.0 == b.0).tuple_windows() {
                these.iter().for_each(|it| bits::insert(&mut fewer, it.1));
                let least = (these[0].0 + next[0].0).div_ceil(2);
                self.add(term(Quantifier::at_least(least)), &bits::minus(all, &fewer))?;
                self.add(term(Quantifier::fewer_than(least)), &fewer)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, term: Term, set: &[u64]) -> Result<(), GaveUp> {
        self.effort.spend(2 + set.len() / 4)?;
        self.insert(term, set).map(drop)
    }

    /// Says whether it is new.
    fn insert(&mut self, term: Term, set: &[u64]) -> Result<bool, GaveUp> {
        let hash = FxBuildHasher.hash_one(set);
        if self.lower.iter().any(|level| level.contains(hash, set))
            || self.level.contains(hash, set)
        {
            return Ok(false);
        } else if self.space.words.fetch_add(set.len() + 4, Relaxed) > WORDS {
            return Err(GaveUp);
        }
        let Level { sets, terms, index, width, .. } = &mut self.level;
        sets.extend(set);
        index.insert_unique(hash, terms.len() as u32, |&it| {
            FxBuildHasher.hash_one(&sets[it as usize * *width..][..*width])
        });
        terms.push(term);
        Ok(true)
    }
}
