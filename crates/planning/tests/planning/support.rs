//! Small random rosters, with every assignment of them.

use std::time::Duration;

use itertools::Itertools;
use querent_planning::Budget;
use querent_rules::{Share, Wish, Wishes};
use querent_solver::Random;
use querent_vocabulary::{
    Assignment, Data, Declaration, DomainSpec, Enforced, Network, Per, Quantity, Vocabulary,
};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// What the search by lines takes. `P` is a person, `D` a day, `V` a value, `N` a number and `?` a comparison.
pub const BY_LINES: [&str; 17] = [
    "x[P, D] == V",
    "x[P, D] != V",
    "x[P, d] != V || x[P, d + 1] != V for d in 0..3",
    "x[P, 0] == x[P, 3]",
    "count(x[P, ..], V) ? N",
    "count(x[P, ..], V) != N",
    "sum(hours[x[P, ..]]) ? 3 * N",
    "count(x[P, 1..], 'E') - count(x[P, ..2], 'N') ? N - 1",
    "run(x[P, ..], V) ? N",
    "run(any(x[P, d..d + 2], V) for d in [0, 2]) ? N",
    "count(any(x[P, d..d + 2], V) for d in [0, 2]) ? N",
    "count(none(x[P, [d, d + 1]], V) for d in [0, 2]) ? N",
    "distinct(x[P, ..]) ? N",
    "count(x[.., D], V) ? N",
    "count(x, V) ? N + 1",
    "sum(hours[x[.., D]]) ? 3 * N",
    "x[0, D] != V || x[1, D] != V",
];
/// What only SAT takes.
pub const BY_SAT: [&str; 3] = [
    "agree(x[0, ..], x[1, ..]) ? N",
    "run(any(x[.., d], V) for d in 0..4) ? N",
    "count(any(x[.., d], V) for d in 0..4) ? N",
];
const SHARED: [&str; 2] = [
    "count(x[p, ..], 'N') for p in 0..2",
    "count(any(x[.., d..d + 2], 'E') for i in 0..1) for d in [0, 2]",
];

pub struct Rosters {
    pub vocabulary: Vocabulary,
    pub all: Vec<Assignment>,
}

impl Default for Rosters {
    fn default() -> Self {
        let mut vocabulary = Vocabulary::default();
        let codes = DomainSpec::Labels(["E", "N", "off"].map(String::from).into());
        let axes = vec!["person".into(), "day".into()];
        vocabulary.declare(Declaration { axes, ..Declaration::new("x", &[2, 4], codes) }).unwrap();
        let hours =
            Data { name: "hours".into(), per: Per::Value("x".into()), numbers: vec![2, 5, 0] };
        vocabulary.add_data(hours).unwrap();
        let rows = vocabulary.variables().map(|_| 0..3).multi_cartesian_product();
        let all = rows.map(|row| vocabulary.variables().zip(row).collect()).collect();
        Self { vocabulary, all }
    }
}

impl Rosters {
    pub fn constraints(&self, statements: &[impl AsRef<str>]) -> Vec<Enforced> {
        constraints(&self.vocabulary, statements)
    }

    /// A weight for each statement, and maybe an even share.
    pub fn wishes(&self, statements: &[String], has_share: bool, random: &mut Random) -> Wishes {
        let mut wishes = Wishes::default();
        for statement in statements {
            let weight = *[1, 2, 3, 7, 100].choose(random).unwrap();
            let constraints = self.constraints(&[statement]).into_iter();
            wishes.constraints.extend(constraints.map(|constraint| Wish { constraint, weight }));
        }
        if has_share {
            let quantities =
                Quantity::totals(&self.vocabulary, SHARED.choose(random).unwrap()).unwrap();
            wishes.shares.push(Share { quantities, weight: random.random_range(1..9) });
        }
        wishes
    }

    pub fn solutions<'a>(&'a self, rules: &'a [Enforced]) -> impl Iterator<Item = &'a Assignment> {
        self.all.iter().filter(|it| keeps(&self.vocabulary, it, rules))
    }
}

pub fn constraints(vocabulary: &Vocabulary, statements: &[impl AsRef<str>]) -> Vec<Enforced> {
    let mut network = Network::new(vocabulary);
    for statement in statements {
        network.add(vocabulary, statement.as_ref()).unwrap();
    }
    network.enforced().collect()
}

pub fn keeps(vocabulary: &Vocabulary, assignment: &Assignment, rules: &[Enforced]) -> bool {
    rules.iter().all(|rule| rule.test.excess(vocabulary, |it| assignment.get(it)) == 0)
}

/// So many statements of these `forms`.
pub fn statements(forms: &[&str], count: usize, random: &mut Random) -> Vec<String> {
    let statement = |_| {
        let form = *forms.choose(random).unwrap();
        let mut filled = String::new();
        for (piece, is_label) in form.split('\'').zip([false, true].into_iter().cycle()) {
            if is_label {
                filled += &format!("'{piece}'");
            } else {
                filled.extend(piece.chars().map(|letter| fill(letter, random)));
            }
        }
        filled
    };
    (0..count).map(statement).collect()
}

fn fill(letter: char, random: &mut Random) -> String {
    match letter {
        'P' => random.random_range(0..2).to_string(),
        'D' => random.random_range(0..4).to_string(),
        'N' => random.random_range(1..3).to_string(),
        'V' => ["'E'", "'N'", "'off'"].choose(random).unwrap().to_string(),
        '?' => ["<=", ">=", "=="].choose(random).unwrap().to_string(),
        other => other.to_string(),
    }
}

/// Far more than any of these tests takes, so that each ends with its proof.
pub fn ample() -> Budget {
    Budget::of(Duration::from_secs(120))
}
