//! The answers in a journal's bytes.

use std::path::Path;

use querent_oracle::Resolver;
use serde::de::IgnoredAny;

use crate::error::JournalError;
use crate::header::{Header, START, Subject, VERSION};
use crate::line::Line;
use crate::replay::{Entry, Replay};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The format of the journal at `path`, if there is one.
pub fn format_of(path: &Path) -> Option<u32> {
    let bytes = std::fs::read(path).ok()?;
    let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes);
    let header = serde_json::Deserializer::from_slice(text).into_iter::<Header>().next()?;
    Some(header.ok()?.version)
}

#[derive(Default)]
pub struct Contents {
    pub replay: Replay,
    /// The length of the lines that are whole, without the last line break.
    pub length: usize,
}

enum Fault {
    Malformed(String),
    OtherProblem(String),
}

/// A last line that a kill has torn is passed over. `path` is for errors.
pub fn contents(path: &Path, bytes: &[u8], subject: &Subject) -> Result<Contents, JournalError> {
    let resolver = subject.resolver();
    let mut contents = Contents::default();
    let mut start = 0;
    for line in bytes.split_inclusive(is_break) {
        let text = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii();
        let has_header = contents.length > 0;
        let is_ours = has_header || could_be_header(text);
        let is_torn = is_ours && !line.last().is_some_and(is_break) && !is_json(text);

        if !text.is_empty() && !is_torn {
            let read = if has_header {
                read_line(text, &resolver, &mut contents.replay)
            } else {
                read_header(text, subject, &resolver)
            };
            read.map_err(|fault| fault.after(path, &bytes[..start]))?;
            contents.length = start + line.trim_ascii_end().len();
        }
        start += line.len();
    }
    contents.replay.rewind();
    Ok(contents)
}

fn read_header(text: &[u8], subject: &Subject, resolver: &Resolver) -> Result<(), Fault> {
    let header: Header = serde_json::from_slice(text)
        .map_err(|_| Fault::Malformed("this is not a journal of Querent's".into()))?;
    match header.version {
        1..=VERSION => header.check(&subject.vocabulary, resolver).map_err(Fault::OtherProblem),
        other => Err(Fault::Malformed(format!(
            "this journal has format {other}, and this program reads up to {VERSION}"
        ))),
    }
}

fn read_line(text: &[u8], resolver: &Resolver, replay: &mut Replay) -> Result<(), Fault> {
    let line = serde_json::from_slice(text);
    match line.map_err(|_| Fault::Malformed("this line is damaged".into()))? {
        Line::Answer(answered) => {
            let number = answered.number;
            let exchange = answered.resolve(resolver).map_err(Fault::OtherProblem)?;
            replay.push(Entry { number, exchange });
        }
        Line::Retraction { retract } => replay.remove(retract),
        Line::Anew { .. } => replay.make_all_earlier(),
    }
    Ok(())
}

impl Fault {
    /// On the line that follows `before`.
    fn after(self, path: &Path, before: &[u8]) -> JournalError {
        let path = path.to_owned();
        let line = before.split(|&byte| byte == b'\n').count();
        match self {
            Self::Malformed(cause) => JournalError::Malformed { path, line, cause },
            Self::OtherProblem(cause) => JournalError::OtherProblem { path, line, cause },
        }
    }
}

fn is_break(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn could_be_header(text: &[u8]) -> bool {
    text.starts_with(START.as_bytes()) || START.as_bytes().starts_with(text)
}

fn is_json(text: &[u8]) -> bool {
    serde_json::from_slice::<IgnoredAny>(text).is_ok()
}
