//! A sheet that is being filled in: reading it, and saying at once what it breaks.
//!
//! Its cells are [as they are written](WithLeave), so they may have codes for leave.

use querent_config::Solutions;
use querent_sheets::{Blanks, Page};
use querent_vocabulary::{Assignment, Roster, VarId, WithLeave};
use querent_wording::scene::{Grid, whole_grids};
use querent_wording::{Breach, located_breaches};
use serde::Serialize;

use crate::absence::{Absence, Absent};
use crate::error::Error;
use crate::model::Model;
use crate::outcome::Unmet;
use crate::request::Request;
use crate::seam::Seam;
use crate::sheets::Cells;
use crate::solve::unmet;
use crate::wishes;

/// What some cells break, whatever goes in the others.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Review {
    /// The rules.
    pub breaches: Vec<Breach>,
    /// The wishes, the dearest first.
    pub unmet: Vec<Unmet>,
}

impl Model {
    /// Its variables as a sheet has them.
    pub fn with_leave(&self) -> WithLeave<'_> {
        WithLeave::of(&self.vocabulary)
    }

    /// With a square for every cell. Its totals count no leave as work.
    pub fn grids(&self, written: &Assignment) -> Vec<Grid> {
        let with_leave = self.with_leave();
        let leave = with_leave.leave_in(written);
        let mut grids = whole_grids(&self.vocabulary, &with_leave.as_time_off(written));
        let rows = grids.iter_mut().flat_map(|grid| &mut grid.rows);
        for square in rows.flat_map(|row| row.squares.iter_mut().flatten()) {
            if let Some(code) = leave.get(VarId(square.id)) {
                square.text = with_leave.vocabulary.show(VarId(square.id), code);
            }
        }
        grids
    }

    /// The cells that are filled in, in a sheet with the model's own days and people.
    pub fn cells_of(&self, sheet: &Solutions, name: Option<&str>) -> Result<Assignment, Error> {
        Cells::one(sheet, name, &self.vocabulary)?.written(&self.with_leave(), Blanks::Open)
    }

    /// Those of the `pinned` cells that would have someone work while they are `absent`.
    pub fn cells_given_up(
        &self,
        absent: &[Absence],
        pinned: &Assignment,
    ) -> Result<Vec<VarId>, Error> {
        let pinned = &self.with_leave().as_time_off(pinned);
        let mut cells = Vec::new();
        for absence in absent {
            let roster = Roster::of(&self.vocabulary).map_err(Error::BadInput)?;
            let absent = Absent::new(&roster, absence).map_err(Error::BadInput)?;
            cells.extend(
                pinned
                    .variables()
                    .filter(|&cell| absent.value_after(cell, pinned) != pinned.get(cell)),
            );
        }
        Ok(cells)
    }

    /// Those of the `values` that are on the days before an `absence`.
    pub fn cells_before(
        &self,
        absence: &Absence,
        values: &Assignment,
    ) -> Result<Assignment, Error> {
        let roster = Roster::of(&self.vocabulary).map_err(Error::BadInput)?;
        let first = Absent::new(&roster, absence).map_err(Error::BadInput)?.days.start;
        let is_before =
            |&(cell, _): &(VarId, _)| roster.day_of(cell).is_some_and(|day| day < first);
        Ok(values.pairs().iter().copied().filter(is_before).collect())
    }

    /// For a [`Request`].
    pub fn named(&self, values: &Assignment) -> Solutions {
        Solutions::Values(crate::save::values(&self.with_leave().vocabulary, values))
    }

    /// `values` in the layout of such a sheet.
    pub fn laid_out_as(
        &self,
        sheet: &Solutions,
        name: Option<&str>,
        values: &Assignment,
    ) -> Result<Page, Error> {
        Ok(Cells::one(sheet, name, &self.vocabulary)?.filled(&self.with_leave(), values))
    }

    /// Under its own wishes and those of a `request`, and after any roster that that names.
    pub fn review(&self, written: &Assignment, request: &Request) -> Result<Review, Error> {
        let vocabulary = &*self.vocabulary;
        let with_leave = self.with_leave();
        let values = &with_leave.as_time_off(written);
        let broken = self.broken(values, &with_leave.leave_in(written));
        let mut breaches: Vec<_> =
            broken.iter().flat_map(|it| located_breaches(vocabulary, it, values)).collect();
        if let Some(before) = &request.after {
            let seam = Seam::new(self, &request.former, before)?;
            let across = seam.breaches(&with_leave.without_leave(written));
            breaches.extend(across.into_iter().map(|text| Breach { text, cells: Vec::new() }));
        }
        Ok(Review {
            breaches,
            unmet: unmet(vocabulary, &wishes::all(self, &request.wishes)?, values),
        })
    }
}
