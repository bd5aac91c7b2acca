//! A small constraint, as the tuples that it allows.

use itertools::Itertools;
use querent_vocabulary::{Binary, Expr, Ground, Unary, Value, VarId, Vocabulary};

/// The most tuples of one constraint that are gone through. Solvers read that many in seconds.
const MOST_TUPLES: usize = 10_000;

/// The values that a constraint's variables can have together.
pub struct Tuples<'a> {
    vocabulary: &'a Vocabulary,
    ground: &'a Ground,
    variables: Vec<VarId>,
}

impl<'a> Tuples<'a> {
    /// `None` if they are too many.
    pub fn of(vocabulary: &'a Vocabulary, ground: &'a Ground) -> Option<Self> {
        let variables = ground.variables().into_iter().unique().collect_vec();
        let sizes = variables.iter().map(|&variable| vocabulary.domain(variable).size());
        let count = sizes.fold(1, usize::saturating_mul);
        (count <= MOST_TUPLES).then_some(Self { vocabulary, ground, variables })
    }

    /// Whether the constraint has this `outcome` on each.
    pub fn all_give(&self, outcome: bool) -> bool {
        self.each().all(|tuple| self.is_allowed(&tuple) == outcome)
    }

    /// The constraint as a list of those that it allows or those that it forbids, whichever are fewer.
    pub fn listed(&self) -> Expr {
        let (allowed, forbidden): (Vec<_>, Vec<_>) =
            self.each().partition(|tuple| self.is_allowed(tuple));
        if forbidden.is_empty() {
            Expr::Number(1)
        } else if allowed.len() <= forbidden.len() {
            self.is_one_of(&allowed)
        } else {
            Expr::Unary(Unary::Not, self.is_one_of(&forbidden).into())
        }
    }

    fn each(&self) -> impl Iterator<Item = Vec<Value>> {
        let values = |&variable: &VarId| self.vocabulary.domain(variable).values().iter().copied();
        self.variables.iter().map(values).multi_cartesian_product()
    }

    fn is_allowed(&self, tuple: &[Value]) -> bool {
        let value_of =
            |variable: VarId| Some(tuple[self.variables.iter().position(|&it| it == variable)?]);
        match self.ground {
            Ground::Bound(bound) => !bound.is_broken(self.vocabulary, value_of),
            Ground::Condition(condition) => {
                let filled = condition.rebuild(&|part| match part {
                    Expr::Slot(slot) => value_of(VarId(slot)).map_or(part, Expr::Number),
                    other => other,
                });
                filled.constant() == Some(1)
            }
        }
    }

    fn is_one_of(&self, tuples: &[Vec<Value>]) -> Expr {
        let is = |(variable, &value): (&VarId, &Value)| {
            Expr::binary(Binary::Equal, Expr::Slot(variable.0), Expr::Number(value))
        };
        let is_tuple =
            |tuple: &Vec<Value>| all(Binary::And, self.variables.iter().zip(tuple).map(is));
        all(Binary::Or, tuples.iter().map(is_tuple))
    }
}

/// The `operands`, joined by `operator`. With none it is false.
pub fn all(operator: Binary, operands: impl IntoIterator<Item = Expr>) -> Expr {
    operands
        .into_iter()
        .tree_reduce(|left, right| Expr::binary(operator, left, right))
        .unwrap_or(Expr::Number(0))
}
