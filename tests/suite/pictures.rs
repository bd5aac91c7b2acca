//! The words in which a person is asked about a class, and shown the result.

use itertools::Itertools;
use querent_engine::scene::Card;
use querent_engine::{Question, Refusal};

use crate::support::lesson::{Lesson, PERSON, PREFIXES, start};
use crate::support::{Sandbox, converse};

const LABELLED: &str = r#"
    :Q5 rdfs:label "city" . :C01 rdfs:label "cell" . :C02 rdfs:label "cell" .
    :Brolly rdfs:label "umbrella" . :P1 rdfs:label "can be seen in" .
    :P2 rdfs:label "has mRNA test" . :madeBy rdfs:label "creator" . :P4 rdfs:label "mRNA" .
    :it a :Brolly ; :P1 :rome ; :P2 :one ; :madeBy :two ; :P4 :two ; :livesIn :rome .
    :rome a :Q5 . :one a :C01 ; rdfs:label "twin" . :two a :C02 ; rdfs:label "twin" .
    <http://other.org/two> a :C02 ; rdfs:label "twin" ."#;
const OTTER: &str =
    ":Otter rdfs:subClassOf :Mammal . :it a :Otter ; :eats [ a :Fish ] , [ a :Fly ] .";

fn with(facts: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("o.ttl", format!("{PREFIXES} {facts}"));
    sandbox
}

fn taught(facts: &str, target: &str) -> Lesson {
    Lesson::new(&with(facts), "o.ttl", r#"example: "it""#, target)
}

#[test]
fn an_instance_has_labels_as_written_and_told_apart() {
    let first = taught(LABELLED, "Brolly").pictures.remove(0);
    assert_eq!(
        first.sentences,
        [
            "X: umbrella; can be seen in → A; has mRNA test → B; creator → C; mRNA → C; lives in → A.",
            "A: city.",
            "B: cell (C01).",
            "C: cell (C02)."
        ]
    );
}

#[test]
fn namesakes_are_told_apart_and_can_be_named_as_shown() {
    let individuals = [
        ("twin (one)", "http://example.org/one"),
        ("twin (http://example.org/two)", "http://example.org/two"),
        ("twin (http://other.org/two)", "http://other.org/two"),
    ];
    let classes = [("cell (C02)", "http://example.org/C02"), ("city", "http://example.org/Q5")];
    for (among, things, unclear) in
        [("Individuals", &individuals[..], "twin"), ("Classes", &classes[..], "cell")]
    {
        let sandbox = with(LABELLED);
        sandbox.write(
            "config.ron",
            format!(r#"(problem: Concept(ontology: "o.ttl", among: {among}))"#),
        );
        let run = start(&sandbox);
        run.wait();
        assert!(matches!(run.volunteer(unclear, true), Err(Refusal::Objection(_))));
        for (&(shown, iri), is_typed_as_shown) in things.iter().cartesian_product([true, false]) {
            run.volunteer(if is_typed_as_shown { shown } else { iri }, true).unwrap();
            assert_eq!(run.wait().scene.unwrap().history.last().unwrap().question, shown);
            assert_eq!(run.history().pop().unwrap().exchange.question, Question::Label(iri.into()));
        }
    }
}

#[test]
fn the_facts_of_a_real_thing_have_the_same_names() {
    let sandbox = with(LABELLED);
    let others = r#"["rome", "one", "http://example.org/two", "http://other.org/two"]"#;
    let problem = format!(r#"Concept(ontology: "o.ttl", counterexamples: {others})"#);
    sandbox.write("config.ron", format!("(problem: {problem})"));
    let card = start(&sandbox).wait().scene.unwrap().card;
    let Card::Thing { portrait, .. } = card else { panic!("{card:?}") };
    let facts =
        portrait.all_facts.iter().map(|it| format!("{}: {}", it.key, it.value)).collect_vec();
    for fact in [
        "has mRNA test: twin (one) (cell (C01))",
        "mRNA: twin (http://example.org/two) (cell (C02))",
        "lives in: rome (city)",
    ] {
        assert!(facts.contains(&fact.to_owned()), "{facts:?}");
    }
}

#[test]
fn the_last_screen_starts_with_the_class_expression() {
    let model = taught(LABELLED, "P1 some Q5").model;
    assert_eq!(model, ["'can be seen in' some city", "X: can be seen in → A.", "A: city."]);
    assert_eq!(taught(OTTER, "owl:Thing").model, ["owl:Thing", "Anything is one of them."]);
}

#[test]
fn the_terminal_says_what_has_changed() {
    let sandbox = with(OTTER);
    let problem = r#"Concept(ontology: "o.ttl", example: "it")"#;
    sandbox.write("config.ron", format!("(problem: {problem}, {PERSON})"));
    let mut screens = Vec::new();
    converse(&sandbox, |screen| {
        screens.push(screen.to_owned());
        if screens.len() == 1 { "y" } else { "q" }.into()
    });
    assert!(screens[0].contains("X: Otter") && !screens[0].contains("Since"), "{screens:?}");
    assert!(screens[1].contains("Since the last question:"), "{screens:?}");
    assert!(screens[1].contains("Dropped from X: Otter"), "{screens:?}");
}
