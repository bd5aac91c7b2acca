//! Files to read, and short ways to ask the reasoner.

use std::io::Write;
use std::path::Path;

use querent_ontology::*;
use tempfile::TempDir;

/// The endings of the files in `formats`, which all say the same.
pub const FORMATS: [&str; 9] = ["ofn", "obo", "omn", "ttl", "rdf", "owx", "trig", "nq", "jsonld"];

/// The start of a test's Turtle. It takes two lines.
pub const PREFIXES: &str =
    "@prefix : <http://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n";

pub fn pets(format: &str) -> String {
    let formats = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats");
    std::fs::read_to_string(formats.join(format!("pets.{format}"))).unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A temporary one.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Document {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        Document::File(path)
    }
}

/// It has to have all its imports.
pub fn read(documents: &[Document]) -> Result<KnowledgeBase, ReadError> {
    KnowledgeBase::read(documents, MissingImports::Refuse, &never_stop())
}

/// From a file named `kb.owl`.
pub fn read_bytes(bytes: impl AsRef<[u8]>) -> Result<KnowledgeBase, ReadError> {
    read(&[Folder::new().write("kb.owl", bytes)])
}

/// Axioms in functional syntax.
pub fn parse_axioms(axioms: &str) -> KnowledgeBase {
    let prefixes =
        "Prefix(:=<http://example.org/>) Prefix(xsd:=<http://www.w3.org/2001/XMLSchema#>)";
    KnowledgeBase::parse(&format!("{prefixes} Ontology({axioms})")).unwrap()
}

pub fn reasoner(knowledge: &KnowledgeBase) -> Reasoner {
    Reasoner::new(knowledge, &never_stop()).unwrap()
}

/// All that follows about an individual.
pub fn concept_of(knowledge: &KnowledgeBase, individual: &str) -> Concept {
    let individual = knowledge.names.finder().find(individual).unwrap();
    reasoner(knowledge).model(&[individual], &never_stop()).unwrap().graph.concept(ROOT)
}

/// The same, in DL notation.
pub fn known_of(knowledge: &KnowledgeBase, individual: &str) -> String {
    ShortNames::new(&knowledge.names).dl(&concept_of(knowledge, individual))
}

pub fn incomplete(knowledge: &KnowledgeBase) -> String {
    reasoner(knowledge).incomplete().to_string()
}
