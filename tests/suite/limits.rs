//! Past each limit there is a clear refusal, within 500 MB and 10 seconds of CPU time.

use std::io::Write;

use itertools::Itertools;

use crate::support::{Finished, Sandbox, built};

fn capped(sandbox: &Sandbox, arguments: &[&str]) -> Finished {
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", r#"ulimit -v 500000 && ulimit -t 10 && exec "$0" "$@""#])
        .arg(built("querent"));
    shell.args(arguments).current_dir(sandbox.path("")).output().unwrap().into()
}

#[test]
fn problems_that_are_too_large() {
    let variables = |shape: &str, top: u64| {
        format!(r#"problem.variables=[(name: "x", shape: {shape}, domain: Range(1, {top}))]"#)
    };
    let language = |it: &str| format!("problem.language=[{it:?}]");
    let known = |it: &str| format!("problem.known=[{it:?}]");
    let cases = [
        (vec![variables("[100001]", 2)], "100000"),
        (vec![variables("[4294967296, 4294967296]", 2)], "100000"),
        (vec![variables("[2]", 9_000_000_000_000_000_000)], "1000000"),
        (vec![variables("[2]", 20_000)], "134217728"),
        (vec![variables("[5000]", 2)], "10000000"),
        (vec![variables("[200]", 3), language("a + b < c + d")], "10000000"),
        (vec![language(&format!("{}a{} < b", "(".repeat(20_000), ")".repeat(20_000)))], "32"),
        (vec![language(&format!("a < b{}", "+1".repeat(20_000)))], "500"),
        (vec![known("x[0] != i + j for i in 0..1000000000, j in 0..1000000000")], "5000000"),
        (vec![variables("[1000]", 1_000_000), known("sum(x) > 0")], "50000000"),
        (vec![language("a * 9000000000000000000 < b")], "overflows"),
        (vec![language("a / (b - 2) < 1")], "divides by zero"),
        (vec![known("sum(x) * 4000000000000000000 > 0")], "overflow"),
        (vec![format!("problem.known={}", "[".repeat(20_000))], "limit"),
    ];
    for (fields, limit) in cases {
        let fields = fields.iter().flat_map(|field| ["--set", field]);
        capped(&Sandbox::new(), &["run", "config.ron"].into_iter().chain(fields).collect_vec())
            .fails(2, &[limit]);
    }
}

#[test]
fn known_constraints_on_large_domains_share_their_tables() {
    for known in ["all_different(x)", "x[i] < 2 * x[j] for i in 0..400, j in 0..i"] {
        let problem = format!(
            r#"problem=Constraints(variables: [(name: "x", shape: [400], domain: Range(1, 1000))], language: ["a != 1"], known: [{known:?}])"#
        );
        assert_eq!(capped(&Sandbox::new(), &["check", "config.ron", "--set", &problem]).code, 0);
    }
}

#[test]
fn an_endless_reply() {
    let oracle = r#"oracle=(plugin: "command", options: (run: ["cat", "/dev/zero"]))"#;
    capped(&Sandbox::new(), &["run", "config.ron", "--set", oracle]).fails(1, &["past the limit"]);
}

#[test]
fn ontologies_that_nest_or_swell() {
    let nested = |open: &str, inner: &str, close: &str| {
        [&open.repeat(50_000), inner, &close.repeat(50_000)].concat()
    };
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(&[b' '; 1 << 20]).unwrap();
    let entities = (1..10)
        .map(|n| format!(r#"<!ENTITY e{n} "{}">"#, format!("&e{};", n - 1).repeat(10)))
        .join("");
    let rdf = r#"<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">"#;
    let owl = "http://www.w3.org/2002/07/owl#";
    let cases: [(Vec<u8>, &str); 6] = [
        (gzip.finish().unwrap().repeat(600), "times its size"),
        (
            format!(r#"<!DOCTYPE r [<!ENTITY e0 "ha">{entities}]>{rdf}&e9;</rdf:RDF>"#).into(),
            "1000",
        ),
        (
            format!(r#"<!DOCTYPE r [<!ENTITY e SYSTEM "config.ron">]>{rdf}&e;</rdf:RDF>"#).into(),
            "entit",
        ),
        (
            format!(
                "Ontology(SubClassOf(<urn:a> {}))",
                nested("ObjectComplementOf(", "<urn:b>", ")")
            )
            .into(),
            "100",
        ),
        (
            format!("Ontology:\nClass: <urn:a>\nSubClassOf: {}", nested("(", "<urn:b>", ")"))
                .into(),
            "100",
        ),
        (
            format!(
                r#"<Ontology xmlns="{owl}">{}</Ontology>"#,
                nested("<ObjectComplementOf>", "", "</ObjectComplementOf>")
            )
            .into(),
            "100",
        ),
    ];
    let sandbox = Sandbox::new();
    for (content, limit) in cases {
        sandbox.write("kb.owl", content);
        capped(&sandbox, &["ontology", "kb.owl"]).fails(2, &["kb.owl", limit]);
    }
    let allowed = ["ObjectComplementOf(".repeat(100), ")".repeat(100)].join("<urn:b>");
    sandbox.write("kb.owl", format!("Ontology(SubClassOf(<urn:a> {allowed}))"));
    assert_eq!(capped(&sandbox, &["ontology", "kb.owl"]).code, 0);
    let deep = nested(&format!("[ <{owl}complementOf> "), "<urn:b>", "]");
    sandbox.write("kb.owl", format!("<urn:a> <{owl}equivalentClass> {deep} ."));
    assert!(capped(&sandbox, &["ontology", "kb.owl"]).out.contains("too deeply nested axiom (1)"));
    capped(
        &sandbox,
        &["instances", "kb.owl", "--concept", &format!("{}owl:Thing", "not ".repeat(20_000))],
    )
    .fails(2, &["nest"]);
}
