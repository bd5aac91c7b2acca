//! The rows of a GAF file, and what their columns hold.

use querent_settings::{Mistake, unknown_name};

use crate::names::obo_iri;

/// The last two of the 17 may be left out, as they are in version 1.
const MIN_COLUMNS: usize = 15;

// The columns that are used, counted from 0.
pub const DATABASE: usize = 0;
pub const ID: usize = 1;
pub const SYMBOL: usize = 2;
const QUALIFIER: usize = 3;
const TERM: usize = 4;
const ASPECT: usize = 8;
pub const NAME: usize = 9;
pub const SYNONYMS: usize = 10;
const TAXON: usize = 12;
pub const EXTENSION: usize = 15;

/// A name, and the local name of its IRI in the OBO library.
pub type Relation = (&'static str, &'static str);

const ENABLES: Relation = ("enables", "RO_0002327");
const INVOLVED_IN: Relation = ("involved_in", "RO_0002331");
const LOCATED_IN: Relation = ("located_in", "RO_0001025");
pub const IN_TAXON: Relation = ("in_taxon", "RO_0002162");
const QUALIFIERS: [Relation; 13] = [
    ENABLES,
    ("contributes_to", "RO_0002326"),
    INVOLVED_IN,
    ("acts_upstream_of", "RO_0002263"),
    ("acts_upstream_of_positive_effect", "RO_0004034"),
    ("acts_upstream_of_negative_effect", "RO_0004035"),
    ("acts_upstream_of_or_within", "RO_0002264"),
    ("acts_upstream_of_or_within_positive_effect", "RO_0004032"),
    ("acts_upstream_of_or_within_negative_effect", "RO_0004033"),
    LOCATED_IN,
    ("part_of", "BFO_0000050"),
    ("is_active_in", "RO_0002432"),
    ("colocalizes_with", "RO_0002325"),
];

/// By its header, or else by its first row.
pub fn is_gaf(text: &str) -> bool {
    let mut lines = lines(text).map(|(_, line)| line);
    let says_so = |line: &str| line.trim_start_matches(['!', '"', ' ']).starts_with("gaf-version");
    lines.find(|line| says_so(line) || !is_comment(line)).is_some_and(|line| {
        let aspect = line.split('\t').nth(ASPECT);
        says_so(line) || aspect.is_some_and(|aspect| default_relation(aspect).is_some())
    })
}

pub fn rows(text: &str) -> impl Iterator<Item = Result<Row<'_>, Mistake>> {
    lines(text).filter(|(_, line)| !is_comment(line)).map(|(offset, line)| Row::new(offset, line))
}

pub struct Row<'a> {
    offset: usize,
    columns: Vec<&'a str>,
}

impl<'a> Row<'a> {
    fn new(offset: usize, line: &'a str) -> Result<Self, Mistake> {
        let columns: Vec<_> = line.split('\t').collect();
        if columns.len() < MIN_COLUMNS {
            let cause = format!(
                "GAF has {MIN_COLUMNS} to 17 columns with tabs between them, and this row has {}",
                columns.len()
            );
            return Err(Mistake::new(offset, cause));
        }
        Ok(Self { offset, columns })
    }

    /// The IRI.
    pub fn term(&self) -> Result<String, Mistake> {
        let id = self.get(TERM);
        let is_part = |part: &str| !part.is_empty() && part.chars().all(char::is_alphanumeric);
        match id.split_once(':') {
            Some((prefix, local)) if is_part(prefix) && is_part(local) => {
                Ok(obo_iri(prefix, local))
            }
            _ => Err(self.mistake(TERM, format!("expected an id like GO:0005634, found `{id}`"))),
        }
    }

    /// And whether it is negated.
    pub fn relation(&self) -> Result<(Relation, bool), Mistake> {
        let mut relation = None;
        let mut is_negated = false;
        for word in self.list(QUALIFIER) {
            if word.eq_ignore_ascii_case("not") {
                is_negated = true;
                continue;
            }
            let known = QUALIFIERS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
            if known.is_none() {
                let names = QUALIFIERS.map(|(name, _)| name);
                return Err(self.mistake(QUALIFIER, unknown_name("qualifier", word, names)));
            }
            if std::mem::replace(&mut relation, known).is_some() {
                return Err(self.mistake(QUALIFIER, "an annotation has only one relation"));
            }
        }
        let relation = relation.or(default_relation(self.get(ASPECT)));
        let relation = relation.ok_or_else(|| self.mistake(ASPECT, "the aspect is F, P or C"))?;
        Ok((relation, is_negated))
    }

    /// Its number. A second taxon is that of another organism.
    pub fn taxon(&self) -> Result<Option<&'a str>, Mistake> {
        let Some(taxon) = self.list(TAXON).next() else { return Ok(None) };
        let number = taxon.rsplit(':').next().filter(|number| number.parse::<u64>().is_ok());
        let cause = || format!("expected a taxon like taxon:9606, found `{taxon}`");
        number.map(Some).ok_or_else(|| self.mistake(TAXON, cause()))
    }

    /// A spreadsheet may have put it in quotes.
    pub fn get(&self, column: usize) -> &'a str {
        let text = self.columns.get(column).map_or("", |text| text.trim());
        text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
    }

    pub fn list(&self, column: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        self.get(column).split('|').map(str::trim).filter(|item| !item.is_empty())
    }

    pub fn required(&self, column: usize, what: &str) -> Result<&'a str, Mistake> {
        let text = Some(self.get(column)).filter(|text| !text.is_empty());
        text.ok_or_else(|| self.mistake(column, format!("the product's {what} is missing")))
    }

    fn mistake(&self, column: usize, cause: impl Into<String>) -> Mistake {
        let before: usize = self.columns[..column].iter().map(|text| text.len() + 1).sum();
        Mistake::new(self.offset + before, cause)
    }
}

/// Before version 2.2 most rows name no relation.
fn default_relation(aspect: &str) -> Option<Relation> {
    match aspect {
        "F" => Some(ENABLES),
        "P" => Some(INVOLVED_IN),
        "C" => Some(LOCATED_IN),
        _ => None,
    }
}

/// Those that are not blank, each after its offset. They keep their tabs.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next_start = 0;
    text.split(['\n', '\r']).filter_map(move |line| {
        let offset = next_start;
        next_start += line.len() + 1;
        (!line.trim().is_empty()).then_some((offset, line))
    })
}

fn is_comment(line: &str) -> bool {
    line.trim_start_matches([' ', '"']).starts_with(['!', '#'])
}
