//! `querent fit`, as it is called.

use querent_engine::Source;
use serde_json::json;

use crate::support::{Sandbox, root, run};

const FOUND: &str = "(eats some Fish) and (livesIn some Pool)";

fn zoo() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["zoo.ttl", "pos.txt", "neg.txt"] {
        sandbox.write(name, std::fs::read(root().join("configs/zoo").join(name)).unwrap());
    }
    sandbox
}

#[test]
fn the_result_is_in_every_notation() {
    let sandbox = zoo();
    let result = sandbox
        .querent(&["fit", "zoo.ttl", "--positive", "pos.txt", "--negative", "neg.txt", "--json"])
        .json(0);
    assert_eq!(
        [&result["status"], &result["optimal"], &result["accuracy"]],
        [&json!("fits"), &json!(true), &json!(1.0)]
    );
    assert_eq!(result["concept"]["manchester"], FOUND);
    assert_eq!(result["concept"]["dl"], "∃eats.Fish ⊓ ∃livesIn.Pool");
    assert_eq!(
        result["concept"]["graph"]["roles"][0],
        json!(["https://example.org/zoo#eats", "x", "x1"])
    );
    assert!(sandbox.querent(&["fit", "."]).out.starts_with(FOUND));
    let sparql = sandbox.querent(&["fit", ".", "--print", "sparql"]).out;
    assert!(
        sparql.starts_with("SELECT DISTINCT ?x WHERE {\n  ?x <https://example.org/zoo#eats> ?x1 ."),
        "{sparql}"
    );
}

#[test]
fn without_a_symbol_nothing_fits_and_the_errors_are_named() {
    let result =
        zoo().querent(&["fit", ".", "--exclude", "livesIn", "--cover-positives", "--json"]).json(0);
    assert_eq!(
        [&result["status"], &result["concept"]["manchester"]],
        ["none_fits", "eats some Fish"]
    );
    let wrong =
        result["misclassified"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    assert_eq!(wrong.collect::<Vec<_>>(), ["bruno", "hedda"]);
}

#[test]
fn examples_may_be_typed_in_many_ways() {
    let sandbox = zoo();
    for list in [
        "\u{feff}<https://example.org/zoo#pip>\r\n\r\n:selma\r\n\"Ottoline\"",
        "https://example.org/zoo#pip;\n;\nselma, ottoline\npip\n",
    ] {
        sandbox.write("pos.txt", list);
        assert_eq!(
            sandbox.querent(&["fit", ".", "--json"]).json(0)["concept"]["manchester"],
            FOUND
        );
    }
}

#[test]
fn bad_examples_are_named() {
    let sandbox = zoo();
    for (list, parts) in [
        ("pip\nselna\n", &["pos.txt:2:1", "unknown individual `selna`; did you mean `selma`?"][..]),
        ("http://example.org/zoo#pip", &["did you mean `https://example.org/zoo#pip`?"]),
        ("pip\nbodo\n", &["neg.txt:3:1", "#bodo> is also in", "pos.txt"]),
        ("# nobody\n", &["pos.txt: it lists no examples"]),
    ] {
        sandbox.write("pos.txt", list);
        sandbox.querent(&["fit", "."]).fails(2, parts);
    }
    zoo().querent(&["fit", ".", "--exclude", "Fsh"]).fails(2, &["`Fsh`; did you mean `Fish`?"]);
    zoo().querent(&["fit", "zoo.ttl"]).fails(2, &["--positive"]);
}

#[test]
fn the_tasks_of_an_sml_bench_folder_are_independent() {
    let sandbox = Sandbox::new();
    sandbox
        .write("zoo/owl/data/zoo.owl", std::fs::read(root().join("configs/zoo/zoo.ttl")).unwrap());
    for (task, positive, negative) in
        [("birds", "pip\ndora", "bodo"), ("mammals", "bodo\nselma", "pip\ndora")]
    {
        sandbox.write(&format!("zoo/owl/lp/{task}/pos.txt"), positive);
        sandbox.write(&format!("zoo/owl/lp/{task}/neg.txt"), negative);
    }
    sandbox.querent(&["fit", "zoo"]).fails(2, &["--task", "birds, mammals"]);
    assert_eq!(sandbox.querent(&["fit", "zoo", "--task", "birds", "--print", "dl"]).out, "Bird\n");
    assert_eq!(sandbox.querent(&["fit", "zoo/owl/lp/mammals", "--print", "dl"]).out, "Mammal\n");
}

#[test]
fn with_no_time_nothing_is_claimed() {
    let finished = zoo().querent(&["fit", ".", "--time-limit", "0"]);
    assert!(finished.code == 3 && (finished.out + &finished.err).contains("time limit"));
}

#[test]
fn bounded_fitting_generalises_and_the_product_does_not() {
    let with = |fields: &[(&str, &str)]| {
        let mut source = Source::read(&root().join("configs/occam.ron")).unwrap();
        for (field, value) in fields {
            source.set(field, value).unwrap();
        }
        run(source)
    };
    let bounded = with(&[]);
    let product = with(&[("problem.method", "Product")]);
    assert_eq!([&bounded["accuracy"], &bounded["held_out"]["accuracy"]], [1.0, 1.0]);
    assert_eq!([&product["accuracy"], &product["held_out"]["accuracy"]], [1.0, 0.5]);
    assert!(
        bounded["guarantee"]["error_bound"].as_f64() < product["guarantee"]["error_bound"].as_f64()
    );
    let validated = with(&[("problem.holdout", "None"), ("problem.folds", "5")]);
    assert_eq!(validated["cross_validation"]["confusion"]["true_positives"], 40);
}

#[test]
fn a_product_past_the_limit_is_refused() {
    let sandbox = Sandbox::new();
    sandbox
        .write("kb.ttl", "@prefix : <http://example.org/> . :p a :A ; :r :p ; :s :p . :n a :B .");
    sandbox.write("pos.txt", "p");
    sandbox.write("neg.txt", "n");
    let result =
        sandbox.querent(&["fit", ".", "--method", "product", "--depth", "40", "--json"]).json(3);
    assert!(result["reason"].as_str().unwrap().contains("over 100000 atoms"));
    assert_eq!(
        sandbox.querent(&["fit", ".", "--method", "product", "--json"]).json(0)["size"]["existentials"],
        14
    );
}
