//! `Concept` problems, from their configs.

use querent_engine::Source;
use serde_json::{Value, json};

use crate::support::{Sandbox, root, run};

fn with(config: &str, fields: &[(&str, &str)]) -> Value {
    let mut source = Source::read(&root().join("configs").join(config)).unwrap();
    for (field, value) in fields {
        source.set(field, value).unwrap();
    }
    run(source)
}

fn sandbox(axioms: &str, problem: &str, oracle: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let declarations =
        "Declaration(Class(:A)) Declaration(Class(:B)) Declaration(ObjectProperty(:r))";
    sandbox.write(
        "o.ofn",
        format!("Prefix(:=<http://example.org/>) Ontology({declarations} {axioms})"),
    );
    let problem = format!(r#"Concept(ontology: "o.ofn", {problem})"#);
    sandbox.write(
        "config.ron",
        format!(r#"(problem: {problem}, oracle: (plugin: "concept", options: ({oracle})))"#),
    );
    sandbox
}

#[test]
fn the_fish_and_the_dog_lead_to_animal() {
    let config = root().join("configs/animal.ron");
    let finished = Sandbox::new().querent(&["run", config.to_str().unwrap(), "-vvv"]);
    assert!(finished.out.starts_with("Animal\n\nConverged"), "{finished:?}");
    assert!(finished.err.contains("is it `Animal`? Yes"), "{finished:?}");
    let knowledge = querent_ontology::KnowledgeBase::read(
        &[querent_ontology::Document::File(root().join("configs/animals.ofn"))],
        Default::default(),
        &querent_ontology::never_stop(),
    )
    .unwrap();
    let signature = querent_ontology::Signature::of(&knowledge.names);
    let background = querent_dl_learning::Background::new(
        &knowledge,
        Default::default(),
        signature,
        None,
        &querent_ontology::never_stop(),
    )
    .unwrap();
    let [fish, dog, animal] = ["Fish", "Dog", "Animal"]
        .map(|it| querent_ontology::Graph::of(&knowledge.names.parse(it).unwrap()).unwrap());
    assert_eq!(
        background.product(&fish, &dog, &mut querent_ontology::Effort::unlimited()),
        Ok(animal)
    );
}

#[test]
fn without_equivalence_questions_the_pairs_blow_up() {
    let questions = |result: Value| {
        assert_eq!(result["verification"]["verdict"], "equivalent");
        result["questions"]["total"].as_u64().unwrap()
    };
    let few =
        questions(with("blow-up.ron", &[("oracle.options.accepts", "[Membership, Equivalence]")]));
    let many = questions(with("blow-up.ron", &[]));
    assert!(few < 50 && many > 100, "{few}, {many}");
}

#[test]
fn what_theory_rules_out_is_said_before_the_first_question() {
    let qualified =
        "SubClassOf(ObjectSomeValuesFrom(:r :A) :B) SubClassOf(:B ObjectSomeValuesFrom(:r :B))";
    let inverse = format!("{qualified} SymmetricObjectProperty(:r)");
    let membership = r#"target: "A", accepts: [Membership]"#;
    let both = r#"target: "A""#;
    for (axioms, problem, oracle, parts) in [
        (
            qualified,
            "language: EL",
            membership,
            ["no learner is efficient with membership", "`Equivalence`", "`epsilon`"],
        ),
        (&inverse, "language: EL", both, ["ELI ontology", "even with equivalence", "`axioms: EL`"]),
        (qualified, "language: ELI", both, ["open problem", "ELI concepts", "`SymmetryFreeELI`"]),
        (
            qualified,
            "language: CQ",
            both,
            ["open problem", "conjunctive queries", "`SymmetryFreeChordalCQ`"],
        ),
        ("", "language: CQ", membership, ["cycles", "`Equivalence`", "`AcyclicCQ`"]),
        (
            "DisjointClasses(:A :B)",
            "language: EL",
            membership,
            ["disjoint", "`example`", "`signature`"],
        ),
        (
            "",
            r#"signature: ["A", "R2"]"#,
            both,
            ["config.ron:1:", "unknown class or property `R2`", "`r`"],
        ),
        ("", "", r#"target: "A and r some C""#, ["config.ron:1:", "unknown class `C`", "`A`"]),
    ] {
        sandbox(axioms, problem, oracle).run(&[]).fails(2, &parts);
    }
    let result = sandbox(&inverse, "axioms: EL", both).run(&[]).json(0);
    assert_eq!(result["incomplete"], json!({"beyond EL": 1}));
}

#[test]
fn a_query_with_a_cycle_prints_as_sparql() {
    let sandbox = sandbox("", "language: CQ", r#"target: "?- r(x, y), r(y, z), r(z, y), A(z)""#);
    let result = sandbox.run(&[]).json(0);
    assert!(
        result["verification"]["verdict"] == "equivalent"
            && result["concept"]["manchester"].is_null()
    );
    assert!(sandbox.querent(&["run", "config.ron"]).out.starts_with("SELECT DISTINCT ?x WHERE {"));
}

#[test]
fn a_target_outside_the_language_collapses() {
    for accepts in ["[Membership]", "[Membership, Equivalence]"] {
        let result = sandbox("", "", &format!(r#"target: "?- r(x, x)", accepts: {accepts}"#))
            .run(&[])
            .json(1);
        assert_eq!(result["status"], "collapsed");
    }
}

#[test]
fn samples_stand_in_for_equivalence_questions() {
    let fields = [
        ("oracle.options.accepts", "[Membership]"),
        ("problem.epsilon", "0.05"),
        ("problem.example", "None"),
    ];
    let result = with("keeper.ron", &fields);
    assert_eq!(
        [&result["status"], &result["guarantee"]],
        [&json!("probable"), &json!({"epsilon": 0.05, "delta": 0.05})]
    );
    assert_eq!(
        [&result["questions"]["equivalence"], &result["verification"]["verdict"]],
        [&json!(0), &json!("equivalent")]
    );
}

#[test]
fn a_stopped_run_gives_the_hypothesis_so_far() {
    let total = with("keeper.ron", &[])["questions"]["total"].as_u64().unwrap();
    let result = with("keeper.ron", &[("limits.questions", &(total - 1).to_string())]);
    assert_eq!([&result["status"], &result["verification"]["verdict"]], ["stopped", "equivalent"]);
}

#[test]
fn the_oracle_and_the_generators_work_as_libraries() {
    let sandbox = sandbox("", "", r#"target: "r some (A and r some B) and r some B""#);
    for name in ["concept", "halves", "one_by_one"] {
        sandbox.install(name);
    }
    for generator in ["halves", "one-by-one"] {
        let result = sandbox.run(&[&format!(r#"generator=(plugin: "{generator}")"#)]).json(0);
        assert!(
            result["oracle"]["origin"] != "bundled" && result["generator"]["origin"] != "bundled"
        );
        assert_eq!(result["concept"]["dl"], "∃r.B ⊓ ∃r.(A ⊓ ∃r.B)");
    }
    sandbox.run(&[r#"generator=(plugin: "max")"#]).fails(1, &["`max`", "not for concepts"]);
}

#[test]
fn a_program_gives_counterexamples_and_a_bad_one_is_named_and_not_kept() {
    let sandbox = sandbox("", "", "");
    let replying = |reply: &str| {
        let script = r#"while read -r line; do case $line in *equivalence*) echo "$0";; *) echo '{"answer":"yes"}';; esac; done"#;
        let run = json!(["sh", "-c", script, reply]);
        let oracle = format!(
            r#"oracle=(plugin: "command", options: (run: {run}, accepts: [Membership, Equivalence]))"#
        );
        sandbox.querent(&["run", "config.ron", "--json", "--journal", "j", "--set", &oracle])
    };
    replying(r#"{"answer":"no","counterexample":{"classes":[]}}"#)
        .fails(1, &["a counterexample with `root`"]);
    replying(r#"{"answer":"no","counterexample":{"root":"x","classes":[["Z","x"]]}}"#)
        .fails(1, &["does not name"]);
    assert_eq!(replying(r#"{"answer":"yes"}"#).json(0)["concept"]["manchester"], "owl:Thing");
}

#[test]
fn a_run_that_stops_before_its_first_hypothesis_says_so() {
    let sandbox = sandbox("", "", r#"target: "r some (A and r some B)""#);
    assert_eq!(sandbox.run(&["limits.questions=2"]).json(3)["fragment"], true);
    assert_eq!(sandbox.run(&[]).json(0)["fragment"], false);
}
