//! The answers in a journal's bytes.

use std::path::Path;

use querent_oracle::{Exchange, Resolver};
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::description::{Changes, Description};
use crate::error::JournalError;
use crate::header::{Header, START, VERSION};
use crate::line::{Answered, Line};
use crate::replay::{Entry, Replay};
use crate::subject::Subject;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Whether the journal at `path` was begun before learners had their closing checks.
pub fn predates_checks(path: &Path) -> bool {
    line_of(path, 0).is_some_and(|header| header["version"] == 1)
}

/// Whether the first answer in the journal at `path` is a label. `None` if it has none.
pub fn began_with_labels(path: &Path) -> Option<bool> {
    Some(line_of(path, 1)?["question"]["ask"].as_str()? == "label")
}

/// Whether the journal at `path` was begun with instances that were kept small. `None` unless its first
/// answer is about an instance.
pub fn began_with_small_questions(path: &Path) -> Option<bool> {
    if began_with_labels(path)? {
        return None;
    }
    Some(line_of(path, 0)?["small_questions"] == true)
}

fn line_of(path: &Path, index: usize) -> Option<Value> {
    let bytes = std::fs::read(path).ok()?;
    let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes);
    serde_json::Deserializer::from_slice(text).into_iter().nth(index)?.ok()
}

#[derive(Default)]
pub struct Contents {
    pub replay: Replay,
    /// The length of the lines that are whole, without the last line break.
    pub length: usize,
    /// The problem as the last answer found it.
    pub description: Description,
    /// How many answers do not count, since what they were about has changed.
    pub outdated: usize,
}

struct Reader<'a> {
    subject: &'a Subject,
    resolver: Resolver<'a>,
    now: Description,
    /// Since the description that is in force. `None` if the problem had additions that are gone again.
    changes: Option<Changes>,
    /// Whether that description is still the header's.
    is_first_problem: bool,
    /// The answer that the line before took back.
    retracted: Option<Entry>,
    contents: Contents,
}

enum Fault {
    Malformed(String),
    OtherProblem(String),
}

/// A last line that a kill has torn is passed over. `path` is for errors.
pub fn contents(path: &Path, bytes: &[u8], subject: &Subject) -> Result<Contents, JournalError> {
    let mut reader = Reader {
        subject,
        resolver: subject.resolver(),
        now: Description::of(&subject.vocabulary),
        changes: None,
        is_first_problem: true,
        retracted: None,
        contents: Contents::default(),
    };
    let mut start = 0;
    for line in bytes.split_inclusive(is_break) {
        let text = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii();
        let has_header = reader.contents.length > 0;
        let is_ours = has_header || could_be_header(text);
        let is_torn = is_ours && !line.last().is_some_and(is_break) && !is_json(text);

        if !text.is_empty() && !is_torn {
            let read = if has_header { reader.line(text) } else { reader.header(text) };
            read.map_err(|fault| fault.after(path, &bytes[..start]))?;
            reader.contents.length = start + line.trim_ascii_end().len();
        }
        start += line.len();
    }
    reader.contents.replay.rewind();
    Ok(reader.contents)
}

impl Reader<'_> {
    fn header(&mut self, text: &[u8]) -> Result<(), Fault> {
        let header: Header = serde_json::from_slice(text)
            .map_err(|_| Fault::Malformed("this is not a journal of Querent's".into()))?;
        if !(1..=VERSION).contains(&header.version) {
            return Err(Fault::Malformed(format!(
                "this journal has format {}, and this program reads up to {VERSION}",
                header.version
            )));
        }
        self.changes = Some(header.description.changes(&self.now).map_err(Fault::OtherProblem)?);
        header.check_symbols(&self.resolver).map_err(Fault::OtherProblem)?;
        self.contents.description = header.description;
        Ok(())
    }

    fn line(&mut self, text: &[u8]) -> Result<(), Fault> {
        let line = serde_json::from_slice(text);
        let retracted = self.retracted.take();
        match line.map_err(|_| Fault::Malformed("this line is damaged".into()))? {
            Line::Answer(answered) => self.answer(*answered, retracted)?,
            Line::Retraction { retract } => {
                self.retracted = self.contents.replay.get(retract).cloned();
                self.contents.replay.remove(retract);
            }
            Line::Anew { .. } => self.contents.replay.make_all_earlier(),
        }
        Ok(())
    }

    fn answer(&mut self, mut line: Answered, retracted: Option<Entry>) -> Result<(), Fault> {
        if let Some(description) = line.problem.take() {
            self.changes = description.changes(&self.now).ok();
            self.contents.description = description;
            self.is_first_problem = false;
        }
        let number = line.number;
        let replaced = line.replaces.and_then(|old| self.contents.replay.get(old).cloned());
        if let Some(old) = &replaced {
            self.contents.replay.remove(old.number);
        }

        let counting = self.if_it_counts(line)?;
        let replay = &mut self.contents.replay;
        let Some(exchange) = counting else {
            replay.reserve(number);
            self.contents.outdated += 1;
            return Ok(());
        };
        // Format 1 wrote a change as a retraction, and then the same question again.
        let replaced =
            replaced.or(retracted.filter(|old| old.exchange.question == exchange.question));
        replay.push(Entry { number, place: replaced.map_or(number, |old| old.place), exchange });
        Ok(())
    }

    /// What the first problem had has to be there. What was added later may be taken away again.
    fn if_it_counts(&self, mut line: Answered) -> Result<Option<Exchange>, Fault> {
        let Some(changes) = &self.changes else { return Ok(None) };
        let premises = line.premises.take();
        let exchange = match line.resolve(&self.resolver) {
            Ok(exchange) => exchange,
            Err(cause) if self.is_first_problem => return Err(Fault::OtherProblem(cause)),
            Err(_) => return Ok(None),
        };
        if let Some(wished) = exchange.wish() {
            exchange.question.check_wish(exchange.answer, wished).map_err(Fault::Malformed)?;
        }
        let Subject { vocabulary, expects_bounds, .. } = self.subject;
        let has_same_premises =
            premises.is_none() || premises == self.subject.premises_of(&exchange);
        let counts = has_same_premises && changes.spare(&exchange, vocabulary, *expects_bounds);
        Ok(counts.then_some(exchange))
    }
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
