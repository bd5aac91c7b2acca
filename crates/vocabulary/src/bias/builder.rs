//! Builds the bias from a language and from candidates that are given outright.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::index::{Bias, KindedScope};
use super::kind::{Blame, Kind, Placement};
use super::relation::{Relation, RelationId};
use super::scopes::{Letters, ScopeList};
use crate::language::{self, Expr, check_condition, mistake};
use crate::limits::{self, ARITY};
use crate::stop::{Poller, Unfinished, to_the_end};
use crate::{BitSet, Domain, Ground, Mistake, Scope, VarId, Vocabulary};

/// Collects relations and candidates. Each call that adds some is one *entry*, counted from 0.
pub struct BiasBuilder<'a> {
    vocabulary: &'a Vocabulary,
    relations: Vec<Relation>,
    relation_ids: FxHashMap<Expr, RelationId>,
    /// For each relation, the entry that brought it.
    origins: Vec<usize>,
    entries: usize,
    language: Vec<Offered>,
    outright: BTreeMap<Scope, Vec<Placement>>,
}

/// A relation of the language.
struct Offered {
    relation: RelationId,
    /// For each letter, the variables that it can stand for.
    masks: Vec<BitSet>,
}

/// The kinds so far.
#[derive(Default)]
struct Kinds {
    list: Vec<Kind>,
    /// `None` if no placement is a candidate.
    numbers: FxHashMap<KindKey, Option<u32>>,
    /// In all their tables, towards the limit.
    tuples: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct KindKey {
    placements: Vec<Placement>,
    domains: Vec<usize>,
}

/// Why a bias cannot be built.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct BiasError {
    /// The entry that is to blame.
    pub entry: usize,
    /// The cause.
    pub message: String,
}

impl<'a> BiasBuilder<'a> {
    /// The language of the published learners, when none is given.
    pub const COMPARISONS: [&'static str; 6] =
        ["a == b", "a != b", "a < b", "a > b", "a <= b", "a >= b"];

    /// A builder with no entries.
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self {
            vocabulary,
            relations: Vec::new(),
            relation_ids: FxHashMap::default(),
            origins: Vec::new(),
            entries: 0,
            language: Vec::new(),
            outright: BTreeMap::new(),
        }
    }

    /// Adds a relation on every tuple that it suits: `a < b`, or `a < b for a in start, b in end`.
    pub fn add_relation(&mut self, text: &str) -> Result<(), Mistake> {
        to_the_end(|stop| self.add_relation_until(text, stop))
    }

    /// The same as [`Self::add_relation`], unless `stop` becomes true.
    pub fn add_relation_until(
        &mut self,
        text: &str,
        stop: &dyn Fn() -> bool,
    ) -> Result<(), Unfinished<Mistake>> {
        let parsed = language::relation(self.vocabulary, text, &Poller::new(stop))?;
        self.check_types(&parsed.expr, parsed.narrowed.len()).map_err(|cause| mistake(0, cause))?;
        let mask = |narrowed: Option<Vec<VarId>>| {
            let mut mask = BitSet::with_capacity(self.vocabulary.len());
            match narrowed {
                Some(variables) => mask.extend(variables.into_iter().map(VarId::index)),
                None => mask.insert_range(..),
            }
            mask
        };
        let masks = parsed.narrowed.into_iter().map(mask).collect();
        let relation = self.intern(parsed.expr, |_| parsed.text);
        self.language.push(Offered { relation, masks });
        self.entries += 1;
        Ok(())
    }

    /// Adds the candidates that a statement stands for: `x[i] < x[i + 1] for i in 0..7`.
    pub fn add_candidates(&mut self, statement: &str) -> Result<(), Mistake> {
        to_the_end(|stop| self.add_candidates_until(statement, stop))
    }

    /// The same as [`Self::add_candidates`], unless `stop` becomes true. Then the builder may have
    /// a part of the statement.
    pub fn add_candidates_until(
        &mut self,
        statement: &str,
        stop: &dyn Fn() -> bool,
    ) -> Result<(), Unfinished<Mistake>> {
        let poller = Poller::new(stop);
        for ground in language::statement(self.vocabulary, statement, &poller)? {
            poller.poll(1)?;
            self.add_candidate(ground).map_err(|cause| mistake(0, cause))?;
        }
        self.entries += 1;
        Ok(())
    }

    /// Tabulates each kind of scope once.
    pub fn build(self) -> Result<Bias, BiasError> {
        to_the_end(|stop| self.build_until(stop))
    }

    /// The same as [`Self::build`], unless `stop` becomes true.
    pub fn build_until(self, stop: &dyn Fn() -> bool) -> Result<Bias, Unfinished<BiasError>> {
        let poller = &Poller::new(stop);
        let profiles = self.profiles(poller)?;
        let mut kinds = Kinds::default();
        let mut by_profile = FxHashMap::default();
        let listed = self.scopes(poller)?;
        let mut scopes = Vec::with_capacity(listed.len());
        for scope in listed.into_groups().flatten() {
            poller.poll(1)?;
            let outright = self.outright.get(&scope).map(Vec::as_slice).unwrap_or_default();
            let profile: [_; ARITY] =
                std::array::from_fn(|slot| scope.get(slot).map(|it| profiles[it.index()]));
            let kind = match by_profile.entry((profile, outright)) {
                Entry::Occupied(seen) => *seen.get(),
                Entry::Vacant(new) => *new.insert(self.kind(scope, outright, &mut kinds, poller)?),
            };
            if let Some(kind) = kind {
                scopes.push(KindedScope { scope, kind });
            }
        }
        Ok(Bias::new(self.vocabulary.len(), self.relations, kinds.list, scopes, poller)?)
    }

