//! Variables: their arrays, names and domains.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{Data, Domain, DomainSpec, Valuation, Value, limits};

/// A variable. Ids count up through the declarations, and through an array row by row.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct VarId(pub u32);

impl VarId {
    /// The id, for indexing.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A scalar or an array, as a user declares it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Declaration {
    /// Letters, digits and underscores.
    pub name: String,
    /// The length of each axis; empty for a scalar.
    pub shape: Vec<usize>,
    /// What each axis stands for; may be empty.
    pub axes: Vec<String>,
    /// For each axis, what people call its positions; may be empty.
    #[serde(default)]
    pub headings: Vec<Vec<String>>,
    /// The domain of every element.
    pub domain: DomainSpec,
}

impl Declaration {
    /// A declaration whose axes have no names.
    pub fn new(name: &str, shape: &[usize], domain: DomainSpec) -> Self {
        Self {
            name: name.to_owned(),
            shape: shape.to_vec(),
            axes: Vec::new(),
            headings: Vec::new(),
            domain,
        }
    }

    /// What people call an axis.
    pub fn axis(&self, axis: usize) -> String {
        match (self.axes.get(axis), self.shape.len()) {
            (Some(name), _) => name.clone(),
            (None, 1) => "position".to_owned(),
            (None, 2) => ["row", "column"][axis].to_owned(),
            (None, _) => format!("axis-{axis} position"),
        }
    }

    /// What people call a position on an axis: its heading, or such as `day 3`.
    pub fn position(&self, axis: usize, index: usize) -> String {
        let heading = self.headings.get(axis).and_then(|headings| headings.get(index));
        heading.cloned().unwrap_or_else(|| format!("{} {index}", self.axis(axis)))
    }
}

/// A declaration and its variables.
#[derive(Clone, Debug)]
pub struct Array {
    /// What the user wrote.
    pub declaration: Declaration,
    first: u32,
}

impl Array {
    /// The elements, row by row.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = VarId> + Clone + use<> {
        let count: usize = self.declaration.shape.iter().product();
        (self.first..self.first + count as u32).map(VarId)
    }

    /// The element at `indices`, which are within the shape.
    pub fn element(&self, indices: &[usize]) -> VarId {
        let axes = indices.iter().zip(&self.declaration.shape);
        VarId(self.first + axes.fold(0, |offset, (index, length)| offset * length + index) as u32)
    }
}

/// All the variables of a problem.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    arrays: Vec<Array>,
    array_named: FxHashMap<String, usize>,
    variables: Vec<Variable>,
    domains: Vec<Domain>,
    labels: Vec<String>,
    label_named: FxHashMap<String, Value>,
    data: Vec<Data>,
}

#[derive(Clone, Debug)]
struct Variable {
    name: String,
    indices: Vec<usize>,
    array: usize,
    domain: usize,
}

impl Vocabulary {
    /// Adds a scalar or an array, or says why it cannot be one.
    pub fn declare(&mut self, declaration: Declaration) -> Result<(), String> {
        self.check(&declaration)?;
        let Declaration { name, shape, headings, .. } = &declaration;
        let suits = |(headings, &length): (&Vec<String>, &usize)| {
            headings.is_empty() || headings.len() == length && headings.iter().all_unique()
        };
        if headings.len() > shape.len() || !headings.iter().zip(shape).all(suits) {
            return Err(format!(
                "`{name}` needs a list of different `headings` for each axis, as long as that axis"
            ));
        }
        let Declaration { name, shape, domain, .. } = &declaration;
        let domain =
            self.intern(domain).map_err(|cause| format!("the domain of `{name}` {cause}"))?;
        let (array, first) = (self.arrays.len(), self.variables.len() as u32);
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

    /// Adds numbers for the values or the positions of what is declared, or says why they do not suit.
    pub fn add_data(&mut self, data: Data) -> Result<(), String> {
        data.check(self)?;
        self.data.push(data);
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
        self.label(variable, value).map_or_else(|| value.to_string(), str::to_owned)
    }

    fn check(&self, Declaration { name, shape, axes, .. }: &Declaration) -> Result<(), String> {
        let count = shape.iter().fold(1usize, |count, &length| count.saturating_mul(length));
        Err(if !crate::language::is_name(name) {
            format!(
                "`{name}` cannot name a variable: use letters, digits and `_`, starting with a \
                 letter, and not `for`, `in` or `if`"
            )
        } else if self.array_named.contains_key(name) {
            format!("`{name}` is declared twice")
        } else if count == 0 {
            format!("the shape of `{name}` has an axis of length 0")
        } else if shape.len() > limits::AXES {
            format!("`{name}` has more axes than the limit of {}", limits::AXES)
        } else if count.saturating_add(self.len()) > limits::VARIABLES {
            format!("`{name}` takes the problem past the limit of {} variables", limits::VARIABLES)
        } else if !axes.is_empty() && axes.len() != shape.len() {
            format!("`{name}` has {} axes, but `axes` names {}", shape.len(), axes.len())
        } else {
            return Ok(());
        })
    }

    fn intern(&mut self, spec: &DomainSpec) -> Result<usize, String> {
        let size = match spec {
            DomainSpec::Range(low, high) => i128::from(*high) - i128::from(*low) + 1,
            DomainSpec::Values(values) => values.len() as i128,
            DomainSpec::Labels(labels) => labels.len() as i128,
        };
        if size <= 0 {
            return Err("is empty".to_owned());
        } else if size > limits::DOMAIN as i128 {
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
        Ok(self.domains.iter().position(|other| *other == domain).unwrap_or_else(|| {
            self.domains.push(domain);
            self.domains.len() - 1
        }))
    }

    fn intern_label(&mut self, label: &str) -> Value {
        *self.label_named.entry(label.to_owned()).or_insert_with(|| {
            self.labels.push(label.to_owned());
            self.labels.len() as Value - 1
        })
    }
}
