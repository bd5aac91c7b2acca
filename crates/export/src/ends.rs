//! How far the value of an expression can go.

use querent_vocabulary::Binary::*;
use querent_vocabulary::{Binary, Expr, Unary, Value};

/// No value of an expression is outside these.
#[derive(Clone, Copy)]
pub struct Ends {
    pub least: Value,
    pub most: Value,
}

impl Ends {
    pub const TRUTH: Self = Self { least: 0, most: 1 };

    /// Of `values`, which are ascending.
    pub fn of(values: &[Value]) -> Self {
        Self { least: values[0], most: values[values.len() - 1] }
    }

    /// Its divisions have to be portable.
    pub fn of_expr(expr: &Expr, of_slot: &dyn Fn(u32) -> Self) -> Self {
        let of = |part: &Expr| Self::of_expr(part, of_slot);
        match expr {
            Expr::Slot(slot) => of_slot(*slot),
            Expr::Number(value) | Expr::Label(value) => Self::of(&[*value]),
            Expr::Unary(Unary::Negate, inner) => of(inner).negated(),
            Expr::Unary(Unary::Abs, inner) => Self { least: 0, most: of(inner).magnitude() },
            Expr::Unary(Unary::Not, _) => Self::TRUTH,
            Expr::Sum(terms) => terms.iter().map(of).fold(Self::of(&[0]), Self::plus),
            Expr::Binary(operator, left, right) => of(left).combined(*operator, of(right)),
        }
    }

    fn combined(self, operator: Binary, other: Self) -> Self {
        match operator {
            Add => self.plus(other),
            Subtract => self.plus(other.negated()),
            Multiply => self.times(other),
            Divide => Self { least: 0, most: self.most },
            Remainder => Self { least: 0, most: other.most },
            Min => Self { least: self.least.min(other.least), most: self.most.min(other.most) },
            Max => Self { least: self.least.max(other.least), most: self.most.max(other.most) },
            _ => Self::TRUTH,
        }
    }

    /// The outcome of a comparison with `other`, if it is the same for all values.
    pub fn decide(self, operator: Binary, other: Self) -> Option<bool> {
        match operator {
            Less if self.most < other.least => Some(true),
            Less if self.least >= other.most => Some(false),
            Greater => other.decide(Less, self),
            AtLeast => self.decide(Less, other).map(|is_less| !is_less),
            AtMost => other.decide(AtLeast, self),
            Equal if self.most < other.least || other.most < self.least => Some(false),
            NotEqual => self.decide(Equal, other).map(|is_equal| !is_equal),
            _ => None,
        }
    }

    /// What has both.
    pub fn hull(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            least: self.least.saturating_add(other.least),
            most: self.most.saturating_add(other.most),
        }
    }

    pub fn times(self, other: Self) -> Self {
        let mut corners = [
            self.least.saturating_mul(other.least),
            self.least.saturating_mul(other.most),
            self.most.saturating_mul(other.least),
            self.most.saturating_mul(other.most),
        ];
        corners.sort_unstable();
        Self::of(&corners)
    }

    fn negated(self) -> Self {
        Self { least: self.most.saturating_neg(), most: self.least.saturating_neg() }
    }

    pub fn magnitude(self) -> Value {
        self.least.saturating_abs().max(self.most.saturating_abs())
    }
}
