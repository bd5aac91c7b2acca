//! The wishes as an objective: a named penalty for each kind, and their total.

use itertools::Itertools;
use querent_rules::{Amount, Condition};
use querent_vocabulary::{Binary, Expr, Of};

use super::constraints::Limits;
use super::dialect::{Dialect, Field, Function, Loops, Records, listed};
use super::preamble::Preamble;
use super::scope::Scope;
use crate::outline::{Column, Evenness, Figure, Kind, Objective, Penalty, Rows, Source};

/// Adds the lines that define the cost, and gives its name.
pub fn write<D: Dialect>(
    objective: &Objective,
    preamble: &mut Preamble<D>,
    lines: &mut Vec<String>,
) -> String {
    let mut parts = Vec::new();
    for penalty in &objective.penalties {
        lines.push(format!("\n{}{}", D::COMMENT, penalty.comment));
        let name = preamble.names.claim(&format!("penalty_{}", parts.len() + 1));
        lines.push(D::define(&name, false, &Scope::new(preamble).penalty(penalty)));
        parts.push(name);
    }
    for (number, share) in (1..).zip(&objective.shares) {
        lines.push(format!("\n{}{}", D::COMMENT, share.comment));
        let name = preamble.names.claim(&format!("unevenness_{number}"));
        let cost = unevenness(share, preamble, lines);
        lines.push(D::define(&name, false, &cost));
        parts.push(name);
    }

    let total = if parts.is_empty() { D::constant(0) } else { D::call("sum", &listed(parts)) };
    let cost = preamble.names.claim("cost");
    lines.push(format!("\n{}", D::define(&cost, false, &total)));
    cost
}

/// The solver chooses the level, so the cost is that of the best one.
fn unevenness<D: Dialect>(
    share: &Evenness,
    preamble: &mut Preamble<D>,
    lines: &mut Vec<String>,
) -> String {
    let mut lists = Vec::new();
    for rule in &share.rules {
        let Condition::Within { amount, .. } = &rule.condition else { continue };
        let mut scope = Scope::new(preamble);
        let loops = scope.enter(rule);
        let total = scope.total(amount, false);
        let is_lone = loops.loops.is_empty();
        lists.push(if is_lone { listed([total]) } else { D::comprehension(&total, &loops) });
    }
    let list = if lists.len() == 1 { lists.remove(0) } else { D::concatenation(&lists) };

    let amounts = preamble.names.claim("shares");
    let level = preamble.names.claim("level");
    preamble.functions.insert(Function::Level);
    lines.push(D::define(&amounts, true, &list));
    lines.push(D::level(&level, &amounts));

    let each = preamble.names.local("share");
    let outside = D::call("max", &format!("[0, {level} - {each}, {each} - {level} - 1]"));
    times(&share.weight.to_string(), D::sum(&outside, &Loops::one(&each, amounts)))
}

impl<D: Dialect> Scope<'_, '_, D> {
    fn penalty(&mut self, Penalty { rule, source, .. }: &Penalty) -> String {
        let loops = match source {
            Source::Ranges { .. } => self.enter(rule),
            Source::Rows(rows) => self.enter_rows(&rule.condition, rows),
        };
        let figure = |figure: Figure| match figure {
            Figure::Fixed(number) => number.to_string(),
            Figure::Column(column) => self.counters[column].clone(),
        };
        let (weight, from_rows) = match source {
            Source::Ranges { weight } => (weight.to_string(), None),
            Source::Rows(Rows { least, most, weight, .. }) => {
                (figure(*weight), Some(Limits { least: least.map(figure), most: most.map(figure) }))
            }
        };

        let excess = match &rule.condition {
            Condition::Holds { relation: Expr::Number(number), .. } => D::constant(*number),
            Condition::Holds { relation, cells } => self.relation(relation, cells),
            Condition::Within { amount, limits } => {
                self.excess(amount, &from_rows.unwrap_or(Limits::fixed(*limits)))
            }
            Condition::AllDifferent(_) => unreachable!("a wish is a relation or a bound"),
        };
        let cost = times(&weight, excess);
        if loops.loops.is_empty() { cost } else { D::sum(&cost, &loops) }
    }

    /// Declares the table, and enters the loop over its rows.
    fn enter_rows(&mut self, pattern: &Condition, rows: &Rows) -> Loops {
        let name = self.preamble.names.claim(match pattern {
            Condition::Holds { cells, .. } if cells.len() == 1 => "requests",
            Condition::Within { .. } => "targets",
            _ => "wishes",
        });
        let fields = rows.columns.iter().map(|column| self.field(&name, column)).collect_vec();
        let row = self.preamble.names.local("wish");
        let Records { declaration, each_row, fields } = D::records(&name, &row, &fields);
        self.preamble.parameters.push(declaration);
        self.counters = fields;
        Loops { loops: vec![each_row], filters: Vec::new() }
    }

    fn field(&mut self, table: &str, Column { kind, numbers }: &Column) -> Field {
        let preamble = &*self.preamble;
        let numbers = numbers.iter().copied();
        let (noun, sort, entries) = match *kind {
            Kind::Position { array, axis } => {
                let axis = preamble.axes.of(array, axis);
                let entries = numbers.map(|position| axis.position(position)).collect();
                (axis.noun.clone(), Some(axis.sort.clone()), entries)
            }
            Kind::Label => {
                let entries = numbers.map(|label| preamble.names.labels[label as usize].clone());
                (preamble.label_noun.into(), Some(preamble.labels.clone()), entries.collect())
            }
            Kind::Number(noun) => (noun.into(), None, numbers.map(|it| it.to_string()).collect()),
        };
        let counter = self.count(&noun);
        let array = self.preamble.names.claim(&format!("{table}_{counter}"));
        Field { counter, array, sort, entries }
    }

    /// How far a count or a sum is past its limits; or whether any other amount is.
    fn excess(&mut self, amount: &Amount, limits: &Limits) -> String {
        let mut sides = Vec::new();
        if amount.of == Of::Run {
            let holds = self.terms(amount);
            let both =
                [(Function::HasShortRun, &limits.least), (Function::HasLongRun, &limits.most)];
            for (function, limit) in both {
                sides.extend(limit.iter().map(|it| self.preamble.call(function, &[&holds, it])));
            }
            return sides.join(&format!(" {} ", D::operator(Binary::Or)));
        }

        let total = self.total(amount, false);
        if !matches!(amount.of, Of::Count | Of::Sum) {
            sides.extend(limits.least.iter().map(|least| format!("({total} < {least})")));
            sides.extend(limits.most.iter().map(|most| format!("({total} > {most})")));
            return sides.join(&format!(" {} ", D::operator(Binary::Or)));
        }
        let above = |limit: &String| match limit.strip_prefix('-') {
            Some(size) => format!("{total} + {size}"),
            None => format!("{total} - {limit}"),
        };
        if let Some(wanted) = limits.exact() {
            return format!("abs({})", above(wanted));
        }
        sides.extend(limits.least.iter().map(|least| format!("{least} - {total}")));
        sides.extend(limits.most.iter().map(above));
        D::call("max", &format!("[0, {}]", sides.join(", ")))
    }
}

/// With parentheses only if there is an operator outside all others.
fn times(weight: &str, excess: String) -> String {
    if weight == "1" {
        return excess;
    }
    let mut depth = 0;
    let is_compound = excess.chars().any(|character| {
        depth += i32::from("([".contains(character)) - i32::from(")]".contains(character));
        depth == 0 && " ~-".contains(character)
    });
    if is_compound { format!("{weight} * ({excess})") } else { format!("{weight} * {excess}") }
}
