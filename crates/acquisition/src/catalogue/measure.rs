//! What a candidate limits: a number that is read off an assignment, and that a rule keeps low.

use std::sync::Arc;

use itertools::Itertools;
use querent_oracle::Stated;
use querent_vocabulary::limits::ARITY;
use querent_vocabulary::*;

use crate::claims::Claims;

/// Numbers past this size are left to forms that do no arithmetic, so that nothing overflows.
const LARGEST_NUMBER: u64 = 1 << 31;
/// The reading of a measure that does not apply. It is below every floor, and can be negated.
const NO_READING: i64 = -i64::MAX;

#[derive(Clone, Debug)]
pub enum Measure {
    /// The quantity itself.
    Most(Arc<Quantity>),
    /// Its negative.
    Least(Arc<Quantity>),
    Relation(Form, Scope),
    /// 1 if a relation that is spelled out, as those of a language are, is broken.
    Spelled(Box<Spelled>),
}

/// A relation of a language, on one scope.
#[derive(Clone, Debug)]
pub struct Spelled {
    pub stated: Stated,
    pub restriction: Restriction,
}

/// A measure on the letters `a` to `d`. All but `Linear` and `Closeness` read 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// They have just these values.
    Tuple([Value; ARITY]),
    /// `a` has another value.
    OtherThan(Value),
    Equal,
    Unequal,
    /// `a` and `b` differ by just this much.
    Apart(Value),
    /// `a` and `b` are in the same one of the blocks of this size that the numbers divide into.
    SameBlock(Value),
    /// Their total, each with its sign.
    Linear([i8; ARITY]),
    /// That total is just this.
    Hits([i8; ARITY], Value),
    /// If `a` is above `b`: the negative of the gap. With `is_swapped`, the same for `b` and `a`.
    Closeness {
        is_swapped: bool,
    },
}

impl Measure {
    pub fn variables(&self) -> &[VarId] {
        match self {
            Self::Most(quantity) | Self::Least(quantity) => quantity.variables(),
            Self::Relation(_, scope) => scope,
            Self::Spelled(spelled) => &spelled.stated.scope,
        }
    }

    pub fn quantity(&self) -> Option<&Arc<Quantity>> {
        match self {
            Self::Most(quantity) | Self::Least(quantity) => Some(quantity),
            _ => None,
        }
    }

    /// The reading that it is sure to reach, whatever goes in the blanks. It may be below the floor.
    #[inline]
    pub fn read(&self, vocabulary: &Vocabulary, value_of: impl Valuation) -> i64 {
        match self {
            Self::Most(quantity) => quantity.reach(vocabulary, value_of).at_least,
            Self::Least(quantity) => -quantity.reach(vocabulary, value_of).at_most,
            Self::Spelled(spelled) => spelled.restriction.is_broken(vocabulary, value_of).into(),
            Self::Relation(form, scope) => {
                let mut values = [0; ARITY];
                for (value, &variable) in values.iter_mut().zip(scope.iter()) {
                    let Some(assigned) = value_of(variable) else { return NO_READING };
                    *value = assigned;
                }
                form.read(values)
            }
        }
    }

    /// The lowest limit that could be met, and the highest reading.
    pub fn range(&self, vocabulary: &Vocabulary) -> (i64, i64) {
        let ends = |variable: VarId| {
            let values = vocabulary.domain(variable).values();
            [values[0], values[values.len() - 1]]
        };
        match self {
            Self::Most(quantity) => extremes(vocabulary, quantity),
            Self::Least(quantity) if quantity.of == Of::Run => {
                (1 - quantity.units.iter().len() as i64, -1)
            }
            Self::Least(quantity) => {
                let (least, most) = extremes(vocabulary, quantity);
                (-most, -least)
            }
            Self::Relation(Form::Linear(signs), scope) => {
                let mut least = 0;
                let mut most = 0;
                for (&variable, &sign) in scope.iter().zip(signs) {
                    let [one, other] = ends(variable).map(|end| end * i64::from(sign));
                    least += one.min(other);
                    most += one.max(other);
                }
                (least, most)
            }
            Self::Relation(Form::Closeness { is_swapped }, scope) => {
                let upper = if *is_swapped { scope[1] } else { scope[0] };
                let lower = if *is_swapped { scope[0] } else { scope[1] };
                let [_, highest] = ends(upper);
                let [lowest, _] = ends(lower);
                (-(highest - lowest).max(0) - 1, -1)
            }
            _ => (0, 1),
        }
    }

    /// The constraint that the reading is `limit` or less.
    pub fn claims(&self, vocabulary: &Vocabulary, limit: i64) -> Claims {
        let mut claims = Claims::default();
        self.claim(vocabulary, limit, &mut claims);
        claims
    }

