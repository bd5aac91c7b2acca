//! The relations on one, two and three variables that may hold.

use itertools::Itertools;
use querent_vocabulary::{Array, Scope, Value, Vocabulary};

use super::candidates::Catalogue;
use super::measure::{Form, is_numeric, padded};
use super::places::Places;
use super::priors::{one_offs, relation as prior};
use super::scopes::{Alike, ROOM_FOR_NEIGHBOURS};

/// With more values than this, no single value is looked at until an answer calls for it.
const MOST_VALUES: usize = 64;
/// The same for pairs of labels.
const MOST_LABELS_IN_PAIRS: usize = 12;
/// The same for pairs of numbers, and for triples.
const FEW_VALUES: usize = 5;
/// Up to this many scopes, one forbidden tuple makes the others on its scope more likely.
const FEW_SCOPES: usize = 300;
/// Equalities get so many times the usual room, being the commonest relations. Among codes for duties,
/// where they are rare, they get so many times less.
const ROOM_FOR_EQUALITIES: usize = 4;

/// Adds up to `room` candidates for each set of forms.
pub fn add(catalogue: &mut Catalogue, vocabulary: &Vocabulary, room: usize) {
    let domains = Alike::all(vocabulary);
    for alike in &domains {
        let lister = Lister { alike, room: room / domains.len().isqrt() };
        lister.add_singles(catalogue);
        lister.add_pairs(catalogue);
        lister.add_diagonals(catalogue);
        lister.add_triples(catalogue);
    }
    add_across_domains(catalogue, vocabulary, room);
}

fn add_across_domains(catalogue: &mut Catalogue, vocabulary: &Vocabulary, room: usize) {
    let mut room_left = room;
    for [one, other] in vocabulary.arrays().iter().array_combinations().take(room) {
        let Some(forms) = forms_across(vocabulary, one, other) else { continue };
        let size = forms.len() * one.variables().len() * other.variables().len();
        if size > room_left {
            catalogue.is_abridged = true;
            continue;
        }
        room_left -= size;

        let pairs = one.variables().cartesian_product(other.variables());
        let places =
            Places::new(vocabulary, pairs.map(|(a, b)| Scope::from_iter([a, b])).collect());
        let forms = forms.into_iter().map(|form| (form, prior::ACROSS_DOMAINS)).collect();
        Set { forms, one_offs: prior::ACROSS_DOMAINS }.add(catalogue, vocabulary, &places);
    }
}

/// Numbers are compared, and few values are tried in every combination. `None` if the arrays have one domain.
fn forms_across(vocabulary: &Vocabulary, one: &Array, other: &Array) -> Option<Vec<Form>> {
    let a = one.variables().next().unwrap_or_default();
    let b = other.variables().next().unwrap_or_default();
    if vocabulary.domain_id(a) == vocabulary.domain_id(b) {
        return None;
    }
    let mut forms = Vec::new();
    if is_numeric(vocabulary, a) && is_numeric(vocabulary, b) {
        forms.extend([Form::Equal, Form::Linear(padded([1, -1])), Form::Linear(padded([-1, 1]))]);
    }
    let these = vocabulary.domain(a).values();
    let those = vocabulary.domain(b).values();
    if these.len() * those.len() <= MOST_LABELS_IN_PAIRS * FEW_VALUES {
        forms.extend(
            these.iter().cartesian_product(those).map(|(&this, &that)| Form::tuple([this, that])),
        );
    }
    Some(forms)
}

/// Forms on the same scopes.
struct Set {
    /// Each comes with the prior of its most plausible group.
    forms: Vec<(Form, f32)>,
    /// How many of them are expected to hold at just one place.
    one_offs: f32,
}

impl Set {
    fn add(&self, catalogue: &mut Catalogue, vocabulary: &Vocabulary, places: &Places) {
        let scopes = places.scopes.len();
        let size = (self.forms.len() * scopes).max(1);
        let own_prior = one_offs::MOST_ON_ONE_SCOPE.min(self.one_offs / size as f32);
        let mut by_form = Vec::new();
        for &(form, prior) in &self.forms {
            by_form.push(places.add(catalogue, vocabulary, |_| form, prior, own_prior));
        }

        let is_about_values =
            |(form, _): &(Form, f32)| matches!(form, Form::Tuple(_) | Form::OtherThan(_));
        if !self.forms.iter().all(is_about_values) {
            return;
        }
        catalogue.add_peers(by_form.concat());
        if scopes <= FEW_SCOPES {
            for scope in 0..scopes {
                catalogue.add_peers(by_form.iter().map(|candidates| candidates[scope]).collect());
            }
        }
    }
}

/// Lists the relations among the variables of one domain.
struct Lister<'a> {
    alike: &'a Alike<'a>,
    /// The most candidates in a [`Set`].
    room: usize,
}

