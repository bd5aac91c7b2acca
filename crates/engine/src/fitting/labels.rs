//! Which things are the examples of a task: those that it lists, or those of the class to define.

use std::collections::HashSet;

use itertools::Itertools;
use querent_config::ConfigError;
use querent_fitting::{Aim, Conventions};
use querent_ontology::{Among, ClassId, KnowledgeBase, Names, Poller, Reasoner, Stop, Thing};

use super::examples::{self, Labelled, List};
use crate::error::Error;

/// The examples, and what the concept is for.
pub struct Labels {
    pub among: Among,
    pub aim: Aim,
    /// Unless the aim is to separate, every other thing is here as a negative one.
    pub examples: Vec<Labelled>,
    /// The class to define, and all below it. A definition that used one would be circular.
    pub defined: Vec<ClassId>,
}

impl Labels {
    /// With no `among`, the examples are classes if the lists name no individual but some class.
    pub fn listed(
        positive: &List,
        negative: Option<&List>,
        among: Option<Among>,
        names: &Names,
    ) -> Result<Self, Error> {
        let is_of = |among| positive.names_any(&names.thing_finder(among));
        let among = among.unwrap_or_else(|| {
            let are_classes = !is_of(Among::Individuals) && is_of(Among::Classes);
            if are_classes { Among::Classes } else { Among::Individuals }
        });
        let mut examples = examples::resolve(positive, negative, among, names)?;
        let mut aim = Aim::Separate;
        if negative.is_none() {
            examples = with_the_rest(examples.iter().map(|it| it.thing).collect(), among, names);
            aim = Aim::Describe;
        }
        Ok(Self { among, aim, examples, defined: Vec::new() })
    }

    /// With no `among`, the examples are the members of `class` if it has any, and else its subclasses.
    pub fn of_class(
        class: ClassId,
        among: Option<Among>,
        knowledge: &KnowledgeBase,
        reasoner: &mut Reasoner,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let names = &knowledge.names;
        let refuse = |cause| {
            Err(ConfigError::new("problem.class", format!("<{}> {cause}", names.iri(class))).into())
        };
        let poller = &mut Poller::new(stop);
        let mut defined = Vec::new();
        for other in names.all() {
            let above = reasoner.try_classes_above(&[other], poller)?;
            if above.is_some_and(|above| above.contains(&class)) {
                defined.push(other);
            }
        }
        if defined.is_empty() {
            return refuse("can have no members, so it has no definition");
        }

        let everyone = named(Among::Individuals, names);
        let individuals = everyone.iter().filter_map(|it| it.individual()).collect_vec();
        let model = reasoner.model(&individuals, stop)?;
        let members = everyone.into_iter().zip(&model.roots);
        let members = members.filter(|&(_, &root)| model.graph.has(root, class));
        let members = members.map(|(member, _)| member).collect_vec();

        let (among, positives) = match (among, members.is_empty()) {
            (Some(Among::Individuals), true) => {
                return refuse("has no individuals; without `among`, its subclasses are used");
            }
            (Some(Among::Classes), _) | (None, true) => {
                (Among::Classes, defined.iter().copied().map(Thing::Class).collect())
            }
            _ => (Among::Individuals, members),
        };
        let examples = with_the_rest(positives, among, names);
        Ok(Self { among, aim: Aim::Define(Conventions::of(knowledge)), examples, defined })
    }
}

/// The things of one kind that are no blank nodes.
pub fn named(among: Among, names: &Names) -> Vec<Thing> {
    let mut things = names.things(among);
    things.retain(|thing| !thing.iri(names).starts_with("_:"));
    things
}

fn with_the_rest(positives: Vec<Thing>, among: Among, names: &Names) -> Vec<Labelled> {
    let belonging: HashSet<_> = positives.iter().copied().collect();
    let rest = named(among, names).into_iter().filter(|thing| !belonging.contains(thing));
    let labelled = |thing| Labelled { thing, is_positive: belonging.contains(&thing) };
    positives.into_iter().chain(rest).map(labelled).collect()
}
