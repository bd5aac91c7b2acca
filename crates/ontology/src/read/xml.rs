//! What the XML parsers that we use leave undone: declared encodings, entities in either kind of
//! quotes and within a limit, and noticing that a file is cut off.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::Encoding;
use querent_settings::Mistake;
use quick_xml::Reader;
use quick_xml::events::Event;
use rustc_hash::FxHashMap;

use super::NESTING;
use super::document::Format;

/// The most bytes that one entity may stand for. They abbreviate namespaces.
const ENTITY: usize = 1000;

/// A document that oxrdfxml reads rightly. The two parts are as long as the original.
pub struct Checked<'a> {
    pub prolog: String,
    pub body: &'a str,
}

/// What comes before the content.
#[derive(Default)]
struct Prolog<'a> {
    declaration: Range<usize>,
    /// By name: where the quoted value is, and what it stands for.
    entities: FxHashMap<&'a str, (Range<usize>, String)>,
    root: String,
    /// Where the root starts.
    end: usize,
    is_root_empty: bool,
}

pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(200)];
    let Event::Decl(declaration) = Reader::from_reader(start).read_event().ok()? else {
        return None;
    };
    // A declaration that can be read as bytes is not in UTF-16, whatever it says.
    Encoding::for_label(&declaration.encoding()?.ok()?).map(Encoding::output_encoding)
}

pub fn format(text: &str) -> Result<Format, Mistake> {
    let Prolog { root, end, .. } = Prolog::of(text)?;
    match root.rsplit(':').next() {
        Some("RDF") => Ok(Format::RdfXml),
        Some("Ontology") => Ok(Format::OwlXml),
        _ => Err(Mistake::new(end, format!("expected <rdf:RDF> or <Ontology>, found <{root}>"))),
    }
}

pub fn checked(text: &str) -> Result<Checked<'_>, Mistake> {
    let prolog = Prolog::of(text)?;
    prolog.check_end(text)?;
    let mut start = text[..prolog.end].to_owned();
    start.replace_range(prolog.declaration.clone(), &blanked(&text[prolog.declaration]));
    for (quoted, _) in prolog.entities.values() {
        start.replace_range(quoted.start..=quoted.start, "\"");
        start.replace_range(quoted.end - 1..quoted.end, "\"");
    }
    Ok(Checked { prolog: start, body: &text[prolog.end..] })
}

/// For horned-owl, which knows no entities and recurses without a limit.
pub fn expanded(text: &str) -> Result<String, Mistake> {
    let prolog = Prolog::of(text)?;
    prolog.check_end(text)?;
    let (mut reader, mut depth) = (Reader::from_str(text), 0);
    loop {
        match reader.read_event().map_err(|error| at(reader.error_position(), error))? {
            // The ontology and the axiom are two levels.
            Event::Start(_) if depth > NESTING + 2 => {
                let cause = format!("this is nested more than {NESTING} deep");
                return Err(at(reader.buffer_position(), cause));
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            Event::Eof => break,
            _ => {}
        }
    }
    Ok(blanked(&text[..prolog.end]) + &prolog.expand(&text[prolog.end..]))
}

impl<'a> Prolog<'a> {
    fn of(text: &'a str) -> Result<Self, Mistake> {
        let (mut reader, mut prolog) = (Reader::from_str(text), Self::default());
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| at(reader.error_position(), error))?;
            let span = start..reader.buffer_position() as usize;
            match &event {
                Event::Decl(_) => prolog.declaration = span,
                Event::DocType(_) => prolog.read_entities(text, span)?,
                Event::Start(root) | Event::Empty(root) => {
                    prolog.root = String::from_utf8_lossy(root.name().as_ref()).into_owned();
                    let is_root_empty = matches!(event, Event::Empty(_));
                    return Ok(Self { end: start, is_root_empty, ..prolog });
                }
                Event::Eof => return Err(Mistake::new(start, "the file is cut off")),
                _ => {}
            }
        }
    }

    fn read_entities(&mut self, text: &'a str, span: Range<usize>) -> Result<(), Mistake> {
        for (offset, keyword) in text[span.clone()].match_indices("<!ENTITY") {
            let start = span.start + offset + keyword.len();
            let wrong = |cause: &str| Mistake::new(start, cause);
            let unquoted = || wrong("expected an entity's name and its value in quotes");
            let open = start + text[start..span.end].find(['"', '\'']).ok_or_else(unquoted)?;
            let (name, quote) = (text[start..open].trim(), &text[open..=open]);
            let (value, _) = text[open + 1..span.end].split_once(quote).ok_or_else(unquoted)?;
            if name.contains(char::is_whitespace) {
                return Err(wrong("external and parameter entities are not read"));
            }
            let meaning = (value.len() <= ENTITY).then(|| self.expand(value).into_owned());
            let Some(meaning) = meaning.filter(|meaning| meaning.len() <= ENTITY) else {
                return Err(wrong(&format!("this entity stands for more than {ENTITY} bytes")));
            };
            self.entities.insert(name, (open..open + value.len() + 2, meaning));
        }
        Ok(())
    }

    fn expand<'b>(&self, text: &'b str) -> Cow<'b, str> {
        let mut pieces = text.split('&');
        let first = Cow::from(pieces.next().unwrap_or_default());
        pieces.fold(first, |done, piece| {
            let entity = piece.split_once(';');
            let entity = entity.and_then(|(name, rest)| Some((&*self.entities.get(name)?.1, rest)));
            let (meaning, rest) = entity.unwrap_or(("&", piece));
            (done.into_owned() + meaning + rest).into()
        })
    }

    fn check_end(&self, text: &str) -> Result<(), Mistake> {
        let mut rest = text.trim_end();
        while let Some((before, _)) = rest.strip_suffix("-->").and_then(|it| it.rsplit_once("<!--"))
        {
            rest = before.trim_end();
        }
        let tag = rest.strip_suffix('>').and_then(|rest| rest.rsplit_once("</"));
        match self.is_root_empty || tag.is_some_and(|(_, name)| name.trim_end() == self.root) {
            true => Ok(()),
            false => {
                let cause = format!("the file is cut off: it does not end with </{}>", self.root);
                Err(Mistake::new(rest.len(), cause))
            }
        }
    }
}

fn blanked(text: &str) -> String {
    " ".repeat(text.len())
}

fn at(position: u64, cause: impl ToString) -> Mistake {
    Mistake::new(position as usize, cause.to_string())
}
