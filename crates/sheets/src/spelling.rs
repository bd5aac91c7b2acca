//! Which spellings are one name.

use std::collections::HashMap;

use itertools::Itertools;

/// Codes for leave that are also people's names, but for their capitals.
const CODES_LIKE_NAMES: [&str; 5] = ["AL", "DO", "MAT", "PAT", "SAL"];

/// Finds a name as it is spelled, or by a loose spelling that only it has.
#[derive(Clone, Debug, Default)]
pub struct Names {
    exact: HashMap<String, usize>,
    loose: HashMap<String, Vec<usize>>,
}

impl Names {
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let exact: HashMap<String, usize> = names.into_iter().map(Into::into).zip(0..).collect();
        let loose = exact.iter().map(|(name, &index)| (loose(name), index)).into_group_map();
        Self { exact, loose }
    }

    /// Where the name was in the list.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.exactly(name)
            .or_else(|| self.loose.get(&loose(name))?.iter().copied().exactly_one().ok())
    }

    pub fn exactly(&self, name: &str) -> Option<usize> {
        self.exact.get(name).copied()
    }

    /// Whether any name is spelled so, at least loosely.
    pub fn has(&self, name: &str) -> bool {
        self.exact.contains_key(name) || self.loose.contains_key(&loose(name))
    }
}

/// `text` without letter case, spaces, or a full stop after it.
pub fn loose(text: &str) -> String {
    let stem = text.strip_suffix('.').filter(|stem| stem.ends_with(char::is_alphabetic));
    querent_settings::loose(stem.unwrap_or(text))
}

/// Whether two spellings are such as `AL` and `Al`: a known code, and a name.
pub fn are_code_and_name(one: &str, other: &str) -> bool {
    let are = |code: &str, name: &str| is_known_code(code) && is_capitalised(name);
    are(one, other) || are(other, one)
}

/// Whether `text` is a code for leave that could be taken for a name.
pub fn is_known_code(text: &str) -> bool {
    CODES_LIKE_NAMES.contains(&text)
}

/// Whether `text` is written as a name is.
pub fn is_capitalised(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase)
}

/// Makes `Early`, an empty text and `Late` into `Early`, `Early 2` and `Late`.
pub fn numbered<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut headings = Vec::new();
    let mut counts = HashMap::new();
    let mut heading = "";
    for text in texts {
        if !text.is_empty() {
            heading = text;
        }
        let count = counts.entry(heading).or_insert(0);
        *count += 1;
        headings.push(if *count == 1 { heading.to_owned() } else { format!("{heading} {count}") });
    }
    headings
}
