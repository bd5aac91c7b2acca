//! The merged cells of an OpenDocument workbook, which `calamine` does not give.

use std::error::Error;
use std::io::{BufReader, Cursor};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::table::{Merge, Spot, check_size};

/// For each tab in order; none if `bytes` are of another format. This also refuses a tab that is too large,
/// before its repeated cells are spelled out.
pub fn merges(bytes: &[u8]) -> Result<Vec<Vec<Merge>>, Box<dyn Error>> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Ok(Vec::new()) };
    let Ok(content) = archive.by_name("content.xml") else { return Ok(Vec::new()) };
    let mut reader = Reader::from_reader(BufReader::new(content));

    let mut tabs: Vec<Vec<Merge>> = Vec::new();
    let mut at = Spot::default();
    let mut next_row = 0;
    let mut widest = 0;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        let tag = match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(tabs),
            _ => continue,
        };
        match tag.name().as_ref() {
            b"table:table" => {
                tabs.push(Vec::new());
                widest = 0;
                next_row = 0;
            }
            b"table:table-row" => {
                at = Spot { row: next_row, column: 0 };
                next_row += count(&tag, "table:number-rows-repeated");
            }
            b"table:table-cell" | b"table:covered-table-cell" => {
                let last = Spot {
                    row: at.row + count(&tag, "table:number-rows-spanned") - 1,
                    column: at.column + count(&tag, "table:number-columns-spanned") - 1,
                };
                if let Some(merges) = tabs.last_mut().filter(|_| last != at) {
                    merges.push(Merge { first: at, last });
                }
                at.column += count(&tag, "table:number-columns-repeated");
                if tag.try_get_attribute("office:value-type")?.is_some() {
                    widest = widest.max(at.column - 1);
                    check_size(Spot { row: next_row.saturating_sub(1), column: widest })?;
                }
            }
            _ => {}
        }
    }
}

/// It is 1 unless the attribute says more.
fn count(tag: &BytesStart, attribute: &str) -> usize {
    let found = tag.try_get_attribute(attribute).ok().flatten();
    let count = found.and_then(|it| str::from_utf8(&it.value).ok()?.parse::<u32>().ok());
    count.unwrap_or(1).max(1) as usize
}
