//! The rules that depend on all the axioms, and the gaps that only their combination opens.

use itertools::Itertools;

use super::rules::{BOTTOM, Rule, Rules, TOP};
use crate::{Axiom, Concept, KnowledgeBase, PropertyId, Role, RoleId, Test};

impl Rules {
    pub(super) fn finish(&mut self, knowledge: &KnowledgeBase) {
        let successors = self.fired.iter().flatten().filter_map(|rule| match rule {
            Rule::Some(role, _) | Rule::Value(role, _) => Some(*role),
            _ => None,
        });
        let anonymous = self.roles.closed(successors.collect(), |first, second| first || second);
        self.add_empty_roles(knowledge);
        self.add_existentials(&anonymous);
        self.add_data(knowledge);
        self.note_gaps(knowledge, &anonymous);
        self.conjunctions.iter_mut().for_each(|others| others.sort_unstable());
    }

    /// Whether nothing can clash, and all that holds of an individual follows from what it leads to.
    pub(super) fn looks_only_ahead(&self) -> bool {
        let is_ahead = |rule: &Rule| match *rule {
            Rule::Implies(atom) | Rule::Some(_, atom) | Rule::Back(_, atom) => atom != BOTTOM,
            _ => false,
        };
        let has_domain = |role: Role| !self.domains[role.index()].is_empty();
        !(self.has_nominals || self.roles.has_inverses)
            && self.disjoint_roles.is_empty()
            && self.irreflexive.is_empty()
            && self.fired.iter().flatten().all(is_ahead)
            && !self.roles.all().any(|role| role.is_inverse() && has_domain(role))
            && !self.domains.iter().flatten().contains(&BOTTOM)
            && self.conjunctions.iter().flatten().all(|&(_, result)| result != BOTTOM)
            && self.asserted.iter().all(|&(_, atom)| atom != BOTTOM)
    }

    fn add_empty_roles(&mut self, knowledge: &KnowledgeBase) {
        let roles = knowledge.names.all::<RoleId>().map(Role::from);
        for role in roles.filter(|&role| knowledge.is_built_in(role, "bottomObjectProperty")) {
            self.existentials.push((role, TOP, BOTTOM));
        }
    }

    /// Each goes in both of its forms, but for one that no link can fire.
    fn add_existentials(&mut self, anonymous: &[Role]) {
        let occurs = |role: Role| !role.is_inverse() || anonymous.contains(&role);
        let mut domains = vec![Vec::new(); self.domains.len()];
        for (role, filler, result) in self.existentials.clone() {
            if self.roles.reflexive.contains(&role) {
                self.fire(filler, Rule::Implies(result));
            }
            if filler == TOP {
                domains[role.index()].push(result);
                continue;
            }
            if occurs(role) {
                self.fire(filler, Rule::Back(role, result));
            }
            if occurs(!role) {
                self.fire(filler, Rule::Only(!role, result));
            }
        }
        let inherited = |role| {
            let above = self.roles.above(role).iter();
            above.flat_map(|it| &domains[it.index()]).copied().sorted().dedup().collect()
        };
        self.domains = self.roles.all().map(inherited).collect();
    }

    fn add_data(&mut self, knowledge: &KnowledgeBase) {
        let inclusions = knowledge.axioms.iter().filter_map(|axiom| match axiom {
            Axiom::SubProperty(sub, sup) => Some((*sub, *sup)),
            _ => None,
        });
        let inclusions = inclusions.sorted().collect_vec();
        for property in knowledge.names.all::<PropertyId>() {
            self.properties_above.push(super::roles::reachable(property, &inclusions));
        }
        for (atom, property, known) in self.data.clone() {
            let follows = |test: &Test| match &known {
                Test::Is(value) => test.holds(value),
                _ => *test == Test::Any || *test == known,
            };
            let implied =
                self.tests_on(property).filter(|it| follows(&it.0)).map(|it| it.1).collect_vec();
            implied.into_iter().for_each(|implied| self.fire(atom, Rule::Implies(implied)));
        }
    }

    /// Anonymous individuals are shared, so nothing can lead from one back to its parent, and
    /// nothing is passed down a chain to one.
    fn note_gaps(&mut self, knowledge: &KnowledgeBase, anonymous: &[Role]) {
        let is_anonymous = |role: Role| anonymous.contains(&role);
        let parts = self.roles.chains.iter().flat_map(|chain| [chain.first, chain.second]);
        let leads_back =
            anonymous.iter().any(|role| role.is_inverse()) || { parts }.any(|it| is_anonymous(!it));
        for axiom in &knowledge.axioms {
            let roles = axiom.roles();
            let inverts = match axiom {
                Axiom::SubRole(..) => roles.iter().any(|role| role.is_inverse()),
                Axiom::SubClass(_, sup) => has_inverse_successor(sup),
                _ => axiom.concepts().into_iter().any(has_inverse_successor),
            };
            if leads_back
                && inverts
                && roles.iter().any(|&it| is_anonymous(it) || is_anonymous(!it))
            {
                self.incomplete.note(super::INVERSES);
            }
            if roles.iter().any(|&role| knowledge.is_built_in(role, "topObjectProperty")) {
                self.incomplete.note("topObjectProperty");
            }
        }
        let is_empty = |property: PropertyId| {
            knowledge.names.iri(property).ends_with("owl#bottomDataProperty")
        };
        knowledge
            .names
            .all()
            .filter(|&it| is_empty(it))
            .for_each(|_| self.incomplete.note("bottomDataProperty"));
        for &(role, filler, result) in &self.existentials {
            let is_passed_down = self.roles.chains.iter().any(|chain| {
                let ends_anonymous = is_anonymous(chain.second)
                    || self.roles.reflexive.contains(&chain.second) && is_anonymous(chain.first);
                let is_there_anyway = self.domains[(!chain.second).index()].contains(&result);
                self.roles.is_below(chain.result, !role)
                    && ends_anonymous
                    && !(filler == TOP && is_there_anyway)
            });
            if is_passed_down {
                self.incomplete.note("range or `only` over a chain");
            }
        }
    }
}

fn has_inverse_successor(concept: &Concept) -> bool {
    let is_successor = |it: &&Concept| !matches!(it, Concept::Only(..) | Concept::AtMost(..));
    concept.walk().filter(is_successor).filter_map(Concept::role).any(Role::is_inverse)
}
