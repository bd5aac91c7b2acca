//! A person types limits into the terminal's form.

use std::collections::VecDeque;

use serde_json::{Value, json};

use crate::support::{converse, rota};

const NIGHTS: &str = "Days on N for one person in all: 1 to 2 so far. What are the limits?";
const DOWN: &str = "\x1b[B";
const BACKSPACE: &str = "\x7f";

/// How a dialogue went.
struct Taught {
    /// The form about nights, as it was before each key.
    forms: Vec<String>,
    /// What the journal has for it.
    limits: Value,
    /// All that was printed after the last question.
    end: String,
}

/// Plays a person who allows Ann and Bo so many nights at `most`, and has no other rule. They
/// press `keys` on the form about nights, and again when it comes back as a check.
fn teach(most: [usize; 2], keys: &[&str]) -> Taught {
    let sandbox = rota::for_a_person(["N,E,off,E,E", "E,N,N,off,off"]);
    let mut keys = VecDeque::from(keys.repeat(2));
    let mut forms = Vec::new();
    let (code, end) = converse(&sandbox, |screen| {
        let key = if screen.contains(NIGHTS) {
            forms.push(screen.to_owned());
            keys.pop_front().unwrap_or("q")
        } else {
            other_key(screen, most)
        };
        key.to_owned()
    });
    assert!(code == 0 && keys.is_empty(), "{end}\n{forms:#?}");
    let mut lines = sandbox.json_lines("config.journal").into_iter();
    let limits = lines.find_map(|line| line.get("limits").cloned()).unwrap();
    Taught { forms, limits, end }
}

/// What that person says to any screen but the form about nights.
fn other_key(screen: &str, most: [usize; 2]) -> &'static str {
    let nights = |name: &str| {
        let rows = screen.lines().filter(|line| line.trim_start().starts_with(name));
        rows.flat_map(str::split_whitespace).filter(|&cell| cell == "N").count()
    };
    if screen.contains("last question") {
        "\r"
    } else if screen.contains("acceptable?") && nights("Ann") <= most[0] && nights("Bo") <= most[1]
    {
        "y"
    } else {
        "n"
    }
}

#[test]
fn the_numbers_are_typed_once_for_everyone() {
    let taught = teach([2, 2], &["\t", "7", BACKSPACE, "2", "\r"]);
    assert!(taught.forms[0].contains("At least [_   ]   at most [    ]"), "{}", taught.forms[0]);
    assert!(taught.forms[4].contains("At least [    ]   at most [2_  ]"), "{}", taught.forms[4]);
    assert_eq!(taught.limits, json!([[null, 2], [null, 2]]));
    assert!(taught.end.contains(rota::SENTENCES[0]), "{}", taught.end);
}

#[test]
fn limits_that_the_past_breaks_can_be_a_wish() {
    let sandbox = rota::for_a_person(["N,E,off,E,E", "E,N,N,off,off"]);
    let mut keys = VecDeque::from(["\t", "1", "w", "3"]);
    let mut history = String::new();
    let (code, end) = converse(&sandbox, |screen| {
        let key = if screen.contains("Choose an answer") {
            history = screen.to_owned();
            "h"
        } else if keys.is_empty() {
            if history.is_empty() { "h" } else { "q" }
        } else if screen.contains(NIGHTS) {
            keys.pop_front().unwrap()
        } else {
            other_key(screen, [2, 2])
        };
        key.to_owned()
    });
    assert_eq!(code, 3, "{end}");
    assert!(
        history.contains("wish  Days on N") && history.contains("(matters a lot)"),
        "{history}"
    );
    let line = sandbox.json_lines("config.journal").pop().unwrap();
    assert_eq!(line["answer"], "no");
    assert_eq!([&line["wish"], &line["limits"]], [&json!(100), &json!([[null, 1], [null, 1]])]);
}

#[test]
fn one_person_is_set_apart() {
    let taught = teach([2, 3], &["\t", "2", "a", DOWN, "\t", "3", "\r"]);
    assert!(taught.forms[3].contains("for Ann (always 1 so far)"), "{}", taught.forms[3]);
    assert!(taught.forms[4].contains("for Bo (always 2 so far)"), "{}", taught.forms[4]);
    assert_eq!(taught.limits, json!([[null, 2], [null, 3]]));
    assert!(taught.end.contains("Bo works N on at most 3 days in all"), "{}", taught.end);
}

#[test]
fn limits_that_cannot_be_right_are_asked_for_again() {
    let attempts: [(&[&str], &str); 3] = [
        (&["\r"], "Give a least or a most"),
        (&["3", "\t", "2", "\r"], "The least is above the most"),
        (&["\t", "1", "\r"], "has 2, which breaks this: Bo works N on at most 1 day in all"),
    ];
    let mistaken = attempts.iter().flat_map(|(keys, _)| keys.iter().copied());
    let taught = teach([2, 2], &mistaken.chain(["\t", "2", "\r"]).collect::<Vec<_>>());
    let mut pressed = 0;
    for (keys, objection) in attempts {
        pressed += keys.len();
        assert!(taught.forms[pressed].contains(objection), "{}", taught.forms[pressed]);
    }
    assert_eq!(taught.limits, json!([[null, 2], [null, 2]]));
}
