//! Bounds of each kind against brute force: as statements, in the solvers, and written out again.

use itertools::Itertools;
use querent_rules::{Rule, gather};
use querent_solver::{Outcome, Prover, Random, Task, escape};
use querent_vocabulary::{Assignment, Data, Declaration, DomainSpec, Network, Per, Vocabulary};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const DAYS: usize = 6;
const VALUES: [i64; 3] = [-1, 0, 2];
/// For each value.
const HOURS: [i64; 3] = [3, 0, 2];
/// For each day.
const RATES: [i64; DAYS] = [1, 2, 0, -1, 3, 1];

/// The numbers that have to be at most a most, and those that have to be at least a least.
type Measure = fn(&[i64]) -> [Vec<i64>; 2];

/// Each quantity, with its slow and obvious twin.
const QUANTITIES: [(&str, Measure); 17] = [
    ("count(x, 2)", |x| total(x.iter().map(|&it| it == 2))),
    ("count(x[1..], [0, 2])", |x| total(x[1..].iter().map(|&it| it >= 0))),
    ("count(any(x[d..d + 2], 2) for d in [0, 2, 4])", |x| {
        total(x.chunks(2).map(|unit| unit.contains(&2)))
    }),
    ("count(none(x[d..d + 2], 0) for d in 0..5)", |x| {
        total(x.windows(2).map(|unit| !unit.contains(&0)))
    }),
    ("count(none(x[d], [-1, 2]) for d in 0..6)", |x| total(x.iter().map(|&it| it == 0))),
    ("sum(rate[d] * any(x[d], 2) for d in 0..6)", |x| {
        total(x.iter().zip(RATES).map(|(&it, rate)| if it == 2 { rate } else { 0 }))
    }),
    ("sum(rate[d] * any(x[d..d + 2], 2) for d in 0..5)", |x| {
        total(x.windows(2).zip(RATES).map(|(unit, rate)| if unit.contains(&2) { rate } else { 0 }))
    }),
    ("run(x, 2)", |x| stretches(x.iter().map(|&it| it == 2))),
    ("run(x, [-1, 2])", |x| stretches(x.iter().map(|&it| it != 0))),
    ("run(none(x[d..d + 2], 0) for d in 0..5)", |x| {
        stretches(x.windows(2).map(|unit| !unit.contains(&0)))
    }),
    ("sum(x)", |x| total(x.iter().copied())),
    ("sum(hours[x[..3]])", |x| total(x[..3].iter().map(hours))),
    ("sum(rate[d] * hours[x[d]] for d in 0..6)", |x| {
        total(x.iter().zip(RATES).map(|(it, rate)| rate * hours(it)))
    }),
    ("distinct(x)", |x| total(x.iter().unique().map(|_| 1))),
    ("distinct(x[0], x[4..])", |x| total([x[0], x[4], x[5]].iter().unique().map(|_| 1))),
    ("agree(x[..3], x[3..])", |x| total((0..3).map(|d| x[d] == x[d + 3]))),
    ("agree(x[..5], x[1..], [-1, 2])", |x| total((0..5).map(|d| x[d] == x[d + 1] && x[d] != 0))),
];

fn hours(value: &i64) -> i64 {
    HOURS[VALUES.iter().position(|it| it == value).unwrap()]
}

fn total(terms: impl Iterator<Item = impl Into<i64>>) -> [Vec<i64>; 2] {
    let total = terms.map(Into::into).sum();
    [vec![total], vec![total]]
}

/// A stretch that touches either end is exempt from the least.
fn stretches(holds: impl Iterator<Item = bool>) -> [Vec<i64>; 2] {
    let groups = holds.dedup_with_count().collect_vec();
    let lengths = |groups: &[(usize, bool)]| {
        groups.iter().filter(|(_, holds)| *holds).map(|&(length, _)| length as i64).collect()
    };
    [lengths(&groups), lengths(groups.get(1..groups.len() - 1).unwrap_or_default())]
}

/// A statement, and whether each complete assignment meets it.
struct Limit {
    statement: String,
    meets: Vec<bool>,
}

struct World {
    vocabulary: Vocabulary,
    assignments: Vec<Assignment>,
    limits: Vec<Limit>,
}

