//! OWL/XML, functional syntax and Manchester syntax, which horned-owl parses.

use horned_owl::error::{HornedError, Location};
use horned_owl::io::{ParserConfiguration, StreamComponent, ofn, omn, owx};
use horned_owl::model::{ArcStr, Component};
use horned_owl::ontology::set::SetOntology;
use itertools::Itertools;
use querent_settings::Mistake;
use rayon::prelude::*;

use super::document::Format;
use super::owl::Translation;
use super::pieces::Pieces;
use super::{Header, dialect};
use crate::KnowledgeBase;

/// How many pieces are parsed before they are translated.
const BATCH: usize = 64;

/// The prefixes and the components of a piece.
type Parsed = (Vec<(String, String)>, Vec<Component<ArcStr>>);

pub fn read(
    format: Format,
    text: &str,
    file: usize,
    knowledge: &mut KnowledgeBase,
) -> Result<Header, Mistake> {
    let mut translation = Translation { knowledge, file, header: Header::default() };
    match format {
        Format::OwlXml => read_xml(text, &mut translation),
        _ => read_pieces(format, text, &mut translation),
    }?;
    Ok(translation.header)
}

fn read_xml(text: &str, translation: &mut Translation) -> Result<(), Mistake> {
    for item in
        owx::reader::read_to_stream(text.as_bytes(), ParserConfiguration::<ArcStr>::default())
    {
        match item.map_err(|error| mistake(error, 0))? {
            StreamComponent::Prefix(prefix, iri) => {
                translation.knowledge.names.add_prefix(&prefix, &iri)
            }
            StreamComponent::Component(annotated) => translation.component(annotated.component),
        }
    }
    Ok(())
}

fn read_pieces(format: Format, text: &str, translation: &mut Translation) -> Result<(), Mistake> {
    dialect::check_nesting(text)?;
    let text = match format {
        Format::Manchester => dialect::mend_manchester(text, &mut translation.knowledge.unread),
        _ => dialect::mend_functional(text),
    };
    let pieces = match format {
        Format::Manchester => Pieces::manchester(&text),
        _ => Pieces::functional(&text),
    };
    for batch in (0..pieces.count()).collect_vec().chunks(BATCH) {
        let parse = |&index| parse(format, pieces.document(index));
        let parsed: Vec<_> = match batch {
            [only] => vec![parse(only)],
            _ => batch.par_iter().map(parse).collect(),
        };
        for piece in parsed {
            let (prefixes, components) = piece?;
            prefixes
                .iter()
                .for_each(|(prefix, iri)| translation.knowledge.names.add_prefix(prefix, iri));
            components.into_iter().for_each(|component| translation.component(component));
        }
    }
    Ok(())
}

fn parse(format: Format, (text, shift): (String, isize)) -> Result<Parsed, Mistake> {
    let (mut bytes, settings) = (text.as_bytes(), ParserConfiguration::<ArcStr>::default());
    let parsed = match format {
        Format::Manchester => omn::reader::read(&mut bytes, settings),
        _ => ofn::reader::read(&mut bytes, settings),
    };
    let trimmed = text.len() - text.trim_start().len();
    let (ontology, prefixes): (SetOntology<ArcStr>, _) =
        parsed.map_err(|error| mistake(error, shift + trimmed as isize))?;
    let prefixes = prefixes.mappings().map(|(prefix, iri)| (prefix.clone(), iri.clone()));
    // The set has no fixed order, and ids have to be the same in each run.
    let components =
        ontology.into_iter().map(|annotated| annotated.component).sorted_unstable().dedup();
    Ok((prefixes.collect(), components.collect()))
}

fn mistake(error: HornedError, shift: isize) -> Mistake {
    let (cause, location) = match error {
        HornedError::ParserError(cause, location) => (cause.to_string(), location),
        HornedError::ValidityError(cause, location) => (cause, location),
        other => (other.to_string(), Location::Unknown),
    };
    let offset = match location {
        Location::BytePosition(start) | Location::ByteSpan(std::ops::Range { start, .. }) => start,
        Location::Unknown => 0,
    };
    // A grammar's error draws the line above its cause.
    let cause = cause.lines().last().unwrap_or_default().trim_start_matches([' ', '=']);
    let is_from_grammar = cause.starts_with("expected")
        && ["SPARQL_", "RFC3987_", "Kw"].iter().any(|it| cause.contains(it));
    Mistake::new(
        (offset as usize).saturating_add_signed(shift),
        if is_from_grammar { "this cannot stand here" } else { cause },
    )
}
