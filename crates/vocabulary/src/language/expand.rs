//! Resolves names, and unrolls loops, slices and functions of many values.

use itertools::Itertools;
use querent_settings::unknown_name;

use super::evaluate::UNDEFINED;
use super::expr::Expr;
use super::operator::{Binary, Unary};
use super::positions::Axis;
use super::syntax::{Binder, Form, Syntax};
use crate::stop::{Poller, Unfinished};
use crate::{Array, Mistake, Value, VarId, Vocabulary, limits};

pub(super) type Result<T> = std::result::Result<T, Unfinished<Mistake>>;

/// The functions that can only be compared with a number.
pub const QUANTITIES: [&str; 3] = ["run", "distinct", "agree"];
const FUNCTIONS: [&str; 9] =
    ["abs", "min", "max", "sum", "count", "any", "none", "all_different", "values"];

/// A refusal, for what is at this offset in the statement.
pub fn mistake(at: usize, cause: impl Into<String>) -> Unfinished<Mistake> {
    Unfinished::Refused(Mistake::new(at, cause.into()))
}

/// Expands the pieces of one statement. Its methods call each other as those pieces nest.
pub(super) struct Expander<'a> {
    pub(super) vocabulary: &'a Vocabulary,
    /// The arrays that can be named: none inside a relation.
    pub(super) arrays: &'a [Array],
    /// The names that loops have bound, the innermost last.
    pub(super) bound: Vec<(&'a str, Expr)>,
    /// The terms so far, towards the limit.
    spent: usize,
    pub(super) poller: &'a Poller<'a>,
}

impl<'a> Expander<'a> {
    pub(super) fn new(vocabulary: &'a Vocabulary, poller: &'a Poller<'a>) -> Self {
        Self { vocabulary, arrays: vocabulary.arrays(), bound: Vec::new(), spent: 0, poller }
    }

