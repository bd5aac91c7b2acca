//! A grid as lines of text.

use itertools::Itertools;
use querent_engine::{Cell, Grid};
use unicode_width::UnicodeWidthStr;

/// The lines of `grid`, with each cell as `show` has it. Past `width` the columns go on below.
pub fn table(grid: &Grid, width: usize, show: impl Fn(&Cell) -> String) -> Vec<String> {
    let side = [&grid.title]
        .into_iter()
        .chain(grid.rows.iter().map(|row| &row.0))
        .map(|it| printable(it))
        .collect_vec();
    let columns = grid.columns.iter().enumerate().map(|(column, heading)| {
        let cells = grid.rows.iter().map(|row| row.1[column].as_ref().map_or("·".into(), &show));
        [heading.clone()].into_iter().chain(cells).map(|it| printable(&it)).collect_vec()
    });
    let (mut blocks, mut block) = (Vec::new(), padded(&side));
    for column in columns.map(|column| padded(&column)) {
        let used = block[0].width();
        if used + column[0].width() > width && used > padded(&side)[0].width() {
            blocks.push(std::mem::replace(&mut block, padded(&side)));
        }
        block.iter_mut().zip(column).for_each(|(line, cell)| *line += &cell);
    }
    blocks.push(block);
    blocks.join(&String::new()).iter().map(|line| line.trim_end().to_owned()).collect()
}

/// Rows of one length, with their columns in line.
pub fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let mut lines = vec![String::new(); rows.len()];
    for column in 0..rows.first().map_or(0, Vec::len) {
        let cells = padded(&rows.iter().map(|row| printable(&row[column])).collect_vec());
        lines.iter_mut().zip(cells).for_each(|(line, cell)| *line += &cell);
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// Without what a terminal would take for a command.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn padded(cells: &[String]) -> Vec<String> {
    let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0) + 3;
    cells.iter().map(|cell| format!("{cell}{}", " ".repeat(width - cell.width()))).collect()
}
