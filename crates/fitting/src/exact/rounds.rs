//! Bounded fitting, after ten Cate, Funk, Jung and Lutz (IJCAI 2023): each round asks a SAT solver
//! for a fitting concept within a bound on the size.
//!
//! Deviations: the product of the positive examples stands in for all of them, or else their outline does.
//! Examples join the formula only once a candidate gets them wrong, and then only what they
//! share with that base. After a fit the bound falls again, down to a proof, and a last phase
//! bounds the class names.

use itertools::Itertools;
use querent_ontology::{Effort, GaveUp, Graph, Product, ROOT, Stop};
use querent_solver::Satisfiability;
use rustc_hash::FxHashMap;

use super::Common;
use super::encoding::Encoding;
use crate::best::Best;
use crate::{Measure, Schedule};

/// How many misclassified examples are looked at, to choose one.
const CHOICE: usize = 40;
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
    current: Option<Round>,
}

/// One formula, for the bounds that it has room for.
struct Round {
    encoding: Encoding,
    /// At least what the positive examples share.
    base: Graph,
    /// By example: what it shares with the base.
    shared: FxHashMap<usize, Graph>,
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
        let (measure, mut effort) = (best.settings.measure, Effort::new(steps, stop));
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
            let mut round = match self.current.take() {
                Some(round) if round.encoding.existentials() >= room => round,
                _ => self.start(best, common, room, stop)?,
            };
            let (left, outcome) =
                (round.effort.left(), round.encoding.solve(measure, bound, conflicts));
            let has_given_up = matches!(outcome, Satisfiability::GaveUp);
            match outcome {
                Satisfiability::GaveUp => {}
                Satisfiability::Found(tree) => self.check(tree, &mut round, best)?,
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
            let spent = left - round.effort.left();
            self.current = Some(round);
            effort.spend(if has_given_up { usize::MAX } else { spent as usize })?;
        }
    }

    fn start(
        &self,
        best: &Best,
        common: Option<&Common>,
        room: usize,
        stop: &Stop,
    ) -> Result<Round, GaveUp> {
        let (sample, mut effort) = (best.sample, Effort::new(FORMULA, stop));
        let base = match common.filter(|common| common.depth() >= room) {
            Some(common) => common.graph.within(ROOT, room, &mut effort)?.0,
            None => Common::around(sample.model, &sample.signed(true), room, &mut effort)?.graph,
        };
        let mut round = Round {
            encoding: Encoding::new(&base, room, stop),
            base,
            shared: Default::default(),
            effort,
        };
        round.encoding.add_example(&round.base, true, &mut round.effort)?;
        self.hard.iter().try_for_each(|&example| round.add(best, example))?;
        Ok(round)
    }

    /// Offers a candidate that fits. Otherwise the formula gets an example that rules it out.
    fn check(&mut self, tree: Graph, round: &mut Round, best: &mut Best) -> Result<(), GaveUp> {
        let covered = best.sample.covered(&tree, &mut round.effort)?;
        let labels = best.sample.examples.iter().map(|&(_, label)| label);
        let wrong =
            labels.zip(&covered).positions(|(label, &is_covered)| label != is_covered).take(CHOICE);
        let mut shared = Vec::new();
        for example in wrong {
            shared.push((example, round.shared(best, example)?));
        }
        // A poor example takes few clauses, and a poor positive one rules out much.
        let merit =
            |(example, graph): &(usize, Graph)| (!best.sample.examples[*example].1, graph.size());
        let Some((wrong, graph)) = shared.into_iter().min_by_key(merit) else {
            return best.offer(tree, &mut round.effort);
        };
        self.hard.push(wrong);
        round.encoding.add_example(&graph, best.sample.examples[wrong].1, &mut round.effort)
    }
}

impl Round {
    fn add(&mut self, best: &Best, example: usize) -> Result<(), GaveUp> {
        let shared = self.shared(best, example)?;
        self.encoding.add_example(&shared, best.sample.examples[example].1, &mut self.effort)
    }

    /// Only what an example shares with the base matters, but that may take more nodes to say.
    fn shared(&mut self, best: &Best, example: usize) -> Result<Graph, GaveUp> {
        if let Some(graph) = self.shared.get(&example) {
            return Ok(graph.clone());
        }
        let (model, node) = (best.sample.model, best.sample.examples[example].0);
        let (depth, mut little) = (self.encoding.existentials(), self.effort.part(100_000));
        let shared = Product::of((&self.base, ROOT), (model, node), depth, &mut little);
        let shared = match shared.and_then(|product| product.graph.reduced(&mut little)) {
            Ok(shared) => shared,
            Err(GaveUp) => model.within(node, depth, &mut self.effort)?.0,
        };
        self.shared.insert(example, shared.clone());
        Ok(shared)
    }
}
