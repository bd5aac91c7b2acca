//! Invented instances are small enough for a person, though everyone in the data is related.

use itertools::iproduct;

use crate::support::Sandbox;
use crate::support::lesson::{Lesson, PREFIXES};

const GENERATIONS: usize = 5;
const COUPLES: usize = 4;
const EXAMPLE: &str = r#"example: "f1_0""#;

/// Each couple has a daughter and a son, who marry into the neighbouring families.
fn clan(axioms: &str) -> Sandbox {
    let mut text = format!(
        "{PREFIXES} :Mother rdfs:subClassOf :Female . :Father rdfs:subClassOf :Male . {axioms}"
    );
    for (age, couple) in iproduct!(0..GENERATIONS, 0..COUPLES) {
        let wife = format!(":f{age}_{couple}");
        let husband = format!(":m{age}_{couple}");
        text += &format!("{wife} a :Female ; :married {husband} . ");
        text += &format!("{husband} a :Male ; :married {wife} . ");
        if age + 1 == GENERATIONS {
            continue;
        }
        let daughter = format!(":f{}_{couple}", age + 1);
        let son = format!(":m{}_{}", age + 1, (couple + 1) % COUPLES);
        text += &format!("{wife} a :Mother . {husband} a :Father . ");
        text += &format!("{daughter} :hasSibling {son} . {son} :hasSibling {daughter} . ");
        for (parent, child) in iproduct!([&wife, &husband], [&daughter, &son]) {
            text += &format!("{parent} :hasChild {child} . {child} :hasParent {parent} . ");
        }
    }
    let sandbox = Sandbox::new();
    sandbox.write("clan.ttl", text);
    sandbox
}

fn most_things(lesson: &Lesson) -> usize {
    lesson.pictures.iter().map(|picture| picture.nodes.len()).max().unwrap()
}

#[test]
fn questions_are_small_with_an_example_and_without() {
    let targets = [
        "Mother",
        "Female and (hasSibling some Male)",
        "hasChild some (married some Father)",
        "(married some Male) and (hasChild some (hasChild some Male))",
    ];
    for (fields, target) in iproduct!([EXAMPLE, ""], targets) {
        let lesson = Lesson::new(&clan(""), "clan.ttl", fields, target);
        assert_eq!(lesson.result["concept"]["manchester"], target);
        assert!(most_things(&lesson) <= 16, "{target}: {}", most_things(&lesson));
        assert!(lesson.pictures.len() <= 40, "{target}: {}", lesson.pictures.len());
        let mut edges = lesson.pictures.iter().flat_map(|picture| &picture.edges);
        assert!(edges.all(|edge| edge.from != edge.to), "{target}");
    }
}

#[test]
fn a_target_that_no_small_part_has_is_still_learned() {
    let far = "hasChild some (hasChild some (hasChild some (married some Male)))";
    let unreal = "Mother and Father";
    for (fields, target) in [(EXAMPLE, far), ("", far), ("", unreal)] {
        let lesson = Lesson::new(&clan(""), "clan.ttl", fields, target);
        assert_eq!(lesson.result["concept"]["manchester"], target);
    }
}

#[test]
fn a_slip_in_the_search_for_a_start_is_taken_back() {
    let target = "hasChild some (married some Father)";
    for (fields, slip) in iproduct!([EXAMPLE, ""], 0..8) {
        let lesson = Lesson::with_slip(&clan(""), "clan.ttl", fields, target, Some(slip));
        assert_eq!(lesson.result["concept"]["manchester"], target, "at {slip}");
        assert_eq!(lesson.result["status"], "probable", "at {slip}");
    }
}

#[test]
fn samples_are_small_too() {
    let beyond_frontiers = "[ a owl:Restriction ; owl:onProperty :hasChild ; owl:someValuesFrom :Mother ] \
         rdfs:subClassOf :Elder .";
    let target = "Mother and (hasSibling some Male)";
    let fields = format!("{EXAMPLE}, epsilon: 0.1");
    let lesson = Lesson::new(&clan(beyond_frontiers), "clan.ttl", &fields, target);
    assert_eq!(lesson.result["concept"]["manchester"], target);
    assert_eq!(lesson.result["guarantee"]["epsilon"], 0.1);
    assert!(most_things(&lesson) <= 16, "{}", most_things(&lesson));
}

#[test]
fn a_journal_is_resumed_with_the_questions_that_it_began_with() {
    let target = "Female and (hasSibling some Male)";
    let sandbox = clan("");
    assert!(!Lesson::new(&sandbox, "clan.ttl", EXAMPLE, target).pictures.is_empty());
    assert_eq!(Lesson::new(&sandbox, "clan.ttl", EXAMPLE, target).pictures, []);

    // A program is asked about the whole example, as a person was by earlier releases.
    let sandbox = clan("");
    let oracle =
        format!(r#"(plugin: "concept", options: (target: "{target}", accepts: [Membership]))"#);
    let problem = format!(r#"Concept(ontology: "clan.ttl", {EXAMPLE})"#);
    sandbox.write("old.ron", format!("(problem: {problem}, oracle: {oracle}, error_rate: 0.01)"));
    sandbox.querent(&["run", "old.ron", "--journal", "config.journal", "--json"]).json(0);
    let first = &sandbox.json_lines("config.journal")[1]["question"]["instance"];
    assert!(first["roles"].as_array().unwrap().len() > 100, "{first}");

    let resumed = Lesson::new(&sandbox, "clan.ttl", EXAMPLE, target);
    assert_eq!(resumed.pictures, []);
    assert_eq!(resumed.result["concept"]["manchester"], target);
}
