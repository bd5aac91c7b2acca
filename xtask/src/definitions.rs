//! Takes logical definitions out of an ontology, and counts how many `fit --class` gets back.
//!
//! Loading takes longer than a fit, so this calls the fitting crate, and loads once.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use itertools::Itertools;
use querent_config::Fitting;
use querent_fitting::{Aim, Conventions, Sample, Status};
use querent_ontology::{
    Axiom, ClassId, Concept, Document, KnowledgeBase, MissingImports, Reasoner, ShortNames,
    Signature, World, never_stop,
};
use querent_solver::Random;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use crate::docs;

const TAKEN: usize = 100;
/// As many as a report lists.
const LISTED: usize = 10;
const HEADER: [&str; 6] =
    ["Other definitions", "Taken out", "First", "Among the ten", "Exact members", "Seconds each"];

/// A class, and what it was said to be equivalent to.
type Definition = (ClassId, Concept);

/// All classes that can have members, and their world.
type Classified = (Vec<ClassId>, World);

pub fn run(ontology: &Path, seed: u64) -> Result<()> {
    let documents = [Document::File(ontology.into())];
    let mut knowledge = KnowledgeBase::read(&documents, MissingImports::Skip, &never_stop())?;
    let taken = take_out(&mut knowledge, seed)?;
    let classified = classify(&knowledge)?;

    let mut table = vec![HEADER.map(String::from).to_vec()];
    for (title, conventions) in
        [("Followed", Conventions::of(&knowledge)), ("Ignored", Conventions::default())]
    {
        let figures = recover(&taken, &knowledge, &classified, Aim::Define(conventions), seed)?;
        table.push([title.to_owned()].into_iter().chain(figures).collect());
    }
    docs::publish("definitions", &table)
}

/// Each class keeps all that its definition said of it, and every class that was below it.
fn take_out(knowledge: &mut KnowledgeBase, seed: u64) -> Result<Vec<Definition>> {
    let mut taken = knowledge.axioms.iter().filter_map(definition).collect_vec();
    ensure!(!taken.is_empty(), "the ontology has no logical definitions");
    taken.shuffle(&mut Random::seed_from_u64(seed));
    taken.truncate(TAKEN);

    let (classes, world) = classify(knowledge)?;
    taken.retain(|(class, _)| classes.contains(class));
    knowledge.axioms.retain(|axiom| definition(axiom).is_none_or(|it| !taken.contains(&it)));
    for (class, concept) in &taken {
        knowledge.add(Axiom::SubClass(Concept::Class(*class), concept.clone()));
        for (&other, &root) in classes.iter().zip(&world.roots) {
            if other != *class && world.graph.has(root, *class) {
                knowledge.add(Axiom::SubClass(Concept::Class(other), Concept::Class(*class)));
            }
        }
    }
    Ok(taken)
}

fn definition(axiom: &Axiom) -> Option<Definition> {
    let Axiom::Equivalent(sides) = axiom else { return None };
    match &sides[..] {
        [Concept::Class(class), Concept::And(parts)] => Some((*class, Concept::and(parts.clone()))),
        _ => None,
    }
}

fn classify(knowledge: &KnowledgeBase) -> Result<Classified> {
    let stop = never_stop();
    let classes = knowledge.names.all().collect_vec();
    Ok(Reasoner::new(knowledge, &stop)?.world_of_classes(knowledge, &classes, &stop)?)
}

/// The figures of one row. It prints each definition that is not first.
fn recover(
    taken: &[Definition],
    knowledge: &KnowledgeBase,
    (classes, world): &Classified,
    aim: Aim,
    seed: u64,
) -> Result<[String; 5]> {
    let short = ShortNames::new(&knowledge.names);
    let settings = Fitting::default().settings_for(aim, seed, false)?;
    let started = Instant::now();
    let mut places = Vec::new();
    let mut exact = 0;
    for (class, wanted) in taken {
        let signs = world.roots.iter().map(|&root| world.graph.has(root, *class)).collect_vec();
        let others = classes.iter().zip(&signs).filter(|&(_, &is_below)| !is_below);
        let classes = others.map(|(&other, _)| other).collect();
        let signature = Signature { classes, ..Signature::of(&knowledge.names) };
        let mut model = world.graph.clone();
        signature.restrict(&mut model);

        let sample = Sample::new(&model, &signature, world.roots.iter().copied().zip(signs));
        let fitted = querent_fitting::fit(&sample, &settings, &never_stop(), &mut |_| {});
        let mut listed = [&fitted.concept].into_iter().chain(&fitted.rivals).take(LISTED);
        let place = listed.position(|concept| concept == wanted);
        if place != Some(0) {
            let place = place.map_or("missed".into(), |place| format!("place {}", place + 1));
            let [wanted, first] = [wanted, &fitted.concept].map(|it| short.manchester(it));
            eprintln!("{}: {place}\n  was    {wanted}\n  first  {first}", short.of(*class));
        }
        places.extend(place);
        exact += usize::from(fitted.status == Status::Fits);
    }
    let first = places.iter().filter(|&&place| place == 0).count();
    let seconds = started.elapsed().as_secs_f64() / taken.len() as f64;
    let [all, first, listed, exact] =
        [taken.len(), first, places.len(), exact].map(|it| it.to_string());
    Ok([all, first, listed, exact, format!("{seconds:.1}")])
}
