//! The syntax of OBO: stanzas of `tag: value {qualifiers} ! comment` lines.

use querent_settings::Mistake;

use crate::read::error::ParseError;
use crate::stop::Poller;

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

pub fn stanzas<'a>(text: &'a str, poller: &mut Poller) -> Result<Vec<Stanza<'a>>, ParseError> {
    let mut stanzas = Vec::new();
    let mut stanza = Stanza { kind: "", offset: 0, clauses: Vec::new() };
    for line in
        text.split(['\n', '\r']).map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('!'))
    {
        poller.tick()?;
        let offset = line.as_ptr().addr() - text.as_ptr().addr();
        if let Some((kind, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            stanzas
                .push(std::mem::replace(&mut stanza, Stanza { kind, offset, clauses: Vec::new() }));
        } else if let Some((tag, rest)) = line.split_once(':') {
            let clause = Clause { offset, tag: tag.trim_end(), rest: rest.trim_start() };
            if clause.rest.starts_with('"') && unescaped_position(&clause.rest[1..], '"').is_none()
            {
                return Err(Mistake::new(
                    offset,
                    "this quotation is not closed; is the file cut off?",
                )
                .into());
            }
            if !matches!(tag, "def" | "synonym" | "comment" | "subset" | "namespace") {
                stanza.clauses.push(clause);
            }
        } else {
            return Err(
                Mistake::new(offset, "expected `tag: value`, or a heading such as [Term]").into()
            );
        }
    }
    stanzas.push(stanza);
    Ok(stanzas)
}

impl<'a> Stanza<'a> {
    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Clause<'a>> {
        self.clauses.iter().filter(move |clause| clause.tag == tag)
    }

    /// The first word after the first `tag`.
    pub fn word(&self, tag: &'static str) -> Option<&'a str> {
        self.all(tag).next()?.words().next()
    }
}

impl<'a> Clause<'a> {
    /// The value's words, up to a qualifier or a comment.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.rest.split_whitespace().take_while(|word| !word.starts_with(['{', '!']))
    }

    /// The value as free text.
    pub fn text(&self) -> String {
        let value = self.rest.split(" ! ").next().unwrap_or_default().trim_end();
        let open =
            value.rfind(" {").filter(|&at| value.ends_with('}') && value[at..].contains('='));
        unescape(&value[..open.unwrap_or(value.len())])
    }

    /// All of the line after the tag.
    pub fn verbatim(&self) -> String {
        unescape(self.rest)
    }

    /// What is between the first pair of quotes, and the word after them.
    pub fn quoted(&self) -> Option<(String, Option<&'a str>)> {
        let (_, rest) = self.rest.split_once('"')?;
        let (quoted, after) = rest.split_at(unescaped_position(rest, '"')?);
        Some((unescape(quoted), Self { rest: &after[1..], ..*self }.words().next()))
    }

    pub fn qualifier(&self, name: &str) -> Option<&'a str> {
        let (qualifiers, _) = self.rest.split_once('{')?.1.split_once('}')?;
        let mut pairs = qualifiers.split(',').filter_map(|pair| pair.split_once('='));
        pairs.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim().trim_matches('"'))
    }
}

fn unescaped_position(text: &str, wanted: char) -> Option<usize> {
    let is_escaped =
        |at: usize| text[..at].bytes().rev().take_while(|&it| it == b'\\').count() % 2 == 1;
    text.match_indices(wanted).map(|(at, _)| at).find(|&at| !is_escaped(at))
}

fn unescape(text: &str) -> String {
    let mut chars = text.chars();
    let next = || match chars.next()? {
        '\\' => chars.next().map(|escaped| match escaped {
            'n' => '\n',
            't' => '\t',
            'W' => ' ',
            other => other,
        }),
        plain => Some(plain),
    };
    std::iter::from_fn(next).collect()
}
