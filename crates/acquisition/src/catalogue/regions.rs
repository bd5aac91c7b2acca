//! The ways to cut an array into like parts: rows, weeks, sliding windows and blocks.

use itertools::Itertools;
use querent_vocabulary::layout::WEEK;
use querent_vocabulary::{Array, Layout, VarId};

use super::priors::{cut, extent};

/// The longest sliding window. It is a week.
const LONGEST_WINDOW: usize = WEEK;
/// The largest block, as in a Sudoku of 25 by 25.
const LARGEST_BLOCK: usize = 5;
/// The combinations of cuts that are looked at. With many axes, only lines and the whole are worth it.
const MOST_COMBINATIONS: usize = 20_000;

/// A way to cut one axis.
#[derive(Clone, Debug)]
pub struct Cut {
    pub kind: CutKind,
    /// The positions in each part.
    pub parts: Vec<Vec<usize>>,
    /// How often rules are about such parts, next to single positions and the whole axis.
    plausibility: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CutKind {
    Each,
    Whole,
    /// Weeks, weekends, or weekdays.
    Calendar,
    Windows,
    Blocks,
}

/// A cut for each axis of an array.
#[derive(Clone, Debug)]
pub struct Partition {
    pub cuts: Vec<Cut>,
    pub plausibility: f32,
}

/// One part of a [`Partition`].
pub struct Region<'a> {
    /// By axis: which part of its cut.
    pub coordinates: Vec<usize>,
    /// By axis.
    pub positions: Vec<&'a [usize]>,
}

impl Cut {
    /// The positions in each part.
    pub fn width(&self) -> usize {
        self.parts[0].len()
    }

    /// Whether it takes single positions, or the whole axis.
    pub fn is_plain(&self) -> bool {
        matches!(self.kind, CutKind::Each | CutKind::Whole)
    }
}

impl Partition {
    /// All that have more than one variable in a part. At most one axis is cut in a special way,
    /// except that two may be cut into blocks.
    pub fn all(array: &Array, layout: &Layout) -> Vec<Self> {
        let shape = &array.declaration.shape;
        let by_axis = (0..shape.len()).map(|axis| cuts(shape, axis, layout));
        let is_simple = |cuts: &Vec<Cut>| {
            let special =
                cuts.iter().filter(|cut| !cut.is_plain()).map(|cut| cut.kind).collect_vec();
            let has_parts = cuts.iter().any(|cut| cut.width() > 1);
            has_parts && (special.len() <= 1 || special == [CutKind::Blocks; 2])
        };
        let simple = by_axis.multi_cartesian_product().take(MOST_COMBINATIONS).filter(is_simple);
        simple.map(|cuts| Self { plausibility: plausibility(&cuts, layout), cuts }).collect()
    }

    pub fn regions(&self) -> impl Iterator<Item = Region<'_>> {
        let all = self.cuts.iter().map(|cut| 0..cut.parts.len()).multi_cartesian_product();
        all.map(|coordinates| {
            let parts = self.cuts.iter().zip(&coordinates);
            let positions = parts.map(|(cut, &part)| cut.parts[part].as_slice()).collect();
            Region { coordinates, positions }
        })
    }

    pub fn region_count(&self) -> usize {
        self.cuts.iter().map(|cut| cut.parts.len()).product()
    }

    /// The variables in each region.
    pub fn region_size(&self) -> usize {
        self.cuts.iter().map(|cut| cut.width()).product()
    }

    /// Whether a region has several positions on `axis`.
    pub fn spans(&self, axis: usize) -> bool {
        self.cuts[axis].width() > 1
    }

    /// How many regions a variable is in.
    pub fn overlap(&self) -> f32 {
        let windows = self.cuts.iter().find(|cut| cut.kind == CutKind::Windows);
        windows.map_or(1.0, |cut| cut.width() as f32)
    }
}

