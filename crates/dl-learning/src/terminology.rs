//! The part of a knowledge base that learning uses: its axioms about classes and roles, in a simple
//! form, as far as the chosen profile allows them.

use itertools::{Itertools, iproduct};
use querent_ontology::{Axiom, Concept, KnowledgeBase, Poller, Stopped};

use crate::language::Language;
use crate::profile::{Features, Profile};

pub struct Terminology {
    /// It has no facts. What was left out is counted as unread.
    pub knowledge: KnowledgeBase,
    pub features: Features,
}

impl Terminology {
    /// With `only`, the axioms beyond that profile are left out.
    pub fn of(
        whole: &KnowledgeBase,
        language: Language,
        only: Option<Profile>,
        poller: &mut Poller,
    ) -> Result<Self, Stopped> {
        let mut knowledge = KnowledgeBase { unread: whole.unread.clone(), ..Default::default() };
        let mut features = Features::default();
        for axiom in &whole.axioms {
            poller.tick()?;
            if matches!(axiom, Axiom::Instance(..) | Axiom::Same(_) | Axiom::Different(_)) {
                continue;
            }
            if axiom.concepts().into_iter().any(has_nominal) {
                knowledge.unread.note("ObjectHasValue or ObjectOneOf");
            }
            for simple in simplified(axiom) {
                let own = Features::of(&simple);
                if let Some(kind) = only.and_then(|profile| beyond(profile, language, own)) {
                    knowledge.unread.note(kind);
                } else {
                    features = features.union(own);
                    knowledge.axioms.push(simple);
                }
            }
        }

        knowledge.names = whole.names.clone();
        poller.poll()?;
        if Profile::DLLiteHorn.allows(features) {
            name_domains(&mut knowledge);
        }
        Ok(Self { knowledge, features })
    }
}

/// What `incomplete` calls an axiom with these features, if it has to be left out.
fn beyond(profile: Profile, language: Language, features: Features) -> Option<&'static str> {
    if !profile.allows(features) {
        Some(profile.beyond())
    } else if language.is_symmetry_free() && features.has_role_axioms() {
        Some("role inclusion or chain")
    } else {
        None
    }
}

/// With equivalences, unions on the left and conjunctions on the right taken apart, and without the
/// parts that mention an individual.
fn simplified(axiom: &Axiom) -> Vec<Axiom> {
    match axiom {
        Axiom::SubClass(sub, sup) => simple_inclusions(sub, sup),
        Axiom::Equivalent(all) if all.len() > 1 => {
            let both_ways = all[1..].iter().flat_map(|other| [(&all[0], other), (other, &all[0])]);
            both_ways.flat_map(|(sub, sup)| simple_inclusions(sub, sup)).collect()
        }
        _ if axiom.concepts().into_iter().any(has_nominal) => Vec::new(),
        _ => vec![axiom.clone()],
    }
}

fn simple_inclusions(sub: &Concept, sup: &Concept) -> Vec<Axiom> {
    let subs = if let Concept::Or(parts) = sub { parts } else { std::slice::from_ref(sub) };
    let sups = if let Concept::And(parts) = sup { parts } else { std::slice::from_ref(sup) };
    let usable = iproduct!(subs, sups).filter(|(sub, sup)| !has_nominal(sub) && !has_nominal(sup));
    let inclusions = usable.map(|sides| match sides {
        (Concept::Top, Concept::Only(role, filler)) => Axiom::range(*role, (**filler).clone()),
        (sub, sup) => Axiom::SubClass(sub.clone(), sup.clone()),
    });
    inclusions.collect()
}

fn has_nominal(concept: &Concept) -> bool {
    concept.walk().any(|part| matches!(part, Concept::Individual(_)))
}

/// Frontiers take it that a name stands for each `∃r.⊤` that calls for successors. These names are
/// ours, and never reach the teacher.
fn name_domains(knowledge: &mut KnowledgeBase) {
    let domains = knowledge.axioms.iter().filter_map(|axiom| match axiom {
        Axiom::SubClass(sub @ Concept::Some(..), _) if Features::of(axiom).successors => {
            Some(sub.clone())
        }
        _ => None,
    });
    for (number, domain) in domains.unique().collect_vec().into_iter().enumerate() {
        let name = Concept::Class(knowledge.names.add(&format!("_:domain{number}")));
        knowledge.axioms.push(Axiom::Equivalent(vec![name, domain]));
    }
}
