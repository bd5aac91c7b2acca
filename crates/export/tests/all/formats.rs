//! What each format writes. The tests of the whole product also run the solvers on it.

use querent_export::{Format, Listing, Section};
use querent_rules::Wishes;
use querent_vocabulary::{Declaration, DomainSpec, Network, Vocabulary};

/// On `x`, of numbers, and `model`, of labels. Its name and theirs are not safe as they are.
fn written(statement: &str, is_active: bool, format: Format) -> String {
    let labels = DomainSpec::Labels(vec!["a b".into(), "a-b".into()]);
    let x = Declaration::new("x", &[5], DomainSpec::Range(1, 9));
    written_on([x, Declaration::new("model", &[], labels)], statement, is_active, format)
}

fn written_on(
    declarations: impl IntoIterator<Item = Declaration>,
    statement: &str,
    is_active: bool,
    format: Format,
) -> String {
    let mut vocabulary = Vocabulary::default();
    for declaration in declarations {
        vocabulary.declare(declaration).unwrap();
    }
    let mut network = Network::new(&vocabulary);
    network.add(&vocabulary, statement).unwrap();

    let rules = querent_rules::gather(&vocabulary, network.grounds());
    let sections = vec![Section { title: "Learned", is_active, rules: &rules }];
    let wishes = &Wishes::default();
    Listing { vocabulary: &vocabulary, remark: "two\nlines", sections, wishes }.write(format)
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

#[test]
fn a_rule_is_a_loop_or_a_group_and_an_inactive_one_is_a_comment() {
    let chain = "x[i] < x[i + 1] for i in 0..4";
    for (format, active, inactive) in [
        (
            Format::MiniZinc,
            "0..n_positions - 2)(\n    x[position] < x[position + 1]);",
            "\n%     x[",
        ),
        (
            Format::CpmPy,
            "in range(n_positions - 1):\n    model += x[position] <",
            "\n#     model += x",
        ),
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
        assert_eq!(text.matches("runs_at_most(").count(), 2, "{text}");
        assert!(!text.contains("weighted"), "{text}");
    }
}

#[test]
fn a_name_is_changed_only_in_a_language_that_needs_it() {
    let names = ["domain", "domain_1", "card", "range", "IVY", "mzn_new", "position"];
    let written = |format| {
        let declarations = names.map(|name| Declaration::new(name, &[4], DomainSpec::Range(1, 9)));
        written_on(declarations, "position[n] < position[n + 1] for n in 0..3", true, format)
    };

    let text = written(Format::MiniZinc);
    let declared = text
        .lines()
        .filter_map(|line| line.split_once("of var domain_values: ")?.1.strip_suffix(';'));
    let expected = ["domain_2", "domain_1", "card", "range", "IVY", "mzn_new_1", "position"];
    assert_eq!(declared.collect::<Vec<_>>(), expected);
    assert_has(&text, "position[position_1] < position[position_1 + 1]");

    let text = written(Format::CpmPy);
    for part in ["\ndomain = ", "\nrange_1 = ", "\nIVY = ", "name=\"_IVY\""] {
        assert_has(&text, part);
    }
    let text = written(Format::Xcsp3);
    for id in ["domain", "card_1", "range"] {
        assert_has(&text, &format!("id=\"{id}\""));
    }
}

#[test]
fn what_the_domains_decide_is_worked_out() {
    for statement in
        ["1 < 2 || x[0] == 3", "x[0] <= x[0]", "x[0] < 5000000000", "sum(x) <= 5000000000"]
    {
        let text = written(statement, true, Format::MiniZinc);
        assert!(!text.contains("constraint"), "{text}");
    }
    for statement in ["2 < 1 && x[0] == 3", "x[0] * x[0] == 2", "count(x, 1) >= 6"] {
        assert_has(&written(statement, true, Format::MiniZinc), "constraint false;");
    }
    assert_has(&written("x[0] > 9 || x[1] == 3", true, Format::CpmPy), "model += x[1] == 3\n");
}

#[test]
fn numbers_that_are_too_large_for_a_solver_are_avoided_or_else_named() {
    let written = |large, format| {
        let x = Declaration::new("x", &[2], DomainSpec::Values(vec![1, large]));
        written_on([x], "x[0] * x[1] > 2000000", true, format)
    };
    let text = written(1_000_000, Format::MiniZinc);
    assert_has(&text, "constraint (x[0] = 1000000) /\\ (x[1] = 1000000);");
    assert!(!text.contains("may pass"), "{text}");
    assert_has(&written(1_000_000, Format::CpmPy), "(x[0] * x[1]) > 2000000");
    assert_has(&written(3_000_000_000, Format::Xcsp3), "may pass 2147483637");
}