impl Lister<'_> {
    fn add_singles(&self, catalogue: &mut Catalogue) {
        let vocabulary = self.alike.vocabulary;
        let places = Places::new(vocabulary, self.alike.singles());
        let values = self.values().len();
        if values <= MOST_VALUES && values * places.scopes.len() <= self.room * ROOM_FOR_NEIGHBOURS
        {
            let barred = if self.is_graded() { prior::BARRED_NUMBER } else { prior::BARRED_LABEL };
            let one_offs = one_offs::PER_BARRED_VALUE * barred;
            Set { forms: self.tuples(1, barred), one_offs }.add(catalogue, vocabulary, &places);
            // Of two values, to require one is to bar the other.
            if values > 2 {
                let required = |&value| (Form::OtherThan(value), barred * prior::REQUIRED);
                let forms = self.values().iter().map(required).collect();
                Set { forms, one_offs }.add(catalogue, vocabulary, &places);
            }
        }
        if self.is_graded() {
            let forms =
                [1, -1].map(|sign| (Form::Linear(padded([sign])), prior::LEAST_OR_MOST)).into();
            Set { forms, one_offs: one_offs::LEAST_OR_MOST }.add(catalogue, vocabulary, &places);
        }
    }

    fn add_pairs(&self, catalogue: &mut Catalogue) {
        let vocabulary = self.alike.vocabulary;
        let room_for_equalities = if self.are_duties() {
            self.room / ROOM_FOR_EQUALITIES
        } else {
            self.room * ROOM_FOR_EQUALITIES
        };
        let mut sets = vec![(self.equalities(), room_for_equalities)];
        sets.extend(self.comparisons().map(|set| (set, self.room)));
        sets.extend(self.barred_pairs().map(|set| (set, self.room)));

        // Sorting scopes into places is costly, and the next set often has the same ones.
        let mut places = Places::new(vocabulary, Vec::new());
        for (set, room) in sets {
            let Some(scopes) = self.alike.pairs(room / set.forms.len()) else {
                catalogue.is_abridged = true;
                continue;
            };
            if places.scopes != scopes {
                places = Places::new(vocabulary, scopes);
            }
            set.add(catalogue, vocabulary, &places);
        }
    }

    fn equalities(&self) -> Set {
        let are_shared = self.are_duties() || self.values().len() == 2;
        let different = if are_shared { prior::DIFFERENT_IF_SHARED } else { prior::DIFFERENT };
        // A form is what its rule forbids.
        Set {
            forms: vec![(Form::Equal, different), (Form::Unequal, prior::EQUAL)],
            one_offs: different,
        }
    }

    fn comparisons(&self) -> Option<Set> {
        if !self.is_graded() {
            return None;
        }
        let forms = vec![
            (Form::Linear(padded([1, -1])), prior::ASCENDING),
            (Form::Linear(padded([-1, 1])), prior::DESCENDING),
            (Form::Closeness { is_swapped: false }, prior::LEAST_GAP),
            (Form::Closeness { is_swapped: true }, prior::LEAST_GAP),
        ];
        Some(Set { forms, one_offs: one_offs::COMPARISONS })
    }

    fn barred_pairs(&self) -> Option<Set> {
        let domain = self.alike.vocabulary.domain(self.alike.variables[0]);
        let most_values = if domain.is_labelled() { MOST_LABELS_IN_PAIRS } else { FEW_VALUES };
        if domain.size() > most_values {
            return None;
        }
        let prior =
            if self.are_duties() { prior::BARRED_PAIR_OF_DUTIES } else { prior::BARRED_PAIR };
        let is_list = self.alike.arrays.iter().all(|(array, _)| array.declaration.shape.len() <= 1);
        let one_offs = if is_list && domain.size() == 2 {
            one_offs::PAIRS_OF_OPTIONS
        } else {
            one_offs::PAIRS
        };
        Some(Set { forms: self.tuples(2, prior), one_offs })
    }

    /// In a sequence: two values that are as far apart as their positions, as queens on a diagonal are.
    fn add_diagonals(&self, catalogue: &mut Catalogue) {
        if !self.is_graded() {
            return;
        }
        let vocabulary = self.alike.vocabulary;
        let form = |pair: &Scope| Form::Apart((pair[1].index() - pair[0].index()) as Value);
        for (array, _) in &self.alike.arrays {
            if array.declaration.shape.len() == 1 && array.variables().len().pow(2) <= self.room {
                let pairs = array.variables().array_combinations::<2>().map(Scope::from_iter);
                let places = Places::new(vocabulary, pairs.collect());
                places.add(
                    catalogue,
                    vocabulary,
                    form,
                    prior::OFF_THE_DIAGONAL,
                    one_offs::UNSUSPECTED,
                );
            }
        }
    }

    fn add_triples(&self, catalogue: &mut Catalogue) {
        let values = self.values().len();
        if values > FEW_VALUES {
            return;
        }
        let Some(scopes) = self.alike.triples(self.room / values.pow(3)) else {
            catalogue.is_abridged = true;
            return;
        };
        let vocabulary = self.alike.vocabulary;
        let set = Set { forms: self.tuples(3, prior::BARRED_TRIPLE), one_offs: one_offs::TRIPLES };
        set.add(catalogue, vocabulary, &Places::new(vocabulary, scopes));
    }

    fn values(&self) -> &[Value] {
        self.alike.vocabulary.domain(self.alike.variables[0]).values()
    }

    /// Whether the values are numbers, and more than an "off" and an "on".
    fn is_graded(&self) -> bool {
        is_numeric(self.alike.vocabulary, self.alike.variables[0]) && self.values().len() > 2
    }

    /// Whether the values are codes for what people do.
    fn are_duties(&self) -> bool {
        self.alike.arrays.iter().any(|(_, layout)| layout.people.is_some())
    }

    /// Each tuple of `arity` values. Those with the same first value share `prior`.
    fn tuples(&self, arity: usize, prior: f32) -> Vec<(Form, f32)> {
        let tuples = (0..arity).map(|_| self.values().iter().copied()).multi_cartesian_product();
        let each = prior / self.values().len().pow(arity as u32 - 1) as f32;
        tuples.map(|tuple| (Form::tuple(tuple), each)).collect()
    }
}
