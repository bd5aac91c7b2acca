//! Draws a chart as SVG that stands alone: its title, its legend, and bars or lines.
//!
//! The parts lie one below another and their texts wrap, so a chart has any width and grows in height.

mod bars;
mod content;
mod legend;
mod lines;
mod part;
mod scale;
mod style;
mod text;

use std::error::Error;

use plotters::prelude::*;

use self::bars::Bars;
pub use self::content::{Chart, Kind, Point, Series};
use self::legend::Legend;
use self::lines::Lines;
use self::part::{Area, Drawn, Part};
pub use self::style::Style;
use self::text::Paragraph;

/// The width of a chart on a phone, in pixels.
pub const NARROW: i32 = 350;
/// Its width elsewhere.
pub const WIDE: i32 = 600;
/// Around a chart, and between its parts.
const MARGIN: i32 = 6;

impl Chart {
    pub fn svg(&self, width: i32) -> Result<String, Box<dyn Error>> {
        let parts = self.parts(width - 2 * MARGIN);
        let height = MARGIN + parts.iter().map(|part| part.height() + MARGIN).sum::<i32>();

        let mut svg = String::new();
        let backend = SVGBackend::with_string(&mut svg, (width as u32, height as u32));
        stack(&parts, backend.into_drawing_area())?;
        Ok(svg)
    }

    /// From the top down.
    fn parts(&self, width: i32) -> Vec<Box<dyn Part + '_>> {
        let mut parts: Vec<Box<dyn Part>> = vec![
            Box::new(Paragraph::title(&self.title, width)),
            Box::new(Legend::new(self, width)),
        ];
        match &self.kind {
            Kind::Bars { categories } => {
                let bars = Bars::new(self, categories, width);
                let below = Paragraph::new(&bars.scale.caption(&self.y_name), width).centred();
                parts.push(Box::new(bars));
                parts.push(Box::new(below));
            }
            Kind::MarkedLines | Kind::Curves => {
                let lines = Lines::new(self, width);
                let above = Paragraph::new(&lines.up.caption(&self.y_name), width);
                let below = Paragraph::new(&lines.across.caption(&self.x_name), width).centred();
                parts.push(Box::new(above));
                parts.push(Box::new(lines));
                parts.push(Box::new(below));
            }
        }
        parts
    }
}

/// The SVG is complete once `whole` is dropped.
fn stack(parts: &[Box<dyn Part + '_>], whole: Area) -> Drawn {
    whole.fill(&WHITE)?;
    let mut rest = whole.margin(MARGIN, 0, MARGIN, MARGIN);
    for part in parts {
        part.draw(&rest.split_vertically(part.height()).0)?;
        rest = rest.margin(part.height() + MARGIN, 0, 0, 0);
    }
    Ok(())
}
