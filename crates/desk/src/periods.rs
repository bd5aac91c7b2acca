//! Starts a roster for some days and people, and asks for the limits that do not carry over.

use std::collections::BTreeMap;

use querent_engine::config::Solutions;
use querent_engine::model::{Adapted, Change};
use querent_engine::{Assignment, Error, Interval, Model, Vocabulary};
use querent_vocabulary::Roster;
use querent_vocabulary::calendar::{self, Date, WEEK};
use serde::{Deserialize, Serialize};

use crate::desk::{Desk, bad_input, locked};
use crate::job::Job;
use crate::worksheet::Worksheet;

/// The days and the people of a roster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Period {
    /// As `2027-02-01`, if the days are dates.
    pub start: Option<String>,
    /// Their headings.
    pub days: Vec<String>,
    /// Their names.
    pub people: Vec<String>,
    /// Those of them who seem to have left.
    pub leavers: Vec<String>,
}

/// A roster to start.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct NewRoster {
    /// The id of the roster whose rules and people it starts from. By default those are the job's.
    pub after: Option<String>,
    /// The id of a roster that only takes the job's rules anew, and keeps its days, people and cells. It is asked
    /// which of its own rules to keep.
    pub renew: Option<String>,
    /// The path in the folder of a sheet with its days and people, and with cells to pin.
    pub sheet: Option<String>,
    /// Which tab of that is meant.
    pub tab: Option<String>,
    /// How the days and the people differ.
    pub change: Change,
    /// For each [`OpenLimit`]: its limits, or `None` for no such rule.
    pub answers: Option<Vec<Option<Interval>>>,
}

/// What came of starting one.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Started {
    /// The notes say what was taken to have changed, and what was left out.
    Roster { id: String, notes: Vec<String> },
    /// Nothing is written until these have answers.
    Unsettled { open: Vec<OpenLimit> },
}

/// A rule that the model can only guess for the new days or people.
#[derive(Clone, Debug, Serialize)]
pub struct OpenLimit {
    /// The guess, and why it is one.
    pub text: String,
    /// The likeliest, if it limits a quantity.
    pub limits: Option<Interval>,
}

impl Period {
    /// `None` unless it is a roster.
    pub(crate) fn of(vocabulary: &Vocabulary) -> Option<Self> {
        let roster = Roster::of(vocabulary).ok()?;
        let heading = |day| roster.array.declaration.position(roster.days.axis, day);
        Some(Self {
            start: roster.dates().first().map(Date::to_string),
            days: (0..roster.days.count).map(heading).collect(),
            people: roster.people().into_iter().map(|(_, name)| name).collect(),
            leavers: Vec::new(),
        })
    }
}

impl Desk {
    /// What most likely comes `after` a roster, or else after the job's past sheets. Rules that have no dates
    /// start in the week after `today`, on their own weekday.
    pub fn next_period(
        &self,
        name: &str,
        after: Option<&str>,
        today: &str,
    ) -> Result<Option<Period>, Error> {
        let job = self.files_of(name)?;
        let model = self.source_of_rules(&job, after)?;
        let Ok(roster) = Roster::of(&model.vocabulary) else { return Ok(None) };
        let latest = if after.is_none() { job.latest_sheet(&model) } else { None };
        let (dates, leavers) =
            latest.map_or((roster.dates(), Vec::new()), |it| (it.dates, it.leavers));
        let today =
            calendar::date(today).ok_or_else(|| bad_input(format!("`{today}` is no date")))?;
        let (start, days) = match dates.first().zip(dates.last()) {
            Some((first, last)) => {
                let start = last.tomorrow().map_err(bad_input)?;
                let is_month = first.day() == 1 && *last == first.last_of_month();
                (
                    Some(start.to_string()),
                    if is_month { start.days_in_month() as usize } else { dates.len() },
                )
            }
            None => {
                let is_first_day =
                    |day: &String| calendar::weekday(day) == Some(roster.days.weekday(0));
                let week = calendar::headings(today, WEEK + 1).into_iter().skip(1);
                (week.into_iter().find(is_first_day), roster.days.count)
            }
        };
        let days = start
            .as_deref()
            .and_then(calendar::date)
            .map_or(Vec::new(), |it| calendar::headings(it, days));
        Ok(Period::of(&model.vocabulary).map(|own| Period { start, days, leavers, ..own }))
    }

    /// Starts one, or says what has to be answered first.
    pub fn start_roster(&self, name: &str, new: &NewRoster) -> Result<Started, Error> {
        let job = self.files_of(name)?;
        let source = self.source_of_rules(&job, new.after.as_deref())?;
        let sheet = self.paths(new.sheet.as_slice())?.pop().map(Solutions::File);
        let tab = new.tab.as_deref();
        let mut adapted = match &new.renew {
            Some(id) => {
                let old = self.source_of_rules(&job, Some(id))?;
                let mut adapted =
                    source.adapted(old.vocabulary.clone(), &BTreeMap::new()).map_err(bad_input)?;
                adapted.keep_what_was_stated(&old);
                adapted
            }
            None => source.adapted_to_sheet(sheet.as_ref(), tab, &new.change)?,
        };
        if new.after.is_some() && !adapted.guesses.is_empty() {
            adapted.anchor(&source, &Model::open(&job.model())?);
        }
        if new.answers.is_none() && !adapted.guesses.is_empty() {
            return Ok(Started::Unsettled { open: open_limits(&adapted) });
        }
        let notes = adapted.notes.clone();
        let model = adapted.answered(new.answers.as_deref().unwrap_or_default())?;

        if let Some(id) = &new.renew {
            locked(&*self.worksheet(&job, id)?).replace_model(model)?;
            return Ok(Started::Roster { id: id.clone(), notes });
        }
        let given =
            sheet.as_ref().map_or(Ok(Assignment::default()), |it| model.cells_of(it, tab))?;
        let layout = sheet.map(|it| model.laid_out_as(&it, tab, &given)).transpose()?;
        let id = free_id(&job, &model.vocabulary)?;
        Worksheet::create(&job.roster(&id)?, model, given, layout)?;
        Ok(Started::Roster { id, notes })
    }

    fn source_of_rules(&self, job: &Job, roster: Option<&str>) -> Result<Model, Error> {
        match roster {
            Some(id) => Ok(locked(&*self.worksheet(job, id)?).model.clone()),
            None => Ok(Model::open(&job.model())?),
        }
    }
}

/// Empty unless it is a roster whose days are dates.
pub fn dates(vocabulary: &Vocabulary) -> Vec<Date> {
    Roster::of(vocabulary).map_or(Vec::new(), |roster| roster.dates())
}

fn open_limits(adapted: &Adapted) -> Vec<OpenLimit> {
    adapted
        .guesses
        .iter()
        .map(|it| OpenLimit { text: it.text.clone(), limits: it.limits() })
        .collect()
}

/// Its first day, or else a number. A second roster from the same day gets a number too.
fn free_id(job: &Job, vocabulary: &Vocabulary) -> Result<String, Error> {
    let first = dates(vocabulary).first().copied();
    for number in 1.. {
        let id = match first {
            Some(first) if number == 1 => first.to_string(),
            Some(first) => format!("{first} ({number})"),
            None => number.to_string(),
        };
        if !job.roster(&id)?.exists() {
            return Ok(id);
        }
    }
    unreachable!("a folder does not hold every number")
}
