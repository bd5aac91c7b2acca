//! The answers of a run, in order. A journal holds facts and not a learner's state.
//!
//! A seed and the answers fix a run, so resuming is running again with the journal as the oracle. If
//! the learner asks something new while answers are unused, then the problem, an answer or the
//! learner has changed. The run starts anew, and the learner is given all the answers first.

mod file;
mod format;
mod oracle;

use std::collections::HashMap;
use std::path::Path;

use file::JournalFile;
pub use format::Format;
use format::{Header, Line, START, VERSION};
pub use oracle::Journaled;
use querent_oracle::{Answer, Exchange, Grounds, Halt, Question};

use crate::Error;

pub struct Journal<'a> {
    format: Format<'a>,
    file: Option<JournalFile>,
    has_header: bool,
    /// Those that are not retracted.
    pub entries: Vec<Entry>,
    /// By [`gist`].
    by_question: HashMap<Question, Vec<usize>>,
    last_number: u64,
    /// The number of the answer that the learner got last.
    last_given: u64,
    /// By an answer's number, the one that it was changed from in this run.
    replaced: HashMap<u64, Exchange>,
    /// The first so many are given to the learner at its start.
    earlier: usize,
    unused: usize,
    must_restart: bool,
}

pub struct Entry {
    pub number: u64,
    pub exchange: Exchange,
    is_used: bool,
}

impl<'a> Journal<'a> {
    /// Without a path it is kept in memory.
    pub fn open(
        path: Option<&Path>,
        is_read_only: bool,
        format: Format<'a>,
    ) -> Result<Self, Error> {
        let (file, entries, by_question) = Default::default();
        let mut journal = Self {
            format,
            file,
            has_header: false,
            entries,
            by_question,
            last_number: 0,
            last_given: 0,
            replaced: HashMap::new(),
            earlier: 0,
            unused: 0,
            must_restart: false,
        };
        let Some(path) = path else { return Ok(journal) };
        let (file, bytes) = match is_read_only {
            true => (
                None,
                std::fs::read(path).map_err(|it| {
                    Error::BadInput(format!("cannot read the journal {}: {it}", path.display()))
                })?,
            ),
            false => JournalFile::open(path).map(|(file, bytes)| (Some(file), bytes))?,
        };
        let whole = journal.load(&bytes).map_err(|(line, cause)| {
            Error::BadInput(format!(
                "{}:{line}: {cause}. It is left as it is; name another file as the journal",
                path.display()
            ))
        })?;
        journal.file = file;
        journal.file.iter_mut().for_each(|file| file.keep(whole));
        journal.rewind();
        Ok(journal)
    }

    /// For one that is kept in memory.
    pub fn resume_from(&mut self, answers: &[Exchange]) {
        self.entries = (1..)
            .zip(answers)
            .map(|(number, it)| Entry { number, exchange: it.clone(), is_used: false })
            .collect();
        self.last_number = answers.len() as u64;
        self.rewind();
    }

    /// Whether there is an answer to `question`.
    pub fn has_answered(&self, question: &Question) -> bool {
        self.by_question.contains_key(&gist(question))
    }

    /// Whether the learner has to run again. If so, the answers are ready for that.
    pub fn restarts(&mut self, has_finished: bool) -> Result<bool, Halt> {
        if has_finished && self.unused > 0 && !self.must_restart {
            self.start_anew()?;
        }
        Ok(std::mem::take(&mut self.must_restart).then(|| self.rewind()).is_some())
    }

    /// Takes an answer back, and maybe gives another in its place. To take back a change restores
    /// the answer from before.
    pub fn change(&mut self, number: u64, answer: Option<Answer>) -> Result<(), Halt> {
        self.must_restart = true;
        let Some(entry) = self.entries.iter().find(|it| it.number == number) else { return Ok(()) };
        let old = entry.exchange.clone();
        self.write(&Line::Retraction { retract: number })?;
        self.retract(number);
        // A "yes" about limits needs the numbers, so that question is put again.
        let needs_numbers =
            |answer: &Answer| *answer == Answer::Yes && matches!(old.question, Question::Bound(_));
        match answer {
            Some(answer) if needs_numbers(&answer) => Ok(()),
            Some(answer) => {
                self.record(Exchange { question: old.question.clone(), answer, grounds: None })?;
                self.replaced.insert(self.last_number, old);
                Ok(())
            }
            None => self.replaced.remove(&number).map_or(Ok(()), |before| self.record(before)),
        }
    }

