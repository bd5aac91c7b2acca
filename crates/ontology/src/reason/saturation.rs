//! Consequence-based saturation, after Kazakov, Krötzsch and Simančík, "The Incredible ELK".
//!
//! A *context* stands for an individual, or for all the anonymous successors that start from the
//! same set of atoms. With sets in place of ELK's single atoms, ranges, `only` and inverse roles
//! need no rules of their own.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::{Atom, BOTTOM, Rule, Rules, TOP};
use crate::{IndividualId, Poller, Role, Stopped};

pub type ContextId = u32;

#[derive(Clone, Debug, Default)]
pub struct Context {
    /// What an anonymous one starts from.
    pub start: Option<Arc<[Atom]>>,
    pub atoms: FxHashSet<Atom>,
    pub links: Vec<(Role, ContextId)>,
    /// The links that lead here, and whether transitivity made each.
    sources: Vec<(Role, ContextId, bool)>,
    /// Its [`Rule::Back`]s and [`Rule::Only`]s.
    offers: Vec<(Role, Atom)>,
    demands: Vec<(Role, Atom)>,
    pub clash: Option<Clash>,
}

/// Why a context is empty.
#[derive(Clone, Copy, Debug)]
pub enum Clash {
    /// It has both, or else the one.
    Atoms(Atom, Atom),
    /// It is in two members of the group with this marker.
    Group(Atom),
    Successor(Role, ContextId),
    Roles(Role, Role),
    Loop(Role),
}

#[derive(Clone, Debug)]
pub struct Saturation {
    pub rules: Arc<Rules>,
    /// The first ones are the individuals, by id.
    pub contexts: Vec<Context>,
    /// By individual: the context that it shares with all that are the same as it.
    pub same: Arc<[ContextId]>,
    /// How many conclusions there have been about the individuals.
    pub changes: u64,
    anonymous: FxHashMap<Arc<[Atom]>, ContextId>,
    linked: FxHashSet<(ContextId, Role, ContextId)>,
    released: Vec<ContextId>,
    // Atoms go first, so that a successor starts with all that is demanded of it.
    new_atoms: Vec<(ContextId, Atom)>,
    new_successors: Vec<(ContextId, Role, Atom)>,
    new_links: Vec<(ContextId, Role, ContextId, bool)>,
}

impl Saturation {
    pub fn new(rules: Arc<Rules>, same: Arc<[ContextId]>) -> Self {
        let (anonymous, linked, released, new_atoms, new_successors, new_links) =
            Default::default();
        let contexts = vec![Context::default(); same.len()];
        Self {
            rules,
            contexts,
            same,
            changes: 0,
            anonymous,
            linked,
            released,
            new_atoms,
            new_successors,
            new_links,
        }
    }

    pub fn context_of(&self, individual: IndividualId) -> ContextId {
        self.same[individual.0 as usize]
    }

    /// A context for an individual that is not in the knowledge base.
    pub fn guest(&mut self) -> ContextId {
        let id = self.released.pop().unwrap_or_else(|| {
            self.contexts.push(Context::default());
            self.contexts.len() as ContextId - 1
        });
        self.open(id);
        id
    }

    /// Forgets saturated guests. Without nominals, what they led to is final and stays.
    pub fn release(&mut self, guests: &[ContextId]) {
        for &guest in guests {
            for (role, target) in std::mem::take(&mut self.contexts[guest as usize]).links {
                self.linked.remove(&(guest, role, target));
                self.contexts[target as usize].sources.clear();
            }
        }
        self.released.extend(guests);
    }

    /// The context of the anonymous individuals that have `atoms`.
    pub fn anonymous(&mut self, atoms: impl Iterator<Item = Atom>) -> ContextId {
        let start = atoms.filter(|&atom| atom != TOP).sorted_unstable().dedup().collect_vec();
        if let Some(&id) = self.anonymous.get(&*start) {
            return id;
        }
        let (id, start) = (self.contexts.len() as ContextId, Arc::<[Atom]>::from(start));
        self.contexts.push(Context { start: Some(start.clone()), ..Context::default() });
        self.open(id);
        start.iter().for_each(|&atom| self.add(id, atom));
        self.anonymous.insert(start, id);
        id
    }

