//! Where numbers go along one side of a chart, and which of them are written there.

use std::ops::Range;

use itertools::Itertools;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use plotters::coord::types::RangedCoordf64;

use super::text;
use crate::report::spread::Spread;

/// The pixels that the labels of a level scale take below it.
pub const LABELS_HEIGHT: i32 = 26;
/// How far the label at its end may stick out.
pub const OVERHANG: i32 = 28;
/// The least pixels between two labels side by side, and between two ticks one above the other.
const BETWEEN_LABELS: i32 = 10;
const BETWEEN_TICKS: i32 = 24;

/// A linear scale goes this far past its largest value, so that a mark there is not cut off.
const HEADROOM: f64 = 1.04;
const MAX_LINEAR_TICKS: usize = 10;
/// How many powers of ten may lie between two ticks. With the last, three ticks span all numbers.
const STRIDES: [i32; 9] = [1, 2, 3, 5, 10, 20, 50, 100, MAX_STRIDE];
const MAX_STRIDE: i32 = 400;
/// A label is rounded to this many decimals of its first digit, which hides the errors of floating point.
const LABEL_DECIMALS: usize = 6;
/// If any label is longer, all have exponents, as nobody can count a row of zeros.
const MAX_PLAIN_LETTERS: usize = 6;

/// Maps values to places: to themselves, or to their logarithms.
pub struct Scale {
    is_log: bool,
    places: Range<f64>,
    ticks: Vec<f64>,
}

/// A side of a chart for `plotters`, with its ticks at given places.
pub struct Ticked {
    coordinates: RangedCoordf64,
    ticks: Vec<f64>,
}

impl Scale {
    /// A level one, of `length` pixels. It is logarithmic if that is wanted and all the `values` are above 0.
    pub fn across(values: impl Iterator<Item = f64>, wants_log: bool, length: i32) -> Self {
        Self::densest(values, wants_log, |scale| {
            scale.has_room(length, scale.widest_label() + BETWEEN_LABELS)
        })
    }

    /// The same, upright.
    pub fn up(values: impl Iterator<Item = f64>, wants_log: bool, length: i32) -> Self {
        Self::densest(values, wants_log, |scale| scale.has_room(length, BETWEEN_TICKS))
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
        Ticked::new(self.places.clone(), self.ticks.clone())
    }

    pub fn label(&self, place: f64) -> String {
        let value = self.value(place);
        let is_short = |&tick: &f64| self.value(tick).to_string().len() <= MAX_PLAIN_LETTERS;
        if value == 0.0 || self.ticks.iter().all(is_short) {
            value.to_string()
        } else {
            format!("{value:e}")
        }
    }

    /// In pixels.
    pub fn widest_label(&self) -> i32 {
        self.ticks.iter().map(|&tick| text::width(&self.label(tick))).max().unwrap_or(0)
    }

    /// What is written beside it, if it measures `name`.
    pub fn caption(&self, name: &str) -> String {
        if self.is_log { format!("{name} (log scale)") } else { name.to_owned() }
    }

    /// The one with the most ticks that `fits`.
    fn densest(
        values: impl Iterator<Item = f64>,
        wants_log: bool,
        fits: impl Fn(&Self) -> bool,
    ) -> Self {
        let finite = values.filter(|value| value.is_finite());
        let (least, most) = finite.minmax().into_option().unwrap_or((0.0, 1.0));
        if wants_log && least > 0.0 {
            let log = |digits: &[f64], stride| Self::log(least, most, digits, stride);
            let powers = STRIDES.into_iter().map(|stride| log(&[1.0], stride));
            let mut scales = std::iter::once(log(&[1.0, 2.0, 5.0], 1)).chain(powers);
            return scales.find(fits).unwrap_or_else(|| log(&[1.0], MAX_STRIDE));
        }

        let linear = |ticks| Self::linear(least, most, ticks);
        (2..=MAX_LINEAR_TICKS).rev().map(linear).find(fits).unwrap_or_else(|| linear(1))
    }

    /// From 0, unless there are values below it.
    fn linear(least: f64, most: f64, max_ticks: usize) -> Self {
        let end = if most > 0.0 { most * HEADROOM } else { 1.0 };
        let places = least.min(0.0)..end;
        let ticks = RangedCoordf64::from(places.clone()).key_points(max_ticks);
        Self { is_log: false, places, ticks }
    }

    /// With ticks at the `digits` times one in `stride` powers of ten. It starts at a tick below `least`, so
    /// that every bar has a length, and ends at a tick too.
    fn log(least: f64, most: f64, digits: &[f64], stride: i32) -> Self {
        let (least, most) = (least.log10(), most.log10());
        let round = |place: f64| (place / f64::from(stride)).floor() as i32;
        let powers = (round(least) - 1..=round(most) + 1).map(|it| it * stride);
        let mut ticks = powers
            .cartesian_product(digits)
            .map(|(power, digit)| f64::from(power) + digit.log10())
            .collect_vec();

        let start = ticks.iter().copied().rfind(|&tick| tick < least).unwrap_or(least);
        let end = ticks.iter().copied().find(|&tick| tick >= most).unwrap_or(most);
        ticks.retain(|tick| (start..=end).contains(tick));
        Self { is_log: true, places: start..end, ticks }
    }

    /// Whether its ticks are at least `apart`, if it is `length` long.
    fn has_room(&self, length: i32, apart: i32) -> bool {
        let least = (self.places.end - self.places.start) * f64::from(apart) / f64::from(length);
        self.ticks.iter().tuple_windows().all(|(one, next)| next - one >= least)
    }

    fn value(&self, place: f64) -> f64 {
        // Adding 0 turns -0 into 0.
        let value = if self.is_log { 10_f64.powf(place) } else { place + 0.0 };
        format!("{value:.LABEL_DECIMALS$e}").parse().unwrap_or(value)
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
