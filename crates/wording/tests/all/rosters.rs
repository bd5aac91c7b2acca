//! Small rosters, either way round.

use itertools::Itertools;
use querent_vocabulary::{Declaration, DomainSpec, Vocabulary};

pub const PEOPLE: &str = "Ann Bo Cy Di";
pub const DAYS: &str = "Mon Tue Wed Thu Fri Sat Sun";

/// `axes` has a name and the headings for each.
pub fn roster(axes: [(&str, &str); 2], labels: &str) -> Vocabulary {
    let words = |text: &str| text.split(' ').map(String::from).collect_vec();
    let headings = axes.map(|(_, headings)| words(headings));
    let shape = headings.each_ref().map(Vec::len);
    let mut vocabulary = Vocabulary::default();
    vocabulary
        .declare(Declaration {
            axes: axes.map(|(name, _)| name.into()).into(),
            headings: headings.into(),
            ..Declaration::new("r", &shape, DomainSpec::Labels(words(labels)))
        })
        .unwrap();
    vocabulary
}

/// With the two indices of each `r[..]` the other way round.
pub fn transposed(statement: &str) -> String {
    let mut parts = statement.split("r[");
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let (indices, rest) = part.split_once(']').unwrap();
        let (side, day) = indices.split_once(", ").unwrap();
        text += &format!("r[{day}, {side}]{rest}");
    }
    text
}
