//! Adds the candidates that a rejection calls for, when the catalogue has none that explains it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use querent_vocabulary::limits::ARITY;
use querent_vocabulary::{Assignment, Of, Quantity, Scope, Units, Value, VarId, Vocabulary};

use super::candidates::Catalogue;
use super::measure::{Form, Measure, Spelled, is_numeric, padded};
use super::places::Places;
use super::priors::growth as prior;
use super::priors::one_offs::UNSUSPECTED;

/// A rule is offered for no more like places than this, so that one rejection cannot swamp the catalogue.
const MOST_PLACES: usize = 2_000;
/// A scope with up to this many tuples gets a candidate for each, since its rule may be any table.
const MOST_TUPLES: usize = 700;
/// So many values of a domain are counted one by one: as many as a table on a pair may have.
const MOST_COUNTED: usize = MOST_TUPLES.isqrt();
/// The blocks of numbers that are tried, as when periods are numbered through the days.
const BLOCKS: RangeInclusive<Value> = 2..=12;

/// Adds to a catalogue.
pub struct Growth<'a> {
    pub catalogue: &'a mut Catalogue,
    pub vocabulary: &'a Vocabulary,
}

impl Growth<'_> {
    /// Adds the rules on just the variables of `rejected` that it breaks, for its place and the like ones.
    pub fn explain(&mut self, rejected: &Assignment) {
        let variables = rejected.variables().collect_vec();
        let like_places =
            shifts(self.vocabulary, &variables).unwrap_or_else(|| vec![variables.clone()]);
        if variables.len() > 2 {
            for quantity in quantities(self.vocabulary, rejected) {
                self.add_quantity(Arc::new(quantity), &like_places);
            }
        }
        if variables.len() <= ARITY {
            self.add_relations(rejected, like_places);
            self.add_table(Scope::from_iter(variables));
        }
    }

    /// Where no part of `rejected` can be asked: adds what it breaks on each of some `scopes`.
    pub fn explain_on(&mut self, rejected: &Assignment, scopes: &[Scope]) {
        for &scope in scopes {
            for (form, prior) in forms(self.vocabulary, &rejected.project(&scope)) {
                self.catalogue.add_relation(
                    self.vocabulary,
                    form,
                    scope,
                    prior / scopes.len() as f32,
                );
            }
        }
    }

    /// Adds relations that are spelled out, each with its prior. Those that are spelled alike are grouped.
    pub fn add_spelled(&mut self, relations: Vec<(Spelled, f32)>) {
        let mut by_wording = BTreeMap::<_, Vec<_>>::new();
        for (spelled, prior) in relations {
            let is_ascending = spelled.stated.scope == spelled.stated.scope.sorted();
            by_wording
                .entry((spelled.stated.relation.clone(), is_ascending))
                .or_default()
                .push((spelled, prior));
        }
        for alike in by_wording.into_values() {
            let scopes = alike.iter().map(|(spelled, _)| spelled.stated.scope).collect();
            let mut candidates = Vec::new();
            for (spelled, prior) in alike {
                candidates.push(self.catalogue.add(
                    self.vocabulary,
                    Measure::Spelled(spelled.into()),
                    prior,
                ));
            }
            Places::new(self.vocabulary, scopes).group(
                self.catalogue,
                &candidates,
                prior::LIKE_PLACES,
            );
        }
    }

    fn add_relations(&mut self, rejected: &Assignment, like_places: Vec<Vec<VarId>>) {
        let Self { catalogue, vocabulary } = self;
        let scope = Scope::from_iter(rejected.variables());
        let places =
            Places::new(vocabulary, like_places.into_iter().map(Scope::from_iter).collect());
        for (form, chance) in forms(vocabulary, rejected) {
            if catalogue.relation(form, scope).is_none() {
                places.add(
                    catalogue,
                    vocabulary,
                    |_| form,
                    chance * prior::LIKE_PLACES,
                    UNSUSPECTED,
                );
            }
            catalogue.add_relation(vocabulary, form, scope, chance);
        }
    }

    /// A candidate against each tuple of `scope`, unless they are too many.
    fn add_table(&mut self, scope: Scope) {
        let Self { catalogue, vocabulary } = self;
        let domains =
            scope.iter().map(|&variable| vocabulary.domain(variable).values().iter().copied());
        let tuples = domains.multi_cartesian_product().take(MOST_TUPLES + 1).collect_vec();
        if tuples.len() > MOST_TUPLES {
            return;
        }
        let mut table = Vec::new();
        for tuple in tuples {
            table.push(catalogue.add_relation(vocabulary, Form::tuple(tuple), scope, UNSUSPECTED));
        }
        catalogue.add_peers(table);
    }

    fn add_quantity(&mut self, quantity: Arc<Quantity>, like_places: &[Vec<VarId>]) {
        let Self { catalogue, vocabulary } = self;
        if catalogue.has_quantity(&quantity) {
            return;
        }
        catalogue.add_quantity(vocabulary, &quantity, prior::QUANTITY);

        let mut family = Vec::new();
        let mut lower_limits = Vec::new();
        let mut upper_limits = Vec::new();
        for place in like_places {
            let units = Units::singles(place.iter().copied());
            let moved = Arc::new(Quantity { units, ..Quantity::clone(&quantity) });
            let [least, most] = catalogue.add_quantity(vocabulary, &moved, UNSUSPECTED);
            lower_limits.push(least);
            upper_limits.push(most);
            family.push(moved);
        }
        for members in [lower_limits, upper_limits] {
            catalogue.add_group(members, prior::QUANTITY * prior::LIKE_PLACES, 1.0);
        }
        catalogue.add_family(family);
    }
}

