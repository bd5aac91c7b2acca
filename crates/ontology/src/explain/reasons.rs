//! The reasons for a verdict, as a tree that follows the concept.

use itertools::Itertools;
use serde::Serialize;

use super::justify::Justifier;
use super::verdict::{Count, deciding_parts, holds, present};
use crate::concept::Concept;
use crate::graph::Node;
use crate::knowledge::KnowledgeBase;
use crate::names::{ShortNames, Thing};
use crate::reason::{Reasoner, World};
use crate::statement::Statement;
use crate::stop::{Poller, Stop, Stopped};
use crate::write::literal;

/// A sentence names so many successors or values, and so many that are no witnesses get a reason.
const MAX_LISTED: usize = 8;
/// No further successor is looked into once there are so many reasons, which fill several screens.
const MAX_REASONS: usize = 200;

/// Why a part of a concept holds of something, or does not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Reason {
    /// A short name; or `some C`, for an individual that only an axiom calls for.
    pub subject: String,
    /// The part, in Manchester syntax.
    pub concept: String,
    /// Whether it holds of the subject.
    pub holds: bool,
    /// The facts and axioms that the verdict rests on, beside those of the `parts`.
    pub statements: Vec<String>,
    /// The same, by their place in the knowledge base.
    #[serde(skip)]
    pub sources: Vec<Statement>,
    /// What the verdict takes to be absent, in a closed world.
    pub absent: Option<String>,
    /// What this reason leaves out, or has not proved.
    pub caveats: Vec<String>,
    /// The reasons for the parts and the successors that decide it.
    pub parts: Vec<Reason>,
}

impl Reasoner {
    /// Why `concept` holds of `thing`, or does not. `root` is its node in `world`.
    pub fn why(
        &mut self,
        knowledge: &KnowledgeBase,
        world: &World,
        (thing, root): (Thing, Node),
        concept: &Concept,
        stop: &Stop,
    ) -> Result<Reason, Stopped> {
        let mut explainer = Explainer {
            reasoner: self,
            knowledge,
            world,
            short: ShortNames::new(&knowledge.names),
            justifier: Justifier::new(knowledge, stop)?,
            poller: Poller::new(stop),
            reasons: 0,
        };
        explainer.explain(concept, Subject { node: root, thing: Some(thing) })
    }
}

struct Explainer<'a> {
    reasoner: &'a mut Reasoner,
    knowledge: &'a KnowledgeBase,
    world: &'a World,
    short: ShortNames<'a>,
    justifier: Justifier<'a>,
    poller: Poller,
    reasons: usize,
}

#[derive(Clone, Copy)]
struct Subject {
    node: Node,
    /// `None` past a class or an unnamed individual. All that is present there is justified at once,
    /// as a restriction on the last thing before.
    thing: Option<Thing>,
}

