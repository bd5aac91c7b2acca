//! Gathers documents, and the files that they import, into one knowledge base.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::error::{DocumentName, ParseError, ReadError};
use super::file::{self, Decoded};
use super::format::Format;
use super::header::Header;
use super::json::{self, Dialect};
use super::source::Source;
use super::{gaf, graphs, horned, imports, obo, rdf};
use crate::knowledge::KnowledgeBase;
use crate::names::Base;
use crate::stop::{Poller, Stop, never_stop};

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
        // What a file has added cannot be taken out, so reading starts over after a wrong guess.
        let mut wrong_guesses = Vec::new();
        let (mut reader, unfound) = loop {
            let mut reader = Reader::new(stop);
            match reader.read_all(documents, &wrong_guesses)? {
                Outcome::Read { unfound } => break (reader, unfound),
                Outcome::WrongGuess(guess) => wrong_guesses.push(guess),
            }
        };

        for Import { iri, importer } in unfound {
            for Guess { path, .. } in wrong_guesses.iter().filter(|guess| guess.iri == iri) {
                tracing::warn!("{} does not say that it is <{iri}>", path.display());
            }
            match missing {
                MissingImports::Refuse => return Err(ReadError::MissingImport { importer, iri }),
                MissingImports::Skip => reader.knowledge.leave_unread("Import", iri),
            }
        }

        rdf::translate(&reader.triples, &mut reader.knowledge, stop)?;
        reader.annotations.warn_of_stray_terms(&reader.knowledge.names);
        Ok(reader.knowledge)
    }

    /// With what one more text says, whose imports are ignored.
    pub fn with(self, text: &str, name: &DocumentName, stop: &Stop) -> Result<Self, ReadError> {
        let mut reader = Reader { knowledge: self, ..Reader::new(stop) };
        reader.documents = reader.knowledge.names.documents();
        reader.read_text(name, text)?;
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

/// That a file is an ontology, going by its name alone.
#[derive(PartialEq)]
struct Guess {
    iri: String,
    path: PathBuf,
}

enum Outcome {
    /// All but these imports, each of which is there once.
    Read {
        unfound: Vec<Import>,
    },
    WrongGuess(Guess),
}

struct Reader<'a> {
    stop: &'a Stop,
    knowledge: KnowledgeBase,
    /// Triples wait for the last document, which may be the one that declares their properties.
    triples: rdf::Triples,
    annotations: gaf::Annotations,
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
            annotations: gaf::Annotations::default(),
            documents: 0,
            files: FxHashSet::default(),
            iris: FxHashSet::default(),
            pending: VecDeque::new(),
        }
    }

    fn read_all(
        &mut self,
        documents: &[Document],
        wrong_guesses: &[Guess],
    ) -> Result<Outcome, ReadError> {
        let mut files = Vec::new();
        for (index, document) in documents.iter().enumerate() {
            match document {
                Document::File(path) => {
                    self.read_file(path)?;
                    files.push(path.as_path());
                }
                Document::Text(text) => {
                    let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
                    self.read_text(&DocumentName::Text(index + 1), text)?;
                }
            }
        }
        self.read_imports(&files, wrong_guesses)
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
        let path = match name {
            DocumentName::File(path) => Some(path.as_path()),
            DocumentName::Text(_) => None,
        };
        let base = path.and_then(Base::of_file).unwrap_or_else(|| Base::numbered(self.documents));
        let source = Source { text, number: self.documents, base: &base, stop: self.stop };
        let header = self.parse(source, path).map_err(|error| error.located(name, text))?;
        self.knowledge.names.add_base(base);

        self.iris.extend(header.iris.iter().map(|iri| iri.trim_end_matches('#').to_owned()));
        for iri in header.imports {
            self.pending.push_back(Import { iri, importer: name.clone() });
        }
        Ok(())
    }

    fn parse(&mut self, source: Source, path: Option<&Path>) -> Result<Header, ParseError> {
        let Self { knowledge, triples, annotations, .. } = self;
        match Format::of(source.text)? {
            Format::RdfXml => rdf::read_xml(source, triples, &mut knowledge.names),
            Format::Turtle => rdf::read_turtle(source, triples, &mut knowledge.names),
            Format::OwlXml => horned::read_xml(source, knowledge),
            Format::Functional => horned::read_functional(source, knowledge),
            Format::Manchester => horned::read_manchester(source, knowledge),
            Format::Obo => obo::read(source, knowledge),
            Format::Gaf => annotations.read(source, knowledge),
            Format::Json => match json::survey(source.text, &mut Poller::new(source.stop))? {
                Dialect::LinkedData => rdf::read_json_ld(source, path, triples, knowledge),
                Dialect::OboGraphs => graphs::read(source, knowledge),
            },
        }
    }

    /// Reads the imports that local files have, and theirs in turn.
    fn read_imports(
        &mut self,
        given: &[&Path],
        wrong_guesses: &[Guess],
    ) -> Result<Outcome, ReadError> {
        let mut unfound = Vec::new();
        while let Some(import) = self.pending.pop_front() {
            let iri = &import.iri;
            if self.has_read(iri) {
                continue;
            }
            let DocumentName::File(importer) = &import.importer else {
                unfound.push(import);
                continue;
            };

            let catalogs = &mut self.knowledge.files;
            if let Some(path) = imports::listed(iri, importer, given, catalogs, self.stop)? {
                self.read_file(&path)?;
            } else if let Some(guess) = self.guess(iri, importer, wrong_guesses) {
                self.read_file(&guess.path)?;
                if !self.has_read(iri) {
                    return Ok(Outcome::WrongGuess(guess));
                }
            } else {
                unfound.push(import);
            }
        }

        // A file that was read later may have turned out to be one of them.
        unfound.retain(|import| !self.has_read(&import.iri));
        let unfound = unfound.into_iter().unique_by(|import| import.iri.clone()).collect();
        Ok(Outcome::Read { unfound })
    }

    /// A namesake that has not been read or ruled out.
    fn guess(&self, iri: &str, importer: &Path, wrong_guesses: &[Guess]) -> Option<Guess> {
        let is_new = |path: &PathBuf| path.canonicalize().is_ok_and(|it| !self.files.contains(&it));
        let paths = imports::namesakes(iri, importer).into_iter().filter(is_new);
        let mut guesses = paths.map(|path| Guess { iri: iri.to_owned(), path });
        guesses.find(|guess| !wrong_guesses.contains(guess))
    }

    /// An empty fragment makes no other ontology.
    fn has_read(&self, iri: &str) -> bool {
        self.iris.contains(iri.trim_end_matches('#'))
    }
}
