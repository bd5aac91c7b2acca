//! Samples concepts that hold of a thing. How often one comes up is how likely a person is to mean it.

use querent_ontology::{Concept, Facet, Node, Role, Test};
use querent_solver::Random;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::features::{FeatureId, Features, Form};
use crate::universe::Universe;

/// How deep restrictions are nested. `variants` may go one further.
const DEPTH: usize = 3;
/// How often a filler has no conjunct, one, two and three.
const CONJUNCTS: [(usize, f64); 4] = [(0, 0.10), (1, 0.55), (2, 0.27), (3, 0.08)];
/// How often a filler is the individual itself.
const VALUE: f64 = 0.12;
/// How often `only` is tried, and how often a count.
const ONLY: f64 = 0.15;
const COUNT: f64 = 0.25;
/// An inverse role is taken this much less often than another.
const INVERSE: f64 = 0.5;
/// Only so many successors are counted, which is past any number that people put in a definition.
const MOST_COUNTED: usize = 100;

#[derive(Clone, Copy)]
enum Kind {
    Class,
    Data,
    Restriction,
    Negation,
    Union,
    Intersection,
}

/// Where a concept is wanted.
#[derive(Clone, Copy)]
struct Place {
    node: Node,
    /// The role that led here. There is none at the thing itself.
    along: Option<Role>,
    depth_left: usize,
}

pub struct Drawer<'a, 'b> {
    universe: &'a Universe,
    features: &'b mut Features<'a>,
    random: &'b mut Random,
}

impl<'a, 'b> Drawer<'a, 'b> {
    pub fn new(features: &'b mut Features<'a>, random: &'b mut Random) -> Self {
        Self { universe: features.universe, features, random }
    }

    /// Draws a feature that holds of `thing`, and counts it. A draw may come to nothing.
    pub fn draw(&mut self, thing: Node) {
        let depth_left = self.universe.world.horizon.map_or(DEPTH, |it| it.min(DEPTH));
        self.features.effort += 50;
        if let Some(drawn) = self.any(Place { node: thing, along: None, depth_left }) {
            self.features[drawn].draws += 1;
        }
    }

    fn any(&mut self, place: Place) -> Option<FeatureId> {
        let language = self.universe.language;
        let when = |condition: bool, share: f64| if condition { share } else { 0.0 };
        let is_inner = place.along.is_some();
        let compound = [
            (None, 1.0),
            (Some(Kind::Negation), when(language.has_negation(), 0.12)),
            (Some(Kind::Union), when(language.has_unions() && is_inner, 0.06)),
            // A hypothesis has its own `and`, but not inside an `or`.
            (Some(Kind::Intersection), when(language.has_unions() && !is_inner, 0.06)),
        ];
        let kind = self.pick(&compound)?.or_else(|| self.plain_kind(place))?;
        self.of_kind(kind, place)
    }

    fn plain(&mut self, place: Place) -> Option<FeatureId> {
        let kind = self.plain_kind(place)?;
        self.of_kind(kind, place)
    }

    fn plain_kind(&mut self, Place { node, depth_left, .. }: Place) -> Option<Kind> {
        let world = &self.universe.world;
        let has_tests = self.universe.language.has_values();
        let when = |condition: bool, share: f64| if condition { share } else { 0.0 };
        self.pick(&[
            (Kind::Class, when(!world.graph.classes(node).is_empty(), 0.45)),
            (Kind::Data, when(has_tests && !world.values[node].is_empty(), 0.35)),
            (Kind::Restriction, when(depth_left > 0 && !world.graph.edges(node).is_empty(), 0.55)),
        ])
    }

    fn of_kind(&mut self, kind: Kind, place: Place) -> Option<FeatureId> {
        let form = match kind {
            Kind::Class => {
                let class = self.universe.world.graph.classes(place.node).choose(self.random)?;
                Form::Leaf(Concept::Class(*class))
            }
            Kind::Data => Form::Leaf(self.test(place.node)?),
            Kind::Restriction => self.restriction(place)?,
            Kind::Negation => {
                let of_peer = self.of_peer(place)?;
                if self.features.holds(of_peer, place.node) {
                    return None;
                }
                Form::Not(of_peer)
            }
            Kind::Union => Form::Or(self.plain(place)?, self.of_peer(place)?),
            Kind::Intersection => Form::And(self.plain(place)?, self.plain(place)?),
        };
        self.features.of(form)
    }

