//! A page as a workbook that is easy to read.

use itertools::iproduct;
use rust_xlsxwriter::{
    Color, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError,
};

use super::page::{Field, Page, Role};

const WEEKEND_COLOUR: Color = Color::RGB(0xE7_E6E6);
/// It is as wide as `2027-09-30`.
const DATE_FORMAT: &str = "ddd d mmm";
/// In characters. A long note does not widen its column further.
const MAX_WIDTH: usize = 40;
const MARGIN: usize = 2;
/// With more rows or columns frozen, a small screen could not scroll to the rest.
const MAX_FROZEN: usize = 8;

pub fn bytes(page: &Page) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let tab = workbook.add_worksheet();
    // Another format may allow a name that this one does not.
    if page.name.as_ref().is_none_or(|name| tab.set_name(name).is_err()) {
        tab.set_name("Roster")?;
    }

    let mut widths = vec![0; page.width()];
    let mut first_value = None;
    for (row, fields) in page.rows.iter().enumerate() {
        let is_title =
            fields.iter().filter(|it| !it.cell.text.is_empty() || it.role != Role::Other).count()
                == 1;
        for (column, field) in fields.iter().enumerate().take(widths.len()) {
            write(tab, page, row, column, field)?;
            if field.role == Role::Value {
                first_value.get_or_insert((row, column));
            }
            if !is_title && field.more_columns == 0 {
                widths[column] = width(field).max(widths[column]);
            }
        }
    }

    for (column, width) in (0..).zip(widths) {
        tab.set_column_width(column, (width.min(MAX_WIDTH) + MARGIN) as f64)?;
    }
    if let Some((row, column)) = first_value {
        let frozen = |count: usize| if count <= MAX_FROZEN { count as u16 } else { 0 };
        tab.set_freeze_panes(frozen(row).into(), frozen(column))?;
    }
    workbook.save_to_buffer()
}

/// A text is written as a string, which no spreadsheet runs.
fn write(
    tab: &mut Worksheet,
    page: &Page,
    row: usize,
    column: usize,
    field: &Field,
) -> Result<(), XlsxError> {
    let is_merged = is_merged(page, row, column);
    let too_far = |_| XlsxError::RowColumnLimitError;
    let last_row = u32::try_from(row + field.more_rows).map_err(too_far)?;
    let last_column = u16::try_from(column + field.more_columns).map_err(too_far)?;
    let (row, column) = (row as u32, column as u16);

    let format = format(field);
    if is_merged {
        tab.merge_range(row, column, last_row, last_column, "", &format)?;
    }
    let cell = &field.cell;
    let date = cell.date().and_then(|_| ExcelDateTime::parse_from_str(&cell.text).ok());
    if let Some(date) = date {
        let pattern = if field.role == Role::Heading { DATE_FORMAT } else { "yyyy-mm-dd" };
        tab.write_datetime_with_format(row, column, date, &format.set_num_format(pattern))?;
    } else if let Some(number) =
        cell.text.parse::<f64>().ok().filter(|it| cell.is_number && it.to_string() == cell.text)
    {
        tab.write_number_with_format(row, column, number, &format)?;
    } else if !cell.text.is_empty() || field.role != Role::Other {
        tab.write_string_with_format(row, column, &cell.text, &format)?;
    }
    Ok(())
}

/// A merge stays only while it hides nothing.
fn is_merged(page: &Page, row: usize, column: usize) -> bool {
    let Field { more_rows, more_columns, .. } = page.rows[row][column];
    let is_free = |(row, column): (usize, usize)| {
        let field = page.rows.get(row).and_then(|fields| fields.get(column));
        field.is_none_or(|it| it.cell.text.is_empty() && it.role != Role::Value)
    };
    more_rows + more_columns > 0
        && iproduct!(row..=row + more_rows, column..=column + more_columns).skip(1).all(is_free)
}

fn format(field: &Field) -> Format {
    let mut format = match field.role {
        Role::Other => Format::new(),
        Role::Heading => Format::new().set_bold().set_border(FormatBorder::Thin),
        Role::Value => Format::new().set_align(FormatAlign::Center).set_border(FormatBorder::Thin),
    };
    if field.is_weekend {
        format = format.set_background_color(WEEKEND_COLOUR);
    }
    if field.cell.text.contains('\n') {
        format = format.set_text_wrap();
    }
    format
}

fn width(field: &Field) -> usize {
    field.cell.text.lines().map(|line| line.chars().count()).max().unwrap_or(0)
}
