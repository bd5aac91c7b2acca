//! Fitting in EL, against enumeration.

use querent_fitting::*;
use querent_ontology::*;
use querent_test_support::{Chase, Countdown, Dice};

/// Enumeration goes up to this total size.
const ATOMS: usize = 5;

/// Enough for the widest [`star`].
const STAR_ROLES: usize = 41;

fn symbols(classes: usize, roles: usize) -> Signature {
    Signature::of(&Dice::new(0, classes, roles).knowledge().names)
}

fn fit_to_the_end(sample: &Sample, settings: &Settings) -> Fitted {
    fit(sample, settings, &never_stop(), &mut |_| {})
}

fn fit_for(polls: usize, sample: &Sample) -> Fitted {
    fit(sample, &Settings::default(), &Countdown::new(polls).stop, &mut |_| {})
}

fn errors(data: &Chase, sample: &Sample, concept: &Concept) -> usize {
    sample.examples.iter().filter(|&&(node, label)| data.holds(node, concept) != label).count()
}

fn measure(seed: u64) -> Measure {
    if seed.is_multiple_of(2) { Measure::Existentials } else { Measure::Total }
}

#[test]
fn no_enumerated_concept_beats_one_that_is_called_optimal() {
    let signature = symbols(2, 2);
    let enumerated = Dice::new(0, 2, 2).all_trees(ATOMS);
    let mut proved_fits = 0;
    let mut proved_misfits = 0;
    for seed in 0..240 {
        let mut dice = Dice::new(seed, 2, 2);
        let model = dice.instance(10, 10 + seed as usize % 12, 10);
        let data = Chase::new(&[], &model, 0);
        let planted = dice.tree(3, 2).concept(ROOT);
        let is_noisy = seed % 3 == 0;
        let label =
            |node| node == 0 || data.holds(node, &planted) != (is_noisy && dice.chance(0.3));
        let sample = Sample::new(&model, &signature, model.nodes().zip(model.nodes().map(label)));
        let settings = Settings {
            measure: measure(seed),
            schedule: if seed % 5 == 0 { Schedule::Linear } else { Schedule::Doubling },
            covers_positives: seed % 7 == 0,
            ..Settings::default()
        };

        let fitted = fit_to_the_end(&sample, &settings);

        let is_allowed = |concept: &&Concept| {
            !settings.covers_positives
                || sample.signed(true).iter().all(|&node| data.holds(node, concept))
        };
        assert!(is_allowed(&&fitted.concept), "seed {seed}");

        let score = |concept: &Concept| {
            (errors(&data, &sample, concept), settings.measure.rank(Size::of(concept)))
        };
        let ours @ (our_errors, _) = score(&fitted.concept);
        let best @ (least_errors, _) =
            enumerated.iter().filter(is_allowed).map(score).min().unwrap();
        let status = if our_errors == 0 { Status::Fits } else { Status::NoneFits };
        assert_eq!(fitted.status, status, "seed {seed}");
        if fitted.is_optimal {
            assert!(ours <= best, "seed {seed}: {ours:?}, {best:?}");
            proved_fits += usize::from(our_errors == 0);
            proved_misfits += usize::from(our_errors > 0);
        } else {
            assert!(our_errors > 0 && least_errors > 0, "seed {seed}: {ours:?}, {best:?}");
        }
    }
    assert!(proved_fits > 50 && proved_misfits > 20, "{proved_fits}, {proved_misfits}");
}

/// This reaches past the sizes that can be enumerated.
#[test]
fn branching_and_sat_prove_the_same_size() {
    let signature = symbols(3, 2);
    let mut large = 0;
    for seed in 0..150 {
        let mut dice = Dice::new(seed, 3, 2);
        let model = dice.instance(60, 90, 130);
        let planted = dice.tree(5, 3).concept(ROOT);
        let data = Chase::new(&[], &model, 0);
        let examples = model.nodes().map(|node| (node, data.holds(node, &planted)));
        let sample = Sample::new(&model, &signature, examples);
        if sample.signed(true).is_empty() {
            continue;
        }

        let measure = measure(seed);
        let proved_size = |schedule| {
            let settings = Settings { measure, schedule, ..Settings::default() };
            let fitted = fit_to_the_end(&sample, &settings);
            assert!(fitted.is_optimal, "seed {seed}");
            assert_eq!(errors(&data, &sample, &fitted.concept), 0, "seed {seed}");
            Size::of(&fitted.concept)
        };
        let by_branching = proved_size(Schedule::Doubling);
        let by_sat = proved_size(Schedule::Linear);
        assert_eq!(measure.rank(by_branching), measure.rank(by_sat), "seed {seed}");
        large += usize::from(by_sat.total() > ATOMS);
    }
    assert!(large > 10, "{large}");
}

