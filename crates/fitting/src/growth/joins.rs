//! A beam search for the best conjunctions, or disjunctions, of given operands.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use itertools::Itertools;
use querent_ontology::{Effort, GaveUp};

use super::index::PER_STEP;
use crate::bits::{self, Bits};
use crate::confusion::Confusion;
use crate::enumeration::Junction;
use crate::judge::{Candidate, Judge};

/// So many of the best joins with each number of operands are kept, beside those that go on.
const FINALISTS: usize = 20;

pub struct Joins<'a> {
    pub judge: &'a Judge,
    pub operands: &'a [Candidate],
    pub junction: Junction,
    /// How many joins go on to take another operand.
    pub width: usize,
    /// The most symbols.
    pub largest: usize,
}

/// Some operands, and how their join does.
#[derive(Clone)]
struct Join {
    /// Ascending.
    operands: Vec<usize>,
    score: Score,
}

#[derive(Clone, Copy)]
struct Score {
    symbols: usize,
    loss: f64,
    /// How good a start it is for a longer join. Higher is better.
    promise: f64,
}

impl Joins<'_> {
    /// The best of each length, and those that were promising. None can do without an operand.
    pub fn search(&self, effort: &mut Effort) -> Vec<Candidate> {
        let sizes = self.operands.iter().map(|it| it.concept.symbols()).collect_vec();
        let mut found = Vec::new();
        let mut beam = vec![Vec::new()];
        while !beam.is_empty() {
            let extended = beam.iter().map_while(|start| self.extend(start, &sizes, effort).ok());
            let mut joins = extended.flatten().unique_by(|it| it.operands.clone()).collect_vec();
            joins.retain(|join| self.needs_each_operand(&join.operands));

            joins.sort_by(|a, b| a.score.by_promise(&b.score));
            let different = joins.iter().unique_by(|join| self.instances(&join.operands));
            beam = different.take(self.width).map(|join| join.operands.clone()).collect();

            joins.sort_by(|a, b| a.score.by_loss(&b.score));
            let leaders = joins.iter().unique_by(|join| join.score.symbols);
            let best = joins.iter().take(FINALISTS).chain(leaders).map(|join| &join.operands);
            found.extend(best.chain(&beam).unique().map(|operands| self.candidate(operands)));
        }
        found
    }

    /// The best joins of `start` and one more operand, by promise, by loss, and for each size.
    fn extend(
        &self,
        start: &[usize],
        sizes: &[usize],
        effort: &mut Effort,
    ) -> Result<Vec<Join>, GaveUp> {
        let judge = self.judge;
        let instances = self.instances(start);
        let before = judge.confusion_of(&instances);
        let symbols_before: usize = start.iter().map(|&operand| sizes[operand] + 1).sum();

        // An operand only decides about the examples that the others leave open.
        let (open, settled) = match self.junction {
            Junction::And => (instances, Confusion::default()),
            Junction::Or => (bits::minus(&judge.all, &instances), before),
        };
        let positives = occupied(bits::and(&open, &judge.labels));
        let negatives = occupied(bits::minus(&open, &judge.labels));
        let cost = 2 + (positives.len() + negatives.len()) / PER_STEP;
        effort.spend(cost * self.operands.len())?;

        let mut scored = Vec::new();
        for (operand, Candidate { instances, .. }) in self.operands.iter().enumerate() {
            let symbols = symbols_before + sizes[operand];
            let right = common(&positives, instances);
            if right == 0 || symbols > self.largest {
                continue;
            }
            let wrong = common(&negatives, instances);
            let after =
                judge.confusion(settled.true_positives + right, settled.false_positives + wrong);
            let promise = match self.junction {
                Junction::And if wrong == before.false_positives => continue,
                Junction::And => judge.gain(after),
                Junction::Or => after.f1(),
            };
            scored.push((operand, Score { symbols, loss: judge.loss(after), promise }));
        }

        let mut leaders = BTreeMap::new();
        for entry @ (_, score) in &scored {
            let leader = leaders.entry(score.symbols).or_insert(entry);
            if score.loss < leader.1.loss {
                *leader = entry;
            }
        }
        let first = |count, order: fn(&Score, &Score) -> Ordering| {
            scored.iter().k_smallest_by(count, move |a, b| order(&a.1, &b.1).then(a.0.cmp(&b.0)))
        };
        let kept = first(self.width, Score::by_promise).chain(first(FINALISTS, Score::by_loss));
        let join = |&(operand, score): &(usize, Score)| Join {
            operands: start.iter().copied().chain([operand]).sorted().collect(),
            score,
        };
        Ok(kept.chain(leaders.into_values()).map(join).collect())
    }

    /// Whether it makes an error more without any one of them.
    fn needs_each_operand(&self, operands: &[usize]) -> bool {
        let confusion = |operands: &[usize]| self.judge.confusion_of(&self.instances(operands));
        let whole = confusion(operands);
        (0..operands.len()).all(|at| {
            let rest = confusion(&[&operands[..at], &operands[at + 1..]].concat());
            rest.false_positives > whole.false_positives
                || rest.false_negatives > whole.false_negatives
        })
    }

    fn instances(&self, operands: &[usize]) -> Bits {
        let neutral = match self.junction {
            Junction::And => self.judge.all.clone(),
            Junction::Or => vec![0; self.judge.all.len()],
        };
        let sets = operands.iter().map(|&operand| &self.operands[operand].instances);
        sets.fold(neutral, |joined, set| self.junction.apply(&joined, set))
    }

    fn candidate(&self, operands: &[usize]) -> Candidate {
        let parts = operands.iter().map(|&operand| self.operands[operand].concept.clone());
        self.judge.candidate(self.junction.concept(parts), self.instances(operands))
    }
}

impl Score {
    fn by_loss(&self, other: &Self) -> Ordering {
        self.loss.total_cmp(&other.loss).then(self.symbols.cmp(&other.symbols))
    }

    fn by_promise(&self, other: &Self) -> Ordering {
        other.promise.total_cmp(&self.promise).then(self.symbols.cmp(&other.symbols))
    }
}

/// The words that are not empty, with their places. A rare class leaves few.
fn occupied(set: Bits) -> Vec<(usize, u64)> {
    set.into_iter().enumerate().filter(|&(_, word)| word != 0).collect()
}

fn common(words: &[(usize, u64)], set: &[u64]) -> usize {
    words.iter().map(|&(place, word)| (word & set[place]).count_ones() as usize).sum()
}
