//! A model that one keeps: its file, and all that is done with it. It knows nothing of learning.
//!
//! ```
//! use querent_config::{Source, Wish};
//! use querent_model::{Model, Outcome, Request, WishList};
//!
//! let text = r#"(
//!     format: 1,
//!     variables: [(name: "x", shape: [3], domain: Range(1, 3))],
//!     rules: ["all_different(x)"],
//! )"#;
//! let model = Model::read(&Source::new("x.model.ron", text))?;
//!
//! let wishes = vec![Wish::new("x[0] == 3", 2), Wish::new("x[1] == 3", 5)];
//! let request = Request { wishes: vec![WishList::Listed(wishes)], ..Request::default() };
//! let Outcome::Solved(solved) = model.solve(&request, &|_| {})? else { panic!() };
//! assert_eq!((solved.cost, solved.optimal), (Some(2), Some(true)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod absence;
mod adapt;
mod basis;
mod before;
mod change;
mod check;
mod conditions;
mod demands;
mod edit;
mod error;
mod example;
mod explain;
mod export;
mod file;
mod form;
mod guess;
mod latest;
mod leave;
mod listing;
mod mend;
mod model;
mod outcome;
mod people;
mod replace;
mod request;
mod resize;
mod review;
mod save;
mod seam;
mod sheets;
mod solve;
mod wishes;

pub use absence::Absence;
pub use adapt::Adapted;
pub use basis::{Basis, Support};
pub use change::Change;
pub use check::{Checking, Inspection};
pub use edit::{Edit, New, Old, Timing, wishes_without, without};
pub use error::Error;
pub use example::Example;
pub use explain::Explanation;
pub use form::Form;
pub use guess::Guess;
pub use latest::Latest;
pub use listing::{FROM_EARLIER, Listed, Place};
pub use model::{Model, Standing};
pub use outcome::{Clash, Outcome, Solved, Unmet};
pub use querent_export::Format;
pub use querent_planning::Progress;
pub use querent_sheets::Page;
pub use querent_wording::Breach;
pub use replace::{keep_aside, replace};
pub use request::Request;
pub use review::Review;
pub use wishes::{WishList, check as check_wishes, statements as wish_statements};
