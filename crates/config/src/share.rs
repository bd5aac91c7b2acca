//! An error or a chance that a user allows.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A number between 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Share(f64);

impl Share {
    /// The default error.
    pub const EPSILON: Self = Self(0.1);
    /// The default chance that a guarantee fails.
    pub const DELTA: Self = Self(0.05);
    /// Sample sizes grow with the inverse, and have to stay countable.
    const LEAST: f64 = 1e-9;

    /// The number.
    pub fn get(self) -> f64 {
        self.0
    }
}

impl TryFrom<f64> for Share {
    type Error = &'static str;

    fn try_from(share: f64) -> Result<Self, Self::Error> {
        if (Self::LEAST..1.0).contains(&share) {
            Ok(Self(share))
        } else {
            Err("expected a number from 1e-9 to below 1")
        }
    }
}

impl From<Share> for f64 {
    fn from(share: Share) -> Self {
        share.get()
    }
}

impl FromStr for Share {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}