impl World {
    fn new() -> Self {
        let mut vocabulary = Vocabulary::default();
        let x = Declaration::new("x", &[DAYS], DomainSpec::Values(VALUES.into()));
        vocabulary.declare(Declaration { axes: vec!["day".into()], ..x }).unwrap();
        for (name, per, numbers) in [
            ("hours", Per::Value("x".into()), HOURS.to_vec()),
            ("rate", Per::Position("day".into()), RATES.to_vec()),
        ] {
            vocabulary.add_data(Data { name: name.into(), per, numbers }).unwrap();
        }
        let rows = (0..DAYS).map(|_| VALUES).multi_cartesian_product().collect_vec();
        let mut limits = Vec::new();
        for (quantity, measure) in QUANTITIES {
            let measures = rows.iter().map(|row| measure(row)).collect_vec();
            for (operator, limit) in ["<=", ">=", "=="].into_iter().cartesian_product(0..=4) {
                let meets = measures.iter().map(|[capped, floored]| {
                    (operator == ">=" || capped.iter().all(|&it| it <= limit))
                        && (operator == "<=" || floored.iter().all(|&it| it >= limit))
                });
                let statement = format!("{quantity} {operator} {limit}");
                limits.push(Limit { statement, meets: meets.collect() });
            }
        }
        let assignments =
            rows.into_iter().map(|row| vocabulary.variables().zip(row).collect()).collect();
        Self { vocabulary, assignments, limits }
    }

    fn network(&self, statements: impl IntoIterator<Item = impl AsRef<str>>) -> Network {
        let mut network = Network::new(&self.vocabulary);
        for statement in statements {
            let statement = statement.as_ref();
            let added = network.add(&self.vocabulary, statement);
            added.unwrap_or_else(|mistake| panic!("{statement}: {mistake}"));
        }
        network
    }

    fn task<'a>(&'a self, network: &'a Network) -> Task<'a> {
        Task::new(&self.vocabulary, self.vocabulary.variables()).under(network)
    }

    fn meets(&self, network: &Network) -> Vec<bool> {
        self.assignments.iter().map(|it| !network.rejects(&self.vocabulary, it)).collect()
    }

    /// A part of an assignment, and whether each complete one extends it.
    fn part(&self, random: &mut Random) -> (Assignment, Vec<bool>) {
        let variables = self.vocabulary.variables().collect_vec();
        let size = random.random_range(0..=DAYS);
        let variables = variables.sample(random, size).copied().sorted().collect_vec();
        let part = self.assignments.choose(random).unwrap().project(&variables);
        let extends = self.assignments.iter().map(|it| it.project(&variables) == part).collect();
        (part, extends)
    }

    /// Checks a solver's outcome, given the numbers of the assignments that would do.
    #[track_caller]
    fn judge(&self, outcome: Outcome, does: impl Fn(usize) -> bool, about: &str) {
        match outcome {
            Outcome::Found(found) => {
                let number = self.assignments.iter().position(|it| *it == found).unwrap();
                assert!(does(number), "{about}: {found:?} is no solution");
            }
            Outcome::Impossible => {
                assert!(!(0..self.assignments.len()).any(does), "{about}: it has a solution")
            }
            Outcome::GaveUp => panic!("{about}: gave up"),
        }
    }
}

#[test]
fn a_statement_means_what_its_twin_does() {
    let world = World::new();
    for Limit { statement, meets } in &world.limits {
        assert!(world.meets(&world.network([statement])) == *meets, "{statement}");
    }
}

#[test]
fn a_part_breaks_a_bound_only_if_every_completion_does() {
    let world = World::new();
    let random = &mut Random::seed_from_u64(1);
    let parts = (0..60).map(|_| world.part(random)).collect_vec();
    for Limit { statement, meets } in &world.limits {
        let network = world.network([statement]);
        for (part, extends) in &parts {
            let has_completion = meets.iter().zip(extends).any(|(meets, extends)| meets & extends);
            let is_admitted = network.admits(&world.vocabulary, part);
            assert!(is_admitted || !has_completion, "{statement} on {part:?}");
        }
    }
}

