//! Adds the candidates that a rejection calls for, when the catalogue has none that explains it.

use std::sync::Arc;

use itertools::Itertools;
use querent_oracle::Stated;
use querent_vocabulary::limits::ARITY;
use querent_vocabulary::*;

use super::measure::padded;
use super::places::Places;
use super::{Catalogue, Form, Measure, is_numeric};

/// The chance that a rule which holds at one place holds at all like places.
const LIKE_PLACES: f32 = 0.3;
/// The chance that it holds at one particular other place.
const ELSEWHERE: f32 = 1e-4;
/// A rule is offered for no more like places than this.
const MOST_PLACES: usize = 2_000;
/// A scope with up to this many tuples gets a candidate for each, since its rule may be any table.
const MOST_TUPLES: usize = 700;
/// The blocks of numbers that are tried, as when periods are numbered through the days.
const BLOCKS: std::ops::RangeInclusive<Value> = 2..=12;

/// Adds to a catalogue.
pub struct Growth<'a> {
    pub catalogue: &'a mut Catalogue,
    pub vocabulary: &'a Vocabulary,
}

impl Growth<'_> {
    /// Adds the rules on just the variables of `rejected` that it breaks, for its place and the like ones.
    pub fn explain(&mut self, rejected: &Assignment) {
        let variables = rejected.variables().collect_vec();
        let like_places = self.shifts(&variables);
        if variables.len() > 2 {
            self.add_quantities(rejected, &like_places);
        }
        if variables.len() > ARITY {
            return;
        }
        let (catalogue, vocabulary) = (&mut *self.catalogue, self.vocabulary);
        let scope = Scope::from_iter(variables);
        let places =
            Places::new(vocabulary, like_places.into_iter().map(Scope::from_iter).collect());
        for (form, prior) in forms(vocabulary, rejected) {
            if !catalogue.by_relation.contains_key(&(form, scope)) {
                places.add(catalogue, vocabulary, |_| form, prior * LIKE_PLACES, ELSEWHERE);
            }
            catalogue.add_relation(vocabulary, form, scope, prior);
        }
        let domains = scope.iter().map(|&variable| vocabulary.domain(variable).values());
        let tuples = domains.multi_cartesian_product().take(MOST_TUPLES + 1).collect_vec();
        if tuples.len() <= MOST_TUPLES {
            let forms = tuples.into_iter().map(|tuple| Form::tuple(tuple.into_iter().copied()));
            let table =
                forms.map(|form| catalogue.add_relation(vocabulary, form, scope, ELSEWHERE));
            let table = table.collect();
            catalogue.add_group(table, 0.0, 1.0);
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
    pub fn add_spelled(&mut self, relations: Vec<(Stated, Restriction, f32)>) {
        let key = |(stated, ..): &(Stated, Restriction, f32)| {
            (stated.relation.clone(), stated.scope == stated.scope.sorted())
        };
        for (_, alike) in relations
            .into_iter()
            .into_group_map_by(key)
            .into_iter()
            .sorted_by_key(|it| it.0.clone())
        {
            let places = Places::new(self.vocabulary, alike.iter().map(|it| it.0.scope).collect());
            let add = |(stated, restriction, prior)| {
                self.catalogue.add(
                    self.vocabulary,
                    Measure::Spelled((stated, restriction).into()),
                    prior,
                )
            };
            let candidates = alike.into_iter().map(add).collect_vec();
            places.group(self.catalogue, &candidates, LIKE_PLACES);
        }
    }

    fn add_quantities(&mut self, rejected: &Assignment, like_places: &[Vec<VarId>]) {
        const PRIOR: f32 = 0.05;
        let vocabulary = self.vocabulary;
        let variables = rejected.variables().collect_vec();
        let plain = |of, values: &[Value]| {
            Quantity::new(of, Units::singles(variables.iter().copied()), values.iter().copied())
        };
        let mut kinds = Vec::new();
        if variables.iter().all(|&variable| is_numeric(vocabulary, variable)) {
            kinds.push(plain(Of::Sum, &[]));
        }
        if variables.iter().map(|&variable| vocabulary.domain_id(variable)).all_equal() {
            let domain = vocabulary.domain(variables[0]).values();
            let present = rejected.pairs().iter().map(|&(_, value)| value).unique().collect_vec();
            kinds.push(plain(Of::Distinct, &[]));
            kinds.push(plain(Of::Count, &present));
            kinds
                .extend(domain.iter().take(MOST_TUPLES.isqrt()).map(|&it| plain(Of::Count, &[it])));
            let worths = vocabulary.data().iter().filter_map(|data| data.worth(vocabulary));
            let worths = worths.filter(|worth| worth.iter().map(|it| &it.0).eq(domain));
            kinds.extend(worths.map(|worth| Quantity { worth, ..plain(Of::Sum, &[]) }));
            // With two values, a count with signs can rule out any one combination.
            if let [_, second] = *domain {
                let signs =
                    rejected.pairs().iter().map(|&(_, value)| if value == second { 1 } else { -1 });
                kinds.push(Quantity { weights: signs.collect(), ..plain(Of::Count, &[second]) });
            }
        }
        for kind in kinds.into_iter().map(Arc::new) {
            if self.catalogue.by_quantity.contains_key(&kind) {
                continue;
            }
            self.catalogue.add_quantity(vocabulary, &kind, PRIOR);
            let at = |place: &Vec<VarId>| {
                Arc::new(Quantity {
                    units: Units::singles(place.iter().copied()),
                    ..Quantity::clone(&kind)
                })
            };
            let family = like_places.iter().map(at).collect_vec();
            let add = |quantity| self.catalogue.add_quantity(vocabulary, quantity, ELSEWHERE);
            let sides = family.iter().map(add).collect_vec();
            for side in 0..2 {
                self.catalogue.add_group(
                    sides.iter().map(|it| it[side]).collect(),
                    PRIOR * LIKE_PLACES,
                    1.0,
                );
            }
            self.catalogue.add_family(family);
        }
    }

    /// `variables` and all their shifts along the axes, if they are in arrays of one shape.
    fn shifts(&self, variables: &[VarId]) -> Vec<Vec<VarId>> {
        let vocabulary = self.vocabulary;
        let array = |variable: VarId| &vocabulary.arrays()[vocabulary.array_of(variable)];
        let only_itself = vec![variables.to_vec()];
        let Ok(shape) = variables.iter().map(|&it| &array(it).declaration.shape).all_equal_value()
        else {
            return only_itself;
        };
        let room = shape.iter().enumerate().map(|(axis, &length)| {
            let indices = variables.iter().map(|&it| vocabulary.indices(it)[axis] as isize);
            let (first, last) = indices.minmax().into_option().unwrap_or_default();
            -first..length as isize - last
        });
        let shifted = |shift: Vec<isize>| {
            let moved = |&variable: &VarId| {
                let indices = vocabulary.indices(variable).iter().zip(&shift);
                array(variable).element(
                    &indices.map(|(index, &by)| index.wrapping_add_signed(by)).collect_vec(),
                )
            };
            variables.iter().map(moved).collect_vec()
        };
        let all = room.multi_cartesian_product().map(shifted).take(MOST_PLACES + 1).collect_vec();
        if all.len() <= MOST_PLACES { all } else { only_itself }
    }
}

/// The forms that `tuple` may break, with their priors. The more a form forbids, the simpler it is.
fn forms(vocabulary: &Vocabulary, tuple: &Assignment) -> Vec<(Form, f32)> {
    let values = tuple.pairs().iter().map(|&(_, value)| value).collect_vec();
    let are_numeric = tuple.variables().all(|variable| is_numeric(vocabulary, variable));
    let are_alike = tuple.variables().map(|variable| vocabulary.domain_id(variable)).all_equal();
    let mut forms = vec![(Form::tuple(values.iter().copied()), 0.01)];
    if let [a, b] = *values
        && (are_numeric || are_alike)
    {
        forms.push((if a == b { Form::Equal } else { Form::Unequal }, 0.1));
    }
    if !are_numeric {
        return forms;
    }
    for signs in values.iter().map(|_| [1, -1]).multi_cartesian_product() {
        let total = values.iter().zip(&signs).map(|(value, &sign)| value * i64::from(sign)).sum();
        if signs[0] == 1 && values.len() > 1 {
            forms.push((
                Form::Hits(padded(signs.clone()), total),
                if total == 0 { 0.05 } else { 0.02 },
            ));
        }
        forms.push((Form::Linear(padded(signs)), 0.05));
    }
    if let [a, b] = *values
        && a != b
    {
        forms.extend([
            (Form::Apart((a - b).abs()), 0.03),
            (Form::Closeness { is_swapped: b > a }, 0.05),
        ]);
        let shared = BLOCKS.filter(|&size| a.div_euclid(size) == b.div_euclid(size));
        forms.extend(shared.map(|size| (Form::SameBlock(size), 0.02)));
    }
    forms
}
