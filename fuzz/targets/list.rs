//! Lists of examples.

#![no_main]

use querent_fuzz::{experiment, file};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let positive = file("pos.txt", bytes);
    let config = format!(
        r#"(problem: Fitting(ontology: "zoo/zoo.ttl", positive: {positive:?}, negative: "zoo/neg.txt"))"#
    );
    experiment(&config).unwrap().check(&querent_engine::Plugins::bundled()).ok();
});
