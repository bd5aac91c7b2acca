//! Finds the local file that an import stands for.

use std::path::{Path, PathBuf};

use horned_catalog::Catalog;
use percent_encoding::percent_decode_str;

use super::error::{CATALOG, ReadError};

/// What a copy's file name may have after the last segment of its IRI.
const ENDINGS: [&str; 6] = ["", ".gz", ".owl", ".ttl", ".ofn", ".obo"];

/// By a catalog beside the importer or beside a `given` file, by a `file:` IRI, or by its file name
/// beside the importer.
pub fn find(iri: &str, importer: &Path, given: &[&Path]) -> Result<Option<PathBuf>, ReadError> {
    let mut places = Vec::new();
    for file in [&importer].into_iter().chain(given) {
        places.extend(listed(iri, file.with_file_name(CATALOG))?);
    }

    if let Some(path) = iri.strip_prefix("file:") {
        places.push(importer.with_file_name("").join(path));
    }

    let name = iri.trim_end_matches(['/', '#']).rsplit('/').next().unwrap_or_default();
    let beside = ENDINGS.map(|ending| importer.with_file_name(format!("{name}{ending}")));
    // A namesake of the importer is another ontology, not the importer itself.
    places.extend(beside.into_iter().filter(|path| path != importer));

    let mut spellings = places.iter().flat_map(|path| [path.clone(), percent_decoded(path)]);
    Ok(spellings.find(|path| path.is_file()))
}

/// Where the catalog at `path`, if there is one, says that `iri` is.
fn listed(iri: &str, path: PathBuf) -> Result<Option<PathBuf>, ReadError> {
    if !path.is_file() {
        return Ok(None);
    }
    match Catalog::from_path(&path) {
        Ok(catalog) => Ok(catalog.resolve(iri)),
        Err(error) => Err(ReadError::Catalog { cause: error.to_string(), path }),
    }
}

fn percent_decoded(path: &Path) -> PathBuf {
    PathBuf::from(&*percent_decode_str(&path.to_string_lossy()).decode_utf8_lossy())
}
