//! Grows a concept from ⊤, always by the path that gains the most for its length, as Quinlan's FOIL
//! does with literals. This reaches large concepts at once, and proves nothing.

use querent_ontology::{ClassId, Effort, GaveUp, Graph, Node, ROOT, Role, Simulation, Stop};
use querent_solver::Random;
use rand::RngExt;

use crate::Sample;
use crate::best::Best;
use crate::fan::{End, Fan, examples};

/// What an attempt costs beyond the steps that it counts.
const ATTEMPT: u64 = 10_000;

/// What differs from one attempt to the next.
struct Attempt<'a> {
    sample: &'a Sample<'a>,
    random: &'a mut Random,
    /// The share of the positive examples that one step has to keep.
    keeps: f64,
    /// The most edges in one step.
    reach: usize,
    /// By how much gains are blurred.
    noise: f64,
    /// The positive and the negative examples that are still covered.
    covered: [usize; 2],
    choice: Option<(f64, Path)>,
}

#[derive(Clone)]
struct Path {
    from: Node,
    roles: Vec<Role>,
    class: Option<ClassId>,
}

/// The attempt that finds the smallest fit most often: it keeps every positive example.
pub fn grow_strictly(
    best: &mut Best,
    random: &mut Random,
    effort: &mut Effort,
) -> Result<(), GaveUp> {
    let sample = best.sample;
    Attempt { sample, random, keeps: 1.0, reach: 2, noise: 0.0, covered: [0; 2], choice: None }
        .run(best, effort)
}

/// Makes random attempts of `steps` in all, and gives none more than half of them.
pub fn grow(best: &mut Best, random: &mut Random, steps: u64, stop: &Stop) {
    let mut left = steps;
    while left > 0 && !stop() {
        let is_strict = best.settings.covers_positives || best.fits();
        let keeps = if is_strict { 1.0 } else { 1.0 - random.random_range(0.0..0.7_f64).powi(2) };
        let (reach, noise, allowed) =
            (random.random_range(1..=4), random.random_range(0.0..0.8), left.min(steps / 2));
        let attempt = Attempt {
            sample: best.sample,
            random,
            keeps,
            reach,
            noise,
            covered: [0; 2],
            choice: None,
        };
        let mut effort = Effort::new(allowed, stop);
        attempt.run(best, &mut effort).ok();
        left = left.saturating_sub(allowed - effort.left() + ATTEMPT);
    }
}

impl Attempt<'_> {
    fn run(mut self, best: &mut Best, effort: &mut Effort) -> Result<(), GaveUp> {
        let (mut tree, positives) = (Graph::top(), self.sample.signed(true).len());
        let mut peak = (usize::MAX, tree.clone());
        loop {
            let matches = self.matches(&tree, effort)?;
            self.covered = self.count(&matches[ROOT]);
            let (missed, wrong) = (positives - self.covered[0], self.covered[1]);
            if missed + wrong < peak.0 {
                peak = (missed + wrong, tree.clone());
            }
            // A longer step is only looked for when no short one helps.
            for reach in (self.reach..=self.reach + 4)
                .step_by(2)
                .filter(|_| wrong > 0 && missed <= best.errors)
            {
                for (from, ends) in matches.iter().enumerate() {
                    self.look(
                        &mut Path { from, roles: Vec::new(), class: None },
                        ends,
                        reach,
                        effort,
                    )?;
                }
                if self.choice.is_some() {
                    break;
                }
            }
            let Some((_, Path { from, roles, class })) = self.choice.take() else {
                return best.offer(peak.1, effort);
            };
            let end = roles.into_iter().fold(from, |node, role| tree.add_child(node, role));
            class.into_iter().for_each(|class| tree.add_class(end, class));
        }
    }

    /// By node of `tree`: where the matches of the whole tree can put it.
    fn matches(&self, tree: &Graph, effort: &mut Effort) -> Result<Vec<Vec<End>>, GaveUp> {
        let model = self.sample.model;
        let (mut simulation, mut matches) =
            (Simulation::new(tree, model), vec![Vec::new(); tree.len()]);
        for (example, &(node, _)) in self.sample.examples.iter().enumerate() {
            if simulation.holds(ROOT, node, effort)? {
                matches[ROOT].push((example as u32, node as u32));
            }
        }
        for (parent, role, child) in tree.all_edges() {
            for (example, node) in matches[parent].clone() {
                for &(_, to) in model.along(node as Node, role) {
                    if simulation.holds(child, to, effort)? {
                        matches[child].push((example, to as u32));
                    }
                }
            }
            matches[child].sort_unstable();
            matches[child].dedup();
        }
        Ok(matches)
    }

    fn look(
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
        for (role, ends) in fan.roles.iter().filter(|_| reach > 0) {
            path.roles.push(*role);
            if self.consider(path, ends) {
                self.look(path, ends, reach - 1, effort)?;
            }
            path.roles.pop();
        }
        Ok(())
    }

    /// Says whether the path keeps enough positive examples.
    fn consider(&mut self, path: &Path, ends: &[End]) -> bool {
        let information =
            |[right, wrong]: [usize; 2]| libm::log(right as f64 / (right + wrong) as f64);
        let left = self.count(ends);
        let keeps_enough = left[0] > 0 && left[0] as f64 >= self.keeps * self.covered[0] as f64;
        if keeps_enough && left[1] < self.covered[1] {
            let gain = left[0] as f64 * (information(left) - information(self.covered));
            let merit = gain / (path.roles.len() as f64 + 0.2)
                * (1.0 - self.noise * self.random.random::<f64>());
            if merit > self.choice.as_ref().map_or(0.0, |choice| choice.0) {
                self.choice = Some((merit, path.clone()));
            }
        }
        keeps_enough
    }

    fn count(&self, ends: &[End]) -> [usize; 2] {
        let mut counts = [0; 2];
        examples(ends)
            .for_each(|example| counts[usize::from(!self.sample.examples[example].1)] += 1);
        counts
    }
}
