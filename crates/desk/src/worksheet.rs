//! A roster that is being worked on, and its files. Every change is on disk before it is shown.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use querent_engine::config::Solutions;
use querent_engine::model::{Absence, Page, Request, WishList, replace};
use querent_engine::{Assignment, Error, Model, Source, VarId};
use serde::{Deserialize, Serialize};

use crate::desk::{bad_input, create_folder, unwritable};

pub const MODEL: &str = "model.ron";
const VALUES: &str = "roster.csv";
const PINNED: &str = "pinned.csv";
const REQUESTS: &str = "requests.csv";
const ABSENCES: &str = "absences.ron";
/// The person's own sheet for these days, if they brought one.
const LAYOUT: &str = "layout.xlsx";
/// So many changes can be undone.
const MOST_UNDONE: usize = 200;

pub struct Worksheet {
    pub folder: PathBuf,
    /// For its own days and people.
    pub model: Model,
    pub cells: Cells,
    pub before: Option<Before>,
    earlier: Vec<Cells>,
}

/// The roster that ends the day before another.
pub struct Before {
    pub first_day: String,
    pub sheet: Solutions,
    /// What its cells may hold. Where those are names, some may have left since.
    pub labels: Vec<String>,
}

/// They may have [codes for leave](Model::with_leave).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells {
    pub values: Assignment,
    /// The part of those that a search keeps.
    pub pinned: Assignment,
    pub requests: Assignment,
    pub absences: Absences,
}

/// Every search keeps them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Absences {
    /// In the order in which they were entered.
    pub absent: Vec<Absence>,
    /// What the last mending left broken because of them, in sentences.
    pub excused: Vec<String>,
}

/// A change by hand. Cells are given by the ids of their squares, and values by their texts.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Marking {
    /// This also pins them. With no value it empties them.
    Set {
        cells: Vec<u32>,
        value: Option<String>,
    },
    Pin {
        cells: Vec<u32>,
        is_pinned: bool,
    },
    Request {
        cells: Vec<u32>,
        value: Option<String>,
    },
    /// Forgets the absence at this position.
    Return {
        absence: usize,
    },
    /// Empties all that is not pinned.
    Clear,
    Undo,
}

impl Worksheet {
    /// With the cells that are `given` pinned.
    pub fn create(
        folder: &Path,
        model: Model,
        given: Assignment,
        layout: Option<Page>,
    ) -> Result<(), Error> {
        create_folder(folder)?;
        if let Some(layout) = layout {
            layout.write(&folder.join(LAYOUT))?;
        }
        let mut new = Self {
            folder: folder.to_owned(),
            model,
            cells: Cells::default(),
            before: None,
            earlier: Vec::new(),
        };
        new.store(Cells { values: given.clone(), pinned: given, ..Cells::default() })?;
        // A folder is a roster once it has this.
        Ok(new.model.save(&folder.join(MODEL)).map(drop)?)
    }

    pub fn open(folder: &Path) -> Result<Self, Error> {
        let model = Model::open(&folder.join(MODEL))?;
        let read = |name| {
            existing(folder, name).map_or(Ok(Assignment::default()), |it| model.cells_of(&it, None))
        };
        let pinned = read(PINNED)?;
        let cells = Cells {
            values: read(VALUES)?.overlaid(&pinned),
            pinned,
            requests: read(REQUESTS)?,
            absences: Absences::read(&folder.join(ABSENCES))?,
        };
        Ok(Self { folder: folder.to_owned(), model, cells, before: None, earlier: Vec::new() })
    }

    pub fn replace_model(&mut self, model: Model) -> Result<(), Error> {
        model.save_as_edited(&self.folder.join(MODEL))?;
        self.model = model;
        Ok(())
    }

    pub fn mark(&mut self, marking: &Marking) -> Result<(), Error> {
        let mut new = self.cells.clone();
        match marking {
            Marking::Set { cells, value } => {
                let (cells, pairs) = self.read(cells, value.as_deref())?;
                new.values = new.values.without(&cells).overlaid(&pairs);
                new.pinned = new.pinned.without(&cells).overlaid(&pairs);
            }
            Marking::Pin { cells, is_pinned } => {
                let (cells, _) = self.read(cells, None)?;
                let pins =
                    if *is_pinned { new.values.project(&cells) } else { Assignment::default() };
                new.pinned = new.pinned.without(&cells).overlaid(&pins);
            }
            Marking::Request { cells, value } => {
                let (cells, pairs) = self.read(cells, value.as_deref())?;
                new.requests = new.requests.without(&cells).overlaid(&pairs);
            }
            Marking::Return { absence } => {
                new.absences = Absences::default();
                let others =
                    self.cells.absences.absent.iter().enumerate().filter(|(at, _)| at != absence);
                new.absences.absent.extend(others.map(|(_, it)| it.clone()));
            }
            Marking::Clear => new.values = new.pinned.clone(),
            Marking::Undo => {
                let Some(last) = self.earlier.last().cloned() else { return Ok(()) };
                self.store(last)?;
                self.earlier.pop();
                return Ok(());
            }
        }
        self.change(new)
    }

