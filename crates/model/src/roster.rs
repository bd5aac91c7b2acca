//! The people and the days of a model that is a roster, whichever way round it is.

use querent_settings::loose;
use querent_vocabulary::{Array, Days, DomainSpec, Layout, Of, Quantity, Value, VarId, Vocabulary};

use crate::people::position;

/// The first array that has days and people.
pub struct Roster<'a> {
    pub vocabulary: &'a Vocabulary,
    pub array: &'a Array,
    pub days: Days,
    pub layout: Layout,
}

/// Someone in a roster.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Person {
    /// They have the cells at this position of an axis.
    Row { axis: usize, position: usize },
    /// They are this value of a cell.
    Name(Value),
}

impl<'a> Roster<'a> {
    pub fn of(vocabulary: &'a Vocabulary) -> Result<Self, String> {
        let roster = |(number, array)| {
            let layout = Layout::of(vocabulary, number);
            let days =
                layout.days.filter(|_| layout.people.is_some() || layout.values_are_people)?;
            Some(Self { vocabulary, array, days, layout })
        };
        let found = vocabulary.arrays().iter().enumerate().find_map(roster);
        found.ok_or_else(|| {
            "this is for a roster, and the model has no array with days and people".into()
        })
    }

    /// Each with their name.
    pub fn people(&self) -> Vec<(Person, String)> {
        let declaration = &self.array.declaration;
        if let Some(axis) = self.layout.people {
            let row =
                |position| (Person::Row { axis, position }, declaration.position(axis, position));
            return (0..declaration.shape[axis]).map(row).collect();
        }
        let named = |value| (Person::Name(value), self.vocabulary.labels()[value as usize].clone());
        self.duties().into_iter().map(named).collect()
    }

    pub fn person(&self, name: &str) -> Result<Person, String> {
        let (people, names): (Vec<_>, Vec<_>) = self.people().into_iter().unzip();
        Ok(people[position(&names, name)?])
    }

    pub fn day_of(&self, variable: VarId) -> Option<usize> {
        let array = &self.vocabulary.arrays()[self.vocabulary.array_of(variable)];
        std::ptr::eq(array, self.array).then(|| self.vocabulary.indices(variable)[self.days.axis])
    }

    /// The cells in which `person` may work, day by day.
    pub fn cells(&self, person: Person) -> Vec<Vec<VarId>> {
        let mut by_day = vec![Vec::new(); self.days.count];
        for variable in self.array.variables() {
            let indices = self.vocabulary.indices(variable);
            if !matches!(person, Person::Row { axis, position } if indices[axis] != position) {
                by_day[indices[self.days.axis]].push(variable);
            }
        }
        by_day
    }

    /// For each person, how much they have of a shift, of `work` or of `weekends`. `None` if `what` is none of those.
    pub fn shares(&self, what: &str) -> Option<Vec<Quantity>> {
        self.people().into_iter().map(|(person, _)| self.share(person, what)).collect()
    }

    fn share(&self, person: Person, what: &str) -> Option<Quantity> {
        let mut units = self.cells(person);
        let mut values = match person {
            Person::Row { .. } => self.duties(),
            Person::Name(value) => vec![value],
        };
        if let Person::Row { .. } = person
            && let Some(code) = self.code(what)
        {
            values = vec![code];
        } else if let Some((axis, slot)) = self.slot(what) {
            for cells in &mut units {
                cells.retain(|&cell| self.vocabulary.indices(cell)[axis] == slot);
            }
        } else if loose(what) == "weekends" {
            units =
                self.days.weekends().into_iter().map(|day| units[day..day + 2].concat()).collect();
        } else if loose(what) != "work" {
            return None;
        }
        Some(Quantity::new(Of::Count, units.into(), values))
    }

    /// The labels other than the one for no duty.
    fn duties(&self) -> Vec<Value> {
        self.labels()
            .map(|(value, _)| value)
            .filter(|&value| Some(value) != self.layout.idle)
            .collect()
    }

    fn code(&self, name: &str) -> Option<Value> {
        let exact = self.labels().find(|(_, label)| *label == name);
        let (value, _) =
            exact.or_else(|| self.labels().find(|(_, label)| loose(label) == loose(name)))?;
        Some(value)
    }

    /// The axis, other than the days and the people, that has this heading; and where.
    fn slot(&self, heading: &str) -> Option<(usize, usize)> {
        let declaration = &self.array.declaration;
        let mut axes = (0..declaration.shape.len())
            .filter(|&it| it != self.days.axis && Some(it) != self.layout.people);
        axes.find_map(|axis| Some((axis, declaration.find(axis, heading).ok()?)))
    }

    /// Its values, if they are labels.
    pub fn labels(&self) -> impl Iterator<Item = (Value, &str)> {
        let labels = match &self.array.declaration.domain {
            DomainSpec::Labels(labels) => labels.as_slice(),
            _ => &[],
        };
        labels
            .iter()
            .filter_map(|label| Some((self.vocabulary.value_of_label(label)?, label.as_str())))
    }
}
