//! `why`, `check`, `solve` and `export`. Solvers run the exports in `tests/outside`.

use querent_ontology::{Axiom, KnowledgeBase, ShortNames};
use serde_json::json;

use crate::support::{Sandbox, root};

#[test]
fn a_constraint_rests_on_a_rejection_that_nothing_else_explains() {
    let sandbox = Sandbox::new();
    let result = sandbox.querent(&["why", "config.ron", "x[2] != x[1]", "--json"]).json(0);
    let explanation = &result["explanations"][0];
    assert_eq!(
        [&explanation["constraint"], &explanation["text"]],
        ["x[1] != x[2]", "The x at position 1 differs from the x at position 2"]
    );
    let rejected = explanation["rejected"][0].as_object().unwrap();
    assert_eq!(rejected["x[1]"], rejected["x[2]"]);
    assert_eq!(rejected.values().filter(|&value| *value == rejected["x[1]"]).count(), 2);
    sandbox.querent(&["why", "config.ron", "x[0] != 2"]).fails(2, &["no constraint was learned"]);
}

#[test]
fn a_solution_breaks_nothing_and_a_breach_is_named() {
    let sandbox = Sandbox::new();
    let solution = sandbox.querent(&["solve", "config.ron", "--json"]).json(0);
    let values: Vec<_> =
        solution["solution"].as_object().unwrap().values().map(ToString::to_string).collect();
    sandbox.write("s.csv", format!("x[0],x[1],x[2],x[3]\n{}\n1,2,3,2\n", values.join(",")));
    let result = sandbox.querent(&["check", "config.ron", "s.csv", "--json"]).json(1);
    let expected = json!([
        {"place": "s.csv, number 1", "breaks": []},
        {
            "place": "s.csv, number 2",
            "breaks": ["The x at position 1 and the x at position 3 are both 2; the rule is that they differ"],
        },
    ]);
    assert_eq!(result["assignments"], expected);
}

#[test]
fn exports_use_loops_and_mark_what_is_not_confirmed() {
    let export = |config: &str, more: &[&str]| {
        let config = root().join("configs").join(config);
        Sandbox::new()
            .querent(&[&["export", config.to_str().unwrap(), "--to", "minizinc"], more].concat())
            .out
    };
    let sudoku = export("sudoku.ron", &[]);
    assert_eq!(sudoku.matches("constraint").count(), 3);
    assert!(
        sudoku.contains(
            "forall(row in {0, 3, 6}, column in {0, 3, 6})(\n    \
             alldifferent(array1d(cell[row..row + 2, column..column + 2])))"
        ),
        "{sudoku}"
    );
    assert!(
        export("sudoku.ron", &["--set", "presume=true"])
            .contains("% --- Presumed: predicted, and not confirmed ---\n\n% ")
    );
    let zebra = export("zebra.ron", &[]);
    let (_, uncertain) = zebra.split_once("so they are not enforced").unwrap();
    assert!(uncertain.contains("\n% constraint") && !uncertain.contains("\nconstraint"));
}

#[test]
fn a_concept_exports_as_a_class_definition() {
    let config = root().join("configs/occam.ron");
    let export = |to| {
        Sandbox::new().querent(&[
            "export",
            config.to_str().unwrap(),
            "--to",
            to,
            "--class",
            "http://example.org/Approved",
        ])
    };
    let knowledge = KnowledgeBase::parse(&export("owl").out).unwrap();
    let [Axiom::Equivalent(sides)] = &knowledge.axioms[..] else { panic!("{knowledge:?}") };
    let sides: Vec<_> =
        sides.iter().map(|side| ShortNames::new(&knowledge.names).manchester(side)).collect();
    assert_eq!(sides, ["Approved", "has some (Battery and Certified)"]);
    export("cpmpy").fails(2, &["a concept to owl"]);
}
