//! Positions on an axis: numbers, headings such as `'Ann'`, and ranges that may be open.

use querent_settings::{loose, unknown_name};

use super::expand::{Expander, Result, mistake};
use super::operator::Unary;
use super::syntax::{Form, Syntax};
use crate::{Declaration, Value, Vocabulary, calendar};

/// An axis of an array.
#[derive(Clone, Copy)]
pub(super) struct Axis<'a> {
    pub declaration: &'a Declaration,
    pub number: usize,
}

impl<'a> Axis<'a> {
    /// The first that is called `name`.
    pub fn named(vocabulary: &'a Vocabulary, name: &str) -> Option<Self> {
        vocabulary.arrays().iter().find_map(|array| {
            let number = array.declaration.axes.iter().position(|axis| axis == name)?;
            Some(Self { declaration: &array.declaration, number })
        })
    }

    pub fn length(self) -> Value {
        self.declaration.shape[self.number] as Value
    }

    /// The position that `syntax` names, if it is one of the headings.
    pub fn heading(self, syntax: &Syntax) -> Option<Value> {
        let Form::Label(text) = &syntax.form else { return None };
        Some(self.declaration.find(self.number, text).ok()? as Value)
    }

    /// Whether a loop over `source` is over its positions, and not over other things that happen to have its name.
    pub fn is_source(self, source: &Syntax) -> bool {
        match &source.form {
            Form::Range { .. } => true,
            Form::List(items) => items.iter().any(|item| self.is_source(item)),
            _ => self.heading(source).is_some(),
        }
    }
}

impl Declaration {
    /// The position on `axis` that has this heading, or that people call so. Letter case does not matter,
    /// unless two headings differ only in that.
    pub fn find(&self, axis: usize, heading: &str) -> std::result::Result<usize, String> {
        let headings = self.headings_of(axis);
        if let Some(exact) = headings.iter().position(|it| it == heading) {
            return Ok(exact);
        }
        if let [first, .., last] = headings
            && calendar::date(heading).and(calendar::date(first)).is_some()
        {
            return Err(format!(
                "{heading} is not among the days, which run from {first} to {last}"
            ));
        }
        let names: Vec<_> = (0..self.shape[axis]).map(|index| self.position(axis, index)).collect();
        let wanted = loose(heading);
        let mut alike = (0..names.len()).filter(|&index| loose(&names[index]) == wanted);
        match (alike.next(), alike.next()) {
            (Some(only), None) => Ok(only),
            _ => Err(unknown_name(&self.axis(axis), heading, names)),
        }
    }
}

impl<'a> Expander<'a> {
    /// The positions that `syntax` stands for. They may be outside the axis.
    pub(super) fn positions(&mut self, syntax: &'a Syntax, axis: Axis) -> Result<Vec<Value>> {
        match &syntax.form {
            Form::Label(_) => Ok(vec![self.position(syntax, axis)?]),
            Form::List(items) => {
                let mut all = Vec::new();
                for item in items {
                    all.extend(self.positions(item, axis)?);
                }
                Ok(all)
            }
            Form::Range { from, to, inclusive } => {
                let from = from.as_ref().map_or(Ok(0), |from| self.position(from, axis))?;
                let to = match to {
                    None => axis.length(),
                    Some(to) => self.end(to, axis)?.saturating_add(Value::from(*inclusive)),
                };
                self.range(syntax.at, from, to)
            }
            _ => self.numbers(syntax),
        }
    }

    fn position(&mut self, syntax: &'a Syntax, axis: Axis) -> Result<Value> {
        let Form::Label(heading) = &syntax.form else { return self.constant(syntax) };
        let found = axis.declaration.find(axis.number, heading);
        found.map(|position| position as Value).map_err(|cause| mistake(syntax.at, cause))
    }

    /// One that is written as `-1` counts from the end of the axis.
    fn end(&mut self, syntax: &'a Syntax, axis: Axis) -> Result<Value> {
        match &syntax.form {
            Form::Unary(Unary::Negate, inner) if let Form::Number(back) = inner.form => {
                Ok(axis.length() - back)
            }
            _ => self.position(syntax, axis),
        }
    }
}
