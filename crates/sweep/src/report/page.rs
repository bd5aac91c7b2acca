//! The report as one page that loads nothing.

use maud::{DOCTYPE, PreEscaped, html};

use super::summary::Summary;

const STYLE: &str = "body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif; color: #1c2430 }
svg { max-width: 100%; height: auto } table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0.2rem 1.2rem 0.2rem 0; border-bottom: 1px solid #d9dee6; text-align: left }
.failed { color: #b3261e } pre { white-space: pre-wrap }";

/// The `drawings` are SVG, with their texts escaped.
pub fn page(summary: &Summary, drawings: &[String]) -> String {
    let table = summary.table();
    let header = &table[0];
    let rows = &table[1..];

    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (summary.title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { (summary.title) }
                p { (summary.tally()) " Figures are means ± standard deviations, over the runs that did not fail." }
                @for drawing in drawings { figure { (PreEscaped(drawing)) } }
                table {
                    tr { @for title in header { th { (title) } } }
                    @for (cells, group) in rows.iter().zip(&summary.groups) {
                        tr .failed[group.failures > 0] { @for cell in cells { td { (cell) } } }
                    }
                }
                @for (error, count) in &summary.errors { pre .failed { (count) " × " (error) } }
                p { "Made by Querent " (summary.builds.join(", ")) }
            }
        }
    };
    page.into_string()
}
