//! How a roster lies on an array, and its cells as that array's values.

use std::borrow::Cow;

use itertools::{Itertools, iproduct};
use querent_settings::FileError;
use querent_vocabulary::{Array, Assignment, Layout, Value, VarId, Vocabulary};

use super::axis::Axis;
use crate::days::align;
use crate::roster::{Entry, Form, Heading, Roster, texts};
use crate::spelling::Names;
use crate::values::Values;

/// What an empty cell means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blanks {
    /// It is yet to be filled in. Where time off is a blank, a word such as `off` or a dash pins it.
    Open,
    /// It is the label `(blank)`, if the domain has that. Where a sheet only lists who works, anyone
    /// else has the label for time off.
    TimeOff,
}

/// Which array a roster is, and which way round.
pub struct Placement<'a> {
    pub roster: Cow<'a, Roster>,
    pub array: &'a Array,
    pub values: Values<'a>,
    /// An array of one axis has only one of the two.
    pub across: Option<Axis<'a>>,
    pub down: Option<Axis<'a>>,
    /// Whether the roster's days are the array's.
    pub has_days: bool,
}

/// The position of each of a roster's headings on its axis.
pub struct Positions {
    pub across: Vec<Option<usize>>,
    pub down: Vec<Option<usize>>,
}

/// How well a placement suits a roster. The fields count in their order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    has_days: bool,
    known_headings: usize,
    has_right_shape: bool,
}

impl<'a> Placement<'a> {
    /// `None` if no array looks like the roster.
    pub fn likeliest(roster: &'a Roster, vocabulary: &'a Vocabulary) -> Option<Self> {
        let mut likeliest = None;
        let mut best = Likeness::default();
        for (number, array) in vocabulary.arrays().iter().enumerate() {
            let is_upright = matches!(roster.form, Form::Bare(_))
                || array.declaration.axes.first().is_some_and(|it| it == "row");
            let ways = match array.declaration.shape.len() {
                1 => [(Some(0), None), (None, Some(0))],
                2 if is_upright => [(Some(1), Some(0)), (Some(0), Some(1))],
                2 => [(Some(0), Some(1)), (Some(1), Some(0))],
                _ => continue,
            };
            for (across, down) in ways {
                let placement = Self::new(roster, vocabulary, number, across, down);
                let likeness = placement.likeness();
                if likeness > best {
                    best = likeness;
                    likeliest = Some(placement);
                }
            }
        }
        likeliest
    }

    /// Every heading has a position, but for remarks beside a whole grid, and for days that do not fit.
    pub fn positions(&self) -> Result<Positions, FileError> {
        let roster = &self.roster;
        let across = match &self.across {
            Some(axis) if self.has_days => self.days(axis)?,
            axis => self.on(axis.as_ref(), &roster.across, |entry| entry.across)?,
        };
        Ok(Positions {
            across,
            down: self.on(self.down.as_ref(), &roster.down, |entry| entry.down)?,
        })
    }

    /// As [`Self::positions`], with all the days.
    pub fn exact_positions(&self) -> Result<Positions, FileError> {
        let positions = self.positions()?;
        match &self.across {
            Some(axis) if self.has_days && positions.across.contains(&None) => {
                let days = texts(&self.roster.across);
                Err(self.roster.error(align::difference(&days, axis.headings(), axis.len())))
            }
            _ => Ok(positions),
        }
    }

    /// The values of the cells that have positions.
    pub fn assignment(
        &self,
        positions: &Positions,
        blanks: Blanks,
    ) -> Result<Assignment, FileError> {
        let first = self.variable(0, 0).index();
        let mut cells: Vec<Option<Value>> = vec![None; self.array.variables().len()];
        for entry in &self.roster.entries {
            let wrong = |cause| self.roster.table.error(entry.spot, cause);
            let place = positions.across[entry.across].zip(positions.down[entry.down]);
            let Some(variable) = place.map(|(across, down)| self.variable(across, down)) else {
                continue;
            };
            let value = self.values.read(variable, &entry.text).map_err(wrong)?;
            if *cells[variable.index() - first].get_or_insert(value) != value {
                let name = &self.roster.down[entry.down].text;
                return Err(wrong(format!("`{name}` has something else on this day too")));
            }
        }

        if blanks == Blanks::TimeOff {
            let lists_names = self.roster.lists_names();
            let blank = if lists_names { self.values.idle() } else { self.values.blank() };
            for (&across, &down) in
                iproduct!(positions.across.iter().flatten(), positions.down.iter().flatten())
            {
                let cell = &mut cells[self.variable(across, down).index() - first];
                *cell = cell.or(blank);
            }
        }
        Ok(self
            .array
            .variables()
            .zip(cells)
            .filter_map(|(variable, it)| Some((variable, it?)))
            .collect())
    }

