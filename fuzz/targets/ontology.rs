//! Ontologies in every format, through the mapping to axioms and the reasoner.

#![no_main]

use querent_ontology::{KnowledgeBase, Reasoner};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(knowledge) = KnowledgeBase::parse(text) {
        let everyone: Vec<_> = knowledge.names.all().collect();
        Reasoner::new(&knowledge, &querent_ontology::never_stop())
            .map(|reasoner| {
                reasoner.world(&knowledge, &everyone, false, &querent_ontology::never_stop())
            })
            .ok();
    }
});
