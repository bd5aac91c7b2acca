//! Classes that are taught by labels on real things.

use std::collections::BTreeSet;

use querent_engine::scene::{Card, Portrait};
use querent_engine::{Answer, Experiment, Options, Phase, Question, Refusal, Run, Source};
use serde_json::{Value, json};

use crate::support::{Sandbox, converse, root};

const NUTTY: [&str; 6] =
    ["almondCake", "baklava", "figsWithYoghurt", "hazelnutBrownie", "pecanPie", "praline"];
const TARGET: &str = "Dessert and (contains some Nut)";

/// With the menu, and the tutorial's draft as `config.ron`.
fn bistro() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("menu.ttl", std::fs::read(root().join("configs/bistro/menu.ttl")).unwrap());
    std::fs::remove_file(sandbox.path("config.ron")).unwrap();
    let init = sandbox.querent(&["init", "menu.ttl", "--example", "baklava", "-o", "config.ron"]);
    assert_eq!(init.code, 0, "{init:?}");
    sandbox
}

fn start(sandbox: &Sandbox) -> Run {
    let source = Source::read(&sandbox.path("config.ron")).unwrap();
    Experiment::new(source).unwrap().start(Options::default())
}

fn local_name(iri: &str) -> &str {
    iri.rsplit('#').next().unwrap()
}

fn among(members: &[&str], name: &str) -> Answer {
    if members.contains(&name) { Answer::Yes } else { Answer::No }
}

/// Answers by local names until the questions end. Gives how many there were.
fn teach(run: &Run, mut answer: impl FnMut(&str) -> Answer) -> usize {
    let mut count = 0;
    while let Phase::Asking { turn, question } = run.wait().phase {
        let Question::Label(iri) = &*question else { panic!("{question:?}") };
        run.reply(turn, answer(local_name(iri)).into()).unwrap();
        count += 1;
    }
    count
}

fn finish(run: Run) -> Value {
    run.leave();
    json!(run.finish().unwrap())
}

fn members(result: &Value) -> BTreeSet<&str> {
    let iris = result["members"].as_array().unwrap();
    iris.iter().map(|iri| local_name(iri.as_str().unwrap())).collect()
}

