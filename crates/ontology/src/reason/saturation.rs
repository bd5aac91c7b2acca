//! Consequence-based saturation, after Kazakov, Krötzsch and Simančík, "The Incredible ELK".
//!
//! Each rule is a function that is named for its conclusion and for the premise that has just been
//! derived. A rule with two premises has a function for each, since either may come last.
//!
//! | In the paper | Here |
//! |---|---|
//! | `init(C)` | There is a [`Context`](super::contexts::Context) for `C` |
//! | `C ⊑ D` | `D` is among the `subsumers` of that context |
//! | `E →R C` | A [`Link`] `from` `E`, with `role` `R`, `to` `C` |
//! | `C ⊑ ⊥` | The context has a [`Clash`], which says why |
//! | `R ⊑* S` | [`Roles::is_below`](super::roles::Roles::is_below) |
//! | The axioms, and what occurs negatively in them | [`Rules`] |
//! | The queue of conclusions; their closure | [`Agenda`]; [`Contexts`] |
//!
//! We deviate in these ways:
//!
//! - Expressions have fresh names. So `R⊓⁻` is done beforehand, and what `R⊓⁺` and `R∃⁺` compose is
//!   never taken apart again.
//! - An anonymous context has a set of concepts as its root, where ELK's has one. A successor starts
//!   with all that ranges and `∀` demand of it. Inverse roles on the left are `∀` on the right.
//! - Each individual has a context of its own, and a link between two also runs backwards.
//! - There are rules for `∀`, domains, `hasValue`, disjointness, and reflexive, irreflexive and
//!   disjoint roles. They have no name from the paper below.
//! - A link that transitivity made is not used as the first step of transitivity again.
//! - It runs on one thread, and only makes the contexts that are asked for or led to.

use std::sync::Arc;

use itertools::Itertools;

use super::agenda::{Agenda, Conclusion};
use super::contexts::{Clash, ContextId, Contexts, ForwardLink, Link};
use super::rules::{BOTTOM, ConceptId, Conjunction, Restriction, Rule, Rules, TOP};
use crate::concept::Role;
use crate::stop::{Poller, Stopped};

/// A binary search among conjunctions is taken to cost as much as this many look-ups of a subsumer.
const LOOKUPS_PER_SEARCH: usize = 4;

#[derive(Clone, Debug)]
pub struct Saturation {
    pub rules: Arc<Rules>,
    pub contexts: Contexts,
    pub agenda: Agenda,
}

impl Saturation {
    /// Applies the rules until nothing new follows.
    pub fn run(&mut self, poller: &mut Poller) -> Result<(), Stopped> {
        let rules = self.rules.clone();
        while let Some(conclusion) = self.agenda.pop() {
            poller.tick()?;
            match conclusion {
                Conclusion::Subsumer(id, concept) => self.on_subsumer(&rules, id, concept),
                Conclusion::Existential(id, restriction) => {
                    self.link_from_existential(id, restriction);
                }
                Conclusion::Link(link) => self.on_link(link),
            }
        }
        Ok(())
    }

    /// `R⇝`: the context that a link to the conjunction `C` of `concepts` needs, so `init(C)`.
    /// `R₀`: `init(C)` gives `C ⊑ C`.
    pub fn init_anonymous(&mut self, mut concepts: Vec<ConceptId>) -> ContextId {
        concepts.retain(|&concept| concept != TOP);
        concepts.sort_unstable();
        concepts.dedup();
        if let Some(id) = self.contexts.with_root(&concepts) {
            return id;
        }

        let id = self.contexts.add_anonymous(concepts.as_slice().into());
        self.init(id);
        for concept in concepts {
            self.agenda.subsumer(id, concept);
        }
        id
    }

    /// `R⊤`: `init(C)` gives `C ⊑ ⊤`. It also gives `C →R C`, if `R` is reflexive.
    pub fn init(&mut self, id: ContextId) {
        self.agenda.subsumer(id, TOP);
        for &role in &self.rules.roles.reflexive {
            self.agenda.link(id, role, id);
        }
    }

    /// The rules whose new premise is `C ⊑ D`.
    fn on_subsumer(&mut self, rules: &Rules, id: ContextId, concept: ConceptId) {
        if concept == BOTTOM {
            return self.clash(id, Clash::Unsatisfiable(BOTTOM));
        }
        if !self.contexts.add_subsumer(id, concept) {
            return;
        }
        self.conjunctions_from_conjunct(id, concept);
        for &rule in &rules.fired[concept.index()] {
            match rule {
                Rule::Superclass(sup) => self.superclass_from_subclass(id, concept, sup),
                Rule::Existential(restriction) => self.agenda.existential(id, restriction),
                Rule::HasValue(role, value) => self.agenda.link(id, role, self.contexts.of(value)),
                Rule::Propagation(restriction) => self.existentials_from_filler(id, restriction),
                Rule::Universal(restriction) => self.fillers_from_universal(id, restriction),
                Rule::Disjoint(marker) => self.clash_from_disjoint_member(id, marker),
            }
        }
    }

