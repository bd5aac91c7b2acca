//! What a person sees of a roster and does with it: editing, filling in, mending and taking it away.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use querent_engine::config::Solutions;
use querent_engine::model::{Absence, Breach, Outcome, Progress, Request, Review};
use querent_engine::scene::{Grid, Square, squares_of_domain};
use querent_engine::{Assignment, Error, Model, VarId, export};
use querent_vocabulary::calendar::Date;
use serde::{Deserialize, Serialize};

use crate::desk::{Desk, Download, locked, unwritable};
use crate::job::{DISCARDED_ENDING, Job, modified};
use crate::periods::{Period, dates};
use crate::work::Work;
use crate::worksheet::{Absences, Before, Cells, MODEL, Marking, Worksheet};

/// Of the rosters that start before one, the latest so many may be the one that it follows.
const MOST_LOOKED_BACK: usize = 3;

/// A roster as it is now.
#[derive(Clone, Debug, Serialize)]
pub struct RosterView {
    /// With a square for every cell.
    pub grids: Vec<Grid>,
    /// For each grid, what a cell can hold.
    pub choices: Vec<Vec<Square>>,
    /// The ids of the squares that a search keeps.
    pub pinned: Vec<u32>,
    /// By the ids of their squares.
    pub requests: BTreeMap<u32, String>,
    /// What it breaks.
    #[serde(flatten)]
    pub review: Review,
    /// Who is away, and what is only broken because of that.
    #[serde(flatten)]
    pub absences: Absences,
    /// How many cells are empty.
    pub blanks: usize,
    /// Whether there is a change to undo.
    pub can_undo: bool,
    /// Its days and people, if it has any.
    pub period: Option<Period>,
    /// The first day of the roster that its rules reach back into.
    pub follows: Option<String>,
    /// Whether the job's rules are newer than its own.
    pub is_behind: bool,
    /// What its rules do not promise.
    pub reservations: Vec<String>,
}

/// What is searched for.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Search {
    /// All that is not pinned, nor before the last absence. Another `variant` gives another roster.
    Fill { variant: u64 },
    /// The fewest changes that keep the rules.
    Mend { absent: Vec<Absence> },
}

/// What came of it.
#[derive(Clone, Debug, Serialize)]
pub struct Searched {
    /// As `querent solve --json` has it.
    pub outcome: Outcome,
    /// The ids of the squares that had another value before.
    pub changed: Vec<u32>,
    /// It is as it was if there is no solution.
    pub view: RosterView,
}

impl Desk {
    /// Reads it anew, if its files have other cells or rules than it has in memory.
    pub fn roster(&self, name: &str, id: &str) -> Result<RosterView, Error> {
        let job = self.files_of(name)?;
        let shared = self.worksheet(&job, id)?;
        let mut worksheet = locked(&shared);
        let stored = Worksheet::open(&worksheet.folder)?;
        if stored.cells == worksheet.cells {
            worksheet.model = stored.model;
        } else {
            *worksheet = stored;
        }
        worksheet.before = roster_before(&job, &worksheet);
        view(&job, &worksheet)
    }

    /// Makes a change by hand.
    pub fn mark(&self, name: &str, id: &str, marking: &Marking) -> Result<RosterView, Error> {
        let job = self.files_of(name)?;
        let shared = self.worksheet(&job, id)?;
        let mut worksheet = locked(&shared);
        worksheet.mark(marking)?;
        view(&job, &worksheet)
    }

    /// Cancelling it takes the best so far.
    pub fn solve(
        &self,
        name: &str,
        id: &str,
        search: &Search,
        work: &Work,
    ) -> Result<Searched, Error> {
        let job = self.files_of(name)?;
        let shared = self.worksheet(&job, id)?;
        let mut worksheet = locked(&shared);
        let Worksheet { model, cells: before, .. } = &*worksheet;
        let mut request = Request { cancelled: work.cancelled.clone(), ..worksheet.request() };
        let mut pinned = before.pinned.clone();
        let mut gone_by = Assignment::default();
        match search {
            Search::Fill { variant } => {
                request.variant = *variant;
                gone_by = worksheet.days_gone_by()?;
            }
            Search::Mend { absent } => {
                request.mend = Some(model.named(&before.values));
                request.absent.extend(absent.clone());
                // An earlier absence does not open the days that have passed since.
                let from = absent.first().and_then(|it| it.days.split("..").next());
                request.today = from.map(str::to_owned).filter(|day| !day.is_empty());
                pinned = pinned.without(&model.cells_given_up(absent, &pinned)?);
            }
        }
        let given = gone_by.overlaid(&pinned);
        request.given = Some(model.named(&given));

        work.say("Looking for a roster…");
        let watch = |Progress { cost, bound }| {
            work.say(format!(
                "Improving: the best so far costs {cost}, and none costs under {bound}."
            ))
        };
        let outcome = model.solve(&request, &watch)?;
        let mut changed = Vec::new();
        if let Outcome::Solved(solved) = &outcome {
            let written =
                if request.mend.is_some() { before.values.overlaid(&given) } else { given };
            let values = model.with_leave().restored(&solved.values, &written);
            let differs = |&&(cell, value): &&_| values.get(cell) != Some(value);
            changed.extend(before.values.pairs().iter().filter(differs).map(|(cell, _)| cell.0));
            let absences = Absences { absent: request.absent, excused: solved.excused.clone() };
            let new = Cells { values, pinned, requests: before.requests.clone(), absences };
            worksheet.change(new)?;
        }
        Ok(Searched { outcome, changed, view: view(&job, &worksheet)? })
    }

