//! What the pieces of a chart have in common.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;

/// The colour of the lines behind a plot.
pub const GRID: RGBColor = RGBColor(226, 229, 234);

/// Its coordinates are pixels from its top left corner.
pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Pixel = (i32, i32);
pub type Drawn = Result<(), Box<dyn Error>>;

/// A piece of a chart, laid out for its width.
pub trait Part {
    fn height(&self) -> i32;

    fn draw(&self, area: &Area) -> Drawn;
}
