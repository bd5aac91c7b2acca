//! Reads an expression aloud, with words for its operators.

use itertools::Itertools;
use querent_vocabulary::{Binary, Expr, Unary};

use crate::english::{list, plural};
use crate::sheet::Sheet;

pub struct Reader<'a> {
    pub sheet: &'a Sheet<'a>,
    /// What the variable in each slot is called. The slots after those stand for the rule's ranges.
    pub names: Vec<String>,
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

impl Reader<'_> {
    pub fn condition(&self, condition: &Expr) -> String {
        match condition {
            Expr::Binary(Binary::Or, ..) => self.alternatives(&operands(condition, Binary::Or)),
            Expr::Binary(Binary::And, ..) => {
                let parts = operands(condition, Binary::And);
                list(parts.into_iter().map(|part| self.inner_condition(part)), "and")
            }
            Expr::Unary(Unary::Not, denied) => {
                format!("it is not so that {}", self.inner_condition(denied))
            }
            Expr::Binary(operator, left, right) => {
                format!("{} {} {}", self.term(left), verb(*operator, right), self.term(right))
            }
            other => self.term(other),
        }
    }

    /// "Not this or not that" reads better as "if this, then not that".
    fn alternatives(&self, alternatives: &[&Expr]) -> String {
        let (last, others) = alternatives.split_last().expect("there are two or more");
        let premises: Option<Vec<_>> = others.iter().map(|other| self.premise(other)).collect();
        match premises {
            Some(premises) => {
                format!("if {}, then {}", list(premises, "and"), self.inner_condition(last))
            }
            None => alternatives.iter().map(|one| self.inner_condition(one)).join(", or "),
        }
    }

    /// The opposite of an `alternative` that says that two things differ.
    fn premise(&self, alternative: &Expr) -> Option<String> {
        let Expr::Binary(Binary::NotEqual, left, right) = alternative else { return None };
        Some(format!("{} is {}", self.term(left), self.term(right)))
    }

    /// In brackets, unless it is a plain comparison.
    fn inner_condition(&self, condition: &Expr) -> String {
        match condition {
            Expr::Binary(Binary::And | Binary::Or, ..) | Expr::Unary(..) => {
                format!("({})", self.condition(condition))
            }
            _ => self.condition(condition),
        }
    }

    pub fn term(&self, term: &Expr) -> String {
        let inner = |part: &Expr| self.inner_term(part);
        match term {
            Expr::Slot(slot) => self.names[*slot as usize].clone(),
            Expr::Number(number) => number.to_string(),
            Expr::Label(label) => self.sheet.vocabulary.labels()[*label as usize].clone(),
            Expr::Unary(Unary::Negate, part) => format!("minus {}", inner(part)),
            Expr::Unary(Unary::Abs, part) => match &**part {
                Expr::Binary(Binary::Subtract, a, b) => {
                    format!("the difference between {} and {}", inner(a), inner(b))
                }
                _ => format!("the size of {}", inner(part)),
            },
            Expr::Sum(terms) => terms.iter().map(inner).join(" plus "),
            Expr::Binary(Binary::Add, ..) => {
                operands(term, Binary::Add).into_iter().map(inner).join(" plus ")
            }
            Expr::Binary(Binary::Subtract, later, _) if self.is_range(later) => {
                format!("the distance between the two {}", plural(&self.sheet.axis(0)))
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

    /// In brackets, if it is arithmetic.
    fn inner_term(&self, term: &Expr) -> String {
        use Binary::{Add, Divide, Multiply, Remainder, Subtract};
        match term {
            Expr::Sum(_) | Expr::Binary(Add | Subtract | Multiply | Divide | Remainder, ..) => {
                format!("({})", self.term(term))
            }
            _ => self.term(term),
        }
    }

    /// A range occurs in a relation only as a part of the distance between two positions.
    fn is_range(&self, term: &Expr) -> bool {
        matches!(term, Expr::Slot(slot) if *slot as usize >= self.names.len())
    }
}

/// Such as "is at most".
pub fn verb(comparison: Binary, right: &Expr) -> &'static str {
    match comparison {
        Binary::Equal => "is",
        Binary::NotEqual if matches!(right, Expr::Slot(_)) => "differs from",
        Binary::NotEqual => "is not",
        Binary::Less => "is less than",
        Binary::AtMost => "is at most",
        Binary::Greater => "is more than",
        _ => "is at least",
    }
}
