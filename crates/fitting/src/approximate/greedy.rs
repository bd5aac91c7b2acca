//! Grows a concept from ⊤, always by the path that gains the most for its length, as Quinlan's FOIL
//! does with literals. This reaches large concepts at once, and proves nothing.

use querent_ontology::{ClassId, Effort, GaveUp, Graph, Node, ROOT, Role, Simulation, Stop};
use querent_solver::Random;
use rand::RngExt;

use crate::best::Best;
use crate::fan::{self, End, Fan};
use crate::sample::Sample;

/// What an attempt costs beyond the steps that it counts.
const ATTEMPT_COST: u64 = 10_000;
/// What a path costs beside its edges, so that a class alone is cheap but not free.
const PATH_COST: f64 = 0.2;
/// When no path helps, longer ones are tried: by so many more edges, in this order.
const EXTRA_REACH: [usize; 3] = [0, 2, 4];

/// The strategy that finds the smallest fit most often: it keeps every positive example.
const STRICT: Strategy = Strategy { keeps: 1.0, reach: 2, noise: 0.0 };

// The ranges that random strategies are drawn from. They are tuned, and only vary the attempts.

/// The square of a number below this is the share of positive examples that a path may lose. So
/// most attempts lose few, and none loses half.
const MAX_ROOT_OF_LOSS: f64 = 0.7;
const MAX_REACH: usize = 4;
const MAX_NOISE: f64 = 0.8;

/// Makes one attempt with the [`STRICT`] strategy.
pub fn grow_strictly(
    best: &mut Best,
    random: &mut Random,
    effort: &mut Effort,
) -> Result<(), GaveUp> {
    Attempt::new(best.sample, STRICT, random).run(best, effort)
}

/// Makes random attempts of `steps` in all, and gives none more than half of them.
pub fn grow(best: &mut Best, random: &mut Random, steps: u64, stop: &Stop) {
    let mut left = steps;
    while left > 0 && !stop() {
        let is_strict = best.settings.covers_positives || best.fits();
        let strategy = Strategy::random(is_strict, random);
        let allowed = left.min(steps / 2);
        let mut effort = Effort::new(allowed, stop);
        Attempt::new(best.sample, strategy, random).run(best, &mut effort).ok();
        left = left.saturating_sub(allowed - effort.left() + ATTEMPT_COST);
    }
}

/// What differs from one attempt to the next.
struct Strategy {
    /// The share of the positive examples that one path has to keep.
    keeps: f64,
    /// The most edges in one path.
    reach: usize,
    /// By how much gains are blurred.
    noise: f64,
}

struct Attempt<'a> {
    sample: &'a Sample<'a>,
    strategy: Strategy,
    random: &'a mut Random,
    /// By the tree so far.
    covered: Coverage,
    /// The best path so far for the next step.
    choice: Option<Choice>,
}

/// How many examples of each sign are covered.
#[derive(Clone, Copy, Default)]
struct Coverage {
    positives: usize,
    negatives: usize,
}

/// Edges to add at a node of the tree, and maybe a class at their end.
#[derive(Clone)]
struct Path {
    from: Node,
    roles: Vec<Role>,
    class: Option<ClassId>,
}

struct Choice {
    path: Path,
    merit: f64,
}

impl Strategy {
    fn random(is_strict: bool, random: &mut Random) -> Self {
        let loss = if is_strict { 0.0 } else { random.random_range(0.0..MAX_ROOT_OF_LOSS).powi(2) };
        let reach = random.random_range(1..=MAX_REACH);
        let noise = random.random_range(0.0..MAX_NOISE);
        Self { keeps: 1.0 - loss, reach, noise }
    }
}

impl<'a> Attempt<'a> {
    fn new(sample: &'a Sample, strategy: Strategy, random: &'a mut Random) -> Self {
        Self { sample, strategy, random, covered: Coverage::default(), choice: None }
    }

