//! Each solver against enumeration, on small random networks.

use itertools::Itertools;
use querent_solver::*;
use querent_vocabulary::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

fn vocabulary() -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    vocabulary.declare(Declaration::new("x", &[5], DomainSpec::Range(-1, 2))).unwrap();
    vocabulary
}

fn network(vocabulary: &Vocabulary, most: usize, random: &mut Random) -> Network {
    const FORMS: [&str; 10] = [
        "A != B",
        "all_different(A, B, C, D)",
        "A < B",
        "A != K",
        "A + B != C",
        "abs(A - B) != abs(C - D)",
        "sum(x) != K",
        "count(x, 1) <= K",
        "2 * A - sum(B, C) == K",
        "sum(x) > K",
    ];
    let mut network = Network::new(vocabulary);
    for _ in 0..random.random_range(1..=most) {
        let mut text =
            FORMS.choose(random).unwrap().replace('K', &random.random_range(-1..3).to_string());
        for (letter, index) in "ABCD".chars().zip([0, 1, 2, 3, 4].sample(random, 4)) {
            text = text.replace(letter, &format!("x[{index}]"));
        }
        network.add(vocabulary, &text).unwrap();
    }
    network
}

fn assignments(variables: &[VarId]) -> impl Iterator<Item = Assignment> {
    let tuples = variables.iter().map(|&variable| (-1..=2).map(move |value| (variable, value)));
    tuples.multi_cartesian_product().map(Assignment::from_iter)
}

#[test]
fn search_and_sat_agree_with_enumeration() {
    let vocabulary = vocabulary();
    let mut possible = 0;
    for seed in 0..400 {
        let random = &mut Random::seed_from_u64(seed);
        let network = network(&vocabulary, 7, random);
        let variables = vocabulary.variables().skip(seed as usize % 3).collect_vec();
        let task = Task::new(&vocabulary, variables.clone()).under(&network);
        let exists =
            assignments(&variables).any(|assignment| network.admits(&vocabulary, &assignment));
        possible += usize::from(exists);
        for outcome in
            [task.search(u64::MAX, None, random), Prover::new(&task).solve(&[], u32::MAX)]
        {
            match outcome {
                Outcome::Found(found) => {
                    assert!(
                        found.len() == variables.len() && network.admits(&vocabulary, &found),
                        "seed {seed}"
                    );
                }
                other => assert!(other == Outcome::Impossible && !exists, "seed {seed}"),
            }
        }
    }
    assert!((100..350).contains(&possible), "both outcomes are to be common: {possible}");
}

#[test]
fn entailment_agrees_with_enumeration() {
    let vocabulary = vocabulary();
    let all = vocabulary.variables().collect_vec();
    for seed in 0..300 {
        let random = &mut Random::seed_from_u64(seed);
        let (premises, conclusions) =
            (network(&vocabulary, 5, random), network(&vocabulary, 1, random));
        let task = |network| Task::new(&vocabulary, vocabulary.variables()).under(network);
        let escapes = |it: &Assignment| {
            !premises.rejects(&vocabulary, it) && conclusions.rejects(&vocabulary, it)
        };
        match escape(&task(&premises), &task(&conclusions), || true, random) {
            Outcome::Found(found) => assert!(escapes(&found), "seed {seed}"),
            other => assert!(
                other == Outcome::Impossible && !assignments(&all).any(|it| escapes(&it)),
                "seed {seed}"
            ),
        }
    }
}

#[test]
fn a_spent_effort_proves_nothing_and_sat_takes_over() {
    let mut vocabulary = Vocabulary::default();
    vocabulary.declare(Declaration::new("pigeon", &[21], DomainSpec::Range(1, 20))).unwrap();
    let mut network = Network::new(&vocabulary);
    network.add(&vocabulary, "all_different(pigeon)").unwrap();
    let task = Task::new(&vocabulary, vocabulary.variables()).under(&network);
    let random = &mut Random::seed_from_u64(1);
    assert_eq!(task.search(1000, None, random), Outcome::GaveUp);
    assert_eq!(task.decide(random), Outcome::Impossible);
}

/// Every equal pair gains 1 and costs 1.
struct EqualPairs {
    bias: Bias,
    scores: Vec<Score>,
}

impl Landscape for EqualPairs {
    fn scopes(&self, variable: VarId, _: bool, mut visit: impl FnMut(&[VarId], &Table, &[Score])) {
        for &id in self.bias.scopes_of(variable) {
            visit(self.bias.scope(id), &self.bias.kind(id).table, &self.scores);
        }
    }
}

#[test]
fn a_climb_keeps_to_the_constraints_the_budget_and_the_size() {
    let vocabulary = vocabulary();
    let mut builder = BiasBuilder::new(&vocabulary);
    builder.add_relation("a != b").unwrap();
    let bias = builder.build().unwrap();
    let score = |violated: &BitSet| {
        if violated.is_clear() { Score::default() } else { Score::wanted(1.0, 1.0) }
    };
    let scores = bias.kinds()[0].violated.iter().map(score).collect();
    let landscape = &EqualPairs { bias, scores };
    let variables = &vocabulary.variables().collect_vec();
    let climb = |known: &Network, budget, size, seed| {
        let climb = Climb {
            vocabulary: &vocabulary,
            known,
            landscape,
            variables,
            budget,
            size,
            complete: false,
            rounds: 20,
        };
        climb.run(&Assignment::default(), &[], &mut Random::seed_from_u64(seed))
    };
    let equal =
        |it: Assignment| it.pairs().iter().array_combinations().filter(|[x, y]| x.1 == y.1).count();
    let free = Network::new(&vocabulary);
    assert_eq!(equal(climb(&free, f32::INFINITY, 5, 1)), 10);
    assert_eq!(equal(climb(&free, f32::INFINITY, 3, 1)), 3);
    assert_eq!(equal(climb(&free, 4.0, 5, 1)), 4);
    for seed in 0..200 {
        let known = network(&vocabulary, 4, &mut Random::seed_from_u64(seed));
        assert!(known.admits(&vocabulary, &climb(&known, f32::INFINITY, 5, seed)), "seed {seed}");
    }
}
