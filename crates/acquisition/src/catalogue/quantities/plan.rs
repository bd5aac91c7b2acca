//! Quantities of one kind before they are built, since a large problem has no room for most of them.

use std::ops::RangeInclusive;

use itertools::Itertools;
use querent_vocabulary::{Layout, Of, Quantity, Units, Value, VarId, Vocabulary};

use crate::catalogue::measure::is_numeric;
use crate::catalogue::priors::values as plausibility;

/// With more values than this, they are numbers to calculate with, and are not counted one by one.
const MOST_NUMBERS: usize = 30;
/// The sizes of a domain in which a rule may be about just two values. In a smaller one, that is
/// a rule about the third.
const SIZES_WITH_PAIRS: RangeInclusive<usize> = 4..=5;

pub struct Plan<'a> {
    pub plausibility: f32,
    /// How many places it has.
    pub places: usize,
    /// The variables at each.
    pub size: usize,
    /// How many places a variable is in.
    pub overlap: f32,
    /// Each place gets a quantity for each of these. They are limited alike, or asked together.
    pub variants: Vec<Vec<Value>>,
    pub build: Box<dyn Fn() -> Vec<Placed> + 'a>,
}

/// The quantity at one place of a plan, without values.
pub struct Placed {
    pub coordinates: Vec<usize>,
    pub quantity: Quantity,
}

/// Sets of values that are alike, and how plausible a rule about them is.
#[derive(Clone)]
pub struct Counted {
    pub sets: Vec<Vec<Value>>,
    pub plausibility: f32,
}

impl Plan<'_> {
    pub fn quantities(&self) -> usize {
        self.places * self.variants.len()
    }

    /// Counts and sums on each of some `sets` of variables, which have one size and one domain.
    pub fn totals(vocabulary: &Vocabulary, sets: &[Vec<VarId>], plausibility: f32) -> Vec<Self> {
        let first = sets[0][0];
        let mut plans = Vec::new();
        for values in Counted::all(vocabulary, first, &Layout::default()) {
            plans.push(Self::on_each(sets.to_vec(), Of::Count, values.times(plausibility)));
        }
        if is_summable(vocabulary, first) {
            plans.push(Self::on_each(sets.to_vec(), Of::Sum, Counted::nothing(plausibility)));
        }
        plans
    }

    fn on_each(sets: Vec<Vec<VarId>>, of: Of, values: Counted) -> Self {
        let place = move |(number, set): (usize, &Vec<VarId>)| Placed {
            coordinates: vec![number],
            quantity: Quantity::new(of, Units::singles(set.iter().copied()), []),
        };
        Self {
            plausibility: values.plausibility,
            places: sets.len(),
            size: sets[0].len(),
            overlap: 1.0,
            variants: values.sets,
            build: Box::new(move || sets.iter().enumerate().map(place).collect()),
        }
    }
}

impl Counted {
    /// The values that rules count. Codes for duties have a rule each; names and numbers share one.
    pub fn all(vocabulary: &Vocabulary, variable: VarId, layout: &Layout) -> Vec<Self> {
        let domain = vocabulary.domain(variable);
        let values = domain.values();
        if let [_, on] = *values
            && layout.idle.is_none()
        {
            return vec![Self::one(vec![on], plausibility::EACH_LABEL)];
        }

        let busy = values.iter().copied().filter(|&value| Some(value) != layout.idle).collect_vec();
        let each = busy.iter().map(|&value| vec![value]);
        let are_few = values.len() <= MOST_NUMBERS;
        let mut all = Vec::new();
        if layout.people.is_some() && are_few {
            all.extend(each.map(|duty| Self::one(duty, plausibility::EACH_LABEL)));
        } else if domain.is_labelled() {
            all.push(Self { sets: each.collect(), plausibility: plausibility::EACH_LABEL });
        } else if are_few {
            all.push(Self { sets: each.collect(), plausibility: plausibility::EACH_NUMBER });
        }
        if layout.idle.is_some() && busy.len() > 1 {
            all.push(Self::one(busy.clone(), plausibility::ALL_WORK));
        }
        if SIZES_WITH_PAIRS.contains(&values.len()) && !layout.values_are_people {
            let pairs = busy.into_iter().combinations(2);
            all.extend(pairs.map(|pair| Self::one(pair, plausibility::TWO_TOGETHER)));
        }
        all.retain(|counted| !counted.sets.is_empty());
        all
    }

    pub fn one(set: Vec<Value>, plausibility: f32) -> Self {
        Self { sets: vec![set], plausibility }
    }

    /// For a quantity that takes no values.
    pub fn nothing(plausibility: f32) -> Self {
        Self::one(Vec::new(), plausibility)
    }

    pub fn times(self, factor: f32) -> Self {
        Self { plausibility: self.plausibility * factor, ..self }
    }
}

/// Whether a sum says something that a count does not.
pub fn is_summable(vocabulary: &Vocabulary, variable: VarId) -> bool {
    is_numeric(vocabulary, variable) && vocabulary.domain(variable).values() != [0, 1]
}