    /// Adds what holds of everything.
    pub fn open(&mut self, id: ContextId) {
        self.add(id, TOP);
        self.new_links.extend(self.rules.roles.reflexive.iter().map(|&role| (id, role, id, false)));
    }

    pub fn add(&mut self, id: ContextId, atom: Atom) {
        self.new_atoms.push((id, atom));
    }

    pub fn link(&mut self, from: ContextId, role: Role, to: ContextId) {
        self.new_links.push((from, role, to, false));
    }

    pub fn run(&mut self, poller: &mut Poller) -> Result<(), Stopped> {
        let rules = self.rules.clone();
        loop {
            poller.tick()?;
            if let Some((id, atom)) = self.new_atoms.pop() {
                self.on_atom(&rules, id, atom);
            } else if let Some((id, role, filler)) = self.new_successors.pop() {
                let demanded = self.demanded(id, role);
                let successor = self.anonymous(demanded.into_iter().chain([filler]));
                self.link(id, role, successor);
            } else if let Some((from, role, to, is_shortcut)) = self.new_links.pop() {
                if self.linked.insert((from, role, to)) {
                    self.on_link(&rules, from, role, to, is_shortcut);
                }
            } else {
                return Ok(());
            }
        }
    }

    fn on_atom(&mut self, rules: &Rules, id: ContextId, atom: Atom) {
        let context = &mut self.contexts[id as usize];
        if atom == BOTTOM {
            return self.fail(id, Clash::Atoms(BOTTOM, BOTTOM));
        } else if !context.atoms.insert(atom) {
            return;
        }
        self.changes += u64::from((id as usize) < self.same.len());
        // A common class can be part of thousands of definitions, so go through the smaller set.
        let (atoms, conjunctions) = (&context.atoms, &rules.conjunctions[atom as usize][..]);
        let met = match conjunctions.len() <= 4 * atoms.len() {
            true => conjunctions.iter().filter(|(other, _)| atoms.contains(other)).collect_vec(),
            false => {
                let from = |other| &conjunctions[conjunctions.partition_point(|it| it.0 < other)..];
                atoms
                    .iter()
                    .flat_map(|&other| from(other).iter().take_while(move |it| it.0 == other))
                    .collect()
            }
        };
        for &(other, result) in met {
            self.conclude(id, result, Clash::Atoms(other, atom));
        }
        for &rule in &rules.fired[atom as usize] {
            let context = &mut self.contexts[id as usize];
            match rule {
                Rule::Implies(result) => self.conclude(id, result, Clash::Atoms(atom, atom)),
                Rule::Some(role, filler) => self.new_successors.push((id, role, filler)),
                Rule::Value(role, individual) => self.link(id, role, self.context_of(individual)),
                Rule::Apart(marker) if context.atoms.insert(marker) => {}
                Rule::Apart(marker) => self.fail(id, Clash::Group(marker)),
                Rule::Back(role, result) => {
                    context.offers.push((role, result));
                    let sources =
                        context.sources.iter().filter(|it| rules.roles.is_below(it.0, role));
                    self.new_atoms.extend(sources.map(|&(_, source, _)| (source, result)));
                }
                Rule::Only(role, result) => {
                    context.demands.push((role, result));
                    let links = context.links.iter().filter(|it| rules.roles.is_below(it.0, role));
                    for (role, to) in links.copied().collect_vec() {
                        self.pass_down(id, role, to);
                    }
                }
            }
        }
    }

