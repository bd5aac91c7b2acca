//! A person, played by holding a run as a front end does.

use querent_engine::scene::{Card, Grid, Reply, Scene, Square};
use querent_engine::{Answer, Experiment, Options, Run, Source, Turn};
use serde_json::{Value, json};

use crate::support::{Sandbox, root};

/// What is done in place of giving the true answer.
type Action = fn(&Run, Turn, &Scene, Answer);

/// Follows a script at some questions, and otherwise knows the ward's three rules.
#[derive(Default)]
struct Manager {
    points: bool,
    script: Vec<(usize, Action)>,
    scenes: Vec<Scene>,
}

const RULES: [&str; 3] = [
    "Nobody works twice on the same day",
    "Ann never works night",
    "Nobody works early the day after night",
];

/// What the first rule includes.
const PARTS: [&str; 5] = [
    "Nobody works both early and late on the same day",
    "Nobody works both early and night on the same day",
    "Nobody works both late and night on the same day",
    "Nobody works both early or late and night on the same day",
    "Nobody works both early and late or night on the same day",
];

/// It has the three rules.
const LANGUAGE: (&str, &str) = (
    "problem.language",
    r#"["a == b", "a != b", "a != 'Ann'", "a != 'Bo'", "a != 'Cy'", "a != 'Di'", "a != 'Ed'"]"#,
);

/// The ids of some cells that break a rule. An id is three times the day, plus the slot.
fn clash(grids: &[Grid]) -> Option<Vec<u32>> {
    let cells: Vec<&Square> = grids.iter().flat_map(Grid::squares).collect();
    assert!(cells.len() <= 12 || cells.len() == 21, "only a whole sheet may be larger");
    let pairs =
        itertools::iproduct!(&cells, &cells).filter(|(a, b)| a.id < b.id && a.text == b.text);
    let pairs = pairs
        .filter(|(a, b)| a.id / 3 == b.id / 3 || a.id + 1 == b.id)
        .map(|(a, b)| vec![a.id, b.id]);
    pairs
        .chain(cells.iter().filter(|it| it.id % 3 == 2 && it.text == "Ann").map(|it| vec![it.id]))
        .next()
}

impl Manager {
    fn act(&mut self, run: &Run, turn: Turn, scene: Scene) {
        self.scenes.push(scene.clone());
        let mut culprits = Vec::new();
        let is_yes = match &scene.card {
            Card::Assignment { grids, .. } => {
                if self.points {
                    culprits = clash(grids).unwrap_or_default();
                }
                clash(grids).is_none()
            }
            Card::Sentence { text, .. } => RULES.contains(&&**text) || PARTS.contains(&&**text),
            Card::Limits { .. } => false,
            _ => return run.leave(),
        };
        let answer = if is_yes { Answer::Yes } else { Answer::No };
        match self.script.iter().find(|(at, _)| *at == self.scenes.len()) {
            Some((_, action)) => action(run, turn, &scene, answer),
            None => run.reply(turn, Reply::Answer { answer, culprits }).unwrap(),
        }
    }
}

fn ward() -> Sandbox {
    let sandbox = Sandbox::new();
    let rosters = root().join("configs/rosters");
    assert_eq!(
        sandbox
            .querent(&["init", rosters.to_str().unwrap(), "--name", "shift", "-o", "ward.ron"])
            .code,
        0
    );
    sandbox
}

fn teach(sandbox: &Sandbox, manager: &mut Manager, fields: &[(&str, &str)]) -> Value {
    let mut source = Source::read(&sandbox.path("ward.ron")).unwrap();
    for (field, value) in fields {
        source.set(field, value).unwrap();
    }
    let run = Experiment::new(source).unwrap().start(Options::default());
    loop {
        let state = run.wait();
        let Some(turn) = state.phase.turn() else { return json!(run.finish().unwrap()) };
        manager.act(&run, turn, state.scene.unwrap());
    }
}

#[track_caller]
fn is_right(result: &Value) {
    assert!(
        result["status"] == "probable"
            && result["constraints"].as_array().unwrap().len() == 21 + 6 + 7,
        "{}",
        result["model"]
    );
}

fn wrong(run: &Run, turn: Turn, _: &Scene, truth: Answer) {
    // A "yes" about limits is objected to, and the question comes again.
    let slip = if truth == Answer::Yes { Answer::No } else { Answer::Yes };
    run.reply(turn, slip.into()).unwrap_or_default();
}

#[test]
fn a_roster_goes_from_init_to_an_export_in_sixty_small_questions() {
    let sandbox = ward();
    let mut manager = Manager::default();
    let result = teach(&sandbox, &mut manager, &[]);
    is_right(&result);
    assert!(result["questions"]["total"].as_u64().unwrap() <= 60);
    assert_eq!(manager.scenes.last().unwrap().model, RULES);
    let export = sandbox.querent(&["export", "ward.ron", "--to", "minizinc"]);
    assert!(
        export.code == 0 && export.out.contains("shift[day, night] != shift[day + 1, early]);"),
        "{export:?}"
    );
}

