//! A grid as lines of text.

use itertools::Itertools;
use querent_engine::scene::{Grid, GridRow, Square};
use unicode_width::UnicodeWidthStr;

/// The spaces between two columns.
const GAP: usize = 3;

/// The lines of `grid`, with each square as `show` has it. Past `width` the columns go on below.
pub fn table(grid: &Grid, width: usize, show: impl Fn(&Square) -> String) -> Vec<String> {
    let headings = grid.rows.iter().map(|row| row.heading.clone());
    let side = column([grid.title.clone()].into_iter().chain(headings));

    let mut blocks = Vec::new();
    let mut block = side.clone();
    for (index, heading) in grid.columns.iter().enumerate() {
        let text = |row: &GridRow| row.squares[index].as_ref().map_or("·".into(), &show);
        let next = column([heading.clone()].into_iter().chain(grid.rows.iter().map(text)));
        let used = block[0].width();
        if used + next[0].width() > width && used > side[0].width() {
            blocks.push(std::mem::replace(&mut block, side.clone()));
        }
        append(&mut block, next);
    }
    blocks.push(block);
    trimmed(&blocks.join(&String::new()))
}

/// Rows of one length, with their columns in line.
pub fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let mut lines = vec![String::new(); rows.len()];
    for index in 0..rows.first().map_or(0, Vec::len) {
        append(&mut lines, column(rows.iter().map(|row| row[index].clone())));
    }
    trimmed(&lines)
}

/// Without what a terminal would take for a command.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The texts, printable and padded to one width.
fn column(texts: impl Iterator<Item = String>) -> Vec<String> {
    let texts = texts.map(|text| printable(&text)).collect_vec();
    let width = texts.iter().map(|text| text.width()).max().unwrap_or(0) + GAP;
    texts.iter().map(|text| format!("{text}{}", " ".repeat(width - text.width()))).collect()
}

fn append(lines: &mut [String], column: Vec<String>) {
    for (line, text) in lines.iter_mut().zip(column) {
        line.push_str(&text);
    }
}

fn trimmed(lines: &[String]) -> Vec<String> {
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}
