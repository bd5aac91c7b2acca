//! Writes an expression as text.

use itertools::Itertools;

use super::expr::Expr;
use super::operator::{PREFIX, Unary};
use crate::Vocabulary;

impl Expr {
    /// Text that parses back to the same meaning.
    pub fn show(&self, vocabulary: &Vocabulary, name: &dyn Fn(u32) -> String) -> String {
        self.show_within(0, vocabulary, name)
    }

    /// A label or a heading, as a statement has it.
    pub fn quoted(text: &str) -> String {
        format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'"))
    }

    /// In brackets, if it binds less tightly than the `outer` operator.
    fn show_within(
        &self,
        outer: u8,
        vocabulary: &Vocabulary,
        name: &dyn Fn(u32) -> String,
    ) -> String {
        let show = |part: &Self, binding| part.show_within(binding, vocabulary, name);
        match self {
            Self::Slot(slot) => name(*slot),
            Self::Number(number) => number.to_string(),
            Self::Label(label) => Self::quoted(&vocabulary.labels()[*label as usize]),
            Self::Unary(Unary::Abs, inner) => format!("abs({})", show(inner, 0)),
            Self::Unary(Unary::Negate, inner) => format!("-{}", show(inner, PREFIX)),
            Self::Unary(Unary::Not, inner) => format!("!{}", show(inner, PREFIX)),
            Self::Sum(terms) => {
                format!("sum({})", terms.iter().map(|term| show(term, 0)).join(", "))
            }
            Self::Binary(operator, left, right) => {
                let symbol = operator.symbol();
                let binding = operator.precedence();
                if binding == PREFIX {
                    return format!("{symbol}({}, {})", show(left, 0), show(right, 0));
                }
                let left = show(left, binding + u8::from(operator.is_comparison()));
                let text = format!("{left} {symbol} {}", show(right, binding + 1));
                if binding < outer { format!("({text})") } else { text }
            }
        }
    }
}
