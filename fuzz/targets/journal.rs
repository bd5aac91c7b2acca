//! Journals of both halves, replayed as for an export.

#![no_main]

use querent_engine::{Conditions, Plugins};
use querent_fuzz::{briefly, experiment, file};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let problem = if String::from_utf8_lossy(bytes).contains("symbols") {
        r#"Concept(ontology: "zoo/zoo.ttl", example: "pip", epsilon: 0.3)"#
    } else {
        r#"Constraints(variables: [(name: "x", shape: [4], domain: Range(1, 4))])"#
    };
    let journal = Some(file("journal", bytes));
    let plugins = Plugins::bundled();
    experiment(&format!("(problem: {problem})"))
        .unwrap()
        .run_with(Conditions { journal, ..briefly(&plugins) })
        .ok();
});
