//! The things that a task's lists name.

use std::collections::HashSet;

use itertools::Itertools;
use querent_config::{ConfigError, Examples, FileError, Source};
use querent_ontology::{Among, Names, Thing, ThingFinder};
use querent_settings::Mistake;
use querent_tables::Listed;

use crate::error::Error;

/// An example, and its label.
#[derive(Clone, Copy)]
pub struct Labelled {
    pub thing: Thing,
    pub is_positive: bool,
}

/// A list of examples whose names are not looked up yet.
pub enum List {
    File(Source),
    Names { field: &'static str, names: Vec<String> },
    Column(Box<Listed>),
}

/// A name in a list.
struct Mention<'a> {
    name: &'a str,
    /// Its offset in a file, its index among names, or its row.
    place: usize,
}

struct Found {
    thing: Thing,
    place: usize,
}

/// The positive examples, and then the negative ones; each once.
pub fn resolve(
    positive: &List,
    negative: Option<&List>,
    among: Among,
    names: &Names,
) -> Result<Vec<Labelled>, Error> {
    let finder = names.thing_finder(among);
    let positives = positive.find(&finder)?;
    let negatives = negative.map(|list| list.find(&finder)).transpose()?.unwrap_or_default();
    let belonging: HashSet<_> = positives.iter().map(|it| it.thing).collect();
    if let Some(negative) = negative
        && let Some(both) = negatives.iter().find(|it| belonging.contains(&it.thing))
    {
        let cause = format!("<{}> is also in {}", both.thing.iri(names), positive.name());
        return Err(negative.error(both.place, cause));
    }
    let labelled =
        |&Found { thing, .. }| Labelled { thing, is_positive: belonging.contains(&thing) };
    Ok(positives.iter().chain(&negatives).map(labelled).collect())
}

impl List {
    pub fn read(field: &'static str, examples: Examples) -> Result<Self, FileError> {
        Ok(match examples {
            Examples::File(path) => Self::File(Source::read(&path)?),
            Examples::Names(names) => Self::Names { field, names },
            Examples::Column(column) => Self::Column(Listed::read(*column)?.into()),
        })
    }

    /// Whether it stands for the rows that say no, in a column that has none.
    pub fn is_empty_remainder(&self) -> bool {
        matches!(self, Self::Column(column) if column.is_empty_remainder())
    }

    /// Whether `finder` knows any of its names.
    pub fn names_any(&self, finder: &ThingFinder) -> bool {
        self.mentions(finder).iter().any(|mention| !finder.matches(mention.name).is_empty())
    }

    fn mentions(&self, finder: &ThingFinder) -> Vec<Mention<'_>> {
        match self {
            Self::File(source) => mentions(source.text(), finder),
            Self::Column(it) => it.names().map(|(place, name)| Mention { name, place }).collect(),
            Self::Names { names, .. } => {
                let all = names.iter().enumerate();
                all.map(|(place, name)| Mention { name: name.trim(), place }).collect()
            }
        }
    }

    fn find(&self, finder: &ThingFinder) -> Result<Vec<Found>, Error> {
        let mentions = self.mentions(finder);
        let mut found = Vec::new();
        for Mention { name, place } in mentions.into_iter().filter(|it| !it.name.is_empty()) {
            let thing = finder.find(name).map_err(|cause| self.error(place, cause))?;
            found.push(Found { thing, place });
        }

        let cause = "it lists no examples";
        match self {
            _ if !found.is_empty() => Ok(found.into_iter().unique_by(|it| it.thing).collect()),
            Self::File(source) => Err(FileError::unsuited(source.path(), cause).into()),
            Self::Column(column) => Err(column.lack().into()),
            Self::Names { field, .. } => Err(ConfigError::new(*field, cause).into()),
        }
    }

    fn name(&self) -> String {
        match self {
            Self::File(source) => source.path().display().to_string(),
            Self::Column(column) => column.title(),
            Self::Names { field, .. } => format!("`{field}`"),
        }
    }

    fn error(&self, place: usize, cause: String) -> Error {
        match self {
            Self::File(source) => source.error(Mistake::new(place, cause)).into(),
            Self::Column(column) => column.error(place, cause).into(),
            Self::Names { field, .. } => {
                ConfigError::new(format!("{field}[{place}]"), cause).into()
            }
        }
    }
}

/// One example a line. A line that is not one name is a comment if it starts with `#`, and may else be
/// several, as a spreadsheet saves a row.
fn mentions<'a>(text: &'a str, finder: &ThingFinder) -> Vec<Mention<'a>> {
    let mut mentions = Vec::new();
    for line in (Mention { name: text, place: 0 }).split(&['\n']) {
        if !finder.matches(line.name).is_empty() {
            mentions.push(line);
        } else if !line.name.starts_with('#') {
            mentions.extend(line.split(&[',', ';', '\t']));
        }
    }
    mentions
}

impl Mention<'_> {
    /// The parts that are not empty, without their spaces. The separators are ASCII.
    fn split(&self, separators: &[char]) -> Vec<Self> {
        let mut parts = Vec::new();
        let mut start = self.place;
        for part in self.name.split(separators) {
            let indent = part.len() - part.trim_start().len();
            parts.push(Self { name: part.trim(), place: start + indent });
            start += part.len() + 1;
        }
        parts.retain(|part| !part.name.is_empty());
        parts
    }
}
