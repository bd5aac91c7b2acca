//! Occam's razor as numbers: how many examples a concept needs, and what it has earned.
//!
//! There are at most (4·`symbols`)^`size` EL concepts of a total size: a tree shape, and a symbol
//! for each atom. Giving each size half of the confidence that is left makes the bounds hold for
//! all sizes at once, so the size may be chosen after seeing the examples. The examples have to be
//! drawn independently, from the distribution on which the error is meant.

/// Halving an interval of shares this often leaves about the precision of an `f64`.
const BISECTIONS: usize = 50;

/// With this many examples, a concept of at most `size` that fits them has an error below `epsilon`,
/// but for a chance of `delta`. `symbols` counts the classes and the roles.
pub fn sample_size(epsilon: f64, delta: f64, size: usize, symbols: usize) -> u64 {
    (surprise(delta, size, symbols) / -libm::log1p(-epsilon)).ceil() as u64
}

/// The error that a concept is below, but for a chance of `delta`, if it made `errors` on `examples`.
pub fn error_bound(errors: usize, examples: usize, delta: f64, size: usize, symbols: usize) -> f64 {
    let seen = errors as f64 / examples as f64;
    let allowed = surprise(delta, size, symbols) / examples as f64;

    // By Chernoff, the divergence of the seen error from the true one is within what is allowed.
    let term = |p: f64, q: f64| if p == 0.0 { 0.0 } else { p * libm::log(p / q) };
    let mut low = seen;
    let mut high = 1.0;
    for _ in 0..BISECTIONS {
        let middle = (low + high) / 2.0;
        let is_plausible = term(seen, middle) + term(1.0 - seen, 1.0 - middle) <= allowed;
        if is_plausible {
            low = middle;
        } else {
            high = middle;
        }
    }
    high
}

/// The nats that it takes to pick out one concept of `size`, with the confidence that is asked for.
fn surprise(delta: f64, size: usize, symbols: usize) -> f64 {
    size as f64 * libm::log(8.0 * symbols.max(1) as f64) + libm::log(2.0 / delta)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_size_is_the_least_that_earns_epsilon() {
        for (epsilon, size, symbols) in [(0.1, 5, 20), (0.01, 1, 3), (0.3, 40, 40_000)] {
            let needed = sample_size(epsilon, 0.05, size, symbols) as usize;
            assert!(error_bound(0, needed, 0.05, size, symbols) <= epsilon);
            assert!(error_bound(0, needed - 1, 0.05, size, symbols) > epsilon);
        }
    }

    #[test]
    fn with_errors_the_bound_is_above_them_and_within_hoeffding() {
        let bound = error_bound(100, 1000, 0.05, 3, 10);
        assert!(0.1 < bound && bound < 0.1 + (surprise(0.05, 3, 10) / 2000.0).sqrt());
    }
}
