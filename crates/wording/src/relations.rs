//! Relations on any arrays: where one applies, and what each of its variables is called there.

use itertools::Itertools;
use querent_rules::{Slice, Span};
use querent_vocabulary::Expr;

use crate::english::{clauses, framed, plural, words};
use crate::expression::Reader;
use crate::extent::{Choice, Extent};
use crate::sheet::Sheet;
use crate::variables::variable_name;

/// `cells` has a slice of one variable for each slot. `None` if the ranges are too tangled.
pub fn sentence(sheet: &Sheet, relation: &Expr, cells: &[Slice]) -> Option<String> {
    let scope = Scope { sheet, cells };
    let is_comparison = matches!(relation, Expr::Binary(operator, ..) if operator.is_comparison());

    let mut contexts = Vec::new();
    for range in 0..sheet.rule.ranges.len() {
        // "Each of these" is clear in a comparison, but not on one side of an "or".
        if scope.role(range) == Role::Private && !is_comparison {
            return None;
        }
        contexts.push(scope.context(range)?);
    }

    let names = cells.iter().map(|cell| scope.name(cell)).collect();
    Some(framed(&clauses(contexts), &Reader { sheet, names }.condition(relation)))
}

/// The variables of a relation, as they move with the rule's ranges.
struct Scope<'a> {
    sheet: &'a Sheet<'a>,
    cells: &'a [Slice],
}

/// The part that a range plays in a sentence.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The first of "any two rows".
    Earlier,
    /// The second of those.
    Later,
    /// Only one of several variables moves with it, and that one's name says so.
    Private,
    /// The sentence starts with it, as in "on each day".
    Shared,
}

/// A variable that moves with some range, and the axis on which it does.
struct Mover<'a> {
    cell: &'a Slice,
    axis: usize,
}

impl Scope<'_> {
    fn movers(&self, range: usize) -> impl Iterator<Item = Mover<'_>> {
        self.cells.iter().filter_map(move |cell| {
            let axis = cell.spans.iter().position(|span| span.range == Some(range))?;
            Some(Mover { cell, axis })
        })
    }

    fn role(&self, range: usize) -> Role {
        let ranges = &self.sheet.rule.ranges;
        if ranges.iter().any(|other| other.after == Some(range)) {
            Role::Earlier
        } else if ranges[range].after.is_some() {
            Role::Later
        } else if self.cells.len() > 1 && self.movers(range).count() == 1 {
            Role::Private
        } else {
            Role::Shared
        }
    }

    /// What the start of the sentence says of `range`. `None` if no variable moves with it.
    fn context(&self, range: usize) -> Option<String> {
        let Mover { cell, axis } = self.movers(range).next()?;
        let sheet = self.sheet.with_array(cell.array);
        Some(match self.role(range) {
            Role::Private | Role::Later => String::new(),
            Role::Shared => sheet.place_of(cell, axis),
            Role::Earlier if sheet.extent(cell, axis) == Extent::Each(Choice::All) => {
                format!("for any two {}", plural(&sheet.axis(axis)))
            }
            Role::Earlier => {
                format!("for any two of {}", sheet.positions(axis, sheet.numbers(range), "and"))
            }
        })
    }

    /// Such as "the shift on the next day".
    fn name(&self, cell: &Slice) -> String {
        let vocabulary = self.sheet.vocabulary;
        if cell.spans.iter().all(|span| span.range.is_none()) {
            return variable_name(vocabulary, cell.variables(vocabulary, &[])[0]).to_string();
        }

        let sheet = self.sheet.with_array(cell.array);
        let mut name = format!("the {}", sheet.noun());
        for axis in 0..cell.spans.len() {
            name = words([&name, &self.place(&sheet, cell, axis)]);
        }
        name
    }

    /// Where `cell` is on one axis of its `sheet`, given what the start of the sentence has said.
    fn place(&self, sheet: &Sheet, cell: &Slice, axis: usize) -> String {
        let span = &cell.spans[axis];
        let Some(range) = span.range else { return sheet.place_of(cell, axis) };

        let noun = sheet.axis(axis);
        let preposition = sheet.preposition(axis);
        match self.role(range) {
            Role::Earlier => format!("{preposition} the earlier {noun}"),
            Role::Later => format!("{preposition} the later {noun}"),
            Role::Private => sheet.place_of(cell, axis),
            Role::Shared => match self.distance_from_first(span, range) {
                None => String::new(),
                Some(0) => format!("{preposition} that {noun}"),
                Some(1) => format!("{preposition} the next {noun}"),
                Some(-1) => format!("{preposition} the {noun} before"),
                Some(later @ 2..) => format!("{later} {} later", plural(&noun)),
                Some(earlier) => format!("{} {} earlier", -earlier, plural(&noun)),
            },
        }
    }

    /// From the first variable that moves with `range`. `None` if all of those are at one position.
    fn distance_from_first(&self, span: &Span, range: usize) -> Option<i64> {
        let offset = |Mover { cell, axis }| cell.spans[axis].offsets[0];
        let offsets = self.movers(range).map(offset).collect_vec();
        if offsets.iter().all_equal() { None } else { Some(span.offsets[0] - offsets[0]) }
    }
}
