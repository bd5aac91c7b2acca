//! Lists, plurals, articles, numbers and capitals.

use std::fmt;

use itertools::Itertools;
use querent_vocabulary::Interval;

/// A name no longer than this, such as `x`, is a symbol and takes no ending.
const MAX_SYMBOL_LETTERS: usize = 2;
/// The words of ours that a sentence may start with.
const OPENERS: [&str; 14] = [
    "the", "each", "if", "either", "it", "no", "all", "any", "at", "exactly", "everyone", "nobody",
    "someone", "one",
];

/// Such as "a, b and c", with this `conjunction`.
pub fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut items = items.into_iter().map(|item| item.to_string()).collect_vec();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// The plural of a name that a user chose.
pub fn plural(noun: &str) -> String {
    if noun == "person" || noun == "people" {
        "people".into()
    } else if noun.chars().count() <= MAX_SYMBOL_LETTERS {
        format!("{noun} values")
    } else if let Some(stem) = noun.strip_suffix('y')
        && !stem.ends_with(['a', 'e', 'o', 'u'])
    {
        format!("{stem}ies")
    } else if ["ss", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) {
        format!("{noun}es")
    } else if noun.ends_with('s') {
        noun.to_owned()
    } else {
        format!("{noun}s")
    }
}

/// Such as "2 to 3", or "at most 5".
pub fn interval(limits: Interval) -> String {
    match (limits.least, limits.most) {
        (Some(least), Some(most)) if least == most => format!("exactly {most}"),
        (Some(least), Some(most)) => format!("{least} to {most}"),
        (Some(least), None) => format!("at least {least}"),
        (None, Some(most)) => format!("at most {most}"),
        (None, None) => "any number".into(),
    }
}

/// A noun phrase with its article kept apart, since "the number of" and the like leave that out.
pub struct Phrase {
    has_article: bool,
    /// Without the article.
    pub bare: String,
}

impl Phrase {
    /// With "the" before it, unless a user's name has brought its own.
    pub fn the(noun: &str) -> Self {
        Self { has_article: true, bare: noun.strip_prefix("the ").unwrap_or(noun).to_owned() }
    }

    pub fn proper(name: String) -> Self {
        Self { has_article: false, bare: name }
    }

    /// Joined with "and". The article of the whole is that of the first.
    pub fn list(phrases: impl IntoIterator<Item = Self>) -> Self {
        let mut phrases = phrases.into_iter();
        let Some(first) = phrases.next() else { return Self::proper(String::new()) };
        let items = std::iter::once(first.bare).chain(phrases.map(|phrase| phrase.to_string()));
        Self { has_article: first.has_article, bare: list(items, "and") }
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.has_article {
            out.write_str("the ")?;
        }
        out.write_str(&self.bare)
    }
}

/// The name of an array or of some data, as words.
pub fn spoken(name: &str) -> String {
    name.replace('_', " ")
}

/// Whether what these limits count is in the singular.
pub fn is_singular(limits: Interval) -> bool {
    limits.most.or(limits.least) == Some(1)
}

/// Such as "at most 1 day", or "2 to 3 days".
pub fn so_many(limits: Interval, noun: &str) -> String {
    let noun = if is_singular(limits) { noun.to_owned() } else { plural(noun) };
    format!("{} {noun}", interval(limits))
}

/// The parts that are not empty, with a space between them.
pub fn words<const N: usize>(parts: [&str; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).join(" ")
}

/// The parts that are not empty, with a comma between them.
pub fn clauses(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).join(", ")
}

/// A sentence that starts with where it applies, if that is said.
pub fn framed(context: &str, claim: &str) -> String {
    if context.is_empty() { opening(claim) } else { format!("{}, {claim}", capitalised(context)) }
}

/// Our own words get a capital at the start of a sentence. A user's names stay as they are.
pub fn opening(text: &str) -> String {
    let first_word = text.split(' ').next().unwrap_or_default();
    if OPENERS.contains(&first_word) { capitalised(text) } else { text.to_owned() }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}
