//! The values of each data property, in order, and the tests on them.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use querent_ontology::{Facet, Node, PropertyId, Test, Value, World, XSD};

/// Among more values than this, one that occurs once is taken for an identifier.
const MAX_CATEGORIES: usize = 32;

/// By property and value space.
#[derive(Default)]
pub struct Columns(BTreeMap<(PropertyId, String), Column>);

/// The different values that a property has in one space. They ascend, if they have an order.
pub struct Column {
    /// What bounds are written in, if the values have an order.
    ordered_as: Option<Arc<str>>,
    rows: Vec<Row>,
}

struct Row {
    key: Key,
    value: Value,
    holders: Vec<Node>,
}

/// It is the same for equal values.
#[derive(Clone, PartialEq, PartialOrd)]
enum Key {
    Magnitude(f64),
    Text(String),
}

impl Columns {
    pub fn new(world: &World) -> Self {
        let mut found = BTreeMap::<_, Vec<_>>::new();
        for (node, values) in world.values.iter().enumerate() {
            for (property, value) in values {
                let (space, key) = Key::of(value);
                found.entry((*property, space)).or_default().push((key, value, node));
            }
        }
        Self(found.into_iter().map(|(name, facts)| (name, Column::new(facts))).collect())
    }

    /// The column that has `value`, and its rank there.
    pub fn find(&self, property: PropertyId, value: &Value) -> Option<(&Column, usize)> {
        let (space, key) = Key::of(value);
        let column = self.0.get(&(property, space))?;
        let rank = column.rows.partition_point(|row| row.key < key);
        (rank < column.rows.len()).then_some((column, rank))
    }

    /// The nodes that pass `Any`, or a test that a column has made. Some may come twice.
    pub fn passing(&self, property: PropertyId, test: &Test) -> Vec<Node> {
        let holders = |rows: &[Row]| rows.iter().flat_map(|row| row.holders.clone()).collect_vec();
        let passing = match test {
            Test::Is(value) => self.find(property, value).map(|(it, rank)| &it.rows[rank..=rank]),
            Test::Within(_, bounds) => bounds.first().and_then(|(facet, bound)| {
                let (Column { rows, .. }, rank) = self.find(property, bound)?;
                Some(if *facet == Facet::AtLeast { &rows[rank..] } else { &rows[..=rank] })
            }),
            _ => {
                let own = self.0.iter().filter(|((other, _), _)| *other == property);
                return own.flat_map(|(_, column)| holders(&column.rows)).collect();
            }
        };
        passing.map(holders).unwrap_or_default()
    }
}

impl Column {
    fn new(mut facts: Vec<(Key, &Value, Node)>) -> Self {
        facts.sort_by(|(one, ..), (other, ..)| one.partial_cmp(other).expect("no key is NaN"));
        let row = |same: &[(Key, &Value, Node)]| Row {
            key: same[0].0.clone(),
            value: same[0].1.clone(),
            holders: same.iter().map(|&(.., node)| node).collect(),
        };
        let rows = facts.chunk_by(|(one, ..), (other, ..)| one == other).map(row).collect_vec();

        let is_ordered = rows.iter().all(|row| matches!(row.key, Key::Magnitude(_)));
        let datatype = match facts.iter().map(|(_, value, _)| &value.datatype).all_equal_value() {
            Ok(only) => only.clone(),
            // One space with several datatypes is that of the decimals, or of the times.
            Err(_) => format!("{XSD}{}", rows[0].value.canonical().0).into(),
        };
        Self { ordered_as: is_ordered.then_some(datatype), rows }
    }

    /// How many different values it has.
    pub fn variety(&self) -> usize {
        self.rows.len()
    }

    /// Whether a value is the one of this rank. `None` for what looks like an identifier or a measurement.
    pub fn equality(&self, rank: usize) -> Option<Test> {
        let Row { value, holders, .. } = &self.rows[rank];
        let is_category =
            self.rows.len() <= MAX_CATEGORIES || self.ordered_as.is_none() && holders.len() > 1;
        is_category.then(|| Test::Is(value.clone()))
    }

    /// Whether a value is at least, or at most, the one of this rank. `None` if they have no order.
    pub fn threshold(&self, facet: Facet, rank: usize) -> Option<Test> {
        let bound = self.rows.get(rank)?.value.clone();
        Some(Test::Within(self.ordered_as.clone()?, vec![(facet, bound)]))
    }
}

impl Key {
    /// With the name of its space.
    fn of(value: &Value) -> (String, Self) {
        let (space, text) = value.canonical();
        let number = value.number().filter(|number| !number.is_nan());
        let magnitude = number.or_else(|| Some(value.moment()?.seconds));
        (space.to_owned(), magnitude.map_or(Self::Text(text), Self::Magnitude))
    }
}
