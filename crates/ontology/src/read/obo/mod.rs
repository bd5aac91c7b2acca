//! OBO, by the translation to OWL in "OBO Flat File Format 1.4 Syntax and Semantics".
//!
//! horned-owl reads OBO too, but it drops chains, general inclusions and cardinalities unsaid.

mod axioms;
mod clauses;
mod ids;

use querent_settings::Mistake;

use super::error::ParseError;
use super::header::Header;
use super::horned;
use crate::knowledge::KnowledgeBase;
use crate::names::OBO;
use crate::stop::{Poller, Stop};
use axioms::Translation;
use clauses::{Clause, Stanza};
use ids::Ids;

/// The clauses whose last word is the id of a term.
const TAGS_WITH_A_TERM: [&str; 4] = ["is_a", "relationship", "intersection_of", "disjoint_from"];

pub fn read(
    text: &str,
    document: usize,
    knowledge: &mut KnowledgeBase,
    stop: &Stop,
) -> Result<Header, ParseError> {
    let mut poller = Poller::new(stop);
    let stanzas = clauses::stanzas(text, &mut poller)?;
    check_end(text, &stanzas)?;

    let header = &stanzas[0];
    let ids = Ids::new(header, &stanzas);
    let mut translation = Translation { knowledge, ids: &ids };
    for stanza in &stanzas[1..] {
        poller.tick()?;
        translation.stanza(stanza)?;
    }

    for clause in &header.clauses {
        if clause.tag == "owl-axioms" {
            read_owl_axioms(clause, document, knowledge, stop)?;
        } else if clause.tag.starts_with("treat-xrefs-as") {
            knowledge.unread.note("OBO macro");
        }
    }

    Ok(Header {
        iris: vec![ontology_iri(ids.ontology), format!("{OBO}{}.obo", ids.ontology)],
        imports: header.words("import").map(ontology_iri).collect(),
    })
}

/// OBO has no closing mark. But a last line without a line break, and that ends in a term that the
/// file never defines, was most likely cut.
fn check_end(text: &str, stanzas: &[Stanza]) -> Result<(), Mistake> {
    let Some(last) = stanzas.last().and_then(|stanza| stanza.clauses.last()) else { return Ok(()) };
    let id = last.words().last();
    if TAGS_WITH_A_TERM.contains(&last.tag)
        && id.is_none_or(|id| text.ends_with(id))
        && stanzas.iter().all(|stanza| stanza.word("id") != id)
    {
        let cause = "the file seems cut off in this id; if it is whole, end it with a line break";
        return Err(Mistake::new(text.len(), cause));
    }
    Ok(())
}

/// What OBO cannot say is in the header, as one escaped line of functional syntax.
fn read_owl_axioms(
    clause: &Clause,
    document: usize,
    knowledge: &mut KnowledgeBase,
    stop: &Stop,
) -> Result<(), ParseError> {
    match horned::read_functional(&clause.verbatim(), document, knowledge, stop) {
        Ok(_) => Ok(()),
        Err(ParseError::Mistake(inner)) => Err(Mistake::new(clause.offset, inner.message).into()),
        Err(ParseError::Stopped) => Err(ParseError::Stopped),
    }
}

/// A bare name is that of an ontology in the OBO library.
fn ontology_iri(name: &str) -> String {
    if name.contains([':', '.']) { name.to_owned() } else { format!("{OBO}{name}.owl") }
}
