//! Ontologies in every format, through the mapping to axioms and the reasoner.

#![no_main]

use querent_ontology::{KnowledgeBase, Reasoner};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(knowledge) = KnowledgeBase::parse(text) {
        let everyone: Vec<_> = knowledge.names.all().collect();
        Reasoner::new(&knowledge).map(|reasoner| reasoner.world(&knowledge, &everyone, false)).ok();
    }
});
