//! Rosters whose days are headed by single letters, also under configs that have them as `T 2`.

use querent_engine::scene::Card;
use querent_engine::{Answer, Phase};

use crate::support::Sandbox;
use crate::support::lesson::start;

const WEEK: &str = "Name,M,T,W,T,F,S,S\nAnn,N,off,N,off,N,off,N\nBo,off,N,off,N,off,N,off\n";
const LETTERS: &str = r#"["M", "T", "W", "T 2", "F", "S", "S 2"]"#;
const NAMES: &str = r#"["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]"#;

fn variables(days: &str) -> String {
    format!(
        r#"[(name: "cell", shape: [7, 2], axes: ["column", "name"], headings: [{days}, ["Ann", "Bo"]],
            domain: Labels(["N", "off"]))]"#
    )
}

#[test]
fn a_model_with_letters_checks_and_fills_in_such_sheets() {
    for (days, thursday) in [(LETTERS, "T 2"), (NAMES, "Thu")] {
        let sandbox = Sandbox::new();
        let rules = format!(
            r#"["count(cell[day, ..], 'N') == 1 for day in 0..7", "cell['{thursday}', 'Ann'] != 'N'"]"#
        );
        sandbox.write(
            "m.model.ron",
            format!("(format: 1, variables: {}, rules: {rules})", variables(days)),
        );
        sandbox.write("good.csv", WEEK);
        sandbox.write("bad.csv", WEEK.replace("Ann,N,off,N,off", "Ann,N,off,N,N"));
        sandbox.write("plan.csv", "Name,M,T,W,T,F,S,S\nAnn,N,off,N,,N,off,N\nBo,,,,,,,\n");

        let good = sandbox.querent(&["check", "m.model.ron", "good.csv"]);
        assert_eq!(good.code, 0, "{good:?}");
        let bad = sandbox.querent(&["check", "m.model.ron", "bad.csv"]);
        assert!(bad.code == 1 && bad.out.contains("Thu") && !bad.out.contains("T 2"), "{bad:?}");
        let solved =
            sandbox.querent(&["solve", "m.model.ron", "--given", "plan.csv", "-o", "out.csv"]);
        assert_eq!(solved.code, 0, "{solved:?}");
        let written = std::fs::read_to_string(sandbox.path("out.csv")).unwrap();
        assert!(written.trim_start_matches('\u{feff}').lines().eq(WEEK.lines()), "{written}");
    }
}

#[test]
fn a_config_with_letters_asks_about_weekdays_and_its_journal_suits_a_new_draft() {
    let sandbox = Sandbox::new();
    sandbox.write("week.csv", WEEK);
    let open = |days| {
        let problem =
            format!(r#"Constraints(variables: {}, solutions: ["week.csv"])"#, variables(days));
        let person = r#"(plugin: "terminal", options: (accepts: [Membership]))"#;
        sandbox.write("config.ron", format!("(problem: {problem}, oracle: {person})"));
        start(&sandbox)
    };

    let run = open(LETTERS);
    let state = run.wait();
    let Card::Assignment { grids, .. } = state.scene.unwrap().card else { panic!() };
    let shown = format!("{grids:?}");
    assert!(shown.contains("Thu") && !shown.contains("T 2"), "{shown}");
    let Phase::Asking { turn, .. } = state.phase else { panic!() };
    run.reply(turn, Answer::Yes.into()).unwrap();
    run.finish().unwrap();

    let run = open(NAMES);
    assert!(matches!(run.wait().phase, Phase::Asking { .. }));
    assert_eq!(run.history().len(), 1);
}
