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

use super::common::Common;
use super::encoding::{Encoding, SizeBound};
use crate::best::Best;
use crate::settings::Schedule;
use crate::size::{Measure, Rank};

/// How many misclassified examples are looked at, to choose one. Each look takes a product.
const EXAMPLES_COMPARED: usize = 40;
/// The steps for the product of one example with the base. Past them, the example is used as it is.
const SHARING_STEPS: u64 = 100_000;
/// The largest bound. The formula grows with its square.
const MAX_BOUND: usize = 256;
/// The most steps, of some tens of bytes each, that go into one formula.
const MAX_FORMULA_STEPS: u64 = 100_000_000;
/// What a conflict costs, in steps.
const CONFLICT_COST: u64 = 500;

/// What the rounds so far have found out.
#[derive(Default)]
pub struct Rounds {
    /// No concept fits whose primary size is less.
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

/// What the next round asks for.
struct Plan {
    bound: SizeBound,
    /// The existential restrictions that its formula should have room for.
    room: usize,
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
        let measure = best.settings.measure;
        let mut effort = Effort::new(steps, stop);
        let conflicts = u32::try_from(steps / CONFLICT_COST).unwrap_or(u32::MAX);
        while let Some(Plan { bound, room }) = self.plan(best) {
            if room > MAX_BOUND {
                return Err(GaveUp);
            }
            let mut round = match self.current.take() {
                Some(round) if round.encoding.existentials() >= room => round,
                _ => self.start(best, common, room, stop)?,
            };

            let left = round.effort.left();
            match round.encoding.solve(measure, bound, conflicts) {
                Satisfiability::Found(tree) => self.check(tree, &mut round, best)?,
                Satisfiability::Impossible if bound.names.is_some() => break,
                Satisfiability::Impossible => self.rule_out(bound.primary, measure),
                Satisfiability::GaveUp => {
                    self.current = Some(round);
                    return Err(GaveUp);
                }
            }
            let spent = left - round.effort.left();
            self.current = Some(round);
            effort.spend(spent as usize)?;
        }
        Ok(())
    }

    /// `None` if nothing can be smaller than `best`.
    fn plan(&self, best: &Best) -> Option<Plan> {
        let next = match best.settings.schedule {
            Schedule::Doubling if self.floor > 0 => self.floor.next_power_of_two(),
            _ => self.floor,
        };
        let plan = |primary, names, room| Plan { bound: SizeBound { primary, names }, room };
        if !best.fits() {
            return Some(plan(next, None, next));
        }
        let Rank { primary, names } = best.rank();
        if primary > self.floor {
            return Some(plan(next.min(primary - 1), None, next.min(primary)));
        }
        let fewer_names = names.checked_sub(1)?;
        Some(plan(primary, Some(fewer_names), primary))
    }

    fn rule_out(&mut self, size: usize, measure: Measure) {
        let unit = match measure {
            Measure::Total => "symbols",
            Measure::Existentials => "existential restrictions",
        };
        tracing::info!("nothing fits with at most {size} {unit}");
        self.floor = size + 1;
    }

    /// A new formula, with the base and the hard examples.
    fn start(
        &self,
        best: &Best,
        common: Option<&Common>,
        room: usize,
        stop: &Stop,
    ) -> Result<Round, GaveUp> {
        let sample = best.sample;
        let mut effort = Effort::new(MAX_FORMULA_STEPS, stop);
        let base = match common.filter(|common| common.depth() >= room) {
            Some(common) => {
                let (graph, _) = common.graph.within(ROOT, room, &mut effort)?;
                graph
            }
            None => Common::around(sample.model, &sample.signed(true), room, &mut effort)?.graph,
        };
        let mut round = Round {
            encoding: Encoding::new(&base, room, stop),
            base,
            shared: Default::default(),
            effort,
        };
        round.encoding.add_example(&round.base, true, &mut round.effort)?;
        for &example in &self.hard {
            round.add(best, example)?;
        }
        Ok(round)
    }

    /// Offers a candidate that fits. Otherwise the formula gets an example that rules it out.
    fn check(&mut self, tree: Graph, round: &mut Round, best: &mut Best) -> Result<(), GaveUp> {
        let covered = best.sample.covered(&tree, &mut round.effort)?;
        let outcomes = best.sample.signs().zip(covered);
        let wrong = outcomes.positions(|(label, is_covered)| label != is_covered);
        let mut shared = Vec::new();
        for example in wrong.take(EXAMPLES_COMPARED) {
            shared.push((example, round.shared(best, example)?));
        }

        // A poor example takes few clauses, and a poor positive one rules out much.
        let poorest = shared
            .into_iter()
            .min_by_key(|(example, graph)| (!best.sample.is_positive(*example), graph.size()));
        let Some((example, graph)) = poorest else {
            return best.offer(tree, &mut round.effort);
        };
        self.hard.push(example);
        round.encoding.add_example(&graph, best.sample.is_positive(example), &mut round.effort)
    }
}

impl Round {
    fn add(&mut self, best: &Best, example: usize) -> Result<(), GaveUp> {
        let shared = self.shared(best, example)?;
        self.encoding.add_example(&shared, best.sample.is_positive(example), &mut self.effort)
    }

    /// Only what an example shares with the base matters, but that may take more nodes to say.
    fn shared(&mut self, best: &Best, example: usize) -> Result<Graph, GaveUp> {
        if let Some(graph) = self.shared.get(&example) {
            return Ok(graph.clone());
        }
        let model = best.sample.model;
        let (node, _) = best.sample.examples[example];
        let depth = self.encoding.existentials();
        let mut little = self.effort.part(SHARING_STEPS);
        let shared = Product::of((&self.base, ROOT), (model, node), depth, &mut little);
        let shared = match shared.and_then(|product| product.graph.reduced(&mut little)) {
            Ok(shared) => shared,
            Err(GaveUp) => {
                let (whole, _) = model.within(node, depth, &mut self.effort)?;
                whole
            }
        };
        self.shared.insert(example, shared.clone());
        Ok(shared)
    }
}
