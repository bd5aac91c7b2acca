//! A figure over some runs: its mean and its standard deviation.

use std::fmt;

use itertools::Itertools;
use querent_settings::unknown_name;
use serde::{Deserialize, Serialize};

use crate::row::Row;

/// How many significant digits of a mean are shown.
const DIGITS: f64 = 3.0;
/// No more decimals than this are shown, however small the mean.
const MAX_DECIMALS: f64 = 5.0;
/// A deviation up to this comes from rounding, and is not shown.
const ROUNDING_ERROR: f64 = 1e-9;

/// A figure over some runs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The standard deviation of the sample; 0 for one run.
    pub deviation: f64,
}

impl Spread {
    /// Over those of the `rows` that did not fail. `None` if none of them has the figure.
    pub(crate) fn of<'a>(rows: impl IntoIterator<Item = &'a Row>, figure: &str) -> Option<Self> {
        let sound = rows.into_iter().filter(|row| !row.has_failed());
        let values = sound.filter_map(|row| row.figure(figure)).collect_vec();
        if values.is_empty() {
            return None;
        }

        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let degrees_of_freedom = (count - 1.0).max(1.0);
        Some(Self { mean, deviation: (squares / degrees_of_freedom).sqrt() })
    }

    fn decimals(self) -> usize {
        if self.mean.fract() == 0.0 && self.deviation == 0.0 {
            return 0;
        }
        let digits_before_point = self.mean.abs().log10().floor() + 1.0;
        (DIGITS - digits_before_point).clamp(0.0, MAX_DECIMALS) as usize
    }
}

/// To three digits, or to whole numbers.
impl fmt::Display for Spread {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let decimals = self.decimals();
        write!(out, "{:.decimals$}", self.mean)?;
        if self.deviation > ROUNDING_ERROR {
            write!(out, " ± {:.decimals$}", self.deviation)?;
        }
        Ok(())
    }
}

/// Whether any of the `rows` has this figure.
pub fn has_figure(rows: &[&Row], figure: &str) -> bool {
    rows.iter().any(|row| row.figure(figure).is_some())
}

/// Offers the nearest name that there is. If every run has failed, the name may well be right.
pub fn warn_of_unknown_figure(rows: &[&Row], figure: &str) {
    if let Some(row) = rows.iter().find(|row| !row.has_failed()) {
        let names = row.columns().into_keys().filter(|name| row.figure(name).is_some());
        tracing::warn!("{}", unknown_name("figure", figure, names));
    }
}
