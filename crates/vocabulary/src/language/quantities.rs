//! Reads the statements that limit a quantity which is no plain sum, such as `run(x, 'N') <= 3`.

use itertools::Itertools;

use super::expand::{Expander, QUANTITIES, Result, mistake};
use super::expr::Expr;
use super::operator::Binary;
use super::syntax::{Form, Syntax};
use super::types::check_condition;
use crate::limits::DATUM;
use crate::{Bound, Ground, Interval, Of, Quantity, Units, Value, VarId};

/// One call of `any` or `none`, maybe times a number.
struct Unit {
    at: usize,
    variables: Vec<VarId>,
    values: Vec<Value>,
    none: bool,
    weight: i64,
}

impl<'a> Expander<'a> {
    /// Adds the constraints that `syntax` stands for.
    pub(super) fn constraints(&mut self, syntax: &'a Syntax, all: &mut Vec<Ground>) -> Result<()> {
        if !has_bound(syntax) {
            all.extend(self.many(syntax)?.into_iter().map(Ground::Condition));
            return Ok(());
        }
        match &syntax.form {
            Form::Loop { body, binders, filter } => {
                self.unroll(binders, filter.as_deref(), &mut |it| it.constraints(body, all))
            }
            Form::List(items) => {
                for item in items {
                    self.constraints(item, all)?;
                }
                Ok(())
            }
            Form::Binary(Binary::And, left, right) => {
                self.constraints(left, all)?;
                self.constraints(right, all)
            }
            Form::Binary(operator, left, right) => {
                let bound = if is_quantity(left) {
                    self.bound(left, *operator, right)?
                } else {
                    self.bound(right, operator.mirrored(), left)?
                };
                all.push(Ground::Bound(bound));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// The values that `syntax` lists. Each has to be comparable with all the `variables`.
    fn values(&mut self, syntax: &'a Syntax, variables: &[VarId]) -> Result<Vec<Expr>> {
        let values = self.many(syntax)?;
        let vocabulary = self.vocabulary;
        let kinds = variables.iter().unique_by(|&&it| vocabulary.domain_id(it));
        for (variable, value) in kinds.cartesian_product(&values) {
            let comparison = Expr::binary(Binary::Equal, Expr::Slot(variable.0), value.clone());
            check_condition(&comparison, &|slot| vocabulary.domain(VarId(slot)))
                .map_err(|cause| mistake(syntax.at, cause))?;
        }
        Ok(values)
    }

    /// Reads `call operator number`.
    fn bound(&mut self, call: &'a Syntax, operator: Binary, number: &'a Syntax) -> Result<Bound> {
        let limit = self.constant(number)?;
        let limits = match operator {
            Binary::Equal => [Some(limit), Some(limit)],
            Binary::Less => [None, Some(limit.saturating_sub(1))],
            Binary::AtMost => [None, Some(limit)],
            Binary::Greater => [Some(limit.saturating_add(1)), None],
            Binary::AtLeast => [Some(limit), None],
            _ => return Err(mistake(call.at, "this can be limited, but not with `!=`")),
        };
        let quantity = self.quantity(call)?;
        if quantity.variables().is_empty() {
            return Err(mistake(call.at, "this has no variables; check its ranges and slices"));
        }
        Ok(Bound { quantity: quantity.into(), limits: Interval::from(limits) })
    }

    fn quantity(&mut self, call: &'a Syntax) -> Result<Quantity> {
        let Form::Call(name, arguments) = &call.form else { unreachable!("it is a quantity") };
        match (name.as_str(), arguments.as_slice()) {
            ("count" | "sum", [units]) => self.of_units(Of::Count, units),
            ("run", [units]) if is_unit(units) => self.of_units(Of::Run, units),
            ("run", [variables, values]) => {
                let variables = self.variables(variables)?;
                let values = self.constant_values(values, &variables)?;
                Ok(Quantity::new(Of::Run, Units::singles(variables), values))
            }
            ("distinct", _) => {
                let mut variables = Vec::new();
                for argument in arguments {
                    variables.extend(self.variables(argument)?);
                }
                self.check_alike(call.at, &variables)?;
                Ok(Quantity::new(Of::Distinct, Units::singles(variables), []))
            }
            ("agree", [left, right, values @ ..]) if values.len() <= 1 => {
                self.agreement(left, right, values.first())
            }
            _ => Err(mistake(
                call.at,
                "expected `run(variables, values)`, `run(any(..) for ..)`, \
                 `agree(variables, variables)` or `agree(variables, variables, values)`",
            )),
        }
    }

    fn agreement(
        &mut self,
        left: &'a Syntax,
        right: &'a Syntax,
        values: Option<&'a Syntax>,
    ) -> Result<Quantity> {
        let firsts = self.variables(left)?;
        let seconds = self.variables(right)?;
        if firsts.len() != seconds.len() {
            let cause = format!("expected {} variables, found {}", firsts.len(), seconds.len());
            return Err(mistake(right.at, cause));
        }
        self.check_alike(right.at, &[firsts.as_slice(), &seconds].concat())?;
        let values = values.map(|values| self.constant_values(values, &firsts)).transpose()?;
        let pairs = firsts.into_iter().zip(seconds).map(|pair| <[VarId; 2]>::from(pair).to_vec());
        Ok(Quantity::new(Of::Agree, pairs.collect_vec().into(), values.unwrap_or_default()))
    }

    fn of_units(&mut self, of: Of, syntax: &'a Syntax) -> Result<Quantity> {
        let mut units = Vec::new();
        self.units(syntax, 1, &mut units)?;
        let Some(first) = units.first() else {
            return Ok(Quantity::new(of, Units::singles([]), []));
        };
        let differs = |unit: &&Unit| unit.values != first.values || unit.none != first.none;
        if let Some(other) = units.iter().find(differs) {
            return Err(mistake(other.at, "all of these have to look for the same values"));
        }
        let is_weighted = units.iter().any(|unit| unit.weight != 1);
        if is_weighted && of == Of::Run {
            return Err(mistake(syntax.at, "a run takes no weights"));
        }
        let variables = units.iter().map(|unit| unit.variables.clone()).collect_vec();
        let weights =
            if is_weighted { units.iter().map(|unit| unit.weight).collect() } else { Vec::new() };
        Ok(Quantity {
            none: first.none,
            weights,
            ..Quantity::new(of, variables.into(), first.values.iter().copied())
        })
    }

    fn units(&mut self, syntax: &'a Syntax, weight: i64, units: &mut Vec<Unit>) -> Result<()> {
        match &syntax.form {
            Form::Loop { body, binders, filter } => {
                self.unroll(binders, filter.as_deref(), &mut |it| it.units(body, weight, units))
            }
            Form::List(items) => {
                for item in items {
                    self.units(item, weight, units)?;
                }
                Ok(())
            }
            Form::Binary(Binary::Multiply, factor, unit) => {
                let weight = self.constant(factor)?.saturating_mul(weight);
                if weight.unsigned_abs() > DATUM {
                    let cause = format!("this is past the limit of {DATUM}");
                    return Err(mistake(factor.at, cause));
                }
                self.units(unit, weight, units)
            }
            Form::Call(name, arguments) if let [variables, values] = arguments.as_slice() => {
                let variables = self.variables(variables)?;
                if variables.is_empty() {
                    return Err(mistake(syntax.at, "this has no variables"));
                }
                let values = self.constant_values(values, &variables)?;
                units.push(Unit { at: syntax.at, variables, values, none: name == "none", weight });
                Ok(())
            }
            _ => Err(mistake(syntax.at, "expected variables and values, as in `any(x, 3)`")),
        }
    }

    fn constant_values(&mut self, syntax: &'a Syntax, variables: &[VarId]) -> Result<Vec<Value>> {
        let values = self.values(syntax, variables)?;
        let values: Option<Vec<Value>> = values.iter().map(Expr::constant).collect();
        match values {
            Some(values) if !values.is_empty() => Ok(values.into_iter().sorted().dedup().collect()),
            _ => Err(mistake(syntax.at, "expected one or more constants here")),
        }
    }

    fn check_alike(&self, at: usize, variables: &[VarId]) -> Result<()> {
        if variables.iter().map(|&it| self.vocabulary.domain(it).is_labelled()).all_equal() {
            Ok(())
        } else {
            Err(mistake(at, "labels cannot be compared with numbers"))
        }
    }
}

/// Whether `syntax` compares a quantity with something.
fn has_bound(syntax: &Syntax) -> bool {
    match &syntax.form {
        Form::Loop { body, .. } => has_bound(body),
        Form::List(items) => items.iter().any(has_bound),
        Form::Binary(Binary::And, left, right) => has_bound(left) || has_bound(right),
        Form::Binary(operator, left, right) => {
            operator.is_comparison() && (is_quantity(left) || is_quantity(right))
        }
        _ => false,
    }
}

fn is_quantity(syntax: &Syntax) -> bool {
    let Form::Call(name, arguments) = &syntax.form else { return false };
    let counts_units =
        matches!((name.as_str(), arguments.as_slice()), ("count" | "sum", [it]) if is_unit(it));
    counts_units || QUANTITIES.contains(&name.as_str())
}

/// Whether `syntax` is calls of `any` or `none`, maybe with weights.
fn is_unit(syntax: &Syntax) -> bool {
    match &syntax.form {
        Form::Loop { body, .. } => is_unit(body),
        Form::List(items) => items.iter().all(is_unit),
        Form::Binary(Binary::Multiply, _, unit) => is_unit(unit),
        Form::Call(name, _) => name == "any" || name == "none",
        _ => false,
    }
}
