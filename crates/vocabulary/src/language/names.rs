//! What a name stands for: a loop's value, data, or variables.

use itertools::Itertools;
use querent_settings::unknown_name;

use super::expand::{Expander, Result, mistake};
use super::expr::Expr;
use super::operator::Binary;
use super::positions::Axis;
use super::syntax::Syntax;
use crate::{Array, Data, Per, Value};

impl<'a> Expander<'a> {
    pub(super) fn name(
        &mut self,
        at: usize,
        name: &str,
        indices: Option<&'a [Syntax]>,
    ) -> Result<Vec<Expr>> {
        let bound = self.bound.iter().rev().find(|(bound, _)| *bound == name);
        if let (Some((_, expr)), None) = (bound, indices) {
            return Ok(vec![expr.clone()]);
        }
        if let Some(data) = self.vocabulary.data_named(name) {
            let Some([index]) = indices else {
                return Err(mistake(at, format!("`{name}` takes one index")));
            };
            return self.look_up(data, index);
        }
        let array = match self.vocabulary.array_named(name) {
            Some(array) if !self.arrays.is_empty() => array,
            _ => return Err(mistake(at, self.why_unknown(name))),
        };
        if let Some(indices) = indices {
            return self.slice(at, array, indices);
        }
        self.spend(at, array.variables().len())?;
        Ok(array.variables().map(|variable| Expr::Slot(variable.0)).collect())
    }

    fn why_unknown(&self, name: &str) -> String {
        if self.vocabulary.value_of_label(name).is_some() {
            return format!("a label goes in single quotes: `'{name}'`");
        }
        let arrays = self.arrays.iter().map(|array| array.declaration.name.as_str());
        let data = self.vocabulary.data().iter().map(|data| data.name.as_str());
        let bound = self.bound.iter().map(|&(name, _)| name);
        unknown_name("name", name, arrays.chain(data).chain(bound))
    }

    /// The elements of `array` at `indices`, each of which is a number, a list or a range.
    fn slice(&mut self, at: usize, array: &Array, indices: &'a [Syntax]) -> Result<Vec<Expr>> {
        let name = &array.declaration.name;
        let shape = &array.declaration.shape;
        if indices.len() != shape.len() {
            let message = format!("`{name}` takes {} indices, not {}", shape.len(), indices.len());
            return Err(mistake(at, message));
        }
        let mut axes = Vec::new();
        for (number, (index, &length)) in indices.iter().zip(shape).enumerate() {
            let chosen = self.positions(index, Axis { declaration: &array.declaration, number })?;
            if let Some(outside) = chosen.iter().find(|&&at| at < 0 || at >= length as Value) {
                let message = format!(
                    "index {outside} is outside `{name}`, where this axis runs from 0 to {}",
                    length - 1
                );
                return Err(mistake(index.at, message));
            }
            axes.push(chosen.into_iter().map(|at| at as usize).collect_vec());
        }
        self.spend(at, axes.iter().fold(1, |count, axis| axis.len().saturating_mul(count)))?;
        let elements = axes.into_iter().multi_cartesian_product();
        Ok(self.poller.collect(elements.map(|indices| Expr::Slot(array.element(&indices).0)))?)
    }

    /// The numbers of `data` for some positions, or for the values that some variables have.
    fn look_up(&mut self, data: &Data, index: &'a Syntax) -> Result<Vec<Expr>> {
        let Some(worth) = data.worth(self.vocabulary) else {
            return self.look_up_by_position(data, index);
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
        Ok(self.poller.collect(keys.into_iter().map(number))?)
    }

    fn look_up_by_position(&mut self, data: &Data, index: &'a Syntax) -> Result<Vec<Expr>> {
        let mut found = Vec::new();
        let (Per::Position(axis) | Per::Value(axis)) = &data.per;
        let positions = match Axis::named(self.vocabulary, axis) {
            Some(axis) => self.positions(index, axis)?,
            None => self.numbers(index)?,
        };
        for position in positions {
            let Some(&number) = usize::try_from(position).ok().and_then(|it| data.numbers.get(it))
            else {
                return Err(mistake(
                    index.at,
                    format!("index {position} is outside `{}`", data.name),
                ));
            };
            found.push(Expr::Number(number));
        }
        Ok(found)
    }
}
