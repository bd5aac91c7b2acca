//! Builds the bias from a language and from candidates that are given outright.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::kind::Placement;
use super::{Bias, Kind, Relation, RelationId};
use crate::language::{self, Expr, check_condition};
use crate::limits::{self, ARITY};
use crate::{BitSet, Domain, Ground, Mistake, Scope, VarId, Vocabulary};

/// Collects relations and candidates. Each call that adds some is one *entry*, counted from 0.
pub struct BiasBuilder<'a> {
    vocabulary: &'a Vocabulary,
    relations: Vec<Relation>,
    relation_ids: FxHashMap<Expr, RelationId>,
    /// For each relation, the entry that brought it.
    origins: Vec<usize>,
    entries: usize,
    /// The relations of the language, and the variables that each letter can stand for.
    language: Vec<(RelationId, Vec<BitSet>)>,
    outright: BTreeMap<Scope, Vec<Placement>>,
}

/// The kinds so far, by their placements and domains, and the tuples in their tables.
#[derive(Default)]
struct Kinds {
    list: Vec<Kind>,
    numbers: FxHashMap<(Vec<Placement>, Vec<usize>), Option<u32>>,
    tuples: usize,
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
        let parsed = language::relation(self.vocabulary, text)?;
        // A relation is well formed if each letter can be a number or a label.
        let any = [
            Domain::new(vec![0], false),
            Domain::new((0..=self.vocabulary.labels().len() as i64).collect(), true),
        ];
        let typed =
            |labelled: usize| check_condition(&parsed.expr, &|slot| &any[labelled >> slot & 1]);
        if !(1..1 << parsed.narrowed.len()).any(|labelled| typed(labelled).is_ok()) {
            typed(0).map_err(|cause| Mistake::new(0, cause))?;
        }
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
        self.language.push((relation, masks));
        self.entries += 1;
        Ok(())
    }

    /// Adds the candidates that a statement stands for: `x[i] < x[i + 1] for i in 0..7`.
    pub fn add_candidates(&mut self, statement: &str) -> Result<(), Mistake> {
        let vocabulary = self.vocabulary;
        for ground in language::statement(vocabulary, statement)? {
            let Ground::Condition(condition) = ground else {
                return Err(Mistake::new(0, "a limit of this kind cannot be a candidate"));
            };
            let slots = condition.slots();
            if !(1..=ARITY).contains(&slots.len()) {
                let message =
                    format!("a candidate has 1 to {ARITY} variables, not {}", slots.len());
                return Err(Mistake::new(0, message));
            }
            let letter = |slot| char::from(b'a' + slot as u8).to_string();
            let relation =
                self.intern(condition.over(&slots), |expr| expr.show(vocabulary, &letter));
            let order = slots
                .iter()
                .map(|slot| slots.iter().filter(|&other| other < slot).count())
                .collect();
            let scope = slots.into_iter().map(VarId).collect::<Scope>().sorted();
            self.outright.entry(scope).or_default().push((relation, order));
        }
        self.entries += 1;
        Ok(())
    }

    /// Tabulates each kind of scope once.
    pub fn build(self) -> Result<Bias, BiasError> {
        let vocabulary = self.vocabulary;
        let profiles = self.profiles();
        let mut kinds = Kinds::default();
        let mut by_profile = FxHashMap::default();
        let mut scopes = Vec::new();
        for scope in self.scopes()? {
            let outright = self.outright.get(&scope).map_or(&[][..], Vec::as_slice);
            let profile: [_; ARITY] =
                std::array::from_fn(|slot| scope.get(slot).map(|v| profiles[v.index()]));
            let kind = match by_profile.entry((profile, outright)) {
                Entry::Occupied(seen) => *seen.get(),
                Entry::Vacant(new) => *new.insert(self.kind(scope, outright, &mut kinds)?),
            };
            scopes.extend(kind.map(|kind| (scope, kind)));
        }
        Ok(Bias::new(vocabulary.len(), self.relations, kinds.list, scopes))
    }

    /// The number of the scope's kind, if it has any candidate.
    fn kind(
        &self,
        scope: Scope,
        outright: &[Placement],
        kinds: &mut Kinds,
    ) -> Result<Option<u32>, BiasError> {
        let placements = self.placements(scope).chain(outright.iter().cloned()).collect_vec();
        let content = (
            placements,
            scope.iter().map(|&variable| self.vocabulary.domain_id(variable)).collect(),
        );
        if content.0.is_empty() || kinds.numbers.contains_key(&content) {
            return Ok(kinds.numbers.get(&content).copied().flatten());
        }
        let kind =
            Kind::build(self.vocabulary, scope, &self.relations, &content.0, &mut kinds.tuples)
                .map_err(|(relation, message)| self.blame(relation, message))?;
        let number = (!kind.candidates.is_empty()).then_some(kinds.list.len() as u32);
        kinds.list.extend(number.map(|_| kind));
        kinds.numbers.insert(content, number);
        Ok(number)
    }

    fn intern(&mut self, expr: Expr, text: impl FnOnce(&Expr) -> String) -> RelationId {
        *self.relation_ids.entry(expr).or_insert_with_key(|expr| {
            self.relations.push(Relation { text: text(expr), expr: expr.clone() });
            self.origins.push(self.entries);
            RelationId(self.relations.len() as u32 - 1)
        })
    }

    fn blame(&self, relation: RelationId, message: String) -> BiasError {
        BiasError { entry: self.origins[relation.0 as usize], message }
    }

    /// Numbers the variables, alike for those that the language cannot tell apart.
    fn profiles(&self) -> Vec<usize> {
        let mut numbers = FxHashMap::default();
        let number = |variable: VarId| {
            let masks = self.language.iter().flat_map(|(_, masks)| masks);
            let member = masks.map(|mask| mask.contains(variable.index())).collect_vec();
            let next = numbers.len();
            *numbers.entry((self.vocabulary.domain_id(variable), member)).or_insert(next)
        };
        self.vocabulary.variables().map(number).collect()
    }

    /// The sets of variables that may have a candidate, ascending.
    fn scopes(&self) -> Result<Vec<Scope>, BiasError> {
        let mut scopes = self.outright.keys().copied().collect_vec();
        for (relation, masks) in self.language.iter().unique_by(|(_, masks)| masks) {
            // Letters with equal masks choose their variables as a set, not in every order.
            let choices = masks
                .iter()
                .unique()
                .map(|mask| (mask, masks.iter().filter(|&other| other == mask).count()))
                .collect_vec();
            let binomial = |n: usize, k: usize| {
                (0..k).map(|i| n.saturating_sub(i) as f64 / (i + 1) as f64).product::<f64>()
            };
            let count: f64 = choices
                .iter()
                .map(|&(mask, letters)| binomial(mask.count_ones(..), letters))
                .product();
            if count + scopes.len() as f64 > limits::SCOPES as f64 {
                let message = format!(
                    "this relation has {count:.0} scopes, which takes the bias past the limit of \
                     {}; narrow it with `for a in ..`, or list `candidates`",
                    limits::SCOPES
                );
                return Err(self.blame(*relation, message));
            }
            extend(&choices, &mut Vec::new(), 0, &mut scopes);
        }
        scopes.sort_unstable();
        scopes.dedup();
        Ok(scopes)
    }

    /// The language's relations that suit `scope`. Those that need no reordering come first.
    fn placements(&self, scope: Scope) -> impl Iterator<Item = Placement> {
        let orders = (0..scope.len()).permutations(scope.len());
        orders.cartesian_product(&self.language).filter_map(move |(order, (relation, masks))| {
            let variable = |slot: usize| scope[order[slot]];
            let expr = &self.relations[relation.0 as usize].expr;
            let suits = masks.len() == scope.len()
                && masks
                    .iter()
                    .enumerate()
                    .all(|(slot, mask)| mask.contains(variable(slot).index()))
                && check_condition(expr, &|slot| self.vocabulary.domain(variable(slot as usize)))
                    .is_ok();
            suits.then_some((*relation, order))
        })
    }
}

/// Adds every way to complete `chosen`, of which `taken` come from the first of `choices`.
fn extend(
    choices: &[(&BitSet, usize)],
    chosen: &mut Vec<VarId>,
    taken: usize,
    scopes: &mut Vec<Scope>,
) {
    match choices {
        [] => scopes.push(chosen.iter().copied().collect::<Scope>().sorted()),
        [(_, letters), rest @ ..] if taken == *letters => extend(rest, chosen, 0, scopes),
        [(mask, _), ..] => {
            let after = chosen.last().copied().filter(|_| taken > 0);
            for variable in
                mask.ones().map(|index| VarId(index as u32)).filter(|&v| Some(v) > after)
            {
                if !chosen.contains(&variable) {
                    chosen.push(variable);
                    extend(choices, chosen, taken + 1, scopes);
                    chosen.pop();
                }
            }
        }
    }
}
