//! Fitting against enumeration.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use querent_fitting::*;
use querent_ontology::*;

use crate::support::chase::Chase;
use crate::support::random::Dice;

/// Enumeration goes up to this total size.
const ATOMS: usize = 5;

fn symbols(classes: usize, roles: usize) -> Signature {
    Signature::of(&Dice::new(0, classes, roles).knowledge().names)
}

fn never() -> Stop {
    Arc::new(|| false)
}

fn errors(data: &Chase, sample: &Sample, concept: &Concept) -> usize {
    sample.examples.iter().filter(|&&(node, label)| data.holds(node, concept) != label).count()
}

#[test]
fn no_enumerated_concept_beats_one_that_is_called_optimal() {
    let signature = symbols(2, 2);
    let (all, mut seen) = (Dice::new(0, 2, 2).all_trees(ATOMS), [0; 3]);
    for seed in 0..240 {
        let mut dice = Dice::new(seed, 2, 2);
        let model = dice.instance(10, 10 + seed as usize % 12, 10);
        let (data, planted) = (Chase::new(&[], &model, 0), dice.tree(3, 2).concept(ROOT));
        let label =
            |node| node == 0 || data.holds(node, &planted) != (seed % 3 == 0 && dice.chance(0.3));
        let sample = Sample::new(&model, &signature, model.nodes().zip(model.nodes().map(label)));
        let settings = Settings {
            measure: if seed % 2 == 0 { Measure::Existentials } else { Measure::Total },
            schedule: if seed % 5 == 0 { Schedule::Linear } else { Schedule::Doubling },
            covers_positives: seed % 7 == 0,
            ..Settings::default()
        };
        let fitted = fit(&sample, &settings, &never(), &mut |_| {});
        let is_allowed = |it: &&Concept| {
            !settings.covers_positives
                || sample.signed(true).iter().all(|&node| data.holds(node, it))
        };
        let score =
            |it: &Concept| (errors(&data, &sample, it), settings.measure.rank(Size::of(it)));
        let (ours, theirs) =
            (score(&fitted.concept), all.iter().filter(is_allowed).map(score).min().unwrap());
        assert!(is_allowed(&&fitted.concept), "seed {seed}");
        assert_eq!(
            fitted.status,
            if ours.0 == 0 { Status::Fits } else { Status::NoneFits },
            "seed {seed}"
        );
        assert!(
            fitted.is_optimal && ours <= theirs || ours.0 > 0 && theirs.0 > 0 && !fitted.is_optimal,
            "seed {seed}: {ours:?}, {theirs:?}"
        );
        seen[usize::from(ours.0 > 0) + usize::from(!fitted.is_optimal)] += 1;
    }
    assert!(seen[0] > 50 && seen[1] > 20, "{seen:?}");
}

/// This reaches past the sizes that can be enumerated.
#[test]
fn branching_and_sat_prove_the_same_size() {
    let (signature, mut large) = (symbols(3, 2), 0);
    for seed in 0..150 {
        let mut dice = Dice::new(seed, 3, 2);
        let (model, planted) = (dice.instance(60, 90, 130), dice.tree(5, 3).concept(ROOT));
        let data = Chase::new(&[], &model, 0);
        let sample =
            Sample::new(&model, &signature, model.nodes().map(|it| (it, data.holds(it, &planted))));
        if sample.signed(true).is_empty() {
            continue;
        }
        let measure = if seed % 2 == 0 { Measure::Existentials } else { Measure::Total };
        let [branching, sat] = [Schedule::Doubling, Schedule::Linear].map(|schedule| {
            let settings = Settings { measure, schedule, ..Settings::default() };
            let fitted = fit(&sample, &settings, &never(), &mut |_| {});
            assert!(fitted.is_optimal && errors(&data, &sample, &fitted.concept) == 0);
            Size::of(&fitted.concept)
        });
        assert_eq!(measure.rank(branching), measure.rank(sat), "seed {seed}");
        large += usize::from(sat.total() > ATOMS);
    }
    assert!(large > 10, "{large}");
}

#[test]
fn the_product_implies_every_concept_that_covers_the_positives() {
    let signature = symbols(2, 2);
    let all = Dice::new(0, 2, 2).all_trees(4);
    for seed in 0..100 {
        let model = Dice::new(seed, 2, 2).instance(6, 12, 7);
        let (data, sample) = (
            Chase::new(&[], &model, 0),
            Sample::new(&model, &signature, [(0, true), (1, true), (2, false)]),
        );
        let settings = Settings { method: Method::Product, depth: Some(4), ..Settings::default() };
        let Fitted { concept, status, .. } = fit(&sample, &settings, &never(), &mut |_| {});
        assert_eq!(status == Status::Fits, errors(&data, &sample, &concept) == 0, "seed {seed}");
        let product = Chase::new(&[], &Graph::of(&concept).unwrap(), 0);
        for other in &all {
            assert_eq!(
                product.holds(ROOT, other),
                data.holds(0, other) && data.holds(1, other),
                "seed {seed}"
            );
        }
    }
}

