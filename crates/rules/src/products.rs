//! Writes a set of tuples as few Cartesian products.

use std::collections::BTreeMap;

use itertools::Itertools;

/// The most exceptions that a product may have. With more, several rules read better.
const MAX_EXCEPTIONS: usize = 3;
/// A product has at least this many members for each exception.
const MEMBERS_PER_EXCEPTION: usize = 6;

/// Every combination of some numbers for each coordinate.
#[derive(Clone, Debug)]
pub struct Product {
    pub numbers: Vec<Vec<i64>>,
    /// Two coordinates, of which the first is below the second.
    pub ordered: Option<[usize; 2]>,
    pub exceptions: Vec<Vec<i64>>,
}

impl Product {
    pub fn of_one(tuple: &[i64]) -> Self {
        Self::plain(tuple.iter().map(|&number| vec![number]).collect())
    }

    /// Its combinations, if it has no order and no exceptions.
    pub fn tuples(&self) -> impl Iterator<Item = Vec<i64>> {
        self.numbers.iter().map(|numbers| numbers.iter().copied()).multi_cartesian_product()
    }

    pub fn size(&self) -> usize {
        self.numbers.iter().fold(1, |size, numbers| size.saturating_mul(numbers.len()))
    }

    fn plain(numbers: Vec<Vec<i64>>) -> Self {
        Self { numbers, ordered: None, exceptions: Vec::new() }
    }

    /// The smallest product that has all of `tuples`.
    fn hull(tuples: &[Vec<i64>]) -> Self {
        let numbers =
            |coordinate: usize| tuples.iter().map(|it| it[coordinate]).sorted().dedup().collect();
        Self::plain((0..tuples[0].len()).map(numbers).collect())
    }
}

/// `tuples` are ascending, and all different. Two coordinates that are `twins` may be ordered.
pub fn products(tuples: &[Vec<i64>], twins: Option<[usize; 2]>) -> Vec<Product> {
    let hull = Product::hull(tuples);
    let missing = hull.size() - tuples.len();
    if missing == 0 {
        return vec![hull];
    }
    if let Some(twins) = twins
        && let Some(triangle) = triangle(tuples, &hull, twins)
    {
        return vec![triangle];
    }
    if missing <= MAX_EXCEPTIONS.min(tuples.len() / MEMBERS_PER_EXCEPTION) {
        let exceptions =
            hull.tuples().filter(|tuple| tuples.binary_search(tuple).is_err()).collect();
        return vec![Product { exceptions, ..hull }];
    }

    let forwards = by_first(tuples);
    let reversed = tuples.iter().map(|tuple| tuple.iter().copied().rev().collect_vec());
    let mut backwards = by_first(&reversed.sorted().collect_vec());
    for numbers in &mut backwards {
        numbers.reverse();
    }
    let fewer = if backwards.len() < forwards.len() { backwards } else { forwards };
    fewer.into_iter().map(Product::plain).collect()
}

/// The product with each two positions once, if that is what `tuples` are.
fn triangle(tuples: &[Vec<i64>], hull: &Product, [first, second]: [usize; 2]) -> Option<Product> {
    let positions =
        hull.numbers[first].iter().merge(&hull.numbers[second]).copied().dedup().collect_vec();
    let others = hull.size() / hull.numbers[first].len() / hull.numbers[second].len();
    let size = others.saturating_mul(positions.len() * (positions.len() - 1) / 2);
    if size != tuples.len() || tuples.iter().any(|tuple| tuple[first] >= tuple[second]) {
        return None;
    }
    let mut triangle = Product { ordered: Some([first, second]), ..hull.clone() };
    triangle.numbers[first] = positions.clone();
    triangle.numbers[second] = positions;
    Some(triangle)
}

/// Joins the first coordinates that have the same rests.
fn by_first(tuples: &[Vec<i64>]) -> Vec<Vec<Vec<i64>>> {
    if tuples[0].is_empty() {
        return vec![Vec::new()];
    }
    let mut firsts_by_rests = BTreeMap::<Vec<Vec<i64>>, Vec<i64>>::new();
    for same in tuples.chunk_by(|a, b| a[0] == b[0]) {
        let rests = same.iter().map(|tuple| tuple[1..].to_vec()).collect();
        firsts_by_rests.entry(rests).or_default().push(same[0][0]);
    }
    let mut products = Vec::new();
    for (rests, firsts) in firsts_by_rests {
        for rest in by_first(&rests) {
            products.push([vec![firsts.clone()], rest].concat());
        }
    }
    products
}
