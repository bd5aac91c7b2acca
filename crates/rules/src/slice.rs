//! Boxes of variables, which may move with a rule's ranges.

use itertools::Itertools;
use querent_vocabulary::{VarId, Vocabulary};

/// The elements of an array at every combination of some positions, row by row.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slice {
    /// The array's number.
    pub array: usize,
    /// One for each axis.
    pub spans: Vec<Span>,
}

/// Positions on one axis.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The range whose number is added to each offset.
    pub range: Option<usize>,
    /// Ascending.
    pub offsets: Vec<i64>,
}

impl Span {
    /// The positions, given a number for each range.
    pub fn positions(&self, binding: &[i64]) -> impl Iterator<Item = i64> + Clone {
        let origin = self.range.map_or(0, |range| binding[range]);
        self.offsets.iter().map(move |offset| origin + offset)
    }

    pub(crate) fn shift(&mut self, steps: i64) {
        for offset in &mut self.offsets {
            *offset += steps;
        }
    }

    /// Whether there is no gap in it.
    pub fn is_unbroken(&self) -> bool {
        self.offsets.windows(2).all(|pair| pair[0] + 1 == pair[1])
    }
}

impl Slice {
    /// Just this variable.
    pub fn of(vocabulary: &Vocabulary, variable: VarId) -> Self {
        let span = |&index: &usize| Span { range: None, offsets: vec![index as i64] };
        let spans = vocabulary.indices(variable).iter().map(span).collect();
        Self { array: vocabulary.array_of(variable), spans }
    }

    /// Few slices that have just these `variables`, in this order.
    pub fn covering(vocabulary: &Vocabulary, variables: &[VarId]) -> Vec<Self> {
        let by_array =
            variables.chunk_by(|&x, &y| vocabulary.array_of(x) == vocabulary.array_of(y));
        by_array.flat_map(|part| split(vocabulary, part, 0)).collect()
    }

    /// Row by row.
    pub fn variables(&self, vocabulary: &Vocabulary, binding: &[i64]) -> Vec<VarId> {
        let array = &vocabulary.arrays()[self.array];
        let axes = self.spans.iter().map(|span| span.positions(binding).map(|it| it as usize));
        axes.multi_cartesian_product().map(|indices| array.element(&indices)).collect()
    }

    /// Where it is for one combination of the ranges.
    pub fn at(&self, binding: &[i64]) -> Self {
        let span = |span: &Span| Span { range: None, offsets: span.positions(binding).collect() };
        Self { array: self.array, spans: self.spans.iter().map(span).collect() }
    }

    /// A slice for each of its variables.
    pub fn cells(&self) -> Vec<Self> {
        let singles = |span: &'_ Span| {
            span.offsets
                .iter()
                .map(|&offset| Span { range: span.range, offsets: vec![offset] })
                .collect_vec()
        };
        let all = self.spans.iter().map(singles).multi_cartesian_product();
        all.map(|spans| Self { array: self.array, spans }).collect()
    }

    /// The same, `steps` further along `axis`.
    pub fn moved(&self, axis: usize, steps: i64) -> Self {
        let mut moved = self.clone();
        moved.spans[axis].shift(steps);
        moved
    }

    /// The axes on which it has more than one position.
    pub fn spanned(&self) -> Vec<usize> {
        self.spans.iter().positions(|span| span.offsets.len() > 1).collect()
    }
}

/// The variables of each slice, one after the other.
pub fn variables(slices: &[Slice], vocabulary: &Vocabulary, binding: &[i64]) -> Vec<VarId> {
    slices.iter().flat_map(|slice| slice.variables(vocabulary, binding)).collect()
}

/// Splits variables of one array along the leading axes, until each part is a box.
fn split(vocabulary: &Vocabulary, variables: &[VarId], axis: usize) -> Vec<Slice> {
    let array = vocabulary.array_of(variables[0]);
    let axes = vocabulary.indices(variables[0]).len();
    let span = |axis: usize| {
        let indices = variables.iter().map(|&it| vocabulary.indices(it)[axis] as i64);
        Span { range: None, offsets: indices.sorted().dedup().collect() }
    };
    let hull = Slice { array, spans: (0..axes).map(span).collect() };
    let size = hull.spans.iter().fold(1usize, |size, span| size.saturating_mul(span.offsets.len()));
    if size == variables.len() && variables.is_sorted_by(|x, y| x < y) {
        return vec![hull];
    }
    if axis == axes {
        return variables.iter().map(|&variable| Slice::of(vocabulary, variable)).collect();
    }
    let parts =
        variables.chunk_by(|&x, &y| vocabulary.indices(x)[axis] == vocabulary.indices(y)[axis]);
    parts.flat_map(|part| split(vocabulary, part, axis + 1)).collect()
}
