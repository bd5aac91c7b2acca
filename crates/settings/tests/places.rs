//! Mistakes and edits find their places in a text.

use querent_settings::{FileError, Located, Mistake, Place, Source, parse, position_of, set};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sample {
    names: Vec<Located<String>>,
}

#[test]
fn an_unknown_field_has_its_place_and_the_nearest_name() {
    let text = "(\r\n  // é\r\n  nmaes: [],\r\n)";
    let mistake = parse::<Sample>(text).unwrap_err();
    assert_eq!(mistake.message, "unknown field `nmaes`; did you mean `names`?");
    assert_eq!(mistake.line_and_column(text), (3, 3));
}

#[test]
fn a_mistake_inside_a_string_is_placed_in_the_file() {
    let text = "(names: [\n  /* first */ \"ab\\\"cd\", r#\"xyz\"#])";
    let names = parse::<Sample>(text).unwrap().names;
    let place = |name: &Located<String>, at| {
        name.relocate(text, Mistake::new(at, "")).line_and_column(text)
    };
    assert_eq!(place(&names[0], 1), (2, 17));
    assert_eq!(place(&names[1], 2), (2, 30));
}

#[test]
fn a_path_leads_through_variants_options_comments_and_strings() {
    let text = r#"#![enable(implicit_some)] ( // a: 1,
        tricky: "b: (", mark: '(',
        a: Kind /* ) */ (b: Some([-1.5e+3, (c: {"k": 7})]),),
    )"#;
    for (path, start) in [("a.b[0]", "-1.5e+3"), ("a.b[1].c", "{"), ("a.absent[2]", "Kind")] {
        assert!(text[position_of(text, path, None)..].starts_with(start), "{path}");
    }
}

#[test]
fn only_a_struct_has_fields_to_set() {
    let text = "(range: Range(1, 3), list: [], empty: ())";
    for path in ["range.low", "list.first"] {
        assert!(set(text, path, "1").unwrap_err().message.contains("has no field"));
    }
    assert_eq!(set(text, "empty.a.b", "1").unwrap(), (39..39, "a: (b: 1), ".into()));
}

#[test]
fn a_mistake_in_an_override_is_not_blamed_on_the_file() {
    let mut source = Source::new("a.ron", "(seed: 1, limit: 2)");
    source.set("limit", "-20").unwrap();
    source.set("seed", "1000").unwrap();
    let error = source.error(Mistake::new(position_of(source.text(), "limit", None), "negative"));
    let place = Place::Override("limit=-20".into());
    assert_eq!(error, FileError::Mistake { place, cause: "negative".into() });
    assert!(matches!(source.place(0), Place::Line { line: 1, column: 1, .. }));
}
