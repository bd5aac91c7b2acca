//! Every row of the table of efficient settings, on random ontologies and targets.

use querent_dl_learning::Language::*;
use querent_dl_learning::*;
use querent_ontology::Graph;
use querent_plugin::{Answer, Grounds, Halt, Kind, Oracle, Question};

use crate::support::random::Dice;
use crate::support::setting::{Naive, Setting};

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("QUERENT_SEEDS").map_or(120, |seeds| seeds.parse().unwrap())
}

/// With `published` as the learner that is tried besides `guided`.
fn learns(language: Language, profile: Profile, published: Learner) {
    let mut learned = 0;
    for seed in seeds() {
        let Some(mut setting) = Setting::new(seed, language, profile, seed % 4 == 0) else {
            continue;
        };
        let Some(target) = setting.query(4) else { continue };
        let has_equivalence = published == Learner::Product;
        let needs_example =
            setting.background.everything().is_none() && (!has_equivalence || seed % 8 == 0);
        let problem = Problem {
            has_equivalence,
            example: needs_example.then(|| target.facts()),
            ..Problem::default()
        };
        for learner in [Learner::Guided, published] {
            let context = format!(
                "seed {seed}, {learner:?}, {:?}, target {target:?}",
                setting.knowledge.axioms
            );
            let settings = Settings { learner, ..Settings::default() };
            let Learned { ending, query, .. } = setting
                .learn(&settings, &problem, &mut Naive::new(&setting, &target))
                .expect(&context);
            assert_eq!(ending, Ending::Converged, "{context}");
            let query = query.unwrap();
            assert!(
                setting.entails(&query, &target) && setting.entails(&target, &query),
                "{context}: {query:?}"
            );
            assert!(language.contains(&query), "{context}: {query:?}");
        }
        learned += 1;
    }
    assert!(learned >= seeds().end / 4, "only {learned} cases");
}

#[test]
fn without_an_ontology_membership_is_enough_for_acyclic_targets() {
    [EL, ELI, AcyclicCQ]
        .into_iter()
        .for_each(|language| learns(language, Profile::None, Learner::Frontier));
}

#[test]
fn under_dl_lite_membership_is_enough_for_trees() {
    [EL, ELI].into_iter().for_each(|language| learns(language, Profile::DLLite, Learner::Frontier));
}

#[test]
fn el_is_learned_under_el() {
    learns(EL, Profile::EL, Learner::Product);
}

#[test]
fn queries_are_learned_without_an_ontology() {
    [CQ, AcyclicCQ]
        .into_iter()
        .for_each(|language| learns(language, Profile::None, Learner::Product));
}

#[test]
fn symmetry_free_targets_are_learned_under_el() {
    [SymmetryFreeELI, SymmetryFreeChordalCQ]
        .into_iter()
        .for_each(|it| learns(it, Profile::EL, Learner::Product));
}

#[test]
fn trees_are_learned_under_dl_lite_horn() {
    [EL, ELI]
        .into_iter()
        .for_each(|language| learns(language, Profile::DLLiteHorn, Learner::Product));
}

#[test]
fn guided_asks_nothing_that_an_earlier_answer_implies_but_its_closing_checks() {
    for (seed, language) in itertools::iproduct!(0..60, [EL, ELI]) {
        let mut setting = Setting::new(seed, language, Profile::None, false).unwrap();
        let target = setting.query(4).unwrap();
        let mut oracle = Naive::new(&setting, &target);
        setting
            .learn(
                &Settings::default(),
                &Problem { has_equivalence: true, ..Problem::default() },
                &mut oracle,
            )
            .unwrap();
        for (later, (instance, _)) in oracle.asked.iter().enumerate() {
            let implies = |(earlier, is_positive): &(Graph, bool)| match is_positive {
                true => setting.entails(instance, earlier),
                false => setting.entails(earlier, instance),
            };
            assert!(!oracle.asked[..later].iter().any(implies), "seed {seed}, question {later}");
        }
    }
}

/// Changes some of the answers to membership questions.
struct Flawed<'a, F>(Naive<'a>, F);

impl<F: FnMut(Answer) -> Answer> Oracle for Flawed<'_, F> {
    fn accepts(&self) -> Vec<Kind> {
        self.0.accepts()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        let answer = self.0.ask(question)?;
        Ok(if matches!(question, Question::Instance(_)) { self.1(answer) } else { answer })
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.0.grounds()
    }
}

fn flipped(answer: Answer) -> Answer {
    if answer == Answer::Yes { Answer::No } else { Answer::Yes }
}

/// The share of runs that end with the target. None may claim another.
fn share_right<F: FnMut(Answer) -> Answer>(error_rate: f64, flaw: impl Fn(u64) -> F) -> f64 {
    let (mut right, mut runs) = (0, 0);
    for seed in seeds() {
        let (language, has_equivalence) =
            [(EL, false), (ELI, false), (EL, true), (CQ, true)][seed as usize % 4];
        let profile = if seed % 3 == 0 && language != CQ { Profile::DLLite } else { Profile::None };
        let Some(mut setting) = Setting::new(seed, language, profile, false) else { continue };
        let Some(target) = setting.query(3) else { continue };
        let (settings, problem) = (
            Settings { error_rate, ..Settings::default() },
            Problem { has_equivalence, ..Problem::default() },
        );
        let mut oracle = Flawed(Naive::new(&setting, &target), flaw(seed));
        let Learned { ending, query, .. } =
            setting.learn(&settings, &problem, &mut oracle).unwrap();
        let is_right = || {
            query
                .as_ref()
                .is_some_and(|it| setting.entails(it, &target) && setting.entails(&target, it))
        };
        assert!(ending != Ending::Converged || is_right(), "seed {seed}");
        right += usize::from(
            matches!(ending, Ending::Converged | Ending::Probable { .. }) && is_right(),
        );
        runs += 1;
    }
    right as f64 / f64::from(runs)
}

#[test]
fn doubts_are_got_round_or_stop_the_run() {
    let doubting = |share| {
        move |seed| {
            let mut dice = Dice::new(seed, 0, 0);
            move |answer| if dice.chance(share) { Answer::Unknown } else { answer }
        }
    };
    let (some, all) = (share_right(0.0, doubting(0.2)), share_right(0.0, doubting(1.0)));
    assert!(some > 0.8 && all < 0.1, "{some}, {all}");
}

#[test]
fn one_slip_is_found_and_taken_back() {
    let right = share_right(0.0, |seed| {
        let mut count = 0;
        move |answer| {
            count += 1;
            if count == 1 + seed / 4 % 12 { flipped(answer) } else { answer }
        }
    });
    assert!(right > 0.95, "{right}");
}

#[test]
fn with_an_error_rate_many_slips_are_survived() {
    let right = share_right(0.05, |seed| {
        let mut dice = Dice::new(seed, 0, 0);
        move |answer| if dice.chance(0.05) { flipped(answer) } else { answer }
    });
    assert!(right > 0.9, "{right}");
}

#[test]
fn a_teacher_who_always_says_no_ends_the_run() {
    assert_eq!(share_right(0.0, |_| |_| Answer::No), 0.0);
}
