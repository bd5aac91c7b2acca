//! A person who slips once while teaching a roster still ends with the right model.

use itertools::Itertools;
use querent_engine::{
    Answer, ConstraintsReport, Exchange, Experiment, Grounds, Options, Oracle, Phase, Question,
    Report, Response, Source, Status, Vocabulary,
};
use querent_plugin::host::{Launch, Module, Subject};
use querent_solver::{Outcome, Random, Task, escape};
use querent_vocabulary::Network;
use rand::SeedableRng;

use crate::support::{Sandbox, root};

/// What the tutorial may take with no slip, and what ends a lesson that goes in circles.
const MOST_ANSWERS: usize = 35;
const ENDLESS: usize = 1_000;

/// For [`Lesson::eight_people`].
const CODES: [&str; 5] = ["E", "L", "N", "D", "off"];
const PEOPLE: usize = 8;
const DAYS: usize = 14;

#[derive(Clone, Copy, PartialEq)]
struct Place {
    person: usize,
    day: usize,
}

/// A config that asks a person, and the rules that they have in mind.
struct Lesson {
    sandbox: Sandbox,
    source: Source,
    rules: Vec<String>,
}

/// How a lesson went.
struct Taught {
    report: ConstraintsReport,
    dialogue: Vec<Exchange>,
}

impl Lesson {
    /// The roster of docs/teaching.md.
    fn tutorial() -> Self {
        let sandbox = Sandbox::new();
        let past = root().join("configs/fortnights");
        let init = ["init", past.to_str().unwrap(), "--name", "shift", "-o", "ward.ron"];
        assert_eq!(sandbox.querent(&init).code, 0);

        let example = std::fs::read_to_string(root().join("configs/fortnight.ron")).unwrap();
        let (_, target) = example.split_once("target: [").unwrap();
        let rules = target.split('"').skip(1).step_by(2).map(str::to_owned).collect();
        Self { source: Source::read(&sandbox.path("ward.ron")).unwrap(), sandbox, rules }
    }

    /// Eight people who each never work one of the codes, but for one person on one day.
    fn eight_people(exception: Place) -> Self {
        let mut sheet = format!("person,{}", (0..DAYS).map(|day| format!("d{day}")).join(","));
        let mut rules = Vec::new();
        for person in 0..PEOPLE {
            let worked = [CODES[(person + 2) % 4], CODES[(person + 3) % 4], "off"];
            let scattered = |day: usize| worked[(day * day / 3 + day * person / 2 + day) % 3];
            sheet += &format!("\nP{person},{}", (0..DAYS).map(scattered).join(","));

            let days = (0..DAYS).filter(|&day| Place { person, day } != exception).collect_vec();
            rules.push(format!("shift[d, {person}] != '{}' for d in {days:?}", CODES[person % 4]));
        }

        let sandbox = Sandbox::new();
        sandbox.write("past.csv", sheet);
        let init = ["init", "past.csv", "--grid", "--name", "shift", "-o", "ward.ron"];
        assert_eq!(sandbox.querent(&init).code, 0);
        Self { source: Source::read(&sandbox.path("ward.ron")).unwrap(), sandbox, rules }
    }

    /// `distort` makes the answer that is given out of the number of answers so far, the question and the truth.
    fn teach(&self, mut distort: impl FnMut(usize, &Question, Response) -> Response) -> Taught {
        std::fs::remove_file(self.sandbox.path("ward.journal")).ok();
        let experiment = Experiment::new(self.source.clone()).unwrap();
        let mut knower = self.knower(experiment.vocabulary());
        let run = experiment.start(Options::default());
        let mut dialogue = Vec::new();
        while let Phase::Asking { turn, question } = run.wait().phase {
            assert!(dialogue.len() < ENDLESS);
            let truth = Response::of(&mut knower, &question).unwrap();
            let Response { answer, grounds } = distort(dialogue.len(), &question, truth);
            run.answer(turn, Response { answer, grounds: grounds.clone() }).unwrap();
            dialogue.push(Exchange { question: (*question).clone(), answer, grounds });
        }
        let Report::Constraints(report) = run.finish().unwrap() else { unreachable!() };
        Taught { report: *report, dialogue }
    }