#[test]
fn the_product_implies_every_concept_that_covers_the_positives() {
    let signature = symbols(2, 2);
    let enumerated = Dice::new(0, 2, 2).all_trees(4);
    for seed in 0..100 {
        let model = Dice::new(seed, 2, 2).instance(6, 12, 7);
        let data = Chase::new(&[], &model, 0);
        let sample = Sample::new(&model, &signature, [(0, true), (1, true), (2, false)]);
        let settings = Settings { method: Method::Product, depth: Some(4), ..Settings::default() };

        let Fitted { concept, status, .. } = fit_to_the_end(&sample, &settings);

        assert_eq!(status == Status::Fits, errors(&data, &sample, &concept) == 0, "seed {seed}");
        let product = Chase::new(&[], &Graph::of(&concept).unwrap(), 0);
        for other in &enumerated {
            let covers = data.holds(0, other) && data.holds(1, other);
            assert_eq!(product.holds(ROOT, other), covers, "seed {seed}");
        }
    }
}

/// Node 0 is positive, and has all of `width` roles below one edge. Node 1 is negative, and has a
/// successor for each role that lacks just that one, so no single atom excludes it.
fn star(width: usize) -> Graph {
    let role = |index| Role::from(RoleId::from(index));
    let mut model = Graph::top();
    let negative = model.push(Vec::new(), Vec::new());
    let mut add_hub = |example, lacking: Option<usize>| {
        let hub = model.add_child(example, role(width));
        for spoke in (0..width).filter(|&spoke| Some(spoke) != lacking) {
            model.add_child(hub, role(spoke));
        }
    };
    for lacking in 0..width {
        add_hub(negative, Some(lacking));
    }
    add_hub(ROOT, None);
    model
}

#[test]
fn a_wide_concept_is_proved_smallest() {
    let signature = symbols(6, STAR_ROLES);
    let model = star(9);
    let sample = Sample::new(&model, &signature, [(0, true), (1, false)]);

    let fitted = fit_to_the_end(&sample, &Settings::default());

    assert_eq!(Size::of(&fitted.concept), Size { existentials: 10, names: 0 });
    assert!(fitted.is_optimal);
}

#[test]
fn a_stop_inside_the_solver_keeps_the_fit_and_claims_no_proof() {
    let signature = symbols(6, STAR_ROLES);
    let model = star(40);
    let sample = Sample::new(&model, &signature, [(0, true), (1, false)]);

    let fitted = fit_for(5_000, &sample);

    assert_eq!(fitted.status, Status::Fits);
    assert_eq!(Size::of(&fitted.concept).existentials, 41);
    assert!(!fitted.is_optimal);
}

/// Copies `tree` onto `example` and random nodes. A near miss lacks one of its atoms.
fn plant(model: &mut Graph, tree: &Graph, example: Node, is_near_miss: bool, dice: &mut Dice) {
    let image = |node| if node == ROOT { example } else { dice.below(model.len()) };
    let images: Vec<Node> = tree.nodes().map(image).collect();

    let mut atoms = Vec::new();
    for node in tree.nodes() {
        atoms.extend(tree.classes(node).iter().map(|&class| Atom::Class(node, class)));
        atoms.extend(tree.edges(node).iter().map(|&(role, to)| Atom::Edge(node, role, to)));
    }
    if is_near_miss {
        atoms.remove(dice.below(atoms.len()));
    }

    for atom in atoms {
        match atom {
            Atom::Class(node, class) => model.add_class(images[node], class),
            Atom::Edge(from, role, to) => model.add_edge(images[from], role, images[to]),
        }
    }
}

#[test]
fn a_large_concept_is_recovered_from_noisy_labels() {
    let signature = symbols(6, STAR_ROLES);
    let mut dice = Dice::new(3, 6, 3);
    let mut model = dice.instance(3000, 4000, 4000);
    let tree = dice.tree(6, 6);
    let examples = 0..400;
    for example in examples.clone() {
        plant(&mut model, &tree, example, example % 2 == 1, &mut dice);
    }
    let data = Chase::new(&[], &model, 0);
    let planted = tree.concept(ROOT);
    let labelled = examples.map(|node| (node, data.holds(node, &planted) != dice.chance(0.05)));
    let sample = Sample::new(&model, &signature, labelled);

    let fitted = fit_for(10_000, &sample);

    assert!(errors(&data, &sample, &fitted.concept) <= errors(&data, &sample, &planted));
}

#[test]
fn folds_test_each_example_once_and_keep_the_balance() {
    let signature = Signature::default();
    let model = Graph::top();
    let sample = Sample::new(&model, &signature, (0..50).map(|node| (node, node < 20)));

    let mut tested = Vec::new();
    for [training, testing] in sample.folds(10, 1) {
        assert_eq!(training.examples.len(), 45);
        assert_eq!(testing.signed(true).len(), 2);
        tested.extend(testing.examples);
    }
    tested.sort();
    assert_eq!(tested, sample.examples);

    let counts = |part: Sample| [part.signed(true).len(), part.signed(false).len()];
    assert_eq!(sample.hold_out(0.3, 1).map(counts), [[14, 21], [6, 9]]);
}
