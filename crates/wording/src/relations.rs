//! Relations on any arrays, with words for the operators.

use itertools::Itertools;
use querent_rules::Slice;
use querent_vocabulary::{Binary, Expr, Unary};

use crate::axes::{Choice, Extent, Sheet, cell_name};
use crate::english::{framed, list, plural, words};

/// Reads a relation aloud.
struct Reader<'a> {
    sheet: &'a Sheet<'a>,
    /// What each cell is called.
    cells: Vec<String>,
}

/// `None` if the ranges are too tangled.
pub fn sentence(sheet: &Sheet, relation: &Expr, cells: &[Slice]) -> Option<String> {
    let contexts: Option<Vec<String>> =
        (0..sheet.rule.ranges.len()).map(|it| context(sheet, cells, it, relation)).collect();
    let context = contexts?.into_iter().filter(|context| !context.is_empty()).join(", ");
    let names = cells.iter().map(|cell| name(sheet, cells, cell)).collect();
    Some(framed(&context, &Reader { sheet, cells: names }.condition(relation)))
}

/// Each cell that moves with `range`, and the axis on which it does.
fn users(cells: &[Slice], range: usize) -> impl Iterator<Item = (&Slice, usize)> {
    cells.iter().filter_map(move |cell| {
        Some((cell, cell.spans.iter().position(|it| it.range == Some(range))?))
    })
}

/// The range that `range` is ordered with, and whether `range` is the earlier of the two.
fn twin(sheet: &Sheet, range: usize) -> Option<(usize, bool)> {
    let later = sheet.rule.ranges.iter().position(|other| other.after == Some(range));
    later
        .map(|later| (later, true))
        .or(sheet.rule.ranges[range].after.map(|earlier| (earlier, false)))
}

/// Whether only one of several cells moves with `range`. Then the cell's name says so.
fn is_private(sheet: &Sheet, cells: &[Slice], range: usize) -> bool {
    cells.len() > 1 && users(cells, range).count() == 1 && twin(sheet, range).is_none()
}

fn context(sheet: &Sheet, cells: &[Slice], range: usize, relation: &Expr) -> Option<String> {
    let (cell, axis) = users(cells, range).next()?;
    let own = Sheet::of(sheet.vocabulary, sheet.rule, cell.array);
    let extent = own.extent(cell, axis);
    if is_private(sheet, cells, range) {
        // "Each of these" is clear in a comparison, but not on one side of an "or".
        let is_comparison =
            matches!(relation, Expr::Binary(operator, ..) if operator.is_comparison());
        return is_comparison.then(String::new);
    }
    Some(match twin(sheet, range) {
        None => own.place(axis, &extent),
        Some((_, false)) => String::new(),
        Some((_, true)) if extent == Extent::Each(Choice::AllBut(Vec::new())) => {
            format!("for any two {}", plural(&own.axis(axis)))
        }
        Some((_, true)) => format!(
            "for any two of {}",
            own.positions(axis, &sheet.rule.ranges[range].numbers, "and")
        ),
    })
}

fn name(sheet: &Sheet, cells: &[Slice], cell: &Slice) -> String {
    if cell.spans.iter().all(|span| span.range.is_none()) {
        return cell_name(sheet.vocabulary, cell.variables(sheet.vocabulary, &[])[0]);
    }
    let own = Sheet::of(sheet.vocabulary, sheet.rule, cell.array);
    let mut name = format!("the {}", own.noun());
    for (axis, span) in cell.spans.iter().enumerate() {
        let noun = own.axis(axis);
        let preposition = own.preposition(axis);
        let place = match span.range {
            Some(range) if let Some((_, is_earlier)) = twin(sheet, range) => {
                format!("{preposition} the {} {noun}", if is_earlier { "earlier" } else { "later" })
            }
            Some(range) if !is_private(sheet, cells, range) => {
                let offsets =
                    users(cells, range).map(|(it, axis)| it.spans[axis].offsets[0]).collect_vec();
                match span.offsets[0] - offsets[0] {
                    _ if offsets.iter().all_equal() => String::new(),
                    0 => format!("{preposition} that {noun}"),
                    1 => format!("{preposition} the next {noun}"),
                    -1 => format!("{preposition} the {noun} before"),
                    later @ 2.. => format!("{later} {} later", plural(&noun)),
                    earlier => format!("{} {} earlier", -earlier, plural(&noun)),
                }
            }
            _ => own.place(axis, &own.extent(cell, axis)),
        };
        name = words([&name, &place]);
    }
    name
}

