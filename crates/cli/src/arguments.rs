//! Arguments that are a path, or say more in RON.

use clap::builder::{PathBufValueParser, TypedValueParser};
use querent_engine::config::{Document, Examples};

pub fn document() -> impl TypedValueParser<Value = Document> {
    PathBufValueParser::new().try_map(Document::from_argument)
}

pub fn examples() -> impl TypedValueParser<Value = Examples> {
    PathBufValueParser::new().try_map(Examples::from_argument)
}
