//! A small problem with a simulated teacher, and the brute force that judges what is learned.

use itertools::Itertools;
use querent_engine::{ConstraintsReport, Experiment, Plugins, Report, Source, Status};
use querent_rules::Rule;
use querent_solver::Random;
use querent_vocabulary::{Assignment, Declaration, DomainSpec, Network, Vocabulary};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// One array `x`, and what is said about it.
#[derive(Clone, Debug)]
pub struct Case {
    pub shape: Vec<usize>,
    pub domain: (i64, i64),
    pub language: Vec<String>,
    pub known: Vec<String>,
    pub target: Vec<String>,
    pub unsure: Vec<String>,
    /// Further fields of the config, by path.
    pub fields: Vec<(String, String)>,
}

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

impl Case {
    pub fn new(shape: &[usize], domain: (i64, i64), language: &[&str], target: &[&str]) -> Self {
        let language = strings(language);
        let target = strings(target);
        Self {
            shape: shape.to_vec(),
            domain,
            language,
            target,
            known: Vec::new(),
            unsure: Vec::new(),
            fields: Vec::new(),
        }
    }

    /// Arities one to four, several constraints on a scope, and perhaps no solution.
    pub fn random(seed: u64) -> Self {
        const RELATIONS: [&str; 12] = [
            "a != b",
            "a == b",
            "a < b",
            "a <= b",
            "abs(a - b) > 1",
            "a + 1 == b",
            "a / 2 != b / 2",
            "a != 0",
            "a % 2 == 1",
            "a + b != c",
            "a < b || b == c",
            "abs(a - b) != abs(c - d)",
        ];
        let random = &mut Random::seed_from_u64(seed);
        let length = random.random_range(4..=5);
        let low = random.random_range(-3..=0);
        let relations = random.random_range(1..=5);
        let language = RELATIONS.sample(random, relations).copied().collect_vec();
        let mut constraints = |among: &[&str], most: usize| {
            let count = random.random_range(0..=most);
            let constraint = |_| {
                let order = (0..length).collect_vec().sample(random, 4).copied().collect_vec();
                let relation = among.choose(random).unwrap().replace("abs", "#");
                let with_variable = |text: String, (letter, index): (char, usize)| {
                    text.replace(letter, &format!("x[{index}]"))
                };
                "abcd".chars().zip(order).fold(relation, with_variable).replace('#', "abs")
            };
            (0..count).map(constraint).collect_vec()
        };
        Self {
            target: constraints(&language, 6),
            unsure: constraints(&language, 2),
            known: constraints(&["a != b", "a + b + c < 4", "sum(x) <= 3", "a != 0"], 1),
            ..Self::new(&[length], (low, low + 3), &language, &[])
        }
    }

    pub fn with(mut self, field: &str, value: impl ToString) -> Self {
        self.fields.push((field.to_owned(), value.to_string()));
        self
    }

    pub fn learner(self, name: &str) -> Self {
        self.with("learner", format!("{name:?}"))
    }

    /// It may not go beyond its language.
    pub fn strict(self) -> Self {
        self.with("learner_options.grow", false)
    }

    pub fn teacher(self, manner: &str) -> Self {
        self.with("oracle.options.teacher", manner)
    }

    pub fn run(&self) -> ConstraintsReport {
        let Self { shape, domain, language, known, target, unsure, .. } = self;
        let config = format!(
            r#"(problem: Constraints(variables: [(name: "x", shape: {shape:?}, domain: Range{domain:?})],
                language: {language:?}, known: {known:?}),
                oracle: (plugin: "network", options: (teacher: Exact, target: {target:?}, unsure: {unsure:?})),
                limits: (questions: 50000, seconds: 60))"#
        );
        let mut source = Source::new("case.ron", config);
        for (field, value) in &self.fields {
            source.set(field, value).unwrap();
        }
        let experiment = Experiment::new(source).unwrap();
        match experiment.run(&Plugins::bundled(), Default::default(), |_| {}).unwrap() {
            Report::Constraints(report) => *report,
            other => panic!("{other:?}"),
        }
    }

    /// Runs, and checks by brute force that the run converged on the target.
    pub fn learn(&self) -> ConstraintsReport {
        let report = self.run();
        assert_eq!(report.status, Status::Converged, "{self:#?}\n{report:#?}");
        assert!(
            self.solutions(&[&report.model]) == self.solutions(&[&self.target]),
            "{self:#?}\n{report:#?}"
        );
        assert_eq!(report.exit_code(), 0, "{self:#?}\n{report:#?}");
        report
    }

    /// Every complete assignment that `known` and the statements allow.
    pub fn solutions(&self, statements: &[&[String]]) -> Vec<Assignment> {
        let (vocabulary, network) =
            self.network(statements.iter().copied().flatten().chain(&self.known));
        let values = vocabulary
            .variables()
            .map(|variable| (self.domain.0..=self.domain.1).map(move |value| (variable, value)));
        values
            .multi_cartesian_product()
            .map(Assignment::from_iter)
            .filter(|it| !network.rejects(&vocabulary, it))
            .collect()
    }

    /// What an ignorant teacher is sure of.
    pub fn sure(&self) -> Vec<String> {
        let (vocabulary, target) = self.network(&self.target);
        let sure = target.without(&vocabulary, &self.network(&self.unsure).1);
        sure.grounds().map(|it| Rule::of(&vocabulary, it).statement(&vocabulary)).collect()
    }

    fn network<'a>(
        &self,
        statements: impl IntoIterator<Item = &'a String>,
    ) -> (Vocabulary, Network) {
        let mut vocabulary = Vocabulary::default();
        vocabulary
            .declare(Declaration::new(
                "x",
                &self.shape,
                DomainSpec::Range(self.domain.0, self.domain.1),
            ))
            .unwrap();
        let mut network = Network::new(&vocabulary);
        for statement in statements {
            network.add(&vocabulary, statement).unwrap();
        }
        (vocabulary, network)
    }
}
