//! Text in a chart. SVG does not wrap it, so that is done here.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::part::{Area, Drawn, Part, Pixel};

/// In pixels. A narrow chart that is shrunk to a screen of 320 still has letters of 11.
const SIZE: f64 = 14.0;
const TITLE_SIZE: f64 = 17.0;
/// The height of a line, by the size of its letters.
const LEADING: f64 = 1.3;
/// `plotters` divides the size of a font by this.
const PLOTTERS_SCALE: f64 = 1.24;
const INK: RGBColor = RGBColor(28, 36, 48);

/// A text in as many lines as it takes.
pub struct Paragraph {
    lines: Vec<String>,
    size: f64,
    is_centred: bool,
}

impl Paragraph {
    pub fn new(text: &str, width: i32) -> Self {
        Self::sized(text, width, SIZE)
    }

    pub fn title(text: &str, width: i32) -> Self {
        Self::sized(text, width, TITLE_SIZE)
    }

    /// In the middle of the area that it is drawn in.
    pub fn centred(self) -> Self {
        Self { is_centred: true, ..self }
    }

    /// Of its longest line.
    pub fn width(&self) -> i32 {
        self.lines.iter().map(|line| width_at(line, self.size)).max().unwrap_or(0)
    }

    pub fn line_height(&self) -> i32 {
        (self.size * LEADING) as i32
    }

    pub fn draw_at(&self, area: &Area, (left, top): Pixel) -> Drawn {
        let (width, _) = area.dim_in_pixel();
        let (x, anchor) =
            if self.is_centred { (width as i32 / 2, HPos::Center) } else { (left, HPos::Left) };
        let style = font_at(self.size).pos(Pos::new(anchor, VPos::Center));

        let mut middle = top + self.line_height() / 2;
        for line in &self.lines {
            area.draw_text(line, &style, (x, middle))?;
            middle += self.line_height();
        }
        Ok(())
    }

    /// A word is only broken if it is longer than a line.
    fn sized(text: &str, width: i32, size: f64) -> Self {
        let fits = |line: &str| width_at(line.trim_end(), size) <= width;
        let mut lines = Vec::new();
        let mut line = String::new();
        for word in text.replace(char::is_control, " ").split_inclusive([' ', '_', '-', '/']) {
            if fits(word) && !fits(&format!("{line}{word}")) {
                lines.push(std::mem::take(&mut line));
            }
            for letter in word.chars() {
                if !fits(&format!("{line}{letter}")) {
                    lines.push(std::mem::take(&mut line));
                }
                line.push(letter);
            }
        }
        if !line.is_empty() {
            lines.push(line);
        }
        Self { lines, size, is_centred: false }
    }
}

impl Part for Paragraph {
    fn height(&self) -> i32 {
        self.lines.len() as i32 * self.line_height()
    }

    fn draw(&self, area: &Area) -> Drawn {
        self.draw_at(area, (0, 0))
    }
}

/// Of all text but titles.
pub fn font() -> TextStyle<'static> {
    font_at(SIZE)
}

/// In that font, and in pixels.
pub fn width(text: &str) -> i32 {
    width_at(text, SIZE)
}

fn font_at(size: f64) -> TextStyle<'static> {
    ("sans-serif", size * PLOTTERS_SCALE).into_font().color(&INK)
}

/// The reader's font is not known, so this leaves room for one as wide as DejaVu Sans.
fn width_at(text: &str, size: f64) -> i32 {
    let ems = |letter: char| match letter {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' => 0.34,
        'f' | 'r' | 't' | '-' | '(' | ')' | '/' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'a'..='z' | '0'..='9' | '_' => 0.64,
        _ if letter.is_ascii() => 0.84,
        _ if letter.is_alphabetic() => 1.1,
        _ => 1.3,
    };
    (text.chars().map(ems).sum::<f64>() * size).ceil() as i32
}
