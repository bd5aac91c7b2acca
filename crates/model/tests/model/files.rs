//! Saving and reading.

use std::fs;

use querent_config::{Source, Wish};
use querent_model::{Model, Standing};

use crate::support::{Folder, WARD, ward};

#[test]
fn a_saved_model_reads_back_with_each_sentence_above_its_rule() {
    let mut model = ward(r#""count(x['Bo', ..], 'N') <= 5""#);
    model.wishes = vec![
        Wish::new("x['Cy', 2] == 'off'", 3),
        Wish { wish: None, even: Some("N".into()), weight: 2 },
    ];
    model.caveats = vec!["Not tested: much.".into()];
    let text = model.to_ron();
    assert!(
        text.contains("// Ann never works N\n        \"x['Ann', day] != 'N' for day in ..\",\n"),
        "{text}"
    );

    let read = Model::read(&Source::new("a.ron", &text)).unwrap();
    assert_eq!(read.rules(Standing::Confirmed), model.rules(Standing::Confirmed));
    assert_eq!(read.to_ron(), text);
}

#[test]
fn names_stay_text() {
    let text = WARD.replace("MORE", "").replace("\"Bo\"", r#""B'o\n\"x[0,0] == 'E'\", // \\""#);
    let mut model = Model::read(&Source::new("a.ron", text)).unwrap();
    model.confirmed.add(&model.vocabulary, "x[1, 3] == 'off'").unwrap();
    let read = Model::read(&Source::new("a.ron", model.to_ron())).unwrap();
    assert_eq!(read.rules(Standing::Confirmed), model.rules(Standing::Confirmed));
}

#[test]
fn saving_loses_neither_an_edit_nor_a_finished_model() {
    let folder = Folder::new();
    let path = folder.path("ward.model.ron");
    let stricter = ward(r#""x[1, 0] == 'E'""#);
    assert_eq!([ward("").save(&path), stricter.save(&path)], [Ok(None), Ok(None)]);

    let edited = stricter.to_ron().replace("<= 3", "<= 4");
    fs::write(&path, &edited).unwrap();
    assert_eq!(fs::read_to_string(ward("").save(&path).unwrap().unwrap()).unwrap(), edited);

    let unfinished = Model { is_finished: false, ..stricter };
    assert_eq!(
        fs::read_to_string(unfinished.save(&path).unwrap().unwrap()).unwrap(),
        ward("").to_ron()
    );
    assert!(!Model::open(&path).unwrap().is_finished);
}

#[test]
fn a_mistake_has_its_line_and_its_cause() {
    let error = |from: &str, to: &str| {
        let source = Source::new("w.ron", WARD.replace("MORE", "").replace(from, to));
        assert!(Model::is_in(&source));
        Model::read(&source).unwrap_err().to_string()
    };
    assert!(
        error("x['Ann'", "x['Anne'")
            .starts_with("w.ron:15:12: unknown person `Anne`; did you mean `Ann`?")
    );
    assert!(
        error("format: 1", "format: 2")
            .starts_with("w.ron:2:13: this release reads models of format 1")
    );
    assert!(error("[4, 14]", "[5, 14]").starts_with("w.ron:3:"));
    assert!(error("rules: [", "rules: ").starts_with("w.ron:12:"));
    assert!(error("rules:", "wishes: [(even: \"X\")], rules:").contains("`X` is no shift"));
}
