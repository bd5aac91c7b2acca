//! The quantities that may have limits: each kind, on each way to cut an array.

use std::sync::Arc;

use itertools::Itertools;
use querent_vocabulary::layout::WEEK;
use querent_vocabulary::*;

use super::regions::{CutKind, Partition, Region, stretches};
use super::{Catalogue, is_numeric};

/// The chance that the most plausible kind of quantity has an upper limit; and likewise a lower one.
const PRIOR: f32 = 0.15;
/// How much less likely a limit is to hold for just one row, or for just one of several like values.
const SLICE: f32 = 0.03;
/// How much less likely it is that the members of a family have limits of their own.
const OWN: f32 = 0.15;
/// With more values than this, they are numbers to calculate with, and are not counted one by one.
const MOST_NUMBERS: usize = 30;
/// With more values than this, no rule is about just two of them.
const FEW_VALUES: usize = 5;
/// The variables in all quantities together, for each quantity that the catalogue may have.
const VARIABLES_PER_QUANTITY: usize = 40;

/// Quantities of one kind, before they are built.
struct Plan<'a> {
    plausibility: f32,
    /// How many places it has.
    places: usize,
    /// The variables at each.
    size: usize,
    overlap: f32,
    /// Each place gets a quantity for each of these. They are limited alike, or asked together.
    variants: Vec<Vec<Value>>,
    /// Each place's coordinates, and its quantity without values.
    build: Box<dyn Fn() -> Vec<(Vec<usize>, Quantity)> + 'a>,
}

/// Sets of values that are alike, and how plausible a rule about them is.
#[derive(Clone)]
struct Counted {
    sets: Vec<Vec<Value>>,
    plausibility: f32,
}

/// Draws up the plans for one array.
struct Planner<'a> {
    vocabulary: &'a Vocabulary,
    array: &'a Array,
    layout: Layout,
    first: VarId,
    plans: Vec<Plan<'a>>,
}

/// Adds the most plausible quantities, up to `most` candidates.
pub fn add(catalogue: &mut Catalogue, vocabulary: &Vocabulary, most: usize) {
    let mut plans = across_arrays(vocabulary);
    for (number, array) in vocabulary.arrays().iter().enumerate() {
        let first = array.element(&vec![0; array.declaration.shape.len()]);
        let layout = Layout::of(vocabulary, number);
        plans.extend(Planner { vocabulary, array, layout, first, plans: Vec::new() }.plans());
    }
    plans.sort_by(|one, other| other.plausibility.total_cmp(&one.plausibility));
    let mut candidates = 0;
    let mut variables = 0;
    for plan in plans {
        let sides = 2 * plan.places * plan.variants.len();
        if candidates + sides > most
            || variables + sides * plan.size > most * VARIABLES_PER_QUANTITY
        {
            catalogue.is_abridged = true;
            continue;
        }
        candidates += sides;
        variables += sides * plan.size;
        add_plan(catalogue, vocabulary, &plan);
    }
}

fn add_plan(catalogue: &mut Catalogue, vocabulary: &Vocabulary, plan: &Plan) {
    let prior = PRIOR * plan.plausibility;
    let own_prior = prior * OWN / ((plan.places * plan.variants.len()) as f32).sqrt();
    let is_alone = plan.places * plan.variants.len() == 1;
    let own_prior = if is_alone { prior } else { own_prior };
    let known = catalogue.candidates.len();
    let mut members = Vec::new();
    for (place, quantity) in (plan.build)() {
        for (variant, values) in plan.variants.iter().enumerate() {
            let quantity = Arc::new(Quantity { values: values.clone(), ..quantity.clone() });
            let sides = catalogue.add_quantity(vocabulary, &quantity, own_prior);
            members.push(([place.as_slice(), &[variant]].concat(), sides, quantity));
        }
    }
    if catalogue.candidates.len() == known {
        return;
    }
    let Some(axes) = members.first().map(|(coordinates, ..)| coordinates.len()) else { return };
    for side in 0..2 {
        catalogue.add_group(members.iter().map(|it| it.1[side]).collect(), prior, plan.overlap);
        for axis in 0..axes {
            let slices = members.iter().map(|it| (it.0[axis], it.1[side])).into_group_map();
            for (_, slice) in slices.into_iter().sorted().filter(|(_, it)| it.len() < members.len())
            {
                catalogue.add_group(slice, prior * SLICE, plan.overlap);
            }
        }
    }
    catalogue.add_family(members.into_iter().map(|(.., quantity)| quantity).collect());
}

