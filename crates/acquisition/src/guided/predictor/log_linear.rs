//! The predictor's arithmetic: odds from weights, and weights from observations.
//!
//! A hypothesis's odds are its prior, times the exponential of the weights that link the scope's
//! features to the hypothesis's outputs. The weights are the most probable ones under a Gaussian
//! prior, given which hypotheses each scope still admits.

use std::rc::Rc;

use itertools::{Itertools, izip};

use super::classes::Classes;
use super::descent::{Slope, descend};
use super::hypotheses::Hypotheses;
use super::numbered::Numbered;
use crate::problem::Problem;

/// Most weights are near zero and a few are large. So each starts with a small variance, which
/// grows by this much of the weight's square...
const VARIANCE_GROWTH: f64 = 0.6;
/// ...up to this square, or a weight could run away with its own variance.
const LARGEST_SQUARE: f64 = 16.0;
/// The position of the weight of a constant that equals the distance between two variables.
const MATCH: usize = 0;
/// Its prior variance. It is as telling as a shared index.
const MATCH_VARIANCE: f64 = 4.0;
/// A score is cut off here, so that products of its exponentials stay finite.
const LARGEST_SCORE: f64 = 30.0;
/// A refit starts from the last weights, so few steps are enough.
const EVALUATIONS: usize = 12;

pub struct LogLinear {
    pub classes: Classes,
    /// By kind.
    pub hypotheses: Vec<Hypotheses>,
    /// The number of outputs, of all kinds together.
    outputs: usize,
    /// [`MATCH`]; then a row for each feature, with a weight for each output.
    weights: Vec<f64>,
    /// By class.
    features: Vec<Vec<u32>>,
}

/// Some scopes of one class that admit the same hypotheses.
pub struct Observation {
    pub class: u32,
    pub consistent: Rc<[u32]>,
    pub count: f64,
}

/// The vectors that the work on one class needs, kept so that a fit does not allocate for each.
#[derive(Default)]
struct Scratch {
    /// By output: what it multiplies a hypothesis's odds by.
    factors: Vec<f64>,
    /// By hypothesis.
    odds: Vec<f64>,
    /// By output: its chance before an observation, and after.
    before: Vec<f64>,
    after: Vec<f64>,
    /// By output.
    pulls: Vec<Pull>,
}

/// What some observations add to the slope along a weight.
#[derive(Clone, Copy, Default)]
struct Pull {
    gradient: f64,
    curvature: f64,
}

impl LogLinear {
    pub fn new(problem: &Problem) -> Self {
        let bias = &problem.bias;
        let mut outputs = Numbered::new();
        let hypotheses =
            bias.kinds().iter().map(|kind| Hypotheses::new(bias, kind, &mut outputs)).collect();
        let mut this = Self {
            classes: Classes::new(problem),
            hypotheses,
            outputs: outputs.values().len(),
            weights: Vec::new(),
            features: Vec::new(),
        };
        this.admit_new_classes();
        this
    }

    /// Gives the classes that have come up their features, and new features weights of zero.
    pub fn admit_new_classes(&mut self) {
        for class in self.features.len()..self.classes.len() {
            self.features.push(self.classes.features_of_class(class as u32));
        }
        self.weights.resize(self.row(self.classes.features().len() as u32), 0.0);
    }

    pub fn hypotheses_of(&self, class: u32) -> &Hypotheses {
        &self.hypotheses[self.classes.family(class).kind]
    }

    /// The odds of each hypothesis of a class.
    pub fn odds(&self, class: u32) -> Vec<f64> {
        let mut scratch = Scratch::default();
        self.work_out_odds(class, &self.weights, &mut scratch);
        scratch.odds
    }

    /// `observations` are sorted by class.
    pub fn fit(&mut self, observations: &[Observation]) {
        let precisions = self.precisions();
        let mut weights = std::mem::take(&mut self.weights);
        descend(&mut weights, EVALUATIONS, |weights| self.loss(observations, &precisions, weights));
        self.weights = weights;
    }

    /// By weight: one over its prior variance.
    fn precisions(&self) -> Vec<f64> {
        let mut precisions = vec![MATCH_VARIANCE.recip()];
        let rows = self.weights[self.row(0)..].chunks(self.outputs);
        for (feature, row) in self.classes.features().iter().zip(rows) {
            let variance = feature.variance();
            let grown =
                |weight: &f64| variance + VARIANCE_GROWTH * (weight * weight).min(LARGEST_SQUARE);
            precisions.extend(row.iter().map(grown).map(f64::recip));
        }
        precisions
    }