    /// The rules whose new premise is `E →R C`.
    fn on_link(&mut self, link: Link) {
        if !self.contexts.add_link(link) {
            return;
        }
        self.existentials_from_link(link);
        self.domains_from_link(link);
        self.compositions_from_first_link(link);
        self.compositions_from_second_link(link);
        self.clash_from_link(link);
        self.inverse_from_link(link);
        self.fillers_from_link(link.from, link.role, link.to);
        self.clash_from_irreflexive_link(link);
        self.clash_from_disjoint_links(link);
    }

    /// `R⊑`: `C ⊑ D` gives `C ⊑ E`, if `D ⊑ E` is an axiom.
    fn superclass_from_subclass(&mut self, id: ContextId, sub: ConceptId, sup: ConceptId) {
        if sup == BOTTOM {
            self.clash(id, Clash::Unsatisfiable(sub));
        } else {
            self.agenda.subsumer(id, sup);
        }
    }

    /// `R⊓⁺`: `C ⊑ D₁` and `C ⊑ D₂` give `C ⊑ D₁ ⊓ D₂`, if that occurs negatively.
    fn conjunctions_from_conjunct(&mut self, id: ContextId, conjunct: ConceptId) {
        let subsumers = &self.contexts[id].subsumers;
        let conjunctions = &self.rules.conjunctions[conjunct.index()];
        // A common class can be part of thousands of definitions, so go through the smaller set.
        let mut met = Vec::new();
        if conjunctions.len() <= LOOKUPS_PER_SEARCH * subsumers.len() {
            met.extend(conjunctions.iter().filter(|rule| subsumers.contains(&rule.other)));
        } else {
            for &other in subsumers {
                let first = conjunctions.partition_point(|rule| rule.other < other);
                met.extend(conjunctions[first..].iter().take_while(|rule| rule.other == other));
            }
        }

        for Conjunction { other, result } in met {
            if result == BOTTOM {
                self.clash(id, Clash::Conjunction(other, conjunct));
            } else {
                self.agenda.subsumer(id, result);
            }
        }
    }

    /// `R∃⁻`: `E ⊑ ∃R.C` gives `E →R C`. Our target also has what `E` demands of it.
    fn link_from_existential(&mut self, id: ContextId, Restriction { role, concept }: Restriction) {
        let mut root = self.demanded(id, role);
        root.push(concept);
        let successor = self.init_anonymous(root);
        self.agenda.link(id, role, successor);
    }

    /// `R∃⁺`: `E →R C` and `C ⊑ D` give `E ⊑ ∃S.D`, if `R ⊑* S` and `∃S.D` occurs negatively.
    fn existentials_from_filler(&mut self, id: ContextId, propagation: Restriction) {
        let context = &mut self.contexts[id];
        context.propagations.push(propagation);
        for link in &context.backward_links {
            if self.rules.roles.is_below(link.role, propagation.role) {
                self.agenda.subsumer(link.from, propagation.concept);
            }
        }
    }

    /// `R∃⁺`, when the link comes last.
    fn existentials_from_link(&mut self, link: Link) {
        for propagation in &self.contexts[link.to].propagations {
            if self.rules.roles.is_below(link.role, propagation.role) {
                self.agenda.subsumer(link.from, propagation.concept);
            }
        }
    }

    /// `E →R C` gives `E ⊑ D`, if `D` is a domain of `R`. This is `R∃⁺` for the filler ⊤.
    fn domains_from_link(&mut self, link: Link) {
        for &domain in &self.rules.domains[link.role.index()] {
            self.agenda.subsumer(link.from, domain);
        }
    }

    /// `R∘`: `E →R₁ C` and `C →R₂ D` give `E →S D`, if `R₁ ⊑* S₁`, `R₂ ⊑* S₂` and `S₁ ∘ S₂ ⊑ S`.
    fn compositions_from_first_link(&mut self, first: Link) {
        let roles = &self.rules.roles;
        for chain in roles.chains_started_by(first.role) {
            // A path is found from its first step, so a shortcut need not start another.
            if first.is_shortcut && chain.is_transitivity_of(first.role) {
                continue;
            }
            for second in &self.contexts[first.to].forward_links {
                if roles.is_below(second.role, chain.second) {
                    self.agenda.composed_link(first.from, chain, second.to);
                }
            }
        }
    }

    /// `R∘`, when the second link comes last.
    fn compositions_from_second_link(&mut self, second: Link) {
        let roles = &self.rules.roles;
        for chain in roles.chains_ended_by(second.role) {
            for first in &self.contexts[second.from].backward_links {
                let is_redundant = first.is_shortcut && chain.is_transitivity_of(first.role);
                if !is_redundant && roles.is_below(first.role, chain.first) {
                    self.agenda.composed_link(first.from, chain, second.to);
                }
            }
        }
    }