impl Region<'_> {
    /// Row by row.
    pub fn variables(&self, array: &Array) -> Vec<VarId> {
        elements(array, &self.positions)
    }

    /// Its variables in each of some `stretches` of `axis`.
    pub fn units(&self, array: &Array, axis: usize, stretches: &[Vec<usize>]) -> Vec<Vec<VarId>> {
        let unit = |stretch: &Vec<usize>| {
            let mut positions = self.positions.clone();
            positions[axis] = stretch;
            elements(array, &positions)
        };
        stretches.iter().map(unit).collect()
    }
}

/// The positions in each stretch of `length` from one of `starts`.
pub fn stretches(starts: impl IntoIterator<Item = usize>, length: usize) -> Vec<Vec<usize>> {
    starts.into_iter().map(|start| (start..start + length).collect()).collect()
}

fn elements(array: &Array, positions: &[&[usize]]) -> Vec<VarId> {
    let all = positions.iter().map(|axis| axis.iter().copied()).multi_cartesian_product();
    all.map(|indices| array.element(&indices)).collect()
}

fn cuts(shape: &[usize], axis: usize, layout: &Layout) -> Vec<Cut> {
    let length = shape[axis];
    let mut cuts = Vec::new();
    let mut add = |kind, parts: Vec<Vec<usize>>, plausibility| {
        if !parts.is_empty() && cuts.iter().all(|cut: &Cut| cut.parts != parts) {
            cuts.push(Cut { kind, parts, plausibility });
        }
    };
    add(CutKind::Each, stretches(0..length, 1), cut::PLAIN);
    add(CutKind::Whole, stretches([0], length), cut::PLAIN);
    if !layout.is_ordered(axis) {
        return cuts;
    }
    if let Some(days) = layout.days.filter(|days| days.axis == axis && days.count >= WEEK) {
        let (weekend, weekdays) = (0..length).partition(|&day| days.is_weekend(day));
        add(CutKind::Calendar, stretches(days.weeks(), WEEK), cut::WEEKS);
        add(CutKind::Calendar, stretches(days.starts(0, WEEK), WEEK), cut::WEEKS_FROM_MONDAY);
        add(CutKind::Calendar, vec![weekend], cut::ALL_WEEKENDS);
        add(CutKind::Calendar, stretches(days.weekends(), 2), cut::EACH_WEEKEND);
        add(CutKind::Calendar, vec![weekdays], cut::ALL_WEEKDAYS);
    }
    for size in (2..=LARGEST_BLOCK).filter(|&size| length.is_multiple_of(size)) {
        let plausibility =
            if size * size == length { cut::SQUARE_BLOCKS } else { cut::OTHER_BLOCKS };
        add(CutKind::Blocks, stretches((0..length).step_by(size), size), plausibility);
    }
    for size in 2..=LONGEST_WINDOW.min(length - 1) {
        let is_natural = shape.len() == 1 || size == WEEK;
        let plausibility = if is_natural { cut::NATURAL_WINDOWS } else { cut::OTHER_WINDOWS };
        add(CutKind::Windows, stretches(0..=length - size, size), plausibility);
    }
    cuts
}

fn plausibility(cuts: &[Cut], layout: &Layout) -> f32 {
    let spanned = (0..cuts.len()).filter(|&axis| cuts[axis].width() > 1).collect_vec();
    let are_blocks = cuts.iter().all(|cut| cut.kind == CutKind::Blocks);
    let by_extent = if layout.values_are_people {
        let spans_days = layout.days.is_none_or(|days| spanned.contains(&days.axis));
        if spanned.len() == cuts.len() && spans_days {
            extent::WHOLE_LOAD
        } else {
            extent::PART_OF_A_LOAD
        }
    } else if spanned.len() == 1 {
        extent::LINE
    } else if layout.people.is_some() {
        extent::ACROSS_PEOPLE
    } else if are_blocks {
        extent::BLOCKS_ON_ALL_AXES
    } else {
        extent::OTHER
    };
    cuts.iter().map(|cut| cut.plausibility).product::<f32>() * by_extent
}