    fn knower(&self, vocabulary: &Vocabulary) -> impl Oracle + use<> {
        let options =
            format!("(accepts: [Membership, Partial, Rule, Bound], target: {:?})", self.rules);
        let launch = Launch {
            name: "network",
            subject: Subject { vocabulary, ontology: &[] },
            options: &options,
            folder: root(),
            seed: 1,
            limits: &Default::default(),
        };
        Module::oracle::<querent_network::Teacher>().start_oracle(launch).unwrap()
    }

    /// Checks that the lesson ended with a model that has just the solutions of the rules.
    #[track_caller]
    fn assert_learned(&self, Taught { report, .. }: &Taught, case: &str) {
        let experiment = Experiment::new(self.source.clone()).unwrap();
        let vocabulary = experiment.vocabulary();
        let networks = [&self.rules, &report.model].map(|statements| {
            let mut network = Network::new(vocabulary);
            for statement in statements {
                network.add(vocabulary, statement).unwrap();
            }
            network
        });
        let [target, model] = networks
            .each_ref()
            .map(|network| Task::new(vocabulary, vocabulary.variables()).under(network));
        let implies = |one, other| {
            escape(one, other, || true, &mut Random::seed_from_u64(1)) == Outcome::Impossible
        };
        assert_eq!(report.status, Status::Probable, "{case}");
        let is_equivalent = implies(&target, &model) && implies(&model, &target);
        assert!(is_equivalent, "{case}: {:#?}", report.sentences);
    }
}

#[test]
fn the_tutorial_ends_right_after_a_slip_at_any_position() {
    let lesson = Lesson::tutorial();
    let flawless = lesson.teach(|_, _, truth| truth);
    lesson.assert_learned(&flawless, "no slip");
    assert!(flawless.dialogue.len() <= MOST_ANSWERS, "{}", flawless.dialogue.len());

    for (position, exchange) in flawless.dialogue.iter().enumerate() {
        let slip = match (&exchange.question, exchange.answer) {
            // The slip about limits is "no such rule", which is the truth here.
            (Question::Bound(_), Answer::No) => continue,
            (_, Answer::Yes) => Answer::No,
            _ => Answer::Yes,
        };
        let taught = lesson.teach(|at, _, truth| if at == position { slip.into() } else { truth });
        lesson.assert_learned(&taught, &format!("a slip at {position}"));
    }
}

#[test]
fn a_limit_that_is_typed_too_tight_is_put_right() {
    let mut lesson = Lesson::tutorial();
    for rule in lesson.rules.iter_mut().filter(|rule| rule.starts_with("run(")) {
        *rule = rule.replace("<= 4", "<= 5");
    }
    let mut has_slipped = false;
    let taught = lesson.teach(|_, _, mut response| {
        if let Some(Grounds::Limits(limits)) = &mut response.grounds
            && limits[0].most == Some(5)
            && !has_slipped
        {
            has_slipped = true;
            for limits in limits {
                limits.most = Some(4);
            }
        }
        response
    });
    assert!(has_slipped);
    lesson.assert_learned(&taught, "4 days in a row for 5");
}

/// The rule is false on only one day, so an example that breaks it hardly shows the slip.
#[test]
fn a_wrong_yes_to_a_late_rule_is_overruled() {
    let relations = format!("{:?}", CODES.map(|code| format!("a != '{code}'")));
    // The learner proposes the rule before it has met these exceptions.
    for (language, exception) in
        [("None", Place { person: 5, day: 13 }), (&*relations, Place { person: 6, day: 1 })]
    {
        let mut lesson = Lesson::eight_people(exception);
        lesson.source.set("problem.language", language).unwrap();
        let mut confirmed = 0;
        let mut has_slipped = false;
        let taught = lesson.teach(|_, question, truth| {
            let Question::Rule(rule) = question else { return truth };
            let mut variables = rule.constraints.iter().flat_map(|stated| stated.scope.iter());
            let is_about_them = variables.all(|it| it.index() % PEOPLE == exception.person);
            if truth.answer == Answer::Yes {
                confirmed += 1;
            } else if confirmed >= 6 && !has_slipped && is_about_them {
                has_slipped = true;
                return Answer::Yes.into();
            }
            truth
        });
        assert!(has_slipped && !taught.report.overruled.is_empty(), "{language}");
        lesson.assert_learned(&taught, language);
    }
}
