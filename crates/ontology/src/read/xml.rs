//! What the XML parsers that we use leave undone: declared encodings, entities in either kind of
//! quotes and within a limit, and noticing that a file is cut off.

use std::ops::Range;

use encoding_rs::Encoding;
use querent_settings::Mistake;
use quick_xml::Reader;
use quick_xml::events::Event;
use rustc_hash::FxHashMap;

use super::error::{AXIOM_LEVELS, ParseError, too_deep};
use crate::concept::NESTING;
use crate::stop::Poller;

/// The most bytes that one entity may stand for. They abbreviate namespaces.
const MAX_ENTITY_BYTES: usize = 1000;
/// A declaration comes first and is short, so it is looked for in this many bytes.
const MAX_DECLARATION_BYTES: usize = 200;

/// A document that oxrdfxml reads rightly. The two parts are as long as the original.
pub struct Checked<'a> {
    pub prolog: String,
    pub body: &'a str,
}

/// The outermost element.
#[derive(Default)]
pub struct Root {
    pub name: String,
    pub offset: usize,
    is_empty: bool,
}

pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(MAX_DECLARATION_BYTES)];
    let Event::Decl(declaration) = Reader::from_reader(start).read_event().ok()? else {
        return None;
    };
    // A declaration that can be read as bytes is not in UTF-16, whatever it says.
    Encoding::for_label(&declaration.encoding()?.ok()?).map(Encoding::output_encoding)
}

pub fn root(text: &str) -> Result<Root, Mistake> {
    Ok(Prolog::of(text)?.root)
}

/// For oxrdfxml, which takes no other encoding than UTF-8 and no entity in single quotes.
pub fn checked(text: &str) -> Result<Checked<'_>, Mistake> {
    let prolog = Prolog::of(text)?;
    prolog.root.check_closed(text)?;

    let (start, body) = text.split_at(prolog.root.offset);
    let mut start = start.to_owned();
    start.replace_range(prolog.declaration.clone(), &" ".repeat(prolog.declaration.len()));
    for Entity { quoted, .. } in prolog.entities.values() {
        start.replace_range(quoted.start..=quoted.start, "\"");
        start.replace_range(quoted.end - 1..quoted.end, "\"");
    }
    Ok(Checked { prolog: start, body })
}

/// For horned-owl, which knows no entities and recurses without a limit.
pub fn expanded(text: &str, poller: &mut Poller) -> Result<String, ParseError> {
    let prolog = Prolog::of(text)?;
    prolog.root.check_closed(text)?;
    check_nesting(text, poller)?;

    let mut expanded = " ".repeat(prolog.root.offset);
    for part in prolog.expand(&text[prolog.root.offset..]) {
        poller.tick()?;
        expanded.push_str(part);
    }
    Ok(expanded)
}

/// What comes before the content.
#[derive(Default)]
struct Prolog<'a> {
    declaration: Range<usize>,
    /// By name.
    entities: FxHashMap<&'a str, Entity>,
    root: Root,
}

struct Entity {
    /// Where its value is, with the quotes.
    quoted: Range<usize>,
    /// With the entities in it expanded.
    meaning: String,
}

impl<'a> Prolog<'a> {
    fn of(text: &'a str) -> Result<Self, Mistake> {
        let mut reader = Reader::from_str(text);
        let mut prolog = Self::default();
        loop {
            let start = reader.buffer_position() as usize;
            let event = next_event(&mut reader)?;
            let span = start..reader.buffer_position() as usize;
            match &event {
                Event::Decl(_) => prolog.declaration = span,
                Event::DocType(_) => prolog.read_entities(text, span)?,
                Event::Start(tag) | Event::Empty(tag) => {
                    prolog.root = Root {
                        name: String::from_utf8_lossy(tag.name().as_ref()).into_owned(),
                        offset: start,
                        is_empty: matches!(event, Event::Empty(_)),
                    };
                    return Ok(prolog);
                }
                Event::Eof => return Err(Mistake::new(start, "the file is cut off")),
                _ => {}
            }
        }
    }

    fn read_entities(&mut self, text: &'a str, doctype: Range<usize>) -> Result<(), Mistake> {
        for (offset, keyword) in text[doctype.clone()].match_indices("<!ENTITY") {
            let start = doctype.start + offset + keyword.len();
            self.read_entity(&text[..doctype.end], start)
                .map_err(|cause| Mistake::new(start, cause))?;
        }
        Ok(())
    }

    /// Reads `name "value"` from `start` on.
    fn read_entity(&mut self, text: &'a str, start: usize) -> Result<(), String> {
        let unquoted = "expected an entity's name and its value in quotes";
        let open = start + text[start..].find(['"', '\'']).ok_or(unquoted)?;
        let quote = &text[open..=open];
        let (value, _) = text[open + 1..].split_once(quote).ok_or(unquoted)?;

        let name = text[start..open].trim();
        if name.contains(char::is_whitespace) {
            return Err("external and parameter entities are not read".into());
        }

        let length: usize = self.expand(value).map(str::len).sum();
        if length.max(value.len()) > MAX_ENTITY_BYTES {
            return Err(format!("this entity stands for more than {MAX_ENTITY_BYTES} bytes"));
        }
        let quoted = open..open + value.len() + 2;
        let meaning = self.expand(value).collect();
        self.entities.insert(name, Entity { quoted, meaning });
        Ok(())
    }

    /// The parts of `text`, with each entity that is declared replaced by its meaning.
    fn expand<'b>(&'b self, text: &'b str) -> impl Iterator<Item = &'b str> {
        let mut parts = text.split('&');
        let first = parts.next();
        let others = parts.flat_map(|part| {
            if let Some((name, rest)) = part.split_once(';')
                && let Some(entity) = self.entities.get(name)
            {
                [&*entity.meaning, rest]
            } else {
                ["&", part]
            }
        });
        first.into_iter().chain(others)
    }
}

impl Root {
    /// Both parsers accept a file that ends before its closing tag.
    fn check_closed(&self, text: &str) -> Result<(), Mistake> {
        let mut content = text.trim_end();
        while let Some(unclosed) = content.strip_suffix("-->")
            && let Some((before, _comment)) = unclosed.rsplit_once("<!--")
        {
            content = before.trim_end();
        }

        let last_tag = content.strip_suffix('>').and_then(|rest| rest.rsplit_once("</"));
        if self.is_empty || last_tag.is_some_and(|(_, name)| name.trim_end() == self.name) {
            return Ok(());
        }
        let cause = format!("the file is cut off: it does not end with </{}>", self.name);
        Err(Mistake::new(content.len(), cause))
    }
}

fn check_nesting(text: &str, poller: &mut Poller) -> Result<(), ParseError> {
    let mut reader = Reader::from_str(text);
    let mut depth = 0;
    loop {
        poller.tick()?;
        match next_event(&mut reader)? {
            Event::Start(_) if depth > NESTING + AXIOM_LEVELS => {
                return Err(too_deep(reader.buffer_position() as usize).into());
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn next_event<'a>(reader: &mut Reader<&'a [u8]>) -> Result<Event<'a>, Mistake> {
    let event = reader.read_event();
    event.map_err(|error| Mistake::new(reader.error_position() as usize, error.to_string()))
}
