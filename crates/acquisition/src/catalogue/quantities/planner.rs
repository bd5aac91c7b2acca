//! Lists each kind of quantity, on each way to cut an array.

use std::collections::BTreeMap;

use itertools::Itertools;
use querent_vocabulary::layout::{Days, WEEK};
use querent_vocabulary::{Array, Layout, Of, Per, Quantity, Units, VarId, Vocabulary};

use super::plan::{Counted, Placed, Plan, is_summable};
use crate::catalogue::priors::quantity as plausibility;
use crate::catalogue::regions::{Cut, CutKind, Partition, Region, stretches};

/// On a shorter axis, a limit on a run is a relation on a pair.
const SHORTEST_AXIS_WITH_RUNS: usize = 3;
/// The days of a weekend.
const WEEKEND: usize = 2;

pub fn plans(vocabulary: &Vocabulary) -> Vec<Plan<'_>> {
    let mut plans = across_arrays(vocabulary);
    for (number, array) in vocabulary.arrays().iter().enumerate() {
        let first = array.element(&vec![0; array.declaration.shape.len()]);
        let layout = Layout::of(vocabulary, number);
        plans.extend(Planner { vocabulary, array, layout, first, plans: Vec::new() }.plans());
    }
    plans
}

/// Lone variables with one domain, and arrays of one shape, are also taken together.
fn across_arrays(vocabulary: &Vocabulary) -> Vec<Plan<'_>> {
    let mut by_shape_and_domain = BTreeMap::<_, Vec<_>>::new();
    for array in vocabulary.arrays() {
        let domain = array.variables().next().map(|first| vocabulary.domain_id(first));
        by_shape_and_domain.entry((&array.declaration.shape, domain)).or_default().push(array);
    }

    let mut plans = Vec::new();
    for alike in by_shape_and_domain.into_values().filter(|alike| alike.len() > 1) {
        let all = alike.iter().flat_map(|array| array.variables()).collect_vec();
        let length = all.len() / alike.len();
        let at = |position| all.iter().copied().skip(position).step_by(length).collect_vec();
        let by_position = (0..length).map(at).collect_vec();
        plans.extend(Plan::totals(vocabulary, &by_position, plausibility::ACROSS_ARRAYS));
        plans.extend(Plan::totals(vocabulary, &[all], plausibility::ACROSS_ARRAYS));
    }
    plans
}

/// Draws up the plans for one array.
struct Planner<'a> {
    vocabulary: &'a Vocabulary,
    array: &'a Array,
    layout: Layout,
    /// It stands for all its variables, which have one domain.
    first: VarId,
    plans: Vec<Plan<'a>>,
}

