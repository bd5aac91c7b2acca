//! Constraints as a learner hands them over: spelled out, and apart from any bias.

use querent_oracle::{Rule, Stated};
use querent_vocabulary::limits::ARITY;
use querent_vocabulary::{
    Bias, Bound, Constraint, Expr, Ground, Interval, Network, VarId, Vocabulary,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// Some constraints.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claims {
    /// Those on one to four variables.
    pub relations: Vec<Stated>,
    /// The limits on quantities.
    pub bounds: Vec<Bound>,
}

impl Claims {
    pub(crate) fn of(bias: &Bias, constraints: &[Constraint]) -> Self {
        let relations = constraints.iter().map(|&constraint| stated(bias, constraint)).collect();
        Self { relations, bounds: Vec::new() }
    }

    /// Adds a constraint. It is given back if it is neither a bound nor a relation on a few variables.
    pub fn add<'g>(
        &mut self,
        vocabulary: &Vocabulary,
        ground: &'g Ground,
    ) -> Result<(), &'g Ground> {
        match ground {
            Ground::Bound(bound) => self.bounds.push(bound.clone()),
            Ground::Condition(condition) => {
                let slots = condition.slots();
                if slots.len() > ARITY {
                    return Err(ground);
                }
                let relation = condition
                    .over(&slots)
                    .show(vocabulary, &|slot| char::from(b'a' + slot as u8).into());
                self.relations
                    .push(Stated { relation, scope: slots.into_iter().map(VarId).collect() });
            }
        }
        Ok(())
    }

    /// The number of constraints.
    pub fn len(&self) -> usize {
        self.relations.len() + self.bounds.len()
    }

    /// Whether there are no constraints.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds those of `other`.
    pub fn extend(&mut self, other: &Self) {
        self.relations.extend_from_slice(&other.relations);
        self.bounds.extend_from_slice(&other.bounds);
    }

    /// Drops what `known` says already: the same relation, or limits that are at least as tight.
    pub(crate) fn drop_known(&mut self, vocabulary: &Vocabulary, known: &Network) {
        let mut conditions = FxHashSet::default();
        let mut limits = FxHashMap::<_, Interval>::default();
        for ground in known.grounds() {
            match ground {
                Ground::Condition(condition) => {
                    conditions.insert(condition.canonical());
                }
                Ground::Bound(bound) => {
                    let both = limits.entry(&bound.quantity).or_default();
                    *both = both.and(bound.limits);
                }
            }
        }
        self.bounds.retain(|bound| {
            limits.get(&bound.quantity).is_none_or(|&known| known.and(bound.limits) != known)
        });
        if !conditions.is_empty() {
            self.relations.retain(|Stated { relation, scope }| {
                let condition = Expr::of_relation(vocabulary, relation, *scope);
                !condition.is_ok_and(|condition| conditions.contains(&condition.canonical()))
            });
        }
    }

    /// For a solver. The candidates of a `bias` use its tables.
    pub fn network(&self, vocabulary: &Vocabulary, bias: Option<&Bias>) -> Network {
        let mut network = Network::new(vocabulary);
        self.add_to(&mut network, vocabulary, bias);
        network
    }

    pub(crate) fn add_to(
        &self,
        network: &mut Network,
        vocabulary: &Vocabulary,
        bias: Option<&Bias>,
    ) {
        for Stated { relation, scope } in &self.relations {
            let added = match bias {
                Some(bias) => bias.add_to(network, vocabulary, relation, *scope),
                None => network.add_relation(vocabulary, relation, *scope),
            };
            if let Err(cause) = added {
                tracing::warn!("`{relation}` is left out: {cause}");
            }
        }
        for bound in &self.bounds {
            network.add_bound(vocabulary, bound.clone());
        }
    }
}

impl From<&Rule> for Claims {
    fn from(rule: &Rule) -> Self {
        Self { relations: rule.constraints.clone(), bounds: Vec::new() }
    }
}

/// A constraint, spelled out.
pub fn stated(bias: &Bias, Constraint { relation, scope }: Constraint) -> Stated {
    Stated { relation: bias.relation(relation).text().to_owned(), scope }
}
