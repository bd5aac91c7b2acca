//! Rewrites what horned-owl's grammar of Manchester syntax lacks, or reads otherwise than the
//! standard and the OWL API have it.

use std::iter::Peekable;
use std::ops::Range;

use itertools::Itertools;
use querent_settings::Mistake;
use rustc_hash::FxHashSet;

use super::dialect::resolve;
use super::edits::{Edited, Edits};
use super::error::ParseError;
use super::source::Source;
use super::words::{Word, words};
use crate::knowledge::Incomplete;
use crate::stop::Poller;

/// The keywords that start a frame which declares a name.
const FRAMES: [&str; 6] = [
    "Class:",
    "ObjectProperty:",
    "DataProperty:",
    "AnnotationProperty:",
    "Individual:",
    "Datatype:",
];
/// All the others.
const SECTIONS: [&str; 27] = [
    "Prefix:",
    "Ontology:",
    "Import:",
    "Annotations:",
    "Rule:",
    "SubClassOf:",
    "EquivalentTo:",
    "DisjointWith:",
    "DisjointUnionOf:",
    "HasKey:",
    "Individuals:",
    "Domain:",
    "Range:",
    "Characteristics:",
    "SubPropertyOf:",
    "InverseOf:",
    "SubPropertyChain:",
    "Types:",
    "Facts:",
    "SameAs:",
    "DifferentFrom:",
    "EquivalentClasses:",
    "DisjointClasses:",
    "EquivalentProperties:",
    "DisjointProperties:",
    "SameIndividual:",
    "DifferentIndividuals:",
];
/// The datatypes that need no prefix.
const BARE_DATATYPES: [&str; 4] = ["integer", "decimal", "float", "string"];

/// horned-owl writes functional syntax after this comment, and skips whatever else follows it.
const GENERAL_AXIOMS: &str = "# General axioms";

/// The frames of a document, and the axioms in functional syntax that horned-owl puts after them.
pub fn split(text: &str) -> (&str, &str) {
    let Some(start) = text.rfind(&format!("\n{GENERAL_AXIOMS}")) else { return (text, "") };
    match words(&text[start..]).next_tuple() {
        Some((axiom, Word { text: "(", .. })) if !axiom.text.contains(':') => text.split_at(start),
        _ => (text, ""),
    }
}

/// A document as horned-owl can read it. Its rules are counted and taken out.
pub fn mended<'a>(source: Source<'a>, unread: &mut Incomplete) -> Result<Edited<'a>, ParseError> {
    let text = source.text;
    let mut poller = Poller::new(source.stop);
    let declared = declared_like_datatypes(text);
    let mut edits = Edits::new(text);
    let mut words = parted(text).peekable();
    // What the current frame is about, if it is a class.
    let mut class = None;
    let mut end = 0;
    while let Some(word) = words.next() {
        poller.tick()?;
        if text[end..word.start].contains(GENERAL_AXIOMS) {
            edits.replace(end..word.start, "\n");
        }
        end = word.end();

        match word.text {
            "Class:" => class = Some(word.end()),
            keyword if FRAMES.contains(&keyword) => class = None,
            "Individuals:" if let Some(start) = class => {
                let members = members(&mut words, word)?;
                end = members.last().map_or(end, |last| last.end());
                let class = &text[subject(text, start)];
                let frames = members.iter().map(|member| {
                    let name = resolve(*member, source.base).unwrap_or(member.text.into());
                    format!("Individual: {name} Types: {class} ")
                });
                edits.replace(word.start..end, &format!("{}Class: {class} ", frames.format("")));
            }
            "Rule:" => {
                let is_inside = |next: &Word| !is_keyword(next.text) || next.text == "Annotations:";
                end = words.peeking_take_while(is_inside).last().map_or(end, Word::end);
                edits.replace(word.start..end, "");
                unread.note("DLSafeRule");
            }
            "that" => edits.replace(word.span(), "and"),
            "some" if words.peek().is_some_and(|next| next.text == "Self") => {
                edits.replace(word.span(), "");
            }
            other
                if let Some(name) =
                    bare_datatype(other).filter(|name| !declared.contains(name)) =>
            {
                edits.replace(word.span(), &other.replacen(name, &format!("xsd:{name}"), 1));
            }
            _ if let Some(iri) = resolve(word, source.base) => edits.replace(word.span(), &iri),
            _ => {}
        }
    }
    Ok(edits.finish())
}

