//! What is on the screen, and what a person can say to it.

use querent_oracle::Answer;
use querent_vocabulary::Interval;
use serde::{Deserialize, Serialize};

use super::grids::Grid;
use super::picture::Picture;
use super::portrait::Portrait;

/// All that there is to show.
#[derive(Clone, Debug, Serialize)]
pub struct Scene {
    /// The question.
    pub card: Card,
    /// Whether it was answered before, and is asked again to guard against a slip.
    pub is_check: bool,
    /// About how many questions are left.
    pub left: usize,
    /// The answers that count, in order.
    pub history: Vec<Past>,
    /// What is known so far, in plain words.
    pub model: Vec<String>,
    /// At the end: what the result does not promise.
    pub caveats: Vec<String>,
    /// Whether the person can name a member that is missing, or one too many.
    pub can_name: bool,
    /// What the last undo or change did, until the next answer.
    pub notice: Option<String>,
}

/// A question, or why there is none.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Card {
    Assignment {
        prompt: &'static str,
        grids: Vec<Grid>,
        /// Whether a "no" may come with the squares that are wrong together.
        can_point: bool,
    },
    /// Any statement to say yes or no to. Its `text` has no full stop.
    Sentence {
        prompt: &'static str,
        text: String,
        /// Whether [`Reply::Wish`] is a reply too.
        can_wish: bool,
    },
    /// Its replies are [`Reply::Limits`], [`Reply::Wish`], "no" for no rule, and "I don't know".
    Limits {
        prompt: &'static str,
        text: String,
        /// How weekends have differed from the other days, if they have.
        remark: Option<String>,
        /// Those that can be given limits of their own.
        subsets: Vec<SubsetOffer>,
        /// What was wrong with the limits that were just given.
        objection: Option<String>,
    },
    Instance {
        prompt: &'static str,
        picture: Picture,
    },
    /// A real individual or class, which may belong.
    Thing {
        prompt: &'static str,
        portrait: Portrait,
    },
    /// The next question is not ready.
    Waiting {
        prompt: &'static str,
    },
    /// There are no more questions. An answer can still be changed.
    End {
        prompt: String,
    },
}

/// How the questions came to an end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The learner has a result.
    Finished,
    /// No model agrees with the answers.
    Contradictory,
    /// The learner cannot go on, for this reason.
    Stuck(String),
}

/// Some of a question's quantities, such as those of one person, which can be set apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SubsetOffer {
    /// Such as "Ann".
    pub name: String,
    /// What the past solutions show of them.
    pub so_far: String,
}

/// An answer that was given.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Past {
    pub number: u64,
    pub question: String,
    pub answer: Answer,
    /// The cells that were marked with a "no", in words.
    pub marked: Option<String>,
    /// Whether the answer, which is then "no", stands for "only a wish".
    pub is_wish: bool,
    /// Whether it can be changed to a wish.
    pub can_wish: bool,
}

/// What a person says to a card.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Reply {
    /// With a "no" may come the ids of the squares that are wrong together.
    Answer {
        answer: Answer,
        #[serde(default)]
        culprits: Vec<u32>,
    },
    /// The limits for all, and those of the subsets that are set apart.
    Limits {
        common: Interval,
        #[serde(default)]
        apart: Vec<Apart>,
    },
    /// It is only a wish, with the weight of an [`Importance`](super::Importance). A form gives its
    /// limits too.
    Wish {
        weight: i64,
        #[serde(default)]
        common: Interval,
        #[serde(default)]
        apart: Vec<Apart>,
    },
}

/// The limits of a subset that is set apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Apart {
    /// Its position on the card.
    pub subset: usize,
    /// In place of the common ones.
    pub limits: Interval,
}

impl Card {
    /// For while the learner thinks.
    pub const WAITING: Self = Self::Waiting { prompt: "Working out the next question…" };

    /// What it asks or tells the person.
    pub fn prompt(&self) -> &str {
        match self {
            Self::Assignment { prompt, .. }
            | Self::Sentence { prompt, .. }
            | Self::Limits { prompt, .. }
            | Self::Instance { prompt, .. }
            | Self::Thing { prompt, .. }
            | Self::Waiting { prompt } => prompt,
            Self::End { prompt } => prompt,
        }
    }

    /// For when the questions are over.
    pub fn end(ending: &Ending) -> Self {
        let prompt = match ending {
            Ending::Finished => "That was the last question.".into(),
            Ending::Contradictory => {
                "No model agrees with all of these answers. One of them may be a slip.".into()
            }
            Ending::Stuck(reason) => format!("It cannot go on with these answers: {reason}."),
        };
        Self::End { prompt }
    }
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self::Answer { answer, culprits: Vec::new() }
    }
}