/// The positive example has all of `width` roles below one edge. The negative one has a successor
/// for each role that lacks just that one, so no single atom excludes it.
fn star(width: usize) -> Graph {
    let (mut model, role) = (Graph::top(), |index| Role::from(RoleId::from(index)));
    let negative = model.push(Vec::new(), Vec::new());
    for (root, lacking) in (0..width).map(|it| (negative, it)).chain([(ROOT, width)]) {
        let hub = model.add_child(root, role(width));
        (0..width).filter(|&it| it != lacking).for_each(|it| _ = model.add_child(hub, role(it)));
    }
    model
}

#[test]
fn a_wide_concept_is_proved_smallest() {
    let signature = symbols(6, 41);
    let model = star(9);
    let fitted = fit(
        &Sample::new(&model, &signature, [(0, true), (1, false)]),
        &Settings::default(),
        &never(),
        &mut |_| {},
    );
    assert_eq!(
        (Size::of(&fitted.concept), fitted.is_optimal),
        (Size { existentials: 10, names: 0 }, true)
    );
}

#[test]
fn a_stop_inside_the_solver_keeps_the_fit_and_claims_no_proof() {
    let signature = symbols(6, 41);
    let (model, polls) = (star(40), Arc::new(AtomicUsize::new(0)));
    let stop: Stop = Arc::new(move || polls.fetch_add(1, Ordering::Relaxed) > 5_000);
    let fitted = fit(
        &Sample::new(&model, &signature, [(0, true), (1, false)]),
        &Settings::default(),
        &stop,
        &mut |_| {},
    );
    assert_eq!(
        (fitted.status, fitted.is_optimal, Size::of(&fitted.concept).existentials),
        (Status::Fits, false, 41)
    );
}

#[test]
fn a_large_concept_is_recovered_from_noisy_labels() {
    let signature = symbols(6, 41);
    let mut dice = Dice::new(3, 6, 3);
    let (mut model, planted) = (dice.instance(3000, 4000, 4000), dice.tree(6, 6));
    for copy in 0..400 {
        let images: Vec<Node> =
            planted.nodes().map(|it| if it == ROOT { copy } else { dice.below(3000) }).collect();
        let mut part = planted.clone();
        let (dropped, atom) = (
            if copy % 2 == 0 { usize::MAX } else { dice.below(planted.size()) },
            std::cell::Cell::new(0),
        );
        let is_kept = || atom.replace(atom.get() + 1) != dropped;
        part.retain(|_, _| is_kept(), |_, _, _| is_kept());
        part.all_edges()
            .for_each(|(from, role, to)| model.add_edge(images[from], role, images[to]));
        part.nodes().for_each(|node| {
            part.classes(node).iter().for_each(|&it| model.add_class(images[node], it))
        });
    }
    let (data, planted) = (Chase::new(&[], &model, 0), planted.concept(ROOT));
    let sample = Sample::new(
        &model,
        &signature,
        (0..400).map(|node| (node, data.holds(node, &planted) != dice.chance(0.05))),
    );
    let polls = AtomicUsize::new(0);
    let stop: Stop = Arc::new(move || polls.fetch_add(1, Ordering::Relaxed) > 10_000);
    let fitted = fit(&sample, &Settings::default(), &stop, &mut |_| {});
    assert!(errors(&data, &sample, &fitted.concept) <= errors(&data, &sample, &planted));
}

#[test]
fn folds_test_each_example_once_and_keep_the_balance() {
    let signature = symbols(6, 41);
    let model = Graph::top();
    let sample = Sample::new(&model, &signature, (0..50).map(|node| (node, node < 20)));
    let folds: Vec<_> = sample.folds(10, 1).collect();
    let mut tested: Vec<_> =
        folds.iter().flat_map(|[_, testing]| testing.examples.clone()).collect();
    tested.sort();
    assert_eq!(tested, sample.examples);
    assert!(
        folds
            .iter()
            .all(|[training, testing]| (training.examples.len(), testing.signed(true).len())
                == (45, 2))
    );
    assert_eq!(
        sample.hold_out(0.3, 1).map(|it| [it.signed(true).len(), it.signed(false).len()]),
        [[14, 21], [6, 9]]
    );
}
