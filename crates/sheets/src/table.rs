//! A table of cells in memory, whether it came from CSV or from a tab of a workbook.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::iproduct;
use querent_settings::{FileError, Mistake, Source};
use querent_vocabulary::calendar;
use unicode_normalization::UnicodeNormalization;

/// The most cells from `A1` to the last row and the last column that are used. It is a hundred
/// solutions of the largest problem.
pub const MAX_CELLS: usize = 10_000_000;

/// Rows of cells. A row may stop short of the others.
#[derive(Clone, Debug)]
pub struct Table {
    pub origin: Arc<Origin>,
    pub rows: Vec<Vec<Cell>>,
    pub merges: Vec<Merge>,
    /// Whether its rows are the file's columns.
    pub is_turned: bool,
    /// The first cell of the merge that hides a cell.
    hidden_by: HashMap<Spot, Spot>,
    width: usize,
}

/// Where a table came from.
#[derive(Debug)]
pub enum Origin {
    /// `offsets` has the byte at which each row starts.
    Text {
        source: Source,
        separator: u8,
        offsets: Vec<usize>,
    },
    Tab {
        path: PathBuf,
        name: String,
    },
}

/// The place of a cell, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spot {
    pub row: usize,
    pub column: usize,
}

/// Cells that are shown as one. Both corners are included.
#[derive(Clone, Copy, Debug)]
pub struct Merge {
    pub first: Spot,
    pub last: Spot,
}

/// What a cell holds. A date is written as `2027-02-04`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub text: String,
    pub is_number: bool,
    /// Whether a formula gave it.
    pub is_computed: bool,
}

impl Table {
    /// Without the empty rows at its end.
    pub fn new(origin: Arc<Origin>, mut rows: Vec<Vec<Cell>>, merges: Vec<Merge>) -> Self {
        let used = |row: &Vec<Cell>| row.iter().rposition(|cell| !cell.text.is_empty());
        while rows.pop_if(|row| used(row).is_none()).is_some() {}
        let width = rows.iter().filter_map(used).max().map_or(0, |last| last + 1);

        let hidden = merges.iter().flat_map(|&Merge { first, last }| {
            let down = first.row..rows.len().min(last.row + 1);
            let across = first.column..width.min(last.column + 1);
            iproduct!(down, across).skip(1).map(move |(row, column)| (Spot { row, column }, first))
        });
        // Only merges that overlap, in a damaged file, could hide more.
        let hidden_by = hidden.take(MAX_CELLS).collect();
        Self { origin, rows, merges, is_turned: false, hidden_by, width }
    }

    /// With its rows as columns.
    pub fn turned(&self) -> Self {
        let column = |at| (0..self.height()).map(|row| self.cell(row, at).clone()).collect();
        let turn = |merge: &Merge| Merge { first: merge.first.turned(), last: merge.last.turned() };
        let rows = (0..self.width).map(column).collect();
        let merges = self.merges.iter().map(turn).collect();
        Self { is_turned: !self.is_turned, ..Self::new(self.origin.clone(), rows, merges) }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Up to the last column that holds something.
    pub fn width(&self) -> usize {
        self.width
    }

    /// An empty one, outside the table.
    pub fn cell(&self, row: usize, column: usize) -> &Cell {
        static EMPTY: Cell = Cell { text: String::new(), is_number: false, is_computed: false };
        self.rows.get(row).and_then(|cells| cells.get(column)).unwrap_or(&EMPTY)
    }

    /// The cell's own text.
    pub fn text(&self, row: usize, column: usize) -> &str {
        &self.cell(row, column).text
    }

    /// The text that someone sees there: all the cells of a merge show that of the first.
    pub fn shown(&self, row: usize, column: usize) -> &str {
        let spot = Spot { row, column };
        let first = self.hidden_by.get(&spot).unwrap_or(&spot);
        self.text(first.row, first.column)
    }

    /// Whether the cell is merged with the one on its right.
    pub fn runs_on(&self, row: usize, column: usize) -> bool {
        self.hidden_by.get(&Spot { row, column: column + 1 }).is_some_and(|it| it.column <= column)
    }

    /// The texts of a row that are not empty, each after its column.
    pub fn filled(&self, row: usize) -> impl Iterator<Item = (usize, &str)> + Clone {
        let cells = self.rows.get(row).into_iter().flatten();
        cells.map(|cell| cell.text.as_str()).enumerate().filter(|(_, text)| !text.is_empty())
    }

    pub fn is_blank(&self, row: usize) -> bool {
        self.filled(row).next().is_none()
    }

    /// Where `spot` is in the file.
    pub fn upright(&self, spot: Spot) -> Spot {
        if self.is_turned { spot.turned() } else { spot }
    }

    /// Such as `line 5` or `C5`.
    pub fn address(&self, spot: Spot) -> String {
        let spot = self.upright(spot);
        match &*self.origin {
            Origin::Text { source, offsets, .. } => {
                let start = Mistake::new(offset_of(spot, offsets), "");
                format!("line {}", start.line_and_column(source.text()).0)
            }
            Origin::Tab { .. } => spot.address(),
        }
    }

    /// A mistake in a cell.
    pub fn error(&self, spot: Spot, cause: impl Into<String>) -> FileError {
        match &*self.origin {
            Origin::Text { source, offsets, .. } => {
                source.error(Mistake::new(offset_of(self.upright(spot), offsets), cause))
            }
            Origin::Tab { .. } => {
                let place = format!("{}, {}", self.origin.place(), self.address(spot));
                FileError::unsuited(Path::new(&place), cause)
            }
        }
    }
}

impl Origin {
    pub fn path(&self) -> &Path {
        match self {
            Self::Text { source, .. } => source.path(),
            Self::Tab { path, .. } => path,
        }
    }

    pub fn tab(&self) -> Option<&str> {
        match self {
            Self::Text { .. } => None,
            Self::Tab { name, .. } => Some(name),
        }
    }

    /// Such as `rota.xlsx, sheet March`.
    pub fn place(&self) -> String {
        let path = self.path().display();
        self.tab().map_or_else(|| path.to_string(), |name| format!("{path}, sheet {name}"))
    }
}

impl Spot {
    pub fn turned(self) -> Self {
        Self { row: self.column, column: self.row }
    }

    /// Such as `C5`.
    pub fn address(self) -> String {
        let column = u16::try_from(self.column).unwrap_or(u16::MAX - 1);
        format!("{}{}", rust_xlsxwriter::utility::column_number_to_name(column), self.row + 1)
    }
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// A text from a file, with its accents encoded in one way.
    pub fn typed(text: &str) -> Self {
        Self::text(if text.is_ascii() { text.to_owned() } else { text.nfc().collect() })
    }

    pub fn number(number: impl ToString) -> Self {
        Self { text: number.to_string(), is_number: true, is_computed: false }
    }

    pub fn date(&self) -> Option<calendar::Date> {
        calendar::date(&self.text)
    }
}

/// The cause for a table that reaches as far as `last`, if that is too far.
pub fn check_size(last: Spot) -> Result<(), String> {
    if (last.row + 1).saturating_mul(last.column + 1) <= MAX_CELLS {
        return Ok(());
    }
    Err(format!(
        "it has text as far as row {} and column {}, which is past the limit of {MAX_CELLS} cells",
        last.row + 1,
        last.column + 1
    ))
}

fn offset_of(spot: Spot, offsets: &[usize]) -> usize {
    offsets.get(spot.row).or(offsets.last()).copied().unwrap_or(0)
}