    /// The negative log-posterior.
    fn loss(&self, observations: &[Observation], precisions: &[f64], weights: &[f64]) -> Slope {
        let gradient = weights
            .iter()
            .zip(precisions)
            .map(|(weight, precision)| weight * precision)
            .collect_vec();
        let value = gradient.iter().zip(weights).map(|(pull, weight)| pull * weight / 2.0).sum();
        let mut slope = Slope { value, gradient, curvature: precisions.to_vec() };

        let mut scratch = Scratch::default();
        for of_class in observations.chunk_by(|one, other| one.class == other.class) {
            let class = of_class[0].class;
            let hypotheses = self.hypotheses_of(class);
            let is_informative =
                |seen: &&Observation| seen.consistent.len() < hypotheses.list.len();
            let mut informative = of_class.iter().filter(is_informative).peekable();
            if informative.peek().is_some() {
                self.work_out_odds(class, weights, &mut scratch);
                scratch.observe(hypotheses, informative, &mut slope.value);
                self.add_pulls(class, &scratch.pulls, &mut slope);
            }
        }
        slope
    }

    /// Fills the factors and the odds of `scratch`.
    fn work_out_odds(&self, class: u32, weights: &[f64], scratch: &mut Scratch) {
        let hypotheses = self.hypotheses_of(class);
        let Scratch { factors, odds, .. } = scratch;
        factors.clear();
        factors.resize(hypotheses.outputs.len(), 0.0);
        for &feature in &self.features[class as usize] {
            let row = &weights[self.row(feature)..];
            for (score, &output) in factors.iter_mut().zip(&hypotheses.outputs) {
                *score += row[output as usize];
            }
        }
        for candidate in self.matching(class) {
            factors[candidate] += weights[MATCH];
        }
        for score in factors.iter_mut() {
            *score = libm::exp(score.clamp(-LARGEST_SCORE, LARGEST_SCORE));
        }

        odds.clear();
        odds.extend(hypotheses.list.iter().map(|hypothesis| {
            let factor: f64 =
                hypotheses.outputs_of(hypothesis).map(|output| factors[output]).product();
            hypothesis.prior * factor
        }));
    }

    /// Hands the pull on each output to the weights that feed it.
    fn add_pulls(&self, class: u32, pulls: &[Pull], slope: &mut Slope) {
        let mut add = |weight: usize, pull: Pull| {
            slope.gradient[weight] += pull.gradient;
            slope.curvature[weight] += pull.curvature;
        };
        for candidate in self.matching(class) {
            add(MATCH, pulls[candidate]);
        }
        let outputs = &self.hypotheses_of(class).outputs;
        for &feature in &self.features[class as usize] {
            let row = self.row(feature);
            for (&output, &pull) in outputs.iter().zip(pulls) {
                add(row + output as usize, pull);
            }
        }
    }

    /// Where the weights of a feature start.
    fn row(&self, feature: u32) -> usize {
        MATCH + 1 + feature as usize * self.outputs
    }

    /// The candidates with a constant that is the distance between the variables, as in n-queens.
    fn matching(&self, class: u32) -> impl Iterator<Item = usize> {
        let distances = &self.classes.family(class).distances;
        let is_distance =
            move |constant: &i64| distances.contains(&(constant.unsigned_abs() as usize));
        self.hypotheses_of(class)
            .constants
            .iter()
            .positions(move |constants| constants.iter().any(is_distance))
    }
}

impl Scratch {
    /// With the odds worked out: adds the `loss` of some observations of one class, and fills the pulls.
    fn observe<'a>(
        &mut self,
        hypotheses: &Hypotheses,
        observations: impl Iterator<Item = &'a Observation>,
        loss: &mut f64,
    ) {
        let total = marginals(hypotheses, 0..self.odds.len(), &self.odds, &mut self.before);
        self.pulls.clear();
        self.pulls.resize(hypotheses.outputs.len(), Pull::default());
        for Observation { consistent, count, .. } in observations {
            let admitted = consistent.iter().map(|&position| position as usize);
            let left = marginals(hypotheses, admitted, &self.odds, &mut self.after);
            *loss -= count * libm::log(left / total);
            for (pull, before, after) in izip!(&mut self.pulls, &self.before, &self.after) {
                pull.gradient += count * (before - after);
                // Only what the answers tell about an output adds to its curvature.
                pull.curvature += count * (before * (1.0 - before) - after * (1.0 - after)).abs();
            }
        }
    }
}

/// Fills `chances` for each output, `among` some hypotheses. Returns their total odds.
fn marginals(
    hypotheses: &Hypotheses,
    among: impl Iterator<Item = usize>,
    odds: &[f64],
    chances: &mut Vec<f64>,
) -> f64 {
    chances.clear();
    chances.resize(hypotheses.outputs.len(), 0.0);
    let mut total = 0.0;
    for position in among {
        total += odds[position];
        let hypothesis = &hypotheses.list[position];
        for &candidate in &hypothesis.candidates {
            chances[candidate] += odds[position];
        }
        for output in hypotheses.counting_outputs_of(hypothesis) {
            chances[output] += odds[position];
        }
    }
    let scale = total.recip();
    for chance in chances {
        *chance *= scale;
    }
    total
}
