//! The model's arithmetic: odds from weights, and weights from observations.

use std::rc::Rc;

use super::descent::{Slope, descend};
use super::{Hypothesis, Model};

/// Most weights are near zero and a few are large. So each starts with a small variance, which
/// grows by this much of the weight's square.
const GROWTH: f64 = 0.6;
/// The prior variance of the weight of a constant that equals a distance.
const MATCH_VARIANCE: f64 = 4.0;
/// A refit starts from the last weights, so few steps are enough.
const EVALUATIONS: usize = 12;

/// Some scopes of one class that admit the same hypotheses.
pub struct Observation {
    pub class: u32,
    pub consistent: Rc<[u32]>,
    pub count: f64,
}

impl Model {
    /// `observations` are sorted by class.
    pub(super) fn fit(&mut self, observations: &[Observation]) {
        let rows = self.classes.features.values.iter().zip(self.weights[1..].chunks(self.outputs));
        let variances = rows.flat_map(|(feature, row)| {
            let variance = feature.variance();
            row.iter().map(move |weight| variance + GROWTH * (weight * weight).min(16.0))
        });
        let precisions: Vec<f64> =
            [MATCH_VARIANCE].into_iter().chain(variances).map(f64::recip).collect();
        let mut weights = std::mem::take(&mut self.weights);
        descend(&mut weights, EVALUATIONS, |weights| self.loss(observations, &precisions, weights));
        self.weights = weights;
    }

    /// Fills `odds` for each hypothesis of a class. `factors` is scratch.
    pub(super) fn work_out_odds(
        &self,
        class: u32,
        weights: &[f64],
        factors: &mut Vec<f64>,
        odds: &mut Vec<f64>,
    ) {
        let hypotheses = &self.hypotheses[self.classes.family(class).kind];
        factors.clear();
        factors.resize(hypotheses.outputs.len(), 0.0);
        for &feature in &self.features[class as usize] {
            let row = &weights[self.row(feature)..];
            factors
                .iter_mut()
                .zip(&hypotheses.outputs)
                .for_each(|(score, &output)| *score += row[output as usize]);
        }
        self.matching(class).for_each(|candidate| factors[candidate] += weights[0]);
        factors.iter_mut().for_each(|score| *score = libm::exp(score.clamp(-30.0, 30.0)));
        odds.clear();
        odds.extend(hypotheses.list.iter().map(|it| {
            it.prior * outputs(&it.candidates, factors.len()).map(|at| factors[at]).product::<f64>()
        }));
    }

    /// The negative log-posterior.
    fn loss(&self, observations: &[Observation], precisions: &[f64], weights: &[f64]) -> Slope {
        let gradient: Vec<f64> =
            weights.iter().zip(precisions).map(|(weight, precision)| weight * precision).collect();
        let value = gradient.iter().zip(weights).map(|(pull, weight)| pull * weight / 2.0).sum();
        let mut slope = Slope { value, gradient, curvature: precisions.to_vec() };
        let (mut factors, mut odds, mut before, mut after) = Default::default();
        let mut by_output = Vec::new();
        for of_class in observations.chunk_by(|x, y| x.class == y.class) {
            let class = of_class[0].class;
            let hypotheses = &self.hypotheses[self.classes.family(class).kind];
            let informative =
                of_class.iter().filter(|it| it.consistent.len() < hypotheses.list.len());
            if informative.clone().next().is_none() {
                continue;
            }
            self.work_out_odds(class, weights, &mut factors, &mut odds);
            let total =
                marginals(&hypotheses.list, 0..odds.len(), &odds, factors.len(), &mut before);
            by_output.clear();
            by_output.resize(factors.len(), (0.0, 0.0));
            for Observation { consistent, count, .. } in informative {
                let admitted = consistent.iter().map(|&at| at as usize);
                let left = marginals(&hypotheses.list, admitted, &odds, factors.len(), &mut after);
                slope.value -= count * libm::log(left / total);
                for ((gradient, curvature), (before, after)) in
                    by_output.iter_mut().zip(before.iter().zip(&after))
                {
                    *gradient += count * (before - after);
                    // Only what the answers tell about an output adds to its curvature.
                    *curvature += count * (before * (1.0 - before) - after * (1.0 - after)).abs();
                }
            }
            let mut add = |weight: usize, (gradient, curvature): (f64, f64)| {
                slope.gradient[weight] += gradient;
                slope.curvature[weight] += curvature;
            };
            self.matching(class).for_each(|candidate| add(0, by_output[candidate]));
            for row in self.features[class as usize].iter().map(|&feature| self.row(feature)) {
                hypotheses
                    .outputs
                    .iter()
                    .zip(&by_output)
                    .for_each(|(&output, &pull)| add(row + output as usize, pull));
            }
        }
        slope
    }

    fn row(&self, feature: u32) -> usize {
        1 + feature as usize * self.outputs
    }

    /// The candidates with a constant that is the distance between the variables, as in n-queens.
    fn matching(&self, class: u32) -> impl Iterator<Item = usize> {
        let family = self.classes.family(class);
        let matches = |constants: &Vec<i64>| {
            constants
                .iter()
                .any(|constant| family.distances.contains(&(constant.unsigned_abs() as usize)))
        };
        let candidates = self.hypotheses[family.kind].constants.iter().enumerate();
        candidates.filter(move |(_, constants)| matches(constants)).map(|(candidate, _)| candidate)
    }
}

/// Fills `chances` for each of `count` outputs, `among` some hypotheses. Returns their total odds.
fn marginals(
    list: &[Hypothesis],
    among: impl Iterator<Item = usize>,
    odds: &[f64],
    count: usize,
    chances: &mut Vec<f64>,
) -> f64 {
    chances.clear();
    chances.resize(count, 0.0);
    let mut total = 0.0;
    for at in among {
        total += odds[at];
        outputs(&list[at].candidates, count).for_each(|output| chances[output] += odds[at]);
    }
    let scale = total.recip();
    chances.iter_mut().for_each(|chance| *chance *= scale);
    total
}

/// Which of a kind's `count` outputs a set of candidates has.
fn outputs(candidates: &[usize], count: usize) -> impl Iterator<Item = usize> {
    candidates.iter().copied().chain((count - 2..count).take(candidates.len()))
}
