//! Bounds of each kind on one small array, each with the assignments that meet it by brute force.

use itertools::Itertools;
use querent_vocabulary::{Assignment, Data, Declaration, DomainSpec, Network, Per, Vocabulary};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// The same as the solvers take.
pub type Random = rand_pcg::Pcg64Mcg;

const DAYS: usize = 6;
/// The domain of `x`.
pub const VALUES: [i64; 3] = [-1, 0, 2];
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

/// One bound.
pub struct Limit {
    /// As a user writes it.
    pub statement: String,
    /// By complete assignment: whether that meets it.
    pub meets: Vec<bool>,
}

/// Each quantity with each of some limits.
pub struct Bounds {
    /// The array `x`, with its data.
    pub vocabulary: Vocabulary,
    /// All the complete ones.
    pub assignments: Vec<Assignment>,
    /// Those on one quantity are next to each other.
    pub limits: Vec<Limit>,
}

impl Default for Bounds {
    fn default() -> Self {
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
}

impl Bounds {
    /// The network of `statements`, which have to be right.
    pub fn network(&self, statements: impl IntoIterator<Item = impl AsRef<str>>) -> Network {
        let mut network = Network::new(&self.vocabulary);
        for statement in statements {
            let statement = statement.as_ref();
            let added = network.add(&self.vocabulary, statement);
            added.unwrap_or_else(|mistake| panic!("{statement}: {mistake}"));
        }
        network
    }

    /// By complete assignment: whether `network` accepts it.
    pub fn meets(&self, network: &Network) -> Vec<bool> {
        self.assignments.iter().map(|it| !network.rejects(&self.vocabulary, it)).collect()
    }

    /// A part of an assignment, and whether each complete one extends it.
    pub fn part(&self, random: &mut Random) -> (Assignment, Vec<bool>) {
        let variables = self.vocabulary.variables().collect_vec();
        let size = random.random_range(0..=DAYS);
        let variables = variables.sample(random, size).copied().sorted().collect_vec();
        let part = self.assignments.choose(random).unwrap().project(&variables);
        let extends = self.assignments.iter().map(|it| it.project(&variables) == part).collect();
        (part, extends)
    }
}
