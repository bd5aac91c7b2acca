//! Class expressions in Manchester syntax. What is printed has to be read back.

#![no_main]

use std::sync::LazyLock;

use querent_ontology::{KnowledgeBase, ShortNames};

libfuzzer_sys::fuzz_target!(|text: &str| {
    static FACTS: LazyLock<KnowledgeBase> = LazyLock::new(|| {
        KnowledgeBase::parse("@prefix : <urn:x#> . :i a :A , :B ; :r :j ; :v 3 .").unwrap()
    });
    if let Ok(concept) = FACTS.names.parse(text) {
        let printed = ShortNames::new(&FACTS.names).manchester(&concept);
        let is_shallow = printed.matches('(').count() < 50;
        assert!(!is_shallow || FACTS.names.parse(&printed).is_ok(), "{printed}");
    }
});
