//! The relations on one, two and three variables that may hold.

use itertools::Itertools;
use querent_vocabulary::{Array, Layout, Scope, Value, VarId, Vocabulary};

use super::measure::padded;
use super::places::{Places, SHORT_AXIS};
use super::{CandidateId, Catalogue, Form, is_numeric};

/// With more values than this, no single value is looked at until an answer calls for it.
const MOST_VALUES: usize = 64;
/// The same for pairs of labels.
const MOST_LABELS_IN_PAIRS: usize = 12;
/// The same for pairs of numbers, and for triples.
const FEW_VALUES: usize = 5;
/// No relation is expected on one particular scope with more than this chance.
const MOST_OWN_PRIOR: f32 = 0.02;
/// Rules between neighbours are so common that they get this many times the room of the others.
const ROOM_FOR_NEIGHBOURS: usize = 20;
/// Up to this many scopes, one forbidden tuple makes the others on its scope more likely.
const FEW_SCOPES: usize = 300;

/// Forms on the same scopes. Each comes with the prior of its most plausible group.
struct Set {
    forms: Vec<(Form, f32)>,
    /// How many of them are expected to hold at just one place.
    one_offs: f32,
}

/// Variables with one domain.
struct Class<'a> {
    vocabulary: &'a Vocabulary,
    variables: Vec<VarId>,
    arrays: Vec<(&'a Array, Layout)>,
    /// The most candidates in a [`Set`].
    room: usize,
}

/// Which pairs of an array are looked at, from the most to the fewest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Nearness {
    /// In one line, or on days that follow each other.
    Lines,
    /// As `Lines`, but at most two apart on a long axis.
    Near,
    /// One step apart on one axis.
    Adjacent,
}

/// Adds up to `room` candidates for each set of forms.
pub fn add(catalogue: &mut Catalogue, vocabulary: &Vocabulary, room: usize) {
    let by_domain = vocabulary.variables().into_group_map_by(|&it| vocabulary.domain_id(it));
    let classes = by_domain.len();
    for (_, variables) in by_domain.into_iter().sorted() {
        let arrays = variables.iter().map(|&it| vocabulary.array_of(it)).dedup();
        let arrays =
            arrays.map(|it| (&vocabulary.arrays()[it], Layout::of(vocabulary, it))).collect();
        let class = Class { vocabulary, variables, arrays, room: room / classes.isqrt() };
        class.add_singles(catalogue);
        class.add_pairs(catalogue);
        class.add_triples(catalogue);
    }
    add_across_domains(catalogue, vocabulary, room);
}

/// Pairs with different domains: numbers are compared, and few values are tried in every combination.
fn add_across_domains(catalogue: &mut Catalogue, vocabulary: &Vocabulary, room: usize) {
    const PRIOR: f32 = 0.05;
    let mut left = room;
    for [one, other] in vocabulary.arrays().iter().array_combinations().take(room) {
        let firsts = [one, other].map(|array| array.variables().next().unwrap_or_default());
        let [these, those] = firsts.map(|first| vocabulary.domain(first));
        if vocabulary.domain_id(firsts[0]) == vocabulary.domain_id(firsts[1]) {
            continue;
        }
        let mut forms = Vec::new();
        if firsts.iter().all(|&first| is_numeric(vocabulary, first)) {
            forms.extend([
                Form::Equal,
                Form::Linear(padded([1, -1])),
                Form::Linear(padded([-1, 1])),
            ]);
        }
        if these.size() * those.size() <= MOST_LABELS_IN_PAIRS * FEW_VALUES {
            let tuples = these.values().iter().cartesian_product(those.values());
            forms.extend(tuples.map(|(&a, &b)| Form::tuple([a, b])));
        }
        let size = forms.len() * one.variables().len() * other.variables().len();
        if size > left {
            catalogue.is_abridged = true;
            continue;
        }
        left -= size;
        let scopes = one.variables().cartesian_product(other.variables());
        let places =
            Places::new(vocabulary, scopes.map(|(a, b)| [a, b].into_iter().collect()).collect());
        let forms = forms.into_iter().map(|form| (form, PRIOR)).collect();
        Set { forms, one_offs: PRIOR }.add(catalogue, vocabulary, &places);
    }
}

