//! Where numbers go along one side of a chart.

use std::ops::Range;

use itertools::Itertools;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use plotters::coord::types::RangedCoordf64;

use super::spread::Spread;

/// A linear scale goes this far past its largest value, so that a mark there is not cut off.
const HEADROOM: f64 = 1.04;
/// As many as fit along a side with their labels.
const MAX_TICKS: usize = 8;
/// A tick's label is rounded to this many decimals, which hides the errors of floating point.
const LABEL_DECIMALS: usize = 9;

/// Maps values to places: to themselves, or to their logarithms.
pub struct Scale {
    is_log: bool,
    places: Range<f64>,
}

/// A side of a chart for `plotters`, with its ticks at given places.
pub struct Ticked {
    coordinates: RangedCoordf64,
    ticks: Vec<f64>,
}

impl Scale {
    /// From 0, or between powers of ten if that is wanted and all the `values` are above 0.
    pub fn new(values: impl Iterator<Item = f64>, wants_log: bool) -> Self {
        let (least, most) = values.minmax().into_option().unwrap_or((0.0, 1.0));
        if wants_log && least > 0.0 {
            let places = least.log10().floor()..most.log10().floor() + 1.0;
            return Self { is_log: true, places };
        }

        let end = if most > 0.0 { most * HEADROOM } else { 1.0 };
        Self { is_log: false, places: least.min(0.0)..end }
    }

    /// The place where bars start.
    pub fn start(&self) -> f64 {
        self.places.start
    }

    pub fn place(&self, value: f64) -> f64 {
        let place = if self.is_log { value.log10() } else { value };
        place.max(self.start())
    }

    /// The places one deviation below and above the mean.
    pub fn whisker(&self, spread: Spread) -> [f64; 2] {
        let Spread { mean, deviation } = spread;
        [self.place(mean - deviation), self.place(mean + deviation)]
    }

    pub fn ticked(&self) -> Ticked {
        let ticks = if self.is_log {
            (self.places.start as i32..=self.places.end as i32).map(f64::from).collect()
        } else {
            RangedCoordf64::from(self.places.clone()).key_points(MAX_TICKS)
        };
        Ticked::new(self.places.clone(), ticks)
    }

    /// The value at `place`, with no zeros at the end of its decimals.
    pub fn label(&self, place: f64) -> String {
        let value = if self.is_log { 10_f64.powf(place) } else { place };
        format!("{value:.LABEL_DECIMALS$}").trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}

impl Ticked {
    pub fn new(places: Range<f64>, ticks: Vec<f64>) -> Self {
        Self { coordinates: places.into(), ticks }
    }
}

impl Ranged for Ticked {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        self.coordinates.map(value, limit)
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks.clone()
    }

    fn range(&self) -> Range<f64> {
        self.coordinates.range()
    }
}
