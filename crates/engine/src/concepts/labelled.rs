//! The result of a run that asks for labels.

use std::collections::HashSet;

use itertools::Itertools;
use querent_config::ConceptLanguage;
use querent_labelling::{Ending, Learned};
use querent_ontology::{Among, Concept, Node, ShortNames, Thing};
use querent_plugin::Reference;
use serde::Serialize;

use super::report::{ConceptReport, ConceptVerdict};
use super::roll::Roll;
use crate::dialogue::Conversation;
use crate::knowledge::{Individual, Notations, unused_axioms};
use crate::rivals::Rival;
use crate::summary::Status;

/// What a report has beside its concept, if that was taught by labels.
#[derive(Clone, Debug, Serialize)]
pub struct Labelled {
    /// What was labelled.
    pub among: Among,
    /// The IRIs of all that the concept holds of, sorted.
    pub members: Vec<String>,
    /// What a person calls those, in the same order.
    #[serde(skip)]
    pub member_names: Vec<String>,
    /// How many things there are.
    pub things: usize,
    /// The ten best concepts that have different members, from the result on.
    pub rivals: Vec<Rival>,
    /// Those whose labels the concept goes against.
    pub exceptions: Vec<Individual>,
    /// Those that the teacher was unsure of, and that the other labels do not settle.
    pub uncertain: Vec<Individual>,
    /// Whether the concept takes what is not entailed for false.
    pub closed_world: bool,
}

pub fn report(
    roll: &Roll,
    language: ConceptLanguage,
    symbols: usize,
    caveats: Vec<String>,
    Conversation { learned, mut interview, reference, .. }: Conversation<Learned>,
) -> ConceptReport {
    if learned.ending == Ending::Settled {
        interview.summary.status = Status::Probable;
        interview.risk = Some(risk(&learned));
    }
    let concepts = &learned.candidates;
    let concept = concepts.first().unwrap_or(&Concept::Bottom);
    let names = roll.names();
    let members = roll.members(concept).into_iter().sorted_by_key(|it| it.iri(names)).collect_vec();
    let individuals = |nodes: &[Node]| {
        let things = nodes.iter().map(|&node| roll.at(node));
        things.map(|it| Individual { name: roll.name_of(it), iri: it.iri(names).into() }).collect()
    };

    let verification = match reference {
        Some(Reference::Members(target)) => Some(verify(roll, &members, &learned.ending, &target)),
        _ => None,
    };
    let world = &roll.universe.world;
    let labelled = Labelled {
        among: roll.among,
        members: members.iter().map(|it| it.iri(names).to_owned()).collect(),
        member_names: members.iter().map(|&it| roll.name_of(it)).collect(),
        things: roll.things.len(),
        rivals: Rival::list(concepts, world, &roll.things, &ShortNames::new(names)),
        exceptions: individuals(&learned.exceptions),
        uncertain: individuals(&learned.uncertain),
        closed_world: concept.needs_closed_world(),
    };
    ConceptReport {
        interview,
        guarantee: None,
        concept: Notations::of(concept, &roll.knowledge, roll.among),
        labelled: Some(labelled),
        fragment: false,
        incomplete: world.incomplete.clone(),
        overruled: learned.overruled,
        verification,
        caveats,
        language,
        symbols,
    }
}

/// The concept, how many it covers, and up to `most` of those.
pub fn in_words(roll: &Roll, concept: &Concept, most: usize) -> Vec<String> {
    let members = roll.members(concept);
    if members.len() == roll.things.len() {
        return vec!["Anything".into(), format!("It covers all {}.", members.len())];
    }
    // A spread shows more of what the concept takes in than the first few do.
    let spread = members.iter().step_by((members.len() / most).max(1)).take(most);
    let named = spread.map(|&member| roll.name_of(member)).sorted().join(", ");
    let such_as = if members.len() > most { ", such as" } else { ":" };
    let covers = format!("It covers {} of {}{such_as} {named}.", members.len(), roll.things.len());
    vec![roll.manchester(concept), covers]
}

pub fn caveats(roll: &Roll, learned: &Learned) -> Vec<String> {
    const MOST_NAMED: usize = 12;
    let listed = |nodes: &[Node]| {
        let named = nodes.iter().take(MOST_NAMED).map(|&node| roll.name_of(roll.at(node)));
        let more = (nodes.len() > MOST_NAMED).then(|| format!("{} more", nodes.len() - MOST_NAMED));
        querent_wording::list(named.chain(more), "and")
    };
    let language = roll.universe.language;
    let mut caveats = Vec::new();
    match learned.ending {
        Ending::Settled => caveats.push(format!(
            "If the class can be written in {language:?}, the chance that it has other members than these \
             is about {:.1}%.",
            100.0 * risk(learned)
        )),
        Ending::Halted(_) => caveats.push("The run did not finish: this is the best concept so far.".into()),
        Ending::Unexplained => {
            caveats.push(format!("It goes against the labels of {}.", listed(&learned.exceptions)));
        }
        Ending::NoMember => caveats.push("No member is known, so there is no concept.".into()),
    }
    if !language.has_unions() && matches!(learned.ending, Ending::Settled | Ending::Unexplained) {
        let lacks = if language.has_values() {
            ""
        } else {
            ", and names no number and no particular thing, such as one country"
        };
        caveats.push(format!(
            "{language:?} has no `or` and no `not`{lacks}. If the class needs those, go on in the language ALC: the \
             labels stay."
        ));
    }
    if !learned.uncertain.is_empty() {
        caveats.push(format!("The labels do not settle {}.", listed(&learned.uncertain)));
    }
    if learned.candidates.first().is_some_and(Concept::needs_closed_world) {
        caveats.push(crate::knowledge::CLOSED_WORLD.into());
    }
    caveats.extend(unused_axioms(&roll.universe.world.incomplete));
    caveats
}

fn verify(roll: &Roll, members: &[Thing], ending: &Ending, target: &[String]) -> ConceptVerdict {
    let found: HashSet<_> = members.iter().map(|it| it.iri(roll.names())).collect();
    // The teacher also knows of things that are not asked about.
    let meant = target.iter().map(String::as_str).filter(|iri| roll.node(iri).is_some()).collect();
    if found == meant {
        ConceptVerdict::Equivalent
    } else if *ending != Ending::Settled {
        ConceptVerdict::Undecided
    } else if found.is_subset(&meant) {
        ConceptVerdict::TooStrict
    } else {
        ConceptVerdict::TooLax
    }
}

/// It is never finer than the light hypotheses that were sampled.
fn risk(learned: &Learned) -> f64 {
    const FINEST: f64 = 0.001;
    (1.0 - learned.chance).max(FINEST)
}