    /// Grows a tree as far as it goes, and offers the stage at which it made the fewest errors.
    fn run(mut self, best: &mut Best, effort: &mut Effort) -> Result<(), GaveUp> {
        let positives = self.sample.signed(true).len();
        let mut tree = Graph::top();
        let mut best_stage = tree.clone();
        let mut fewest_errors = usize::MAX;
        loop {
            let matches = self.matches(&tree, effort)?;
            self.covered = self.coverage(&matches[ROOT]);
            let missed = positives - self.covered.positives;
            let errors = missed + self.covered.negatives;
            if errors < fewest_errors {
                fewest_errors = errors;
                best_stage = tree.clone();
            }

            if self.covered.negatives == 0 || missed > best.errors {
                break;
            }
            let Some(path) = self.best_path(&matches, effort)? else { break };
            path.add_to(&mut tree);
        }
        best.offer(best_stage, effort)
    }

    /// By node of `tree`: where the matches of the whole tree can put it.
    fn matches(&self, tree: &Graph, effort: &mut Effort) -> Result<Vec<Vec<End>>, GaveUp> {
        let model = self.sample.model;
        let mut simulation = Simulation::new(tree, model);
        let mut matches = vec![Vec::new(); tree.len()];
        for (example, &(node, _)) in self.sample.examples.iter().enumerate() {
            if simulation.holds(ROOT, node, effort)? {
                matches[ROOT].push(End::new(example, node));
            }
        }
        for (parent, role, child) in tree.all_edges() {
            for end in matches[parent].clone() {
                for &(_, to) in model.along(end.node(), role) {
                    if simulation.holds(child, to, effort)? {
                        matches[child].push(end.moved_to(to));
                    }
                }
            }
            matches[child].sort_unstable();
            matches[child].dedup();
        }
        Ok(matches)
    }

    fn best_path(
        &mut self,
        matches: &[Vec<End>],
        effort: &mut Effort,
    ) -> Result<Option<Path>, GaveUp> {
        for extra in EXTRA_REACH {
            for (from, ends) in matches.iter().enumerate() {
                let mut path = Path { from, roles: Vec::new(), class: None };
                self.explore(&mut path, ends, self.strategy.reach + extra, effort)?;
            }
            if let Some(choice) = self.choice.take() {
                return Ok(Some(choice.path));
            }
        }
        Ok(None)
    }

    /// Considers each way to go on from `path`, which leads to `ends`, by at most `reach` edges.
    fn explore(
        &mut self,
        path: &mut Path,
        ends: &[End],
        reach: usize,
        effort: &mut Effort,
    ) -> Result<(), GaveUp> {
        let fan = Fan::of(self.sample.model, ends, effort)?;
        for (class, ends) in &fan.classes {
            path.class = Some(*class);
            self.consider(path, ends);
        }
        path.class = None;
        if reach == 0 {
            return Ok(());
        }
        for (role, ends) in &fan.roles {
            path.roles.push(*role);
            if self.consider(path, ends) {
                self.explore(path, ends, reach - 1, effort)?;
            }
            path.roles.pop();
        }
        Ok(())
    }

    /// Chooses `path` if it is the best so far. Says whether it keeps enough positive examples.
    fn consider(&mut self, path: &Path, ends: &[End]) -> bool {
        let left = self.coverage(ends);
        let needed = self.strategy.keeps * self.covered.positives as f64;
        let keeps_enough = left.positives > 0 && left.positives as f64 >= needed;
        if keeps_enough && left.negatives < self.covered.negatives {
            let gain = left.positives as f64 * (left.information() - self.covered.information());
            let blur = 1.0 - self.strategy.noise * self.random.random::<f64>();
            let merit = gain / (path.roles.len() as f64 + PATH_COST) * blur;
            if merit > self.choice.as_ref().map_or(0.0, |choice| choice.merit) {
                self.choice = Some(Choice { path: path.clone(), merit });
            }
        }
        keeps_enough
    }

    fn coverage(&self, ends: &[End]) -> Coverage {
        let mut coverage = Coverage::default();
        for example in fan::examples(ends) {
            let is_positive = self.sample.is_positive(example);
            coverage.positives += usize::from(is_positive);
            coverage.negatives += usize::from(!is_positive);
        }
        coverage
    }
}

impl Coverage {
    /// The logarithm of the precision.
    fn information(self) -> f64 {
        libm::log(self.positives as f64 / (self.positives + self.negatives) as f64)
    }
}

impl Path {
    fn add_to(self, tree: &mut Graph) {
        let mut end = self.from;
        for role in self.roles {
            end = tree.add_child(end, role);
        }
        if let Some(class) = self.class {
            tree.add_class(end, class);
        }
    }
}
