//! CSV as spreadsheets and people write it: the solutions in it, and the problem that it suggests.
//!
//! A sheet has a solution in each row, under a header of variables, or else in each grid, with
//! headings across the top and down the side. The caller reads the files, and places a mistake in
//! its file by the offset.
//!
//! ```
//! use querent_vocabulary::{Network, Vocabulary};
//!
//! let text = "start,end\n1,3\n2,5\n";
//! let mut vocabulary = Vocabulary::default();
//! for declaration in querent_sheets::suggest(&[text], None, None).unwrap() {
//!     vocabulary.declare(declaration).unwrap();
//! }
//!
//! let known = Network::new(&vocabulary);
//! assert_eq!(querent_sheets::solutions(text, &vocabulary, &known).unwrap().len(), 2);
//! ```

mod files;
mod read;
mod row;
mod suggest;
mod table;
mod values;

pub use files::files;
pub use read::{solution, solutions};
pub use suggest::{Arrangement, suggest};
