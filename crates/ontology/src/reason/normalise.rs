//! From axioms to rules: each expression gets a fresh name, and what is beyond the rules is counted.
//!
//! An expression occurs *negatively* on the left of an inclusion, and *positively* on the right.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::gaps;
use super::roles::{Inclusion, Roles, reachable};
use super::rules::*;
use crate::concept::{Concept, Role};
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::{ClassId, PropertyId, RoleId};
use crate::statement::Statement;
use crate::stop::{Poller, Stopped};
use crate::value::Test;

pub fn rules(knowledge: &KnowledgeBase, poller: &mut Poller) -> Result<Rules, Stopped> {
    let mut rules = Rules::new(Roles::new(knowledge), knowledge.names.count::<ClassId>());
    rules.incomplete = knowledge.unread.clone();

    let mut normaliser =
        Normaliser { rules, existentials: Vec::new(), source: None, lost: BTreeSet::new() };
    for (index, axiom) in knowledge.axioms.iter().enumerate() {
        poller.tick()?;
        normaliser.axiom(index, axiom);
    }
    let Normaliser { mut rules, mut existentials, .. } = normaliser;

    // The rest depends on all the axioms.
    for role in knowledge.names.all::<RoleId>().map(Role::from) {
        if knowledge.is_built_in(role, "bottomObjectProperty") {
            existentials.push(NegativeExistential {
                role,
                filler: TOP,
                result: BOTTOM,
                source: None,
            });
        }
    }
    let anonymous = anonymous_roles(&rules);
    add_existentials(&mut rules, &existentials, &anonymous);
    add_data(&mut rules, knowledge, poller)?;
    gaps::note(&mut rules, knowledge, &existentials, &anonymous, poller)?;
    for conjunctions in &mut rules.conjunctions {
        conjunctions.sort_unstable();
    }
    Ok(rules)
}

struct Normaliser {
    rules: Rules,
    /// Which rules these give depends on the other axioms.
    existentials: Vec<NegativeExistential>,
    /// The current axiom.
    source: Option<Statement>,
    /// The kinds of expression that the current axiom has lost.
    lost: BTreeSet<&'static str>,
}

impl Normaliser {
    fn axiom(&mut self, index: usize, axiom: &Axiom) {
        self.source = Some(Statement::Axiom(index));
        match axiom {
            Axiom::SubClass(sub, sup) => self.inclusion(sub, sup),
            Axiom::Equivalent(all) => {
                for other in all.iter().skip(1) {
                    self.inclusion(&all[0], other);
                    self.inclusion(other, &all[0]);
                }
            }
            Axiom::Disjoint(members) => {
                let (marker, _) = self.rules.name(Meaning::Disjointness(index));
                for member in members {
                    if let Some(member) = self.negative(member) {
                        self.rules.add(member, Rule::Disjoint(marker));
                    }
                }
            }
            Axiom::Instance(individual, concept) => {
                let concept = self.positive(concept);
                self.rules.asserted.push((*individual, concept));
            }
            Axiom::DisjointRoles(all) => {
                for (position, &role) in all.iter().enumerate() {
                    for &other in &all[..position] {
                        self.rules.disjoint_roles.extend([[role, other], [!role, !other]]);
                    }
                }
            }
            Axiom::Irreflexive(role) => self.rules.irreflexive.extend([*role, !*role]),
            _ => {}
        }
        for kind in std::mem::take(&mut self.lost) {
            self.rules.note(kind, self.source);
        }
    }

    fn inclusion(&mut self, sub: &Concept, sup: &Concept) {
        // Without a name in between, a domain is as cheap as a range.
        if let Concept::Some(role, filler) = sub
            && **filler == Concept::Top
        {
            let result = self.positive(sup);
            self.existential(*role, TOP, result);
        } else if let Some(sub) = self.negative(sub) {
            self.imply(sub, sup);
        }
    }

    /// A name that `concept` implies, unless the concept is beyond us.
    fn negative(&mut self, concept: &Concept) -> Option<ConceptId> {
        let parts = match concept {
            Concept::Top | Concept::Bottom | Concept::Class(_) => {
                return Some(self.positive(concept));
            }
            Concept::Or(parts) => parts.iter().filter_map(|part| self.negative(part)).collect(),
            Concept::And(parts) if parts.len() > 2 => {
                let (first_half, second_half) = parts.split_at(parts.len() / 2);
                let first = self.negative(&Concept::and(first_half.to_vec()));
                let second = self.negative(&Concept::and(second_half.to_vec()));
                vec![first?, second?]
            }
            Concept::And(_) | Concept::Some(..) | Concept::Data(..) | Concept::Individual(_) => {
                concept.parts().iter().map(|part| self.negative(part)).collect::<Option<_>>()?
            }
            other => {
                self.lose(other);
                return None;
            }
        };
        if matches!(concept, Concept::Data(_, test) if !test.is_understood()) {
            self.lose(concept);
        }

        let (name, is_new) = self.rules.name(Meaning::Negative(concept.clone()));
        if is_new {
            self.compose(concept, &parts, name);
        }
        Some(name)
    }

