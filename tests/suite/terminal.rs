//! The terminal oracle, through a pseudo-terminal.

use itertools::Itertools;

use crate::support::{Sandbox, converse};

/// Wants all values to differ.
fn answer(screen: &str) -> String {
    let values =
        || screen.lines().nth(3).unwrap().split_whitespace().filter(|word| !word.ends_with(':'));
    match () {
        _ if screen.contains("last question") => "\r",
        _ if screen.contains("always a rule") => {
            ["n", "y"][usize::from(screen.contains("The x values are all different."))]
        }
        _ => ["n", "y"][usize::from(values().all_unique())],
    }
    .to_owned()
}

#[test]
fn a_person_teaches_with_an_undo_a_pointer_and_a_break() {
    let sandbox = Sandbox::new();
    let variables = r#"[(name: "x", shape: [5], axes: ["seat"], domain: Range(1, 5))]"#;
    let language = r#"["a == b", "a != b", "a < b", "a > b", "a <= b", "a >= b"]"#;
    sandbox.write(
        "config.ron",
        format!("(problem: Constraints(variables: {variables}, language: {language}))"),
    );
    let mut screens = Vec::new();
    let (code, end) = converse(&sandbox, |screen| {
        screens.push(screen[screen.find("Question").unwrap()..].to_owned());
        match screens.len() {
            1 => ["y", "n"][usize::from(answer(screen) == "y")].into(),
            2 => "u".into(),
            4 => "p".into(),
            5 => "\x1b".into(),
            8 => "q".into(),
            _ => answer(screen),
        }
    });
    assert!(code == 3 && end.contains("run it again to go on"), "{end}");
    assert!(
        screens[0].lines().eq(screens[2].lines().filter(|line| !line.contains("Took back")))
            && screens[2].contains("Took back")
            && screens[0].contains("Question 1, about")
            && screens[0].contains("seat "),
        "{screens:?}"
    );
    assert!(screens[4].contains("a: ") && screens[4].contains("Mark all the cells"));

    let mut is_first = true;
    let (code, end) = converse(&sandbox, |screen| {
        assert!(!std::mem::take(&mut is_first) || screen.ends_with(&screens[7]));
        answer(screen)
    });
    assert!(code == 0 && end.contains("The x values are all different"), "{end}");
}

#[test]
fn without_a_terminal_it_says_so_at_once() {
    let sandbox = Sandbox::new();
    sandbox.run(&["oracle=None"]).fails(2, &["not a terminal", "--web"]);
    assert!(!sandbox.path("config.journal").exists());
}
