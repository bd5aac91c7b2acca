//! What follows about roles alone: their hierarchy and their chains.

use itertools::Itertools;

use crate::concept::Role;
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::RoleId;

/// `first ∘ second ⊑ result`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chain {
    pub first: Role,
    pub second: Role,
    pub result: Role,
}

/// `sub ⊑ sup`, between roles or between data properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Inclusion<T> {
    pub sub: T,
    pub sup: T,
}

/// The tables are by [`Role::index`]. Chains are cut into pairs, with fresh roles in between.
#[derive(Debug)]
pub struct Roles {
    pub chains: Vec<Chain>,
    pub reflexive: Vec<Role>,
    /// Whether a link can imply one in the other direction.
    pub has_inverses: bool,
    /// How many properties are the knowledge base's own.
    named: usize,
    /// Sorted, and with the role itself.
    above: Vec<Vec<Role>>,
    started: Vec<Vec<Chain>>,
    ended: Vec<Vec<Chain>>,
}

/// The axioms on roles, as they were stated.
#[derive(Default)]
struct Told {
    /// How many there are, with the fresh ones.
    properties: usize,
    inclusions: Vec<Inclusion<Role>>,
    chains: Vec<Chain>,
    reflexive: Vec<Role>,
}

impl Chain {
    /// Whether it says that `role` is transitive.
    pub fn is_transitivity_of(&self, role: Role) -> bool {
        self.roles() == [role; 3]
    }

    fn roles(&self) -> [Role; 3] {
        [self.first, self.second, self.result]
    }
}

impl Roles {
    pub fn new(knowledge: &KnowledgeBase) -> Self {
        let Told { properties, mut inclusions, chains, reflexive } = Told::of(knowledge);
        let turns = |Inclusion { sub, sup }: &Inclusion<Role>| sub.is_inverse() != sup.is_inverse();
        let has_inverses = inclusions.iter().any(turns)
            || chains.iter().flat_map(Chain::roles).any(Role::is_inverse);

        inclusions.sort_unstable();
        let all = (0..2 * properties as u32).map(Role);
        let above = all.map(|role| reachable(role, &inclusions)).collect_vec();
        let chains_by = |step: fn(&Chain) -> Role| {
            let with_step_among = |roles: &Vec<Role>| {
                chains.iter().filter(|chain| roles.contains(&step(chain))).copied().collect()
            };
            above.iter().map(with_step_among).collect()
        };

        let mut roles = Self {
            started: chains_by(|chain| chain.first),
            ended: chains_by(|chain| chain.second),
            chains,
            reflexive: Vec::new(),
            has_inverses,
            named: knowledge.names.count::<RoleId>(),
            above,
        };
        roles.reflexive = roles.closed(reflexive, |first, second| first && second);
        roles
    }

    /// With the inverses and the fresh ones.
    pub fn count(&self) -> usize {
        self.above.len()
    }

    pub fn all(&self) -> impl Iterator<Item = Role> + use<> {
        (0..self.count() as u32).map(Role)
    }

    pub fn above(&self, role: Role) -> &[Role] {
        &self.above[role.index()]
    }

    /// Those above `role` that the knowledge base has.
    pub fn named_above(&self, role: Role) -> impl Iterator<Item = Role> {
        self.above(role).iter().copied().filter(|role| role.index() < 2 * self.named)
    }

    /// `role ⊑* other`
    pub fn is_below(&self, role: Role, other: Role) -> bool {
        role == other || self.above(role).binary_search(&other).is_ok()
    }

    /// The chains in which a link with `role` can be the first step.
    pub fn chains_started_by(&self, role: Role) -> &[Chain] {
        &self.started[role.index()]
    }

    /// The chains in which it can be the second.
    pub fn chains_ended_by(&self, role: Role) -> &[Chain] {
        &self.ended[role.index()]
    }

    /// Sorted: `roles`, those above them, and the results of the chains whose steps `suffice`.
    pub fn closed(&self, mut roles: Vec<Role>, suffice: fn(bool, bool) -> bool) -> Vec<Role> {
        loop {
            let above = roles.iter().flat_map(|&role| self.above(role));
            roles = above.copied().sorted().dedup().collect();

            let has = |role| roles.binary_search(&role).is_ok();
            let is_new =
                |chain: &&Chain| suffice(has(chain.first), has(chain.second)) && !has(chain.result);
            let results = self.chains.iter().filter(is_new).map(|chain| chain.result).collect_vec();
            if results.is_empty() {
                return roles;
            }
            roles.extend(results);
        }
    }
}

impl Told {
    fn of(knowledge: &KnowledgeBase) -> Self {
        let mut told = Self { properties: knowledge.names.count::<RoleId>(), ..Self::default() };
        for axiom in &knowledge.axioms {
            match axiom {
                Axiom::SubRole(chain, sup) => told.add_sub_role(chain, *sup),
                Axiom::Reflexive(role) => told.reflexive.extend([*role, !*role]),
                _ => {}
            }
        }
        told
    }

    fn add_sub_role(&mut self, chain: &[Role], sup: Role) {
        match *chain {
            [] => {}
            [sub] => {
                self.inclusions.push(Inclusion { sub, sup });
                self.inclusions.push(Inclusion { sub: !sub, sup: !sup });
            }
            [mut first, ref middle @ .., last] => {
                for &second in middle {
                    let result = RoleId::from(self.properties).into();
                    self.properties += 1;
                    self.chains.push(Chain { first, second, result });
                    first = result;
                }
                self.chains.push(Chain { first, second: last, result: sup });
            }
        }
    }
}

/// Sorted: `start`, and all that `inclusions` put above it. Those have to be sorted too.
pub fn reachable<T: Copy + Ord>(start: T, inclusions: &[Inclusion<T>]) -> Vec<T> {
    let mut above = vec![start];
    let mut pending = vec![start];
    while let Some(next) = pending.pop() {
        let first = inclusions.partition_point(|inclusion| inclusion.sub < next);
        for inclusion in inclusions[first..].iter().take_while(|inclusion| inclusion.sub == next) {
            if let Err(place) = above.binary_search(&inclusion.sup) {
                above.insert(place, inclusion.sup);
                pending.push(inclusion.sup);
            }
        }
    }
    above
}