    /// Gives the length of the lines that are whole, without the last line break.
    fn load(&mut self, bytes: &[u8]) -> Result<usize, (usize, String)> {
        let (mut whole, mut start) = (0, 0);
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        for line in bytes.split_inclusive(is_break) {
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
            let end = start + line.trim_ascii_end().len();
            let number = move || bytes[..start].split(|&byte| byte == b'\n').count();
            start += line.len();
            let is_ours = self.has_header
                || text.starts_with(START.as_bytes())
                || START.as_bytes().starts_with(text);
            let is_torn = !line.last().is_some_and(is_break)
                && is_ours
                && serde_json::from_slice::<serde::de::IgnoredAny>(text).is_err();
            if !text.is_empty() && !is_torn {
                self.load_line(text).map_err(|cause| (number(), cause))?;
                whole = end;
            }
        }
        Ok(whole)
    }

    fn load_line(&mut self, text: &[u8]) -> Result<(), String> {
        let foreign = |cause| format!("this journal is for another problem: {cause}");
        if !std::mem::replace(&mut self.has_header, true) {
            let header: Header =
                serde_json::from_slice(text).map_err(|_| "this is not a journal of Querent's")?;
            return match header.version {
                1..=VERSION => self.format.check(&header).map_err(foreign),
                other => Err(format!(
                    "this journal has format {other}, and this program reads up to {VERSION}"
                )),
            };
        }
        match serde_json::from_slice(text).map_err(|_| "this line is damaged")? {
            Line::Answer(line) => {
                let (number, exchange) = (line.number, self.format.read(*line).map_err(foreign)?);
                self.last_number = self.last_number.max(number);
                self.entries.push(Entry { number, exchange, is_used: false });
            }
            Line::Retraction { retract } => self.retract(retract),
            Line::Anew { .. } => self.earlier = self.entries.len(),
        }
        Ok(())
    }

    fn retract(&mut self, number: u64) {
        if let Some(position) = self.entries.iter().position(|entry| entry.number == number) {
            self.earlier -= usize::from(position < self.earlier);
            self.entries.remove(position);
        }
    }

    fn rewind(&mut self) {
        self.by_question.clear();
        for (position, entry) in self.entries.iter_mut().enumerate() {
            entry.is_used = position < self.earlier;
            self.by_question.entry(gist(&entry.exchange.question)).or_default().push(position);
        }
        self.unused = self.entries.len() - self.earlier;
    }

    fn start_anew(&mut self) -> Result<(), Halt> {
        (self.earlier, self.must_restart) = (self.entries.len(), true);
        self.write(&Line::Anew { anew: true })
    }

    /// Each answer is replayed once. After that it still answers anything but a deliberate check.
    fn recall(&mut self, question: &Question, is_check: bool) -> Option<(Answer, Option<Grounds>)> {
        let mut same = self.by_question.get(&gist(question)).into_iter().flatten().copied();
        let known = same.clone().rfind(|&it| self.entries[it].is_used).filter(|_| !is_check);
        let position = known.or_else(|| same.find(|&it| !self.entries[it].is_used))?;
        let Entry { exchange, is_used, number } = &mut self.entries[position];
        self.last_given = *number;
        self.unused -= usize::from(!std::mem::replace(is_used, true));
        Some((exchange.answer, exchange.grounds.clone()))
    }

    fn record(&mut self, exchange: Exchange) -> Result<(), Halt> {
        self.last_number += 1;
        self.last_given = self.last_number;
        if self.file.is_some() {
            self.write(&self.format.write(self.last_number, &exchange))?;
        }
        self.by_question.entry(gist(&exchange.question)).or_default().push(self.entries.len());
        self.entries.push(Entry { number: self.last_number, exchange, is_used: true });
        Ok(())
    }

    fn write(&mut self, line: &Line) -> Result<(), Halt> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let header = (!std::mem::replace(&mut self.has_header, true)).then(|| self.format.header());
        let written =
            header.map_or(Ok(()), |header| file.add(&header)).and_then(|()| file.add(line));
        written.map_err(|error| {
            Halt::Failed(format!("cannot write to the journal {}: {error}", file.path.display()))
        })
    }
}

/// Whether the file is a journal of format 1.
pub fn has_first_format(path: &Path) -> bool {
    let text = std::fs::read(path).unwrap_or_default();
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
    let mut lines = serde_json::Deserializer::from_slice(text).into_iter::<Header>();
    lines.next().is_some_and(|header| header.is_ok_and(|header| header.version == 1))
}

/// A question without its words, which may change from one release to the next.
fn gist(question: &Question) -> Question {
    let mut gist = question.clone();
    match &mut gist {
        Question::Rule(rule) => rule.text.clear(),
        Question::Bound(asked) => asked.text.clear(),
        _ => {}
    }
    gist
}
