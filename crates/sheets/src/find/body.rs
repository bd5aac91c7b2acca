//! Sorts the rows under a header into the roster's own, totals and notes.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::expected::Expected;
use crate::roster::{Aside, Heading};
use crate::spelling::numbered;
use crate::table::{Spot, Table};
use crate::words::{FIXED, KEY, NOTE, SHIFT_NAME, TOTAL, is_amount, is_corner, is_prose, names};

/// A key has a code, its meaning and maybe its hours. A row with more cells is no part of one.
const KEY_CELLS: usize = 2;

/// The rows under a header.
pub struct Body {
    pub down: Vec<Heading>,
    pub others: Vec<Aside>,
}

/// Where a grid's rows are.
pub struct Area<'a> {
    pub table: &'a Table,
    pub rows: Range<usize>,
    /// The column with their headings.
    pub side: usize,
    /// The columns with values.
    pub columns: &'a [usize],
    /// All of the grid's columns.
    pub width: Range<usize>,
}

impl Body {
    pub fn new(area: &Area, expected: &Expected) -> Self {
        let rows = Row::all(area);
        let survey = Survey::new(&rows, expected);

        let mut own = Vec::new();
        let mut others = Vec::new();
        for block in rows.chunk_by(|row, next| row.index + 1 == next.index) {
            let mut is_roster = own.is_empty() || block.iter().any(|row| survey.shows_roster(row));
            for row in block {
                is_roster &= !(KEY.start(row.side) && row.cells.len() <= KEY_CELLS);
                let is_total = survey.is_total(row);
                let is_own = survey.is_known(row)
                    || is_roster && !is_total && !survey.is_note(row, !own.is_empty());
                if is_own {
                    own.push(row);
                } else {
                    let heading = Some(row.side).filter(|side| !side.is_empty());
                    let heading = heading.or(row.cells.first().copied()).unwrap_or_default();
                    let is_total = is_total && !FIXED.are_in(row.side);
                    others.push(Aside { index: row.index, heading: heading.to_owned(), is_total });
                }
            }
        }

        let texts = numbered(own.iter().map(|row| row.side));
        let heading = |(text, row): (String, &&Row)| Heading {
            text,
            spot: Spot { row: row.index, column: area.side },
        };
        Self { down: texts.into_iter().zip(&own).map(heading).collect(), others }
    }
}

/// A row that is not empty.
struct Row<'a> {
    index: usize,
    side: &'a str,
    /// Its values that are not blank.
    cells: Vec<&'a str>,
    has_blanks: bool,
    /// Whether it holds one text and nothing else.
    is_lone: bool,
    /// Whether that is merged across the grid, as a title is.
    is_banner: bool,
    is_computed: bool,
}

impl<'a> Row<'a> {
    fn all(area: &Area<'a>) -> Vec<Self> {
        let table = area.table;
        let row = |index: usize| {
            let filled =
                table.filled(index).filter(|(column, _)| area.width.contains(column)).count();
            let is_banner = filled == 1
                && table.runs_on(index, area.side)
                && area.columns.first().is_some_and(|&first| {
                    table.text(index, first).is_empty() && !table.shown(index, first).is_empty()
                });
            let shown = area.columns.iter().map(|&column| table.shown(index, column));
            let cells = shown.filter(|text| !text.is_empty() && !is_banner).collect_vec();
            (filled > 0).then(|| Self {
                index,
                side: table.shown(index, area.side),
                has_blanks: cells.len() < area.columns.len(),
                cells,
                is_lone: filled == 1,
                is_banner,
                is_computed: area.columns.iter().all(|&it| table.cell(index, it).is_computed),
            })
        };
        area.rows.clone().filter_map(row).collect()
    }

    fn has_only_amounts(&self) -> bool {
        !self.cells.is_empty() && self.cells.iter().all(|cell| is_amount(cell))
    }

    /// What follows a name in brackets, as in `Jo (Band 5)`, does not count.
    fn is_named_as_total(&self) -> bool {
        let name = self.side.split('(').next().unwrap_or_default();
        TOTAL.are_in(name) || FIXED.are_in(name)
    }

    fn has_only_heading(&self) -> bool {
        self.is_lone && self.cells.is_empty()
    }
}

/// What the rows are like as a whole, to judge each by.
struct Survey<'a> {
    expected: &'a Expected,
    /// In how many rows each text is a value.
    uses: HashMap<&'a str, usize>,
    /// The headings of the rows that are not all numbers.
    worded: Vec<&'a str>,
    /// Whether numbers are among the roster's values.
    has_numbers: bool,
    has_blanks: bool,
    has_known: bool,
    groups: Vec<usize>,
}

