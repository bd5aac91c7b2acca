//! What follows about roles alone: their hierarchy and their chains.

use itertools::Itertools;

use crate::{Axiom, KnowledgeBase, Role, RoleId};

/// `first` and then `second` implies `result`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chain {
    pub first: Role,
    pub second: Role,
    pub result: Role,
}

impl Chain {
    /// Whether it is the transitivity of `role`.
    pub fn repeats(&self, role: Role) -> bool {
        [self.first, self.second, self.result] == [role; 3]
    }
}

/// The tables are by [`Role::index`]. Chains are cut into pairs, with roles of our own in between.
#[derive(Debug)]
pub struct Roles {
    /// How many are the knowledge base's own.
    named: usize,
    /// Sorted, and with the role itself.
    above: Vec<Vec<Role>>,
    pub chains: Vec<Chain>,
    /// The chains that a link can start, and end.
    pub starts: Vec<Vec<Chain>>,
    pub ends: Vec<Vec<Chain>>,
    pub reflexive: Vec<Role>,
    /// Whether a link can imply one in the other direction.
    pub has_inverses: bool,
}

impl Roles {
    pub fn new(knowledge: &KnowledgeBase) -> Self {
        let named = knowledge.names.count::<RoleId>();
        let (mut count, mut inclusions, mut chains) = (named, Vec::new(), Vec::new());
        let mut reflexive = Vec::new();
        for axiom in &knowledge.axioms {
            match axiom {
                Axiom::SubRole(chain, sup) if chain.len() == 1 => {
                    inclusions.extend([(chain[0], *sup), (!chain[0], !*sup)]);
                }
                Axiom::SubRole(chain, sup) => {
                    let mut first = chain[0];
                    for (position, &second) in chain.iter().enumerate().skip(1) {
                        let is_last = position + 1 == chain.len();
                        let result = if is_last { *sup } else { RoleId::from(count).into() };
                        count += usize::from(!is_last);
                        chains.push(Chain { first, second, result });
                        first = result;
                    }
                }
                Axiom::Reflexive(role) => reflexive.extend([*role, !*role]),
                _ => {}
            }
        }
        let has_inverses = inclusions.iter().any(|(sub, sup)| sub.is_inverse() != sup.is_inverse())
            || chains
                .iter()
                .any(|it| [it.first, it.second, it.result].iter().any(|it| it.is_inverse()));
        inclusions.sort_unstable();
        let above = (0..2 * count as u32).map(|it| reachable(Role(it), &inclusions)).collect_vec();
        let by = |end: fn(&Chain) -> Role| {
            let taking = |above: &Vec<Role>| {
                chains.iter().filter(|it| above.contains(&end(it))).copied().collect()
            };
            above.iter().map(taking).collect()
        };
        let (starts, ends) = (by(|chain| chain.first), by(|chain| chain.second));
        let mut roles =
            Self { named, above, chains, starts, ends, reflexive: Vec::new(), has_inverses };
        roles.reflexive = roles.closed(reflexive, |first, second| first && second);
        roles
    }

    pub fn all(&self) -> impl Iterator<Item = Role> + use<> {
        (0..self.above.len() as u32).map(Role)
    }

    pub fn above(&self, role: Role) -> &[Role] {
        &self.above[role.index()]
    }

    /// Those above `role` that the knowledge base has.
    pub fn named_above(&self, role: Role) -> impl Iterator<Item = Role> {
        self.above(role).iter().copied().filter(|role| role.index() < 2 * self.named)
    }

    pub fn is_below(&self, role: Role, other: Role) -> bool {
        role == other || self.above(role).binary_search(&other).is_ok()
    }

    /// Sorted: `roles`, those above them, and the results of the chains whose parts `suffice`.
    pub fn closed(&self, mut roles: Vec<Role>, suffice: fn(bool, bool) -> bool) -> Vec<Role> {
        loop {
            roles =
                roles.iter().flat_map(|&role| self.above(role)).copied().sorted().dedup().collect();
            let has = |role| roles.binary_search(&role).is_ok();
            let is_new = |it: &&Chain| suffice(has(it.first), has(it.second)) && !has(it.result);
            let results = self.chains.iter().filter(is_new).map(|chain| chain.result).collect_vec();
            if results.is_empty() {
                return roles;
            }
            roles.extend(results);
        }
    }
}

/// Sorted: `start`, and all that `inclusions` put above it. Those are sorted too.
pub fn reachable<T: Copy + Ord>(start: T, inclusions: &[(T, T)]) -> Vec<T> {
    let (mut above, mut pending) = (vec![start], vec![start]);
    while let Some(next) = pending.pop() {
        let parents = inclusions[inclusions.partition_point(|it| it.0 < next)..].iter();
        for &(_, parent) in parents.take_while(|it| it.0 == next) {
            if let Err(place) = above.binary_search(&parent) {
                above.insert(place, parent);
                pending.push(parent);
            }
        }
    }
    above
}
