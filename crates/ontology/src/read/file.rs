//! From a file to its text: unpacking and decoding.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;
use flate2::read::MultiGzDecoder;
use querent_settings::Mistake;

use super::error::ReadError;
use super::xml;
use crate::stop::{Stop, StoppableReader};

/// The largest file that is read, once it is unpacked.
const MAX_BYTES: u64 = 1 << 31;
/// How much a file may grow by unpacking. More suggests a file made to fill the memory.
const MAX_GROWTH: u64 = 200;
/// A file may grow to this size in any case, as that does no harm.
const HARMLESS_BYTES: u64 = 1 << 26;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// A file's text.
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// The first place where the bytes are not in its encoding.
    pub fault: Option<Mistake>,
}

/// The content of a file, unpacked if it is gzipped.
pub fn bytes(path: &Path, stop: &Stop) -> Result<Vec<u8>, ReadError> {
    let unreadable = |error| ReadError::unreadable(path, error);
    let length = path.metadata().map_err(unreadable)?.len();
    if length > MAX_BYTES {
        return Err(unreadable(too_large()));
    }

    let mut file = StoppableReader::new(File::open(path).map_err(unreadable)?, stop);
    let mut content = Vec::with_capacity(length as usize);
    let outcome = file.read_to_end(&mut content);
    file.check()?;
    outcome.map_err(unreadable)?;
    if !content.starts_with(&GZIP_MAGIC) {
        return Ok(content);
    }

    let limit = (content.len() as u64 * MAX_GROWTH).clamp(HARMLESS_BYTES, MAX_BYTES);
    let mut decoder = StoppableReader::new(MultiGzDecoder::new(&content[..]), stop);
    let unpacked = unpack(&mut decoder, limit);
    decoder.check()?;
    unpacked.map_err(unreadable)
}

/// By the byte order mark, or the XML declaration, or else as UTF-8.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, encoding, is_malformed) =
        xml::declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes);
    let fault = is_malformed.then(|| {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        Mistake::new(offset, format!("this is not {}; save the file as UTF-8", encoding.name()))
    });
    Decoded { text, fault }
}

fn unpack(decoder: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if let Err(error) = decoder.take(limit + 1).read_to_end(&mut bytes) {
        return Err(io::Error::other(format!("it is cut off or damaged: {error}")));
    }

    let length = bytes.len() as u64;
    if length > MAX_BYTES {
        return Err(too_large());
    }
    if length > limit {
        return Err(io::Error::other(format!(
            "it unpacks to more than {MAX_GROWTH} times its size; if that is right, unpack it first"
        )));
    }
    Ok(bytes)
}

fn too_large() -> io::Error {
    io::Error::other(format!("it holds more than {} GiB", MAX_BYTES >> 30))
}
