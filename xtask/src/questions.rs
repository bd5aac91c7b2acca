//! The questions that `guided` asks, by config and teacher.

use anyhow::Result;

use crate::program::Program;
use crate::{print_head, print_row};

/// The first four have a teacher with a gap in its knowledge.
const CONFIGS: [&str; 14] = [
    "zebra",
    "murder",
    "random122",
    "rlfap",
    "sudoku",
    "nurses",
    "exams",
    "queens",
    "golomb",
    "jobshop",
    "ward",
    "knights",
    "tableau",
    "sequence",
];

/// Each column's title, and the fields that it sets.
const COLUMNS: [(&str, &[&str]); 7] = [
    ("`mquacq2`", &["learner=\"mquacq2\""]),
    ("`guided`", &[]),
    ("Rules", &["oracle.options.accepts=[Membership, Partial, Rule]"]),
    ("Presume", &["presume=true"]),
    ("20% unsure", &["oracle.options.teacher=Fallible(0.2)"]),
    ("2% wrong", &["oracle.options.teacher=Careless(0.02)", "error_rate=0.02"]),
    ("Gap", &["oracle.options.teacher=Ignorant"]),
];

/// Prints a Markdown table of means. A cell says how many of its runs were not right.
pub fn print(program: &Program, seeds: u32) -> Result<()> {
    println!("Questions; means over {seeds} seeds.\n");
    print_head(
        &[&["Config", "Constraints"][..], &COLUMNS.map(|(title, _)| title), &["Milliseconds"]]
            .concat(),
    );
    for (number, config) in CONFIGS.into_iter().enumerate() {
        let run = |fields: &[&str]| {
            let fields =
                ["learner=\"guided\"", "oracle.options.teacher=Exact"].iter().chain(fields);
            program.run(
                config,
                &fields.flat_map(|&field| ["--set", field]).collect::<Vec<_>>(),
                seeds,
            )
        };
        let plain = run(&[])?;
        let mut cells = vec![config.to_owned(), format!("{:.0}", plain.mean("/constraints"))];
        for (title, fields) in COLUMNS {
            cells.push(if title == "Gap" && number >= 4 {
                String::new()
            } else {
                run(fields)?.questions()
            });
        }
        print_row(cells.into_iter().chain([format!("{:.0}", plain.mean("/seconds") * 1e3)]));
    }
    Ok(())
}
