//! Finds the loops in a list of constraints: those that differ only by a shift of all their indices.

use std::collections::BTreeMap;

use itertools::Itertools;
use querent_vocabulary::{Binary, Expr, Network, VarId, Vocabulary, cover_by_cliques};

use crate::division::portable;

/// What is said of some variables.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    AllDifferent,
    /// Its slots count the variables.
    Holds(Expr),
}

/// An index: that of a loop plus an offset, or else the offset alone.
pub type Index = (Option<usize>, i64);

/// One claim, for each combination of the values of some loops.
pub struct Family {
    pub claim: Claim,
    pub loops: Vec<Vec<i64>>,
    /// Each an array, and its indices.
    pub variables: Vec<(usize, Vec<Index>)>,
}

/// By claim and by the variables' places relative to the first: the indices of each first one.
type Shapes = BTreeMap<(Claim, Vec<(usize, Vec<i64>)>), Vec<Vec<i64>>>;

pub fn families(network: &Network, vocabulary: &Vocabulary) -> Vec<Family> {
    let (mut differences, mut claims) = (Vec::new(), Vec::new());
    for condition in network.conditions() {
        if let Expr::Binary(Binary::NotEqual, left, right) = condition
            && let (&Expr::Slot(x), &Expr::Slot(y)) = (&**left, &**right)
            && x != y
        {
            differences.push([VarId(x.min(y)), VarId(x.max(y))]);
        } else {
            let (condition, slots) = (portable(condition, vocabulary), condition.slots());
            claims.push((
                Claim::Holds(condition.over(&slots)),
                slots.into_iter().map(VarId).collect_vec(),
            ));
        }
    }
    let differ = Claim::Holds(Expr::binary(Binary::NotEqual, Expr::Slot(0), Expr::Slot(1)));
    let cliques = cover_by_cliques(&differences, &[]).into_iter();
    claims.extend(
        cliques.map(|it| (if it.len() > 2 { Claim::AllDifferent } else { differ.clone() }, it)),
    );

    let mut shapes = Shapes::new();
    for (claim, variables) in claims {
        let indices =
            |variable| vocabulary.indices(variable).iter().map(|&index| index as i64).collect_vec();
        let first = indices(variables[0]);
        let place = |&variable: &VarId| {
            let mut place = indices(variable);
            if place.len() == first.len() {
                place.iter_mut().zip(&first).for_each(|(index, origin)| *index -= origin);
            }
            (vocabulary.array_of(variable), place)
        };
        shapes.entry((claim, variables.iter().map(place).collect())).or_default().push(first);
    }
    let blocks = shapes.into_iter().flat_map(|((claim, places), mut firsts)| {
        firsts.sort();
        firsts.dedup();
        products(&firsts).into_iter().map(move |block| Family::new(claim.clone(), &places, block))
    });
    blocks.collect()
}

/// Sorted tuples as a union of Cartesian products.
fn products(tuples: &[Vec<i64>]) -> Vec<Vec<Vec<i64>>> {
    if tuples[0].is_empty() {
        return vec![Vec::new()];
    }
    let mut heads = BTreeMap::<Vec<Vec<i64>>, Vec<i64>>::new();
    for same in tuples.chunk_by(|a, b| a[0] == b[0]) {
        heads
            .entry(same.iter().map(|tuple| tuple[1..].to_vec()).collect())
            .or_default()
            .push(same[0][0]);
    }
    let with_heads = |(tails, heads): (Vec<_>, Vec<_>)| {
        products(&tails).into_iter().map(move |rest| [vec![heads.clone()], rest].concat())
    };
    heads.into_iter().flat_map(with_heads).collect()
}

impl Family {
    fn new(claim: Claim, places: &[(usize, Vec<i64>)], block: Vec<Vec<i64>>) -> Self {
        let index = |(axis, &offset): (usize, &i64)| match &block[axis][..] {
            [only] => (None, only + offset),
            _ => (Some(block[..axis].iter().filter(|values| values.len() > 1).count()), offset),
        };
        let variables = places.iter().map(|(array, place)| match place.len() == block.len() {
            true => (*array, place.iter().enumerate().map(index).collect()),
            false => (*array, place.iter().map(|&index| (None, index)).collect()),
        });
        let variables = variables.collect();
        Self {
            claim,
            loops: block.into_iter().filter(|values| values.len() > 1).collect(),
            variables,
        }
    }

    /// If the variables fill a box of one array, in order: that, and the box's first and last indices.
    pub fn as_box(&self) -> Option<(usize, &[Index], &[Index])> {
        let ((array, first), (_, last)) = (self.variables.first()?, self.variables.last()?);
        let ranges =
            first.iter().zip(last).map(|(from, to)| (from.1..=to.1).map(|offset| (from.0, offset)));
        let filled = ranges.multi_cartesian_product().map(|indices| (*array, indices));
        filled.eq(self.variables.iter().cloned()).then_some((*array, first, last))
    }
}