    /// The `format` is `xlsx` or `csv` for the roster; or `ron` or that of an export, for its rules.
    pub fn download_roster(&self, name: &str, id: &str, format: &str) -> Result<Download, Error> {
        let shared = self.worksheet(&self.files_of(name)?, id)?;
        let worksheet = locked(&shared);
        let ending = match format {
            "minizinc" => "mzn",
            "cpmpy" => "py",
            "xcsp3" => "xml",
            "ron" => "model.ron",
            other => other,
        };
        let name = format!("{name}-{id}.{ending}");
        let bytes = match format {
            "xlsx" | "csv" => worksheet.page()?.bytes(Path::new(&name))?,
            "ron" => worksheet.model.to_ron().into(),
            _ => worksheet.model.export(export::model_format(format)?, &worksheet.wishes())?.into(),
        };
        Ok(Download { name, bytes })
    }

    /// Takes it off the list. Its folder is only renamed.
    pub fn discard_roster(&self, name: &str, id: &str) -> Result<(), Error> {
        let folder = self.files_of(name)?.roster(id)?;
        let aside = |number| folder.with_file_name(format!("{id}.{number}{DISCARDED_ENDING}"));
        let free =
            (1..).map(aside).find(|it| !it.exists()).expect("a folder does not hold every number");
        locked(&self.worksheets).remove(&folder);
        std::fs::rename(&folder, free).map_err(|error| unwritable(&folder, error))
    }

    pub(crate) fn worksheet(&self, job: &Job, id: &str) -> Result<Arc<Mutex<Worksheet>>, Error> {
        let folder = job.roster(id)?;
        let mut open = locked(&self.worksheets);
        if let Some(worksheet) = open.get(&folder) {
            return Ok(worksheet.clone());
        }
        let mut worksheet = Worksheet::open(&folder)?;
        worksheet.before = roster_before(job, &worksheet);
        let worksheet = Arc::new(Mutex::new(worksheet));
        open.insert(folder, worksheet.clone());
        Ok(worksheet)
    }
}

fn view(job: &Job, worksheet: &Worksheet) -> Result<RosterView, Error> {
    let Worksheet { model, cells, folder, .. } = worksheet;
    let vocabulary = &*model.vocabulary;
    let with_leave = model.with_leave();
    let grids = model.grids(&cells.values);
    let first_cell = |grid: &Grid| grid.squares().next().map(|square| VarId(square.id));
    let mut review = model.review(&cells.values, &worksheet.request())?;
    let mut absences = cells.absences.clone();
    absences.excused.retain(|text| review.breaches.iter().any(|it| it.text == *text));
    review.breaches.retain(|it| !absences.excused.contains(&it.text));
    for absence in &absences.absent {
        let worked = model.cells_given_up(std::slice::from_ref(absence), &cells.values)?;
        let text = format!("{} is away: {}", absence.person, absence.days.replace("..", " to "));
        review.breaches.extend(
            (!worked.is_empty())
                .then(|| Breach { text, cells: worked.iter().map(|it| it.0).collect() }),
        );
    }
    let choices = |cell: VarId| {
        let leave = |code: &str| Square { id: cell.0, text: code.to_owned(), tone: None };
        let mut choices = squares_of_domain(vocabulary, cell);
        choices.extend(with_leave.offered().into_iter().map(leave));
        choices
    };
    Ok(RosterView {
        choices: grids.iter().filter_map(first_cell).map(choices).collect(),
        grids,
        pinned: cells.pinned.variables().map(|cell| cell.0).collect(),
        requests: cells
            .requests
            .pairs()
            .iter()
            .map(|&(cell, value)| (cell.0, with_leave.vocabulary.show(cell, value)))
            .collect(),
        review,
        absences,
        blanks: vocabulary.len() - cells.values.len(),
        can_undo: worksheet.can_undo(),
        period: Period::of(vocabulary),
        follows: worksheet.before.as_ref().map(|it| it.first_day.clone()),
        is_behind: modified(&job.model()) > modified(&folder.join(MODEL)),
        reservations: model.reservations(),
    })
}

/// The one that ends the day before: the last such roster that is filled in, or else the latest past sheet.
fn roster_before(job: &Job, worksheet: &Worksheet) -> Option<Before> {
    let first = *dates(&worksheet.model.vocabulary).first()?;
    let leading_up = |dates: &[Date], sheet: Solutions, model: &Model| {
        let before = || Before {
            first_day: dates[0].to_string(),
            sheet,
            labels: model.vocabulary.labels().to_vec(),
        };
        (dates.last()?.tomorrow().ok()? == first).then(before)
    };
    let own = |id: String| {
        let before = Worksheet::open(&job.roster(&id).ok()?).ok()?;
        leading_up(&dates(&before.model.vocabulary), before.whole()?, &before.model)
    };
    let past = || {
        let taught = Model::open(&job.model()).ok()?;
        let latest = job.latest_sheet(&taught)?;
        leading_up(&latest.dates, latest.file, &taught)
    };
    let earlier = job.rosters().into_iter().rev().filter(|id| *id < first.to_string());
    earlier.take(MOST_LOOKED_BACK).find_map(own).or_else(past)
}
