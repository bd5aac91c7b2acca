//! L-BFGS with a diagonal preconditioner. A refit is a few steps from the last optimum, so it has
//! no tests of convergence beyond a gain that is too small to matter.

/// A smooth function's value at a point, its gradient, and an estimate of its curvatures.
pub struct Slope {
    pub value: f64,
    pub gradient: Vec<f64>,
    pub curvature: Vec<f64>,
}

/// Moves `point` downhill, in at most `evaluations` evaluations.
pub fn descend(
    point: &mut Vec<f64>,
    evaluations: usize,
    mut evaluate: impl FnMut(&[f64]) -> Slope,
) {
    /// No coordinate moves further in one step.
    const REACH: f64 = 2.0;
    const NEGLIGIBLE: f64 = 0.003;
    let mut here = evaluate(point);
    // Each step so far, and the change in the gradient over it.
    let mut history: Vec<(Vec<f64>, Vec<f64>)> = Vec::new();
    let mut stride = 1.0f64;
    for _ in 1..evaluations {
        let ascent = ascent(&here, &history);
        let length = stride
            .min(REACH / ascent.iter().fold(f64::MIN_POSITIVE, |most, it| it.abs().max(most)));
        let promised = length * dot(&ascent, &here.gradient);
        if promised < NEGLIGIBLE {
            break;
        }
        let step: Vec<f64> = ascent.iter().map(|it| -length * it).collect();
        let next: Vec<f64> = point.iter().zip(&step).map(|(at, by)| at + by).collect();
        let there = evaluate(&next);
        let change: Vec<f64> =
            there.gradient.iter().zip(&here.gradient).map(|(new, old)| new - old).collect();
        let is_curved = dot(&step, &change) > 1e-12;
        if is_curved {
            history.push((step, change));
        }
        if there.value < here.value {
            (*point, here, stride) = (next, there, 1.0);
        } else {
            stride /= 2.0;
        }
    }
}

/// The two-loop recursion: the gradient, times an estimate of the inverse Hessian.
fn ascent(here: &Slope, history: &[(Vec<f64>, Vec<f64>)]) -> Vec<f64> {
    let add = |total: &mut [f64], factor: f64, part: &[f64]| {
        total.iter_mut().zip(part).for_each(|(total, part)| *total += factor * part)
    };
    let (mut direction, mut shares) = (here.gradient.clone(), Vec::new());
    for (step, change) in history.iter().rev() {
        let share = dot(step, &direction) / dot(step, change);
        add(&mut direction, -share, change);
        shares.push(share);
    }
    // Features overlap, so steps by each one's own curvature add up to too much.
    let scale = history.last().map_or(0.3, |(step, change)| {
        dot(step, change)
            / change
                .iter()
                .zip(&here.curvature)
                .map(|(change, curvature)| change * change / curvature)
                .sum::<f64>()
    });
    direction.iter_mut().zip(&here.curvature).for_each(|(it, curvature)| *it *= scale / curvature);
    for ((step, change), share) in history.iter().zip(shares.into_iter().rev()) {
        let correction = share - dot(change, &direction) / dot(step, change);
        add(&mut direction, correction, step);
    }
    direction
}

/// In four lanes, which the compiler may not do by itself, as it changes the rounding.
fn dot(left: &[f64], right: &[f64]) -> f64 {
    let mut lanes = [0.0; 4];
    for (left, right) in left.chunks(4).zip(right.chunks(4)) {
        lanes
            .iter_mut()
            .zip(left.iter().zip(right))
            .for_each(|(lane, (left, right))| *lane += left * right);
    }
    lanes.iter().sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_bottom_of_a_narrow_valley() {
        let mut point = vec![0.0, 0.0];
        descend(&mut point, 30, |at| {
            let (along, across) = (at[0] + at[1] - 3.0, at[0] - at[1] - 1.0);
            let gradient = vec![100.0 * along + 4.0 * across, 100.0 * along - 4.0 * across];
            Slope {
                value: 50.0 * along * along + 2.0 * across * across,
                gradient,
                curvature: vec![104.0; 2],
            }
        });
        assert!((point[0] - 2.0).abs() < 0.05 && (point[1] - 1.0).abs() < 0.05, "{point:?}");
    }
}
