//! L-BFGS with a diagonal preconditioner. A refit is a few steps from the last optimum, so it has
//! no tests of convergence beyond a gain that is too small to matter.

/// No coordinate moves further in one step, since the curvature is only known nearby.
const REACH: f64 = 2.0;
/// A step that promises to gain less than this is not worth an evaluation.
const NEGLIGIBLE_GAIN: f64 = 0.003;
/// A step over which the gradient changes less than this tells nothing of the curvature.
const LEAST_CURVATURE: f64 = 1e-12;
/// The scale of the first step. Features overlap, so steps by each one's own curvature add up to too much.
const FIRST_SCALE: f64 = 0.3;
/// The partial sums of a dot product.
const LANES: usize = 4;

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
    let mut here = evaluate(point);
    let mut history = Vec::new();
    let mut stride = 1.0f64;
    for _ in 1..evaluations {
        let ascent = ascent(&here, &history);
        let steepest = ascent.iter().fold(f64::MIN_POSITIVE, |most, rise| rise.abs().max(most));
        let length = stride.min(REACH / steepest);
        if length * dot(&ascent, &here.gradient) < NEGLIGIBLE_GAIN {
            break;
        }

        let step: Vec<f64> = ascent.iter().map(|rise| -length * rise).collect();
        let next: Vec<f64> = point.iter().zip(&step).map(|(at, by)| at + by).collect();
        let there = evaluate(&next);
        let change: Vec<f64> =
            there.gradient.iter().zip(&here.gradient).map(|(new, old)| new - old).collect();
        if dot(&step, &change) > LEAST_CURVATURE {
            history.push(Secant { step, change });
        }

        if there.value < here.value {
            *point = next;
            here = there;
            stride = 1.0;
        } else {
            stride /= 2.0;
        }
    }
}

/// A step, and the change in the gradient over it: the s and y of L-BFGS.
struct Secant {
    step: Vec<f64>,
    change: Vec<f64>,
}

/// The two-loop recursion: the gradient, times an estimate of the inverse Hessian.
fn ascent(here: &Slope, history: &[Secant]) -> Vec<f64> {
    let mut direction = here.gradient.clone();
    let mut shares = Vec::new();
    for Secant { step, change } in history.iter().rev() {
        let share = dot(step, &direction) / dot(step, change);
        add_scaled(&mut direction, -share, change);
        shares.push(share);
    }

    let scale = match history.last() {
        Some(Secant { step, change }) => {
            let terms = change
                .iter()
                .zip(&here.curvature)
                .map(|(change, curvature)| change * change / curvature);
            dot(step, change) / terms.sum::<f64>()
        }
        None => FIRST_SCALE,
    };
    for (rise, curvature) in direction.iter_mut().zip(&here.curvature) {
        *rise *= scale / curvature;
    }

    for (Secant { step, change }, share) in history.iter().zip(shares.into_iter().rev()) {
        let correction = share - dot(change, &direction) / dot(step, change);
        add_scaled(&mut direction, correction, step);
    }
    direction
}

fn add_scaled(totals: &mut [f64], factor: f64, parts: &[f64]) {
    for (total, part) in totals.iter_mut().zip(parts) {
        *total += factor * part;
    }
}

/// In lanes, which the compiler may not do by itself, as it changes the rounding.
fn dot(left: &[f64], right: &[f64]) -> f64 {
    let mut lanes = [0.0; LANES];
    for (left, right) in left.chunks(LANES).zip(right.chunks(LANES)) {
        for (lane, (left, right)) in lanes.iter_mut().zip(left.iter().zip(right)) {
            *lane += left * right;
        }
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
            let along = at[0] + at[1] - 3.0;
            let across = at[0] - at[1] - 1.0;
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
