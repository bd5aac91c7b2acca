//! The report as one page that loads nothing.

use std::error::Error;

use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::{Chart, NARROW, WIDE};
use super::summary::Summary;

const STYLE: &str = include_str!("page.css");

/// A chart as SVG in two widths, of which the page shows one. Shrinking it would shrink its text.
pub struct Drawing {
    pub wide: String,
    narrow: String,
    /// For those who cannot see it.
    description: String,
}

impl Drawing {
    pub fn of(chart: Chart) -> Result<Self, Box<dyn Error>> {
        let names = chart.series.iter().map(|series| &series.name).filter(|name| !name.is_empty());
        let description = std::iter::once(&chart.title).chain(names).join("; ");
        Ok(Self { wide: chart.svg(WIDE)?, narrow: chart.svg(NARROW)?, description })
    }
}

pub fn page(summary: &Summary, drawings: &[Drawing]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (summary.title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                main {
                    h1 { (summary.title) }
                    p { (summary.tally()) " Figures are means ± standard deviations, over the runs that did not fail." }
                    .charts { @for drawing in drawings { (chart(drawing)) } }
                    (table(summary))
                    @for (error, count) in &summary.errors { pre .failed { (count) " × " (error) } }
                }
                footer { p { "Made by Querent " (summary.builds.join(", ")) } }
            }
        }
    };
    page.into_string()
}

/// The texts in the SVG are escaped already.
fn chart(drawing: &Drawing) -> Markup {
    html! {
        div role="img" aria-label=(drawing.description) {
            .wide { (PreEscaped(&drawing.wide)) }
            .narrow { (PreEscaped(&drawing.narrow)) }
        }
    }
}

/// In a box that scrolls, and takes the focus so that the arrow keys scroll it too.
fn table(summary: &Summary) -> Markup {
    let mut rows = summary.table().into_iter();
    let header = rows.next().unwrap_or_default();
    html! {
        section .scrolls aria-label="Table of results" tabindex="0" {
            p .hint { "Scroll sideways for more columns →" }
            table {
                thead { tr { @for title in header { th scope="col" { (title) } } } }
                tbody {
                    @for (cells, group) in rows.zip(&summary.groups) {
                        tr .failed[group.failures > 0] { @for cell in cells { td { (cell) } } }
                    }
                }
            }
        }
    }
}