#[test]
fn with_a_language_only_the_closing_questions_are_whole_sheets() {
    let mut manager = Manager::default();
    is_right(&teach(&ward(), &mut manager, &[LANGUAGE]));
    let is_whole = |scene: &&Scene| match &scene.card {
        Card::Assignment { prompt, .. } => *prompt == "Is this acceptable?",
        _ => false,
    };
    assert!((1..=10).contains(&manager.scenes.iter().filter(is_whole).count()));
    assert!(manager.scenes.len() <= 70, "{}", manager.scenes.len());
}

#[test]
fn undo_asks_the_same_question_again() {
    let undo: Action =
        |run, _, scene, _| run.change(scene.history.last().unwrap().number, None).unwrap();
    let mut manager = Manager { script: vec![(6, wrong), (7, undo)], ..Manager::default() };
    is_right(&teach(&ward(), &mut manager, &[]));
    assert!(manager.scenes[7].notice.take().unwrap().starts_with("Took back"));
    assert_eq!(json!(manager.scenes[7]), json!(manager.scenes[5]));
}

#[test]
fn an_old_answer_can_be_changed_and_the_later_ones_stay() {
    let change: Action =
        |run, _, scene, _| run.change(scene.history[0].number, Some(Answer::Yes)).unwrap();
    let mut manager = Manager { script: vec![(1, wrong), (9, change)], ..Manager::default() };
    is_right(&teach(&ward(), &mut manager, &[]));
    assert_eq!(manager.scenes[9].history.len(), 8);
}

#[test]
fn leaving_and_coming_back_goes_on_from_the_same_question() {
    let sandbox = ward();
    let mut first = Manager::default();
    let mut second = Manager::default();
    first.script.push((10, |run, _, _, _| run.leave()));
    assert_eq!(teach(&sandbox, &mut first, &[])["status"], "stopped");
    let partial = sandbox.querent(&["export", "ward.ron", "--to", "cpmpy"]);
    assert!(partial.code == 3 && partial.out.contains("did not finish"));
    is_right(&teach(&sandbox, &mut second, &[]));
    assert_eq!(json!(second.scenes[0]), json!(first.scenes[9]));
}

#[test]
fn a_slip_is_noticed_by_default() {
    for at in 4..25 {
        is_right(&teach(
            &ward(),
            &mut Manager { script: vec![(at, wrong)], ..Manager::default() },
            &[],
        ));
    }
}

#[test]
fn pointing_saves_the_search() {
    let oracle = r#"(plugin: "terminal", options: (accepts: [Membership, Partial]))"#;
    let fields = [("oracle", oracle), LANGUAGE];
    let [searched, pointed] = [false, true].map(|points| {
        let result = teach(&ward(), &mut Manager { points, ..Manager::default() }, &fields);
        is_right(&result);
        result["questions"]["total"].as_u64().unwrap()
    });
    assert!(pointed + 10 < searched, "{pointed}, {searched}");
}

#[test]
fn confirmed_rules_outlive_a_change_to_the_past_solutions() {
    // Within a language only the contradicted night is lost. Without one, its whole rule is.
    for (language, nights) in [(LANGUAGE, 6), ((LANGUAGE.0, "None"), 0)] {
        let sandbox = ward();
        sandbox.write("next.csv", "Slot,Mon\nNight shift,Ann\nEarly shift,Bo\n");
        let with_past = |past| {
            teach(&sandbox, &mut Manager::default(), &[language, ("problem.solutions", past)])
        };
        is_right(&teach(&sandbox, &mut Manager::default(), &[language]));

        let result = with_past(r#""next.csv""#);
        assert_eq!(result["conflict"]["rejected"], json!({"shift[0,2]": "Ann"}));
        assert!(result["conflict"]["files"][0].as_str().unwrap().ends_with("next.csv"));
        assert_eq!(result["constraints"].as_array().unwrap().len(), 21 + 6 + nights);

        let result = with_past("[]");
        is_right(&result);
        assert_eq!(result["questions"]["rules"], 0, "{language:?}");
    }
}

#[test]
fn until_a_person_has_answered_a_sheet_is_checked_against_what_the_past_suggests() {
    let sandbox = ward();
    let past = root().join("configs/rosters").read_dir().unwrap().next().unwrap().unwrap();
    sandbox.write("fine.csv", std::fs::read(past.path()).unwrap());
    sandbox.write("part.csv", "Slot,Mon\nNight shift,Cy\nEarly shift,Bo\n");
    sandbox.write("next.csv", "Slot,Mon\nNight shift,Ann\nEarly shift,Bo\n");
    let check = |sheet| sandbox.querent(&["check", "ward.ron", sheet]).code;
    assert_eq!([check("fine.csv"), check("next.csv")], [3, 1]);
    is_right(&teach(&sandbox, &mut Manager::default(), &[]));
    assert_eq!([check("fine.csv"), check("next.csv"), check("part.csv")], [0, 1, 2]);
}
