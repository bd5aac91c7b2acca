//! The variables of a problem, with their names and domains.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::{
    Array, Data, Declaration, Domain, DomainSpec, Valuation, Value, VarId, is_name, limits,
};

/// All the variables of a problem.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    arrays: Vec<Array>,
    array_named: FxHashMap<String, usize>,
    variables: Vec<Variable>,
    domains: Vec<Domain>,
    labels: Vec<String>,
    label_named: FxHashMap<String, Value>,
    pub(crate) data: Vec<Data>,
}

#[derive(Clone, Debug)]
struct Variable {
    name: String,
    indices: Vec<usize>,
    array: usize,
    domain: usize,
}

impl Vocabulary {
    /// With these arrays, and no data.
    pub fn of(declarations: impl IntoIterator<Item = Declaration>) -> Result<Self, String> {
        let mut vocabulary = Self::default();
        for declaration in declarations {
            vocabulary.declare(declaration)?;
        }
        Ok(vocabulary)
    }

    /// What was declared, in order.
    pub fn declarations(&self) -> Vec<Declaration> {
        self.arrays.iter().map(|array| array.declaration.clone()).collect()
    }

    /// Adds a scalar or an array, or says why it cannot be one.
    pub fn declare(&mut self, declaration: Declaration) -> Result<(), String> {
        self.check(&declaration)?;
        let Declaration { name, shape, domain, .. } = &declaration;
        let domain =
            self.intern(domain).map_err(|cause| format!("the domain of `{name}` {cause}"))?;

        let array = self.arrays.len();
        let first = self.variables.len() as u32;
        for indices in shape.iter().map(|&length| 0..length).multi_cartesian_product() {
            let name = match indices.as_slice() {
                [] => name.clone(),
                _ => format!("{name}[{}]", indices.iter().join(",")),
            };
            self.variables.push(Variable { name, indices, array, domain });
        }
        self.array_named.insert(name.clone(), array);
        self.arrays.push(Array { declaration, first });
        Ok(())
    }

    /// All the data, in order.
    pub fn data(&self) -> &[Data] {
        &self.data
    }

    /// The data called `name`.
    pub fn data_named(&self, name: &str) -> Option<&Data> {
        self.data.iter().find(|data| data.name == name)
    }

    /// The number of variables.
    pub fn len(&self) -> usize {
        self.variables.len()
    }

    /// Whether nothing is declared.
    pub fn is_empty(&self) -> bool {
        self.variables.is_empty()
    }