    /// Makes `concept` imply its `name`, given the names of its parts.
    fn compose(&mut self, concept: &Concept, parts: &[ConceptId], name: ConceptId) {
        match (concept, parts) {
            (Concept::And(_), []) => self.rules.add(TOP, Rule::Superclass(name)),
            (Concept::And(_), &[one, other]) => self.rules.add_conjunction(one, other, name),
            (&Concept::Some(role, _), &[filler]) => self.existential(role, filler, name),
            (&Concept::Individual(individual), _) => {
                self.rules.has_nominals = true;
                self.rules.asserted.push((individual, name));
            }
            (Concept::Data(property, test), _) => {
                let rule = DataRule { concept: name, property: *property, test: test.clone() };
                self.rules.negative_data.entry(*property).or_default().push(rule);
            }
            // A union, or a conjunction of one.
            _ => {
                for &part in parts {
                    self.rules.add(part, Rule::Superclass(name));
                }
            }
        }
    }

    /// A name that implies `concept`.
    fn positive(&mut self, concept: &Concept) -> ConceptId {
        match concept {
            Concept::Top => TOP,
            Concept::Bottom => BOTTOM,
            Concept::Class(class) => (*class).into(),
            _ => {
                let (name, is_new) = self.rules.name(Meaning::Positive(concept.clone()));
                if is_new {
                    self.imply(name, concept);
                }
                name
            }
        }
    }

    /// Makes `premise` imply as much of `concept` as we can use.
    fn imply(&mut self, premise: ConceptId, concept: &Concept) {
        match concept {
            Concept::Top => {}
            Concept::Bottom | Concept::Class(_) => {
                let superclass = self.positive(concept);
                self.rules.add(premise, Rule::Superclass(superclass));
            }
            Concept::And(parts) => {
                for part in parts {
                    self.imply(premise, part);
                }
            }
            Concept::Not(other) => {
                if let Some(other) = self.negative(other) {
                    self.rules.add_conjunction(premise, other, BOTTOM);
                }
            }
            Concept::Some(role, filler) if let Concept::Individual(individual) = **filler => {
                self.rules.has_nominals = true;
                self.rules.add(premise, Rule::HasValue(*role, individual));
            }
            Concept::Some(role, filler) => {
                let restriction = Restriction { role: *role, concept: self.positive(filler) };
                self.rules.add(premise, Rule::Existential(restriction));
            }
            Concept::Only(role, filler) => {
                let result = self.positive(filler);
                self.existential(!*role, premise, result);
            }
            Concept::AtMost(0, role, filler) => {
                self.imply(premise, &!Concept::Some(*role, filler.clone()));
            }
            Concept::Data(property, test) => {
                let rule = DataRule { concept: premise, property: *property, test: test.clone() };
                self.rules.positive_data.push(rule);
                if !test.is_understood() {
                    self.lose(concept);
                }
            }
            Concept::AtLeast(_, role, _) | Concept::HasSelf(role) => {
                self.lose(concept);
                let filler = concept.parts().first().cloned().unwrap_or(Concept::Top);
                self.imply(premise, &Concept::some(*role, filler));
            }
            other => self.lose(other),
        }
    }

    fn existential(&mut self, role: Role, filler: ConceptId, result: ConceptId) {
        self.existentials.push(NegativeExistential { role, filler, result, source: self.source });
    }

    fn lose(&mut self, concept: &Concept) {
        self.lost.insert(gaps::kind(concept));
    }
}

/// The roles along which the axioms can make a link, and so one to an anonymous individual.
fn anonymous_roles(rules: &Rules) -> Vec<Role> {
    let made = rules.fired.iter().flatten().filter_map(|rule| match *rule {
        Rule::Existential(Restriction { role, .. }) | Rule::HasValue(role, _) => Some(role),
        _ => None,
    });
    rules.roles.closed(made.collect(), |first, second| first || second)
}

/// Each goes in both of its forms, but for one that no link can fire.
fn add_existentials(rules: &mut Rules, existentials: &[NegativeExistential], anonymous: &[Role]) {
    let has_links = |role: Role| !role.is_inverse() || anonymous.contains(&role);
    let mut told_domains = vec![Vec::new(); rules.roles.count()];
    for &NegativeExistential { role, filler, result, .. } in existentials {
        if rules.roles.reflexive.contains(&role) {
            rules.add(filler, Rule::Superclass(result));
        }
        if filler == TOP {
            told_domains[role.index()].push(result);
            continue;
        }
        if has_links(role) {
            rules.add(filler, Rule::Propagation(Restriction { role, concept: result }));
        }
        if has_links(!role) {
            rules.add(filler, Rule::Universal(Restriction { role: !role, concept: result }));
        }
    }

    for role in rules.roles.all() {
        let above = rules.roles.above(role).iter();
        let inherited = above.flat_map(|above| &told_domains[above.index()]);
        rules.domains[role.index()] = inherited.copied().sorted().dedup().collect();
    }
}

/// A concept that calls for a value implies those whose tests such a value is sure to pass.
fn add_data(
    rules: &mut Rules,
    knowledge: &KnowledgeBase,
    poller: &mut Poller,
) -> Result<(), Stopped> {
    let inclusions = knowledge.axioms.iter().filter_map(|axiom| match *axiom {
        Axiom::SubProperty(sub, sup) => Some(Inclusion { sub, sup }),
        _ => None,
    });
    let inclusions = inclusions.sorted().collect_vec();
    for property in knowledge.names.all::<PropertyId>() {
        rules.properties_above.push(reachable(property, &inclusions));
    }

    for known in rules.positive_data.clone() {
        let mut implied = Vec::new();
        for tested in rules.tests_on(known.property) {
            poller.tick()?;
            let follows = match &known.test {
                Test::Is(value) => tested.test.holds(value),
                _ => tested.test == Test::Any || tested.test == known.test,
            };
            if follows {
                implied.push(Rule::Superclass(tested.concept));
            }
        }
        rules.fired[known.concept.index()].extend(implied);
    }
    Ok(())
}
