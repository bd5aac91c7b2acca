//! Bounded fitting, after ten Cate, Funk, Jung and Lutz (IJCAI 2023): each round asks a SAT solver
//! for a fitting concept within a bound on the size.
//!
//! Deviations: the product of the positive examples stands in for all of them, where it is known.
//! Other examples join the formula only once a candidate gets them wrong, and then only what they
//! share with that product. After a fit the bound falls again, down to a proof, and a last phase
//! bounds the class names.

use querent_ontology::{Effort, GaveUp, Graph, Product, ROOT, Stop};
use querent_solver::Satisfiability;

use super::Common;
use super::encoding::Encoding;
use crate::best::Best;
use crate::{Measure, Schedule};

/// The largest bound. The formula grows with its square.
const LARGEST: usize = 256;
/// The most steps, of some tens of bytes each, that go into one formula.
const FORMULA: u64 = 100_000_000;
/// What a conflict costs, in steps.
const CONFLICT: u64 = 500;

#[derive(Default)]
pub struct Rounds {
    /// No concept fits whose rank starts with less.
    pub floor: usize,
    /// The examples that a candidate has got wrong, by their index.
    hard: Vec<usize>,
}

/// One formula, for the bounds that it has room for.
struct Round {
    encoding: Encoding,
    /// A positive example, or all of them.
    base: Graph,
    effort: Effort,
}

impl Rounds {
    /// Goes on until `best` is the smallest fit.
    pub fn run(
        &mut self,
        best: &mut Best,
        common: Option<&Common>,
        steps: u64,
        stop: &Stop,
    ) -> Result<(), GaveUp> {
        let (measure, mut current) = (best.settings.measure, None::<Round>);
        let conflicts = u32::try_from(steps / CONFLICT).unwrap_or(u32::MAX);
        loop {
            let ceiling = best.fits().then(|| measure.rank(best.size));
            let next = match (best.settings.schedule, self.floor) {
                (Schedule::Doubling, 1..) => self.floor.next_power_of_two(),
                _ => self.floor,
            };
            let (room, bound) = match ceiling {
                None => (next, (next, None)),
                Some((size, _)) if size > self.floor => {
                    (next.min(size), (next.min(size - 1), None))
                }
                Some((_, 0)) => return Ok(()),
                Some((size, names)) => (size, (size, Some(names - 1))),
            };
            if room > LARGEST {
                return Err(GaveUp);
            }
            let round = match &mut current {
                Some(round) if round.encoding.existentials() >= room => round,
                _ => current.insert(self.start(best, common, room, steps, stop)?),
            };
            match round.encoding.solve(measure, bound, conflicts) {
                Satisfiability::GaveUp => return Err(GaveUp),
                Satisfiability::Found(tree) => self.check(tree, round, best)?,
                Satisfiability::Impossible if bound.1.is_some() => return Ok(()),
                Satisfiability::Impossible => {
                    let unit = if measure == Measure::Total {
                        "symbols"
                    } else {
                        "existential restrictions"
                    };
                    tracing::info!("nothing fits with at most {} {unit}", bound.0);
                    self.floor = bound.0 + 1;
                }
            }
        }
    }

    fn start(
        &self,
        best: &Best,
        common: Option<&Common>,
        room: usize,
        steps: u64,
        stop: &Stop,
    ) -> Result<Round, GaveUp> {
        let (sample, mut effort) = (best.sample, Effort::new(steps.min(FORMULA), stop));
        let base = match common.filter(|common| common.depth() >= room) {
            Some(common) => common.graph.within(ROOT, room, &mut effort)?.0,
            None => {
                Common::of_all(sample.model, sample.signed(true).take(1), room, &mut effort)?.graph
            }
        };
        let mut round = Round { encoding: Encoding::new(&base, room, stop), base, effort };
        round.encoding.add_example(&round.base, true, &mut round.effort)?;
        self.hard.iter().try_for_each(|&example| round.add(best, example))?;
        Ok(round)
    }

    /// Offers a candidate that fits. Otherwise the formula gets an example that rules it out.
    fn check(&mut self, tree: Graph, round: &mut Round, best: &mut Best) -> Result<(), GaveUp> {
        let covered = best.sample.covered(&tree, &mut round.effort)?;
        let labels = best.sample.examples.iter().map(|&(_, label)| label);
        let Some(wrong) = labels.zip(&covered).position(|(label, &is_covered)| label != is_covered)
        else {
            return best.offer(tree, &mut round.effort);
        };
        self.hard.push(wrong);
        round.add(best, wrong)
    }
}

impl Round {
    fn add(&mut self, best: &Best, example: usize) -> Result<(), GaveUp> {
        let Self { encoding, base, effort } = self;
        let (model, (node, is_positive)) = (best.sample.model, best.sample.examples[example]);
        let depth = encoding.existentials();
        // Only what an example shares with the base matters, but that may take more nodes to say.
        let mut little = effort.part(50_000);
        let shared = Product::of((base, ROOT), (model, node), depth, &mut little);
        let shared = match shared.and_then(|product| product.graph.reduced(&mut little)) {
            Ok(shared) => shared,
            Err(GaveUp) => model.within(node, depth, effort)?.0,
        };
        encoding.add_example(&shared, is_positive, effort)
    }
}