impl<'a> Survey<'a> {
    fn new(rows: &[Row<'a>], expected: &'a Expected) -> Self {
        let values = |row: &Row<'a>| {
            row.cells.iter().unique().flat_map(|&it| names(it).chain([it])).unique().collect_vec()
        };
        let uses = rows.iter().flat_map(values).counts();
        let filled = || rows.iter().filter(|row| !row.cells.is_empty() && !NOTE.start(row.side));

        let is_named_total = |row: &Row| row.is_named_as_total() || uses.contains_key(row.side);
        let (amounts, worded): (Vec<_>, Vec<_>) =
            filled().filter(|row| !row.side.is_empty()).partition(|row| row.has_only_amounts());
        let is_mixed = worded.iter().any(|row| row.cells.iter().any(|cell| is_amount(cell)));
        let unnamed = amounts.iter().filter(|row| !is_named_total(row)).count();
        let has_numbers = expected.has_numbers.unwrap_or(is_mixed || unnamed > worded.len());

        let is_known = |row: &Row| expected.headings.has(row.side);
        Self {
            expected,
            has_numbers,
            has_blanks: filled().any(|row| row.has_blanks && !row.is_lone)
                || filled().all(|row| row.has_only_amounts() && !has_numbers),
            has_known: rows.iter().any(is_known),
            groups: groups(rows, expected),
            worded: rows
                .iter()
                .filter(|row| !row.has_only_amounts() && (is_known(row) || !row.cells.is_empty()))
                .map(|row| row.side)
                .collect(),
            uses,
        }
    }

    /// A second row of a name, with only numbers, is a count.
    fn is_known(&self, row: &Row) -> bool {
        let is_again = self.worded.is_empty()
            || self.worded.iter().any(|side| side.eq_ignore_ascii_case(row.side));
        let is_count = row.has_only_amounts()
            && !self.has_numbers
            && (is_again || self.expected.labels.has(row.side));
        self.expected.headings.has(row.side) && !is_count
    }

    /// Whether `text` is at home in a cell: as a code, or as a name under a shift.
    fn is_code(&self, text: &str) -> bool {
        let Expected { labels, headings, .. } = self.expected;
        labels.has(text) || headings.has(text) || self.uses.get(text).is_some_and(|&rows| rows > 1)
    }

    fn has_codes(&self, row: &Row) -> bool {
        let is_code =
            |cell: &&&str| self.is_code(cell) || names(cell).all(|name| self.is_code(name));
        2 * row.cells.iter().filter(is_code).count() > row.cells.len()
    }

    /// Whether this row shows that those around it, after an empty one, are more of the roster.
    fn shows_roster(&self, row: &Row) -> bool {
        let is_filled = self.has_codes(row) || row.cells.len() > KEY_CELLS || !row.has_blanks;
        let is_shift =
            !self.has_known && self.expected.labels.has(row.side) && row.cells.is_empty();
        self.is_known(row)
            || is_shift
            || is_filled && !self.is_total(row) && !self.is_note(row, true)
    }

    fn is_total(&self, row: &Row) -> bool {
        let is_named = row.is_named_as_total();
        if row.cells.is_empty() {
            return is_named && !row.is_banner
                || self.has_known && self.expected.labels.exactly(row.side).is_some();
        }
        row.has_only_amounts()
            && (!self.has_numbers || is_named || row.is_computed && row.side.is_empty())
    }

    /// A row with no heading shares the one above, if `has_one_above`.
    fn is_note(&self, row: &Row, has_one_above: bool) -> bool {
        if row.side.is_empty() {
            let is_remark = row.cells.iter().all(|cell| {
                is_prose(cell) || row.is_lone && !self.is_code(cell) && cell.contains(' ')
            });
            return !has_one_above || is_remark;
        }
        if row.has_only_heading() {
            let may_be_blank = self.has_blanks || self.expected.may_be_unfilled;
            let is_shift =
                self.expected.labels.has(row.side) || SHIFT_NAME.make_up(row.side) && may_be_blank;
            let is_group = is_corner(row.side) || self.groups.contains(&row.index);
            return !is_shift && (row.is_banner || is_prose(row.side) || is_group || !may_be_blank);
        }
        let is_remark = NOTE.start(row.side)
            || is_prose(row.side) && row.has_blanks && row.cells.len() <= KEY_CELLS;
        is_remark && !self.has_codes(row)
    }
}

/// The rows that head a group of people.
fn groups(rows: &[Row], expected: &Expected) -> Vec<usize> {
    let is_known = |row: &Row| expected.headings.has(row.side);
    let heads_group = |(row, next): &(&Row, &Row)| {
        row.has_only_heading()
            && !is_known(row)
            && !expected.labels.has(row.side)
            && (is_known(next) || !next.has_only_heading())
    };
    let mut groups =
        rows.iter().tuple_windows().filter(heads_group).map(|(row, _)| row.index).collect_vec();
    // Where people are in groups, the first row heads one, and there is another.
    if groups.len() < 2 || groups[0] != rows[0].index {
        groups.clear();
    }
    groups
}
