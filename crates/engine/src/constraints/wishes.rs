//! What a teacher called only a wish. The learner took each for a plain "no", so they are read off the answers.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use querent_acquisition::{Claims, Learned, Problem};
use querent_journal::Entry;
use querent_oracle::{Answer, Exchange, Question, Stated};
use querent_vocabulary::{Bound, Expr, Ground, Interval, Network, Quantity, Vocabulary};

/// A constraint that the teacher wishes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaughtWish {
    pub ground: Ground,
    pub weight: i64,
    /// The number of the answer that says so.
    pub answer: u64,
}

/// The wishes that stand, without what the model states anyway. `answers` are in the order in which they
/// were given.
pub fn wishes(problem: &Problem, learned: &Learned, answers: &[Entry]) -> Vec<TaughtWish> {
    let wishes = standing(&problem.vocabulary, answers);
    if wishes.is_empty() {
        return wishes;
    }
    let model = model(problem, learned);
    let hard = Hard::new(model.grounds().chain(problem.known.grounds()));
    let rest = |wish: TaughtWish| Some(TaughtWish { ground: hard.rest_of(&wish.ground)?, ..wish });
    wishes.into_iter().filter_map(rest).collect()
}

/// The rejections that may have made a rule of a wish. Each was given before the wish and breaks it, the model
/// rejects it for cells of that breach, and no rule or limit that the teacher stated explains it.
pub fn outdated(problem: &Problem, learned: &Learned, answers: &[Entry]) -> Vec<u64> {
    let vocabulary = &problem.vocabulary;
    let wishes = standing(vocabulary, answers);
    if wishes.is_empty() {
        return Vec::new();
    }
    let model = model(problem, learned);
    let stated = stated(problem, learned);

    let mut outdated = Vec::new();
    for of_one_answer in wishes.chunk_by(|one, other| one.answer == other.answer) {
        let mut wished = Network::new(vocabulary);
        for wish in of_one_answer {
            wished.add_ground(vocabulary, wish.ground.clone()).ok();
        }
        for Entry { number, exchange, .. } in before_wish(answers, of_one_answer[0].answer) {
            let Question::Membership(assignment) = &exchange.question else { continue };
            if exchange.answer != Answer::No || !stated.admits(vocabulary, assignment) {
                continue;
            }
            let cells: HashSet<_> =
                wished.breaches(vocabulary, assignment).flat_map(Ground::variables).collect();
            let is_within =
                |breach: &Ground| breach.variables().iter().all(|it| cells.contains(it));
            if model.breaches(vocabulary, assignment).any(is_within) {
                outdated.push(*number);
            }
        }
    }
    outdated.into_iter().sorted().dedup().collect()
}

/// The answers before the question of answer `number` was first called a wish. If a repetition counted, the
/// same rejections could be taken back for ever.
fn before_wish(answers: &[Entry], number: u64) -> &[Entry] {
    let asked = |entry: &Entry| entry.exchange.question.without_text();
    let question = answers.iter().find(|entry| entry.number == number).map(asked);
    let is_that_wish =
        |entry: &Entry| entry.exchange.wish().is_some() && Some(asked(entry)) == question;
    &answers[..answers.iter().position(is_that_wish).unwrap_or(0)]
}

/// The last "yes", "no" or wish on each question stands. Where questions overlap, a constraint is wished once,
/// with the last weight.
fn standing(vocabulary: &Vocabulary, answers: &[Entry]) -> Vec<TaughtWish> {
    let is_statement = |entry: &&Entry| {
        entry.exchange.question.takes_wishes() && entry.exchange.answer != Answer::Unknown
    };
    let latest_first = answers.iter().rev().filter(is_statement);
    let mut wishes = Vec::new();
    let mut seen = HashSet::new();
    for entry in latest_first.unique_by(|entry| entry.exchange.question.without_text()) {
        for wish in wishes_in(vocabulary, entry).into_iter().rev() {
            if seen.insert(wish.ground.canonical()) {
                wishes.push(wish);
            }
        }
    }
    wishes.reverse();
    wishes
}

fn wishes_in(vocabulary: &Vocabulary, Entry { number, exchange, .. }: &Entry) -> Vec<TaughtWish> {
    let Exchange { question, answer, .. } = exchange;
    // A Rust program may start a run with answers of its own making.
    let Some(wished) = exchange.wish().filter(|it| question.check_wish(*answer, it).is_ok()) else {
        return Vec::new();
    };
    let mut grounds = Vec::new();
    match question {
        Question::Rule(rule) => {
            for Stated { relation, scope } in &rule.constraints {
                match Expr::of_relation(vocabulary, relation, *scope) {
                    Ok(condition) => grounds.push(Ground::Condition(condition)),
                    Err(cause) => tracing::warn!("the wish `{relation}` is left out: {cause}"),
                }
            }
        }
        Question::Bound(asked) => {
            for (quantity, &limits) in asked.quantities.iter().zip(&wished.limits) {
                if !limits.is_open() {
                    grounds.push(Ground::Bound(Bound { quantity: quantity.clone(), limits }));
                }
            }
        }
        _ => {}
    }
    let wish = |ground| TaughtWish { ground, weight: wished.weight, answer: *number };
    grounds.into_iter().map(wish).collect()
}

/// What was learned, and has to hold in a solution.
fn model(Problem { vocabulary, bias, .. }: &Problem, learned: &Learned) -> Network {
    let mut claims = learned.confirmed.clone();
    claims.extend(&learned.presumed);
    claims.network(vocabulary, Some(bias))
}

