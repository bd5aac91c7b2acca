//! The cost of the wishes, in few parts: a loop where they follow a rule, and otherwise a table.

use itertools::Itertools;
use querent_rules::{Condition, Rule, Share, Wish, Wishes, gather};
use querent_vocabulary::{Bound, Expr, Ground, Interval, Unary, Vocabulary};

use super::claim::{comment, grouped, shortened};
use super::rows::{Form, Rows};
use crate::solvable::{Restater, tests_only_ranges};

/// So many rules of one form are written out, however few wishes they stand for.
const FEW_RULES: usize = 2;
/// More of them are if they stand for this many wishes each, as one for every day of a week does.
const WISHES_PER_RULE: usize = 7;

pub struct Objective {
    pub penalties: Vec<Penalty>,
    pub shares: Vec<Evenness>,
}

/// What some wishes cost.
pub struct Penalty {
    pub comment: String,
    /// As [`Restater::priced`] has it.
    pub rule: Rule,
    pub source: Source,
}

/// Where the wishes of a penalty come from.
pub enum Source {
    /// There is one for each combination of the rule's ranges.
    Ranges {
        weight: i64,
    },
    Rows(Rows),
}

/// A wish for an even share.
pub struct Evenness {
    pub comment: String,
    /// Each quantity is in one of these. They have no limits.
    pub rules: Vec<Rule>,
    pub weight: i64,
}

/// A wish that can cost something.
struct Priced<'a> {
    wish: &'a Wish,
    /// Of all the wishes that say the same.
    weight: i64,
    form: Form,
    numbers: Vec<i64>,
}

impl Objective {
    pub fn new(vocabulary: &Vocabulary, restater: &Restater, wishes: &Wishes) -> Self {
        let priced = |same: Vec<_>| Priced::new(vocabulary, restater, &same);
        let same = grouped(&wishes.constraints, |wish| Some(&wish.constraint.ground));
        let priced = same.into_iter().filter_map(priced);

        let mut penalties = Vec::new();
        for alike in grouped(priced, |it| Some((it.form.clone(), it.wish.is_graded()))) {
            match as_rules(vocabulary, restater, &alike) {
                Some(rules) => penalties.extend(rules),
                None => penalties.push(as_table(vocabulary, &alike)),
            }
        }
        let shares = wishes.shares.iter().map(|share| Evenness::new(vocabulary, share)).collect();
        Self { penalties, shares }
    }
}

impl Evenness {
    fn new(vocabulary: &Vocabulary, share: &Share) -> Self {
        let limits = Interval::default();
        let quantities = share.quantities.iter().cloned();
        let grounds = quantities.map(|it| Ground::Bound(Bound { quantity: it.into(), limits }));
        let grounds = grounds.collect_vec();
        let singly = || grounds.iter().map(|ground| Rule::of(vocabulary, ground)).collect();
        Self {
            comment: shortened(&querent_wording::share(vocabulary, share)),
            rules: each_once(vocabulary, &grounds).unwrap_or_else(singly),
            weight: share.weight,
        }
    }
}

impl<'a> Priced<'a> {
    fn new(vocabulary: &Vocabulary, restater: &Restater, same: &[&'a Wish]) -> Option<Self> {
        let wish = same[0];
        let weight = same.iter().map(|wish| wish.weight).fold(0, i64::saturating_add);
        let rule =
            restater.priced(&Rule::of(vocabulary, &wish.constraint.ground), wish.is_graded())?;
        let (form, numbers) = Form::of(vocabulary, &rule.condition);
        Some(Self { wish, weight, form, numbers })
    }
}

/// `None` if a table says it better.
fn as_rules(
    vocabulary: &Vocabulary,
    restater: &Restater,
    alike: &[Priced],
) -> Option<Vec<Penalty>> {
    let mut weighted = Vec::new();
    for same in grouped(alike, |it| Some(it.weight)) {
        // Inside a negation, differences stay apart, and make no `all_different`.
        let grounds = same.iter().map(|it| match it.wish.constraint.ground.clone() {
            Ground::Condition(wished) => Ground::Condition(Expr::Unary(Unary::Not, wished.into())),
            bound @ Ground::Bound(_) => bound,
        });
        let rules = each_once(vocabulary, &grounds.collect_vec())?;
        weighted.extend(rules.into_iter().map(|rule| (rule, same[0].weight)));
    }
    if weighted.len() > FEW_RULES.max(alike.len() / WISHES_PER_RULE) {
        return None;
    }

    let mut penalties = Vec::new();
    for (mut rule, weight) in weighted {
        if let Condition::Holds { relation, cells } = &mut rule.condition
            && let Expr::Unary(Unary::Not, wished) = relation.clone()
        {
            if tests_only_ranges(&wished, cells.len()) {
                return None;
            }
            *relation = *wished;
        }
        let comment = comment(vocabulary, &rule);
        let rule = restater.priced(&rule, alike[0].wish.is_graded())?;
        penalties.push(Penalty { comment, rule, source: Source::Ranges { weight } });
    }
    Some(penalties)
}

fn as_table(vocabulary: &Vocabulary, alike: &[Priced]) -> Penalty {
    let numbers = alike.iter().map(|it| it.numbers.clone()).collect_vec();
    let weights = alike.iter().map(|it| it.weight).collect();
    let (condition, rows) = alike[0].form.clone().tabled(&numbers, weights);
    let example = comment(vocabulary, &Rule::of(vocabulary, &alike[0].wish.constraint.ground));
    Penalty {
        comment: format!("Wishes such as this: {example}"),
        rule: Rule { condition, ranges: Vec::new(), exceptions: Vec::new() },
        source: Source::Rows(rows),
    }
}

/// Rules that have each of `grounds` just once, as a cost must. `None` if some are the same.
fn each_once(vocabulary: &Vocabulary, grounds: &[Ground]) -> Option<Vec<Rule>> {
    let rules = gather(vocabulary, grounds);
    let count: usize = rules.iter().map(|rule| rule.bindings().count()).sum();
    (count == grounds.len()).then_some(rules)
}