fn is_keyword(word: &str) -> bool {
    FRAMES.contains(&word) || SECTIONS.contains(&word)
}

/// The words of `text`. A name may follow its keyword without a space.
fn parted(text: &str) -> impl Iterator<Item = Word<'_>> {
    words(text).flat_map(|word| {
        let colon = word.text.find(':').filter(|&colon| is_keyword(&word.text[..=colon]));
        let (keyword, rest) = word.text.split_at(colon.map_or(0, |colon| colon + 1));
        let keyword = Word { text: keyword, start: word.start };
        let parts = [keyword, Word { text: rest, start: keyword.end() }];
        parts.into_iter().filter(|part| !part.text.is_empty())
    })
}

/// The one in a word such as `integer[>` or `^^float`.
fn bare_datatype(word: &str) -> Option<&'static str> {
    let name = word.trim_start_matches('^').split(['[', ']', '}']).next()?;
    BARE_DATATYPES.into_iter().find(|&datatype| datatype == name)
}

/// The standard forbids such names, but a document that declares one means its own.
fn declared_like_datatypes(text: &str) -> FxHashSet<&str> {
    let is_declared = |name: &&str| {
        text.match_indices(*name).any(|(start, _)| {
            let before = text[..start].trim_end();
            let after = &text[start + name.len()..];
            FRAMES.iter().any(|frame| before.ends_with(frame))
                && after.chars().next().is_none_or(char::is_whitespace)
        })
    };
    BARE_DATATYPES.into_iter().filter(is_declared).collect()
}

/// Where the class is that a frame is about, whose keyword ends at `start`.
fn subject(text: &str, start: usize) -> Range<usize> {
    let mut words = parted(&text[start..]).peekable();
    skip_annotations(&mut words);
    let from = words.peek().map_or(0, |first| first.start);
    let to = words.take_while(|word| !is_keyword(word.text)).last().map_or(from, Word::end);
    start + from..start + to
}

/// The names in the list that follows `keyword`.
fn members<'a>(
    words: &mut Peekable<impl Iterator<Item = Word<'a>>>,
    keyword: Word,
) -> Result<Vec<Word<'a>>, Mistake> {
    let mut members = Vec::new();
    loop {
        skip_annotations(words);
        let Some(member) = words.next_if(|word| !is_keyword(word.text)) else { break };
        members.push(member);
        match words.next_if(|word| !is_keyword(word.text)) {
            None => return Ok(members),
            Some(Word { text: ",", .. }) => {}
            Some(other) => return Err(Mistake::new(other.start, "expected a comma")),
        }
    }
    let place = members.last().map_or(keyword.end(), |last| last.end());
    Err(Mistake::new(place, "expected an individual"))
}

/// Each is a property and a value, and may have annotations of its own before it.
fn skip_annotations<'a>(words: &mut Peekable<impl Iterator<Item = Word<'a>>>) {
    let mut open_lists = 0;
    loop {
        open_lists += words.peeking_take_while(|word| word.text == "Annotations:").count();
        if open_lists == 0 {
            return;
        }
        let _property_and_value = words.nth(1);
        if words.next_if(|word| word.text.starts_with(['@', '^'])).is_some_and(|it| it.text == "^^")
        {
            let _datatype = words.next();
        }
        if words.next_if(|word| word.text == ",").is_none() {
            open_lists -= 1;
        }
    }
}
