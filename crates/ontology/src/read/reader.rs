//! Gathers documents, and the files that they import, into one knowledge base.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::error::{CATALOG, DocumentName, ParseError, ReadError};
use super::file::{self, Decoded};
use super::format::Format;
use super::header::Header;
use super::{horned, imports, obo, rdf, xml};
use crate::knowledge::KnowledgeBase;
use crate::stop::{Stop, never_stop};

/// An ontology or its data, in any of the formats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Document {
    /// It may be gzipped. Its imports are also looked for in the files around it.
    File(PathBuf),
    /// Its imports have to be among the other documents.
    Text(String),
}

/// What to do about an import that is not at hand. The network is never used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MissingImports {
    /// It is an error.
    #[default]
    Refuse,
    /// It is counted as incomplete.
    Skip,
}

impl KnowledgeBase {
    /// Reads `documents` and their imports. The format of each is told from its content.
    ///
    /// Soon after `stop` is true it gives [`ReadError::Stopped`], and no work goes on.
    pub fn read(
        documents: &[Document],
        missing: MissingImports,
        stop: &Stop,
    ) -> Result<Self, ReadError> {
        let mut reader = Reader::new(stop);
        let mut files = Vec::new();
        for (index, document) in documents.iter().enumerate() {
            match document {
                Document::File(path) => {
                    reader.read_file(path)?;
                    files.push(path.as_path());
                }
                Document::Text(text) => {
                    let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
                    reader.read_text(&DocumentName::Text(index + 1), text)?;
                }
            }
        }

        for Import { iri, importer } in reader.read_imports(&files)? {
            match missing {
                MissingImports::Refuse => return Err(ReadError::MissingImport { importer, iri }),
                MissingImports::Skip => reader.knowledge.unread.note("Import"),
            }
        }

        rdf::translate(&reader.triples, &mut reader.knowledge, stop)?;
        Ok(reader.knowledge)
    }

    /// Reads one text. Its imports are counted as incomplete.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        Self::read(&[Document::Text(text.to_owned())], MissingImports::Skip, &never_stop())
    }
}

const BYTE_ORDER_MARK: char = '\u{feff}';

struct Import {
    iri: String,
    importer: DocumentName,
}

struct Reader<'a> {
    stop: &'a Stop,
    knowledge: KnowledgeBase,
    /// Triples wait for the last document, which may be the one that declares their properties.
    triples: rdf::Triples,
    /// How many have been begun. Each one's number keeps its blank nodes apart from the others'.
    documents: usize,
    /// The canonical paths of those that have been read.
    files: FxHashSet<PathBuf>,
    /// The IRIs of the ontologies that have been read.
    iris: FxHashSet<String>,
    pending: VecDeque<Import>,
}

impl<'a> Reader<'a> {
    fn new(stop: &'a Stop) -> Self {
        Self {
            stop,
            knowledge: KnowledgeBase::default(),
            triples: rdf::Triples::default(),
            documents: 0,
            files: FxHashSet::default(),
            iris: FxHashSet::default(),
            pending: VecDeque::new(),
        }
    }

    fn read_file(&mut self, path: &Path) -> Result<(), ReadError> {
        if !self.files.insert(path.canonicalize().unwrap_or(path.to_owned())) {
            return Ok(());
        }
        tracing::info!("reading {}", path.display());
        self.knowledge.files.push(path.to_owned());

        let name = DocumentName::File(path.to_owned());
        let bytes = file::bytes(path, self.stop)?;
        let Decoded { text, fault } = file::decode(&bytes);
        let outcome = self.read_text(&name, &text);

        // A stray byte in a comment or a definition does no harm.
        if let Some(fault) = fault
            && outcome != Err(ReadError::Stopped)
            && (text.contains('\0') || outcome.is_ok() && self.has_garbled_names())
        {
            return Err(ParseError::from(fault).located(&name, &text));
        }
        outcome
    }

    fn has_garbled_names(&self) -> bool {
        let asserted = self.knowledge.values.iter().map(|(_, _, value)| value);
        let values = asserted.chain(self.triples.literals());
        let mut texts = self.knowledge.names.texts().chain(values.map(|value| &*value.text));
        texts.any(|text| text.contains(char::REPLACEMENT_CHARACTER))
    }

    fn read_text(&mut self, name: &DocumentName, text: &str) -> Result<(), ReadError> {
        self.documents += 1;
        let header = self.parse(text).map_err(|error| error.located(name, text))?;

        self.iris.extend(header.iris);
        for iri in header.imports {
            self.pending.push_back(Import { iri, importer: name.clone() });
        }
        Ok(())
    }

    fn parse(&mut self, text: &str) -> Result<Header, ParseError> {
        let Self { stop, knowledge, triples, documents: document, .. } = self;
        let names = &mut knowledge.names;
        match Format::of(text)? {
            Format::RdfXml => rdf::read_xml(&xml::checked(text)?, *document, triples, names, stop),
            Format::Turtle => rdf::read_turtle(text, *document, triples, names, stop),
            Format::OwlXml => horned::read_xml(text, *document, knowledge, stop),
            Format::Functional => horned::read_functional(text, *document, knowledge, stop),
            Format::Manchester => horned::read_manchester(text, *document, knowledge, stop),
            Format::Obo => obo::read(text, *document, knowledge, stop),
        }
    }

    /// Reads the imports that local files have, and theirs in turn. Gives the others, once each.
    fn read_imports(&mut self, given: &[&Path]) -> Result<Vec<Import>, ReadError> {
        let mut unfound = Vec::new();
        while let Some(import) = self.pending.pop_front() {
            if self.iris.contains(&import.iri) {
                continue;
            }
            if let DocumentName::File(importer) = &import.importer
                && let Some(path) = imports::find(&import.iri, importer, given)?
            {
                let beside = given.iter().copied().chain([importer.as_path()]);
                let catalogs = beside.map(|file| file.with_file_name(CATALOG));
                self.knowledge.files.extend(catalogs.filter(|catalog| catalog.is_file()));
                self.read_file(&path)?;
            } else {
                unfound.push(import);
            }
        }

        // A file that was read later may have turned out to be one of them.
        unfound.retain(|import| !self.iris.contains(&import.iri));
        Ok(unfound.into_iter().unique_by(|import| import.iri.clone()).collect())
    }
}
