//! Table 2 of "Omissions in Constraint Acquisition" (Tsouros, Stergiou and Bessiere, CP 2020).

use anyhow::Result;

use crate::program::Program;
use crate::{print_head, print_row};

/// A row's title, learner and teacher.
const ROWS: [(&str, &str, &str); 4] = [
    ("MQuAcq-2", "mquacq2", "Exact"),
    ("OM1, random", "mquacq2-om1", "Fallible(0.2)"),
    ("OM1, gap", "mquacq2-om1", "Ignorant"),
    ("OM2, gap", "mquacq2-om2", "Ignorant"),
];

/// Each column's place in a result, and its decimals.
const COLUMNS: [(&str, usize); 5] = [
    ("/constraints", 0),
    ("/uncertain", 0),
    ("/questions/total", 0),
    ("/questions/unknown", 0),
    ("/seconds", 3),
];

#[rustfmt::skip]
const PAPER: [(&str, [[f64; 5]; 4]); 4] = [
    ("zebra", [
        [61., 0., 494., 0., 9.28], [60., 0., 624., 115., 48.09],
        [49., 0., 534., 135., 33.07], [48., 12., 480., 73., 8.37],
    ]),
    ("murder", [
        [52., 0., 384., 0., 12.70], [52., 0., 484., 101., 51.18],
        [40., 0., 411., 124., 48.87], [39., 17., 397., 78., 11.81],
    ]),
    ("random122", [
        [122., 0., 1031., 0., 37.48], [122., 0., 1464., 294., 139.22],
        [121., 0., 1583., 475., 404.01], [121., 15., 1095., 68., 37.99],
    ]),
    ("rlfap", [
        [125., 0., 1157., 0., 241.10], [125., 0., 1391., 309., 459.71],
        [28., 0., 401., 121., 28.13], [119., 15., 1273., 115., 602.40],
    ]),
];

/// Prints a Markdown table. Each cell is our mean, then the paper's.
pub fn print(program: &Program, seeds: u32) -> Result<()> {
    println!("Ours / the paper's; means over {seeds} seeds.\n");
    print_head(&[
        "Benchmark",
        "Learner",
        "Constraints",
        "Uncertain",
        "Questions",
        "Omissions",
        "Seconds",
    ]);
    for (benchmark, published) in PAPER {
        for ((title, learner, teacher), published) in ROWS.into_iter().zip(published) {
            let teacher = format!("oracle.options.teacher={teacher}");
            let runs = program.run(benchmark, &["--learner", learner, "--set", &teacher], seeds)?;
            let figures = COLUMNS.into_iter().zip(published);
            let figures = figures.map(|((place, decimals), theirs)| match place {
                "/questions/total" => format!("{} / {theirs}", runs.questions()),
                _ => format!("{:.decimals$} / {theirs}", runs.mean(place)),
            });
            print_row([benchmark, title].map(String::from).into_iter().chain(figures));
        }
    }
    Ok(())
}
