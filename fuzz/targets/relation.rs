//! Relations, and statements as candidates and as known constraints.

#![no_main]

use querent_vocabulary::{BiasBuilder, Declaration, DomainSpec, Network, Vocabulary};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut vocabulary = Vocabulary::default();
    vocabulary.declare(Declaration::new("x", &[2, 2], DomainSpec::Range(-2, 2))).unwrap();
    vocabulary
        .declare(Declaration::new("y", &[], DomainSpec::Values(vec![i64::MIN + 1, i64::MAX])))
        .unwrap();
    vocabulary
        .declare(Declaration::new("s", &[2], DomainSpec::Labels(vec!["A".into(), "B".into()])))
        .unwrap();
    let mut network = Network::new(&vocabulary);
    let mut bias = BiasBuilder::new(&vocabulary);
    network.add(&vocabulary, text).ok();
    for rule in querent_rules::gather(&vocabulary, network.grounds()) {
        rule.statement(&vocabulary);
        querent_wording::sentence(&vocabulary, &rule);
    }
    bias.add_relation(text).or_else(|_| bias.add_candidates(text)).ok();
    bias.build().ok();
});
