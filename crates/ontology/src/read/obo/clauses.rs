//! The syntax of OBO: stanzas of `tag: value {qualifiers} ! comment` lines.

use querent_settings::Mistake;

use crate::read::error::ParseError;
use crate::read::format::trimmed_lines;
use crate::stop::Poller;

/// These say nothing that we use, and are most of a typical file, so they are not kept.
const IGNORED_TAGS: [&str; 5] = ["def", "synonym", "comment", "subset", "namespace"];

/// The header, whose kind is empty, or a stanza.
pub struct Stanza<'a> {
    pub kind: &'a str,
    pub offset: usize,
    pub clauses: Vec<Clause<'a>>,
}

#[derive(Clone, Copy)]
pub struct Clause<'a> {
    pub offset: usize,
    pub tag: &'a str,
    /// All that follows the tag.
    rest: &'a str,
}

/// A clause lacks a part that its tag calls for.
pub struct Malformed;

/// The first is the header.
pub fn stanzas<'a>(text: &'a str, poller: &mut Poller) -> Result<Vec<Stanza<'a>>, ParseError> {
    let mut stanzas = Vec::new();
    let mut stanza = Stanza { kind: "", offset: 0, clauses: Vec::new() };
    for (offset, line) in trimmed_lines(text) {
        poller.tick()?;
        if line.starts_with('!') {
            continue;
        }
        if let Some((kind, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            stanzas.push(stanza);
            stanza = Stanza { kind, offset, clauses: Vec::new() };
            continue;
        }
        let clause = Clause::parse(line, offset)?;
        if !IGNORED_TAGS.contains(&clause.tag) {
            stanza.clauses.push(clause);
        }
    }
    stanzas.push(stanza);
    Ok(stanzas)
}

impl<'a> Stanza<'a> {
    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Clause<'a>> {
        self.clauses.iter().filter(move |clause| clause.tag == tag)
    }

    /// The first word after each `tag`.
    pub fn words(&self, tag: &'static str) -> impl Iterator<Item = &'a str> {
        self.all(tag).filter_map(|clause| clause.words().next())
    }

    /// The first word after the first `tag`.
    pub fn word(&self, tag: &'static str) -> Option<&'a str> {
        self.all(tag).next()?.words().next()
    }
}

impl<'a> Clause<'a> {
    fn parse(line: &'a str, offset: usize) -> Result<Self, Mistake> {
        let Some((tag, rest)) = line.split_once(':') else {
            return Err(Mistake::new(offset, "expected `tag: value`, or a heading such as [Term]"));
        };
        let rest = rest.trim_start();
        if rest.strip_prefix('"').is_some_and(|quotation| closing_quote(quotation).is_none()) {
            return Err(Mistake::new(offset, "this quotation is not closed; is the file cut off?"));
        }
        Ok(Self { offset, tag: tag.trim_end(), rest })
    }

    /// The value's words, up to a qualifier or a comment.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        words(self.rest)
    }

    /// One of those, which has to be there.
    pub fn word(&self, position: usize) -> Result<&'a str, Malformed> {
        self.words().nth(position).ok_or(Malformed)
    }

    /// The value as free text.
    pub fn text(&self) -> String {
        let value = self.rest.split(" ! ").next().unwrap_or_default().trim_end();
        match value.rfind(" {") {
            Some(open) if value.ends_with('}') && value[open..].contains('=') => {
                unescape(&value[..open])
            }
            _ => unescape(value),
        }
    }

    /// All of the line after the tag.
    pub fn verbatim(&self) -> String {
        unescape(self.rest)
    }

    /// What is between the first pair of quotes, and the word after them.
    pub fn quoted(&self) -> Result<(String, Option<&'a str>), Malformed> {
        let (_, rest) = self.rest.split_once('"').ok_or(Malformed)?;
        let end = closing_quote(rest).ok_or(Malformed)?;
        Ok((unescape(&rest[..end]), words(&rest[end + 1..]).next()))
    }

    pub fn qualifier(&self, name: &str) -> Option<&'a str> {
        let (_, opened) = self.rest.split_once('{')?;
        let (qualifiers, _) = opened.split_once('}')?;
        let mut pairs = qualifiers.split(',').filter_map(|pair| pair.split_once('='));
        let (_, value) = pairs.find(|(key, _)| key.trim() == name)?;
        Some(value.trim().trim_matches('"'))
    }
}

fn words(value: &str) -> impl Iterator<Item = &str> {
    value.split_whitespace().take_while(|word| !word.starts_with(['{', '!']))
}

fn closing_quote(text: &str) -> Option<usize> {
    let is_escaped = |quote: usize| {
        let backslashes = text[..quote].bytes().rev().take_while(|&byte| byte == b'\\').count();
        backslashes % 2 == 1
    };
    text.match_indices('"').map(|(quote, _)| quote).find(|&quote| !is_escaped(quote))
}

fn unescape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        if c != '\\' {
            plain.push(c);
        } else if let Some(escaped) = chars.next() {
            plain.push(match escaped {
                'n' => '\n',
                't' => '\t',
                'W' => ' ',
                other => other,
            });
        }
    }
    plain
}
