//! What sets an instance apart from the one that was asked about before.
//!
//! Each picture has letters of its own, so things are matched by what is said of them. Changes use the
//! letters of the new picture, and describe a thing that is gone.

use std::collections::{HashSet, VecDeque};

use itertools::{Itertools, iproduct};

use super::picture::{ARROW, Edge, Facts, Picture};

/// With more differences, it is quicker to read the instance itself.
const MOST_DIFFERENCES: usize = 6;
/// So many classes of one thing count as one difference.
const CLASSES_AT_A_GLANCE: usize = 4;
/// Larger pictures are not compared, since that takes the square of their size.
const MOST_EDGES: usize = 200;
/// Things are told apart by what is so many links away.
const LIKENESS_DEPTH: usize = 2;

/// A sentence for each thing that has lost something, and for each that has gained. There are none if
/// that is too much to help.
pub fn between(old: &Picture, new: &Picture) -> Vec<String> {
    if old.edges.len().max(new.edges.len()) > MOST_EDGES {
        return Vec::new();
    }
    let pairs = matching(old, new);
    let comparison = Comparison { old, new, pairs: &pairs };
    let mut sentences = Vec::new();
    let mut differences = 0;
    for (index, node) in new.nodes.iter().enumerate() {
        for (verb, facts) in
            [("Dropped from", comparison.dropped(index)), ("Added to", comparison.added(index))]
        {
            differences += facts.classes.len().div_ceil(CLASSES_AT_A_GLANCE) + facts.links.len();
            sentences.extend(facts.text().map(|text| format!("{verb} {}: {text}.", node.letter)));
        }
    }
    if differences > MOST_DIFFERENCES { Vec::new() } else { sentences }
}

/// A node of the old picture, and the same thing in the new one.
#[derive(Clone, Copy)]
struct Pair {
    old: usize,
    new: usize,
}

struct Comparison<'a> {
    old: &'a Picture,
    new: &'a Picture,
    pairs: &'a [Pair],
}

/// An edge, as one of its ends sees it.
#[derive(Clone, Copy)]
struct Link<'a> {
    role: &'a str,
    is_outgoing: bool,
    to: usize,
}

impl Comparison<'_> {
    /// What the new `node` no longer has.
    fn dropped(&self, node: usize) -> Facts {
        let Some(before) = self.before(node) else { return Facts::default() };
        let classes = self.old.nodes[before].classes.iter();
        let classes = classes.filter(|it| !self.new.nodes[node].classes.contains(it));
        let mut lost = Vec::new();
        for Link { role, is_outgoing, to } in links(self.old, before) {
            match self.after(to) {
                None if is_outgoing => lost.push(format!("{role} {ARROW} {}", self.gone(to))),
                None => lost.push(format!("“{role}” of {}", self.gone(to))),
                Some(to) if is_outgoing && !has_edge(self.new, node, role, to) => {
                    lost.push(format!("{role} {ARROW} {}", self.new.object(node, to)));
                }
                Some(_) => {}
            }
        }
        Facts { classes: classes.cloned().collect(), links: lost }
    }

    /// What the new `node` did not have.
    fn added(&self, node: usize) -> Facts {
        let before = self.before(node);
        let had = |class| before.is_some_and(|it| self.old.nodes[it].classes.contains(class));
        let classes = self.new.nodes[node].classes.iter().filter(|class| !had(class)).cloned();
        let is_new = |link: &Link| {
            let ends = before.zip(self.before(link.to));
            link.is_outgoing
                && !ends.is_some_and(|(from, to)| has_edge(self.old, from, link.role, to))
        };
        let spell = |it: Link| format!("{} {ARROW} {}", it.role, self.new.object(node, it.to));
        let gained = links(self.new, node).filter(is_new).map(spell);
        Facts { classes: classes.collect(), links: gained.collect() }
    }

    /// An old node that has no letter any more.
    fn gone(&self, node: usize) -> String {
        let classes = &self.old.nodes[node].classes;
        let kinds =
            if classes.is_empty() { String::new() } else { format!(" ({})", classes.join(", ")) };
        let rest = if links(self.old, node).count() > 1 { ", with its links" } else { "" };
        format!("something{kinds}{rest}")
    }

    fn before(&self, node: usize) -> Option<usize> {
        self.pairs.iter().find(|pair| pair.new == node).map(|pair| pair.old)
    }

    fn after(&self, node: usize) -> Option<usize> {
        self.pairs.iter().find(|pair| pair.old == node).map(|pair| pair.new)
    }
}

/// From the roots outwards, and the neighbours that are most alike first.
fn matching(old: &Picture, new: &Picture) -> Vec<Pair> {
    let all_traits = |picture: &Picture| {
        (0..picture.nodes.len()).map(|node| traits(picture, node, LIKENESS_DEPTH)).collect_vec()
    };
    let old_traits = all_traits(old);
    let new_traits = all_traits(new);
    let distance =
        |pair: &Pair| old_traits[pair.old].symmetric_difference(&new_traits[pair.new]).count();

    let mut pairs = vec![Pair { old: 0, new: 0 }];
    let mut pending = VecDeque::from(pairs.clone());
    while let Some(pair) = pending.pop_front() {
        let neighbours = iproduct!(links(old, pair.old), links(new, pair.new).collect_vec())
            .filter(|(one, other)| one.role == other.role && one.is_outgoing == other.is_outgoing)
            .map(|(one, other)| Pair { old: one.to, new: other.to });
        for next in neighbours.sorted_by_cached_key(distance) {
            if pairs.iter().all(|pair| pair.old != next.old && pair.new != next.new) {
                pairs.push(next);
                pending.push_back(next);
            }
        }
    }
    pairs
}

/// The classes of `node`, and the roles and classes that it leads to, each with the way there.
fn traits(picture: &Picture, node: usize, depth: usize) -> HashSet<String> {
    let mut all: HashSet<_> = picture.nodes[node].classes.iter().cloned().collect();
    for Link { role, to, .. } in links(picture, node).filter(|it| it.is_outgoing && depth > 0) {
        all.insert(role.to_owned());
        all.extend(traits(picture, to, depth - 1).iter().map(|it| format!("{role}{ARROW}{it}")));
    }
    all
}

fn links(picture: &Picture, node: usize) -> impl Iterator<Item = Link<'_>> {
    picture.edges.iter().filter_map(move |Edge { from, role, to }| {
        let is_outgoing = *from == node;
        let other = if is_outgoing { *to } else { *from };
        (is_outgoing || *to == node).then_some(Link { role, is_outgoing, to: other })
    })
}

fn has_edge(picture: &Picture, from: usize, role: &str, to: usize) -> bool {
    picture.edges.iter().any(|edge| edge.from == from && edge.role == role && edge.to == to)
}
