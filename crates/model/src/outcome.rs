//! What solving comes to.

use querent_sheets::Page;
use querent_vocabulary::Assignment;
use querent_wording::scene::Grid;
use serde::Serialize;

use crate::example::Example;

/// It serialises as the JSON that `querent solve --json` prints.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Outcome {
    Solved(Box<Solved>),
    Impossible(Clash),
}

/// A solution, and how good it is.
#[derive(Clone, Debug, Serialize)]
pub struct Solved {
    /// It keeps every rule, and every given cell.
    pub solution: Example,
    /// Of the wishes that it does not meet, if there are wishes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<i64>,
    /// Whether it is proved that no solution is cheaper. After mending: that none has fewer changes, and that none
    /// with as few is cheaper.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<bool>,
    /// Proved: no solution costs less. After mending, that is of those with no more changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<i64>,
    /// The wishes that it does not meet, the dearest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unmet: Option<Vec<Unmet>>,
    /// After mending: each cell that differs, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<String>>,
    /// Where it breaks a rule that an absence excuses.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub excused: Vec<String>,
    /// What was taken to differ from the model, and what was guessed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The solution, on the variables for its days and people.
    #[serde(skip)]
    pub values: Assignment,
    /// The solution, to draw.
    #[serde(skip)]
    pub grids: Vec<Grid>,
    /// The solution in the layout of the sheet that was given, to write.
    #[serde(skip)]
    pub page: Page,
}

/// A wish that is not met.
#[derive(Clone, Debug, Serialize)]
pub struct Unmet {
    /// How the solution differs from it.
    pub text: String,
    /// What that costs.
    pub cost: i64,
}

/// Rules and cells that no solution keeps together. That much is proved.
#[derive(Clone, Debug, Serialize)]
pub struct Clash {
    /// The rules, and then the cells, in sentences.
    pub clash: Vec<String>,
    /// Whether it is proved that each of them is needed for it.
    pub minimal: bool,
    /// Whether it is proved that no clash has fewer constraints and cells.
    pub smallest: bool,
    /// What was taken to differ from the model, and what was guessed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}