    /// Concludes `C ⊑ ⊥`. `R⊥`: `E →R C` and `C ⊑ ⊥` give `E ⊑ ⊥`.
    fn clash(&mut self, id: ContextId, clash: Clash) {
        let mut pending = vec![(id, clash)];
        while let Some((id, clash)) = pending.pop() {
            if self.contexts.add_clash(id, clash) {
                for link in &self.contexts[id].backward_links {
                    let successor = ForwardLink { role: link.role, to: id };
                    pending.push((link.from, Clash::Successor(successor)));
                }
            }
        }
    }

    /// `R⊥`, when the link comes last.
    fn clash_from_link(&mut self, Link { from, role, to, .. }: Link) {
        if self.contexts[to].clash.is_some() {
            self.clash(from, Clash::Successor(ForwardLink { role, to }));
        }
    }

    /// `E ⊑ ∀S.D` and `E →R C` give that the successor is in `D`, if `R ⊑* S`.
    fn fillers_from_universal(&mut self, id: ContextId, universal: Restriction) {
        self.contexts[id].universals.push(universal);
        let links = self.contexts[id].forward_links.iter().copied();
        let below = links.filter(|link| self.rules.roles.is_below(link.role, universal.role));
        for link in below.collect_vec() {
            self.fillers_from_link(id, link.role, link.to);
        }
    }

    /// The same, when the link comes last, and for ranges too. An individual gets `C ⊑ D`. An
    /// anonymous `C` is shared with others, so it stays as it is, and this gives `E →R C ⊓ D`.
    fn fillers_from_link(&mut self, from: ContextId, role: Role, to: ContextId) {
        let mut demanded = self.demanded(from, role);
        let target = &self.contexts[to];
        let Some(root) = &target.root else {
            for concept in demanded {
                self.agenda.subsumer(to, concept);
            }
            return;
        };

        let is_met = |concept| target.subsumers.contains(concept) || root.contains(concept);
        if !demanded.iter().all(is_met) {
            demanded.extend_from_slice(root);
            let stronger = self.init_anonymous(demanded);
            self.agenda.link(from, role, stronger);
        }
    }

    /// What has to hold of whatever `role` leads to from this context.
    fn demanded(&self, id: ContextId, role: Role) -> Vec<ConceptId> {
        let universals = self.contexts[id].universals.iter();
        let fillers = universals
            .filter(|universal| self.rules.roles.is_below(role, universal.role))
            .map(|universal| universal.concept);
        fillers.chain(self.rules.ranges(role).iter().copied()).collect()
    }

    /// `a →R b` gives `b →R⁻ a`, for individuals. It is left out where no rule could use it.
    fn inverse_from_link(&mut self, Link { from, role, to, .. }: Link) {
        let are_individuals =
            !self.contexts[from].is_anonymous() && !self.contexts[to].is_anonymous();
        if are_individuals && (self.rules.roles.has_inverses || role.is_inverse()) {
            self.agenda.link(to, !role, from);
        }
    }

    /// `C ⊑ D₁` and `C ⊑ D₂` give `C ⊑ ⊥`, if they are disjoint. The first leaves its axiom's marker.
    fn clash_from_disjoint_member(&mut self, id: ContextId, marker: ConceptId) {
        if !self.contexts[id].subsumers.insert(marker) {
            self.clash(id, Clash::Disjointness(marker));
        }
    }

    /// A link from something to itself gives ⊥, if a role above its own is irreflexive.
    fn clash_from_irreflexive_link(&mut self, link: Link) {
        let Rules { roles, irreflexive, .. } = &*self.rules;
        if self.is_loop(link) && irreflexive.iter().any(|&role| roles.is_below(link.role, role)) {
            self.clash(link.from, Clash::Irreflexive(link.role));
        }
    }

    /// Two disjoint roles between the same two individuals give ⊥.
    fn clash_from_disjoint_links(&mut self, link: Link) {
        let is_both = |own: Role, other: Role| {
            self.rules.roles.is_below(link.role, own) && self.runs_beside(link, other)
        };
        let mut pairs = self.rules.disjoint_roles.iter().copied();
        if let Some([one, other]) =
            pairs.find(|&[one, other]| is_both(one, other) || is_both(other, one))
        {
            self.clash(link.from, Clash::DisjointRoles(one, other));
        }
    }

    /// A link from an anonymous context to itself may lead to another individual of that kind.
    fn is_loop(&self, Link { from, role, to, .. }: Link) -> bool {
        from == to
            && (!self.contexts[to].is_anonymous() || self.rules.roles.reflexive.contains(&role))
    }

    /// Whether `wanted` holds between the very individuals that `link` joins.
    fn runs_beside(&self, link: Link, wanted: Role) -> bool {
        let Link { from, to, .. } = link;
        let roles = &self.rules.roles;
        if roles.is_below(link.role, wanted)
            || self.is_loop(link) && roles.reflexive.contains(&wanted)
        {
            return true;
        }
        // Two links to an anonymous context need not lead to the same individual.
        let is_linked = |role| {
            self.contexts.has_link(from, role, to) || self.contexts.has_link(to, !role, from)
        };
        !self.contexts[to].is_anonymous()
            && roles.all().filter(|&role| roles.is_below(role, wanted)).any(is_linked)
    }
}