impl Reader<'_> {
    fn condition(&self, condition: &Expr) -> String {
        match condition {
            Expr::Binary(Binary::Or, ..) => self.alternatives(&operands(condition, Binary::Or)),
            Expr::Binary(Binary::And, ..) => {
                list(operands(condition, Binary::And).into_iter().map(|it| self.nested(it)), "and")
            }
            Expr::Unary(Unary::Not, inner) => format!("it is not so that {}", self.nested(inner)),
            Expr::Binary(operator, left, right) => {
                let verb = match operator {
                    Binary::Equal => "is",
                    Binary::NotEqual if matches!(**right, Expr::Slot(_)) => "differs from",
                    Binary::NotEqual => "is not",
                    Binary::Less => "is less than",
                    Binary::AtMost => "is at most",
                    Binary::Greater => "is more than",
                    _ => "is at least",
                };
                format!("{} {verb} {}", self.term(left), self.term(right))
            }
            other => self.term(other),
        }
    }

    /// "Not this or not that" reads better as "if this, then not that".
    fn alternatives(&self, alternatives: &[&Expr]) -> String {
        let denied = |alternative: &&Expr| match alternative {
            Expr::Binary(Binary::NotEqual, left, right) => {
                Some(format!("{} is {}", self.term(left), self.term(right)))
            }
            _ => None,
        };
        let (last, others) = alternatives.split_last().expect("there are two or more");
        match others.iter().map(denied).collect::<Option<Vec<_>>>() {
            Some(premises) => format!("if {}, then {}", list(premises, "and"), self.nested(last)),
            None => alternatives.iter().map(|it| self.nested(it)).join(", or "),
        }
    }

    fn nested(&self, condition: &Expr) -> String {
        match condition {
            Expr::Binary(Binary::And | Binary::Or, ..) | Expr::Unary(..) => {
                format!("({})", self.condition(condition))
            }
            _ => self.condition(condition),
        }
    }

    fn term(&self, term: &Expr) -> String {
        let inner = |part: &Expr| match part {
            Expr::Binary(
                Binary::Add
                | Binary::Subtract
                | Binary::Multiply
                | Binary::Divide
                | Binary::Remainder,
                ..,
            )
            | Expr::Sum(_) => {
                format!("({})", self.term(part))
            }
            _ => self.term(part),
        };
        match term {
            Expr::Slot(slot) => self.cells[*slot as usize].clone(),
            Expr::Number(number) => number.to_string(),
            Expr::Label(label) => self.sheet.vocabulary.labels()[*label as usize].clone(),
            Expr::Sum(terms) => terms.iter().map(inner).join(" plus "),
            Expr::Unary(Unary::Negate, part) => format!("minus {}", inner(part)),
            Expr::Unary(Unary::Abs, part) => match &**part {
                Expr::Binary(Binary::Subtract, a, b) => {
                    format!("the difference between {} and {}", inner(a), inner(b))
                }
                _ => format!("the size of {}", inner(part)),
            },
            Expr::Binary(Binary::Subtract, later, _) if matches!(**later, Expr::Slot(it) if it as usize >= self.cells.len()) =>
            {
                format!("the distance between the two {}", plural(&self.sheet.axis(0)))
            }
            Expr::Binary(Binary::Add, ..) => {
                operands(term, Binary::Add).into_iter().map(inner).join(" plus ")
            }
            Expr::Binary(Binary::Subtract, a, b) => format!("{} minus {}", inner(a), inner(b)),
            Expr::Binary(Binary::Multiply, a, b) => format!("{} times {}", inner(a), inner(b)),
            Expr::Binary(Binary::Divide, a, b) => {
                format!("the whole part of {} over {}", inner(a), inner(b))
            }
            Expr::Binary(Binary::Remainder, a, b) => {
                format!("the remainder of {} over {}", inner(a), inner(b))
            }
            Expr::Binary(Binary::Min, a, b) => {
                format!("the smaller of {} and {}", inner(a), inner(b))
            }
            Expr::Binary(Binary::Max, a, b) => {
                format!("the larger of {} and {}", inner(a), inner(b))
            }
            condition => format!("(1 if {}, else 0)", self.condition(condition)),
        }
    }
}

/// The operands of a chain of one `operator`.
pub fn operands(expr: &Expr, operator: Binary) -> Vec<&Expr> {
    match expr {
        Expr::Binary(own, left, right) if *own == operator => {
            [operands(left, operator), operands(right, operator)].concat()
        }
        _ => vec![expr],
    }
}