    /// At these positions on the two axes.
    pub fn variable(&self, across: usize, down: usize) -> VarId {
        let mut indices = [0; 2];
        for (axis, position) in [(&self.across, across), (&self.down, down)] {
            if let Some(axis) = axis {
                indices[axis.index] = position;
            }
        }
        self.array.element(&indices)
    }

    /// The positions on the axis that runs down that no row has.
    pub fn missing_rows(&self, positions: &Positions) -> Vec<usize> {
        let present = positions.down.iter().flatten().counts();
        (0..self.down.as_ref().map_or(0, Axis::len))
            .filter(|it| !present.contains_key(it))
            .collect()
    }

    fn new(
        roster: &'a Roster,
        vocabulary: &'a Vocabulary,
        number: usize,
        across: Option<usize>,
        down: Option<usize>,
    ) -> Self {
        let array = &vocabulary.arrays()[number];
        let layout = Layout::of(vocabulary, number);
        let axis = |index| Axis::new(&array.declaration, index, layout.people == Some(index));
        let mut placement = Self {
            roster: Cow::Borrowed(roster),
            array,
            values: Values::of(vocabulary, number),
            has_days: roster.has_days && layout.days.is_some_and(|days| across == Some(days.axis)),
            across: across.map(axis),
            down: down.map(axis),
        };

        // Where the rows are headed by values, it is the cells that have the headings.
        if let Some(axis) =
            placement.down.as_ref().filter(|_| matches!(roster.form, Form::Cells(_)))
        {
            let is_value =
                |at: usize| placement.values.labelled(roster.shift(&roster.down, at)).is_some();
            if axis.find(&roster.down).iter().all(Option::is_none)
                && (0..roster.down.len()).any(is_value)
                && placement.has_days
            {
                let names = Names::new(&axis.names);
                placement.roster = Cow::Owned(roster.by_name(|text| names.has(text)));
            }
        }
        placement
    }

    fn likeness(&self) -> Likeness {
        let sides = [(&self.across, &self.roster.across), (&self.down, &self.roster.down)];
        if sides.iter().any(|(axis, headings)| axis.is_none() && headings.len() != 1) {
            return Likeness::default();
        }
        let on_axes =
            || sides.iter().filter_map(|(axis, headings)| Some((axis.as_ref()?, headings)));
        Likeness {
            has_days: self.has_days,
            known_headings: on_axes().flat_map(|(axis, it)| axis.find(it)).flatten().count(),
            has_right_shape: on_axes().all(|(axis, headings)| axis.len() == headings.len()),
        }
    }

    fn days(&self, axis: &Axis) -> Result<Vec<Option<usize>>, FileError> {
        let days = texts(&self.roster.across);
        align::positions(&days, axis.headings(), axis.len())
            .map_err(|cause| self.roster.error(cause))
    }

    /// `line` tells which of the `headings` an entry is under.
    fn on(
        &self,
        axis: Option<&Axis>,
        headings: &[Heading],
        line: fn(&Entry) -> usize,
    ) -> Result<Vec<Option<usize>>, FileError> {
        let Some(axis) = axis else { return Ok(vec![Some(0)]) };
        let wrong = |at: usize, cause| self.roster.table.error(headings[at].spot, cause);
        let lists_names = self.roster.lists_names();
        let found = if lists_names { axis.find(headings) } else { axis.find_or_count(headings) };

        if let Some(twice) = found.iter().flatten().duplicates().next().filter(|_| !lists_names) {
            let at = found.iter().rposition(|it| *it == Some(*twice)).unwrap_or(0);
            return Err(wrong(at, format!("`{}` comes twice", headings[at].text)));
        }
        let is_whole = found.iter().flatten().count() == axis.len();
        let is_remark = |at: usize| {
            let mut entries = self.roster.entries.iter().filter(|entry| line(entry) == at);
            !entries.any(|entry| self.values.read(self.variable(0, 0), &entry.text).is_ok())
        };
        match found.iter().positions(Option::is_none).find(|&at| !(is_whole && is_remark(at))) {
            Some(stray) => Err(wrong(stray, axis.unknown(&headings[stray]))),
            None => Ok(found),
        }
    }
}
