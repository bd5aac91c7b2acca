//! OWL/XML, functional syntax and Manchester syntax, which horned-owl parses.

use std::io::BufReader;

use horned_owl::error::{HornedError, Location};
use horned_owl::io::{ParserConfiguration, StreamComponent, ofn, omn, owx};
use horned_owl::model::{ArcStr, Component};
use horned_owl::ontology::set::SetOntology;
use itertools::Itertools;
use querent_settings::Mistake;
use rayon::prelude::*;

use super::edits::Edits;
use super::error::ParseError;
use super::header::Header;
use super::owl::Translation;
use super::pieces::{Piece, Pieces};
use super::source::Source;
use super::xml::{self, Vocabulary};
use super::{dialect, frames};
use crate::knowledge::KnowledgeBase;
use crate::names::STANDARD_PREFIXES;
use crate::stop::{Poller, Stop, StoppableReader};

/// How many pieces are parsed side by side before they are translated. That bounds the memory
/// that their components take.
const PIECES_PER_BATCH: usize = 64;

/// The names of the rules of horned-owl's grammars have these in them. They tell a user nothing.
const GRAMMAR_JARGON: [&str; 3] = ["SPARQL_", "RFC3987_", "Kw"];

pub fn read_xml(source: Source, knowledge: &mut KnowledgeBase) -> Result<Header, ParseError> {
    let Source { text, number, base, stop } = source;
    let plain = xml::plain(text, Vocabulary::Owl, base, &mut Poller::new(stop))?;
    let mut bytes = StoppableReader::new(plain.text.as_bytes(), stop);
    let mut translation = Translation::new(knowledge, number);
    let outcome = translate_xml(&mut bytes, &mut translation);
    bytes.check()?;
    outcome.map_err(|mistake| plain.placed(mistake))?;
    Ok(translation.header)
}

pub fn read_functional(
    source: Source,
    knowledge: &mut KnowledgeBase,
) -> Result<Header, ParseError> {
    let poller = &mut Poller::new(source.stop);
    dialect::check_nesting(source.text, poller)?;
    let mended = dialect::mend_functional(source)?;
    let pieces = Pieces::functional(&mended.text, poller)?;
    let translation = Translation::new(knowledge, source.number);
    translate_pieces(Syntax::Functional, &pieces, translation, source.stop)
        .map_err(|error| mended.placed(error))
}

pub fn read_manchester(
    source: Source,
    knowledge: &mut KnowledgeBase,
) -> Result<Header, ParseError> {
    let poller = &mut Poller::new(source.stop);
    dialect::check_nesting(source.text, poller)?;
    let (text, general_axioms) = frames::split(source.text);
    let mended = frames::mended(Source { text, ..source }, &mut knowledge.unread)?;
    let pieces = Pieces::manchester(&mended.text, poller)?;
    let translation = Translation::new(knowledge, source.number);
    let header = translate_pieces(Syntax::Manchester, &pieces, translation, source.stop)
        .map_err(|error| mended.placed(error))?;

    if !general_axioms.is_empty() {
        let mut edits = Edits::new(source.text);
        edits.replace(0..text.len(), "Ontology(");
        edits.replace(source.text.len()..source.text.len(), "\n)");
        let wrapped = edits.finish();
        read_functional(Source { text: &wrapped.text, ..source }, knowledge)
            .map_err(|error| wrapped.placed(error))?;
    }
    Ok(header)
}

#[derive(Clone, Copy)]
enum Syntax {
    Functional,
    Manchester,
}

/// What a piece holds.
struct Parsed {
    /// Each with its namespace.
    prefixes: Vec<(String, String)>,
    components: Vec<Component<ArcStr>>,
}

fn translate_xml(
    bytes: &mut StoppableReader<&[u8]>,
    translation: &mut Translation,
) -> Result<(), Mistake> {
    let settings = ParserConfiguration::<ArcStr>::default();
    for item in owx::reader::read_to_stream(BufReader::new(bytes), settings) {
        match item.map_err(|error| mistake(error, 0))? {
            StreamComponent::Prefix(prefix, namespace) => translation.prefix(&prefix, &namespace),
            StreamComponent::Component(annotated) => translation.component(annotated.component),
        }
    }
    Ok(())
}

fn translate_pieces(
    syntax: Syntax,
    pieces: &Pieces,
    mut translation: Translation,
    stop: &Stop,
) -> Result<Header, ParseError> {
    let parse_piece = |&index: &usize| -> Result<Parsed, ParseError> {
        Poller::new(stop).poll()?;
        Ok(parse(syntax, pieces.piece(index))?)
    };

    let mut poller = Poller::new(stop);
    for batch in (0..pieces.count()).collect_vec().chunks(PIECES_PER_BATCH) {
        let batch: Vec<_> = match batch {
            [only] => vec![parse_piece(only)],
            _ => batch.par_iter().map(parse_piece).collect(),
        };
        for parsed in batch {
            poller.poll()?;
            let Parsed { prefixes, components } = parsed?;
            for (prefix, namespace) in prefixes {
                translation.prefix(&prefix, &namespace);
            }
            for component in components {
                translation.component(component);
            }
        }
    }
    Ok(translation.header)
}

fn parse(syntax: Syntax, Piece { text, shift }: Piece) -> Result<Parsed, Mistake> {
    // Both syntaxes have these without a declaration, and horned-owl has not.
    let declarations = STANDARD_PREFIXES.map(|(prefix, iri)| match syntax {
        Syntax::Functional => format!("Prefix({prefix}:=<{iri}>) "),
        Syntax::Manchester => format!("Prefix: {prefix}: <{iri}> "),
    });
    let declarations = declarations.concat();
    let shift = shift - declarations.len() as isize;
    let text = declarations + &text;

    let settings = ParserConfiguration::<ArcStr>::default();
    let parsed = match syntax {
        Syntax::Functional => ofn::reader::read(&mut text.as_bytes(), settings),
        Syntax::Manchester => omn::reader::read(&mut text.as_bytes(), settings),
    };
    let (ontology, prefixes): (SetOntology<ArcStr>, _) =
        parsed.map_err(|error| mistake(error, shift))?;

    let prefixes = prefixes.mappings().map(|(prefix, iri)| (prefix.clone(), iri.clone()));
    // The set has no fixed order, and ids have to be the same in each run.
    let components =
        ontology.into_iter().map(|annotated| annotated.component).sorted_unstable().dedup();
    Ok(Parsed { prefixes: prefixes.collect(), components: components.collect() })
}

fn mistake(error: HornedError, shift: isize) -> Mistake {
    let (cause, location) = match error {
        HornedError::ParserError(cause, location) => (cause.to_string(), location),
        HornedError::ValidityError(cause, location) => (cause, location),
        other => (other.to_string(), Location::Unknown),
    };
    let offset = match location {
        Location::BytePosition(position) => position,
        Location::ByteSpan(span) => span.start,
        Location::Unknown => 0,
    };

    // A grammar's error draws the line above its cause.
    let cause = cause.lines().last().unwrap_or_default().trim_start_matches([' ', '=']);
    let is_jargon =
        cause.starts_with("expected") && GRAMMAR_JARGON.iter().any(|word| cause.contains(word));
    let cause = if is_jargon { "this cannot stand here" } else { cause };
    Mistake::new((offset as usize).saturating_add_signed(shift), cause)
}
