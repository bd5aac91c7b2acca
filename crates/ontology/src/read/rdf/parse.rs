//! Runs an RDF parser on a second thread, and takes in its triples meanwhile.

use std::io::Read;
use std::sync::mpsc::{SyncSender, sync_channel};

use oxrdf::{IriParseError, Quad, Triple};
use oxrdfxml::RdfXmlParser;
use oxttl::{NQuadsParser, TriGParser, TurtleSyntaxError};
use querent_settings::Mistake;

use super::triples::Triples;
use crate::names::{Base, Names, is_absolute};
use crate::read::error::ParseError;
use crate::read::header::Header;
use crate::read::source::Source;
use crate::read::xml::{self, Checked};
use crate::stop::{Poller, StoppableReader, Stopped};

/// How many triples pass between the threads at once, so that they seldom have to meet.
const TRIPLES_PER_BATCH: usize = 512;
/// How far the parser may run ahead. That bounds the memory that its triples take.
const BATCHES_AHEAD: usize = 8;

pub fn read_xml(
    source: Source,
    triples: &mut Triples,
    names: &mut Names,
) -> Result<Header, ParseError> {
    let Source { text, base, stop, .. } = source;
    let Checked { doctype, content } = xml::checked(text, base, &mut Poller::new(stop))?;
    let parse = |outbox: &mut Outbox| {
        let bytes = doctype.as_bytes().chain(content.text.as_bytes());
        let mut bytes = StoppableReader::new(bytes, stop);
        let prefixes = parse_xml(&mut bytes, doctype.len(), base, outbox);
        bytes.check()?;
        prefixes.map_err(|error| content.placed(error))
    };
    read(parse, source, triples, names)
}

pub fn read_turtle(
    source: Source,
    triples: &mut Triples,
    names: &mut Names,
) -> Result<Header, ParseError> {
    read(|outbox| parse_turtle(source.text, source.base, outbox), source, triples, names)
}

/// Each with its namespace.
pub type Prefixes = Vec<(String, String)>;

/// The parser's end of the channel.
pub struct Outbox {
    sender: SyncSender<Vec<Triple>>,
    batch: Vec<Triple>,
    has_graphs: bool,
}

impl Outbox {
    /// All graphs are merged.
    pub fn push_quad(&mut self, quad: Quad) -> Result<(), Stopped> {
        self.has_graphs |= !quad.graph_name.is_default_graph();
        self.push(quad.into())
    }

    fn push(&mut self, triple: Triple) -> Result<(), Stopped> {
        self.batch.push(triple);
        if self.batch.len() == TRIPLES_PER_BATCH { self.flush() } else { Ok(()) }
    }

    /// The other end only hangs up when it is stopped.
    fn flush(&mut self) -> Result<(), Stopped> {
        let batch = std::mem::replace(&mut self.batch, Vec::with_capacity(TRIPLES_PER_BATCH));
        self.sender.send(batch).map_err(|_| Stopped)
    }
}

pub fn read(
    parse: impl FnOnce(&mut Outbox) -> Result<Prefixes, ParseError> + Send,
    source: Source,
    triples: &mut Triples,
    names: &mut Names,
) -> Result<Header, ParseError> {
    std::thread::scope(|scope| {
        let (sender, batches) = sync_channel(BATCHES_AHEAD);
        let parser = scope.spawn(move || -> Result<(Prefixes, bool), ParseError> {
            let mut outbox = Outbox { sender, batch: Vec::new(), has_graphs: false };
            let prefixes = parse(&mut outbox)?;
            outbox.flush()?;
            Ok((prefixes, outbox.has_graphs))
        });

        let start = triples.all().len();
        let mut header = Header::default();
        let mut poller = Poller::new(source.stop);
        for triple in batches.into_iter().flatten() {
            poller.tick()?;
            triples.add(triple, source.number, names, &mut header);
        }

        let Ok(outcome) = parser.join() else {
            return Err(Mistake::new(0, "the parser failed").into());
        };
        let (prefixes, has_graphs) = outcome?;
        if has_graphs {
            triples.drop_repeats(start, &mut poller)?;
        }
        for (prefix, namespace) in prefixes {
            names.add_prefix(&prefix, &namespace);
        }
        Ok(header)
    })
}

/// Offsets count from `start`.
fn parse_xml(
    bytes: impl Read,
    start: usize,
    base: &Base,
    outbox: &mut Outbox,
) -> Result<Prefixes, ParseError> {
    let parser = RdfXmlParser::new().lenient().with_base_iri(base.as_str()).map_err(bad_base)?;
    let mut parser = parser.for_reader(bytes);
    let mut prefixes = None;
    while let Some(triple) = parser.next() {
        let offset = (parser.buffer_position() as usize).saturating_sub(start);
        outbox.push(triple.map_err(|error| Mistake::new(offset, error.to_string()))?)?;
        // They go out of scope with the root element.
        prefixes.get_or_insert_with(|| owned(parser.prefixes()));
    }
    Ok(prefixes.unwrap_or_default())
}

/// TriG includes Turtle. N-Quads only shows itself by its first graph, which may come late.
fn parse_turtle(text: &str, base: &Base, outbox: &mut Outbox) -> Result<Prefixes, ParseError> {
    let mut parser = TriGParser::new().lenient();
    // With a base, the parser takes each IRI apart, which slows down N-Triples.
    if !text.split('<').skip(1).all(is_absolute) {
        parser = parser.with_base_iri(base.as_str()).map_err(bad_base)?;
    }
    let mut parser = parser.for_slice(text);
    while let Some(quad) = parser.next() {
        match quad.map_err(mistake) {
            Ok(quad) => outbox.push_quad(quad)?,
            Err(at) if parser.prefixes().next().is_none() && is_quad(text, at.offset) => {
                return parse_quads(text, outbox);
            }
            Err(mistake) => return Err(mistake.into()),
        }
    }
    Ok(owned(parser.prefixes()))
}

fn parse_quads(text: &str, outbox: &mut Outbox) -> Result<Prefixes, ParseError> {
    for quad in NQuadsParser::new().lenient().for_slice(text) {
        outbox.push_quad(quad.map_err(mistake)?)?;
    }
    Ok(Prefixes::new())
}

/// Whether the line around `offset` is a statement of N-Quads with a graph.
fn is_quad(text: &str, offset: usize) -> bool {
    let before = &text[..text.floor_char_boundary(offset)];
    let start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let first = NQuadsParser::new().lenient().for_slice(&text[start..]).next();
    first.is_some_and(|quad| quad.is_ok_and(|quad| !quad.graph_name.is_default_graph()))
}

fn mistake(error: TurtleSyntaxError) -> Mistake {
    Mistake::new(error.location().start.offset as usize, error.message())
}

pub fn bad_base(error: IriParseError) -> Mistake {
    Mistake::new(0, format!("the place of this file is no IRI: {error}"))
}

pub fn owned<'a>(prefixes: impl Iterator<Item = (&'a str, &'a str)>) -> Prefixes {
    prefixes.map(|(prefix, namespace)| (prefix.to_owned(), namespace.to_owned())).collect()
}
