//! Where concepts are evaluated.
//!
//! A concept matters only on the examples, a filler only on their successors, and so on. Each such
//! set of nodes is a *context*. Concepts that agree on a context are the same there.

use std::sync::atomic::AtomicUsize;
use std::sync::{Mutex, OnceLock};

use hashbrown::HashTable;
use itertools::Itertools;
use querent_ontology::{Concept, Node, Role, Stop, World};
use rustc_hash::FxHashMap;

use super::step::Step;
use crate::bits::{self, Bits};
use crate::data::Data;
use crate::enumeration::Level;
use crate::language::Language;

/// The sizes in a table are below this.
pub const LEVELS: usize = 10;
/// In a world this small, all fillers share one context: a set of all nodes takes four words.
const SMALL_WORLD: usize = 256;

/// The contexts and their tables, which are built when they are first needed.
pub struct Space<'a> {
    pub world: &'a World,
    pub data: &'a Data,
    pub language: Language,
    /// Whether concepts may have `value`.
    pub has_values: bool,
    /// The positive examples.
    pub labels: &'a [u64],
    /// The steps that go into one level of one table.
    pub allowance: u64,
    pub stop: &'a Stop,
    /// The words in all tables.
    pub words: AtomicUsize,
    contexts: boxcar::Vec<Context>,
    /// The number of each context of fillers, by its nodes.
    numbers: Mutex<FxHashMap<Vec<Node>, usize>>,
}

/// Some nodes. Sets of instances are of positions among them.
pub struct Context {
    pub nodes: Vec<Node>,
    /// The set of them all.
    pub all: Bits,
    /// Its table, by size.
    pub levels: [OnceLock<TableLevel>; LEVELS],
    steps: OnceLock<Vec<Step>>,
    values: OnceLock<Vec<(Concept, Vec<usize>)>>,
}

/// The concepts of one size that no smaller one agrees with.
#[derive(Default)]
pub struct TableLevel {
    pub concepts: Level,
    /// Their positions, by their instances.
    pub index: HashTable<u32>,
    /// Whether it has them all.
    pub is_complete: bool,
    /// Whether it has all that can be made of the operands that there are.
    pub is_finished: bool,
    /// The steps that it took, with those for the fillers.
    pub cost: usize,
}

impl<'a> Space<'a> {
    pub fn new(
        examples: Vec<Node>,
        labels: &'a [u64],
        world: &'a World,
        data: &'a Data,
        language: Language,
        allowance: u64,
        stop: &'a Stop,
    ) -> Self {
        let contexts = boxcar::vec![Context::new(examples)];
        Self {
            world,
            data,
            language,
            has_values: true,
            labels,
            allowance,
            stop,
            words: 0.into(),
            contexts,
            numbers: Mutex::default(),
        }
    }

    pub fn examples(&self) -> &Context {
        &self.contexts[0]
    }

    pub fn onward(&self, step: &Step) -> &Context {
        &self.contexts[step.onward]
    }

    /// One for each role that leads anywhere from `context`. The inverse ones are last, so they lose a tie.
    pub fn steps<'c>(&self, context: &'c Context) -> &'c [Step] {
        let graph = &self.world.graph;
        context.steps.get_or_init(|| {
            let roles_of = |&node: &Node| graph.edges(node).iter().map(|&(role, _)| role).dedup();
            let roles = context.nodes.iter().flat_map(roles_of);
            let roles =
                roles.unique().filter(|it| self.language.has_inverses() || !it.is_inverse());
            roles
                .sorted_by_key(|&role| (role.is_inverse(), role))
                .map(|role| self.step(context, role))
                .collect()
        })
    }

    /// Each `value` restriction that holds in `context`, with the positions where it does.
    pub fn values<'c>(&self, context: &'c Context) -> &'c [(Concept, Vec<usize>)] {
        if !self.has_values {
            return &[];
        }
        context.values.get_or_init(|| {
            let mut values = self.data.links.among(&self.world.graph, &context.nodes);
            let is_forward = |value: &Concept| value.role().is_some_and(|it| !it.is_inverse());
            values.retain(|(value, _)| self.language.has_inverses() || is_forward(value));
            values
        })
    }

    pub fn step_along<'c>(&self, context: &'c Context, role: Role) -> Option<&'c Step> {
        self.steps(context).iter().find(|step| step.role == role)
    }

    fn step(&self, context: &Context, role: Role) -> Step {
        let graph = &self.world.graph;
        let mut starts = vec![0];
        let mut ends = Vec::new();
        for &node in &context.nodes {
            ends.extend(graph.along(node, role).iter().map(|&(_, to)| to));
            starts.push(ends.len() as u32);
        }
        let degree = starts.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0);

        // One table for all that is nearly everything saves more than it costs.
        let reached = bits::from_positions(graph.len(), ends.iter().copied());
        let takes_all = graph.len() <= SMALL_WORLD || 2 * bits::count(&reached) > graph.len();
        let nodes =
            if takes_all { graph.nodes().collect_vec() } else { bits::ones(&reached).collect() };
        let position =
            |end: Node| if takes_all { end } else { nodes.partition_point(|&node| node < end) };
        let targets = ends.into_iter().map(|end| position(end) as u32).collect();
        Step { role, onward: self.number_of(nodes), starts, targets, degree }
    }

    /// The number of the context with these nodes, which is added if it is new.
    fn number_of(&self, nodes: Vec<Node>) -> usize {
        let mut numbers = self.numbers.lock().expect("nothing panics with the lock");
        *numbers
            .entry(nodes)
            .or_insert_with_key(|nodes| self.contexts.push(Context::new(nodes.clone())))
    }
}

impl Context {
    fn new(nodes: Vec<Node>) -> Self {
        Self {
            all: bits::full(nodes.len()),
            nodes,
            levels: Default::default(),
            steps: OnceLock::new(),
            values: OnceLock::new(),
        }
    }
}