/// Lone variables with one domain, and arrays of one shape, are also taken together.
fn across_arrays(vocabulary: &Vocabulary) -> Vec<Plan<'_>> {
    const PLAUSIBILITY: f32 = 0.4;
    let kind = |array: &&Array| {
        (
            array.declaration.shape.clone(),
            array.variables().next().map(|it| vocabulary.domain_id(it)),
        )
    };
    let mut plans = Vec::new();
    for (_, alike) in vocabulary
        .arrays()
        .iter()
        .into_group_map_by(kind)
        .into_iter()
        .sorted_by_key(|it| it.0.clone())
    {
        let all = alike.iter().flat_map(|array| array.variables()).collect_vec();
        let length = all.len() / alike.len();
        let across =
            (0..length).map(|at| all.iter().copied().skip(at).step_by(length).collect_vec());
        if alike.len() > 1 {
            plans.extend(plain_plans(vocabulary, across.collect(), PLAUSIBILITY));
            plans.extend(plain_plans(vocabulary, vec![all], PLAUSIBILITY));
        }
    }
    plans
}

/// Counts and sums on each of some `sets` of variables, which have one size and one domain.
fn plain_plans(
    vocabulary: &Vocabulary,
    sets: Vec<Vec<VarId>>,
    plausibility: f32,
) -> Vec<Plan<'static>> {
    let first = sets[0][0];
    let plan = |of: Of, variants: Vec<Vec<Value>>, plausibility: f32| {
        let sets = sets.clone();
        let place = move |(number, set): (usize, &Vec<VarId>)| {
            (vec![number], Quantity::new(of, Units::singles(set.iter().copied()), []))
        };
        let (places, size) = (sets.len(), sets[0].len());
        let build = Box::new(move || sets.iter().enumerate().map(place).collect());
        Plan { plausibility, places, size, overlap: 1.0, variants, build }
    };
    let counts = counted(vocabulary, first, &Layout::default()).into_iter();
    let mut plans =
        counts.map(|it| plan(Of::Count, it.sets, plausibility * it.plausibility)).collect_vec();
    if is_summable(vocabulary, first) {
        plans.push(plan(Of::Sum, vec![Vec::new()], plausibility));
    }
    plans
}

/// Whether a sum says something that a count does not.
fn is_summable(vocabulary: &Vocabulary, variable: VarId) -> bool {
    is_numeric(vocabulary, variable) && vocabulary.domain(variable).values() != [0, 1]
}

/// The values that rules count. Codes for duties have a rule each; names and numbers share one.
fn counted(vocabulary: &Vocabulary, variable: VarId, layout: &Layout) -> Vec<Counted> {
    let domain = vocabulary.domain(variable);
    let values = domain.values();
    let one = |set: Vec<Value>, plausibility| Counted { sets: vec![set], plausibility };
    let busy = values.iter().copied().filter(|&value| Some(value) != layout.idle).collect_vec();
    let each = busy.iter().map(|&value| vec![value]).collect_vec();
    let mut counted = Vec::new();
    if values.len() == 2 && layout.idle.is_none() {
        return vec![one(vec![values[1]], 1.0)];
    } else if layout.people.is_some() && values.len() <= MOST_NUMBERS {
        counted.extend(each.into_iter().map(|set| one(set, 1.0)));
    } else if domain.is_labelled() || values.len() <= MOST_NUMBERS {
        counted.push(Counted {
            sets: each,
            plausibility: if domain.is_labelled() { 1.0 } else { 0.7 },
        });
    }
    if layout.idle.is_some() && busy.len() > 1 {
        counted.push(one(busy.clone(), 1.2));
    }
    if (4..=FEW_VALUES).contains(&values.len()) && !layout.values_are_people {
        counted.extend(busy.into_iter().combinations(2).map(|pair| one(pair, 0.02)));
    }
    counted.retain(|it| !it.sets.is_empty());
    counted
}