/// The rules that the teacher confirmed, and the limits that they gave.
fn stated(Problem { vocabulary, bias, .. }: &Problem, learned: &Learned) -> Network {
    let mut claims = Claims::default();
    for rule in &learned.rules {
        claims.extend(&rule.into());
    }
    for (quantity, limits) in learned.limits.iter().filter(|(_, limits)| !limits.is_open()) {
        claims.bounds.push(Bound { quantity: quantity.clone(), limits: *limits });
    }
    claims.network(vocabulary, Some(bias))
}

/// What some constraints state in so many words. It does not know what follows from them.
#[derive(Default)]
struct Hard<'a> {
    conditions: HashSet<Expr>,
    limits: HashMap<&'a Quantity, Interval>,
}

impl<'a> Hard<'a> {
    fn new(grounds: impl Iterator<Item = &'a Ground>) -> Self {
        let mut hard = Self::default();
        for ground in grounds {
            match ground {
                Ground::Condition(condition) => {
                    hard.conditions.insert(condition.canonical());
                }
                Ground::Bound(Bound { quantity, limits }) => {
                    let both = hard.limits.entry(quantity).or_default();
                    *both = both.and(*limits);
                }
            }
        }
        hard
    }

    /// What `wished` asks beyond them, if anything.
    fn rest_of(&self, wished: &Ground) -> Option<Ground> {
        match wished {
            Ground::Condition(condition) => {
                (!self.conditions.contains(&condition.canonical())).then(|| wished.clone())
            }
            Ground::Bound(Bound { quantity, limits }) => {
                let hard = self.limits.get(&**quantity).copied().unwrap_or_default();
                let limits = Interval {
                    least: limits.least.filter(|&least| hard.least.is_none_or(|it| it < least)),
                    most: limits.most.filter(|&most| hard.most.is_none_or(|it| it > most)),
                };
                let bound = Bound { quantity: quantity.clone(), limits };
                (!limits.is_open()).then_some(Ground::Bound(bound))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use querent_oracle::{Quantities, Response, Rule, Wished};
    use querent_vocabulary::{Declaration, DomainSpec, Of, VarId};

    use super::*;

    fn vocabulary() -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        vocabulary.declare(Declaration::new("x", &[4], DomainSpec::Range(1, 9))).unwrap();
        vocabulary
    }

    /// That the first variable differs from each of these.
    fn differs_from(others: &[u32]) -> Question {
        let stated = |&other| Stated {
            relation: "a != b".into(),
            scope: [VarId(0), VarId(other)].into_iter().collect(),
        };
        Question::Rule(Rule {
            text: String::new(),
            constraints: others.iter().map(stated).collect(),
        })
    }

    fn total(least: Option<i64>, most: Option<i64>) -> Bound {
        let sum = Quantity::new(Of::Sum, vec![vec![VarId(0)], vec![VarId(1)]].into(), Vec::new());
        Bound { quantity: sum.into(), limits: Interval { least, most } }
    }

    fn wish(weight: i64) -> Response {
        Wished { weight, limits: Vec::new() }.into()
    }

    fn standing_after(said: Vec<(Question, Response)>) -> Vec<TaughtWish> {
        let entry = |(number, (question, Response { answer, grounds }))| Entry {
            number,
            place: number,
            exchange: Exchange { question, answer, grounds },
        };
        standing(&vocabulary(), &(1..).zip(said).map(entry).collect_vec())
    }

    #[test]
    fn the_last_word_on_a_question_stands_and_a_constraint_is_wished_once() {
        let wishes = standing_after(vec![
            (differs_from(&[1, 2]), wish(5)),
            (differs_from(&[3]), wish(6)),
            (differs_from(&[2]), wish(7)),
            (differs_from(&[3]), Answer::No.into()),
            (differs_from(&[1, 2]), Answer::Unknown.into()),
        ]);
        let found = wishes.iter().map(|it| (it.ground.variables()[1], it.weight, it.answer));
        assert_eq!(found.collect_vec(), [(VarId(1), 5, 1), (VarId(2), 7, 3)]);
    }

    #[test]
    fn wished_limits_become_bounds() {
        let bound = total(None, Some(7));
        let quantities = vec![bound.quantity.clone(); 2];
        let asked = Question::Bound(Quantities { text: String::new(), quantities });
        let wished = Wished { weight: 2, limits: vec![Interval::default(), bound.limits] };
        assert_eq!(
            standing_after(vec![(asked, wished.into())]),
            [TaughtWish { ground: Ground::Bound(bound), weight: 2, answer: 1 }]
        );
    }

    #[test]
    fn what_the_model_states_is_left_out() {
        let condition = |relation| {
            let scope = [VarId(0), VarId(1)].into_iter().collect();
            Ground::Condition(Expr::of_relation(&vocabulary(), relation, scope).unwrap())
        };
        let bound = |least, most| Ground::Bound(total(least, most));
        let model = [condition("a < b"), bound(Some(3), Some(10))];
        let hard = Hard::new(model.iter());
        assert_eq!(hard.rest_of(&condition("b > a")), None);
        assert_eq!(hard.rest_of(&condition("a + 1 < b")), Some(condition("a + 1 < b")));
        assert_eq!(hard.rest_of(&bound(Some(3), Some(12))), None);
        assert_eq!(hard.rest_of(&bound(Some(2), Some(8))), Some(bound(None, Some(8))));
    }
}
