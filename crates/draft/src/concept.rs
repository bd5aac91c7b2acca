//! A draft from an ontology: the settings under which a person can teach a class by yes and no.

use querent_config::{Concept, Config, Document, FileError, Share};
use querent_dl_learning::{Background, Language, Plan, Profile, Settings};
use querent_ontology::{IndividualId, KnowledgeBase, MissingImports, Signature, never_stop};

use crate::draft::{Draft, DraftError, Note};
use crate::request::Request;

pub fn draft(request: &Request) -> Result<Draft, DraftError> {
    let documents: Vec<_> = request.files.iter().cloned().map(Document::File).collect();
    let knowledge = KnowledgeBase::read(&documents, MissingImports::Refuse, &never_stop())?;
    let unsuited = |cause| FileError::unsuited(&request.files[0], cause);
    let names = &knowledge.names;
    let signature = Signature::of(names);

    let mut notes = vec![Note::new(
        "problem.signature",
        format!(
            "The concept may use all {} classes and properties. Fewer mean fewer questions:\n\
             signature: [],",
            signature.size()
        ),
    )];
    if let Some(example) = &request.example {
        names.finder::<IndividualId>().find(example).map_err(unsuited)?;
    } else {
        notes.push(Note::new(
            "problem.example",
            "Name an individual that is one of the things you mean. It makes the questions few and \
             concrete:\nexample: \"\",",
        ));
    }

    let mut problem = Concept {
        ontology: request.paths_in_config()?.into_iter().map(Document::File).collect(),
        language: Language::EL,
        example: request.example.clone(),
        ..Concept::default()
    };
    let background = Background::new(&knowledge, Language::EL, signature, None, &never_stop())
        .map_err(|error| unsuited(error.to_string()))?;
    let has_individuals = names.count::<IndividualId>() > 0;
    notes.extend(make_learnable(&mut problem, &background, has_individuals));
    Ok(Draft { config: Config::new(problem), notes, account: Vec::new() })
}

/// A person takes no equivalence questions. Where a learner needs them, samples stand in, or else some
/// axioms are left out.
fn make_learnable(problem: &mut Concept, background: &Background, can_sample: bool) -> Vec<Note> {
    let has_learner =
        |has_equivalence| Plan::choose(background, &Settings::default(), has_equivalence).is_ok();
    if has_learner(false) {
        return Vec::new();
    }
    if !can_sample {
        problem.axioms = Some(Profile::DLLite);
        let text = "With yes and no alone, only the axioms in DL-Lite can be used.";
        return vec![Note::new("problem.axioms", text)];
    }

    problem.epsilon = Some(Share::EPSILON);
    let mut notes = vec![Note::new(
        "problem.epsilon",
        "The result is checked on random individuals, and may be wrong about this share of them.",
    )];
    if !has_learner(true) {
        problem.axioms = Some(Profile::EL);
        notes.push(Note::new("problem.axioms", "No learner is efficient with all the axioms."));
    }
    notes
}