#[test]
fn search_and_sat_find_a_solution_just_if_there_is_one() {
    let world = World::new();
    let random = &mut Random::seed_from_u64(2);
    for (one, round) in world.limits.iter().cartesian_product(0..4) {
        let other = if round < 2 { one } else { world.limits.choose(random).unwrap() };
        let (part, extends) = world.part(random);
        let pins = part.pairs().iter().map(|(it, value)| format!("x[{}] == {value}", it.index()));
        let statements = pins.chain([one, other].map(|it| it.statement.clone())).collect_vec();
        let network = world.network(&statements);
        let task = world.task(&network);
        let does = |it: usize| one.meets[it] && other.meets[it] && extends[it];
        world.judge(task.search(u64::MAX, None, random), does, &format!("search, {statements:?}"));
        world.judge(Prover::new(&task).solve(&[], 100_000), does, &format!("SAT, {statements:?}"));
    }
}

#[test]
fn one_bound_implies_another_just_if_nothing_escapes() {
    let world = World::new();
    let random = &mut Random::seed_from_u64(3);
    for (position, conclusion) in world.limits.iter().enumerate() {
        // A neighbour is mostly another limit on the same quantity, which it may well imply.
        let neighbours = &world.limits[position.saturating_sub(1)..];
        for premise in neighbours.iter().take(3).chain(world.limits.sample(random, 2)) {
            let networks = [premise, conclusion].map(|it| world.network([&it.statement]));
            world.judge(
                escape(&world.task(&networks[0]), &world.task(&networks[1]), || true, random),
                |it| premise.meets[it] && !conclusion.meets[it],
                &format!("{} but not {}", premise.statement, conclusion.statement),
            );
        }
    }
}

#[test]
fn a_bound_that_is_written_out_reads_back_the_same() {
    let world = World::new();
    let vocabulary = &world.vocabulary;
    for Limit { statement, meets } in &world.limits {
        let network = world.network([statement]);
        let singly = network.grounds().map(|it| Rule::of(vocabulary, it)).collect();
        for rules in [singly, gather(vocabulary, network.grounds())] {
            let written = rules.iter().map(|rule| rule.statement(vocabulary)).collect_vec();
            assert!(world.meets(&world.network(&written)) == *meets, "{statement}: {written:?}");
        }
    }
}

#[test]
fn bounds_that_are_gathered_into_rules_read_back_the_same() {
    let world = World::new();
    let random = &mut Random::seed_from_u64(4);
    let vocabulary = &world.vocabulary;
    let families = [
        "count(x[D..D + 3], V) <= 1",
        "run(x[D..D + 3], V) <= 1",
        "distinct(x[D..D + 3]) >= 2",
        "sum(hours[x[D..D + 3]]) <= 6",
        "agree(x[D..D + 2], x[D + 1..D + 3], V) <= 1",
    ];
    for family in families.into_iter().cycle().take(100) {
        let all = (0..4).cartesian_product(VALUES).map(|(day, value)| {
            family.replace('D', &day.to_string()).replace('V', &value.to_string())
        });
        let some = all.filter(|_| random.random_bool(0.75)).collect_vec();
        let network = world.network(&some);
        let rules = gather(vocabulary, network.grounds());
        let written = rules.iter().map(|rule| rule.statement(vocabulary)).collect_vec();
        let again = world.network(&written);
        assert!(world.meets(&again) == world.meets(&network), "{some:?}: {written:?}");
    }
}

#[test]
fn a_bound_that_makes_no_sense_is_refused_with_the_reason() {
    let vocabulary = World::new().vocabulary;
    for (statement, cause) in [
        ("run(x, 2) != 3", "not with `!=`"),
        ("run(x) <= 3", "expected `run(variables, values)`"),
        ("run(2 * any(x[d], 2) for d in 0..6) <= 3", "no weights"),
        ("agree(x[..2], x[3..]) <= 1", "expected 2 variables, found 3"),
        ("count([any(x[..2], 0), any(x[2..], 2)]) <= 1", "the same values"),
    ] {
        let mistake = Network::new(&vocabulary).add(&vocabulary, statement).unwrap_err();
        assert!(mistake.message.contains(cause), "{statement}: {mistake}");
    }
}
