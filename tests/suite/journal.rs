//! Journals: nothing that was answered is lost or asked again, whatever happens.

use std::time::Duration;

use itertools::Itertools;
use querent_test_support::Dice;
use serde_json::Value;

use crate::support::{Finished, Sandbox, root};

fn run(sandbox: &Sandbox, more: &[&str]) -> Finished {
    sandbox.querent(&[&["run", "config.ron", "--json", "--journal", "j"], more].concat())
}

fn text(sandbox: &Sandbox) -> String {
    std::fs::read_to_string(sandbox.path("j")).unwrap_or_default()
}

fn questions(sandbox: &Sandbox) -> Vec<String> {
    let text = text(sandbox);
    let lines = text.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    lines.filter_map(|line| line.get("question").map(Value::to_string)).collect()
}

#[test]
fn a_run_that_is_stopped_and_resumed_is_the_same_run() {
    let keeper = std::fs::read_to_string(root().join("configs/keeper.ron")).unwrap();
    let keeper =
        keeper.replace("zoo/zoo.ttl", root().join("configs/zoo/zoo.ttl").to_str().unwrap());
    for config in [std::fs::read_to_string(root().join("configs/ward.ron")).unwrap(), keeper] {
        let [whole, pieces] = [(); 2].map(|()| Sandbox::new());
        for sandbox in [&whole, &pieces] {
            sandbox.write("config.ron", &config);
        }
        run(&whole, &[]).json(0);
        while run(&pieces, &["--max-questions", "7"]).code == 3 {}
        assert_eq!(text(&whole), text(&pieces));
        assert_eq!(run(&pieces, &[]).json(0)["questions"]["total"], 0);
    }
}

#[test]
fn killed_at_fifty_random_moments_it_loses_nothing_and_ends_right() {
    let sandbox = Sandbox::new();
    let mut dice = Dice::new(1, 0, 0);
    let mut kept = Vec::new();
    sandbox.write("config.ron", std::fs::read(root().join("configs/sudoku.ron")).unwrap());
    for _ in 0..50 {
        let mut child = sandbox
            .command(&["run", "config.ron", "--journal", "j", "--learner", "mquacq2"])
            .spawn()
            .unwrap();
        let goal = text(&sandbox).len() + dice.below(1500);
        while sandbox.path("j").metadata().map_or(0, |it| it.len()) < goal as u64
            && child.try_wait().unwrap().is_none()
        {
            std::thread::sleep(Duration::from_micros(dice.below(400) as u64));
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(questions(&sandbox).starts_with(&kept));
        kept = questions(&sandbox);
    }
    assert_eq!(
        run(&sandbox, &["--learner", "mquacq2"]).json(0)["verification"]["verdict"],
        "equivalent"
    );
    assert!(
        kept.len() > 50
            && questions(&sandbox).starts_with(&kept)
            && questions(&sandbox).iter().all_unique()
    );
}

#[test]
fn a_torn_last_line_is_the_only_loss() {
    let sandbox = Sandbox::new();
    run(&sandbox, &[]).json(0);
    let whole = text(&sandbox);
    for cut in (0..whole.len()).step_by(41).chain([whole.len() - 1]) {
        sandbox.write("j", &whole[..cut]);
        run(&sandbox, &[]).json(0);
        assert_eq!(text(&sandbox).trim_end(), whole.trim_end(), "cut at {cut}");
    }
}

#[test]
fn what_is_not_this_problems_journal_is_refused_untouched() {
    let sandbox = Sandbox::new();
    run(&sandbox, &[]).json(0);
    let whole = text(&sandbox);
    for (content, parts) in [
        (
            whole.replace(r#""name":"x""#, r#""name":"y""#),
            ["j:1:", "another problem: there is no variable `y`"],
        ),
        (whole.replace("]\":4", "]\":5"), ["another problem", "cannot be 5"]),
        (whole.replace(r#""version":2"#, r#""version":3"#), ["j:1:", "format 3"]),
        (whole.replacen(r#"{"number":2"#, "#", 1), ["j:3:", "damaged"]),
        ("my notes".into(), ["j:1:", "not a journal"]),
    ] {
        sandbox.write("j", &content);
        run(&sandbox, &[]).fails(2, &parts);
        assert_eq!(text(&sandbox), content);
    }
}

#[test]
fn two_runs_cannot_write_to_one_journal() {
    let sandbox = Sandbox::new();
    let held = std::fs::File::create(sandbox.path("j")).unwrap();
    held.lock().unwrap();
    run(&sandbox, &[]).fails(2, &["another run is writing"]);
}

#[test]
fn more_variables_and_relations_keep_the_answers() {
    for learner in ["guided", "mquacq2"] {
        let problem = |size, language| {
            format!(
                r#"problem=Constraints(variables: [(name: "x", shape: [{size}], domain: Range(1, 9))], language: {language})"#
            )
        };
        let small = problem(8, r#"["a != b"]"#);
        let large = problem(9, r#"["a != b", "a < b"]"#);
        let [resumed, fresh] = [(); 2].map(|()| Sandbox::new());
        run(&resumed, &["--set", &small, "--learner", learner]).json(0);
        let [fewer, all] =
            [&resumed, &fresh].map(|it| run(it, &["--set", &large, "--learner", learner]).json(0));
        assert_eq!(fewer["model"], all["model"]);
        assert!(
            fewer["questions"]["total"].as_u64() < all["questions"]["total"].as_u64(),
            "{learner}"
        );
        assert!(questions(&resumed).iter().all_unique());
        assert_eq!(
            run(&resumed, &["--set", &large, "--learner", learner]).json(0)["questions"]["total"],
            0
        );
    }
}

#[test]
fn a_journal_that_an_editor_has_saved_keeps_its_answers() {
    let sandbox = Sandbox::new();
    run(&sandbox, &[]).json(0);
    let whole = text(&sandbox);
    for ending in ["\r\n", "\r"] {
        sandbox.write("j", format!("\u{feff}{}", whole.replace('\n', ending)));
        assert_eq!(run(&sandbox, &[]).json(0)["questions"]["total"], 0);
    }
}
