//! Large accurate concepts, from below: the product of some positive examples, taken in random
//! order as long as each adds accuracy. The idea is that of Muggleton and Feng's Golem.

use itertools::Itertools;
use querent_ontology::{Effort, GaveUp};
use querent_solver::Random;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::best::Best;
use crate::exact::{Common, witness};

/// The deepest product that is tried.
const DEPTH: usize = 8;
/// An attempt ends after this many examples in a row that do not help.
const PATIENCE: usize = 20;

/// Makes attempts until the effort is spent, or something fits.
pub fn generalise(best: &mut Best, random: &mut Random, effort: &mut Effort) -> Result<(), GaveUp> {
    let sample = best.sample;
    let mut order = sample.examples.iter().positions(|&(_, sign)| sign).collect_vec();
    while !best.fits() {
        order.shuffle(random);
        let first = sample.examples[order[0]].0;
        let mut common = Common::new(sample.model, first, random.random_range(1..=DEPTH), effort)?;
        let (mut covered, mut failures) = (sample.covered(&common.graph, effort)?, 0);
        for &example in &order[1..] {
            if covered[example] || failures >= PATIENCE && !best.settings.covers_positives {
                continue;
            }
            let wider = common.with(sample.model, sample.examples[example].0, effort)?;
            let now_covered = sample.covered(&wider.graph, effort)?;
            let helps =
                sample.confusion(&now_covered).errors() <= sample.confusion(&covered).errors();
            failures = if helps { 0 } else { failures + 1 };
            if helps || best.settings.covers_positives {
                (common, covered) = (wider, now_covered);
            }
        }
        let tree = witness(&common.graph, sample.model, sample.signed(false).collect(), effort)?;
        best.offer(tree, effort)?;
    }
    Ok(())
}
