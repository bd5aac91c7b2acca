//! The table of each context: the [enumeration](crate::enumeration) on its nodes, with sizes in
//! symbols. A level is built when it is first needed, by whichever thread needs it.

use std::hash::BuildHasher;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;
use querent_ontology::{Concept, Effort, GaveUp};
use rustc_hash::FxBuildHasher;

use super::space::{Context, Space, TableLevel};
use super::step::Step;
use crate::bits::{self, Bits};
use crate::data::Links;
use crate::enumeration::{
    Builder, Cursor, Entry, Junction, Level, Operands, Quantifier, Term, class_members,
};
use crate::language::Language;

/// The most words in all tables: half a gigabyte.
const MAX_WORDS: usize = 1 << 26;
/// The words that a concept takes beside its instances.
const WORDS_PER_TERM: usize = 4;
/// The most words for the thresholds of one property in one context.
const THRESHOLD_WORDS: usize = 1 << 15;
/// A property gets this many thresholds, however large the context.
const MIN_THRESHOLDS: usize = 32;
/// The tables of its fillers may cost a level this many times its own allowance. It is tuned.
const FILLER_SHARE: u64 = 4;

impl Space<'_> {
    /// The concepts of `size` symbols. There are none if the level below ran out of steps.
    pub fn level<'c>(&'c self, context: &'c Context, size: usize) -> &'c TableLevel {
        context.levels[size].get_or_init(|| self.build_level(context, size))
    }

    pub fn concept(&self, context: &Context, entry: Entry) -> Concept {
        let operand = |operand| self.concept(context, operand);
        let restriction = |quantifier: Quantifier, role: usize, filler| {
            let step = &self.steps(context)[role];
            quantifier.concept(step.role, self.concept(self.onward(step), filler))
        };
        self.level(context, entry.size()).concepts.concept(entry.position(), operand, restriction)
    }

    /// The instances of any concept.
    pub fn evaluate(&self, context: &Context, concept: &Concept) -> Bits {
        if let Some(quantifier) = Quantifier::of(concept)
            && let Some(role) = concept.role()
        {
            let Some(step) = self.step_along(context, role) else {
                return bits::of(context.nodes.len(), |_| quantifier.is_negated);
            };
            return step.apply(quantifier, &self.evaluate(self.onward(step), &concept.parts()[0]));
        }
        if let Some(junction) = Junction::of(concept) {
            let parts = concept.parts().iter().map(|part| self.evaluate(context, part));
            return parts.reduce(|one, other| junction.apply(&one, &other)).unwrap_or_default();
        }
        if let Concept::Not(inner) = concept {
            return bits::minus(&context.all, &self.evaluate(context, inner));
        }
        match self.level(context, 1).concepts.set_of_leaf(concept) {
            Some(instances) => instances.to_vec(),
            None => bits::of(context.nodes.len(), |at| self.world.has(context.nodes[at], concept)),
        }
    }

    fn build_level(&self, context: &Context, size: usize) -> TableLevel {
        let lower = (1..size).map(|size| self.level(context, size)).collect_vec();
        // Leaves that lack some thresholds are still worth building on.
        let may_go_on = lower.iter().skip(1).all(|level| level.is_finished);
        if (self.stop)() || !may_go_on {
            return TableLevel::default();
        }

        let level = TableLevel {
            concepts: Level::new(context.all.len()),
            is_complete: lower.iter().all(|level| level.is_complete),
            ..TableLevel::default()
        };
        let effort = Effort::new(self.allowance, self.stop);
        let mut builder =
            LevelBuilder { space: self, context, lower, fillers: Vec::new(), level, effort };
        let built = if size == 1 { builder.add_leaves() } else { builder.add_compounds(size) };

        let mut level = builder.level;
        level.is_finished = built.is_ok();
        level.is_complete &= built.is_ok();
        level.cost += (self.allowance - builder.effort.left()) as usize;
        level
    }
}

struct LevelBuilder<'a> {
    space: &'a Space<'a>,
    context: &'a Context,
    /// By size, from 1.
    lower: Vec<&'a TableLevel>,
    /// By step of the context, as far as they could be afforded: the level of its fillers.
    fillers: Vec<&'a TableLevel>,
    level: TableLevel,
    effort: Effort,
}

impl Builder for LevelBuilder<'_> {
    const JOIN_SIZE: usize = 1;

    fn add(&mut self, term: Term, instances: &[u64]) -> Result<(), GaveUp> {
        self.effort.spend(2 + instances.len() / 4)?;
        self.insert(term, instances)?;
        Ok(())
    }

    fn add_restrictions(&mut self, filler: Entry) -> Result<(), GaveUp> {
        let steps = self.space.steps(self.context);
        for (role, step) in steps.iter().enumerate().take(self.fillers.len()) {
            let fillers = &self.fillers[role].concepts;
            if filler.position() < fillers.len() {
                let term = |quantifier| Term::Restrict { quantifier, role: role as u32, filler };
                self.add_quantifiers(step, fillers.set(filler.position()), term)?;
            }
        }
        Ok(())
    }
}

