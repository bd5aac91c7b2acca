//! Restates rules that solvers would stumble on: those that the domains decide, and those that
//! work with larger numbers than a solver has.

use itertools::Itertools;
use querent_rules::{Amount, Condition, Rule, Slice, Wishes};
use querent_vocabulary::{Binary, Expr, Ground, Interval, Of, Quantity, Unary, Value, Vocabulary};

use crate::division::portable;
use crate::ends::Ends;
use crate::format::Format;
use crate::listing::domain_of;
use crate::tuples::Tuples;

/// The integers of Gecode and ACE have 32 bits, and ACE keeps ten at each end for itself.
const LARGEST_IN_32_BITS: Value = i32::MAX as Value - 10;
/// Those of OR-Tools have 64, of which it needs some to add up terms.
const LARGEST_IN_OR_TOOLS: Value = 1 << 60;

/// Restates the rules of one model.
pub struct Restater<'a> {
    vocabulary: &'a Vocabulary,
    /// The size of the largest number that the format's usual solvers have.
    largest: Value,
}

impl<'a> Restater<'a> {
    pub fn new(vocabulary: &'a Vocabulary, format: Format) -> Self {
        let largest = match format {
            Format::MiniZinc | Format::Xcsp3 => LARGEST_IN_32_BITS,
            Format::CpmPy => LARGEST_IN_OR_TOOLS,
        };
        Self { vocabulary, largest }
    }

    /// Rules that together say the same. Their relations are [`portable`], and the only constant
    /// one is a lone 0.
    pub fn restated(&self, rule: &Rule) -> Vec<Rule> {
        let condition = match &rule.condition {
            Condition::AllDifferent(_) => return vec![rule.clone()],
            Condition::Holds { relation, cells } => {
                let relation = portable(relation, &self.ends_of_slots(rule, cells));
                if let Some(value) = relation.constant() {
                    return if value == 0 { vec![never()] } else { Vec::new() };
                }
                if tests_only_ranges(&relation, cells.len()) {
                    return rule.bindings().flat_map(|it| self.restated(&rule.at(&it))).collect();
                }
                Condition::Holds { relation, cells: cells.clone() }
            }
            Condition::Within { amount, limits } => {
                let Some(limits) = breakable(*limits, amount.of, self.ends_of_amount(amount))
                else {
                    return vec![never()];
                };
                if limits.is_open() {
                    return Vec::new();
                }
                Condition::Within { amount: amount.clone(), limits }
            }
        };

        if self.is_constant(rule, true) {
            return Vec::new();
        }
        if self.is_constant(rule, false) {
            return vec![never()];
        }
        let restated = Rule { condition, ..rule.clone() };
        if self.size(&restated) > self.largest
            && let Some(lists) = self.as_lists_of_tuples(rule)
        {
            return lists;
        }
        vec![restated]
    }

    /// A wished `rule` as what breaking it costs, before its weight: a relation becomes that number,
    /// and an amount keeps the limits that it can pass. `None` if it never costs anything.
    pub fn priced(&self, rule: &Rule, is_graded: bool) -> Option<Rule> {
        let condition = match &rule.condition {
            Condition::AllDifferent(_) => unreachable!("a wish is a relation or a bound"),
            Condition::Holds { relation, cells } => {
                let cost = portable(&cost(relation, is_graded), &self.ends_of_slots(rule, cells));
                if cost == Expr::Number(0) {
                    return None;
                }
                Condition::Holds { relation: cost, cells: cells.clone() }
            }
            Condition::Within { amount, limits } => {
                let ends = self.ends_of_amount(amount);
                let mut limits = breakable(*limits, amount.of, ends).unwrap_or(*limits);
                if amount.of == Of::Run {
                    // A stretch that is too short has a break on either side.
                    limits.least = limits.least.filter(|&least| least > 1 && ends.most > 2);
                }
                if limits.is_open() {
                    return None;
                }
                Condition::Within { amount: amount.clone(), limits }
            }
        };
        Some(Rule { condition, ..rule.clone() })
    }

    /// No number on the way to the cost of `wishes` is larger.
    fn size_of_cost(&self, wishes: &Wishes) -> Value {
        let mut size: Value = 0;
        for wish in &wishes.constraints {
            let rule = Rule::of(self.vocabulary, &wish.constraint.ground);
            let Some(priced) = self.priced(&rule, wish.is_graded()) else { continue };
            let mut own = self.size(&priced);
            if let Condition::Within { limits, .. } = priced.condition {
                let limits = limits.least.into_iter().chain(limits.most);
                own = limits.map(i64::saturating_abs).fold(own, i64::saturating_add);
            }
            size = size.saturating_add(own.max(wish.price(own)));
        }
        for share in &wishes.shares {
            let ends = share.quantities.iter().map(|it| self.ends_of_quantity(it));
            let spread = ends.reduce(Ends::hull).map_or(0, |it| it.most.saturating_sub(it.least));
            let most = spread.saturating_mul(share.quantities.len() as i64);
            size = size.saturating_add(most.saturating_mul(share.weight));
        }
        size
    }

    /// Of a count or a sum.
    pub fn ends_of_quantity(&self, quantity: &Quantity) -> Ends {
        let reach = quantity.reach(self.vocabulary, |_| None);
        Ends { least: reach.at_least, most: reach.at_most }
    }

