//! The merged cells of an OpenDocument workbook, which `calamine` does not give.

use std::error::Error;
use std::io::{BufReader, Cursor};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::table::{Merge, Spot};

/// For each tab in order.
pub fn merges(bytes: &[u8]) -> Result<Vec<Vec<Merge>>, Box<dyn Error>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut reader = Reader::from_reader(BufReader::new(archive.by_name("content.xml")?));

    let mut tabs: Vec<Vec<Merge>> = Vec::new();
    let mut at = Spot::default();
    let mut next_row = 0;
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