    /// Adds that constraint to `claims`.
    pub fn claim(&self, vocabulary: &Vocabulary, limit: i64, claims: &mut Claims) {
        let bound = |quantity: &Arc<Quantity>, least, most| Bound {
            quantity: quantity.clone(),
            limits: Interval { least, most },
        };
        match self {
            Self::Most(quantity) => claims.bounds.push(bound(quantity, None, Some(limit))),
            Self::Least(quantity) => claims.bounds.push(bound(quantity, Some(-limit), None)),
            Self::Spelled(spelled) => claims.relations.push(spelled.stated.clone()),
            Self::Relation(form, scope) => {
                let relation = form.relation(vocabulary, scope, limit);
                claims.relations.push(Stated { relation, scope: *scope });
            }
        }
    }
}

impl Form {
    /// The form that reads 1 on just this tuple.
    pub fn tuple(values: impl IntoIterator<Item = Value>) -> Self {
        Self::Tuple(padded(values))
    }

    #[inline]
    fn read(self, values: [Value; ARITY]) -> i64 {
        let [a, b, ..] = values;
        let total = |signs: [i8; ARITY]| {
            values.iter().zip(signs).map(|(value, sign)| value * i64::from(sign)).sum::<i64>()
        };
        match self {
            Self::Tuple(tuple) => (values == tuple).into(),
            Self::OtherThan(value) => (a != value).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Apart(distance) => ((a - b).abs() == distance).into(),
            Self::SameBlock(size) => (a.div_euclid(size) == b.div_euclid(size)).into(),
            Self::Linear(signs) => total(signs),
            Self::Hits(signs, hit) => (total(signs) == hit).into(),
            Self::Closeness { is_swapped } => {
                let gap = if is_swapped { b - a } else { a - b };
                if gap > 0 { -gap } else { NO_READING }
            }
        }
    }

    /// The relation that keeps the reading at `limit` or less.
    fn relation(self, vocabulary: &Vocabulary, scope: &[VarId], limit: i64) -> String {
        let literal = |place: usize, value: Value| {
            let is_label = vocabulary.domain(scope[place]).is_labelled();
            let literal = if is_label { Expr::Label(value) } else { Expr::Number(value) };
            literal.show(vocabulary, &|_| String::new())
        };
        match self {
            Self::Tuple(values) => (0..scope.len())
                .map(|place| format!("{} != {}", LETTERS[place], literal(place, values[place])))
                .join(" || "),
            Self::OtherThan(value) => format!("a == {}", literal(0, value)),
            Self::Equal => "a != b".into(),
            Self::Unequal => "a == b".into(),
            Self::Apart(distance) => format!("abs(a - b) != {distance}"),
            Self::SameBlock(size) => format!("a / {size} != b / {size}"),
            Self::Linear(signs) => comparison(signs, Binary::AtMost, limit),
            Self::Hits(signs, hit) => comparison(signs, Binary::NotEqual, hit),
            Self::Closeness { is_swapped: false } => format!("a <= b || b + {} <= a", -limit),
            Self::Closeness { is_swapped: true } => format!("b <= a || a + {} <= b", -limit),
        }
    }
}

const LETTERS: [&str; ARITY] = ["a", "b", "c", "d"];

/// Compares a signed total of the letters with `number`, with no minus sign if that can be helped.
pub fn comparison(signs: [i8; ARITY], operator: Binary, number: i64) -> String {
    let side = |wanted: i8| {
        signs.iter().positions(|&sign| sign == wanted).map(|place| LETTERS[place]).join(" + ")
    };
    let left = side(1);
    let right = side(-1);
    let symbol = operator.symbol();
    let mirrored = operator.mirrored().symbol();
    match number {
        _ if right.is_empty() => format!("{left} {symbol} {number}"),
        _ if left.is_empty() => format!("{right} {mirrored} {}", -number),
        0 => format!("{left} {symbol} {right}"),
        -1 if operator == Binary::AtMost => format!("{left} < {right}"),
        ..0 => format!("{left} + {} {symbol} {right}", -number),
        _ => format!("{left} {symbol} {right} + {number}"),
    }
}

/// Whether `variable` takes numbers that can be added and subtracted.
pub fn is_numeric(vocabulary: &Vocabulary, variable: VarId) -> bool {
    let domain = vocabulary.domain(variable);
    let ends = [domain.values()[0], domain.values()[domain.size() - 1]];
    !domain.is_labelled() && ends.iter().all(|end| end.unsigned_abs() <= LARGEST_NUMBER)
}

/// With zeros for the letters that are not used.
pub fn padded<T: Copy + Default>(items: impl IntoIterator<Item = T>) -> [T; ARITY] {
    let mut padded = [T::default(); ARITY];
    for (place, item) in padded.iter_mut().zip(items) {
        *place = item;
    }
    padded
}

/// The least and the most that `quantity` can be.
fn extremes(vocabulary: &Vocabulary, quantity: &Quantity) -> (i64, i64) {
    let reach = quantity.reach(vocabulary, |_| None);
    match quantity.of {
        Of::Run => (0, quantity.units.iter().len() as i64),
        Of::Distinct => (1, reach.at_most),
        _ => (reach.at_least, reach.at_most),
    }
}