    /// A relation is well formed if it is for some choice of numbers and labels for its letters.
    fn check_types(&self, relation: &Expr, letters: usize) -> Result<(), &'static str> {
        let numbers = Domain::new(vec![0], false);
        let labels = Domain::new((0..=self.vocabulary.labels().len() as i64).collect(), true);
        // A choice has a bit for each letter that is a label.
        let check = |choice: usize| {
            check_condition(relation, &|slot| {
                if choice >> slot & 1 == 1 { &labels } else { &numbers }
            })
        };
        if (1..1 << letters).any(|choice| check(choice).is_ok()) { Ok(()) } else { check(0) }
    }

    fn add_candidate(&mut self, ground: Ground) -> Result<(), String> {
        let Ground::Condition(condition) = ground else {
            return Err("a limit of this kind cannot be a candidate".into());
        };
        let slots = condition.slots();
        if !(1..=ARITY).contains(&slots.len()) {
            return Err(format!("a candidate has 1 to {ARITY} variables, not {}", slots.len()));
        }

        let vocabulary = self.vocabulary;
        let letter = |slot| char::from(b'a' + slot as u8).to_string();
        let relation = self.intern(condition.over(&slots), |expr| expr.show(vocabulary, &letter));
        let place = |slot| slots.iter().filter(|&other| other < slot).count();
        let order = slots.iter().map(place).collect();
        let scope = slots.into_iter().map(VarId).collect::<Scope>().sorted();
        self.outright.entry(scope).or_default().push(Placement { relation, order });
        Ok(())
    }

    /// The number of the scope's kind, if it has any candidate.
    fn kind(
        &self,
        scope: Scope,
        outright: &[Placement],
        kinds: &mut Kinds,
        poller: &Poller,
    ) -> Result<Option<u32>, Unfinished<BiasError>> {
        poller.poll(self.language.len())?;
        let placements = self.placements(scope).chain(outright.iter().cloned()).collect_vec();
        if placements.is_empty() {
            return Ok(None);
        }
        let domains = scope.iter().map(|&variable| self.vocabulary.domain_id(variable)).collect();
        let key = KindKey { placements, domains };
        if let Some(&known) = kinds.numbers.get(&key) {
            return Ok(known);
        }

        let Self { vocabulary, relations, .. } = self;
        let kind =
            Kind::build(vocabulary, scope, relations, &key.placements, &mut kinds.tuples, poller)
                .map_err(|error| error.map_refusal(|blame| self.error(blame)))?;
        let mut number = None;
        if !kind.candidates.is_empty() {
            number = Some(kinds.list.len() as u32);
            kinds.list.push(kind);
        }
        kinds.numbers.insert(key, number);
        Ok(number)
    }

    fn intern(&mut self, expr: Expr, text: impl FnOnce(&Expr) -> String) -> RelationId {
        *self.relation_ids.entry(expr).or_insert_with_key(|expr| {
            self.relations.push(Relation { text: text(expr), expr: expr.clone() });
            self.origins.push(self.entries);
            RelationId(self.relations.len() as u32 - 1)
        })
    }

    fn error(&self, blame: Blame) -> BiasError {
        BiasError { entry: self.origins[blame.relation.index()], message: blame.message }
    }

    /// Numbers the variables, alike for those that the language cannot tell apart.
    fn profiles(&self, poller: &Poller) -> Result<Vec<usize>, Unfinished<BiasError>> {
        let mut numbers = FxHashMap::default();
        let number = |variable: VarId| {
            let masks = self.language.iter().flat_map(|offered| &offered.masks);
            let member = masks.map(|mask| mask.contains(variable.index())).collect_vec();
            let next = numbers.len();
            *numbers.entry((self.vocabulary.domain_id(variable), member)).or_insert(next)
        };
        Ok(poller.collect(self.vocabulary.variables().map(number))?)
    }

    /// The sets of variables that may have a candidate.
    fn scopes(&self, poller: &Poller) -> Result<ScopeList, Unfinished<BiasError>> {
        let mut scopes = ScopeList::new(self.vocabulary.len());
        for &scope in self.outright.keys() {
            scopes.add(scope);
        }
        for offered in self.language.iter().unique_by(|offered| &offered.masks) {
            let letters = Letters::of(&offered.masks);
            let count: f64 = letters.iter().map(Letters::choices).product();
            if count + scopes.len() as f64 > limits::SCOPES as f64 {
                let message = format!(
                    "this relation has {count:.0} scopes, which takes the bias past the limit of \
                     {}; narrow it with `for a in ..`, or list `candidates`",
                    limits::SCOPES
                );
                let blame = Blame { relation: offered.relation, message };
                return Err(Unfinished::Refused(self.error(blame)));
            }
            scopes.add_all(&letters, poller)?;
        }
        Ok(scopes)
    }

    /// The language's relations that suit `scope`. Those that need no reordering come first.
    fn placements(&self, scope: Scope) -> impl Iterator<Item = Placement> {
        let orders = (0..scope.len()).permutations(scope.len());
        orders
            .cartesian_product(&self.language)
            .filter(move |(order, offered)| {
                self.suits(offered, order.iter().map(|&place| scope[place]).collect())
            })
            .map(|(order, offered)| Placement { relation: offered.relation, order })
    }

    /// Whether the letters of a relation can stand for these `variables`, in this order.
    fn suits(&self, offered: &Offered, variables: Scope) -> bool {
        let expr = &self.relations[offered.relation.index()].expr;
        let domain = |slot| self.vocabulary.domain(variables[slot as usize]);
        let mut pairs = offered.masks.iter().zip(variables.iter());
        offered.masks.len() == variables.len()
            && pairs.all(|(mask, variable)| mask.contains(variable.index()))
            && check_condition(expr, &domain).is_ok()
    }
}
