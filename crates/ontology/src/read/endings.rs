//! Which files of a folder are documents.

use std::path::Path;

use super::file;
use crate::stop::never_stop;

/// How the names of documents end, before any `.gz`.
pub const ENDINGS: [&str; 13] = [
    ".owl", ".ttl", ".ofn", ".obo", ".rdf", ".owx", ".omn", ".nt", ".nq", ".trig", ".jsonld",
    ".json", ".gaf",
];

/// JSON-LD or OBO Graphs has one of these, and a report or a saved model has none.
const JSON_KEYS: [&str; 3] = ["\"graphs\"", "\"@context\"", "\"@id\""];

/// By its name. Only a `.json` file is opened, since most of those are something else.
pub fn is_document(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    let name = name.trim_end_matches(".gz");
    if !name.ends_with(".json") {
        return ENDINGS.iter().any(|ending| name.ends_with(ending));
    }
    file::bytes(path, &never_stop()).is_ok_and(|bytes| {
        let text = file::decode(&bytes).text;
        JSON_KEYS.iter().any(|key| text.contains(key))
    })
}
