//! OBO, by the translation to OWL in "OBO Flat File Format 1.4 Syntax and Semantics".
//!
//! horned-owl reads OBO too, but it drops chains, general inclusions and cardinalities unsaid.
//! We deviate in one thing: a `property_value` of an instance is a fact, and no annotation.

mod axioms;
mod clauses;
mod ids;
mod values;

use itertools::Itertools;
use querent_settings::Mistake;

use super::error::ParseError;
use super::header::Header;
use super::horned;
use super::source::Source;
use crate::knowledge::KnowledgeBase;
use crate::names::{Base, OBO, is_absolute};
use crate::stop::Poller;
use axioms::{MACRO, Translation};
use clauses::{Clause, Document, Stanza};
use ids::Ids;
use values::{text, unescape};

/// What `owl-axioms` may use, besides the standard prefixes.
const PREFIXES: &str = "Prefix(:=<http://purl.obolibrary.org/obo/>) \
    Prefix(oboInOwl:=<http://www.geneontology.org/formats/oboInOwl#>) \
    Prefix(dc:=<http://purl.org/dc/elements/1.1/>)";

pub fn read(source: Source, knowledge: &mut KnowledgeBase) -> Result<Header, ParseError> {
    let mut poller = Poller::new(source.stop);
    let document = Document::parse(source.text, &mut poller)?;
    let ids = Ids::new(&document, &mut knowledge.names)?;
    let mut translation = Translation { knowledge, ids: &ids };
    for (&key, frame) in &document.frames {
        poller.tick()?;
        translation.frame(key, frame)?;
    }

    let header = &document.header;
    for clause in &header.clauses {
        if clause.tag.starts_with("treat-xrefs-as") {
            knowledge.leave_unread(MACRO, format!("{}: {}", clause.tag, clause.rest.trim()));
        }
    }
    let imports = header.all("import").map(|clause| imported(&text(clause.rest), source.base));
    let mut imports = imports.collect_vec();
    imports.extend(read_owl_axioms(header, source, knowledge)?);
    Ok(Header { iris: own_iris(header), imports })
}

/// What OBO cannot say is in the header, in functional syntax. The specification has axioms there,
/// over any number of clauses; the OWL API writes a whole document in one. Gives their imports.
fn read_owl_axioms(
    header: &Stanza,
    source: Source,
    knowledge: &mut KnowledgeBase,
) -> Result<Vec<String>, ParseError> {
    let is_whole = |clause: &&Clause| {
        ["Prefix", "Ontology"].iter().any(|keyword| clause.rest.starts_with(keyword))
    };
    let (whole, loose): (Vec<&Clause>, Vec<&Clause>) = header.all("owl-axioms").partition(is_whole);
    let whole = whole.iter().map(|clause| (clause.offset, unescape(clause.rest).into_owned()));
    let joined = loose.first().map(|first| {
        let axioms = loose.iter().map(|clause| unescape(clause.rest)).join("\n");
        (first.offset, format!("{PREFIXES} Ontology({axioms}\n)"))
    });

    let mut imports = Vec::new();
    for (offset, text) in whole.chain(joined) {
        match horned::read_functional(Source { text: &text, ..source }, knowledge) {
            Ok(inner) => imports.extend(inner.imports),
            Err(ParseError::Mistake(inner)) => {
                return Err(Mistake::new(offset, inner.message).into());
            }
            Err(ParseError::Stopped) => return Err(ParseError::Stopped),
        }
    }
    Ok(imports)
}

/// A short name is that of an ontology in the OBO library, which has it in two formats.
fn own_iris(header: &Stanza) -> Vec<String> {
    let Some(name) = header.words("ontology").next() else { return Vec::new() };
    if is_absolute(name) {
        return vec![name.to_owned()];
    }
    let name = name.trim_end_matches(".owl").trim_end_matches(".obo");
    let versions = header.words("data-version").map(|version| format!("{name}/{version}/{name}"));
    let paths = versions.chain([name.to_owned()]);
    paths.flat_map(|path| [format!("{OBO}{path}.owl"), format!("{OBO}{path}.obo")]).collect()
}

/// An import is an IRI, a path, or the short name of an ontology.
fn imported(name: &str, base: &Base) -> String {
    if name.contains([':', '.']) { base.resolve(name).into() } else { format!("{OBO}{name}.owl") }
}
