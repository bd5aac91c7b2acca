//! `querent fit` on a rare label, with `value` and dates, and its choice in a tie.

use itertools::Itertools;
use querent_solver::Random;
use querent_test_support::closed::PREFIXES;
use rand::{RngExt, SeedableRng};
use serde_json::Value as Json;

use crate::support::Sandbox;

fn task(facts: &str, positives: &str, negatives: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("kb.ttl", [PREFIXES, facts].concat());
    sandbox.write("pos.txt", positives);
    sandbox.write("neg.txt", negatives);
    sandbox
}

fn fitted(sandbox: &Sandbox, flags: &[&str]) -> Json {
    let finished = sandbox.querent(&[&["fit", ".", "--json"], flags].concat());
    serde_json::from_str(&finished.out).unwrap_or_else(|_| panic!("{finished:?}"))
}

/// Of 400 genes, the first 12 mostly have three marks, which few others have.
fn genes() -> String {
    let mut random = Random::seed_from_u64(1);
    let mut facts = String::new();
    for gene in 0..400 {
        let chance = if gene < 12 { 0.85 } else { 0.12 };
        let mut terms = (0..3).filter(|_| random.random_bool(chance)).collect_vec();
        terms.extend((0..3).map(|_| random.random_range(3..300)));
        facts.extend(terms.iter().map(|term| format!(":g{gene} :does [ a :T{term} ] .\n")));
    }
    facts
}

#[test]
fn a_rare_label_is_judged_by_its_f1_and_a_richer_language_is_no_worse() {
    let list = |genes: std::ops::Range<usize>| genes.map(|gene| format!("g{gene}")).join("\n");
    let sandbox = task(&genes(), &list(0..12), &list(12..400));
    let in_el = fitted(&sandbox, &[]);
    assert_eq!(in_el["goal"], "F1");
    assert!(in_el["f1"].as_f64() > Some(0.6), "{in_el}");
    for language in ["ELU", "ALC"] {
        assert!(fitted(&sandbox, &["--language", language])["f1"].as_f64() >= in_el["f1"].as_f64());
    }
    assert!(sandbox.querent(&["fit", "."]).out.contains("\nF1  "));
    for flag in ["--goal", "--select"] {
        let accurate = fitted(&sandbox, &[flag, "accuracy"]);
        assert_eq!(accurate["goal"], "Accuracy");
        assert!(accurate["accuracy"].as_f64() >= in_el["accuracy"].as_f64());
    }

    let exchanged = task(&genes(), &list(12..400), &list(0..12));
    assert_eq!(fitted(&exchanged, &[])["goal"], "NegativeF1");
}

#[test]
fn a_value_tells_apart_what_no_class_does() {
    let facts = ":a :in :north . :b :in :north . :c :in :south . :d :in :south .";
    let sandbox = task(facts, "a\nb", "c\nd");
    assert_eq!(fitted(&sandbox, &[])["status"], "none_fits");
    for language in ["ELI", "ELU", "ALC", "ALCQI"] {
        let result = fitted(&sandbox, &["--language", language]);
        assert_eq!(result["concept"]["manchester"], "in value north");
        assert_eq!(result["optimal"], true);
    }

    let blank = task(&facts.replace(":north", "_:n").replace(":south", "_:s"), "a\nb", "c\nd");
    assert_eq!(fitted(&blank, &["--language", "ALC"])["status"], "none_fits");
}

#[test]
fn in_a_tie_the_plainer_concept_wins() {
    for (facts, expected) in [
        (":a :in :n . :b :in :n . :c :in :s . :n a :Port .", "in some Port"),
        (":a :in :n . :b :in :m . :c a :Lost .", "in some owl:Thing"),
        (":n :has :a, :b . :a :in :n . :b :in :m . :c a owl:Thing .", "in some owl:Thing"),
    ] {
        let result = fitted(&task(facts, "a\nb", "c"), &["--language", "ALCQI"]);
        assert_eq!(result["concept"]["manchester"], expected);
    }
}

#[test]
fn a_threshold_on_dates_is_round_and_reads_back() {
    for (kind, dates, bound) in [
        ("date", ["2021-03-04", "2022-01-09", "2020-11-30", "2019-05-05"], ">= \"2021-01-01\""),
        ("date", ["2020-03-04Z", "2019-01-09", "2020-05-30Z", "2021-05-05"], "< \"2020-05-01Z\""),
        (
            "dateTime",
            [
                "2020-03-04T10:00:00",
                "2020-03-04T11:00:00",
                "2020-03-04T09:30:00",
                "2020-03-03T23:00:00",
            ],
            ">= \"2020-03-04T10:00:00\"",
        ),
    ] {
        let datatype = format!("<http://www.w3.org/2001/XMLSchema#{kind}>");
        let fact = |(at, date)| format!(":i{at} :made \"{date}\"^^{datatype} .");
        let sandbox = task(&dates.iter().enumerate().map(fact).join(""), "i0\ni1", "i2\ni3");
        let expected = format!("made some xsd:{kind}[{bound}^^xsd:{kind}]");
        assert_eq!(fitted(&sandbox, &["--language", "ELU"])["concept"]["manchester"], expected);
        assert_eq!(
            sandbox.querent(&["instances", "kb.ttl", "--concept", &expected]).out,
            "i0\ni1\n"
        );
    }
}
