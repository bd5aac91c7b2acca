//! Finds the local file that an import stands for.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::catalog::{Search, local_path};
use super::endings::ENDINGS;
use super::error::{CATALOG, ReadError};
use crate::stop::Stop;

/// The file that is said to be `iri`: by a catalog beside the importer or beside a `given` file, or
/// by a `file:` IRI. The catalogs that were opened are added to `catalogs`.
pub fn listed(
    iri: &str,
    importer: &Path,
    given: &[&Path],
    catalogs: &mut Vec<PathBuf>,
    stop: &Stop,
) -> Result<Option<PathBuf>, ReadError> {
    let mut search = Search::new(iri, stop);
    let mut found = None;
    for file in [&importer].into_iter().chain(given) {
        if found.is_none() {
            found = search.look_in(&file.with_file_name(CATALOG))?;
        }
    }
    for catalog in search.opened {
        if !catalogs.contains(&catalog) {
            catalogs.push(catalog);
        }
    }
    Ok(found.or_else(|| local_path(iri, importer)))
}

/// The files beside the importer that are named like the end of `iri`. Only reading one tells
/// whether it is that ontology.
pub fn namesakes(iri: &str, importer: &Path) -> Vec<PathBuf> {
    let name = last_segment(iri);
    let decoded = percent_decode_str(name).decode_utf8_lossy();
    // A copy may be in another format than the IRI suggests.
    let (stem, _) = decoded.rsplit_once('.').unwrap_or((&decoded, ""));
    let names = [name, &decoded, stem].into_iter().filter(|name| !name.contains(['/', '\\']));
    let endings = || ["", ".gz"].into_iter().chain(ENDINGS);
    let names = names.flat_map(|name| endings().map(move |ending| format!("{name}{ending}")));
    names.map(|name| importer.with_file_name(name)).filter(|path| path.is_file()).collect()
}

pub fn last_segment(iri: &str) -> &str {
    iri.trim_end_matches(['/', '#']).rsplit('/').next().unwrap_or_default()
}