impl<'a> Planner<'a> {
    fn plans(mut self) -> Vec<Plan<'a>> {
        for partition in Partition::all(self.array, &self.layout) {
            self.add_totals(&partition);
            self.add_weighted(&partition);
            for axis in (0..partition.cuts.len()).filter(|&axis| partition.spans(axis)) {
                self.add_along(&partition, axis);
            }
        }
        self.add_agreements();
        if let [rows, columns] = *self.array.declaration.shape
            && rows == columns
            && rows > 2
        {
            let diagonal = |column: &dyn Fn(usize) -> usize| {
                (0..rows).map(|row| self.array.element(&[row, column(row)])).collect()
            };
            let diagonals = vec![diagonal(&|row| row), diagonal(&|row| rows - 1 - row)];
            self.plans.extend(plain_plans(self.vocabulary, diagonals, 0.3));
        }
        self.plans
    }

    fn counted(&self) -> Vec<Counted> {
        counted(self.vocabulary, self.first, &self.layout)
    }

    /// A quantity for each region of `partition` and each set of values.
    fn plan(
        &mut self,
        partition: &Partition,
        values: Counted,
        quantity: impl Fn(&Region) -> Quantity + 'a,
    ) {
        let owned = partition.clone();
        let place = move |region: Region| (region.coordinates.clone(), quantity(&region));
        self.plans.push(Plan {
            plausibility: partition.plausibility * values.plausibility,
            places: partition.region_count(),
            size: partition.region_size(),
            overlap: partition.overlap(),
            variants: values.sets,
            build: Box::new(move || owned.regions().map(&place).collect()),
        });
    }

    fn add_totals(&mut self, partition: &Partition) {
        let array = self.array;
        let plain = move |of: Of| {
            move |it: &Region| Quantity::new(of, Units::singles(it.variables(array)), [])
        };
        for values in self.counted() {
            self.plan(partition, values, plain(Of::Count));
        }
        if is_summable(self.vocabulary, self.first) {
            self.plan(partition, Counted::nothing(0.7), plain(Of::Sum));
        }
        if self.vocabulary.domain(self.first).size() > 2 && partition.region_size() > 2 {
            self.plan(partition, Counted::nothing(0.07), plain(Of::Distinct));
        }
        for worth in self.worths() {
            let quantity =
                move |it: &Region| Quantity { worth: worth.clone(), ..plain(Of::Sum)(it) };
            // Nobody gives data that no rule needs.
            self.plan(partition, Counted::nothing(1.5), quantity);
        }
    }

    /// The data that has a number for each of this array's values.
    fn worths(&self) -> Vec<Vec<(Value, i64)>> {
        let is_own = |data: &&Data| data.per == Per::Value(self.array.declaration.name.clone());
        self.vocabulary
            .data()
            .iter()
            .filter(is_own)
            .filter_map(|it| it.worth(self.vocabulary))
            .collect()
    }

    /// Totals in which each variable weighs what the data says of its position.
    fn add_weighted(&mut self, partition: &Partition) {
        let (vocabulary, array) = (self.vocabulary, self.array);
        for data in vocabulary.data() {
            // What has weights is a set of things, and no sequence.
            let is_set = |&axis: &usize| {
                partition.spans(axis)
                    && matches!(partition.cuts[axis].kind, CutKind::Whole | CutKind::Calendar)
            };
            let Some(axis) = data.axis_in(array).filter(is_set) else {
                continue;
            };
            let weighted = move |of: Of| {
                move |region: &Region| {
                    let variables = region.variables(array);
                    let weights =
                        variables.iter().map(|&it| data.numbers[vocabulary.indices(it)[axis]]);
                    Quantity {
                        weights: weights.collect(),
                        ..Quantity::new(of, Units::singles(variables), [])
                    }
                }
            };
            for values in self.counted() {
                self.plan(partition, values.times(1.2), weighted(Of::Count));
            }
            if is_summable(vocabulary, self.first) {
                self.plan(partition, Counted::nothing(1.2), weighted(Of::Sum));
            }
        }
    }

    /// Runs along `axis`, and counts of days, weekends and weeks.
    fn add_along(&mut self, partition: &Partition, axis: usize) {
        let spans_people = self.layout.people.is_some_and(|people| partition.spans(people));
        if spans_people {
            return;
        }
        let array = self.array;
        let cut = &partition.cuts[axis];
        let days = self.layout.days.filter(|days| days.axis == axis);
        let are_units_wide = partition.region_size() > cut.parts[0].len();
        let by_position = move |of: Of, none: bool| {
            move |region: &Region| {
                let each = stretches(region.positions[axis].iter().copied(), 1);
                Quantity { none, ..Quantity::new(of, region.units(array, axis, &each).into(), []) }
            }
        };
        if are_units_wide && cut.kind != CutKind::Blocks {
            for values in self.counted() {
                let share = if days.is_some() { 0.5 } else { 0.03 };
                self.plan(partition, values.times(share), by_position(Of::Count, false));
            }
        }
        let is_plain =
            |cut: &super::regions::Cut| matches!(cut.kind, CutKind::Each | CutKind::Whole);
        if cut.kind != CutKind::Whole
            || cut.parts[0].len() < 3
            || !partition.cuts.iter().all(is_plain)
        {
            return;
        }
        let share = if days.is_some() {
            1.0
        } else if are_units_wide {
            0.02
        } else {
            0.3
        };
        for values in self.counted() {
            let is_all_work = self.is_all_work(&values);
            let is_about_work = is_all_work || self.layout.values_are_people;
            self.plan(
                partition,
                values.clone().times(share * if is_about_work { 1.0 } else { 0.6 }),
                by_position(Of::Run, false),
            );
            if let Some(idle) = self.layout.idle.filter(|_| is_all_work && !are_units_wide) {
                let rest = Counted { sets: vec![vec![idle]], plausibility: share };
                self.plan(partition, rest, by_position(Of::Run, false));
            } else {
                self.plan(partition, values.times(share * 0.2), by_position(Of::Run, true));
            }
        }
        let Some(days) = days else { return };
        for (periods, share) in
            [(stretches(days.weekends(), 2), 0.6), (stretches(days.weeks(), WEEK), 0.03)]
        {
            for values in self.counted().into_iter().filter(|_| periods.len() > 1) {
                let is_about_work = self.is_all_work(&values) || self.layout.values_are_people;
                let periods = periods.clone();
                let quantity = move |it: &Region| {
                    Quantity::new(Of::Count, it.units(array, axis, &periods).into(), [])
                };
                self.plan(
                    partition,
                    values.times(if is_about_work { share } else { share / 5.0 }),
                    quantity,
                );
            }
        }
    }

    /// Whether `values` are all but the idle one.
    fn is_all_work(&self, values: &Counted) -> bool {
        let all = self.vocabulary.domain(self.first).size();
        self.layout.idle.is_some() && values.sets[0].len() + 1 == all
    }

    /// For each two rows, or columns: where they agree.
    fn add_agreements(&mut self) {
        let (vocabulary, array) = (self.vocabulary, self.array);
        let shape = &array.declaration.shape;
        for axis in (0..shape.len()).filter(|&axis| shape.len() > 1 && shape[axis] > 1) {
            let is_days = self.layout.days.is_some_and(|days| days.axis == axis);
            let share = if is_days { 0.01 } else { 0.4 };
            let mut all = self.counted();
            all.retain(|it| it.sets.len() == 1);
            all.push(Counted::nothing(0.9));
            for values in all {
                let build = move || {
                    let at = |index| {
                        array.variables().filter(move |&it| vocabulary.indices(it)[axis] == index)
                    };
                    let lines = (0..shape[axis]).map(|index| at(index).collect_vec()).collect_vec();
                    let place = |[one, other]: [usize; 2]| {
                        let pairs = lines[one].iter().zip(&lines[other]).map(|(&a, &b)| vec![a, b]);
                        (vec![one], Quantity::new(Of::Agree, pairs.collect_vec().into(), []))
                    };
                    (0..shape[axis]).array_combinations().map(place).collect()
                };
                self.plans.push(Plan {
                    plausibility: share * values.plausibility,
                    places: shape[axis] * (shape[axis] - 1) / 2,
                    size: 2 * array.variables().len() / shape[axis],
                    overlap: 1.0,
                    variants: values.sets,
                    build: Box::new(build),
                });
            }
        }
    }
}

impl Counted {
    /// For a quantity that takes no values.
    fn nothing(plausibility: f32) -> Self {
        Self { sets: vec![Vec::new()], plausibility }
    }

    fn times(self, share: f32) -> Self {
        Self { plausibility: self.plausibility * share, ..self }
    }
}
