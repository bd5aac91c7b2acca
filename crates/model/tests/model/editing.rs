//! Adding, changing and dropping rules, as a person does on forms.

use querent_config::Source;
use querent_model::{Edit, Listed, Model, Place};
use serde_json::{Value, json};

use crate::support::ward;

const RUNS: &str = "Nobody works more than 3 days in a row";

fn sentences(model: &Model) -> Vec<String> {
    model.listing().into_iter().map(|it| it.sentence).collect()
}

fn listed(model: &Model, sentence: &str) -> Listed {
    let found = model.listing().into_iter().find(|it| it.sentence.contains(sentence));
    found.unwrap_or_else(|| panic!("no {sentence:?} in {:#?}", sentences(model)))
}

fn old(model: &Model, sentence: &str) -> Value {
    let Listed { place, statement, .. } = listed(model, sentence);
    json!({"place": place, "statement": statement})
}

/// As it is after saving and opening it.
fn edited(model: &Model, edit: Value) -> Result<Model, String> {
    let edit: Edit = serde_json::from_value(edit).unwrap();
    let text = model.edited(&edit).map_err(|error| error.to_string())?.to_ron();
    Ok(Model::read(&Source::new("edited.model.ron", text)).unwrap())
}

#[test]
fn each_form_makes_the_rule_that_it_says() {
    let most = |most: i64| json!([null, most]);
    for (new, sentence) in [
        (
            json!({"form": "cover", "shift": "work", "weekdays": [5, 6], "limits": most(2)}),
            "at most 2 people work",
        ),
        (
            json!({"form": "total", "shift": "N", "is_weekly": false, "limits": most(5)}),
            "N on at most 5 days in all",
        ),
        (
            json!({"form": "total", "who": "Bo", "shift": "work", "is_weekly": true, "limits": most(4)}),
            "Bo works on at most 4 days",
        ),
        (
            json!({"form": "total", "shift": "weekends", "is_weekly": false, "limits": most(1)}),
            "at most 1 weekend",
        ),
        (json!({"form": "run", "shift": "N", "limits": most(2)}), "more than 2 days in a row"),
        (json!({"form": "never", "who": "Cy", "shift": "E", "weekdays": []}), "Cy never works E"),
        (json!({"form": "rest", "first": "E", "next": "N"}), "Nobody works N the day after E"),
        (
            json!({"form": "statement", "text": "x['Di', day] != 'N' for day in .."}),
            "Di never works N",
        ),
    ] {
        let model = edited(&ward(""), json!({"new": new})).unwrap();
        assert_eq!(listed(&model, sentence).place, Place::Known);
    }
}

#[test]
fn a_rule_is_dropped_and_the_others_stay() {
    let model = ward("");
    let mut others = sentences(&model);
    others.retain(|it| it != RUNS);
    assert_eq!(sentences(&edited(&model, json!({"old": old(&model, RUNS)})).unwrap()), others);
}

#[test]
fn a_limit_is_changed_for_one_person() {
    let model = ward("");
    let mut only_bo = old(&model, RUNS);
    only_bo["only_for"] = "Bo".into();
    let new = json!({"form": "limits", "limits": [null, 5]});
    let model = edited(&model, json!({"old": only_bo, "new": new})).unwrap();
    assert_eq!(listed(&model, "more than 3 days in a row").people, ["Ann", "Cy", "Di"]);
    assert!(listed(&model, "more than 5 days in a row").sentence.starts_with("Bo "));
}

#[test]
fn a_rule_becomes_a_wish_and_a_rule_again() {
    let (model, same) = (ward(""), json!({"form": "same"}));
    let model =
        edited(&model, json!({"old": old(&model, RUNS), "new": same, "weight": 10})).unwrap();
    let wish = listed(&model, RUNS);
    assert_eq!((wish.place, wish.weight), (Place::Wish, Some(10)));

    let model = edited(&model, json!({"old": old(&model, RUNS), "new": same})).unwrap();
    assert!(model.wishes.is_empty() && listed(&model, RUNS).place == Place::Known);
}

#[test]
fn a_wrong_form_is_refused_with_the_cause() {
    for (new, cause) in [
        (json!({"form": "never", "who": "Zed", "shift": "E", "weekdays": []}), "Zed"),
        (json!({"form": "run", "shift": "X", "limits": [null, 2]}), "`X`"),
        (json!({"form": "run", "shift": "N", "limits": [3, 2]}), "above the most"),
        (json!({"form": "statement", "text": "y[0] == 1"}), "`y`"),
    ] {
        let refusal = edited(&ward(""), json!({"new": new})).err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
