//! A sheet that is being filled in: reading it, and saying at once what it breaks.

use querent_config::Solutions;
use querent_sheets::{Blanks, Page};
use querent_vocabulary::{Assignment, Roster, VarId};
use querent_wording::{Breach, located_breaches};
use serde::Serialize;

use crate::absence::{Absence, Absent};
use crate::error::Error;
use crate::model::Model;
use crate::outcome::Unmet;
use crate::seam::Seam;
use crate::sheets::Cells;
use crate::solve::unmet;
use crate::wishes::{self, WishList};

/// What some cells break, whatever goes in the others.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Review {
    /// The rules.
    pub breaches: Vec<Breach>,
    /// The wishes, the dearest first.
    pub unmet: Vec<Unmet>,
}

impl Model {
    /// The cells that are filled in, in a sheet with the model's own days and people.
    pub fn cells_of(&self, sheet: &Solutions, name: Option<&str>) -> Result<Assignment, Error> {
        Cells::one(sheet, name, &self.vocabulary)?.assignment(&self.vocabulary, Blanks::Open)
    }

    /// Those of the `pinned` cells that would have someone work while they are `absent`.
    pub fn cells_given_up(
        &self,
        absent: &[Absence],
        pinned: &Assignment,
    ) -> Result<Vec<VarId>, Error> {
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

    /// For a [`Request`](crate::Request).
    pub fn named(&self, values: &Assignment) -> Solutions {
        Solutions::Values(crate::save::values(&self.vocabulary, values))
    }

    /// `values` in the layout of such a sheet.
    pub fn laid_out_as(
        &self,
        sheet: &Solutions,
        name: Option<&str>,
        values: &Assignment,
    ) -> Result<Page, Error> {
        Ok(Cells::one(sheet, name, &self.vocabulary)?.filled(&self.vocabulary, values))
    }

    /// Under its own wishes and the `further` ones, and maybe `after` another roster.
    pub fn review(
        &self,
        values: &Assignment,
        further: &[WishList],
        after: Option<&Solutions>,
    ) -> Result<Review, Error> {
        let vocabulary = &*self.vocabulary;
        let broken = self.enforced().flat_map(|network| network.breaches(vocabulary, values));
        let mut breaches: Vec<_> =
            broken.flat_map(|it| located_breaches(vocabulary, it, values)).collect();
        if let Some(before) = after {
            let across = Seam::new(self, vocabulary, before)?.breaches(values);
            breaches.extend(across.into_iter().map(|text| Breach { text, cells: Vec::new() }));
        }
        Ok(Review { breaches, unmet: unmet(vocabulary, &wishes::all(self, further)?, values) })
    }
}
