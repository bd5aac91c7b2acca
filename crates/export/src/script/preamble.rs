//! What stands above the constraints: the functions that they call, and the parameters. Sizes, labels
//! and data are there from the start, and rules add what else they need as they are written.

use std::collections::{BTreeSet, HashMap};
use std::marker::PhantomData;

use itertools::Itertools;
use querent_rules::Rule;
use querent_vocabulary::{Layout, Value, Vocabulary};

use super::axes::Axes;
use super::dialect::{Dialect, Function, Sort};
use crate::identifiers::Identifiers;
use crate::listing::domain_of;
use crate::spelling::as_range;

pub struct Preamble<'a, D> {
    pub vocabulary: &'a Vocabulary,
    pub names: Identifiers,
    pub axes: Axes,
    /// The one enum that has all the labels, since arrays may share some.
    pub labels: Sort,
    /// What a label stands for, such as "code".
    pub label_noun: &'static str,
    pub parameters: Vec<String>,
    pub functions: BTreeSet<Function>,
    /// The name of each parameter, by its declaration without a name.
    declared: HashMap<String, String>,
    /// The name of some domains, by their values and whether those are labels.
    domains: HashMap<(&'a [Value], bool), String>,
    /// For each of the data that is by position: the number of its axis.
    along: Vec<Option<usize>>,
    dialect: PhantomData<D>,
}

/// A parameter with a number for each value.
pub struct Worths {
    pub name: String,
    pub has_gaps: bool,
}

