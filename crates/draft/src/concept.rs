//! A draft from an ontology: the settings under which a person can teach a class by yes and no. That is by
//! labels if there are things to label, and else by invented instances.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use querent_config::{Concept, Config, Document, FileError, Share, Table};
use querent_dl_learning::{Background, Language, Plan, Profile, Settings};
use querent_ontology::{Among, ClassId, IndividualId, MissingImports, Names, Signature, Stop};
use querent_tables::{Read, as_table};

use crate::draft::{Draft, DraftError, Note};
use crate::request::Request;

/// With more classes than this, an invented instance that has them all is past reading.
const FEW_CLASSES: usize = 30;

pub fn draft(request: &Request) -> Result<Draft, DraftError> {
    let documents = request.files.iter().cloned().map(Document::from_argument);
    let documents = documents.collect::<Result<Vec<_>, _>>()?;
    let cancelled = request.cancelled.clone();
    let stop: Stop = Arc::new(move || cancelled.load(Ordering::Relaxed));
    let missing =
        if request.skips_missing_imports { MissingImports::Skip } else { MissingImports::Refuse };
    let Read { knowledge, tables, .. } = querent_tables::read(&documents, missing, &stop)?;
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
    let among = things_to_label(names, request.example.as_deref());
    if let Some(example) = &request.example {
        names.thing_finder(among.unwrap_or_default()).find(example).map_err(unsuited)?;
    } else {
        let one = if among == Some(Among::Classes) { "a class" } else { "an individual" };
        notes.push(Note::new(
            "problem.example",
            format!("Name {one} that is one of the things you mean. It makes the questions few:\nexample: \"\","),
        ));
    }

    let account = tables.iter().flat_map(account).collect();
    let mut problem = Concept {
        ontology: in_config(documents, &tables, request)?,
        skip_missing_imports: request.skips_missing_imports,
        among,
        example: request.example.clone(),
        ..Concept::default()
    };
    if among.is_some() {
        let text = "EL has `and` and `some`. ALC adds `or`, `not`, `only` and values, and ALCQI counts and \
            inverses.\nThey take two to four times as many labels.";
        notes.push(Note::new("problem.language", text));
        return Ok(Draft { config: Config::new(problem), notes, account });
    }

    let background = Background::new(&knowledge, Language::EL, signature, None, &stop)
        .map_err(|error| unsuited(error.to_string()))?;
    let has_individuals = names.count::<IndividualId>() > 0;
    notes.extend(make_learnable(&mut problem, &background, has_individuals));
    Ok(Draft { config: Config::new(problem), notes, account })
}

/// A table has its columns written out, for the user to correct.
fn in_config(
    documents: Vec<Document>,
    tables: &[Table],
    request: &Request,
) -> Result<Vec<Document>, FileError> {
    let mut tables = tables.iter().cloned();
    let written = documents.into_iter().map(|document| {
        let table = as_table(&document).and_then(|_| tables.next());
        let document = table.map_or(document, Document::from);
        match document.path() {
            Some(path) => Ok(document.at(request.path_in_config(path)?)),
            None => Ok(document),
        }
    });
    written.collect()
}

fn account(table: &Table) -> Vec<String> {
    let fields =
        [("classes", &table.classes), ("relations", &table.relations), ("values", &table.values)];
    let used = fields.into_iter().filter(|(_, columns)| !columns.0.is_empty());
    let sentences = used.map(|(field, columns)| {
        let headings: Vec<_> = columns.0.keys().map(String::as_str).collect();
        format!("In {}, taken for {field}: {}.", table.table.display(), headings.join(", "))
    });
    sentences.collect()
}

/// Individuals if there are any to ask about, unless the `example` is a class.
fn things_to_label(names: &Names, example: Option<&str>) -> Option<Among> {
    let is_named =
        |among| example.is_some_and(|it| !names.thing_finder(among).matches(it).is_empty());
    if is_named(Among::Classes) && !is_named(Among::Individuals) {
        Some(Among::Classes)
    } else if names.count::<IndividualId>() > 1 {
        Some(Among::Individuals)
    } else {
        (!is_named(Among::Individuals) && names.count::<ClassId>() > FEW_CLASSES)
            .then_some(Among::Classes)
    }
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
