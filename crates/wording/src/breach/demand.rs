//! The end of a sentence about a breach, which says what was asked.

use querent_vocabulary::Interval;

/// How firmly something is asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    Rule,
    Wish,
}

impl Demand {
    /// Such as "the most is 5", or "4 were wanted": the one of `limits` that was passed.
    pub fn limit(self, limits: Interval, is_over: bool) -> String {
        let limit = if is_over { limits.most } else { limits.least }.unwrap_or_default();
        let is_exact = limits.least == limits.most;
        let were = if limit == 1 { "was" } else { "were" };
        match self {
            Self::Rule if is_exact => format!("it must be {limit}"),
            Self::Rule if is_over => format!("the most is {limit}"),
            Self::Rule => format!("the least is {limit}"),
            Self::Wish if is_over && !is_exact && limit != 0 => {
                format!("at most {limit} {were} wanted")
            }
            Self::Wish => format!("{limit} {were} wanted"),
        }
    }

    /// Such as "it must be L", or "the wish was L".
    pub fn value(self, value: &str) -> String {
        match self {
            Self::Rule => format!("it must be {value}"),
            Self::Wish => format!("the wish was {value}"),
        }
    }

    /// For what may be anything else.
    pub fn ban(self) -> &'static str {
        match self {
            Self::Rule => "that is not allowed",
            Self::Wish => "the wish was to avoid that",
        }
    }

    /// Such as "the rule is that they differ".
    pub fn that(self, claim: &str) -> String {
        match self {
            Self::Rule => format!("the rule is that {claim}"),
            Self::Wish => format!("the wish was that {claim}"),
        }
    }
}
