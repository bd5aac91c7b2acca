//! The people and the days of a model that is a roster, whichever way round it is.

use itertools::Itertools;
use querent_settings::{loose, unknown_name};

use crate::calendar::{self, Date};
use crate::{Array, Days, DomainSpec, Layout, Of, Quantity, Value, VarId, Vocabulary};

/// The first array that has days and people.
#[allow(missing_docs)]
pub struct Roster<'a> {
    pub vocabulary: &'a Vocabulary,
    pub array: &'a Array,
    pub days: Days,
    pub layout: Layout,
}

/// Someone in a roster.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Person {
    /// They have the cells at this position of an axis.
    Row { axis: usize, position: usize },
    /// They are this value of a cell.
    Name(Value),
}

impl<'a> Roster<'a> {
    /// Fails if there is none.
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

    /// The one who has this `name`.
    pub fn person(&self, name: &str) -> Result<Person, String> {
        let (people, names): (Vec<_>, Vec<_>) = self.people().into_iter().unzip();
        Ok(people[position_of_person(&names, name)?])
    }

    /// Empty unless its days are dates.
    pub fn dates(&self) -> Vec<Date> {
        let headings = self.array.declaration.headings_of(self.days.axis);
        headings.iter().filter_map(|it| calendar::date(it)).collect()
    }

    /// What one can work: the codes for duties; or, where the cells have names, the slots.
    pub fn shifts(&self) -> Vec<String> {
        if self.layout.people.is_some() {
            let duties = self.labels().filter(|&(value, _)| Some(value) != self.layout.idle);
            return duties.map(|(_, label)| label.to_owned()).collect();
        }
        let declaration = &self.array.declaration;
        let axes = (0..declaration.shape.len()).filter(|&axis| axis != self.days.axis);
        axes.flat_map(|axis| declaration.headings_of(axis).to_vec()).collect()
    }

    /// For each day, how many have this shift or `work`. `None` unless each person has a row.
    pub fn cover(&self, what: &str) -> Option<Vec<Quantity>> {
        self.layout.people?;
        let shares = self.shares(what).filter(|_| loose(what) != "weekends")?;
        let on_day = |day: usize| {
            let units = shares.iter().filter_map(|it| it.units.iter().nth(day)).map(<[_]>::to_vec);
            Quantity::new(Of::Count, units.collect_vec().into(), shares[0].values.clone())
        };
        Some((0..self.days.count).map(on_day).collect())
    }

    /// `None` if `variable` is in another array.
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

    /// The same for one person. But for `weekends`, it has a unit for each day.
    pub fn share(&self, person: Person, what: &str) -> Option<Quantity> {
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

/// Of the one of `names` that is `name`, or else of the only one that is loosely so.
pub fn position_of_person(names: &[String], name: &str) -> Result<usize, String> {
    let alike = || names.iter().positions(|it| loose(it) == loose(name)).exactly_one().ok();
    let exact = names.iter().position(|it| it == name);
    exact.or_else(alike).ok_or_else(|| unknown_name("person", name, names))
}
