//! Resolves names, and unrolls loops, slices and functions of many values.

use itertools::Itertools;
use querent_settings::unknown_name;

use super::quantities::QUANTITIES;
use super::syntax::{self, Binder, Form, Syntax};
use super::{Binary, Expr, UNDEFINED, Unary, check_condition};
use crate::{Array, Data, Ground, Mistake, Value, VarId, Vocabulary, limits};

pub(super) type Result<T> = std::result::Result<T, Mistake>;

const LETTERS: [&str; limits::ARITY] = ["a", "b", "c", "d"];
const FUNCTIONS: [&str; 9] =
    ["abs", "min", "max", "sum", "count", "any", "none", "all_different", "values"];

/// An entry of the language.
pub struct ParsedRelation {
    /// As written, without the narrowing.
    pub text: String,
    /// Over the slots `0..arity`.
    pub expr: Expr,
    /// For each slot, the variables that it is narrowed to.
    pub narrowed: Vec<Option<Vec<VarId>>>,
}

/// The constraints that `text` stands for.
pub fn statement(vocabulary: &Vocabulary, text: &str) -> Result<Vec<Ground>> {
    let syntax = syntax::parse(text)?;
    let mut grounds = Vec::new();
    Expander::new(vocabulary).constraints(&syntax, &mut grounds)?;
    if grounds.is_empty() {
        return Err(Mistake::new(
            syntax.at,
            "this stands for no constraint at all; check its ranges and slices",
        ));
    }
    for ground in &grounds {
        if let Ground::Condition(condition) = ground {
            check_condition(condition, &|slot| vocabulary.domain(VarId(slot)))
                .map_err(|cause| Mistake::new(syntax.at, cause))?;
        }
    }
    Ok(grounds)
}

/// Reads `a < b`, or `a < b for a in start, b in end`.
pub fn relation(vocabulary: &Vocabulary, text: &str) -> Result<ParsedRelation> {
    let syntax = syntax::parse(text)?;
    let (body, binders) = match &syntax.form {
        Form::Loop { filter: Some(filter), .. } => {
            return Err(Mistake::new(filter.at, "a relation takes no `if`; use `candidates`"));
        }
        Form::Loop { body, binders, .. } => (&**body, binders.as_slice()),
        _ => (&syntax, &[][..]),
    };
    let mut lettered = Expander { arrays: &[], ..Expander::new(vocabulary) };
    lettered.bound = LETTERS.into_iter().zip((0..).map(Expr::Slot)).collect();
    let expr = lettered.one(body)?;
    let letters: Vec<u32> = expr.slots().into_iter().sorted().collect();
    if letters.is_empty() {
        return Err(Mistake::new(body.at, "a relation needs one of the letters a, b, c and d"));
    }
    let names = letters.iter().map(|&letter| LETTERS[letter as usize]);
    let mut narrowed = vec![None; letters.len()];
    for Binder { at, name, source } in binders {
        let slot = names.clone().position(|letter| letter == name);
        let slot =
            slot.ok_or_else(|| Mistake::new(*at, unknown_name("letter", name, names.clone())))?;
        narrowed[slot] = Some(Expander::new(vocabulary).variables(source)?);
    }
    let text =
        binders.first().map_or(text, |first| text[..first.at].trim_end().trim_end_matches("for"));
    Ok(ParsedRelation { text: text.trim().to_owned(), expr: expr.over(&letters), narrowed })
}

pub(super) struct Expander<'a> {
    pub(super) vocabulary: &'a Vocabulary,
    /// The arrays that can be named: none inside a relation.
    arrays: &'a [Array],
    bound: Vec<(&'a str, Expr)>,
    spent: usize,
}

