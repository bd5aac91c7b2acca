//! What a solution is asked for with.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use querent_config::Solutions;

use crate::absence::Absence;
use crate::change::Change;
use crate::wishes::WishList;

/// By default: any solution of the model as it is, or the cheapest under its own wishes.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Cells to keep. A sheet also gives the days, the people and the layout.
    pub given: Option<Solutions>,
    /// A solution to change as little as can be. A sheet also gives the days, the people and the layout.
    pub mend: Option<Solutions>,
    /// Which sheet is meant, where a file has several: its tab's name, or its number.
    pub sheet: Option<String>,
    /// The roster before this one. Runs, successions and weeks then reach back into it.
    pub after: Option<Solutions>,
    /// Names that the cells of that roster may have, beside the model's own.
    pub former: Vec<String>,
    /// Who cannot work, and when.
    pub absent: Vec<Absence>,
    /// The first day that mending may change. By default it is the first day of any absence.
    pub today: Option<String>,
    /// Beside the model's own.
    pub wishes: Vec<WishList>,
    /// Other days or people than the model has.
    pub change: Change,
    /// Whether to enforce the rules that the model can only guess for those.
    pub guess: bool,
    /// By default [`Self::TO_IMPROVE`] if there is a cost to lower, and otherwise [`Self::TO_FIND`].
    pub time_limit: Option<Duration>,
    /// Another number gives another solution.
    pub variant: u64,
    /// Set from anywhere to take the best so far.
    pub cancelled: Arc<AtomicBool>,
}

impl Request {
    /// How long a person will watch a roster improve.
    pub const TO_IMPROVE: Duration = Duration::from_secs(10);
    /// How long they will wait for one at all.
    pub const TO_FIND: Duration = Duration::from_secs(60);
}
