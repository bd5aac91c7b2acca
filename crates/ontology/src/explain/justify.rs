//! A minimal set of statements that entails a membership. The reasoner is a black box: it is run on
//! excerpts of the knowledge base.

use itertools::Itertools;

use super::nearby::{Facts, Nearby};
use super::shrink::shrink;
use crate::concept::Concept;
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::{ClassId, Thing};
use crate::reach::{Reach, symbols};
use crate::reason::{ReasonError, Reasoner};
use crate::statement::Statement;
use crate::stop::{Poller, Stop, Stopped};

/// The first excerpt has so many facts, and each further one so many times more.
const GROWTH: usize = 4;
/// Shrinking gives up after excerpts with so many statements in all, which take a few seconds.
const EFFORT: usize = 3_000_000;
/// The class that an excerpt puts above the goal. With its space it is nobody's IRI.
const GOAL: &str = "the goal";

pub struct Justifier<'a> {
    knowledge: &'a KnowledgeBase,
    reach: Reach,
    facts: Facts,
    /// The inclusions between data properties, which no module has.
    subproperties: Vec<usize>,
    stop: &'a Stop,
}

pub struct Justification {
    /// Facts, and then axioms, each with the nearest first.
    pub statements: Vec<Statement>,
    /// Whether it is proved that none can be left out.
    pub is_minimal: bool,
}

impl<'a> Justifier<'a> {
    pub fn new(knowledge: &'a KnowledgeBase, stop: &'a Stop) -> Result<Self, Stopped> {
        let poller = &mut Poller::new(stop);
        let is_subproperty = |axiom: &Axiom| matches!(axiom, Axiom::SubProperty(..));
        Ok(Self {
            knowledge,
            reach: Reach::new(knowledge, poller)?,
            facts: Facts::new(knowledge, poller)?,
            subproperties: knowledge.axioms.iter().positions(is_subproperty).collect(),
            stop,
        })
    }

    /// `goal` has to be fit for the left of an inclusion. `None` if the reasoner does not find it to
    /// follow.
    pub fn justify(&self, thing: Thing, goal: &Concept) -> Result<Option<Justification>, Stopped> {
        let Some(candidates) = self.sufficient(thing, goal)? else { return Ok(None) };
        let mut spent = 0;
        let statements = shrink(&candidates, |some| {
            spent += some.len();
            Ok(spent <= EFFORT && self.entails(some, thing, goal)?)
        })?;
        let statements = self.in_order(statements, thing)?;
        Ok(Some(Justification { statements, is_minimal: spent <= EFFORT }))
    }

    /// So that each follows on from those before it.
    fn in_order(&self, mut some: Vec<Statement>, thing: Thing) -> Result<Vec<Statement>, Stopped> {
        some.sort_unstable();
        let (excerpt, thing) = self.excerpt(&some, thing);
        let within = Justifier::new(&excerpt, self.stop)?;
        let mut nearby = Nearby::new(&excerpt, &within.facts);
        if let Some(individual) = thing.individual() {
            nearby.start_at(individual);
        }
        nearby.grow(usize::MAX, &mut Poller::new(self.stop))?;

        let mut order = nearby.found;
        let module = within.module(thing, &order.iter().copied().collect_vec());
        order.extend(module.into_iter().map(Statement::Axiom));
        let rank = |copy: &Statement| order.get_index_of(copy).unwrap_or(usize::MAX);
        let ranked = excerpt.statements().zip(some).sorted_by_key(|(copy, _)| rank(copy));
        Ok(ranked.map(|(_, original)| original).collect())
    }

    /// As few of the nearest facts as entail it, with their module.
    fn sufficient(&self, thing: Thing, goal: &Concept) -> Result<Option<Vec<Statement>>, Stopped> {
        let poller = &mut Poller::new(self.stop);
        let mut nearby = Nearby::new(self.knowledge, &self.facts);
        for individual in thing.individual().into_iter().chain(goal.individuals()) {
            nearby.start_at(individual);
        }
        loop {
            nearby.grow(GROWTH * nearby.found.len().max(1), poller)?;
            let facts = nearby.found.iter().copied().collect_vec();
            let axioms = self.module(thing, &facts);
            for individual in axioms.iter().flat_map(|&it| self.knowledge.axioms[it].individuals())
            {
                nearby.start_at(individual);
            }

            let all =
                facts.into_iter().chain(axioms.into_iter().map(Statement::Axiom)).collect_vec();
            if self.entails(&all, thing, goal)? {
                return Ok(Some(all));
            }
            if nearby.is_exhausted() {
                break;
            }
        }
        // By way of `value` in an axiom, facts can matter that nothing connects with it.
        let all = self.knowledge.statements().collect_vec();
        Ok(self.entails(&all, thing, goal)?.then_some(all))
    }

    fn module(&self, thing: Thing, facts: &[Statement]) -> Vec<usize> {
        let KnowledgeBase { names, axioms, types, links, .. } = self.knowledge;
        let used = facts.iter().flat_map(|&fact| match fact {
            Statement::Type(index) => vec![names.iri(types[index].1)],
            Statement::Link(index) => vec![names.iri(links[index].1)],
            Statement::Value(_) => Vec::new(),
            Statement::Axiom(index) => symbols(&axioms[index], names),
        });
        let own = thing.class().map(|class| names.iri(class));
        [self.subproperties.clone(), self.reach.module(own.into_iter().chain(used))].concat()
    }

    /// With `thing`, as it is called there.
    fn excerpt(&self, some: &[Statement], thing: Thing) -> (KnowledgeBase, Thing) {
        let mut excerpt = self.knowledge.excerpt(some);
        let iri = thing.iri(&self.knowledge.names);
        let thing = match thing {
            Thing::Individual(_) => Thing::Individual(excerpt.names.add(iri)),
            Thing::Class(_) => Thing::Class(excerpt.names.add(iri)),
        };
        (excerpt, thing)
    }

    fn entails(&self, some: &[Statement], thing: Thing, goal: &Concept) -> Result<bool, Stopped> {
        let (mut excerpt, thing) = self.excerpt(some, thing);
        let marker: ClassId = excerpt.names.add(GOAL);
        let goal = excerpt.names.adopt(goal, &self.knowledge.names);
        excerpt.add(Axiom::SubClass(goal, Concept::Class(marker)));

        let mut reasoner =
            match Reasoner::around(&excerpt, thing.individual().as_slice(), self.stop) {
                Ok(reasoner) => reasoner,
                Err(ReasonError::Stopped) => return Err(Stopped),
                // A contradiction entails everything.
                Err(ReasonError::Inconsistent(_)) => return Ok(true),
            };
        Ok(match thing {
            Thing::Individual(individual) => reasoner.is_instance(individual, marker),
            Thing::Class(class) => reasoner
                .try_classes_above(&[class], &mut Poller::new(self.stop))?
                .is_none_or(|above| above.contains(&marker)),
        })
    }
}