    /// A warning, if the domains, these restated `rules` or the `wishes` have numbers that are too large.
    pub fn caveat<'r>(
        &self,
        rules: impl Iterator<Item = &'r Rule>,
        wishes: &Wishes,
    ) -> Option<String> {
        let arrays = 0..self.vocabulary.arrays().len();
        let of_domains = arrays.map(|array| self.ends_of_array(array).magnitude());
        let size = of_domains.chain(rules.map(|rule| self.size(rule))).max()?;
        let size = size.max(self.size_of_cost(wishes));
        (size > self.largest).then(|| {
            format!("Its numbers may pass {}, which is more than some solvers have.", self.largest)
        })
    }

    /// That of the largest number on the way to deciding a restated `rule`.
    fn size(&self, rule: &Rule) -> Value {
        match &rule.condition {
            Condition::AllDifferent(_) => 0,
            Condition::Within { amount, .. } => self.ends_of_amount(amount).magnitude(),
            Condition::Holds { relation, cells } => {
                let of_slot = self.ends_of_slots(rule, cells);
                let mut size = 0;
                relation
                    .walk(&mut |part| size = size.max(Ends::of_expr(part, &of_slot).magnitude()));
                size
            }
        }
    }

    fn ends_of_amount(&self, amount: &Amount) -> Ends {
        let worth = amount.worth.iter().map(|&(_, worth)| worth).chain([0]).sorted().collect_vec();
        let mut total = Ends::of(&[0]);
        for (position, unit) in amount.parts.units().iter().enumerate() {
            let term = match amount.of {
                Of::Sum if amount.worth.is_empty() => self.ends_of_array(unit[0].array),
                Of::Sum => Ends::of(&worth),
                _ => Ends::TRUTH,
            };
            let weight = amount.weights.get(position).copied().unwrap_or(1);
            total = total.plus(term.times(Ends::of(&[weight])));
        }
        total
    }

    fn ends_of_slots(&self, rule: &Rule, cells: &[Slice]) -> impl Fn(u32) -> Ends + use<> {
        let of_cells = cells.iter().map(|cell| self.ends_of_array(cell.array));
        let of_ranges = rule.ranges.iter().map(|range| Ends::of(&range.numbers));
        let all = of_cells.chain(of_ranges).collect_vec();
        move |slot| all[slot as usize]
    }

    fn ends_of_array(&self, array: usize) -> Ends {
        Ends::of(domain_of(self.vocabulary, array).values())
    }

    /// With no arithmetic, unless there are too many tuples.
    fn as_lists_of_tuples(&self, rule: &Rule) -> Option<Vec<Rule>> {
        let mut rules = Vec::new();
        for ground in rule.grounds(self.vocabulary) {
            match Tuples::of(self.vocabulary, &ground)?.listed() {
                Expr::Number(0) => rules.push(never()),
                Expr::Number(_) => {}
                list => rules.push(Rule::of(self.vocabulary, &Ground::Condition(list))),
            }
        }
        Some(rules)
    }

    /// Whether its constraints are seen to have this `outcome` on every tuple. ACE takes some such
    /// constraints for errors.
    fn is_constant(&self, rule: &Rule, outcome: bool) -> bool {
        let mut grounds =
            rule.bindings().flat_map(|it| rule.condition.grounds(self.vocabulary, &it));
        grounds.all(|ground| {
            Tuples::of(self.vocabulary, &ground).is_some_and(|tuples| tuples.all_give(outcome))
        })
    }
}

fn never() -> Rule {
    let condition = Condition::Holds { relation: Expr::Number(0), cells: Vec::new() };
    Rule { condition, ranges: Vec::new(), exceptions: Vec::new() }
}

/// By how much `relation` is broken; or, unless it `is_graded`, whether it is.
fn cost(relation: &Expr, is_graded: bool) -> Expr {
    use Binary::*;
    let (operator, left, right) = match relation.clone() {
        Expr::Binary(operator, left, right) if operator.is_comparison() => {
            (operator, *left, *right)
        }
        Expr::Unary(Unary::Not, denied) => return *denied,
        other => return Expr::Unary(Unary::Not, other.into()),
    };
    if !is_graded {
        let opposite = match operator {
            Equal => NotEqual,
            NotEqual => Equal,
            Less => AtLeast,
            AtMost => Greater,
            Greater => AtMost,
            _ => Less,
        };
        return Expr::binary(opposite, left, right);
    }

    let excess = match operator {
        Greater | AtLeast => Expr::binary(Subtract, right, left),
        _ => Expr::binary(Subtract, left, right),
    };
    match operator {
        Equal => Expr::Unary(Unary::Abs, excess.into()),
        Less | Greater => {
            Expr::binary(Max, Expr::Number(0), Expr::binary(Add, excess, Expr::Number(1)))
        }
        _ => Expr::binary(Max, Expr::Number(0), excess),
    }
}

/// Whether a comparison in `relation` has none of its `cells`. Python would work that out to a `bool`.
pub fn tests_only_ranges(relation: &Expr, cells: usize) -> bool {
    let mut is_found = false;
    relation.walk(&mut |part| {
        if matches!(part, Expr::Binary(operator, ..) if operator.is_comparison()) {
            is_found |= part.slots().iter().all(|&slot| slot as usize >= cells);
        }
    });
    is_found
}

/// Those of the `limits` that an amount with these `ends` can break. `None` if it cannot keep them.
fn breakable(limits: Interval, of: Of, ends: Ends) -> Option<Interval> {
    let least = limits.least.filter(|&least| least > ends.least);
    let most = limits.most.filter(|&most| most < ends.most);
    if of == Of::Run {
        // Where there is no stretch, any limits are kept.
        let least = least.map(|least| least.min(ends.most));
        return Some(Interval { least, most: most.map(|most| most.max(0)) });
    }
    let possible = Interval { least: Some(ends.least), most: Some(ends.most) };
    (!limits.and(possible).is_empty()).then_some(Interval { least, most })
}