fn simulated(sandbox: &Sandbox, problem: &str, target: &str) -> Value {
    let oracle = format!(r#"(plugin: "concept", options: (target: {target:?}, accepts: [Label]))"#);
    sandbox.write("config.ron", format!("(problem: Concept({problem}), oracle: {oracle})"));
    sandbox.run(&[]).json(0)
}

/// docs/teaching.md follows this.
#[test]
fn the_tutorial_goes_from_an_ontology_to_an_export_in_the_terminal() {
    let sandbox = bistro();
    let names = ["almond cake", "figs with yoghurt", "hazelnut brownie", "pecan pie", "praline"];
    let mut questions = 0;
    let (code, result) = converse(&sandbox, |screen| {
        let Some((card, _)) = screen.split_once("Best so far") else { return "\r".into() };
        questions += 1;
        if card.lines().any(|line| names.contains(&line.trim())) { "y" } else { "n" }.into()
    });

    let tutorial = std::fs::read_to_string(root().join("docs/teaching.md")).unwrap();
    let covers = result.lines().find(|line| line.starts_with("It covers")).unwrap();
    assert!(code == 0 && result.contains(TARGET) && tutorial.contains(covers), "{result}");
    assert!(tutorial.contains(&format!("It takes about {questions} answers.\n")), "{questions}");
    let class = "https://example.org/bistro#NutDessert";
    let export = sandbox.querent(&["export", "config.ron", "--to", "owl", "--class", class]);
    sandbox.write("nutty.ofn", export.out);
    let listed =
        sandbox.querent(&["instances", "menu.ttl", "nutty.ofn", "--concept", "NutDessert"]);
    assert_eq!(listed.out.lines().count(), NUTTY.len(), "{listed:?}");
}

#[test]
fn a_slip_or_a_doubt_at_any_question_leaves_the_class_right() {
    let sandbox = bistro();
    let usual = teach(&start(&sandbox), |name| among(&NUTTY, name));
    let mut wrong = Vec::new();
    for (position, is_slip) in itertools::iproduct!(1..=usual, [true, false]) {
        std::fs::remove_file(sandbox.path("config.journal")).unwrap();
        let run = start(&sandbox);
        let mut asked = 0;
        teach(&run, |name| {
            asked += 1;
            match among(&NUTTY, name) {
                truth if asked != position => truth,
                _ if !is_slip => Answer::Unknown,
                Answer::Yes => Answer::No,
                _ => Answer::Yes,
            }
        });
        let result = finish(run);
        assert!(asked <= usual + 10, "at {position}: {asked}");
        if members(&result) != NUTTY.into() {
            wrong.push((position, is_slip, result["concept"]["manchester"].clone()));
        }
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn a_person_sees_the_thing_and_the_best_concept_so_far() {
    let sandbox = bistro();
    let run = start(&sandbox);
    run.wait();
    run.volunteer("sugar", false).unwrap();
    let scene = run.wait().scene.unwrap();
    let Card::Thing { portrait, .. } = &scene.card else { panic!("{scene:?}") };
    let Portrait { description, facts, all_facts, .. } = portrait;
    assert!(description.is_some() && (1..=6).contains(&facts.len()), "{portrait:?}");
    assert!(all_facts.iter().any(|fact| fact.key == "price"), "{portrait:?}");
    assert!(scene.can_name && scene.model[1].starts_with("It covers "), "{scene:?}");
}

#[test]
fn a_member_that_is_named_counts_and_is_kept_in_the_journal() {
    let sandbox = bistro();
    let text = std::fs::read_to_string(sandbox.path("config.ron")).unwrap();
    let wanted = [&NUTTY[..], &["crabCakes"]].concat();
    let run = start(&sandbox);
    teach(&run, |name| among(&NUTTY, name));
    let misnamed = run.volunteer("crab cake", true);
    assert!(
        matches!(&misnamed, Err(Refusal::Objection(it)) if it.contains("crab")),
        "{misnamed:?}"
    );
    run.volunteer("crab cakes", true).unwrap();
    teach(&run, |name| among(&wanted, name));

    // EL cannot say that, and must not claim to.
    let result = finish(run);
    assert_eq!(result["status"], "stopped", "{result}");
    assert!(!result["exceptions"].as_array().unwrap().is_empty(), "{result}");

    sandbox.write("config.ron", text.replace("language: EL", "language: ALC"));
    let run = start(&sandbox);
    teach(&run, |name| among(&wanted, name));
    let result = finish(run);
    assert!(result["status"] == "probable" && members(&result).contains("crabCakes"), "{result}");
}

#[test]
fn finished_work_resumes_without_a_question() {
    let sandbox = bistro();
    let run = start(&sandbox);
    teach(&run, |name| among(&NUTTY, name));
    let first = finish(run);

    let run = start(&sandbox);
    assert_eq!(teach(&run, |_| Answer::No), 0);
    assert_eq!(finish(run)["concept"], first["concept"]);
}

#[test]
fn every_language_is_learned_with_its_own_means() {
    let sandbox = bistro();
    for (language, example, target) in [
        ("EL", "lamb with figs", "Main and contains some Meat"),
        ("ELI", "almond", "Nut and inverse contains some Dessert"),
        ("ALC", "hummus", "(Starter or Soup) and contains only Plant"),
        ("ALC", "beef stew", "price some decimal[>= 15]"),
        ("ALC", "hummus", "contains value lemon"),
        ("ALCQI", "apple crumble", "contains min 2 Dairy"),
    ] {
        let problem =
            format!(r#"ontology: "menu.ttl", language: {language}, example: {example:?}"#);
        let result = simulated(&sandbox, &problem, target);
        assert_eq!(result["verification"]["verdict"], "equivalent", "{target}: {result}");
        assert!(result["questions"]["total"].as_u64().unwrap() < 45, "{target}: {result}");
    }
}

#[test]
fn what_is_excluded_is_not_used() {
    let problem = r#"ontology: "menu.ttl", example: "baklava""#;
    let concept = |more: &str| {
        let result = simulated(&bistro(), &format!("{problem}, {more}"), "Dessert");
        result["concept"]["manchester"].as_str().unwrap().to_owned()
    };
    assert_eq!(concept(r#"exclude: ["Nut"]"#), "Dessert");

    let sandbox = bistro();
    sandbox.write("config.ron", format!(r#"(problem: Concept({problem}, exclude: ["Nut"]))"#));
    let run = start(&sandbox);
    teach(&run, |name| among(&NUTTY, name));
    let result = finish(run);
    assert!(!result["concept"]["manchester"].as_str().unwrap().contains("Nut"), "{result}");
}

#[test]
fn a_teacher_who_knows_nothing_is_let_go() {
    let sandbox = bistro();
    let run = start(&sandbox);
    assert_eq!(teach(&run, |_| Answer::Unknown), 12);
    assert_eq!(finish(run)["status"], "stopped");
}

#[test]
fn an_example_in_the_config_counts_over_an_answer() {
    let sandbox = bistro();
    let run = start(&sandbox);
    run.wait();
    run.volunteer("praline", false).unwrap();
    finish(run);

    let problem = r#"ontology: "menu.ttl", examples: ["baklava", "praline"]"#;
    sandbox.write("config.ron", format!("(problem: Concept({problem}))"));
    let run = start(&sandbox);
    teach(&run, |name| among(&NUTTY, name));
    let caveats = run.wait().scene.unwrap().caveats.join(" ");
    assert!(caveats.contains("praline"), "{caveats}");
    assert_eq!(members(&finish(run)), NUTTY.into());
}

#[test]
fn it_finds_a_first_member_by_itself() {
    let result = simulated(&bistro(), r#"ontology: "menu.ttl""#, "Main and contains some Plant");
    assert_eq!(result["verification"]["verdict"], "equivalent", "{result}");
}

#[test]
fn a_threshold_on_dates_is_found_by_halving() {
    let sandbox = Sandbox::new();
    let mut text =
        "@prefix : <urn:x#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .".to_owned();
    for (year, month) in itertools::iproduct!(2000..2020, 1..=12) {
        text +=
            &format!(":r{year}m{month} a :Report ; :filed \"{year}-{month:02}-15\"^^xsd:date .\n");
    }
    sandbox.write("reports.ttl", text);
    let problem = r#"ontology: "reports.ttl", language: ALC, example: "r2018m3""#;
    let result = simulated(&sandbox, problem, r#"filed some date[>= "2013-07-01"^^xsd:date]"#);
    assert_eq!(members(&result).len(), 6 + 6 * 12);
    assert!(result["questions"]["total"].as_u64().unwrap() < 60, "{result}");
}

#[test]
fn classes_are_labelled_if_the_example_is_one() {
    let sandbox = Sandbox::new();
    sandbox.write("zoo.ttl", std::fs::read(root().join("configs/zoo/zoo.ttl")).unwrap());
    let result = simulated(&sandbox, r#"ontology: "zoo.ttl", example: "Seal""#, "eats some Fish");
    assert_eq!(
        (&result["among"], members(&result)),
        (&json!("Classes"), ["Penguin", "Seal"].into())
    );
}

#[test]
fn a_mistake_in_the_config_names_its_field() {
    let sandbox = bistro();
    for (fields, parts) in [
        (r#"examples: ["baklava", "pralin"]"#, ["config.ron:1:", "did you mean `praline`?"]),
        (r#"example: "fig", counterexamples: ["fig"]"#, ["config.ron:1:", "also an example"]),
        ("language: ALC, epsilon: 0.1", ["invented instances", "`problem.language`"]),
    ] {
        let problem = format!(r#"Concept(ontology: "menu.ttl", {fields})"#);
        let oracle = r#"(plugin: "concept", options: (target: "Nut", accepts: [Label]))"#;
        sandbox.write("config.ron", format!("(problem: {problem}, oracle: {oracle})"));
        sandbox.run(&[]).fails(2, &parts);
    }
}