impl Explainer<'_> {
    fn explain(&mut self, concept: &Concept, subject: Subject) -> Result<Reason, Stopped> {
        self.poller.poll()?;
        self.reasons += 1;
        let Subject { node, thing } = subject;
        let mut reason = Reason::default();
        match concept {
            Concept::Not(other) => reason = self.explain(other, subject)?,
            Concept::And(_) | Concept::Or(_) => {
                for part in deciding_parts(concept, node, self.world) {
                    reason.parts.push(self.explain(part, subject)?);
                }
            }
            _ if let Some(count) = Count::of(concept, node, self.world) => {
                self.restriction(concept, &count, subject, &mut reason)?;
            }
            leaf if self.world.has(node, leaf) => {
                self.justify(thing, &present(leaf, node, self.world), &mut reason)?;
            }
            leaf => reason.absent = Some(self.lack(leaf, node)),
        }
        reason.subject = match thing {
            Some(thing) => thing.short_name(&self.short),
            None => self.name(node)?,
        };
        reason.concept = self.short.manchester(concept);
        reason.holds = holds(concept, node, self.world);
        Ok(reason)
    }

    fn restriction(
        &mut self,
        concept: &Concept,
        count: &Count,
        subject: Subject,
        reason: &mut Reason,
    ) -> Result<(), Stopped> {
        let is_only = matches!(concept, Concept::Only(..));
        if count.witnesses().is_none() {
            reason.absent = Some(self.shortage(count, is_only)?);
        }
        let (deciding, most) = match count.witnesses() {
            Some(witnesses) => (witnesses, usize::MAX),
            // To say of each that it is not in a class would add nothing.
            None if !is_only && count.filler.parts().is_empty() => return Ok(()),
            None => (&count.misses[..], MAX_LISTED),
        };

        for (shown, &to) in deciding.iter().enumerate() {
            if shown >= most || self.reasons >= MAX_REASONS {
                reason.caveats.push(format!("It leaves out {} more.", deciding.len() - shown));
                break;
            }
            self.successor(count, subject, to, reason)?;
        }
        Ok(())
    }

    /// Adds why it leads `to` a successor, and why the filler holds there or does not.
    fn successor(
        &mut self,
        count: &Count,
        from: Subject,
        to: Node,
        reason: &mut Reason,
    ) -> Result<(), Stopped> {
        let Count { role, filler, .. } = *count;
        let is_from_individual = from.thing.and_then(Thing::individual).is_some();
        let named = self.world.individual(to).filter(|_| is_from_individual);
        let target = match named {
            Some(individual) => Concept::Individual(individual),
            None if count.tells_apart => {
                Concept::and([self.lowest_class(to)?, present(filler, to, self.world)])
            }
            None => present(filler, to, self.world),
        };
        self.justify(from.thing, &Concept::some(role, target.clone()), reason)?;

        let is_settled = *filler == Concept::Top
            || *filler == target
            || named.is_none() && holds(filler, to, self.world) && !filler.needs_closed_world();
        if is_settled {
            self.reasons += 1;
        } else {
            let subject = Subject { node: to, thing: named.map(Thing::Individual) };
            reason.parts.push(self.explain(filler, subject)?);
        }
        Ok(())
    }

    fn justify(
        &self,
        thing: Option<Thing>,
        goal: &Concept,
        reason: &mut Reason,
    ) -> Result<(), Stopped> {
        let Some(thing) = thing else { return Ok(()) };
        let Some(found) = self.justifier.justify(thing, goal)? else {
            let goal = self.short.manchester(goal);
            reason.caveats.push(format!("No statements were found that entail {goal}."));
            return Ok(());
        };
        if !found.is_minimal {
            reason.caveats.push("Fewer statements may do: the search for them gave up.".into());
        }
        for statement in found.statements {
            if !reason.sources.contains(&statement) {
                reason.sources.push(statement);
                reason.statements.push(self.short.statement(statement, self.knowledge));
            }
        }
        Ok(())
    }

    /// Why a concept without parts fails.
    fn lack(&self, leaf: &Concept, node: Node) -> String {
        let Concept::Data(property, _) = *leaf else {
            return format!("Nothing entails {}.", self.short.manchester(leaf));
        };
        let own = self.world.values[node].iter().filter(|(own, _)| *own == property);
        let values = own.map(|(_, value)| literal(value)).unique().collect_vec();
        nothing_but(&self.short.of(property), &values, values.len())
    }

    /// Why there are too few hits.
    fn shortage(&mut self, count: &Count, is_only: bool) -> Result<String, Stopped> {
        let role = self.short.role(count.role);
        let filler = self.short.manchester(count.filler);
        let Count { hits, misses, .. } = count;
        let listed = if hits.is_empty() { misses } else { hits };
        let names: Vec<_> =
            listed.iter().take(MAX_LISTED).map(|&to| self.name(to)).try_collect()?;

        Ok(if is_only || misses.is_empty() {
            nothing_but(&role, &names, listed.len())
        } else if hits.is_empty() {
            format!("{} None is in {filler}.", nothing_but(&role, &names, listed.len()))
        } else {
            nothing_but(&format!("{role} in {filler}"), &names, listed.len())
        })
    }

    fn name(&mut self, node: Node) -> Result<String, Stopped> {
        if let Some(individual) = self.world.individual(node) {
            return Ok(self.short.of(individual));
        }
        let lowest = self.lowest_class(node)?;
        Ok(format!("some {}", self.short.manchester(&lowest)))
    }

    /// Of the classes at `node`, that with the most above it.
    fn lowest_class(&mut self, node: Node) -> Result<Concept, Stopped> {
        let mut ranked = Vec::new();
        for &class in self.world.graph.classes(node) {
            let above = self.reasoner.try_classes_above(&[class], &mut self.poller)?;
            ranked.push((above.map_or(0, |above| above.len()), class));
        }
        Ok(ranked.into_iter().max().map_or(Concept::Top, |(_, class)| Concept::Class(class)))
    }
}

/// `names` are the first of so many.
fn nothing_but(property: &str, names: &[String], count: usize) -> String {
    let listed = names.iter().take(MAX_LISTED).join(", ");
    match count {
        0 => format!("It has no {property}."),
        1..=MAX_LISTED => format!("It has no {property} but {listed}."),
        _ => format!("It has no {property} but {listed} and {} more.", count - MAX_LISTED),
    }
}