    /// A feature of something else that could stand in this place.
    fn of_peer(&mut self, place: Place) -> Option<FeatureId> {
        let node = match place.along {
            Some(role) => self.universe.arrivals(role).choose(self.random)?.target,
            None => *self.universe.world.roots.choose(self.random)?,
        };
        self.plain(Place { node, depth_left: place.depth_left.min(1), ..place })
    }

    fn test(&mut self, node: Node) -> Option<Concept> {
        let (property, value) = self.universe.world.values[node].choose(self.random)?;
        let (column, rank) = self.universe.columns.find(*property, value)?;
        let test = match self.random.random_range(0..10) {
            0 => None,
            1..4 => column.threshold(Facet::AtLeast, self.random.random_range(0..=rank)),
            4..7 => {
                column.threshold(Facet::AtMost, self.random.random_range(rank..column.variety()))
            }
            _ => column.equality(rank),
        };
        Some(Concept::Data(*property, test.or_else(|| column.equality(rank)).unwrap_or(Test::Any)))
    }

    fn restriction(&mut self, place: Place) -> Option<Form> {
        let language = self.universe.language;
        let role = self.role(place.node)?;
        let edges = self.universe.world.graph.along(place.node, role);
        let &(_, node) = edges.choose(self.random)?;
        let filler =
            self.filler(Place { node, along: Some(role), depth_left: place.depth_left - 1 })?;

        if language.has_counting() && self.random.random_bool(COUNT) && edges.len() <= MOST_COUNTED
        {
            let count = edges.iter().filter(|&&(_, to)| self.features.holds(filler, to)).count();
            let count = count as u32;
            return Some(if count > 1 && self.random.random_bool(0.7) {
                Form::AtLeast(self.random.random_range(2..=count), role, filler)
            } else {
                Form::AtMost(count + u32::from(self.random.random_bool(0.3)), role, filler)
            });
        }
        let is_only = language.has_negation()
            && self.random.random_bool(ONLY)
            && edges.iter().all(|&(_, to)| self.features.holds(filler, to));
        Some(if is_only { Form::Only(role, filler) } else { Form::AtLeast(1, role, filler) })
    }

    /// Each role of `node` is as likely, however many edges it has.
    fn role(&mut self, node: Node) -> Option<Role> {
        let mut edges = self.universe.world.graph.edges(node);
        let mut chosen = None;
        let mut total = 0.0;
        while let Some(&(role, _)) = edges.first() {
            let weight = if role.is_inverse() { INVERSE } else { 1.0 };
            total += weight;
            if self.random.random::<f64>() * total < weight {
                chosen = Some(role);
            }
            edges = &edges[edges.partition_point(|&(other, _)| other == role)..];
        }
        chosen
    }

    fn filler(&mut self, place: Place) -> Option<FeatureId> {
        if self.universe.is_named[place.node] && self.random.random_bool(VALUE) {
            let individual = self.universe.world.individual(place.node)?;
            return self.features.of(Form::Leaf(Concept::Individual(individual)));
        }

        let mut whole = self.features.of(Form::Leaf(Concept::Top))?;
        for _ in 0..self.pick(&CONJUNCTS)? {
            if let Some(part) = self.any(place) {
                whole = self.features.of(Form::And(whole.min(part), whole.max(part)))?;
            }
        }
        Some(whole)
    }

    /// `None` if no option has weight.
    fn pick<T: Copy>(&mut self, options: &[(T, f64)]) -> Option<T> {
        let total: f64 = options.iter().map(|&(_, weight)| weight).sum();
        let mut left = self.random.random::<f64>() * total;
        options.iter().find_map(|&(option, weight)| {
            left -= weight;
            (left < 0.0).then_some(option)
        })
    }
}
