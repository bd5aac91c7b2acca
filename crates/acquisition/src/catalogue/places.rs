//! Sorts scopes into the sets that one rule would speak of: the same day, the next day, the same block.

use itertools::Itertools;
use querent_vocabulary::layout::WEEK;
use querent_vocabulary::{Layout, Scope, VarId, Vocabulary};
use rustc_hash::FxHashMap;

use super::{CandidateId, Catalogue, Form};

/// On an axis up to this long, each position has a meaning of its own, as the slots of a day do.
pub const SHORT_AXIS: usize = 6;
/// Sets that are less plausible than this are not worth keeping.
const LEAST_PLAUSIBLE: f32 = 0.002;

/// Some scopes, and the sets among them.
pub struct Places {
    pub scopes: Vec<Scope>,
    /// Positions in `scopes`, and how plausible it is that a rule speaks of just those.
    sets: Vec<(Vec<usize>, f32)>,
}

/// What the positions of a scope's variables on one axis have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stance {
    Any,
    Same,
    /// Those of its first and its last variable.
    At(usize, usize),
    /// From the first to the last.
    Offset(isize),
    SameBlock(usize),
    /// The weekday of the first, and the offset to the last.
    Weekday(usize, isize),
    Weekend,
}

impl Places {
    pub fn new(vocabulary: &Vocabulary, scopes: Vec<Scope>) -> Self {
        let mut layouts = FxHashMap::default();
        let mut numbers = FxHashMap::<_, usize>::default();
        let mut sets: Vec<(Vec<usize>, f32)> = Vec::new();
        let spanned = spanned_axes(vocabulary, &scopes);
        for (position, scope) in scopes.iter().enumerate() {
            let array = vocabulary.array_of(scope[0]);
            let layout = layouts.entry(array).or_insert_with(|| Layout::of(vocabulary, array));
            let arrays: Scope =
                scope.iter().map(|&it| VarId(vocabulary.array_of(it) as u32)).collect();
            let mut by_axis = stances(vocabulary, layout, scope);
            for (axis, options) in by_axis.iter_mut().enumerate() {
                let is_cut_short = spanned.get(&(array, axis)) == Some(&false);
                options.retain(|(stance, _)| !(is_cut_short && stance.is_at_any_distance()));
            }
            for (stances, plausibility) in combinations(by_axis) {
                let number = *numbers.entry((arrays, stances)).or_insert(sets.len());
                if number == sets.len() {
                    sets.push((Vec::new(), plausibility));
                }
                sets[number].0.push(position);
            }
        }
        sets.retain(|(members, _)| members.len() > 1);
        sets.sort_by(|one, other| one.0.cmp(&other.0).then(other.1.total_cmp(&one.1)));
        sets.dedup_by(|one, other| one.0 == other.0);
        Self { scopes, sets }
    }

    /// Adds `form` on each scope, with a group for each set. `prior` is for the most plausible set.
    pub fn add(
        &self,
        catalogue: &mut Catalogue,
        vocabulary: &Vocabulary,
        form: impl Fn(&Scope) -> Form,
        prior: f32,
        own_prior: f32,
    ) -> Vec<CandidateId> {
        let add =
            |scope: &Scope| catalogue.add_relation(vocabulary, form(scope), *scope, own_prior);
        let candidates = self.scopes.iter().map(add).collect_vec();
        self.group(catalogue, &candidates, prior);
        candidates
    }

    /// `candidates` has one for each scope.
    pub fn group(&self, catalogue: &mut Catalogue, candidates: &[CandidateId], prior: f32) {
        for (members, plausibility) in &self.sets {
            let members = members.iter().map(|&position| candidates[position]).collect();
            catalogue.add_group(members, prior * plausibility, 1.0);
        }
    }
}

impl Stance {
    fn is_at_any_distance(self) -> bool {
        matches!(self, Self::Any | Self::SameBlock(_))
    }
}

