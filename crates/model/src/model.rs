//! Constraints by what they rest on, and what the whole does not promise.

use std::sync::Arc;

use itertools::Itertools;
use querent_config::Wish;
use querent_rules::{Rule, gather, gather_beside};
use querent_vocabulary::{Bound, Ground, Network, Vocabulary};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::basis::Basis;

/// A model of constraints, with its variables.
#[derive(Clone, Debug)]
pub struct Model {
    /// Its variables and its data.
    pub vocabulary: Arc<Vocabulary>,
    /// What it was told beforehand.
    pub known: Network,
    /// What the teacher's answers show.
    pub confirmed: Network,
    /// What is predicted, and not confirmed.
    pub presumed: Network,
    /// What the teacher is unsure of. It is not enforced.
    pub uncertain: Network,
    /// What every solution is priced by.
    pub wishes: Vec<Wish>,
    /// Whether its run came to an end.
    pub is_finished: bool,
    /// Whether `presumed` is enforced. What was expected halfway through a run is not.
    pub trusts_presumed: bool,
    /// What its run did not make sure of, each a sentence.
    pub caveats: Vec<String>,
    /// The answers behind it.
    pub basis: Option<Arc<dyn Basis>>,
}

/// What a constraint rests on. [`Model`] has a field for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Standing {
    Known,
    Confirmed,
    Presumed,
    Uncertain,
}

impl Standing {
    /// Each, the surest first.
    pub const ALL: [Self; 4] = [Self::Known, Self::Confirmed, Self::Presumed, Self::Uncertain];
    /// Those that come of a run.
    pub const LEARNED: [Self; 3] = [Self::Confirmed, Self::Presumed, Self::Uncertain];

    /// As in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Known => "known",
            Self::Confirmed => "confirmed",
            Self::Presumed => "presumed",
            Self::Uncertain => "uncertain",
        }
    }
}

impl Model {
    /// With no constraints.
    pub fn new(vocabulary: Arc<Vocabulary>) -> Self {
        let nothing = Network::new(&vocabulary);
        Self {
            vocabulary,
            known: nothing.clone(),
            confirmed: nothing.clone(),
            presumed: nothing.clone(),
            uncertain: nothing,
            wishes: Vec::new(),
            is_finished: true,
            trusts_presumed: true,
            caveats: Vec::new(),
            basis: None,
        }
    }

    /// The constraints with this standing.
    pub fn part(&self, standing: Standing) -> &Network {
        match standing {
            Standing::Known => &self.known,
            Standing::Confirmed => &self.confirmed,
            Standing::Presumed => &self.presumed,
            Standing::Uncertain => &self.uncertain,
        }
    }

    pub(crate) fn part_mut(&mut self, standing: Standing) -> &mut Network {
        match standing {
            Standing::Known => &mut self.known,
            Standing::Confirmed => &mut self.confirmed,
            Standing::Presumed => &mut self.presumed,
            Standing::Uncertain => &mut self.uncertain,
        }
    }

    /// Whether a solution has to meet the constraints with this standing.
    pub fn enforces(&self, standing: Standing) -> bool {
        match standing {
            Standing::Known | Standing::Confirmed => true,
            Standing::Presumed => self.trusts_presumed,
            Standing::Uncertain => false,
        }
    }

    /// The constraints that a solution has to meet.
    pub fn enforced(&self) -> impl Iterator<Item = &Network> {
        Standing::ALL.into_iter().filter(|&it| self.enforces(it)).map(|it| self.part(it))
    }

    /// The constraints with this standing, as few rules. They may lean on those that are surer.
    pub fn rules(&self, standing: Standing) -> Vec<Rule> {
        let own = self.part(standing);
        let grounds = with_both_limits(own);
        let beside = match standing {
            Standing::Known => return gather(&self.vocabulary, &grounds),
            Standing::Presumed => Some(&self.confirmed),
            Standing::Confirmed | Standing::Uncertain => None,
        };
        // A stronger constraint, such as `x == y + 1`, can fill a gap in an `all_different`.
        let all = [&self.known, own].into_iter().chain(beside).flat_map(Network::restrictions);
        let apart =
            all.filter(|it| it.keeps_apart(&self.vocabulary)).map(|it| [it.scope[0], it.scope[1]]);
        gather_beside(&self.vocabulary, &grounds, &apart.collect_vec())
    }

    /// The same, a sentence each.
    pub fn sentences(&self, standing: Standing) -> Vec<String> {
        self.rules(standing)
            .iter()
            .map(|it| querent_wording::sentence(&self.vocabulary, it))
            .collect()
    }

    /// What whoever uses it has to be told, if it is not the result of an ordinary, finished run.
    pub fn reservations(&self) -> Vec<String> {
        let all = [
            (!self.is_finished, "The run did not finish, so constraints may be missing."),
            (
                !self.presumed.is_empty(),
                "Some constraints are presumed: predicted, and not confirmed.",
            ),
            (
                !self.uncertain.is_empty(),
                "The teacher is unsure of some constraints, which are not enforced.",
            ),
        ];
        all.into_iter().filter(|&(applies, _)| applies).map(|(_, text)| text.to_owned()).collect()
    }

    /// All that it does not promise, the gravest first.
    pub fn all_caveats(&self) -> Vec<String> {
        [self.reservations(), self.caveats.clone()].concat()
    }
}

/// Its constraints. A least and a most on one quantity become one bound, as one sentence says them.
pub fn with_both_limits(network: &Network) -> Vec<Ground> {
    let mut grounds: Vec<Ground> = Vec::new();
    let mut one_sided = FxHashMap::default();
    for ground in network.grounds() {
        if let Ground::Bound(Bound { quantity, limits }) = ground
            && limits.least.is_some() != limits.most.is_some()
        {
            let partner = one_sided.remove(&(quantity, limits.least.is_none()));
            if let Some(Ground::Bound(other)) = partner.map(|at: usize| &mut grounds[at]) {
                other.limits = other.limits.and(*limits);
                continue;
            }
            one_sided.entry((quantity, limits.least.is_some())).or_insert(grounds.len());
        }
        grounds.push(ground.clone());
    }
    grounds
}
