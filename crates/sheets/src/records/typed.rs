//! A column as numbers, dates, truths or texts. All its cells together settle how each is read.

use itertools::Itertools;
use querent_settings::FileError;
use querent_vocabulary::calendar::Date;

use super::header::Records;
use super::marks::mark;
use super::numbers::{Notation, decimal};
use crate::days::hint::{Hint, ORDERS, Order, tokens};

/// Between several numbers or dates in one cell. A comma may be a part of either.
const SEPARATORS: [char; 3] = ['|', ';', '\n'];
const YEAR_DIGITS: usize = 4;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Datatype {
    /// Written as `-1234.5`.
    Number,
    /// Written as `2027-03-04`.
    Date,
    /// Written as `true` or `false`.
    Truth,
    /// As it stands.
    Text,
}

/// The values of a column.
#[derive(Clone, Debug)]
pub struct Typed {
    /// That of all.
    pub datatype: Datatype,
    /// Each after its row. A row may have several.
    pub values: Vec<(usize, String)>,
    /// If these are texts though most are numbers or dates: the first that is not.
    pub stray: Option<FileError>,
}

/// One way to read the cells: what it makes of each.
type Reading = Vec<Option<String>>;

impl Records {
    /// A column that can be read in two ways is an error.
    pub fn typed(&self, column: usize) -> Result<Typed, FileError> {
        let parts = self.cells(column).flat_map(|(row, text)| {
            text.split(SEPARATORS)
                .map(str::trim)
                .filter(|it| !it.is_empty())
                .map(move |it| (row, it))
        });
        let parts = parts.collect_vec();

        let mut stray = None;
        for datatype in [Datatype::Number, Datatype::Date, Datatype::Truth] {
            let readings = readings(datatype, &parts);
            let best = readings.iter().max_set_by_key(|it| it.iter().flatten().count());
            let Some(&first) = best.first() else { continue };
            if let Some(index) = first.iter().position(Option::is_none) {
                if 2 * first.iter().flatten().count() > parts.len() && datatype != Datatype::Truth {
                    let (row, text) = parts[index];
                    let cause = format!("`{text}` is not a {} like the others", datatype.noun());
                    stray.get_or_insert(self.error(row, column, cause));
                }
                continue;
            }
            let differs = |index: &usize| best.iter().any(|other| other[*index] != first[*index]);
            if let Some((row, text)) = (0..parts.len()).find(differs).map(|index| parts[index]) {
                return Err(self.error(row, column, datatype.doubt(text)));
            }
            let rows = parts.iter().map(|&(row, _)| row);
            let values = rows.zip(first.iter().flatten().cloned()).collect();
            return Ok(Typed { datatype, values, stray: None });
        }
        let values = self.cells(column).map(|(row, text)| (row, text.to_owned())).collect();
        Ok(Typed { datatype: Datatype::Text, values, stray })
    }
}

impl Datatype {
    fn noun(self) -> &'static str {
        if self == Self::Date { "date" } else { "number" }
    }

    fn doubt(self, text: &str) -> String {
        if self == Self::Date {
            format!(
                "it is not clear whether the day or the month is first in `{text}`; write it as 2027-03-04"
            )
        } else {
            format!(
                "it is not clear whether `{text}` has decimals or thousands; write it as 1.234 or 1234"
            )
        }
    }
}

fn readings(datatype: Datatype, parts: &[(usize, &str)]) -> Vec<Reading> {
    let all = |read: &dyn Fn(&str) -> Option<String>| parts.iter().map(|it| read(it.1)).collect();
    match datatype {
        Datatype::Number => {
            // With no comma in the column, `1.234` has decimals.
            let has_commas = parts.iter().any(|(_, text)| text.contains(','));
            let notations =
                [Notation::Point].into_iter().chain(has_commas.then_some(Notation::Comma));
            notations.map(|notation| all(&|text| decimal(text, notation))).collect()
        }
        Datatype::Date => {
            ORDERS.map(|order| all(&|text| Some(date(text, order)?.to_string()))).into()
        }
        Datatype::Truth => vec![all(&|text| Some(mark(text)?.to_string()))],
        Datatype::Text => Vec::new(),
    }
}

/// A code such as `1.2.3` is none, so a short year needs slashes or a month in words.
fn date(text: &str, order: Order) -> Option<Date> {
    let is_datelike = text.contains(|c: char| c == '/' || c.is_alphabetic())
        || tokens(text).any(|token| token.len() == YEAR_DIGITS);
    let standard = text.parse().ok().filter(|_| text.contains('-'));
    standard.or_else(|| Hint::read(text, order).filter(|_| is_datelike)?.date())
}
