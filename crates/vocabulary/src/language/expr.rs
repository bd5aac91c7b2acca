//! Expressions with no loops or slices left in them.

use itertools::Itertools;

use crate::{Mistake, Scope, Value, VarId, Vocabulary};

/// A number, a label or a condition.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Expr {
    /// A letter of a relation, a place in a scope or a variable's id, as the context has it.
    Slot(u32),
    Number(Value),
    Label(Value),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    /// From `sum` and `count`. Flat, so that a long sum is not a deep tree.
    Sum(Vec<Expr>),
}

/// An operator on one operand.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Unary {
    Negate,
    Abs,
    Not,
}

/// An operator on two. `Divide` rounds down, and `Remainder` has the sign of the divisor.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Binary {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

const COMPARISON: u8 = 3;
const PREFIX: u8 = 6;

impl Binary {
    /// Whether it is one of the six.
    pub fn is_comparison(self) -> bool {
        self.spelling().1 == COMPARISON
    }

    /// The comparison that says the same with its operands swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            other => other,
        }
    }

    /// The symbol, and how tightly it binds.
    pub fn spelling(self) -> (&'static str, u8) {
        match self {
            Self::Or => ("||", 1),
            Self::And => ("&&", 2),
            Self::Equal => ("==", COMPARISON),
            Self::NotEqual => ("!=", COMPARISON),
            Self::Less => ("<", COMPARISON),
            Self::AtMost => ("<=", COMPARISON),
            Self::Greater => (">", COMPARISON),
            Self::AtLeast => (">=", COMPARISON),
            Self::Add => ("+", 4),
            Self::Subtract => ("-", 4),
            Self::Multiply => ("*", 5),
            Self::Divide => ("/", 5),
            Self::Remainder => ("%", 5),
            Self::Min => ("min", PREFIX),
            Self::Max => ("max", PREFIX),
        }
    }
}

impl Expr {
    /// `left operator right`
    pub fn binary(operator: Binary, left: Self, right: Self) -> Self {
        Self::Binary(operator, left.into(), right.into())
    }

    /// A relation such as `a < b`, on variables in the order of its letters.
    pub fn of_relation(
        vocabulary: &Vocabulary,
        relation: &str,
        scope: Scope,
    ) -> Result<Self, Mistake> {
        let expr = super::relation(vocabulary, relation)?.expr;
        if expr.slots().len() != scope.len() {
            let cause = format!("`{relation}` is not on {} variables", scope.len());
            return Err(Mistake::new(0, cause));
        }
        let condition = expr.rename(&|slot| scope[slot as usize].0);
        super::check_condition(&condition, &|slot| vocabulary.domain(VarId(slot)))
            .map_err(|cause| Mistake::new(0, cause))?;
        Ok(condition)
    }

    /// Visits this expression and all its parts, from left to right.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        match self {
            Self::Slot(_) | Self::Number(_) | Self::Label(_) => {}
            Self::Unary(_, inner) => inner.walk(visit),
            Self::Binary(_, left, right) => [left, right].iter().for_each(|part| part.walk(visit)),
            Self::Sum(terms) => terms.iter().for_each(|term| term.walk(visit)),
        }
    }

    /// Its value, if it has no slots and is defined.
    pub fn constant(&self) -> Option<Value> {
        self.slots()
            .is_empty()
            .then(|| self.evaluate(&[])[0])
            .filter(|&value| value != super::UNDEFINED)
    }

    /// The distinct slots, in the order in which they appear.
    pub fn slots(&self) -> Vec<u32> {
        let mut slots = Vec::new();
        self.walk(&mut |part| {
            if let Self::Slot(slot) = part {
                slots.push(*slot);
            }
        });
        slots.into_iter().unique().collect()
    }

    /// With other slots.
    pub fn rename(&self, new: &impl Fn(u32) -> u32) -> Self {
        self.rebuild(&|part| if let Self::Slot(slot) = part { Self::Slot(new(slot)) } else { part })
    }

    /// The same with `slots[i]` renamed to `i`.
    pub fn over(&self, slots: &[u32]) -> Self {
        self.rename(&|slot| slots.iter().take_while(|&&other| other != slot).count() as u32)
    }

    /// A form that expressions share if they differ only in the order of operands.
    pub fn canonical(&self) -> Self {
        use Binary::*;
        let ordered = |operator, left: Box<Self>, right: Box<Self>| match left <= right {
            true => Self::Binary(operator, left, right),
            false => Self::Binary(operator, right, left),
        };
        self.rebuild(&|part| match part {
            Self::Binary(Greater, left, right) => Self::Binary(Less, right, left),
            Self::Binary(AtLeast, left, right) => Self::Binary(AtMost, right, left),
            Self::Binary(
                operator @ (Equal | NotEqual | Add | Multiply | Min | Max),
                left,
                right,
            ) => ordered(operator, left, right),
            Self::Unary(Unary::Abs, inner) => match *inner {
                Self::Binary(Subtract, left, right) => {
                    Self::Unary(Unary::Abs, ordered(Subtract, left, right).into())
                }
                other => Self::Unary(Unary::Abs, other.into()),
            },
            other => other,
        })
    }

    /// Text that parses back to the same meaning.
    pub fn show(&self, vocabulary: &Vocabulary, name: &dyn Fn(u32) -> String) -> String {
        self.show_within(0, vocabulary, name)
    }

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
            Self::Label(label) => {
                let text = &vocabulary.labels()[*label as usize];
                format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'"))
            }
            Self::Unary(Unary::Abs, inner) => format!("abs({})", show(inner, 0)),
            Self::Unary(Unary::Negate, inner) => format!("-{}", show(inner, PREFIX)),
            Self::Unary(Unary::Not, inner) => format!("!{}", show(inner, PREFIX)),
            Self::Sum(terms) => {
                format!("sum({})", terms.iter().map(|term| show(term, 0)).join(", "))
            }
            Self::Binary(operator, left, right) => {
                let (symbol, binding) = operator.spelling();
                if binding == PREFIX {
                    return format!("{symbol}({}, {})", show(left, 0), show(right, 0));
                }
                let left = show(left, binding + u8::from(operator.is_comparison()));
                let text = format!("{left} {symbol} {}", show(right, binding + 1));
                if binding < outer { format!("({text})") } else { text }
            }
        }
    }

    /// Applies `change` to every part, from the leaves up.
    pub fn rebuild(&self, change: &impl Fn(Self) -> Self) -> Self {
        change(match self {
            Self::Unary(operator, inner) => Self::Unary(*operator, inner.rebuild(change).into()),
            Self::Binary(operator, left, right) => {
                Self::binary(*operator, left.rebuild(change), right.rebuild(change))
            }
            Self::Sum(terms) => Self::Sum(terms.iter().map(|term| term.rebuild(change)).collect()),
            leaf => leaf.clone(),
        })
    }
}
