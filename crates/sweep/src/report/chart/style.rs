//! What tells the series of a chart apart: a colour, a marker and dashes.

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::part::{Area, Drawn, Pixel};

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
    RGBColor(190, 180, 40),
    RGBColor(60, 60, 60),
];
/// Where colours stand for nothing.
const NEUTRAL: RGBColor = RGBColor(122, 136, 158);
/// Steps of this share of the colour wheel never come back to a hue.
const GOLDEN_TURN: f64 = 0.381_966_011_25;
const SATURATION: f64 = 0.7;
const LIGHTNESSES: [f64; 3] = [0.3, 0.55, 0.42];

/// The corners of a disc, a square, two triangles and a diamond, in pixels from their middle.
const MARKERS: [&[Pixel]; 5] = [
    &[(-2, -4), (2, -4), (4, -2), (4, 2), (2, 4), (-2, 4), (-4, 2), (-4, -2)],
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -6), (5, 4), (-5, 4)],
    &[(0, 6), (5, -4), (-5, -4)],
    &[(0, -6), (5, 0), (0, 6), (-5, 0)],
];
const LINE_WIDTH: u32 = 2;
/// The dashes grow by this many pixels each time that the markers start again.
const DASH_STEP: usize = 4;
const DASH_GAP: u32 = 3;

/// No two have both the same marker and the same dashes, so none relies on its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// For the one series of a plot that gives no axis colours.
    Plain,
    /// For the label at this position on the axis that has the colours.
    Nth(usize),
}

impl Style {
    pub(super) fn colour(self) -> RGBAColor {
        let Self::Nth(number) = self else { return NEUTRAL.to_rgba() };
        if let Some(colour) = COLOURS.get(number) {
            return colour.to_rgba();
        }
        let hue = (number as f64 * GOLDEN_TURN).fract();
        HSLColor(hue, SATURATION, LIGHTNESSES[number % LIGHTNESSES.len()]).to_rgba()
    }

    /// Whether its colour is among the few that are enough to know a series by.
    pub(super) fn has_clear_colour(self) -> bool {
        self.number() < COLOURS.len()
    }

    pub(super) fn draw_line(self, area: &Area, path: Vec<Pixel>) -> Drawn {
        let stroke = self.colour().stroke_width(LINE_WIDTH);
        match self.number() / MARKERS.len() * DASH_STEP {
            0 => area.draw(&PathElement::new(path, stroke))?,
            dash => area.draw(&DashedPathElement::new(path, dash as u32, DASH_GAP, stroke))?,
        }
        Ok(())
    }

    pub(super) fn draw_marker(self, area: &Area, (x, y): Pixel) -> Drawn {
        let corners = MARKERS[self.number() % MARKERS.len()].iter();
        let corners: Vec<_> = corners.map(|(right, down)| (x + right, y + down)).collect();
        Ok(area.draw(&Polygon::new(corners, self.colour()))?)
    }

    pub(super) fn number(self) -> usize {
        match self {
            Self::Plain => 0,
            Self::Nth(number) => number,
        }
    }
}
