//! What a person sees of a roster and does with it: editing, filling in, mending and taking it away.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use querent_engine::config::Solutions;
use querent_engine::model::{Absence, Breach, Outcome, Progress, Request, Review};
use querent_engine::scene::{Grid, Square, squares_of_domain, whole_grids};
use querent_engine::{Error, VarId, export};
use serde::{Deserialize, Serialize};

use crate::desk::{Desk, Download, locked};
use crate::job::{Job, modified};
use crate::periods::{Period, dates};
use crate::work::Work;
use crate::worksheet::{Absences, Cells, MODEL, Marking, Worksheet};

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
    /// The id of the roster that its rules reach back into.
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
    /// All that is not pinned. Another `variant` gives another roster.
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
        let mut request = Request {
            after: worksheet.before.clone().map(|(_, sheet)| sheet),
            wishes: worksheet.wishes(),
            absent: before.absences.absent.clone(),
            cancelled: work.cancelled.clone(),
            ..Request::default()
        };
        let mut pinned = before.pinned.clone();
        match search {
            Search::Fill { variant } => request.variant = *variant,
            Search::Mend { absent } => {
                request.mend = Some(model.named(&before.values));
                request.absent.extend(absent.clone());
                // An earlier absence does not open the days that have passed since.
                let from = absent.first().and_then(|it| it.days.split("..").next());
                request.today = from.map(str::to_owned).filter(|day| !day.is_empty());
                pinned = pinned.without(&model.cells_given_up(absent, &pinned)?);
            }
        }
        request.given = Some(model.named(&pinned));

        work.say("Looking for a roster…");
        let watch = |Progress { cost, bound }| {
            work.say(format!(
                "Improving: the best so far costs {cost}, and none costs under {bound}."
            ))
        };
        let outcome = model.solve(&request, &watch)?;
        let mut changed = Vec::new();
        if let Outcome::Solved(solved) = &outcome {
            let differs = |&&(cell, value): &&_| solved.values.get(cell) != Some(value);
            changed.extend(before.values.pairs().iter().filter(differs).map(|(cell, _)| cell.0));
            let absences = Absences { absent: request.absent, excused: solved.excused.clone() };
            let new = Cells {
                values: solved.values.clone(),
                pinned,
                requests: before.requests.clone(),
                absences,
            };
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
    let grids = whole_grids(vocabulary, &cells.values);
    let first_cell = |grid: &Grid| grid.squares().next().map(|square| VarId(square.id));
    let (follows, before) = worksheet.before.clone().unzip();
    let mut review = model.review(&cells.values, &worksheet.wishes(), before.as_ref())?;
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
    Ok(RosterView {
        choices: grids
            .iter()
            .filter_map(first_cell)
            .map(|it| squares_of_domain(vocabulary, it))
            .collect(),
        grids,
        pinned: cells.pinned.variables().map(|cell| cell.0).collect(),
        requests: cells
            .requests
            .pairs()
            .iter()
            .map(|&(cell, value)| (cell.0, vocabulary.show(cell, value)))
            .collect(),
        review,
        absences,
        blanks: vocabulary.len() - cells.values.len(),
        can_undo: worksheet.can_undo(),
        period: Period::of(vocabulary),
        follows,
        is_behind: modified(&job.model()) > modified(&folder.join(MODEL)),
        reservations: model.reservations(),
    })
}

/// The one that ends the day before, if that is filled in.
fn roster_before(job: &Job, worksheet: &Worksheet) -> Option<(String, Solutions)> {
    let first = *dates(&worksheet.model.vocabulary).first()?;
    let earlier = job.rosters().into_iter().rfind(|id| *id < first.to_string())?;
    let before = Worksheet::open(&job.roster(&earlier).ok()?).ok()?;
    let is_adjacent = dates(&before.model.vocabulary).last()?.tomorrow().ok()? == first;
    Some((earlier, before.whole().filter(|_| is_adjacent)?))
}
