//! Reads text files and RON as people write them, and says where a mistake is.
//!
//! Configs and plugin options both go through here, so their errors read alike.
//!
//! ```
//! #[derive(serde::Deserialize, Debug)]
//! #[serde(deny_unknown_fields)]
//! struct Options { effort: Option<u32> }
//!
//! assert_eq!(querent_settings::parse::<Options>("(effort: 3)").unwrap().effort, Some(3));
//! let mistake = querent_settings::parse::<Options>("(efort: 3)").unwrap_err();
//! assert!(mistake.message.contains("did you mean `effort`?"));
//! ```

mod edit;
mod located;
mod loose;
mod mistake;
mod notation;
mod outline;
mod source;
mod syntax;
mod tokens;

pub use edit::{set, with_comment};
pub use located::Located;
pub use loose::loose;
pub use mistake::{Mistake, unknown_name};
pub use notation::{parse, reader, write};
pub use outline::position_of;
pub use source::{FileError, Place, Source};
pub use tokens::{compact, strings};
