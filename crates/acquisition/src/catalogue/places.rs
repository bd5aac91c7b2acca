//! Sorts scopes into the sets that one rule would speak of: the same day, the next day, the same block.

use itertools::Itertools;
use querent_vocabulary::layout::WEEK;
use querent_vocabulary::{Layout, Scope, VarId, Vocabulary};
use rustc_hash::FxHashMap;

use super::candidates::{CandidateId, Catalogue};
use super::measure::Form;
use super::priors::stance as plausibility;

/// On an axis up to this long, each position has a meaning of its own, as the slots of a day do.
pub const SHORT_AXIS: usize = 6;
/// The sizes of block that are tried on an axis, the smallest first. It keeps the sets few.
const MOST_BLOCK_SIZES: usize = 6;

/// Some scopes, and the sets among them.
pub struct Places {
    pub scopes: Vec<Scope>,
    sets: Vec<Set>,
}

struct Set {
    /// Positions in [`Places::scopes`].
    members: Vec<usize>,
    /// That a rule speaks of just those.
    plausibility: f32,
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
        let spanned = spanned_axes(vocabulary, &scopes);
        let mut layouts = FxHashMap::default();
        let mut numbers = FxHashMap::<_, usize>::default();
        let mut sets = Vec::new();
        for (position, scope) in scopes.iter().enumerate() {
            let array = vocabulary.array_of(scope[0]);
            let layout = layouts.entry(array).or_insert_with(|| Layout::of(vocabulary, array));
            let mut by_axis = stances(vocabulary, layout, scope);
            for (axis, options) in by_axis.iter_mut().enumerate() {
                if spanned.get(&(array, axis)) == Some(&false) {
                    options.retain(|(stance, _)| !stance.is_at_any_distance());
                }
            }

            // A scope holds these numbers without allocating.
            let arrays: Scope =
                scope.iter().map(|&variable| VarId(vocabulary.array_of(variable) as u32)).collect();
            for (stances, plausibility) in combinations(by_axis) {
                let number = *numbers.entry((arrays, stances)).or_insert(sets.len());
                if number == sets.len() {
                    sets.push(Set { members: Vec::new(), plausibility });
                }
                sets[number].members.push(position);
            }
        }

        // Of the ways to pick the same scopes, the most plausible is kept.
        sets.retain(|set| set.members.len() > 1);
        sets.sort_by(|one, other| {
            one.members.cmp(&other.members).then(other.plausibility.total_cmp(&one.plausibility))
        });
        sets.dedup_by(|one, other| one.members == other.members);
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
        let mut candidates = Vec::with_capacity(self.scopes.len());
        for scope in &self.scopes {
            candidates.push(catalogue.add_relation(vocabulary, form(scope), *scope, own_prior));
        }
        self.group(catalogue, &candidates, prior);
        candidates
    }

    /// `candidates` has one for each scope.
    pub fn group(&self, catalogue: &mut Catalogue, candidates: &[CandidateId], prior: f32) {
        for Set { members, plausibility } in &self.sets {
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
        let mut extended = Vec::new();
        for (stances, so_far) in &all {
            for &(stance, factor) in &options {
                if so_far * factor >= plausibility::LEAST {
                    extended.push(([stances.as_slice(), &[stance]].concat(), so_far * factor));
                }
            }
        }
        all = extended;
    }
    all
}

/// For each axis that the variables of `scope` share.
fn stances(vocabulary: &Vocabulary, layout: &Layout, scope: &[VarId]) -> Vec<Vec<(Stance, f32)>> {
    let shape = |variable| &vocabulary.arrays()[vocabulary.array_of(variable)].declaration.shape;
    let own = shape(scope[0]);
    let is_shared =
        |&axis: &usize| scope.iter().all(|&variable| shape(variable).get(axis) == own.get(axis));
    let shared = (0..own.len()).take_while(is_shared);
    shared.map(|axis| stances_on(vocabulary, layout, scope, axis, own[axis])).collect()
}

fn stances_on(
    vocabulary: &Vocabulary,
    layout: &Layout,
    scope: &[VarId],
    axis: usize,
    length: usize,
) -> Vec<(Stance, f32)> {
    let index = |variable: VarId| vocabulary.indices(variable)[axis];
    let mut steps = scope.windows(2).map(|pair| index(pair[1]) as isize - index(pair[0]) as isize);
    if !steps.all_equal() {
        // Its ends do not say where the variables between them are.
        return vec![(Stance::Any, plausibility::ANY_IF_UNEVEN)];
    }

    let first = index(scope[0]);
    let last = index(scope[scope.len() - 1]);
    let mut stances = if scope.len() == 1 {
        vec![
            (Stance::Any, plausibility::EVERYWHERE),
            (Stance::At(first, first), plausibility::AT_ONE_POSITION),
        ]
    } else {
        between(layout, axis, length, [first, last])
    };
    if let Some(days) = layout.days.filter(|days| days.axis == axis && days.count >= WEEK) {
        let offset = last as isize - first as isize;
        if offset.abs() <= 1 {
            stances.push((Stance::Weekday(days.weekday(first), offset), plausibility::WEEKDAY));
        }
        if offset == 0 && days.is_weekend(first) {
            stances.push((Stance::Weekend, plausibility::WEEKEND));
        }
    }
    stances
}

/// For several variables, by the positions of the first and the last.
fn between(
    layout: &Layout,
    axis: usize,
    length: usize,
    [first, last]: [usize; 2],
) -> Vec<(Stance, f32)> {
    let offset = last as isize - first as isize;
    let is_days = layout.days.is_some_and(|days| days.axis == axis);
    let is_countable = is_days || layout.people == Some(axis);
    let any = if is_countable { plausibility::ANY_DAYS_OR_PEOPLE } else { plausibility::ANY };
    let mut stances = vec![(Stance::Any, any)];
    if offset == 0 {
        stances.push((Stance::Same, plausibility::SAME));
        stances.push((Stance::At(first, last), plausibility::SAME_AT_ONE_POSITION));
    } else if length <= SHORT_AXIS {
        stances.push((Stance::At(first, last), plausibility::NAMED_ON_A_SHORT_AXIS));
    } else {
        stances.push((Stance::At(first, last), plausibility::NAMED_ON_A_LONG_AXIS));
    }
    if !layout.is_ordered(axis) {
        return stances;
    }

    if offset != 0 {
        let by_offset = match offset.unsigned_abs() {
            1 if is_days => plausibility::NEXT_DAY,
            1 => plausibility::NEXT,
            2 => plausibility::NEXT_BUT_ONE,
            WEEK if is_days => plausibility::A_WEEK_APART,
            _ => plausibility::FURTHER_APART,
        };
        stances.push((Stance::Offset(offset), by_offset));
    }
    let sizes =
        (2..=length / 2).filter(|&size| length.is_multiple_of(size) && first / size == last / size);
    for size in sizes.take(MOST_BLOCK_SIZES) {
        let is_natural = size * size == length || is_days && size == WEEK;
        let by_size =
            if is_natural { plausibility::NATURAL_BLOCK } else { plausibility::OTHER_BLOCK };
        stances.push((Stance::SameBlock(size), by_size));
    }
    stances
}
