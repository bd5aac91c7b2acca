//! Wishes of one form, such as requests for a shift, as one pattern and a table with a row for each.

use std::cell::RefCell;

use itertools::Itertools;
use querent_rules::{Condition, Counted, Span};
use querent_vocabulary::{Expr, Interval, Vocabulary};

use crate::listing::domain_of;

/// What differs between the wishes. Their pattern refers to a column as a rule does to a range.
pub struct Rows {
    pub columns: Vec<Column>,
    pub least: Option<Figure>,
    pub most: Option<Figure>,
    pub weight: Figure,
}

pub struct Column {
    pub kind: Kind,
    /// One for each wish.
    pub numbers: Vec<i64>,
}

/// What a number of a wish stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Position {
        array: usize,
        axis: usize,
    },
    Label,
    /// With what to call it.
    Number(&'static str),
}

/// A number of each wish: the same for all, or that of a column.
#[derive(Clone, Copy)]
pub enum Figure {
    Fixed(i64),
    Column(usize),
}

/// A wish with its numbers taken out.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Form {
    pattern: Condition,
    kinds: Vec<Kind>,
}

impl Form {
    /// Of a `condition` without ranges. With it come the numbers: the positions, then the values,
    /// then the limits.
    pub fn of(vocabulary: &Vocabulary, condition: &Condition) -> (Self, Vec<i64>) {
        let mut pattern = condition.clone();
        let mut taken = Vec::new();
        for slice in pattern.slices_mut() {
            for (axis, span) in slice.spans.iter_mut().enumerate() {
                let first = span.offsets[0];
                taken.push((Kind::Position { array: slice.array, axis }, first));
                place(span, None, -first);
            }
        }

        let value = |is_label| if is_label { Kind::Label } else { Kind::Number("value") };
        match &mut pattern {
            Condition::AllDifferent(_) => {}
            Condition::Holds { relation, .. } => {
                *relation = with_constants(relation, |constant| {
                    let is_label = matches!(constant, Expr::Label(_));
                    taken.extend(constant.constant().map(|number| (value(is_label), number)));
                    if is_label { Expr::Label(0) } else { Expr::Number(0) }
                });
            }
            Condition::Within { amount, limits } => {
                if let Counted::Listed(values) = &amount.counted
                    && let [only] = **values
                {
                    let domain = domain_of(vocabulary, condition.slices()[0].array);
                    taken.push((value(domain.is_labelled()), only));
                    amount.counted = Counted::Each(0);
                }
                let Interval { least, most } = std::mem::take(limits);
                if least == most {
                    taken.extend(most.map(|most| (Kind::Number(WANTED), most)));
                } else {
                    taken.extend(least.map(|least| (Kind::Number(LEAST), least)));
                    taken.extend(most.map(|most| (Kind::Number(MOST), most)));
                }
            }
        }
        let (kinds, numbers) = taken.into_iter().unzip();
        (Self { pattern, kinds }, numbers)
    }

    /// The pattern and the table for wishes with these `numbers` and `weights`.
    pub fn tabled(self, numbers: &[Vec<i64>], weights: Vec<i64>) -> (Condition, Rows) {
        let Self { mut pattern, kinds } = self;
        let column =
            |(at, &kind)| Column { kind, numbers: numbers.iter().map(|it| it[at]).collect() };
        let mut all = kinds.iter().enumerate().map(column);
        let mut columns = Vec::new();

        for span in pattern.slices_mut().into_iter().flat_map(|slice| &mut slice.spans) {
            let own = all.next().expect("each span has a position");
            if let Some((earlier, distance)) = own.tied_to(&columns) {
                place(span, Some(earlier), distance);
                continue;
            }
            match own.add_to(&mut columns) {
                Figure::Fixed(position) => place(span, None, position),
                Figure::Column(column) => place(span, Some(column), 0),
            }
        }

        let mut next = || all.next().expect("each value has a number").add_to(&mut columns);
        match &mut pattern {
            Condition::Holds { relation, cells } => {
                *relation = with_constants(relation, |constant| match next() {
                    Figure::Column(column) => Expr::Slot((cells.len() + column) as u32),
                    Figure::Fixed(label) if matches!(constant, Expr::Label(_)) => {
                        Expr::Label(label)
                    }
                    Figure::Fixed(number) => Expr::Number(number),
                });
            }
            Condition::Within { amount, .. } if amount.counted == Counted::Each(0) => {
                amount.counted = match next() {
                    Figure::Column(column) => Counted::Each(column),
                    Figure::Fixed(value) => Counted::Listed(vec![value]),
                };
            }
            _ => {}
        }

        let mut least = None;
        let mut most = None;
        for limit in all {
            let kind = limit.kind;
            let figure = Some(limit.add_to(&mut columns));
            if kind != Kind::Number(MOST) {
                least = figure;
            }
            if kind != Kind::Number(LEAST) {
                most = figure;
            }
        }
        let weight = Figure::Column(columns.len());
        columns.push(Column { kind: Kind::Number("weight"), numbers: weights });
        (pattern, Rows { columns, least, most, weight })
    }
}

const LEAST: &str = "least";
const MOST: &str = "most";
const WANTED: &str = "wanted";

impl Column {
    /// Unless it is the same in all rows.
    fn add_to(self, columns: &mut Vec<Self>) -> Figure {
        if let Ok(&number) = self.numbers.iter().all_equal_value() {
            return Figure::Fixed(number);
        }
        columns.push(self);
        Figure::Column(columns.len() - 1)
    }

    /// One of `columns` that it keeps a distance from, and that distance.
    fn tied_to(&self, columns: &[Self]) -> Option<(usize, i64)> {
        let alike = columns.iter().enumerate().filter(|(_, other)| other.kind == self.kind);
        alike.into_iter().find_map(|(number, other)| {
            let mut distances = self.numbers.iter().zip(&other.numbers).map(|(own, its)| own - its);
            Some((number, distances.all_equal_value().ok()?))
        })
    }
}

fn place(span: &mut Span, range: Option<usize>, distance: i64) {
    *span = Span { range, offsets: span.offsets.iter().map(|offset| offset + distance).collect() };
}

/// With another expression for each constant that something is compared with.
fn with_constants(relation: &Expr, change: impl FnMut(&Expr) -> Expr) -> Expr {
    let change = RefCell::new(change);
    relation.rebuild(&|part| match part {
        Expr::Binary(operator, left, right)
            if operator.is_comparison() && matches!(*right, Expr::Label(_) | Expr::Number(_)) =>
        {
            Expr::binary(operator, *left, change.borrow_mut()(&right))
        }
        other => other,
    })
}
