//! The jobs in a folder, from a person's files to a roster or a class. All that it keeps is in the files that
//! the command line uses. It knows nothing of HTTP.
//!
//! | File | Content |
//! |---|---|
//! | `uploads/` | The files that were brought |
//! | `NAME.ron`, `NAME.journal` | A job's config, and its answers |
//! | `NAME.model.ron`, `NAME.class.ofn` | The rules or the class that were taught |
//! | `NAME.rosters/ID/` | A roster: its `model.ron`, `roster.csv`, `pinned.csv`, `requests.csv` and `absences.ron` |

mod class;
mod desk;
mod folder;
mod job;
mod ontologies;
mod periods;
mod rosters;
mod rules;
mod sheets;
mod teaching;
mod work;
mod worksheet;

pub use class::{ClassView, Members};
pub use desk::{Desk, Download};
pub use folder::{FileEntry, LARGEST_UPLOAD, Overview};
pub use job::{JobEntry, Kind, Stage};
pub use ontologies::NewClass;
pub use periods::{NewRoster, OpenLimit, Period, Started};
pub use rosters::{RosterView, Search, Searched};
pub use rules::{Rules, Whose};
pub use sheets::{Corrections, NewRules, Numbers, Sheets, Understanding};
pub use work::Work;
pub use worksheet::{Absences, Marking};