impl<'a> Planner<'a> {
    fn plans(mut self) -> Vec<Plan<'a>> {
        for partition in Partition::all(self.array, &self.layout) {
            self.add_totals(&partition);
            self.add_weighted(&partition);
            if self.layout.people.is_some_and(|people| partition.spans(people)) {
                continue;
            }
            for axis in (0..partition.cuts.len()).filter(|&axis| partition.spans(axis)) {
                self.add_along(&partition, axis);
            }
        }
        self.add_agreements();
        self.add_diagonals();
        self.plans
    }

    /// A quantity for each region of `partition` and each set of values.
    fn plan(
        &mut self,
        partition: &Partition,
        values: Counted,
        quantity: impl Fn(&Region) -> Quantity + 'a,
    ) {
        let owned = partition.clone();
        let place = move |region: Region| Placed {
            quantity: quantity(&region),
            coordinates: region.coordinates,
        };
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
        let Self { vocabulary, array, .. } = *self;
        let plain = move |of: Of| {
            move |region: &Region| Quantity::new(of, Units::singles(region.variables(array)), [])
        };
        for values in self.counted() {
            self.plan(partition, values, plain(Of::Count));
        }
        if is_summable(vocabulary, self.first) {
            self.plan(partition, Counted::nothing(plausibility::SUM), plain(Of::Sum));
        }
        // With two values or two variables, "equal" and "different" say it all.
        if vocabulary.domain(self.first).size() > 2 && partition.region_size() > 2 {
            self.plan(partition, Counted::nothing(plausibility::DISTINCT), plain(Of::Distinct));
        }

        let per_own_value = Per::Value(array.declaration.name.clone());
        let own_data = vocabulary.data().iter().filter(|data| data.per == per_own_value);
        for worth in own_data.filter_map(|data| data.worth(vocabulary)) {
            let total =
                move |region: &Region| Quantity { worth: worth.clone(), ..plain(Of::Sum)(region) };
            self.plan(partition, Counted::nothing(plausibility::SUM_OF_DATA), total);
        }
    }

    /// Totals in which each variable weighs what the data says of its position.
    fn add_weighted(&mut self, partition: &Partition) {
        let Self { vocabulary, array, .. } = *self;
        // What has weights is a set of things, and no sequence.
        let is_set = |&axis: &usize| {
            partition.spans(axis)
                && matches!(partition.cuts[axis].kind, CutKind::Whole | CutKind::Calendar)
        };
        for data in vocabulary.data() {
            let Some(axis) = data.axis_in(array).filter(is_set) else { continue };
            let weight = move |variable: &VarId| data.numbers[vocabulary.indices(*variable)[axis]];
            let weighted = move |of: Of| {
                move |region: &Region| {
                    let variables = region.variables(array);
                    let weights = variables.iter().map(weight).collect();
                    Quantity { weights, ..Quantity::new(of, Units::singles(variables), []) }
                }
            };
            for values in self.counted() {
                self.plan(
                    partition,
                    values.times(plausibility::WEIGHTED_BY_DATA),
                    weighted(Of::Count),
                );
            }
            if is_summable(vocabulary, self.first) {
                self.plan(
                    partition,
                    Counted::nothing(plausibility::WEIGHTED_BY_DATA),
                    weighted(Of::Sum),
                );
            }
        }
    }

    /// The quantities whose units follow each other along `axis`.
    fn add_along(&mut self, partition: &Partition, axis: usize) {
        let cut = &partition.cuts[axis];
        let days = self.layout.days.filter(|days| days.axis == axis);
        let are_units_wide = partition.region_size() > cut.width();
        if are_units_wide && cut.kind != CutKind::Blocks {
            let factor = if days.is_some() {
                plausibility::COUNT_OF_DAYS
            } else {
                plausibility::COUNT_OF_POSITIONS
            };
            for values in self.counted() {
                self.plan(
                    partition,
                    values.times(factor),
                    by_position(self.array, axis, Of::Count),
                );
            }
        }

        let is_whole_line = cut.kind == CutKind::Whole && partition.cuts.iter().all(Cut::is_plain);
        if is_whole_line && cut.width() >= SHORTEST_AXIS_WITH_RUNS {
            self.add_runs(partition, axis, are_units_wide);
            if let Some(days) = days {
                self.add_periods(partition, days);
            }
        }
    }

    /// Runs of some values, and runs without them.
    fn add_runs(&mut self, partition: &Partition, axis: usize, are_units_wide: bool) {
        let factor = if self.layout.days.is_some_and(|days| days.axis == axis) {
            plausibility::RUN_OF_DAYS
        } else if are_units_wide {
            plausibility::RUN_OF_WIDE_UNITS
        } else {
            plausibility::RUN_OF_VARIABLES
        };
        let run = by_position(self.array, axis, Of::Run);
        for values in self.counted() {
            let by_values =
                if self.is_about_work(&values) { 1.0 } else { plausibility::RUN_OF_ONE_DUTY };
            self.plan(partition, values.clone().times(factor * by_values), run);

            if let Some(idle) = self.layout.idle
                && self.is_all_work(&values)
                && !are_units_wide
            {
                self.plan(partition, Counted::one(vec![idle], factor), run);
            } else {
                let without = move |region: &Region| Quantity { none: true, ..run(region) };
                self.plan(partition, values.times(factor * plausibility::RUN_WITHOUT), without);
            }
        }
    }

    /// Counts of weekends, and of weeks.
    fn add_periods(&mut self, partition: &Partition, days: Days) {
        let array = self.array;
        let weekends = (stretches(days.weekends(), WEEKEND), plausibility::COUNT_OF_WEEKENDS);
        let weeks = (stretches(days.weeks(), WEEK), plausibility::COUNT_OF_WEEKS);
        for (periods, of_work) in [weekends, weeks] {
            if periods.len() < 2 {
                continue;
            }
            for values in self.counted() {
                let rarity = if self.is_about_work(&values) {
                    1.0
                } else {
                    plausibility::RARITY_OF_PERIODS_OF_ONE_DUTY
                };
                let periods = periods.clone();
                let count = move |region: &Region| {
                    Quantity::new(Of::Count, region.units(array, days.axis, &periods).into(), [])
                };
                self.plan(partition, values.times(of_work / rarity), count);
            }
        }
    }

    /// For each two rows, or columns: where they agree.
    fn add_agreements(&mut self) {
        let Self { vocabulary, array, .. } = *self;
        let shape = &array.declaration.shape;
        if shape.len() < 2 {
            return;
        }
        for (axis, &lines) in shape.iter().enumerate().filter(|&(_, &lines)| lines > 1) {
            let is_days = self.layout.days.is_some_and(|days| days.axis == axis);
            let factor =
                if is_days { plausibility::AGREEMENT_OF_DAYS } else { plausibility::AGREEMENT };
            let mut all = self.counted();
            all.retain(|values| values.sets.len() == 1);
            all.push(Counted::nothing(plausibility::AGREEMENT_ON_ANYTHING));
            for values in all {
                self.plans.push(Plan {
                    plausibility: factor * values.plausibility,
                    places: lines * (lines - 1) / 2,
                    size: 2 * array.variables().len() / lines,
                    overlap: 1.0,
                    variants: values.sets,
                    build: Box::new(move || agreements(vocabulary, array, axis)),
                });
            }
        }
    }

    fn add_diagonals(&mut self) {
        if let [rows, columns] = *self.array.declaration.shape
            && rows == columns
            && rows > 2
        {
            let falling = (0..rows).map(|row| self.array.element(&[row, row])).collect();
            let rising = (0..rows).map(|row| self.array.element(&[row, rows - 1 - row])).collect();
            self.plans.extend(Plan::totals(
                self.vocabulary,
                &[falling, rising],
                plausibility::DIAGONALS,
            ));
        }
    }

    fn counted(&self) -> Vec<Counted> {
        Counted::all(self.vocabulary, self.first, &self.layout)
    }

    /// Whether `values` are all but the idle one.
    fn is_all_work(&self, values: &Counted) -> bool {
        let all = self.vocabulary.domain(self.first).size();
        self.layout.idle.is_some() && values.sets[0].len() + 1 == all
    }

    /// Whether `values` say that a person works at all, and not at which duty.
    fn is_about_work(&self, values: &Counted) -> bool {
        self.is_all_work(values) || self.layout.values_are_people
    }
}

/// Makes a region's quantity with a unit for each of its positions on `axis`.
fn by_position(array: &Array, axis: usize, of: Of) -> impl Fn(&Region) -> Quantity + Copy {
    move |region: &Region| {
        let each = stretches(region.positions[axis].iter().copied(), 1);
        Quantity::new(of, region.units(array, axis, &each).into(), [])
    }
}

fn agreements(vocabulary: &Vocabulary, array: &Array, axis: usize) -> Vec<Placed> {
    let line = |index| {
        array
            .variables()
            .filter(|&variable| vocabulary.indices(variable)[axis] == index)
            .collect_vec()
    };
    let lines = (0..array.declaration.shape[axis]).map(line).collect_vec();
    let place = |[one, other]: [usize; 2]| {
        let pairs = lines[one].iter().zip(&lines[other]).map(|(&a, &b)| vec![a, b]);
        Placed {
            coordinates: vec![one],
            quantity: Quantity::new(Of::Agree, pairs.collect_vec().into(), []),
        }
    };
    (0..lines.len()).array_combinations().map(place).collect()
}
