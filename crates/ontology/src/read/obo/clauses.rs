//! The structure of an OBO document: a header, and stanzas of `tag: value` lines.

use indexmap::IndexMap;
use querent_settings::Mistake;
use rustc_hash::FxBuildHasher;

use super::values::{Fields, Malformed, is_closed};
use crate::read::error::ParseError;
use crate::read::format::trimmed_lines;
use crate::stop::Poller;

/// The clauses whose last word is the id of a term.
const TAGS_WITH_A_TERM: [&str; 4] = ["is_a", "relationship", "intersection_of", "disjoint_from"];

pub struct Document<'a> {
    pub header: Stanza<'a>,
    /// The stanzas with one kind and one id are one frame.
    pub frames: IndexMap<Key<'a>, Stanza<'a>, FxBuildHasher>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key<'a> {
    pub kind: Kind,
    pub id: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Term,
    Typedef,
    Instance,
}

#[derive(Default)]
pub struct Stanza<'a> {
    pub clauses: Vec<Clause<'a>>,
}

#[derive(Clone, Copy)]
pub struct Clause<'a> {
    pub offset: usize,
    pub tag: &'a str,
    /// All that follows the tag.
    pub rest: &'a str,
}

/// A line such as `[Term]`.
#[derive(Clone, Copy)]
struct Heading {
    kind: Kind,
    offset: usize,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str, poller: &mut Poller) -> Result<Self, ParseError> {
        let mut document = Self { header: Stanza::default(), frames: IndexMap::default() };
        let mut heading = None;
        let mut stanza = Stanza::default();
        let mut last = None;
        for (offset, line) in trimmed_lines(text) {
            poller.tick()?;
            if line.starts_with('[') {
                document.add(heading, std::mem::take(&mut stanza))?;
                heading = Some(Heading::parse(line, offset)?);
            } else if !line.starts_with('!') {
                let clause = Clause::parse(line, offset)?;
                last = Some(clause);
                if heading.is_none_or(|heading: Heading| !heading.kind.only_annotates(clause.tag)) {
                    stanza.clauses.push(clause);
                }
            }
        }
        document.add(heading, stanza)?;

        if last.is_some_and(|last| document.is_cut_off_in(last, text)) {
            let cause =
                "the file seems cut off in this id; if it is whole, end it with a line break";
            return Err(Mistake::new(text.len(), cause).into());
        }
        Ok(document)
    }

    fn add(&mut self, heading: Option<Heading>, mut stanza: Stanza<'a>) -> Result<(), Mistake> {
        let ids_allowed = usize::from(heading.is_some());
        if let Some(extra) = stanza.all("id").nth(ids_allowed) {
            return Err(Mistake::new(extra.offset, "this `id` needs a heading such as [Term]"));
        }
        let Some(Heading { kind, offset }) = heading else {
            self.header = stanza;
            return Ok(());
        };

        let Some(clause) = stanza.all("id").next() else {
            return Err(Mistake::new(offset, "this stanza has no `id`"));
        };
        let id = clause.read(|fields| fields.id())?;
        self.frames.entry(Key { kind, id }).or_default().clauses.append(&mut stanza.clauses);
        Ok(())
    }

    /// OBO has no closing mark. But a last line without a line break, and that ends in a term that
    /// the file never defines, was most likely cut.
    fn is_cut_off_in(&self, last: Clause, text: &str) -> bool {
        let id = last.words().pop();
        TAGS_WITH_A_TERM.contains(&last.tag)
            && id.is_some_and(|id| text.ends_with(id) && self.frames.keys().all(|key| key.id != id))
    }
}

impl Kind {
    /// Whether OWL has clauses with this tag as annotations that we have no use for. They are most
    /// of a typical file, so they are not kept.
    fn only_annotates(self, tag: &str) -> bool {
        match tag {
            "synonym" | "subset" | "namespace" | "alt_id" | "is_anonymous" | "builtin"
            | "replaced_by" | "consider" | "created_by" | "creation_date" => true,
            // OBO 1.0 has these.
            "exact_synonym" | "narrow_synonym" | "broad_synonym" | "related_synonym"
            | "xref_analog" | "xref_unk" | "use_term" => true,
            "xref" => self != Self::Typedef,
            "property_value" => self != Self::Instance,
            "relationship" | "is_cyclic" | "is_anti_symmetric" | "disjoint_over" => {
                self == Self::Typedef
            }
            _ => false,
        }
    }
}

impl Heading {
    fn parse(line: &str, offset: usize) -> Result<Self, Mistake> {
        let (heading, _comment) = line.split_once('!').unwrap_or((line, ""));
        let kind = match heading.trim_end() {
            "[Term]" => Kind::Term,
            "[Typedef]" => Kind::Typedef,
            "[Instance]" => Kind::Instance,
            _ => return Err(Mistake::new(offset, "expected [Term], [Typedef] or [Instance]")),
        };
        Ok(Self { kind, offset })
    }
}

impl<'a> Stanza<'a> {
    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Clause<'a>> {
        self.clauses.iter().filter(move |clause| clause.tag == tag)
    }

    /// The first word after each `tag`.
    pub fn words(&self, tag: &'static str) -> impl Iterator<Item = &'a str> {
        self.all(tag).filter_map(|clause| clause.words().first().copied())
    }

    /// Whether it has `tag: true`.
    pub fn is_set(&self, tag: &'static str) -> bool {
        self.words(tag).any(|word| word.eq_ignore_ascii_case("true"))
    }
}

impl<'a> Clause<'a> {
    /// What `read` makes of its value.
    pub fn read<T>(
        &self,
        read: impl FnOnce(&Fields<'a>) -> Result<T, Malformed>,
    ) -> Result<T, Mistake> {
        let outcome = Fields::parse(self.rest).and_then(|fields| read(&fields));
        outcome.map_err(|_| Mistake::new(self.offset, format!("this `{}` is malformed", self.tag)))
    }

    /// None if it is malformed.
    pub fn words(&self) -> Vec<&'a str> {
        Fields::parse(self.rest).map(|fields| fields.words).unwrap_or_default()
    }

    fn parse(line: &'a str, offset: usize) -> Result<Self, Mistake> {
        let Some((tag, rest)) = line.split_once(':') else {
            return Err(Mistake::new(offset, "expected `tag: value`, or a heading such as [Term]"));
        };
        let clause = Self { offset, tag: tag.trim_end(), rest: rest.trim_start() };
        if matches!(clause.tag, "def" | "synonym") && !is_closed(clause.rest) {
            return Err(Mistake::new(offset, "this quotation is not closed; is the file cut off?"));
        }
        Ok(clause)
    }
}
