//! OBO Graphs JSON, as ROBOT and the OBO library publish it.

mod axioms;
mod shape;

use std::io::BufReader;

use super::error::ParseError;
use super::header::Header;
use super::json;
use super::source::Source;
use crate::knowledge::KnowledgeBase;
use crate::stop::{Poller, StoppableReader};
use axioms::Translation;
use shape::Document;

/// All the graphs of a document are read as one.
pub fn read(source: Source, knowledge: &mut KnowledgeBase) -> Result<Header, ParseError> {
    let mut bytes = StoppableReader::new(source.text.as_bytes(), source.stop);
    let parsed = serde_json::from_reader(BufReader::new(&mut bytes));
    bytes.check()?;
    let Document { graphs } = parsed.map_err(|error| json::mistake(source.text, &error))?;

    let poller = &mut Poller::new(source.stop);
    let mut translation = Translation::new(knowledge);
    for graph in &graphs {
        translation.declare(graph, poller)?;
    }
    for graph in &graphs {
        translation.axioms(graph, poller)?;
    }

    let iris = graphs.into_iter().flat_map(|graph| [graph.id, graph.meta.version]).flatten();
    Ok(Header { iris: iris.collect(), imports: Vec::new() })
}
