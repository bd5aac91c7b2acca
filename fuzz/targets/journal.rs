//! Journals of both halves, replayed as for an export.

#![no_main]

use querent_engine::{Conditions, Plugins};
use querent_fuzz::{briefly, experiment, file};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let problem = match String::from_utf8_lossy(bytes).contains("symbols") {
        true => r#"Concept(ontology: "zoo/zoo.ttl", example: "pip", epsilon: 0.3)"#,
        false => r#"Constraints(variables: [(name: "x", shape: [4], domain: Range(1, 4))])"#,
    };
    let (journal, plugins) = (Some(file("journal", bytes)), Plugins::bundled());
    experiment(&format!("(problem: {problem})"))
        .unwrap()
        .run_with(Conditions { journal, ..briefly(&plugins) })
        .ok();
});
