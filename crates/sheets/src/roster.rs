//! What a table is understood to hold. Suggesting, reading and writing all start from this.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use querent_settings::FileError;

use crate::table::{Spot, Table};
use crate::words::names;

/// What stands between the shifts of someone who has two on one day.
pub const BOTH: &str = "+";

/// One solution with two axes. If it has days, they run across: the table is turned where they do not.
#[derive(Clone, Debug)]
pub struct Roster {
    pub table: Arc<Table>,
    /// The cell above the headings of the rows.
    pub corner: Spot,
    /// Dates are in order, and written as `2027-02-04`.
    pub across: Vec<Heading>,
    pub has_days: bool,
    pub down: Vec<Heading>,
    /// The cells that are not blank.
    pub entries: Vec<Entry>,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub struct Heading {
    pub text: String,
    pub spot: Spot,
}

/// A value as it is written, and the indices of its headings.
#[derive(Clone, Debug)]
pub struct Entry {
    pub across: usize,
    pub down: usize,
    pub text: String,
    pub spot: Spot,
}

/// How a roster lies in its table.
#[derive(Clone, Debug)]
pub enum Form {
    /// A cell for each pair of headings.
    Cells(Frame),
    /// The same, with no headings written.
    Bare(Frame),
    /// A row for each of the `shifts`, with people's names in the cells. The roster has a row for each person.
    Names { frame: Frame, shifts: Vec<Heading> },
    /// A row for each day, shift and person.
    List(List),
}

/// What is around the cells of a grid.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// Its part of the table, with its titles.
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    pub header: Range<usize>,
    pub other_rows: Vec<Aside>,
    pub other_columns: Vec<Aside>,
    /// A title that gives the dates, if its own part of the table does not.
    pub lacking_title: Option<String>,
}

/// A row or a column that is not of the roster itself.
#[derive(Clone, Debug)]
pub struct Aside {
    pub index: usize,
    pub heading: String,
    /// Whether it is worked out from the roster.
    pub is_total: bool,
}

/// The parts of a long table.
#[derive(Clone, Debug)]
pub struct List {
    /// The columns that tell the day.
    pub days: Vec<usize>,
    /// The columns with the roster's `down` headings: people, as a rule.
    pub keys: Vec<usize>,
    /// The column with its values.
    pub value: usize,
    pub other_columns: Vec<Aside>,
    /// The rows of each day.
    pub rows: Vec<Vec<usize>>,
}

/// That someone has some value on a day.
pub struct Mention<'a> {
    pub across: usize,
    pub name: &'a str,
    pub value: &'a str,
    pub spot: Spot,
}

impl Roster {
    /// A grid, whose headings are at their rows and columns.
    pub fn grid(
        table: &Arc<Table>,
        corner: Spot,
        across: Vec<Heading>,
        down: Vec<Heading>,
        form: Form,
    ) -> Self {
        let mut entries = Vec::new();
        for ((row, side), (column, top)) in
            iproduct!(down.iter().enumerate(), across.iter().enumerate())
        {
            let spot = Spot { row: side.spot.row, column: top.spot.column };
            let text = table.shown(spot.row, spot.column);
            if !text.is_empty() {
                entries.push(Entry { across: column, down: row, text: text.to_owned(), spot });
            }
        }
        Self { table: table.clone(), corner, across, has_days: false, down, entries, form }
    }

    /// This grid, with its rows taken for shifts and its cells for names. A cell that `is_one_name` is not split.
    pub fn by_name(&self, is_one_name: impl Fn(&str) -> bool) -> Self {
        let Form::Cells(frame) = &self.form else { return self.clone() };
        let form = Form::Names { frame: frame.clone(), shifts: self.down.clone() };
        let mentions = self.entries.iter().flat_map(|entry| {
            let value = self.shift(&self.down, entry.down);
            let mention =
                move |name| Mention { across: entry.across, name, value, spot: entry.spot };
            split(&entry.text, &is_one_name).into_iter().map(mention)
        });
        Self { form, ..self.clone() }.with_mentions(mentions)
    }

    /// With a row for each name.
    pub fn with_mentions<'a>(self, mentions: impl IntoIterator<Item = Mention<'a>>) -> Self {
        let mut people = IndexMap::new();
        let mut by_cell: IndexMap<_, Vec<Mention>> = IndexMap::new();
        for mention in mentions {
            let person = people.entry(mention.name);
            let down = person.index();
            person.or_insert(mention.spot);
            by_cell.entry((mention.across, down)).or_default().push(mention);
        }

        let entry = |((across, down), all): ((usize, usize), Vec<Mention>)| {
            let values = all.iter().map(|it| it.value).filter(|value| !value.is_empty());
            Entry { across, down, text: values.sorted().dedup().join(BOTH), spot: all[0].spot }
        };
        let entries = by_cell.into_iter().map(entry).filter(|it| !it.text.is_empty()).collect();
        let heading = |(name, spot): (&str, Spot)| Heading { text: name.to_owned(), spot };
        Self { down: people.into_iter().map(heading).collect(), entries, ..self }
    }

    /// The shift of one of the rows `shifts`, which is that of the row above if it names none.
    pub fn shift(&self, shifts: &[Heading], index: usize) -> &str {
        let written =
            shifts[..=index].iter().map(|it| self.table.shown(it.spot.row, it.spot.column));
        written.rev().find(|text| !text.is_empty()).unwrap_or_default()
    }

    /// Whether it only names those who work, so that a day off is not written.
    pub fn lists_names(&self) -> bool {
        matches!(self.form, Form::Names { .. } | Form::List(_))
    }

    pub fn frame(&self) -> Option<&Frame> {
        match &self.form {
            Form::Cells(frame) | Form::Bare(frame) | Form::Names { frame, .. } => Some(frame),
            Form::List(_) => None,
        }
    }

    pub fn other_columns(&self) -> &[Aside] {
        match &self.form {
            Form::List(list) => &list.other_columns,
            _ => self.frame().map_or(&[], |frame| &frame.other_columns),
        }
    }

    pub fn other_rows(&self) -> &[Aside] {
        self.frame().map_or(&[], |frame| &frame.other_rows)
    }

    pub fn corner_text(&self) -> &str {
        self.table.shown(self.corner.row, self.corner.column)
    }

    /// A mistake in the roster as a whole.
    pub fn error(&self, cause: impl Into<String>) -> FileError {
        self.table.error(self.corner, cause)
    }
}

pub fn texts(headings: &[Heading]) -> Vec<String> {
    headings.iter().map(|heading| heading.text.clone()).collect()
}

/// The names in a cell. A dash is nobody.
pub fn split(text: &str, is_one_name: impl Fn(&str) -> bool) -> Vec<&str> {
    let within = |part| if is_one_name(part) { vec![part] } else { names(part).collect() };
    let parts = text.split([';', '\n']).map(str::trim).flat_map(within);
    parts.filter(|name| name.contains(char::is_alphanumeric)).collect()
}
