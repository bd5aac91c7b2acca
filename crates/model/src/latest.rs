//! Where some past sheets leave off.

use itertools::Itertools;
use querent_config::Solutions;
use querent_sheets::Blanks;
use querent_vocabulary::calendar::Date;
use querent_vocabulary::{Roster, Vocabulary};

use crate::error::Error;
use crate::model::Model;
use crate::sheets::Cells;

/// The past roster that ends last.
#[derive(Clone, Debug)]
pub struct Latest {
    /// The one among the past sheets that has it.
    pub file: Solutions,
    /// There is at least one.
    pub dates: Vec<Date>,
    /// Those who have a row in an earlier sheet, and none in this one.
    pub leavers: Vec<String>,
}

impl Model {
    /// `None` unless one of the `past` sheets is a roster with dates. Those that are empty do not count.
    pub fn latest(&self, past: &[Solutions]) -> Result<Option<Latest>, Error> {
        let mut everyone = Vec::new();
        let mut dated = Vec::new();
        for file in past {
            for cells in Cells::all(file, &self.vocabulary)? {
                let own = Vocabulary::of(cells.declarations(&self.vocabulary))
                    .map_err(Error::BadInput)?;
                let Ok(roster) = Roster::of(&own) else { continue };
                if !roster.dates().is_empty() && !cells.assignment(&own, Blanks::Open)?.is_empty() {
                    let people: Vec<_> =
                        roster.people().into_iter().map(|(_, name)| name).collect();
                    everyone.extend(people.clone());
                    dated.push((file, roster.dates(), people));
                }
            }
        }
        let latest = dated.into_iter().max_by_key(|(_, dates, _)| dates.last().copied());
        Ok(latest.map(|(file, dates, people)| Latest {
            file: file.clone(),
            dates,
            leavers: everyone.into_iter().unique().filter(|name| !people.contains(name)).collect(),
        }))
    }
}
