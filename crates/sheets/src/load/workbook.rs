//! Reads the tabs of a workbook.

use std::error::Error;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use calamine::{Data, Dimensions, ExcelDateTime, Reader, SheetType, SheetVisible, Sheets, Xlsx};
use querent_settings::FileError;

use super::ods;
use crate::table::{Cell, Merge, Origin, Spot, Table, check_size};

const MINUTES_A_DAY: f64 = 24.0 * 60.0;
/// The length of `2027-02-04`.
const DATE_LENGTH: usize = 10;

type Bytes<'a> = Cursor<&'a [u8]>;
type Failure = Box<dyn Error>;

/// The tabs that are shown and hold something. The content tells the format, whatever the ending.
pub fn tables(path: &Path) -> Result<Vec<Table>, FileError> {
    let bytes = std::fs::read(path).map_err(|error| FileError::unreadable(path, error))?;
    let mut ods_merges =
        ods::merges(&bytes).map_err(|it| FileError::unsuited(path, it.to_string()))?;
    let mut workbook =
        calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..])).map_err(|_| {
            let cause = "this is no workbook, or it is damaged, too large, or locked by a password";
            FileError::unsuited(path, cause)
        })?;

    let mut tables = Vec::new();
    for (index, tab) in workbook.sheets_metadata().to_vec().into_iter().enumerate() {
        if tab.visible != SheetVisible::Visible || tab.typ != SheetType::WorkSheet {
            continue;
        }
        let origin = Origin::Tab { path: path.to_owned(), name: tab.name.clone() };
        let unsuited =
            |it: Failure| FileError::unsuited(Path::new(&origin.place()), it.to_string());
        let rows = rows(&mut workbook, &tab.name).map_err(unsuited)?;
        let merges = match ods_merges.get_mut(index) {
            Some(merges) => std::mem::take(merges),
            None => merges(&mut workbook, &tab.name).map_err(unsuited)?,
        };
        if !rows.is_empty() {
            tables.push(Table::new(Arc::new(origin), rows, merges));
        }
    }
    Ok(tables)
}

/// The cells that hold something. Those that only have a format take no room.
#[derive(Default)]
struct Filled {
    rows: Vec<Vec<Cell>>,
    last: Spot,
}

impl Filled {
    /// Whether there is a date to the left of the spot, or above it.
    fn has_date_before(&self, Spot { row, column }: Spot) -> bool {
        let is_date = |row: Option<usize>, column: Option<usize>| {
            let cell = row.zip(column).and_then(|(row, column)| self.rows.get(row)?.get(column));
            cell.is_some_and(|cell| cell.date().is_some())
        };
        is_date(Some(row), column.checked_sub(1)) || is_date(row.checked_sub(1), Some(column))
    }

    fn put(&mut self, Spot { row, column }: Spot, cell: Cell) -> Result<(), String> {
        if cell.text.is_empty() {
            return Ok(());
        }
        self.last = Spot { row: row.max(self.last.row), column: column.max(self.last.column) };
        check_size(self.last)?;

        self.rows.resize(self.last.row + 1, Vec::new());
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), Cell::default());
        cells[column] = cell;
        Ok(())
    }
}

fn rows(workbook: &mut Sheets<Bytes>, name: &str) -> Result<Vec<Vec<Cell>>, Failure> {
    if let Sheets::Xlsx(workbook) = workbook {
        return streamed_rows(workbook, name);
    }
    let values = workbook.worksheet_range(name)?;
    let formulas = workbook.worksheet_formula(name).unwrap_or_default();
    let start = spot(values.start().unwrap_or_default());

    let mut filled = Filled::default();
    for (row, column, value) in values.used_cells() {
        let at = Spot { row: start.row + row, column: start.column + column };
        let formula = formulas.get_value((at.row as u32, at.column as u32));
        let is_computed = formula.is_some_and(|formula| !formula.is_empty());
        filled.put(at, Cell { is_computed, ..cell(value) })?;
    }
    Ok(filled.rows)
}

/// A formula that was saved without its result stands as its own text, so as not to pass for a blank.
fn streamed_rows(workbook: &mut Xlsx<Bytes>, name: &str) -> Result<Vec<Vec<Cell>>, Failure> {
    let mut reader = workbook.worksheet_cells_reader(name)?;
    let mut filled = Filled::default();
    while let Some(found) = reader.next_cell_with_formula()? {
        let cell = match (Data::from(found.value), &found.formula) {
            // Such as `B1+1`, for the next day.
            (Data::Empty, Some(formula))
                if formula.ends_with("+1") && filled.has_date_before(spot(found.pos)) =>
            {
                let cell = spot(found.pos).address();
                return Err(format!("the formula in {cell} was saved without its result; open the file in a spreadsheet, and save it again").into());
            }
            (Data::Empty, Some(formula)) => Cell::text(format!("={formula}")),
            (value, _) => cell(&value),
        };
        filled.put(spot(found.pos), Cell { is_computed: found.formula.is_some(), ..cell })?;
    }
    Ok(filled.rows)
}

fn merges(workbook: &mut Sheets<Bytes>, name: &str) -> Result<Vec<Merge>, Failure> {
    let ranges = match workbook {
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(name)?,
        Sheets::Xlsb(workbook) => workbook.merge_cells_by_sheet_name(name)?,
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(name)?,
        Sheets::Ods(_) => Vec::new(),
    };
    let merge = |range: Dimensions| Merge { first: spot(range.start), last: spot(range.end) };
    Ok(ranges.into_iter().map(merge).collect())
}

fn spot((row, column): (u32, u32)) -> Spot {
    Spot { row: row as usize, column: column as usize }
}

fn cell(value: &Data) -> Cell {
    match value {
        Data::Int(number) => Cell::number(number),
        Data::Float(number) => Cell::number(number),
        Data::DateTime(moment) => Cell::text(date_or_time(moment)),
        Data::DateTimeIso(moment) => Cell::text(moment.get(..DATE_LENGTH).unwrap_or(moment)),
        Data::DurationIso(span) => match span.parse::<jiff::SignedDuration>() {
            Ok(span) => Cell::text(time(span.as_mins())),
            Err(_) => Cell::text(span),
        },
        other => Cell::typed(other.to_string().trim()),
    }
}

fn date_or_time(moment: &ExcelDateTime) -> String {
    if moment.is_duration() || moment.as_f64() < 1.0 {
        return time((moment.as_f64() * MINUTES_A_DAY).round() as i64);
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    format!("{year:04}-{month:02}-{day:02}")
}

fn time(minutes: i64) -> String {
    format!("{:02}:{:02}", minutes / 60, minutes % 60)
}
