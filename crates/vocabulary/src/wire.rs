//! Quantities as programs and journals see them: with names and labels in place of numbers.

use serde::{Deserialize, Serialize};

use crate::{Bound, Of, Quantity, Units, Value, VarId, Vocabulary};

/// A [`Quantity`], by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedQuantity {
    of: Of,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    units: Vec<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pairs: Vec<[String; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variables: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    values: Vec<NamedValue>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    none: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    weights: Vec<i64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    worth: Vec<(NamedValue, i64)>,
}

/// A [`Bound`], by name.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NamedBound {
    quantity: NamedQuantity,
    least: Option<i64>,
    most: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum NamedValue {
    Number(Value),
    Label(String),
}

impl Quantity {
    /// With the names of its variables, and with labels.
    pub fn named(&self, vocabulary: &Vocabulary) -> NamedQuantity {
        let name = |variable: &VarId| vocabulary.name(*variable).to_owned();
        let value = |value: Value| match vocabulary.label(self.variables()[0], value) {
            Some(label) => NamedValue::Label(label.to_owned()),
            None => NamedValue::Number(value),
        };
        let mut named = NamedQuantity {
            of: self.of,
            units: Vec::new(),
            pairs: Vec::new(),
            variables: Vec::new(),
            values: self.values.iter().copied().map(value).collect(),
            none: self.none,
            weights: self.weights.clone(),
            worth: self.worth.iter().map(|&(listed, worth)| (value(listed), worth)).collect(),
        };
        for unit in self.units.iter() {
            match self.of {
                Of::Count | Of::Run => named.units.push(unit.iter().map(name).collect()),
                Of::Sum | Of::Distinct => named.variables.push(name(&unit[0])),
                Of::Agree => named.pairs.push([name(&unit[0]), name(&unit[1])]),
            }
        }
        named
    }
}

impl Bound {
    /// With the names of its variables, and with labels.
    pub fn named(&self, vocabulary: &Vocabulary) -> NamedBound {
        let quantity = self.quantity.named(vocabulary);
        NamedBound { quantity, least: self.limits.least, most: self.limits.most }
    }
}

impl NamedQuantity {
    /// The inverse of [`Quantity::named`]. It fails with what `vocabulary` lacks.
    pub fn resolve(
        self,
        vocabulary: &Vocabulary,
        variable: impl Fn(&str) -> Result<VarId, String>,
    ) -> Result<Quantity, String> {
        let names = match self.of {
            Of::Count | Of::Run => self.units,
            Of::Sum | Of::Distinct => self.variables.into_iter().map(|it| vec![it]).collect(),
            Of::Agree => self.pairs.into_iter().map(Vec::from).collect(),
        };
        let unit = |names: &Vec<String>| names.iter().map(|name| variable(name)).collect();
        let units: Vec<Vec<VarId>> = names.iter().map(unit).collect::<Result<_, _>>()?;
        let has_weight_for_each = self.weights.is_empty() || self.weights.len() == units.len();
        if units.is_empty() || units.iter().any(Vec::is_empty) || !has_weight_for_each {
            return Err("a quantity lacks variables or weights".into());
        }

        let is_labelled = vocabulary.domain(units[0][0]).is_labelled();
        let value = |named: NamedValue| match named {
            NamedValue::Number(number) if !is_labelled => Ok(number),
            NamedValue::Number(number) => Err(format!("{number} is no label")),
            NamedValue::Label(label) => match vocabulary.value_of_label(&label) {
                Some(value) if is_labelled => Ok(value),
                _ => Err(format!("there is no label `{label}`")),
            },
        };
        let values: Vec<Value> = self.values.into_iter().map(value).collect::<Result<_, _>>()?;
        let worth = self.worth.into_iter().map(|(named, worth)| Ok((value(named)?, worth)));
        let mut worth: Vec<(Value, i64)> = worth.collect::<Result<_, String>>()?;
        worth.sort_unstable();
        let plain = Quantity::new(self.of, Units::from(units), values);
        Ok(Quantity { none: self.none, weights: self.weights, worth, ..plain })
    }
}
