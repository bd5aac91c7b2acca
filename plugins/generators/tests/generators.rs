//! What each generator asks of a view whose open cells are given.

use std::sync::Arc;

use querent_generators::{EvenOdds, First, Halves, Max, MaxB, Min, OneByOne};
use querent_plugin::*;
use querent_vocabulary::Scope;

#[derive(Debug, PartialEq)]
enum Request {
    Isolate(Target),
    Search(Search),
}

/// Keeps what it is asked for, and finds nothing.
struct Recorder {
    cells: Vec<OpenCell>,
    request: Option<Request>,
}

impl View for Recorder {
    fn open_cells(&self) -> &[OpenCell] {
        &self.cells
    }

    fn scope(&self, _: Target) -> Scope {
        Scope::default()
    }

    fn candidates(&self, _: Target) -> Vec<Stated> {
        Vec::new()
    }

    fn confirmed(&self) -> Vec<Stated> {
        Vec::new()
    }

    fn touched(&self, _: &Assignment) -> Vec<Target> {
        Vec::new()
    }

    fn isolate(&mut self, target: Target) -> Option<Assignment> {
        self.request = Some(Request::Isolate(target));
        None
    }

    fn search(&mut self, search: &Search) -> Option<Assignment> {
        self.request = Some(Request::Search(search.clone()));
        None
    }
}

fn start<P: Plugin>() -> P {
    let setup = Setup {
        vocabulary: Vocabulary::default(),
        ontology: Vec::new(),
        options: "()".into(),
        folder: ".".into(),
        seed: 1,
        should_stop: Arc::new(|| false),
    };
    P::start(ron::from_str("()").unwrap(), setup).unwrap()
}

fn cell(candidates: u32, probability: f32) -> OpenCell {
    OpenCell { group: 0, scopes: 1, arity: 2, candidates, share: 0.25, probability }
}

fn request(generator: &mut impl Generator, cells: &[OpenCell]) -> Request {
    let mut view = Recorder { cells: cells.to_vec(), request: None };
    generator.propose(&mut view).unwrap();
    view.request.unwrap()
}

fn search(generator: &mut impl Generator, cells: &[OpenCell]) -> Search {
    match request(generator, cells) {
        Request::Search(search) => search,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_classic_generators_aim_at_few_or_many_candidates() {
    let cells = [cell(2, 0.5), cell(5, 0.5), cell(1, 0.5)];
    assert_eq!(search(&mut start::<Min>(), &cells).through.open, 2);

    let max = search(&mut start::<Max>(), &cells);
    let max_b = search(&mut start::<MaxB>(), &cells);
    assert_eq!([max.through.open, max_b.through.open], [1, 1]);
    assert!(max.complete && !max_b.complete);

    let first = search(&mut start::<First>(), &cells);
    assert!(first.effort == 0 && first.weights.iter().all(|weight| weight.gain == 0.0));
}

#[test]
fn even_odds_asks_about_a_likely_cell_alone() {
    let cells = [cell(1, 0.1), cell(1, 0.6), cell(1, 0.99)];
    let alone = Request::Isolate(Target { open: 1, nth: 0 });
    assert_eq!(request(&mut start::<EvenOdds>(), &cells), alone);
}

#[test]
fn even_odds_takes_turns_between_sure_cells_and_packs_of_unlikely_ones() {
    let cells = [cell(1, 0.1), cell(1, 0.99)];
    let mut generator = start::<EvenOdds>();
    assert_eq!(request(&mut generator, &cells), Request::Isolate(Target { open: 1, nth: 0 }));

    let pack = search(&mut generator, &cells);
    let chance_of_yes = |cost: f32| (-cost).exp();
    assert_eq!(pack.through.open, 0);
    assert!((chance_of_yes(pack.weights[0].cost) - 0.9).abs() < 1e-6);
    assert!((chance_of_yes(pack.budget) - 0.5).abs() < 1e-6);
}

#[test]
fn halves_deletes_up_to_even_odds_and_only_suspects_while_there_are_some() {
    let atom = OpenAtom { node: 0, symbol: 0, is_edge: false, is_suspect: false, probability: 0.2 };
    assert_eq!(Halves.delete(&[atom; 8]).unwrap(), [0, 1, 2]);
    assert_eq!(OneByOne.delete(&[atom; 8]).unwrap(), [0]);

    let suspect = OpenAtom { is_suspect: true, ..atom };
    assert_eq!(Halves.delete(&[atom, suspect, suspect, atom]).unwrap(), [1]);
}
