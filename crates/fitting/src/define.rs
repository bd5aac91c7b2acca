//! A definition of a class as a curator writes one: a *genus*, which is a class above it, and a
//! *differentia*, which tells it from the rest of the genus.
//!
//! Many concepts have just the members of the class, so most of the work is to rank them.

use std::cmp::Reverse;

use itertools::Itertools;
use querent_ontology::{Concept, Stop};

use crate::bits;
use crate::confusion::Confusion;
use crate::conventions::Conventions;
use crate::enumeration::Junction;
use crate::judge::Candidate;
use crate::outcome::{Fitted, Progress, Status};
use crate::pool::{Pool, RIVALS, only_adds_to};
use crate::separate;
use crate::size::oddity;

/// To lack a genus, or a differentia, is as bad as so many symbols. So the shortest definition with
/// both beats any without.
const LACK: usize = 4;
/// Where nothing fits, each symbol has to save about this share of the errors.
const SAVING: f64 = 0.1;

struct Proposal {
    concept: Concept,
    confusion: Confusion,
    /// Of the two parts that it was made of.
    parts: Parts,
}

/// Lower is better, and each field only breaks the ties of those before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Parts {
    /// The restrictions that the genus implies. With few, it does not repeat the differentia.
    implied: usize,
    /// How many examples each part covers. The more specific says more.
    differentia: usize,
    genus: usize,
    /// How many members the classes in the differentia have.
    fillers: usize,
}

/// The positive examples are the members of the class, and the negative ones all else.
pub fn fit(
    pool: &Pool,
    conventions: &Conventions,
    stop: &Stop,
    watch: &mut dyn FnMut(Progress),
) -> Fitted {
    let mut candidates = pool.grown.iter().collect_vec();
    let searched =
        (!candidates.iter().any(|it| it.fits())).then(|| separate::fit(pool, stop, watch));
    let found = searched.as_ref().map(|fitted| pool.candidate(fitted.concept.clone()));
    candidates.extend(&found);

    let mut listed: Vec<Concept> = Vec::new();
    for Proposal { concept, .. } in ranked(proposals(&candidates, pool), pool, conventions) {
        if listed.len() <= RIVALS && !listed.iter().any(|better| only_adds_to(&concept, better)) {
            listed.push(concept);
        }
    }
    let mut listed = listed.into_iter();
    let best = pool.candidate(listed.next().unwrap_or(Concept::Top));
    let none_fits = searched.as_ref().is_some_and(|fitted| fitted.status == Status::NoneFits);
    Fitted {
        rivals: listed.collect(),
        refusal: searched.and_then(|fitted| fitted.refusal).filter(|_| !none_fits),
        ..Fitted::unproved(best.concept, Status::of(best.confusion.errors(), none_fits))
    }
}

/// The `candidates` as they are, and those without a genus under each that they narrow.
fn proposals(candidates: &[&Candidate], pool: &Pool) -> Vec<Proposal> {
    let as_it_is = |it: &&Candidate| Proposal {
        concept: it.concept.clone(),
        confusion: it.confusion,
        parts: Parts::default(),
    };
    let members = pool.sample.model.all_classes().counts_by(|(_, class)| class);
    let members_of = |part: &Concept| match part {
        Concept::Class(class) => members.get(class).copied().unwrap_or(0),
        Concept::Top => pool.sample.model.len(),
        _ => 0,
    };
    let mut proposals = Vec::new();
    let differentiae = candidates.iter().filter(|it| !has_genus(&it.concept)).collect_vec();
    for genus in candidates.iter().filter(|it| matches!(it.concept, Concept::Class(_))) {
        let (implied, narrowing): (Vec<&Candidate>, Vec<_>) = differentiae
            .iter()
            .copied()
            .partition(|it| bits::is_subset(&genus.instances, &it.instances));
        let implied = implied.iter().filter(|it| it.concept.depth() == 1).count();
        for differentia in narrowing {
            let instances = bits::and(&genus.instances, &differentia.instances);
            proposals.push(Proposal {
                concept: Concept::and([genus.concept.clone(), differentia.concept.clone()]),
                confusion: pool.judge.confusion_of(&instances),
                parts: Parts {
                    implied,
                    differentia: differentia.confusion.false_positives,
                    genus: genus.confusion.false_positives,
                    fillers: differentia.concept.walk().map(members_of).sum(),
                },
            });
        }
    }
    proposals.extend(candidates.iter().map(as_it_is));
    proposals.retain(|it| it.concept != Concept::Top);
    proposals.retain(|it| pool.settings.max_size.is_none_or(|most| it.concept.symbols() <= most));
    proposals.into_iter().unique_by(|it| it.concept.clone()).collect()
}

/// Those that fit and can be read are first. The others trade errors against length.
fn ranked(
    proposals: Vec<Proposal>,
    pool: &Pool,
    conventions: &Conventions,
) -> impl Iterator<Item = Proposal> {
    let keyed = proposals.into_iter().map(|proposal| {
        let Proposal { concept, confusion, parts } = &proposal;
        let lacks = usize::from(!has_genus(concept)) + usize::from(!has_differentia(concept));
        let length = concept.symbols() + LACK * lacks;
        let is_exact = confusion.errors() == 0 && concept.symbols() <= pool.settings.largest();
        let cost = libm::log(1.0 + confusion.errors() as f64) + SAVING * length as f64;
        let misfit = if is_exact { 0.0 } else { cost };
        let style = (length, oddity(concept), Reverse(conventions.precedents(concept)), *parts);
        (misfit, style, proposal)
    });
    let sorted = keyed.sorted_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    sorted.map(|(_, _, proposal)| proposal)
}

fn has_genus(concept: &Concept) -> bool {
    Junction::And.operands(concept).iter().any(|part| matches!(part, Concept::Class(_)))
}

fn has_differentia(concept: &Concept) -> bool {
    Junction::And
        .operands(concept)
        .iter()
        .any(|part| !matches!(part, Concept::Class(_) | Concept::Top))
}