impl<'a> Expander<'a> {
    fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, arrays: vocabulary.arrays(), bound: Vec::new(), spent: 0 }
    }

    pub(super) fn many(&mut self, syntax: &'a Syntax) -> Result<Vec<Expr>> {
        let at = syntax.at;
        self.spend(at, 1)?;
        let single = match &syntax.form {
            Form::Name(name, indices) => return self.name(at, name, indices.as_deref()),
            Form::Call(name, arguments) => return self.call(at, name, arguments),
            Form::List(items) => return self.all(items),
            Form::Range { .. } => {
                return Ok(self.numbers(syntax, None)?.into_iter().map(Expr::Number).collect());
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
            Form::Label(label) => {
                Expr::Label(self.vocabulary.value_of_label(label).ok_or_else(|| {
                    Mistake::new(at, unknown_name("label", label, self.vocabulary.labels()))
                })?)
            }
            Form::Unary(operator, inner) => Expr::Unary(*operator, self.one(inner)?.into()),
            Form::Binary(operator, left, right) => {
                let (left, right) = (self.one(left)?, self.one(right)?);
                let compares =
                    |part: &Expr| matches!(part, Expr::Binary(inner, ..) if inner.is_comparison());
                if operator.is_comparison() && compares(&left) && !compares(&right) {
                    return Err(Mistake::new(at, "comparisons do not chain; join them with `&&`"));
                }
                Expr::binary(*operator, left, right)
            }
        };
        Ok(vec![fold(single)])
    }

    fn all(&mut self, items: &'a [Syntax]) -> Result<Vec<Expr>> {
        items.iter().map(|item| self.many(item)).flatten_ok().collect()
    }

    fn one(&mut self, syntax: &'a Syntax) -> Result<Expr> {
        self.many(syntax)?.into_iter().exactly_one().map_err(|all| {
            let advice = "add indices, or use a loop such as `x[i] > 0 for i in 0..4`";
            Mistake::new(syntax.at, format!("expected one value, found {}; {advice}", all.count()))
        })
    }

    pub(super) fn variables(&mut self, syntax: &'a Syntax) -> Result<Vec<VarId>> {
        let variable = |expr| match expr {
            Expr::Slot(slot) => Ok(VarId(slot)),
            _ => Err(Mistake::new(syntax.at, "expected variables, such as an array or a slice")),
        };
        self.many(syntax)?.into_iter().map(variable).collect()
    }

    pub(super) fn constant(&mut self, syntax: &'a Syntax) -> Result<Value> {
        let expr = self.one(syntax)?;
        constant(syntax.at, &expr)
    }

    /// The numbers in a range or a list. On an axis of known `length`, a range may be open.
    fn numbers(&mut self, syntax: &'a Syntax, length: Option<usize>) -> Result<Vec<Value>> {
        let Form::Range { from, to, inclusive } = &syntax.form else {
            return self.many(syntax)?.iter().map(|expr| constant(syntax.at, expr)).collect();
        };
        let from = from.as_ref().map_or(Ok(0), |from| self.constant(from))?;
        let to = match (to, length) {
            (Some(to), _) => self.constant(to)?.saturating_add(Value::from(*inclusive)),
            (None, Some(length)) => length as Value,
            (None, None) => return Err(Mistake::new(syntax.at, "this range needs an end")),
        };
        self.spend(syntax.at, to.saturating_sub(from).max(0) as usize)?;
        Ok((from..to).collect())
    }

    fn name(&mut self, at: usize, name: &str, indices: Option<&'a [Syntax]>) -> Result<Vec<Expr>> {
        let bound = self.bound.iter().rev().find(|(bound, _)| *bound == name);
        if let (Some((_, expr)), None) = (bound, indices) {
            return Ok(vec![expr.clone()]);
        }
        if let Some(data) = self.vocabulary.data_named(name) {
            let Some([index]) = indices else {
                return Err(Mistake::new(at, format!("`{name}` takes one index")));
            };
            return self.look_up(data, index);
        }
        let Some(array) = self.vocabulary.array_named(name).filter(|_| !self.arrays.is_empty())
        else {
            if self.vocabulary.value_of_label(name).is_some() {
                return Err(Mistake::new(at, format!("a label goes in single quotes: `'{name}'`")));
            }
            let arrays = self.arrays.iter().map(|array| array.declaration.name.as_str());
            let data = self.vocabulary.data().iter().map(|data| data.name.as_str());
            let valid = arrays.chain(data).chain(self.bound.iter().map(|(name, _)| *name));
            return Err(Mistake::new(at, unknown_name("name", name, valid)));
        };
        let Some(indices) = indices else {
            self.spend(at, array.variables().len())?;
            return Ok(array.variables().map(|variable| Expr::Slot(variable.0)).collect());
        };
        let shape = &array.declaration.shape;
        if indices.len() != shape.len() {
            let message = format!("`{name}` takes {} indices, not {}", shape.len(), indices.len());
            return Err(Mistake::new(at, message));
        }
        let mut axes = Vec::new();
        for (index, &length) in indices.iter().zip(shape) {
            let chosen = self.numbers(index, Some(length))?;
            if let Some(outside) = chosen.iter().find(|&&at| at < 0 || at >= length as Value) {
                let message = format!(
                    "index {outside} is outside `{name}`, where this axis runs from 0 to {}",
                    length - 1
                );
                return Err(Mistake::new(index.at, message));
            }
            axes.push(chosen.into_iter().map(|at| at as usize).collect_vec());
        }
        self.spend(at, axes.iter().fold(1, |count, axis| axis.len().saturating_mul(count)))?;
        let elements = axes.into_iter().multi_cartesian_product();
        Ok(elements.map(|indices| Expr::Slot(array.element(&indices).0)).collect())
    }

    /// The numbers of `data` for some positions, or for the values that some variables have.
    fn look_up(&mut self, data: &Data, index: &'a Syntax) -> Result<Vec<Expr>> {
        let Some(worth) = data.worth(self.vocabulary) else {
            let number = |position: Value| {
                let found = usize::try_from(position).ok().and_then(|it| data.numbers.get(it));
                let cause = format!("index {position} is outside `{}`", data.name);
                found.map(|&number| Expr::Number(number)).ok_or(Mistake::new(index.at, cause))
            };
            return self
                .numbers(index, Some(data.numbers.len()))?
                .into_iter()
                .map(number)
                .collect();
        };
        let keys = self.many(index)?;
        self.spend(index.at, keys.len().saturating_mul(worth.len()))?;
        let literal = if data.is_for_labels(self.vocabulary) { Expr::Label } else { Expr::Number };
        let number = |key: Expr| {
            let term = |&(value, number): &(Value, i64)| {
                let has_it = Expr::binary(Binary::Equal, key.clone(), literal(value));
                Expr::binary(Binary::Multiply, Expr::Number(number), has_it)
            };
            let total = Expr::Sum(worth.iter().map(term).collect());
            total.constant().map_or(total, Expr::Number)
        };
        Ok(keys.into_iter().map(number).collect())
    }

    /// For each item of `among`, the condition that it is one of the `wanted` values.
    fn matches(&mut self, among: &'a Syntax, wanted: &'a Syntax) -> Result<Vec<Expr>> {
        let items = self.many(among)?;
        let wanted = self.many(wanted)?;
        self.spend(among.at, items.len().saturating_mul(wanted.len().saturating_sub(1)))?;
        let is_wanted = |item: Expr| {
            let is = |value: &Expr| Expr::binary(Binary::Equal, item.clone(), value.clone());
            any_of(among.at, wanted.iter().map(is).collect())
        };
        items.into_iter().map(is_wanted).collect()
    }

    fn call(&mut self, at: usize, name: &str, arguments: &'a [Syntax]) -> Result<Vec<Expr>> {
        let single = match (name, arguments) {
            ("abs", [inner]) => Expr::Unary(Unary::Abs, self.one(inner)?.into()),
            ("min" | "max", _) => {
                let operator = if name == "min" { Binary::Min } else { Binary::Max };
                let operands = self.all(arguments)?.into_iter();
                let tree = operands.tree_reduce(|left, right| Expr::binary(operator, left, right));
                tree.ok_or_else(|| Mistake::new(at, format!("`{name}` of no values")))?
            }
            ("sum", _) | ("count", [_]) => Expr::Sum(self.all(arguments)?),
            ("count", [among, wanted]) => Expr::Sum(self.matches(among, wanted)?),
            ("any", [among, wanted]) => any_of(at, self.matches(among, wanted)?)?,
            ("none", [among, wanted]) => {
                Expr::Unary(Unary::Not, any_of(at, self.matches(among, wanted)?)?.into())
            }
            ("all_different", _) => {
                let items = self.all(arguments)?;
                self.spend(at, items.len().saturating_mul(items.len()) / 2)?;
                let differ = |[left, right]: [Expr; 2]| Expr::binary(Binary::NotEqual, left, right);
                return Ok(items.into_iter().array_combinations().map(differ).collect());
            }
            ("values", [of]) => {
                let variables = self.variables(of)?;
                let Some(&first) = variables.first() else { return Ok(Vec::new()) };
                let domain = self.vocabulary.domain(first);
                self.spend(at, domain.size())?;
                let literal = if domain.is_labelled() { Expr::Label } else { Expr::Number };
                return Ok(domain.values().iter().copied().map(literal).collect());
            }
            _ if FUNCTIONS.contains(&name) => {
                return Err(Mistake::new(
                    at,
                    format!("`{name}` has too many or too few arguments"),
                ));
            }
            _ if QUANTITIES.contains(&name) => {
                let cause = format!("`{name}` can only be compared with a number, in a statement");
                return Err(Mistake::new(at, cause));
            }
            _ => {
                let all = FUNCTIONS.iter().chain(&QUANTITIES);
                return Err(Mistake::new(at, unknown_name("function", name, all)));
            }
        };
        Ok(vec![fold(single)])
    }

    /// Calls `body` with each combination of the binders' values that passes the filter.
    pub(super) fn unroll(
        &mut self,
        binders: &'a [Binder],
        filter: Option<&'a Syntax>,
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let Some((binder, rest)) = binders.split_first() else {
            let passes = filter.map_or(Ok(1), |filter| self.constant(filter))? != 0;
            return if passes { body(self) } else { Ok(()) };
        };
        if self.bound.len() >= limits::NESTING {
            return Err(Mistake::new(
                binder.at,
                format!("this is past the limit of {} nested loops", limits::NESTING),
            ));
        }
        for item in self.many(&binder.source)? {
            self.bound.push((&binder.name, item));
            self.unroll(rest, filter, body)?;
            self.bound.pop();
        }
        Ok(())
    }

    fn spend(&mut self, at: usize, terms: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(terms);
        if self.spent > limits::EXPANSION {
            let message = format!("this expands past the limit of {} terms", limits::EXPANSION);
            return Err(Mistake::new(at, message));
        }
        Ok(())
    }
}

fn any_of(at: usize, conditions: Vec<Expr>) -> Result<Expr> {
    let either = |left, right| Expr::binary(Binary::Or, left, right);
    conditions.into_iter().tree_reduce(either).ok_or(Mistake::new(at, "this lists nothing"))
}

fn constant(at: usize, expr: &Expr) -> Result<Value> {
    if !expr.slots().is_empty() {
        return Err(Mistake::new(at, "expected a constant here, not a variable"));
    }
    match expr.evaluate(&[])[0] {
        UNDEFINED => Err(Mistake::new(at, "this divides by zero or overflows")),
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
    let value = if foldable { expr.evaluate(&[])[0] } else { UNDEFINED };
    if value == UNDEFINED { expr } else { Expr::Number(value) }
}