    fn on_link(
        &mut self,
        rules: &Rules,
        from: ContextId,
        role: Role,
        to: ContextId,
        is_shortcut: bool,
    ) {
        let roles = &rules.roles;
        self.changes += u64::from((from as usize) < self.same.len());
        self.contexts[from as usize].links.push((role, to));
        self.contexts[to as usize].sources.push((role, from, is_shortcut));
        let (source, target) = (&self.contexts[from as usize], &self.contexts[to as usize]);
        let offered =
            target.offers.iter().filter(|offer| roles.is_below(role, offer.0)).map(|it| &it.1);
        self.new_atoms
            .extend(offered.chain(&rules.domains[role.index()]).map(|&atom| (from, atom)));
        // A path is found from its first step, so a shortcut need not start another.
        for chain in
            roles.starts[role.index()].iter().filter(|it| !(is_shortcut && it.repeats(role)))
        {
            let onward = target.links.iter().filter(|link| roles.is_below(link.0, chain.second));
            self.new_links.extend(
                onward.map(|link| (from, chain.result, link.1, chain.repeats(chain.result))),
            );
        }
        for chain in &roles.ends[role.index()] {
            let earlier = source.sources.iter().filter(|&&(role, _, is_shortcut)| {
                roles.is_below(role, chain.first) && !(is_shortcut && chain.repeats(role))
            });
            self.new_links
                .extend(earlier.map(|it| (it.1, chain.result, to, chain.repeats(chain.result))));
        }
        let are_named = source.start.is_none() && target.start.is_none();
        if target.clash.is_some() {
            self.fail(from, Clash::Successor(role, to));
        }
        if are_named && (roles.has_inverses || role.is_inverse()) {
            self.link(to, !role, from);
        }
        self.pass_down(from, role, to);
        self.check_roles(rules, from, role, to);
    }

    fn check_roles(&mut self, rules: &Rules, from: ContextId, role: Role, to: ContextId) {
        let roles = &rules.roles;
        // Two links to an anonymous context need not lead to the same individual.
        let is_named = self.contexts[to as usize].start.is_none();
        let is_reflexive = |role| from == to && roles.reflexive.contains(&role);
        let is_exact = is_named || is_reflexive(role);
        if from == to && is_exact && rules.irreflexive.iter().any(|&it| roles.is_below(role, it)) {
            self.fail(from, Clash::Loop(role));
        }
        for &[one, other] in &rules.disjoint_roles {
            let holds = |wanted: Role| {
                let mut below = roles.all().filter(|&it| roles.is_below(it, wanted));
                roles.is_below(role, wanted)
                    || is_exact && is_reflexive(wanted)
                    || is_named
                        && below.any(|it| {
                            self.linked.contains(&(from, it, to))
                                || self.linked.contains(&(to, !it, from))
                        })
            };
            if (roles.is_below(role, one) && holds(other))
                || (roles.is_below(role, other) && holds(one))
            {
                self.fail(from, Clash::Roles(one, other));
            }
        }
    }

    /// Gives a successor what is demanded of it. An anonymous one is shared, so the link gets a
    /// twin that leads to a stronger context.
    fn pass_down(&mut self, from: ContextId, role: Role, to: ContextId) {
        let (demanded, target) = (self.demanded(from, role), &self.contexts[to as usize]);
        match target.start.clone() {
            None => self.new_atoms.extend(demanded.into_iter().map(|atom| (to, atom))),
            Some(start)
                if demanded.iter().all(|it| target.atoms.contains(it) || start.contains(it)) => {}
            Some(start) => {
                let stronger = self.anonymous(start.iter().copied().chain(demanded));
                self.link(from, role, stronger);
            }
        }
    }

    fn demanded(&self, id: ContextId, role: Role) -> Vec<Atom> {
        let demands = self.contexts[id as usize].demands.iter();
        let demands =
            demands.filter(|demand| self.rules.roles.is_below(role, demand.0)).map(|it| &it.1);
        demands.chain(&self.rules.domains[(!role).index()]).copied().collect()
    }

    fn conclude(&mut self, id: ContextId, atom: Atom, otherwise: Clash) {
        if atom == BOTTOM { self.fail(id, otherwise) } else { self.add(id, atom) }
    }

    fn fail(&mut self, id: ContextId, clash: Clash) {
        let mut pending = vec![(id, clash)];
        while let Some((id, clash)) = pending.pop() {
            let context = &mut self.contexts[id as usize];
            if context.clash.is_none() {
                context.clash = Some(clash);
                self.changes += u64::from((id as usize) < self.same.len());
                pending.extend(
                    context.sources.iter().map(|&(role, it, _)| (it, Clash::Successor(role, id))),
                );
            }
        }
    }
}