    /// Every variable, in order.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = VarId> + Clone + use<> {
        (0..self.variables.len() as u32).map(VarId)
    }

    /// The declarations, in order.
    pub fn arrays(&self) -> &[Array] {
        &self.arrays
    }

    /// The declaration called `name`.
    pub fn array_named(&self, name: &str) -> Option<&Array> {
        self.array_named.get(name).map(|&array| &self.arrays[array])
    }

    /// Which of [`Self::arrays`] holds `variable`.
    pub fn array_of(&self, variable: VarId) -> usize {
        self.variables[variable.index()].array
    }

    /// Such as `shift[0,2]` or `crew`.
    pub fn name(&self, variable: VarId) -> &str {
        &self.variables[variable.index()].name
    }

    /// The place of `variable` in its array.
    pub fn indices(&self, variable: VarId) -> &[usize] {
        &self.variables[variable.index()].indices
    }

    /// The values that `variable` can take.
    #[inline]
    pub fn domain(&self, variable: VarId) -> &Domain {
        &self.domains[self.domain_id(variable)]
    }

    /// The values at `positions`, which are indexed by variable.
    pub fn values_at<'a>(&'a self, positions: &'a [Option<usize>]) -> impl Valuation + 'a {
        |variable: VarId| Some(self.domain(variable).values()[positions[variable.index()]?])
    }

    /// A number that variables share exactly when their domains are equal.
    #[inline]
    pub fn domain_id(&self, variable: VarId) -> usize {
        self.variables[variable.index()].domain
    }

    /// Every label. A label's value is its index here.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The value that stands for `label`.
    pub fn value_of_label(&self, label: &str) -> Option<Value> {
        self.label_named.get(label).copied()
    }

    /// The label that `value` stands for, if `variable` takes labels.
    pub fn label(&self, variable: VarId, value: Value) -> Option<&str> {
        self.domain(variable).is_labelled().then(|| self.labels[value as usize].as_str())
    }

    /// `value` as people read it: a number or a label.
    pub fn show(&self, variable: VarId, value: Value) -> String {
        match self.label(variable, value) {
            Some(label) => label.to_owned(),
            None => value.to_string(),
        }
    }

    fn check(&self, declaration: &Declaration) -> Result<(), String> {
        let Declaration { name, shape, axes, headings, .. } = declaration;
        if !is_name(name) {
            return Err(format!(
                "`{name}` cannot name a variable: use letters, digits and `_`, starting with a \
                 letter, and not `for`, `in` or `if`"
            ));
        }
        if self.array_named.contains_key(name) {
            return Err(format!("`{name}` is declared twice"));
        }

        let count = shape.iter().copied().fold(1, usize::saturating_mul);
        if count == 0 {
            return Err(format!("the shape of `{name}` has an axis of length 0"));
        }
        if shape.len() > limits::AXES {
            return Err(format!("`{name}` has more axes than the limit of {}", limits::AXES));
        }
        if count.saturating_add(self.len()) > limits::VARIABLES {
            let limit = limits::VARIABLES;
            return Err(format!("`{name}` takes the problem past the limit of {limit} variables"));
        }

        if !axes.is_empty() && axes.len() != shape.len() {
            return Err(format!(
                "`{name}` has {} axes, but `axes` names {}",
                shape.len(),
                axes.len()
            ));
        }
        let suits = |(headings, &length): (&Vec<String>, &usize)| {
            headings.is_empty() || headings.len() == length && headings.iter().all_unique()
        };
        if headings.len() > shape.len() || !headings.iter().zip(shape).all(suits) {
            return Err(format!(
                "`{name}` needs a list of different `headings` for each axis, as long as that axis"
            ));
        }
        Ok(())
    }

    /// The id of the domain, which is added if it is new.
    fn intern(&mut self, spec: &DomainSpec) -> Result<usize, String> {
        let size = match spec {
            DomainSpec::Range(low, high) => i128::from(*high) - i128::from(*low) + 1,
            DomainSpec::Values(values) => values.len() as i128,
            DomainSpec::Labels(labels) => labels.len() as i128,
        };
        if size <= 0 {
            return Err("is empty".to_owned());
        }
        if size > limits::DOMAIN as i128 {
            return Err(format!("has {size} values; the limit is {}", limits::DOMAIN));
        }
        let domain = match spec {
            DomainSpec::Range(low, high) => Domain::new((*low..=*high).collect(), false),
            DomainSpec::Values(values) => Domain::new(values.clone(), false),
            DomainSpec::Labels(labels) => {
                if let Some(label) = labels.iter().duplicates().next() {
                    return Err(format!("has the label `{label}` twice"));
                }
                Domain::new(labels.iter().map(|label| self.intern_label(label)).collect(), true)
            }
        };
        if domain.values()[0] == Value::MIN {
            return Err(format!("has a value below the limit of {}", -Value::MAX));
        }
        if let Some(id) = self.domains.iter().position(|known| *known == domain) {
            return Ok(id);
        }
        self.domains.push(domain);
        Ok(self.domains.len() - 1)
    }

    fn intern_label(&mut self, label: &str) -> Value {
        *self.label_named.entry(label.to_owned()).or_insert_with(|| {
            self.labels.push(label.to_owned());
            self.labels.len() as Value - 1
        })
    }
}