impl LevelBuilder<'_> {
    fn add_leaves(&mut self) -> Result<(), GaveUp> {
        let space = self.space;
        let Context { nodes, all, .. } = self.context;
        self.add_leaf(Concept::Top, all);
        if space.language.has_negation() {
            self.add_leaf(Concept::Bottom, &bits::empty(nodes.len()));
        }
        for (class, members) in class_members(&space.world.graph, nodes) {
            if (space.stop)() {
                return Err(GaveUp);
            }
            self.add_leaf(Concept::Class(class), &bits::from_positions(nodes.len(), members));
        }

        let is_of_examples = std::ptr::eq(self.context, space.examples());
        let labels = is_of_examples.then_some(space.labels);
        let thresholds = (THRESHOLD_WORDS / all.len()).max(MIN_THRESHOLDS);
        let has_all_tests =
            space.data.tests(nodes, labels, thresholds, |test, set| self.add_leaf(test, set));
        self.level.cost += nodes.len() + self.level.concepts.len() * all.len();
        if has_all_tests { Ok(()) } else { Err(GaveUp) }
    }

    fn add_leaf(&mut self, leaf: Concept, instances: &[u64]) {
        match self.insert(Term::Leaf, instances) {
            Ok(true) => self.level.concepts.name_leaf(leaf),
            Ok(false) => {}
            Err(GaveUp) => self.level.is_complete = false,
        }
    }

    fn add_compounds(&mut self, size: usize) -> Result<(), GaveUp> {
        self.fetch_fillers(size - 1);
        let of_size_zero = Level::default();
        let lower = self.lower.iter().map(|level| &level.concepts);
        let levels = std::iter::once(&of_size_zero).chain(lower).collect_vec();
        let operands = Operands {
            language: self.space.language,
            all: &self.context.all,
            levels: &levels,
            fillers: self.fillers.iter().map(|level| level.concepts.len()).max().unwrap_or(0),
        };
        operands.combine(self, &mut Cursor::default())?;
        if size == Links::SYMBOLS {
            self.add_values();
        }
        Ok(())
    }

    /// They come after the restrictions on classes, and so lose a tie. If the steps run out, the
    /// level is still worth building on.
    fn add_values(&mut self) {
        let Context { nodes, all, .. } = self.context;
        for (value, holders) in self.space.values(self.context) {
            if self.effort.spend(2 + all.len() / 4).is_err() {
                self.level.is_complete = false;
                break;
            }
            self.add_leaf(
                value.clone(),
                &bits::from_positions(nodes.len(), holders.iter().copied()),
            );
        }
    }

    /// Gets the fillers of `size` for each step, and pays for each onward context once.
    fn fetch_fillers(&mut self, size: usize) {
        let space = self.space;
        let mut paid = Vec::new();
        for step in space.steps(self.context) {
            if self.level.cost as u64 > FILLER_SHARE * space.allowance {
                self.level.is_complete = false;
                break;
            }
            let fillers = space.level(space.onward(step), size);
            self.level.cost += 4 * step.cost();
            if !paid.contains(&step.onward) {
                self.level.cost += fillers.cost;
                paid.push(step.onward);
            }
            self.level.is_complete &= fillers.is_complete;
            self.fillers.push(fillers);
        }
    }

    /// Adds each restriction along `step` on one filler.
    fn add_quantifiers(
        &mut self,
        step: &Step,
        filler: &[u64],
        term: impl Fn(Quantifier) -> Term,
    ) -> Result<(), GaveUp> {
        let language = self.space.language;
        self.effort.spend(2 * step.cost())?;
        self.add(term(Quantifier::SOME), &step.apply(Quantifier::SOME, filler))?;
        if language.has_negation() {
            self.add(term(Quantifier::ONLY), &step.apply(Quantifier::ONLY, filler))?;
        }
        if !language.has_counting() {
            return Ok(());
        }

        // One bound is enough between each two counts that occur. It goes in the middle.
        let count = |at| step.count(at, filler).min(Language::MOST);
        let counts = (0..step.sources()).map(|at| (count(at), at)).sorted_unstable();
        let mut fewer = bits::empty(step.sources());
        for ((lower, at), (higher, _)) in counts.tuple_windows() {
            bits::insert(&mut fewer, at);
            if lower < higher {
                let least = (lower + higher).div_ceil(2);
                let enough = bits::minus(&self.context.all, &fewer);
                self.add(term(Quantifier::at_least(least)), &enough)?;
                self.add(term(Quantifier::fewer_than(least)), &fewer)?;
            }
        }
        Ok(())
    }

    /// Says whether it is new.
    fn insert(&mut self, term: Term, instances: &[u64]) -> Result<bool, GaveUp> {
        let hash = FxBuildHasher.hash_one(instances);
        let has_it = |level: &TableLevel| {
            let is_same = |&position: &u32| level.concepts.set(position as usize) == instances;
            level.index.find(hash, is_same).is_some()
        };
        if self.lower.iter().any(|level| has_it(level)) || has_it(&self.level) {
            return Ok(false);
        }
        if self.space.words.fetch_add(instances.len() + WORDS_PER_TERM, Relaxed) > MAX_WORDS {
            return Err(GaveUp);
        }

        let TableLevel { concepts, index, .. } = &mut self.level;
        let rehash = |&position: &u32| FxBuildHasher.hash_one(concepts.set(position as usize));
        index.insert_unique(hash, concepts.len() as u32, rehash);
        concepts.push(term, instances);
        Ok(true)
    }
}