    /// It can be undone.
    pub fn change(&mut self, new: Cells) -> Result<(), Error> {
        if new != self.cells {
            let old = self.store(new)?;
            self.earlier.push(old);
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDONE));
        }
        Ok(())
    }

    /// What was filled in before the day on which the last absence begins, or nothing if nobody is away.
    pub fn days_gone_by(&self) -> Result<Assignment, Error> {
        let Some(absence) = self.cells.absences.absent.last() else {
            return Ok(Assignment::default());
        };
        Ok(self.model.cells_before(absence, &self.cells.values)?)
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Its requests, if it has any.
    pub fn wishes(&self) -> Vec<WishList> {
        let file = WishList::File(self.folder.join(REQUESTS));
        if self.cells.requests.is_empty() { Vec::new() } else { vec![file] }
    }

    /// What holds for every search and every review: its requests, its absences and the roster before.
    pub fn request(&self) -> Request {
        let before = self.before.as_ref();
        Request {
            after: before.map(|it| it.sheet.clone()),
            former: before.map_or(Vec::new(), |it| it.labels.clone()),
            wishes: self.wishes(),
            absent: self.cells.absences.absent.clone(),
            ..Request::default()
        }
    }

    /// Its file, if nothing is left to fill in.
    pub fn whole(&self) -> Option<Solutions> {
        existing(&self.folder, VALUES)
            .filter(|_| self.cells.values.len() == self.model.vocabulary.len())
    }

    /// In the person's own layout, if there is one.
    pub fn page(&self) -> Result<Page, Error> {
        Ok(match existing(&self.folder, LAYOUT) {
            Some(layout) => self.model.laid_out_as(&layout, None, &self.cells.values)?,
            None => Page::plain(&self.model.with_leave().vocabulary, &self.cells.values),
        })
    }

    /// The variables with these `ids`, and each with the value that is shown as `text`.
    fn read(&self, ids: &[u32], text: Option<&str>) -> Result<(Vec<VarId>, Assignment), Error> {
        let vocabulary = &self.model.with_leave().vocabulary;
        let cells = ids.iter().copied().map(VarId).sorted().dedup().collect_vec();
        if cells.iter().any(|cell| cell.index() >= vocabulary.len()) {
            return Err(bad_input("this roster has no such cell"));
        }
        let Some(text) = text else { return Ok((cells, Assignment::default())) };
        let pair = |&cell: &VarId| {
            let value = vocabulary
                .domain(cell)
                .values()
                .iter()
                .find(|&&it| vocabulary.show(cell, it) == text);
            value
                .map(|&value| (cell, value))
                .ok_or_else(|| bad_input(format!("this cell cannot hold `{text}`")))
        };
        let pairs = cells.iter().map(pair).try_collect()?;
        Ok((cells, pairs))
    }

    /// Writes the sheets that differ, and gives the cells as they were.
    fn store(&mut self, new: Cells) -> Result<Cells, Error> {
        let old = &self.cells;
        for (name, old, new) in [
            (PINNED, &old.pinned, &new.pinned),
            (VALUES, &old.values, &new.values),
            (REQUESTS, &old.requests, &new.requests),
        ] {
            let path = self.folder.join(name);
            if new == old {
                continue;
            } else if new.is_empty() {
                std::fs::remove_file(&path).map_err(|error| unwritable(&path, error))?;
            } else {
                Page::unfinished(&self.model.with_leave().vocabulary, new).write(&path)?;
            }
        }
        if new.absences != old.absences {
            let text = querent_settings::write(&new.absences, 2).map_err(bad_input)?;
            replace(&self.folder.join(ABSENCES), &text, true)?;
        }
        Ok(std::mem::replace(&mut self.cells, new))
    }
}

impl Absences {
    fn read(path: &Path) -> Result<Self, Error> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let source = Source::read(path)?;
        Ok(querent_settings::parse(source.text()).map_err(|mistake| source.error(mistake))?)
    }
}

fn existing(folder: &Path, name: &str) -> Option<Solutions> {
    Some(folder.join(name)).filter(|path| path.is_file()).map(Solutions::File)
}