/// `variables` and all their shifts along the axes. `None` if their arrays differ in shape, or the shifts are too many.
fn shifts(vocabulary: &Vocabulary, variables: &[VarId]) -> Option<Vec<Vec<VarId>>> {
    let array = |variable: VarId| &vocabulary.arrays()[vocabulary.array_of(variable)];
    let mut shapes = variables.iter().map(|&variable| &array(variable).declaration.shape);
    let shape = shapes.all_equal_value().ok()?;
    let room = shape.iter().enumerate().map(|(axis, &length)| {
        let indices = variables.iter().map(|&variable| vocabulary.indices(variable)[axis] as isize);
        let (first, last) = indices.minmax().into_option().unwrap_or_default();
        -first..length as isize - last
    });
    let moved = |variable: VarId, shift: &[isize]| {
        let indices = vocabulary.indices(variable).iter().zip(shift);
        array(variable)
            .element(&indices.map(|(index, &by)| index.wrapping_add_signed(by)).collect_vec())
    };
    let all: Vec<Vec<VarId>> = room
        .multi_cartesian_product()
        .take(MOST_PLACES + 1)
        .map(|shift| variables.iter().map(|&variable| moved(variable, &shift)).collect())
        .collect();
    if all.len() <= MOST_PLACES { Some(all) } else { None }
}

/// The quantities on just the variables of `rejected` that it may have taken too far.
fn quantities(vocabulary: &Vocabulary, rejected: &Assignment) -> Vec<Quantity> {
    let variables = rejected.variables().collect_vec();
    let values = rejected.pairs().iter().map(|&(_, value)| value);
    let plain = |of, counted: &[Value]| {
        Quantity::new(of, Units::singles(variables.iter().copied()), counted.iter().copied())
    };
    let mut quantities = Vec::new();
    if variables.iter().all(|&variable| is_numeric(vocabulary, variable)) {
        quantities.push(plain(Of::Sum, &[]));
    }
    if !variables.iter().map(|&variable| vocabulary.domain_id(variable)).all_equal() {
        return quantities;
    }

    let domain = vocabulary.domain(variables[0]).values();
    quantities.push(plain(Of::Distinct, &[]));
    quantities.push(plain(Of::Count, &values.clone().unique().collect_vec()));
    for &value in domain.iter().take(MOST_COUNTED) {
        quantities.push(plain(Of::Count, &[value]));
    }
    for worth in vocabulary.data().iter().filter_map(|data| data.worth(vocabulary)) {
        if worth.iter().map(|(value, _)| value).eq(domain) {
            quantities.push(Quantity { worth, ..plain(Of::Sum, &[]) });
        }
    }
    // With two values, a count with signs can rule out any one combination.
    if let [_, second] = *domain {
        let signs = values.map(|value| if value == second { 1 } else { -1 });
        quantities.push(Quantity { weights: signs.collect(), ..plain(Of::Count, &[second]) });
    }
    quantities
}

/// The forms that `tuple` may break, with their priors.
fn forms(vocabulary: &Vocabulary, tuple: &Assignment) -> Vec<(Form, f32)> {
    let values = tuple.pairs().iter().map(|&(_, value)| value).collect_vec();
    let are_numeric = tuple.variables().all(|variable| is_numeric(vocabulary, variable));
    let are_alike = tuple.variables().map(|variable| vocabulary.domain_id(variable)).all_equal();
    let mut forms = vec![(Form::tuple(values.iter().copied()), prior::TUPLE)];
    if let [a, b] = *values
        && (are_numeric || are_alike)
    {
        forms.push((if a == b { Form::Equal } else { Form::Unequal }, prior::EQUALITY));
    }
    if !are_numeric {
        return forms;
    }

    for signs in values.iter().map(|_| [1, -1]).multi_cartesian_product() {
        let total = values.iter().zip(&signs).map(|(value, &sign)| value * i64::from(sign)).sum();
        if signs[0] == 1 && values.len() > 1 {
            let chance = if total == 0 { prior::TOTAL_OF_ZERO } else { prior::OTHER_TOTAL };
            forms.push((Form::Hits(padded(signs.clone()), total), chance));
        }
        forms.push((Form::Linear(padded(signs)), prior::LINEAR));
    }
    if let [a, b] = *values
        && a != b
    {
        forms.push((Form::Apart((a - b).abs()), prior::DISTANCE));
        forms.push((Form::Closeness { is_swapped: b > a }, prior::LEAST_GAP));
        for size in BLOCKS.filter(|&size| a.div_euclid(size) == b.div_euclid(size)) {
            forms.push((Form::SameBlock(size), prior::SAME_BLOCK));
        }
    }
    forms
}