    /// For a relation, in which `letters` stand for slots.
    pub(super) fn of_letters(
        vocabulary: &'a Vocabulary,
        letters: &[&'a str],
        poller: &'a Poller<'a>,
    ) -> Self {
        let bound = letters.iter().copied().zip((0..).map(Expr::Slot)).collect();
        Self { arrays: &[], bound, ..Self::new(vocabulary, poller) }
    }

    /// All the expressions that `syntax` stands for.
    pub(super) fn many(&mut self, syntax: &'a Syntax) -> Result<Vec<Expr>> {
        let at = syntax.at;
        self.spend(at, 1)?;
        let single = match &syntax.form {
            Form::Name(name, indices) => return self.name(at, name, indices.as_deref()),
            Form::Call(name, arguments) => return self.call(at, name, arguments),
            Form::List(items) => return self.all(items),
            Form::Range { .. } => {
                return Ok(self.numbers(syntax)?.into_iter().map(Expr::Number).collect());
            }
            Form::Loop { body, binders, filter } => {
                let mut unrolled = Vec::new();
                self.unroll(binders, filter.as_deref(), &mut |expander| {
                    unrolled.extend(expander.many(body)?);
                    Ok(())
                })?;
                return Ok(unrolled);
            }
            Form::Number(number) => Expr::Number(*number),
            Form::Label(label) => match self.vocabulary.value_of_label(label) {
                Some(value) => Expr::Label(value),
                None => {
                    return Err(mistake(
                        at,
                        unknown_name("label", label, self.vocabulary.labels()),
                    ));
                }
            },
            Form::Unary(operator, inner) => Expr::Unary(*operator, self.one(inner)?.into()),
            Form::Binary(operator, left, right) => {
                let (left, right) = self.operands(left, right)?;
                let compares =
                    |part: &Expr| matches!(part, Expr::Binary(inner, ..) if inner.is_comparison());
                if operator.is_comparison() && compares(&left) && !compares(&right) {
                    return Err(mistake(at, "comparisons do not chain; join them with `&&`"));
                }
                Expr::binary(*operator, left, right)
            }
        };
        Ok(vec![fold(single)])
    }

    /// After a loop's name for the positions of an axis, a heading stands for its position.
    fn operands(&mut self, left: &'a Syntax, right: &'a Syntax) -> Result<(Expr, Expr)> {
        let first = self.one(left)?;
        if let (Form::Name(name, None), Expr::Number(_)) = (&left.form, &first)
            && let Some(axis) = Axis::named(self.vocabulary, name)
            && let Some(position) = axis.heading(right)
        {
            return Ok((first, Expr::Number(position)));
        }
        Ok((first, self.one(right)?))
    }

    fn all(&mut self, items: &'a [Syntax]) -> Result<Vec<Expr>> {
        items.iter().map(|item| self.many(item)).flatten_ok().collect()
    }

    pub(super) fn one(&mut self, syntax: &'a Syntax) -> Result<Expr> {
        self.many(syntax)?.into_iter().exactly_one().map_err(|all| {
            let advice = "add indices, or use a loop such as `x[i] > 0 for i in 0..4`";
            mistake(syntax.at, format!("expected one value, found {}; {advice}", all.count()))
        })
    }

    pub(super) fn variables(&mut self, syntax: &'a Syntax) -> Result<Vec<VarId>> {
        let variable = |expr| match expr {
            Expr::Slot(slot) => Ok(VarId(slot)),
            _ => Err(mistake(syntax.at, "expected variables, such as an array or a slice")),
        };
        self.many(syntax)?.into_iter().map(variable).collect()
    }

    pub(super) fn constant(&mut self, syntax: &'a Syntax) -> Result<Value> {
        let expr = self.one(syntax)?;
        constant(syntax.at, &expr)
    }

    /// The numbers in a range or a list.
    pub(super) fn numbers(&mut self, syntax: &'a Syntax) -> Result<Vec<Value>> {
        let Form::Range { from, to, inclusive } = &syntax.form else {
            return self.many(syntax)?.iter().map(|expr| constant(syntax.at, expr)).collect();
        };
        let from = from.as_ref().map_or(Ok(0), |from| self.constant(from))?;
        let Some(to) = to else {
            let cause = "this range needs an end, unless its loop has the name of an axis";
            return Err(mistake(syntax.at, cause));
        };
        let to = self.constant(to)?.saturating_add(Value::from(*inclusive));
        self.range(syntax.at, from, to)
    }

    pub(super) fn range(&mut self, at: usize, from: Value, to: Value) -> Result<Vec<Value>> {
        self.spend(at, to.saturating_sub(from).max(0) as usize)?;
        Ok((from..to).collect())
    }

    /// For each item of `among`, the condition that it is one of the `wanted` values.
    fn matches(&mut self, among: &'a Syntax, wanted: &'a Syntax) -> Result<Vec<Expr>> {
        let items = self.many(among)?;
        let wanted = self.many(wanted)?;
        self.spend(among.at, items.len().saturating_mul(wanted.len().saturating_sub(1)))?;
        let mut conditions = Vec::new();
        for item in items {
            self.poller.poll(wanted.len())?;
            let is = |value: &Expr| Expr::binary(Binary::Equal, item.clone(), value.clone());
            conditions.push(any_of(among.at, wanted.iter().map(is).collect())?);
        }
        Ok(conditions)
    }

    fn call(&mut self, at: usize, name: &str, arguments: &'a [Syntax]) -> Result<Vec<Expr>> {
        let single = match (name, arguments) {
            ("abs", [inner]) => Expr::Unary(Unary::Abs, self.one(inner)?.into()),
            ("min" | "max", _) => {
                let operator = if name == "min" { Binary::Min } else { Binary::Max };
                let operands = self.all(arguments)?.into_iter();
                let tree = operands.tree_reduce(|left, right| Expr::binary(operator, left, right));
                tree.ok_or_else(|| mistake(at, format!("`{name}` of no values")))?
            }
            ("sum", _) | ("count", [_]) => Expr::Sum(self.all(arguments)?),
            ("count", [among, wanted]) => Expr::Sum(self.matches(among, wanted)?),
            ("any", [among, wanted]) => any_of(at, self.matches(among, wanted)?)?,
            ("none", [among, wanted]) => {
                Expr::Unary(Unary::Not, any_of(at, self.matches(among, wanted)?)?.into())
            }
            ("all_different", _) => return self.all_different(at, arguments),
            ("values", [of]) => return self.domain_of(at, of),
            _ if FUNCTIONS.contains(&name) => {
                return Err(mistake(at, format!("`{name}` has too many or too few arguments")));
            }
            _ if QUANTITIES.contains(&name) => {
                let cause = format!("`{name}` can only be compared with a number, in a statement");
                return Err(mistake(at, cause));
            }
            _ => {
                let all = FUNCTIONS.iter().chain(&QUANTITIES);
                return Err(mistake(at, unknown_name("function", name, all)));
            }
        };
        Ok(vec![fold(single)])
    }

    fn all_different(&mut self, at: usize, arguments: &'a [Syntax]) -> Result<Vec<Expr>> {
        let items = self.all(arguments)?;
        self.spend(at, items.len().saturating_mul(items.len()) / 2)?;
        let differ = |[left, right]: [Expr; 2]| Expr::binary(Binary::NotEqual, left, right);
        Ok(self.poller.collect(items.into_iter().array_combinations().map(differ))?)
    }

    /// The values that the first of some variables can take.
    fn domain_of(&mut self, at: usize, variables: &'a Syntax) -> Result<Vec<Expr>> {
        let Some(&first) = self.variables(variables)?.first() else { return Ok(Vec::new()) };
        let domain = self.vocabulary.domain(first);
        self.spend(at, domain.size())?;
        let literal = if domain.is_labelled() { Expr::Label } else { Expr::Number };
        Ok(domain.values().iter().copied().map(literal).collect())
    }

    /// Calls `body` with each combination of the binders' values that passes the filter.
    pub(super) fn unroll(
        &mut self,
        binders: &'a [Binder],
        filter: Option<&'a Syntax>,
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let Some((binder, rest)) = binders.split_first() else {
            if let Some(filter) = filter
                && self.constant(filter)? == 0
            {
                return Ok(());
            }
            return body(self);
        };
        if self.bound.len() >= limits::NESTING {
            return Err(mistake(
                binder.at,
                format!("this is past the limit of {} nested loops", limits::NESTING),
            ));
        }
        let items = match Axis::named(self.vocabulary, &binder.name) {
            Some(axis) if axis.is_source(&binder.source) => {
                self.positions(&binder.source, axis)?.into_iter().map(Expr::Number).collect()
            }
            _ => self.many(&binder.source)?,
        };
        for item in items {
            self.poller.poll(1)?;
            self.bound.push((&binder.name, item));
            self.unroll(rest, filter, body)?;
            self.bound.pop();
        }
        Ok(())
    }

    pub(super) fn spend(&mut self, at: usize, terms: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(terms);
        if self.spent > limits::EXPANSION {
            let message = format!("this expands past the limit of {} terms", limits::EXPANSION);
            return Err(mistake(at, message));
        }
        Ok(self.poller.poll(terms)?)
    }
}

fn any_of(at: usize, conditions: Vec<Expr>) -> Result<Expr> {
    let either = |left, right| Expr::binary(Binary::Or, left, right);
    conditions.into_iter().tree_reduce(either).ok_or_else(|| mistake(at, "this lists nothing"))
}

fn constant(at: usize, expr: &Expr) -> Result<Value> {
    if !expr.slots().is_empty() {
        return Err(mistake(at, "expected a constant here, not a variable"));
    }
    match expr.evaluate(&[])[0] {
        UNDEFINED => Err(mistake(at, "this divides by zero or overflows")),
        value => Ok(value),
    }
}

/// Works out arithmetic on numbers, so that `j - i` in a loop reads as its value.
fn fold(expr: Expr) -> Expr {
    let is_number = |part: &Expr| matches!(part, Expr::Number(_));
    let foldable = match &expr {
        Expr::Unary(operator, inner) => *operator != Unary::Not && is_number(inner),
        Expr::Binary(operator, left, right) => {
            *operator >= Binary::Add && is_number(left) && is_number(right)
        }
        _ => false,
    };
    if foldable && let Some(value) = expr.constant() { Expr::Number(value) } else { expr }
}
