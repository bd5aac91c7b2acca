//! From a file to its text and its format.

use std::borrow::Cow;
use std::io::{Error, Read, Result as IoResult};
use std::path::Path;

use encoding_rs::UTF_8;
use flate2::read::MultiGzDecoder;
use querent_settings::Mistake;

use super::xml;

/// The largest file that is read, once it is unpacked.
const BYTES: u64 = 1 << 31;
/// How much a file may grow by unpacking, unless it stays small.
const RATIO: u64 = 200;
const SMALL: u64 = 1 << 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    RdfXml,
    /// Of which N-Triples is a part.
    Turtle,
    OwlXml,
    Functional,
    Manchester,
    Obo,
}

pub fn bytes(path: &Path) -> IoResult<Vec<u8>> {
    let too_large = || Error::other(format!("it holds more than {} GiB", BYTES >> 30));
    if path.metadata()?.len() > BYTES {
        return Err(too_large());
    }
    let packed = std::fs::read(path)?;
    if !packed.starts_with(&[0x1f, 0x8b]) {
        return Ok(packed);
    }
    let mut bytes = Vec::new();
    let limit = (packed.len() as u64 * RATIO).clamp(SMALL, BYTES);
    let unpacked = MultiGzDecoder::new(&packed[..]).take(limit + 1).read_to_end(&mut bytes);
    match unpacked.map_err(|error| Error::other(format!("it is cut off or damaged: {error}")))? {
        length if length as u64 > BYTES => Err(too_large()),
        length if length as u64 > limit => Err(Error::other(format!(
            "it unpacks to more than {RATIO} times its size; if that is right, unpack it first"
        ))),
        _ => Ok(bytes),
    }
}

/// The text, and the first place where the bytes are not in its encoding.
pub fn text(bytes: &[u8]) -> (Cow<'_, str>, Option<Mistake>) {
    let (text, encoding, malformed) = xml::declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes);
    let fault = malformed.then(|| {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        Mistake::new(offset, format!("this is not {}; save the file as UTF-8", encoding.name()))
    });
    (text, fault)
}

impl Format {
    /// A `.owl` file may hold any format, so the first statement decides.
    pub fn of(text: &str) -> Result<Self, Mistake> {
        let mut lines = text.split(['\n', '\r']).map(str::trim);
        let Some(line) = lines.find(|line| !line.is_empty() && !line.starts_with(['#', '!']))
        else {
            return Err(Mistake::new(0, "the file is empty"));
        };
        let word = line.split(|c: char| !c.is_alphabetic() && c != '-').next().unwrap_or_default();
        let after = line[word.len()..].trim_start();
        let is_tag = line.starts_with("<?") || line.starts_with("<!") || {
            let name = line.split([' ', '\t', '>']).next().unwrap_or_default();
            name.starts_with('<') && ["RDF", "Ontology", "html"].iter().any(|it| name.ends_with(it))
        };
        Ok(match word {
            _ if is_tag && !line.split(' ').next().is_some_and(|it| it.contains("//")) => {
                return xml::format(text);
            }
            _ if ["[Term]", "[Typedef]", "[Instance]"].iter().any(|it| line.starts_with(it)) => {
                Self::Obo
            }
            "Prefix" | "Ontology" if after.starts_with('(') => Self::Functional,
            "Prefix" | "Ontology" | "Class" | "ObjectProperty" | "Individual"
                if line[word.len()..].starts_with(':') =>
            {
                Self::Manchester
            }
            "format-version" | "data-version" | "ontology" | "date" | "default-namespace" => {
                Self::Obo
            }
            _ if line.starts_with(['@', '<', '_', '['])
                || ["prefix", "base"].contains(&&*word.to_lowercase()) =>
            {
                Self::Turtle
            }
            _ => {
                return Err(Mistake::new(
                    line.as_ptr().addr() - text.as_ptr().addr(),
                    "expected RDF/XML, Turtle, N-Triples, OWL/XML, functional syntax, Manchester \
                     syntax or OBO",
                ));
            }
        })
    }
}
