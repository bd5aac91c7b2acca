//! The suite that every learner passes, with every generator, against brute force.

use querent_engine::{Status, Verdict};

use crate::support::{CLASSIC, Case, GENERATORS, LEARNERS};

fn random_case(seed: u64, learner: &str) -> Case {
    let generator = GENERATORS[seed as usize % GENERATORS.len()];
    Case::random(seed)
        .learner(learner)
        .with("seed", seed)
        .with("generator", format!("(plugin: {generator:?})"))
}

#[test]
fn every_learner_finds_the_target() {
    for (learner, seed) in itertools::iproduct!(LEARNERS, 0..150) {
        let case = random_case(seed, learner).with("learner_options.checks", false);
        let report = case.learn();
        // The papers' bound, with room for its constants.
        let bound = report.bias_size + 40 * case.target.len() + 12;
        assert!(
            report.questions.total as usize <= bound && report.uncertain.is_empty(),
            "{case:#?}\n{report:#?}"
        );
    }
}

#[test]
fn so_does_every_variant() {
    for (options, seed) in itertools::iproduct!(
        ["(analyze_and_learn: true)", "(find_scope: Plain)", "(find_scope: Two)"],
        0..60
    ) {
        random_case(seed, CLASSIC[seed as usize / 12]).with("learner_options", options).learn();
    }
}

#[test]
fn om1_sees_through_random_omissions() {
    let mut converged = 0;
    for seed in 0..150 {
        let case = random_case(seed, "mquacq2-om1").teacher("Fallible(0.2)");
        let report = case.run();
        let model = case.solutions(&[&report.model]);
        let target = case.solutions(&[&case.target]);
        assert!(target.iter().all(|solution| model.contains(solution)), "{case:#?}\n{report:#?}");
        assert!(report.status == Status::Stopped || model == target, "{case:#?}\n{report:#?}");
        converged += usize::from(report.status == Status::Converged);
    }
    assert!(converged >= 140, "only {converged} runs converged");
}

#[test]
fn a_pending_no_does_not_mislead_find_scope() {
    let language = ["abs(a - b) > 1", "abs(a - b) > 3", "abs(a - b) > 5", "abs(a - b) == 4"];
    let target = ["abs(x[i] - x[(5 * i + 3) % 24]) > 1 + i % 3 * 2 for i in 0..24"];
    for seed in 0..40 {
        let case =
            Case::new(&[24], (1, 20), &language, &target).learner("mquacq2-om1").with("seed", seed);
        let report = case.teacher("Fallible(0.3)").with("learner_options.cutoff", 1).run();
        assert_eq!(report.verification, Some(Verdict::Equivalent), "seed {seed}");
    }
}

#[test]
fn a_gap_in_knowledge_is_learned_apart() {
    let mut undecided = 0;
    for (learner, seed) in itertools::iproduct!(["guided", "mquacq2-om2"], 0..300) {
        let case = random_case(seed, learner).teacher("Ignorant");
        let report = case.run();
        let sure = case.sure();
        // With one way to ask, `guided` cannot tell a gap from chance, and says so.
        if report.reason.as_ref().is_some_and(|reason| reason.contains("may be chance")) {
            undecided += 1;
            assert!(undecided <= 6 && report.verification == Some(Verdict::Sound), "{case:#?}");
            continue;
        }
        assert_eq!(report.status, Status::Converged, "{case:#?}\n{report:#?}");
        assert!(
            case.solutions(&[&report.model]) == case.solutions(&[&sure]),
            "{case:#?}\n{report:#?}"
        );
        let wary = case.solutions(&[&report.model, &report.uncertain_model]);
        assert!(wary == case.solutions(&[&sure, &case.unsure]), "{case:#?}\n{report:#?}");
    }
}

fn doubtful_clique() -> Case {
    let mut case = Case::new(&[12], (1, 12), &["a != b", "a < b"], &["all_different(x)"]);
    case.unsure = vec!["x[0] != x[1]".into()];
    case.teacher("Ignorant")
}

#[test]
fn om1_stops_at_its_cutoff_with_what_the_teacher_knows() {
    for (options, after, share) in
        [("()", 200, 0.3), ("(cutoff: 0.5, cutoff_after: 900)", 900, 0.5)]
    {
        let report =
            doubtful_clique().learner("mquacq2-om1").with("learner_options", options).run();
        let questions = report.questions;
        assert_eq!(
            (report.status, report.exit_code(), report.constraints.len()),
            (Status::Stopped, 3, 65)
        );
        assert!(
            questions.total >= after && questions.unknown as f64 > share * questions.total as f64
        );
        assert!(
            (questions.unknown - 1) as f64 <= share * questions.total as f64
                || questions.total == after
        );
    }
}

#[test]
fn a_learner_without_omissions_stops_at_the_first_and_says_which_can_go_on() {
    let report = doubtful_clique().learner("mquacq2").run();
    assert_eq!((report.status, report.questions.unknown), (Status::Stopped, 1));
    assert!(report.reason.as_ref().unwrap().contains("mquacq2-om2"));
}

#[test]
fn om2_does_not_pass_random_omissions_off_as_a_model() {
    for seed in 0..20 {
        let report = doubtful_clique()
            .learner("mquacq2-om2")
            .teacher("Fallible(0.2)")
            .with("seed", seed)
            .run();
        assert_eq!(
            (report.status, report.verification),
            (Status::Stopped, Some(Verdict::Sound)),
            "seed {seed}"
        );
    }
}

#[test]
fn the_original_find_c_learns_a_network_with_one_constraint_to_a_scope() {
    let language = ["a == b", "a != b", "a < b", "a <= b", "abs(a - b) > 1"];
    let case = Case::new(
        &[5],
        (1, 5),
        &language,
        &["x[0] < x[1]", "x[3] <= x[2]", "abs(x[0] - x[4]) > 1", "x[1] == x[2]"],
    );
    for learner in CLASSIC {
        case.clone().learner(learner).with("learner_options.find_c", "Single").learn();
    }
}

#[test]
fn analyze_and_learn_saves_questions_on_cliques() {
    let case = Case::new(&[4, 8], (1, 8), &["a != b"], &["all_different(x[i, ..]) for i in 0..4"])
        .learner("mquacq2");
    let questions = |analyze: bool| {
        case.clone().with("learner_options.analyze_and_learn", analyze).run().questions.total
    };
    assert!(questions(true) < questions(false));
}

#[test]
fn a_run_stopped_at_any_point_is_sound() {
    for (learner, seed) in itertools::iproduct!(LEARNERS, 0..40) {
        let case = random_case(seed, learner).with("limits.questions", seed);
        let report = case.run();
        let model = case.solutions(&[&report.model]);
        assert!(report.questions.total <= seed);
        assert!(
            case.solutions(&[&case.target]).iter().all(|solution| model.contains(solution)),
            "{case:#?}"
        );
    }
}
