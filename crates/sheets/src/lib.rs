//! Sheets as people keep them, in CSV or a workbook: the solutions in them, the problem that they
//! suggest, and a solution written back in the same layout.
//!
//! | To | Use |
//! |---|---|
//! | Draft a problem from past sheets | [`suggest`] |
//! | Take past sheets as known solutions of a problem, whatever their days | [`past`], [`solution`] |
//! | Check or fill in a sheet, with its own days and people | [`Sheet`] |
//! | Write a solution | [`Sheet::filled`], [`Page::plain`] |
//! | Take data from a table | [`numbers`], [`marks`] |
//! | Read a table with a row for each thing | [`Records`] |
//!
//! A file is loaded as tables of text (`load`). In those, `find` tells rosters from titles, totals and
//! notes, with no need of a problem. `suggest`, `read` and `write` all work on what it finds (`roster`).
//!
//! ```
//! use querent_sheets::{Blanks, Sheet};
//! use querent_vocabulary::Vocabulary;
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("week.csv");
//! let text = "Name;Mon;Tue\nAnn;E;\nBo;L;E\n";
//! std::fs::write(&path, text)?;
//!
//! let mut vocabulary = Vocabulary::default();
//! for declaration in querent_sheets::suggest(&[path.clone()], None, None)?.declarations {
//!     vocabulary.declare(declaration)?;
//! }
//!
//! let sheet = &Sheet::all(&path, &vocabulary)?[0];
//! assert_eq!(sheet.assignment(&vocabulary, Blanks::Open)?.len(), 3);
//! let roster = sheet.assignment(&vocabulary, Blanks::TimeOff)?;
//! assert_eq!(sheet.filled(&vocabulary, &roster).csv(), text);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod data;
mod days;
mod escape;
mod files;
mod find;
mod load;
mod read;
mod records;
mod roster;
mod sheet;
mod spelling;
mod suggest;
mod table;
mod values;
mod words;
mod write;

pub use data::{group, marks, numbers};
pub use files::{files, is_sheet, is_workbook};
pub use read::{Blanks, Past, past, solution};
pub use records::{Datatype, Records, Typed};
pub use sheet::Sheet;
pub use suggest::{Arrangement, Suggestion, suggest};
pub use values::BLANK;
pub use write::Page;
