//! How much a wish matters, as a choice that spares a person the inventing of a number.

use querent_oracle::Wished;
use serde::Serialize;

/// One of the choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Importance {
    /// It follows "it matters".
    pub name: &'static str,
    /// The weight of such a wish.
    pub weight: i64,
    /// Whether it is taken unless the person picks another.
    pub is_default: bool,
}

impl Importance {
    /// What is asked.
    pub const PROMPT: &str =
        "How much does this wish matter? What breaks only wishes is still acceptable.";

    /// In rising order. Ten breaches of one cost as much as one breach of the next.
    pub const ALL: [Self; 3] =
        [Self::new("a little", 1), Self::new("somewhat", 10), Self::new("a lot", 100)];

    /// Such as "matters a lot". A program may have given a weight that is none of the choices.
    pub fn describe(weight: i64) -> String {
        match Self::ALL.iter().find(|it| it.weight == weight) {
            Some(importance) => format!("matters {}", importance.name),
            None => format!("weight {weight}"),
        }
    }

    const fn new(name: &'static str, weight: i64) -> Self {
        Self { name, weight, is_default: weight == Wished::DEFAULT_WEIGHT }
    }
}