/// For each array's axis that some scope extends along: whether one reaches from end to end. If none
/// does, only near variables are paired, and those do not stand for a rule about any two.
fn spanned_axes(vocabulary: &Vocabulary, scopes: &[Scope]) -> FxHashMap<(usize, usize), bool> {
    let mut spanned = FxHashMap::default();
    for scope in scopes {
        let array = vocabulary.array_of(scope[0]);
        let shape = &vocabulary.arrays()[array].declaration.shape;
        let ends =
            vocabulary.indices(scope[0]).iter().zip(vocabulary.indices(scope[scope.len() - 1]));
        for (axis, (&first, &last)) in ends.enumerate().filter(|(_, (first, last))| first != last) {
            *spanned.entry((array, axis)).or_default() |= first.abs_diff(last) + 1 >= shape[axis];
        }
    }
    spanned
}

/// One stance for each axis, in every way that is plausible enough.
fn combinations(by_axis: Vec<Vec<(Stance, f32)>>) -> Vec<(Vec<Stance>, f32)> {
    let mut all = vec![(Vec::new(), 1.0)];
    for options in by_axis {
        let extended = all.iter().cartesian_product(&options).filter_map(
            |((stances, so_far), (stance, more))| {
                let plausibility: f32 = so_far * more;
                (plausibility >= LEAST_PLAUSIBLE)
                    .then(|| ([stances.as_slice(), &[*stance]].concat(), plausibility))
            },
        );
        all = extended.collect();
    }
    all
}

/// For each axis that the variables of `scope` share.
fn stances(vocabulary: &Vocabulary, layout: &Layout, scope: &[VarId]) -> Vec<Vec<(Stance, f32)>> {
    let shape = |variable| &vocabulary.arrays()[vocabulary.array_of(variable)].declaration.shape;
    let own = shape(scope[0]);
    let is_even = |axis: usize| {
        let indices = scope.iter().map(|&it| vocabulary.indices(it)[axis] as isize);
        indices.tuple_windows().map(|(one, next)| next - one).all_equal()
    };
    let shared = (0..own.len())
        .take_while(|&axis| scope.iter().all(|&it| shape(it).get(axis) == own.get(axis)));
    let of_axis = |axis: usize| {
        if !is_even(axis) {
            // Its ends do not say where the variables between them are.
            return vec![(Stance::Any, 0.1)];
        }
        let first = vocabulary.indices(scope[0])[axis];
        let last = vocabulary.indices(scope[scope.len() - 1])[axis];
        let mut stances = if scope.len() == 1 {
            vec![(Stance::Any, 1.0), (Stance::At(first, first), 0.4)]
        } else {
            between(layout, axis, own[axis], [first, last])
        };
        if let Some(days) = layout.days.filter(|days| days.axis == axis && days.count >= WEEK) {
            let offset = last as isize - first as isize;
            if offset.abs() <= 1 {
                stances.push((Stance::Weekday(days.weekday(first), offset), 0.1));
            }
            if offset == 0 && days.is_weekend(first) {
                stances.push((Stance::Weekend, 0.3));
            }
        }
        stances
    };
    shared.map(of_axis).collect()
}

fn between(
    layout: &Layout,
    axis: usize,
    length: usize,
    [first, last]: [usize; 2],
) -> Vec<(Stance, f32)> {
    let offset = last as isize - first as isize;
    let is_days = layout.days.is_some_and(|days| days.axis == axis);
    // A rule about any two days, or any two people, is mostly better said as a count.
    let is_countable = is_days || layout.people == Some(axis);
    let mut stances = vec![(Stance::Any, if is_countable { 0.1 } else { 0.8 })];
    if offset == 0 {
        stances.extend([(Stance::Same, 1.0), (Stance::At(first, last), 0.05)]);
    } else {
        stances.push((Stance::At(first, last), if length <= SHORT_AXIS { 0.4 } else { 0.01 }));
    }
    if layout.is_ordered(axis) {
        let by_offset = match offset.unsigned_abs() {
            0 => None,
            1 => Some(if is_days { 1.0 } else { 0.5 }),
            2 => Some(0.1),
            WEEK if is_days => Some(0.05),
            _ => Some(0.005),
        };
        stances.extend(by_offset.map(|plausibility| (Stance::Offset(offset), plausibility)));
        let sizes =
            (2..=length / 2).filter(|&it| length.is_multiple_of(it) && first / it == last / it);
        for size in sizes.take(SHORT_AXIS) {
            let is_natural = size * size == length || is_days && size == WEEK;
            stances.push((Stance::SameBlock(size), if is_natural { 0.5 } else { 0.03 }));
        }
    }
    stances
}
