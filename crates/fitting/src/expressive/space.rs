//! Where concepts are evaluated.
//!
//! A concept matters only on the examples, a filler only on their successors, and so on. Each such
//! set of nodes is a *context*. Concepts that agree on a context are the same there.

use std::sync::atomic::AtomicUsize;
use std::sync::{Mutex, OnceLock};

use itertools::Itertools;
use querent_ontology::{Concept, Node, Role, Stop, World};
use rustc_hash::FxHashMap;

use super::bits::{self, Bits};
use super::data::Data;
use super::quantifier::{Quantifier, Step};
use super::table::{LEVELS, Level};
use crate::Language;

/// In a world this small, all fillers share one context.
const SMALL: usize = 256;

/// The contexts and their tables, which are built when they are first needed.
pub struct Space<'a> {
    pub world: &'a World,
    pub data: &'a Data,
    pub language: Language,
    /// The positive examples.
    pub labels: &'a [u64],
    /// The steps that go into one level of one table.
    pub allowance: u64,
    pub stop: &'a Stop,
    /// The words in all tables.
    pub words: AtomicUsize,
    contexts: boxcar::Vec<Context>,
    numbers: Mutex<FxHashMap<Vec<Node>, usize>>,
}

pub struct Context {
    pub nodes: Vec<Node>,
    pub all: Bits,
    pub levels: [OnceLock<Level>; LEVELS],
    steps: OnceLock<Vec<Step>>,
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

    /// One for each role that leads anywhere from `context`.
    pub fn steps<'c>(&self, context: &'c Context) -> &'c [Step] {
        let graph = &self.world.graph;
        context.steps.get_or_init(|| {
            let edges = context
                .nodes
                .iter()
                .flat_map(|&node| graph.edges(node).iter().map(|it| it.0).dedup());
            edges.unique().sorted().map(|role| self.step(context, role)).collect()
        })
    }

    pub fn step_along<'c>(&self, context: &'c Context, role: Role) -> Option<&'c Step> {
        self.steps(context).iter().find(|step| step.role == role)
    }

    pub fn evaluate(&self, context: &Context, concept: &Concept) -> Bits {
        let mut parts = concept.parts().iter().map(|part| self.evaluate(context, part));
        match (concept, Quantifier::of(concept).zip(concept.role())) {
            (_, Some((quantifier, role))) => match self.step_along(context, role) {
                Some(step) => {
                    quantifier.apply(step, &self.evaluate(self.onward(step), &concept.parts()[0]))
                }
                None => bits::of(context.nodes.len(), |_| quantifier.is_negated),
            },
            (Concept::Not(_), _) => bits::minus(&context.all, &parts.next().unwrap_or_default()),
            (Concept::And(_), _) => parts.reduce(|a, b| bits::and(&a, &b)).unwrap_or_default(),
            (Concept::Or(_), _) => parts.reduce(|a, b| bits::or(&a, &b)).unwrap_or_default(),
            (leaf, _) => {
                let known = self.level(context, 1).leaf(leaf).map(<[_]>::to_vec);
                known.unwrap_or_else(|| {
                    bits::of(context.nodes.len(), |at| self.world.has(context.nodes[at], leaf))
                })
            }
        }
    }

    fn step(&self, context: &Context, role: Role) -> Step {
        let graph = &self.world.graph;
        let mut reached = vec![0; graph.len().div_ceil(64)];
        let (mut starts, mut ends) = (vec![0], Vec::new());
        for &node in &context.nodes {
            ends.extend(graph.along(node, role).iter().map(|it| it.1));
            starts.push(ends.len() as u32);
        }
        ends.iter().for_each(|&node| bits::insert(&mut reached, node));
        // One table for all that is nearly everything saves more than it costs.
        if graph.len() <= SMALL || 2 * bits::common(&reached, &reached) > graph.len() {
            reached = bits::of(graph.len(), |_| true);
        }
        let nodes = bits::ones(&reached).collect_vec();
        let position = |&end: &Node| {
            if nodes.len() == graph.len() { end } else { nodes.partition_point(|&node| node < end) }
        };
        let targets = ends.iter().map(|end| position(end) as u32).collect();
        let mut numbers = self.numbers.lock().expect("nothing panics with the lock");
        let onward = *numbers
            .entry(nodes)
            .or_insert_with_key(|nodes| self.contexts.push(Context::new(nodes.clone())));
        let degree = starts.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0);
        Step { role, onward, starts, targets, degree }
    }
}

impl Context {
    fn new(nodes: Vec<Node>) -> Self {
        Self {
            all: bits::of(nodes.len(), |_| true),
            nodes,
            levels: Default::default(),
            steps: OnceLock::new(),
        }
    }
}
