//! Matches a sheet's headings to the positions on one axis of an array.

use std::borrow::Cow;

use itertools::Itertools;
use querent_settings::unknown_name;
use querent_vocabulary::Declaration;
use querent_vocabulary::calendar::first_word;
use querent_vocabulary::initials::spelled_out;

use crate::days::align::is_counting;
use crate::roster::{Heading, texts};
use crate::spelling::Names;

/// One axis of an array.
pub struct Axis<'a> {
    headings: Cow<'a, [String]>,
    pub index: usize,
    pub is_people: bool,
    /// What each position is called.
    pub names: Vec<String>,
}

impl<'a> Axis<'a> {
    pub fn new(declaration: &'a Declaration, index: usize, is_people: bool) -> Self {
        let own = declaration.headings_of(index);
        let name =
            |at: usize| own.get(at).cloned().unwrap_or_else(|| declaration.position(index, at));
        Self {
            headings: spelled_out(own),
            index,
            is_people,
            names: (0..declaration.shape[index]).map(name).collect(),
        }
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// As they were declared, but with weekdays for their initials. There may be none.
    pub fn headings(&self) -> &[String] {
        &self.headings
    }

    /// Each heading's position: by its text, or else by its first word, as in `Early 7-3`. That would
    /// mistake one person for another.
    pub fn find(&self, headings: &[Heading]) -> Vec<Option<usize>> {
        let names = Names::new(&self.names);
        let mut found = headings.iter().map(|heading| names.find(&heading.text)).collect_vec();
        for (at, heading) in headings.iter().enumerate() {
            if found[at].is_none() && !self.is_people {
                found[at] =
                    names.find(first_word(&heading.text)).filter(|&it| !found.contains(&Some(it)));
            }
        }
        found
    }

    /// By heading; or in order, if they do not tell and that is safe.
    pub fn find_or_count(&self, headings: &[Heading]) -> Vec<Option<usize>> {
        let found = self.find(headings);
        let known = found.iter().flatten().count();
        let texts = texts(headings);
        let are_unnamed = texts.iter().all(String::is_empty)
            || is_counting(&texts)
            || texts.iter().chain(self.headings()).all(|text| is_like_date(text));
        let goes_in_order = headings.len() == self.len()
            && known < self.len()
            && (self.headings().is_empty() || known == 0 && are_unnamed);
        if goes_in_order { (0..self.len()).map(Some).collect() } else { found }
    }

    /// The cause for a heading that has no position.
    pub fn unknown(&self, heading: &Heading) -> String {
        unknown_name("heading", &heading.text, &self.names)
    }
}

/// Such as `3/3` or `3 Mar`; and not `1041` or `Nurse 2`.
fn is_like_date(heading: &str) -> bool {
    heading.starts_with(char::is_numeric) && !heading.chars().all(char::is_numeric)
}
