//! JSON-LD, with its contexts from local files.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use oxjsonld::{JsonLdParser, JsonLdRemoteDocument, JsonLdSyntaxError};
use querent_settings::Mistake;
use serde::de::IgnoredAny;

use super::parse::{Outbox, Prefixes, bad_base, owned, read};
use super::triples::Triples;
use crate::knowledge::KnowledgeBase;
use crate::names::is_absolute;
use crate::read::error::{CATALOG, ParseError};
use crate::read::header::Header;
use crate::read::source::Source;
use crate::read::{file, imports, json};
use crate::stop::{Poller, Stop};

/// `path` is that of the document, if it is a file.
pub fn read_json_ld(
    source: Source,
    path: Option<&Path>,
    triples: &mut Triples,
    knowledge: &mut KnowledgeBase,
) -> Result<Header, ParseError> {
    let contexts = Arc::new(Contexts {
        document: path.map(Path::to_owned),
        stop: source.stop.clone(),
        log: Mutex::default(),
    });
    let header =
        read(|outbox| parse(source, &contexts, outbox), source, triples, &mut knowledge.names);
    Poller::new(source.stop).poll()?;
    let mut log = contexts.log();
    knowledge.files.append(&mut log.files);
    for _ in 0..log.keys_without_iri {
        knowledge.unread.note("JSON-LD key without an IRI");
    }
    header
}

/// Finds the contexts that a document gives by their IRIs.
struct Contexts {
    document: Option<PathBuf>,
    stop: Stop,
    log: Mutex<Log>,
}

#[derive(Default)]
struct Log {
    /// Those that were opened.
    files: Vec<PathBuf>,
    keys_without_iri: usize,
    /// The IRI of the first context that could not be had, and why.
    failure: Option<(String, String)>,
}

fn parse(
    Source { text, base, .. }: Source,
    contexts: &Arc<Contexts>,
    outbox: &mut Outbox,
) -> Result<Prefixes, ParseError> {
    let shared = AssertUnwindSafe(contexts.clone());
    let parser = JsonLdParser::new().with_base_iri(base.as_str()).map_err(bad_base)?;
    let mut parser = parser.lenient().for_slice(text).with_load_document_callback(move |iri, _| {
        let document = shared.load(iri).inspect_err(|cause| {
            shared.log().failure.get_or_insert((iri.to_owned(), cause.clone()));
        })?;
        Ok(JsonLdRemoteDocument { document, document_url: iri.to_owned() })
    });

    let mut is_empty = true;
    for quad in &mut parser {
        let quad = quad.map_err(|error| contexts.mistake(text, &error))?;
        // A lenient parser keeps the keys that the context leaves out, and the standard drops them.
        if is_absolute(quad.predicate.as_str()) {
            outbox.push_quad(quad)?;
            is_empty = false;
        } else {
            contexts.log().keys_without_iri += 1;
        }
    }
    if is_empty && !is_only_a_context(text) {
        let cause = "this JSON states nothing: JSON-LD needs an `@context` that gives its keys \
                     their IRIs, and OBO Graphs the key `graphs`";
        return Err(Mistake::new(0, cause).into());
    }
    Ok(owned(parser.prefixes()))
}

/// A folder may hold one beside the documents that use it.
fn is_only_a_context(text: &str) -> bool {
    let keys = serde_json::from_str::<HashMap<String, IgnoredAny>>(text);
    keys.is_ok_and(|keys| keys.keys().eq(["@context"]))
}

impl Contexts {
    fn load(&self, iri: &str) -> Result<Vec<u8>, String> {
        let path = self.find(iri)?;
        let bytes = file::bytes(&path, &self.stop).map_err(|error| error.to_string())?;
        let text = file::decode(&bytes).text;
        // serde has a limit on nesting, and the parser of contexts has none.
        if let Err(error) = serde_json::from_str::<serde_json::Value>(&text) {
            return Err(format!("the context {} is malformed: {error}", path.display()));
        }
        self.log().files.push(path);
        Ok(text.as_bytes().to_vec())
    }

    /// As an import is found, though a context cannot confirm its IRI.
    fn find(&self, iri: &str) -> Result<PathBuf, String> {
        let missing = format!("the context <{iri}> is not at hand");
        let Some(document) = &self.document else {
            return Err(format!("{missing}; write it out under `@context`"));
        };
        let listed = imports::listed(iri, document, &[], &mut self.log().files, &self.stop);
        let listed = listed.map_err(|error| error.to_string())?;

        let name = imports::last_segment(iri);
        let names = ["", ".jsonld", ".json"].map(|ending| format!("{name}{ending}"));
        let mut copies = names.iter().map(|name| document.with_file_name(name));
        listed.or_else(|| copies.find(|path| path.is_file() && path != document)).ok_or_else(|| {
            let copy = if name.contains(".json") { &names[0] } else { &names[1] };
            format!(
                "{missing}, and Querent never uses the network. Save a copy beside this file as \
                 `{copy}`, list one in {CATALOG}, or write it out under `@context`"
            )
        })
    }

    /// The parser only knows the places of mistakes in the JSON itself.
    fn mistake(&self, text: &str, error: &JsonLdSyntaxError) -> Mistake {
        if let Some((iri, cause)) = self.log().failure.take() {
            return Mistake::new(text.find(&iri).or(text.find("@context")).unwrap_or(0), cause);
        }
        match serde_json::from_str::<IgnoredAny>(text) {
            Err(malformed) => json::mistake(text, &malformed),
            Ok(_) => Mistake::new(0, format!("somewhere in this JSON-LD: {error}")),
        }
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