impl Set {
    fn add(&self, catalogue: &mut Catalogue, vocabulary: &Vocabulary, places: &Places) {
        let size = (self.forms.len() * places.scopes.len()).max(1);
        let own_prior = MOST_OWN_PRIOR.min(self.one_offs / size as f32);
        let add = |&(form, prior): &(Form, f32)| {
            places.add(catalogue, vocabulary, |_| form, prior, own_prior)
        };
        let by_form: Vec<Vec<CandidateId>> = self.forms.iter().map(add).collect();
        if self.forms.iter().all(|(form, _)| matches!(form, Form::Tuple(_) | Form::OtherThan(_))) {
            catalogue.add_group(by_form.concat(), 0.0, 1.0);
            for scope in (0..places.scopes.len()).filter(|_| places.scopes.len() <= FEW_SCOPES) {
                catalogue.add_group(by_form.iter().map(|all| all[scope]).collect(), 0.0, 1.0);
            }
        }
    }
}

impl Class<'_> {
    fn values(&self) -> &[Value] {
        self.vocabulary.domain(self.variables[0]).values()
    }

    /// Whether its values are numbers, and more than an "off" and an "on".
    fn is_graded(&self) -> bool {
        is_numeric(self.vocabulary, self.variables[0]) && self.values().len() > 2
    }

    /// Each tuple of `arity` values. Together they have the given prior.
    fn tuples(&self, arity: usize, prior: f32) -> Vec<(Form, f32)> {
        let tuples = (0..arity).map(|_| self.values().iter().copied()).multi_cartesian_product();
        let each = prior / self.values().len().pow(arity as u32 - 1) as f32;
        tuples.map(|tuple| (Form::tuple(tuple), each)).collect()
    }

    fn add_singles(&self, catalogue: &mut Catalogue) {
        let scopes = self.variables.iter().map(|&it| [it].into_iter().collect());
        let places = Places::new(self.vocabulary, scopes.collect());
        let values = self.values().len();
        let mut sets = Vec::new();
        if values <= MOST_VALUES && values * self.variables.len() <= self.room * ROOM_FOR_NEIGHBOURS
        {
            let prior = if self.is_graded() { 0.005 } else { 0.03 };
            sets.push(Set { forms: self.tuples(1, prior), one_offs: 30.0 * prior });
            let fixed = self.values().iter().map(|&value| (Form::OtherThan(value), prior / 2.0));
            sets.extend(
                (values > 2).then(|| Set { forms: fixed.collect(), one_offs: 30.0 * prior }),
            );
        }
        if self.is_graded() {
            let forms = [1, -1].map(|sign| (Form::Linear(padded([sign])), 0.03));
            sets.push(Set { forms: forms.into(), one_offs: 0.3 });
        }
        sets.iter().for_each(|set| set.add(catalogue, self.vocabulary, &places));
    }

    fn add_pairs(&self, catalogue: &mut Catalogue) {
        let vocabulary = self.vocabulary;
        // Where the values are codes for duties, many people have the same.
        let are_codes = self.arrays.iter().any(|(_, layout)| layout.people.is_some());
        let values = self.values().len();
        let differing = if are_codes || values == 2 { 0.02 } else { 0.4 };
        let equalities = vec![(Form::Equal, differing), (Form::Unequal, 0.02)];
        let room = if are_codes { self.room / 4 } else { self.room * 4 };
        let mut sets = vec![(Set { forms: equalities, one_offs: differing }, room)];
        if self.is_graded() {
            let forms = vec![
                (Form::Linear(padded([1, -1])), 0.1),
                (Form::Linear(padded([-1, 1])), 0.05),
                (Form::Closeness { is_swapped: false }, 0.03),
                (Form::Closeness { is_swapped: true }, 0.03),
            ];
            sets.push((Set { forms, one_offs: 0.5 }, self.room));
        }
        let is_labelled = vocabulary.domain(self.variables[0]).is_labelled();
        if values <= if is_labelled { MOST_LABELS_IN_PAIRS } else { FEW_VALUES } {
            let prior = if are_codes { 0.5 } else { 0.03 };
            // In a plain list of options, most rules are that one needs or excludes another.
            let is_list = self.arrays.iter().all(|(array, _)| array.declaration.shape.len() <= 1);
            let one_offs = if is_list && values == 2 { 3.0 } else { 0.3 };
            sets.push((Set { forms: self.tuples(2, prior), one_offs }, self.room));
        }
        let mut last: Option<Places> = None;
        for (set, room) in sets {
            let scopes = self.pairs(room / set.forms.len(), catalogue);
            let same = last.take().filter(|places| places.scopes == scopes);
            let places = last.insert(same.unwrap_or_else(|| Places::new(vocabulary, scopes)));
            set.add(catalogue, vocabulary, places);
        }
        if self.is_graded() {
            self.add_diagonals(catalogue);
        }
    }

    /// In a sequence: two values that are as far apart as their positions, as queens on a diagonal are.
    fn add_diagonals(&self, catalogue: &mut Catalogue) {
        for (array, _) in self.arrays.iter().filter(|(array, _)| array.declaration.shape.len() == 1)
        {
            if array.variables().len().pow(2) <= self.room {
                let pairs = array.variables().array_combinations::<2>().map(Scope::from_iter);
                let form = |scope: &Scope| Form::Apart((scope[1].0 - scope[0].0).into());
                Places::new(self.vocabulary, pairs.collect()).add(
                    catalogue,
                    self.vocabulary,
                    form,
                    0.1,
                    1e-4,
                );
            }
        }
    }

    fn add_triples(&self, catalogue: &mut Catalogue) {
        let values = self.values().len();
        if values > FEW_VALUES {
            return;
        }
        let most = self.room / values.pow(3);
        let all = self.variables.iter().copied().array_combinations::<3>().map(Scope::from_iter);
        let in_a_row = self.arrays.iter().flat_map(|(array, layout)| {
            let axes = (0..array.declaration.shape.len()).filter(|&axis| layout.is_ordered(axis));
            axes.cartesian_product(array.variables()).filter_map(|(axis, first)| {
                (0..3).map(|steps| self.moved(array, first, axis, steps)).collect::<Option<Scope>>()
            })
        });
        match at_most(all, most).or_else(|| at_most(in_a_row, most)) {
            Some(scopes) => Set { forms: self.tuples(3, 0.01), one_offs: 0.1 }.add(
                catalogue,
                self.vocabulary,
                &Places::new(self.vocabulary, scopes),
            ),
            None => catalogue.is_abridged = true,
        }
    }

    /// All pairs if they are no more than `most`, and otherwise the nearer ones.
    fn pairs(&self, most: usize, catalogue: &mut Catalogue) -> Vec<Scope> {
        let all = self.variables.iter().copied().array_combinations::<2>().map(Scope::from_iter);
        let near = |nearness: Nearness, most: usize| {
            let of_array = |(array, layout): &(&'_ Array, Layout)| {
                let partners = |first: VarId| self.partners(array, layout, first, nearness);
                at_most(array.variables().flat_map(partners), most)
            };
            let by_array: Option<Vec<_>> = self.arrays.iter().map(of_array).collect();
            at_most(by_array?.into_iter().flatten(), most)
        };
        let count = self.variables.len();
        let found = (count * (count - 1) / 2 <= most)
            .then(|| all.collect())
            .or_else(|| near(Nearness::Lines, most))
            .or_else(|| near(Nearness::Near, most))
            .or_else(|| near(Nearness::Adjacent, most * ROOM_FOR_NEIGHBOURS));
        catalogue.is_abridged |= found.is_none();
        found.unwrap_or_default()
    }

    /// The pairs of `first` with later variables.
    fn partners(
        &self,
        array: &Array,
        layout: &Layout,
        first: VarId,
        nearness: Nearness,
    ) -> Vec<Scope> {
        let shape = &array.declaration.shape;
        let mut partners = Vec::new();
        for (axis, &length) in shape.iter().enumerate() {
            let reach = match nearness {
                Nearness::Lines => length,
                Nearness::Near if length <= SHORT_AXIS => length,
                _ if !layout.is_ordered(axis) => 0,
                Nearness::Near => 2,
                Nearness::Adjacent => 1,
            };
            partners.extend((1..=reach).map_while(|steps| self.moved(array, first, axis, steps)));
        }
        // With a name in each slot, one person's next day may be in any slot.
        if let Some(days) =
            layout.days.filter(|_| layout.people.is_none() && nearness != Nearness::Adjacent)
        {
            let day = self.vocabulary.indices(first)[days.axis];
            let positions = |axis: usize| {
                if axis == days.axis { day + 1..(day + 2).min(days.count) } else { 0..shape[axis] }
            };
            partners.extend(
                (0..shape.len())
                    .map(positions)
                    .multi_cartesian_product()
                    .map(|it| array.element(&it)),
            );
        }
        partners
            .into_iter()
            .unique()
            .map(|other| Scope::from_iter([first, other]).sorted())
            .collect()
    }

    fn moved(&self, array: &Array, variable: VarId, axis: usize, steps: usize) -> Option<VarId> {
        let mut indices = self.vocabulary.indices(variable).to_vec();
        indices[axis] += steps;
        (indices[axis] < array.declaration.shape[axis]).then(|| array.element(&indices))
    }
}

/// All of `scopes`, unless they are more than `most`.
fn at_most(scopes: impl Iterator<Item = Scope>, most: usize) -> Option<Vec<Scope>> {
    Some(scopes.take(most + 1).collect_vec()).filter(|scopes| scopes.len() <= most)
}