impl<'a, D: Dialect> Preamble<'a, D> {
    /// `rules` are all that will be written.
    pub fn new<'r>(vocabulary: &'a Vocabulary, rules: impl Iterator<Item = &'r Rule>) -> Self {
        let mut names = Identifiers::new(vocabulary, D::FORMAT);
        let axes = Axes::new(vocabulary, &mut names, rules);
        let [set, label_noun] = label_nouns(vocabulary);
        let mut this = Self {
            vocabulary,
            labels: Sort { set: names.claim(set), is_enum: true },
            label_noun,
            names,
            parameters: axes.all.iter().map(|axis| axis.declaration::<D>()).collect(),
            axes,
            functions: BTreeSet::new(),
            declared: HashMap::new(),
            domains: HashMap::new(),
            along: Vec::new(),
            dialect: PhantomData,
        };
        this.declare_domains();
        for number in 0..vocabulary.data().len() {
            this.declare_data(number);
        }
        this
    }

    /// The name of a parameter, which is added unless there is one with that `declaration`.
    pub fn declare(&mut self, wanted: &str, declaration: impl Fn(&str) -> String) -> String {
        if let Some(name) = self.declared.get(&declaration("")) {
            return name.clone();
        }
        let name = self.names.claim(wanted);
        self.add(&name, declaration);
        name
    }

    pub fn call(&mut self, function: Function, arguments: &[&str]) -> String {
        self.functions.insert(function);
        format!("{}({})", D::function(function).name, arguments.join(", "))
    }

    /// A value of the array with this number.
    pub fn literal(&self, array: usize, value: Value) -> String {
        if domain_of(self.vocabulary, array).is_labelled() {
            self.names.labels[value as usize].clone()
        } else {
            value.to_string()
        }
    }

    /// The parameter that has just these `values` of an array, if there is one.
    pub fn named_values(&self, array: usize, values: &[Value]) -> Option<String> {
        let is_labelled = domain_of(self.vocabulary, array).is_labelled();
        self.domains.get(&(values, is_labelled)).cloned()
    }

    /// Ascending `values` of an array, as a set.
    pub fn values(&self, array: usize, values: &[Value]) -> String {
        self.named_values(array, values).unwrap_or_else(|| match as_range(values) {
            Some((least, most)) if !domain_of(self.vocabulary, array).is_labelled() => {
                D::interval(&least.to_string(), "", most)
            }
            _ => D::set(&values.iter().map(|&value| self.literal(array, value)).collect_vec()),
        })
    }

    /// The data on the axis with this number that has these numbers at these positions.
    pub fn data_along(&self, axis: usize, weights: &[(i64, i64)]) -> Option<&String> {
        let data = self.vocabulary.data();
        let fits = |number: usize| {
            let has = |&(at, weight): &(i64, i64)| data[number].numbers[at as usize] == weight;
            self.along[number] == Some(axis) && weights.iter().all(has)
        };
        (0..data.len()).find(|&number| fits(number)).map(|number| &self.names.data[number])
    }

    /// The parameter with this `worth` for the `values` of an array: the user's data, if it is that.
    pub fn worths(&mut self, array: usize, values: &[Value], worth: &[(Value, i64)]) -> Worths {
        let (has_gaps, declaration) = self.worths_declaration(array, values, worth);
        Worths { name: self.declare("worth", declaration), has_gaps }
    }

    fn worths_declaration(
        &self,
        array: usize,
        values: &[Value],
        worth: &[(Value, i64)],
    ) -> (bool, impl Fn(&str) -> String + use<D>) {
        let worth: HashMap<Value, i64> = worth.iter().copied().collect();
        let (all, values) = if domain_of(self.vocabulary, array).is_labelled() {
            (Some(self.labels.clone()), (0..self.names.labels.len() as Value).collect())
        } else {
            let set = as_range(values).map(|_| self.values(array, values));
            (set.map(|set| Sort { set, is_enum: false }), values.to_vec())
        };
        let entry = |value| (self.literal(array, value), worth.get(&value).copied().unwrap_or(0));
        let entries = values.into_iter().map(entry).collect_vec();
        (all.is_none(), move |name: &str| D::worths(name, all.as_ref(), &entries))
    }

    /// The domain of a lone number is written where it is declared.
    fn declare_domains(&mut self) {
        let vocabulary = self.vocabulary;
        let all_labels = self.names.labels.len();
        if all_labels > 0 {
            self.parameters.push(D::enumeration(&self.labels.set, None, &self.names.labels));
        }
        for (number, array) in vocabulary.arrays().iter().enumerate() {
            let domain = domain_of(vocabulary, number);
            let is_labelled = domain.is_labelled();
            let key = (domain.values(), is_labelled);
            if self.domains.contains_key(&key) || array.declaration.shape.is_empty() && !is_labelled
            {
                continue;
            }
            let name = if is_labelled && domain.size() == all_labels {
                self.labels.set.clone()
            } else {
                let set = self.values(number, domain.values());
                let members_of = is_labelled.then(|| self.labels.set.clone());
                let wanted = format!("{}_values", array.declaration.name);
                self.declare(&wanted, |name| D::named_set(name, members_of.as_deref(), &set))
            };
            self.domains.insert(key, name);
        }
    }

    fn declare_data(&mut self, number: usize) {
        let vocabulary = self.vocabulary;
        let data = &vocabulary.data()[number];
        let name = self.names.data[number].clone();
        let mut arrays = vocabulary.arrays().iter().enumerate();

        if let querent_vocabulary::Per::Value(of) = &data.per {
            self.along.push(None);
            if let Some((array, _)) = arrays.find(|(_, array)| array.declaration.name == *of) {
                let worth = data.worth(vocabulary).unwrap_or_default();
                let values = domain_of(vocabulary, array).values();
                let (_, declaration) = self.worths_declaration(array, values, &worth);
                self.add(&name, declaration);
            }
            return;
        }

        let axis = arrays.find_map(|(at, array)| Some(self.axes.number(at, data.axis_in(array)?)));
        self.along.push(axis);
        if let Some(axis) = axis {
            let row = data.numbers.iter().copied().map(Some).collect();
            self.parameters.push(D::array(&name, &[self.axes.all[axis].sort.clone()], &[row]));
        }
    }

    fn add(&mut self, name: &str, declaration: impl Fn(&str) -> String) {
        self.declared.entry(declaration("")).or_insert_with(|| name.to_owned());
        self.parameters.push(declaration(name));
    }
}

/// What to call all the labels, and one of them.
fn label_nouns(vocabulary: &Vocabulary) -> [&'static str; 2] {
    let arrays = 0..vocabulary.arrays().len();
    let labelled = arrays.filter(|&array| domain_of(vocabulary, array).is_labelled());
    let layouts = labelled.map(|array| Layout::of(vocabulary, array)).collect_vec();
    if layouts.is_empty() {
        ["Label", "label"]
    } else if layouts.iter().all(|layout| layout.values_are_people) {
        ["Person", "person"]
    } else if layouts.iter().all(|layout| layout.people.is_some()) {
        ["Code", "code"]
    } else {
        ["Label", "label"]
    }
}
