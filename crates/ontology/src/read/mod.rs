//! Reads files, and the files that they import, into one knowledge base.

mod dialect;
mod document;
mod horned;
mod manchester;
mod obo;
mod owl;
mod pieces;
mod rdf;
mod xml;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use horned_catalog::Catalog;
use itertools::Itertools;
use querent_settings::Mistake;
use rustc_hash::FxHashSet;

use crate::KnowledgeBase;
use document::Format;

/// The deepest nesting of class expressions that is read.
pub const NESTING: usize = 100;

/// Protégé and ROBOT keep the places of imports in a file of this name.
const CATALOG: &str = "catalog-v001.xml";

/// What to do about an import that is not among the local files. The network is never used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MissingImports {
    /// It is an error.
    #[default]
    Refuse,
    /// It is counted as incomplete.
    Skip,
}

/// A file that cannot be read. The message names it, the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(pub String);

/// What a file says about itself.
#[derive(Default)]
struct Header {
    /// The IRIs by which others may import it.
    iris: Vec<String>,
    imports: Vec<String>,
}

#[derive(Default)]
struct Reader {
    knowledge: KnowledgeBase,
    /// Triples wait for the last file, which may be the one that declares their properties.
    triples: rdf::Triples,
    files: FxHashSet<PathBuf>,
    iris: FxHashSet<String>,
    /// With the file that asks for each.
    imports: VecDeque<(String, PathBuf)>,
}

impl KnowledgeBase {
    /// Reads `paths` and their imports. The format of each is told from its content.
    pub fn read(paths: &[PathBuf], missing: MissingImports) -> Result<Self, ReadError> {
        let mut reader = Reader::default();
        paths.iter().try_for_each(|path| reader.read_file(path))?;
        reader.read_imports(paths, missing)?;
        Ok(reader.finish())
    }

    /// Reads one document. Its imports are counted as incomplete.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::default();
        reader.read_text(Path::new("text"), text)?;
        reader.imports.iter().for_each(|_| reader.knowledge.unread.note("Import"));
        Ok(reader.finish())
    }
}

impl Reader {
    fn read_file(&mut self, path: &Path) -> Result<(), ReadError> {
        let unreadable = |cause| ReadError(format!("cannot read {}: {cause}", path.display()));
        if !self.files.insert(path.canonicalize().unwrap_or(path.to_owned())) {
            return Ok(());
        }
        tracing::info!("reading {}", path.display());
        let bytes = document::bytes(path).map_err(unreadable)?;
        let (text, fault) = document::text(&bytes);
        let read = self.read_text(path, &text);
        // A stray byte in a comment or a definition does no harm.
        match fault {
            Some(fault) if text.contains('\0') || read.is_ok() && self.has_garbled_names() => {
                Err(located(path, &text, fault))
            }
            _ => read,
        }
    }

    fn has_garbled_names(&self) -> bool {
        let values =
            self.knowledge.values.iter().map(|(_, _, value)| value).chain(self.triples.literals());
        let mut texts = self.knowledge.names.texts().chain(values.map(|value| &*value.text));
        texts.any(|text| text.contains(char::REPLACEMENT_CHARACTER))
    }

    fn read_text(&mut self, path: &Path, text: &str) -> Result<(), ReadError> {
        let (file, Self { knowledge, triples, .. }) = (self.files.len(), &mut *self);
        let header = Format::of(text).and_then(|format| match format {
            Format::RdfXml => triples.read_xml(&xml::checked(text)?, file, &mut knowledge.names),
            Format::Turtle => triples.read_turtle(text, file, &mut knowledge.names),
            Format::OwlXml => horned::read(format, &xml::expanded(text)?, file, knowledge),
            Format::Functional | Format::Manchester => horned::read(format, text, file, knowledge),
            Format::Obo => obo::read(text, file, knowledge),
        });
        let Header { iris, imports } = header.map_err(|mistake| located(path, text, mistake))?;
        self.iris.extend(iris);
        self.imports.extend(imports.into_iter().map(|iri| (iri, path.to_owned())));
        Ok(())
    }

    fn read_imports(
        &mut self,
        given: &[PathBuf],
        missing: MissingImports,
    ) -> Result<(), ReadError> {
        let mut unfound = Vec::new();
        while let Some((iri, importer)) = self.imports.pop_front() {
            if !self.iris.contains(&iri) {
                match find_import(&iri, &importer, given)? {
                    Some(path) => self.read_file(&path)?,
                    None => unfound.push((iri, importer)),
                }
            }
        }
        let unfound = unfound.iter().filter(|(iri, _)| !self.iris.contains(iri));
        for (iri, importer) in unfound.unique_by(|(iri, _)| iri) {
            if missing == MissingImports::Refuse {
                return Err(ReadError(format!(
                    "{}: it imports <{iri}>, and Querent never uses the network. Give a copy as \
                     one more file, or list one in {CATALOG}; or go without it by \
                     `--skip-missing-imports` (`skip_missing_imports: true` in a config)",
                    importer.display()
                )));
            }
            self.knowledge.unread.note("Import");
        }
        Ok(())
    }

    fn finish(mut self) -> KnowledgeBase {
        self.triples.translate(&mut self.knowledge);
        self.knowledge
    }
}

/// By a catalog, by a `file:` IRI, or by its file name beside the importer.
fn find_import(
    iri: &str,
    importer: &Path,
    given: &[PathBuf],
) -> Result<Option<PathBuf>, ReadError> {
    let mut places = Vec::new();
    let files = [importer].into_iter().chain(given.iter().map(PathBuf::as_path));
    for path in files.map(|file| file.with_file_name(CATALOG)).filter(|path| path.is_file()) {
        let catalog = Catalog::from_path(&path)
            .map_err(|error| ReadError(format!("{}: {error}", path.display())))?;
        places.extend(catalog.resolve(iri));
    }
    places.extend(iri.strip_prefix("file:").map(|path| importer.with_file_name("").join(path)));
    let name = iri.trim_end_matches(['/', '#']).rsplit('/').next().unwrap_or_default();
    let endings = ["", ".gz", ".owl", ".ttl", ".ofn", ".obo"];
    let beside = endings.map(|ending| importer.with_file_name(format!("{name}{ending}")));
    // A namesake of the importer is another ontology, not the importer itself.
    places.extend(beside.into_iter().filter(|path| path != importer));
    let decoded = |path: &PathBuf| {
        let text = path.to_string_lossy();
        PathBuf::from(&*percent_encoding::percent_decode_str(&text).decode_utf8_lossy())
    };
    Ok(places.iter().flat_map(|path| [path.clone(), decoded(path)]).find(|path| path.is_file()))
}

fn located(path: &Path, text: &str, mistake: Mistake) -> ReadError {
    let (line, column) = mistake.line_and_column(text);
    ReadError(format!("{}:{line}:{column}: {mistake}", path.display()))
}
