//! What each format writes. The tests of the whole product also run the solvers on it.

use querent_export::{Format, Listing, Section};
use querent_vocabulary::{Declaration, DomainSpec, Network, Vocabulary};

/// On `x`, of numbers, and `model`, of labels. Its name and theirs are not safe as they are.
fn written(statement: &str, is_active: bool, format: Format) -> String {
    let labels = DomainSpec::Labels(vec!["a b".into(), "a-b".into()]);
    let mut vocabulary = Vocabulary::default();
    vocabulary.declare(Declaration::new("x", &[5], DomainSpec::Range(1, 9))).unwrap();
    vocabulary.declare(Declaration::new("model", &[], labels)).unwrap();
    let mut network = Network::new(&vocabulary);
    network.add(&vocabulary, statement).unwrap();

    let rules = querent_rules::gather(&vocabulary, network.grounds());
    let sections = vec![Section { title: "Learned", is_active, rules: &rules }];
    Listing { vocabulary: &vocabulary, remark: "two\nlines", sections }.write(format)
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

#[test]
fn a_rule_is_a_loop_or_a_group_and_an_inactive_one_is_a_comment() {
    let chain = "x[i] < x[i + 1] for i in 0..4";
    for (format, active, inactive) in [
        (Format::MiniZinc, "\nconstraint forall(i in 0..3)(x[i] < x[i + 1]);", "\n% constraint"),
        (Format::CpmPy, "\nmodel += [x[i] < x[i + 1] for i in range(0, 4)]", "\n# model += [x"),
        (Format::Xcsp3, "lt(%0,%1) </intension>\n        <args> x[0] x[1] </args>", "<!-- <block"),
    ] {
        assert_has(&written(chain, true, format), active);
        assert_has(&written(chain, false, format), inactive);
    }
}

#[test]
fn names_and_remarks_are_made_safe() {
    let text = written("model != 'a-b'", true, Format::CpmPy);
    assert_has(&text, "model += model_1 != a_b_1");
    assert_has(&text, "# Querent: two lines\n");
}

#[test]
fn a_helper_is_defined_only_if_it_is_called() {
    for format in [Format::MiniZinc, Format::CpmPy] {
        let text = written("run(x, 1) <= 2", true, format);
        assert_eq!(text.matches("runs_within(").count(), 2, "{text}");
        assert!(!text.contains("weighted"), "{text}");
    }
}
