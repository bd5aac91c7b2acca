//! With a teacher who makes slips: weighs the answers as evidence, and checks what rests on little.
//!
//! Another hypothesis for a scope differs from the learned one on some cells, and has to call every
//! answer that supports those cells a slip. Its odds are its prior odds, times the odds of a slip
//! for each such answer. The risk is the sum of those odds, over all scopes.

use std::borrow::Cow;

use itertools::Itertools;
use querent_oracle::Answer;
use querent_solver::{Climb, Score};
use querent_vocabulary::{Assignment, BitSet, ScopeId};

use super::Guided;
use crate::Problem;
use crate::asking::Terrain;
use crate::inquiry::{Fact, Stop};
use crate::knowledge::{Knowledge, Layer, Spot, Status};

/// The risk to get below.
const RISK: f64 = 0.005;
/// The model is fitted to these same answers, so it is not trusted when it all but rules a
/// hypothesis out. Each gets the odds at which this many would hold in the whole bias.
const SURPRISES: f64 = 3.0;
/// More support than any cell needs, for those that a rule or a presumption vouches for.
const VOUCHED: i32 = 1000;

/// A number for each cell of each scope.
struct ByCell<T> {
    starts: Vec<usize>,
    values: Vec<T>,
}

/// The odds of other hypotheses, by the kind of question that would tell.
struct Risks {
    by_cell: ByCell<f64>,
    /// Of those that forbid an allowed cell. One "yes" checks many of these.
    lax: f64,
    /// Of the rest, which take a "no" each.
    strict: f64,
}

impl Guided<'_, '_> {
    /// Asks. An oracle that cannot be asked about single cells has each answer checked at once.
    pub(super) fn ask_firmly(&mut self, question: &Assignment) -> Result<Answer, Stop> {
        let lead = if self.inquiry.partial { 1 } else { self.lead_for(1e-6) };
        Ok(self.inquiry.ask_until(question, lead)?)
    }

    /// Returns the risk, once it is small or an answer has been overruled.
    pub(super) fn recheck(&mut self) -> Result<Option<f64>, Stop> {
        if self.settings.error_rate == 0.0 {
            return Ok(None);
        }
        let of_rules = self.patterns.risk;
        if !self.inquiry.partial {
            return Ok(Some(
                of_rules
                    + self.inquiry.believed().len() as f64
                        * self.slip_odds().powi(self.lead_for(1e-6) as i32),
            ));
        }
        let (repairs, mut counted) = (self.repairs, 0);
        let (mut support, mut unaskable) =
            (ByCell::new(&self.inquiry.knowledge), ByCell::new(&self.inquiry.knowledge));
        let bias = self.inquiry.knowledge.bias();
        self.patterns
            .adopted
            .iter()
            .flat_map(|pattern| pattern.spots(bias))
            .for_each(|spot| support[spot] = VOUCHED);
        self.beliefs.upset();
        self.beliefs.refit(&self.inquiry.knowledge, &mut self.board);
        loop {
            self.inquiry.facts[counted..]
                .iter()
                .for_each(|fact| count(&self.inquiry.knowledge, fact, &mut support));
            counted = self.inquiry.facts.len();
            let risks = self.risks(&support, &unaskable);
            if risks.lax + risks.strict <= RISK {
                return Ok(Some(of_rules + risks.lax + risks.strict));
            }
            for spot in self.riskiest(&risks) {
                if !self.check(spot, &risks)? {
                    unaskable[spot] = true;
                } else if self.repairs != repairs {
                    return Ok(None);
                }
            }
        }
    }

    /// Says whether there was an answer. A question that is omitted is put in a few other ways.
    fn check(&mut self, spot: Spot, risks: &Risks) -> Result<bool, Stop> {
        for _ in 0..8 {
            self.inquiry.report()?;
            let Some(question) = self.check_of(spot, risks) else { break };
            if self.inquiry.ask_again(&question)? != Answer::Unknown {
                match self.inquiry.ask_until(&question, 1)? {
                    Answer::Unknown => {}
                    answer => return self.take(&question, answer).map(|()| true),
                }
            }
        }
        Ok(false)
    }

    fn risks(&mut self, support: &ByCell<i32>, unaskable: &ByCell<bool>) -> Risks {
        let (knowledge, slip) = (&self.inquiry.knowledge, self.slip_odds());
        let mut risks = Risks { by_cell: ByCell::new(knowledge), lax: 0.0, strict: 0.0 };
        let bias = knowledge.bias();
        let peers = bias
            .scope_ids()
            .map(|scope| &knowledge.state(scope).layer(Layer::Wary).rejected)
            .filter(|cells| !cells.is_clear())
            .counts();
        let least = SURPRISES / bias.size() as f64;
        for scope in bias.scope_ids() {
            let (state, kind) = (knowledge.state(scope), bias.kind(scope));
            let (status, rejected) = (&state.status, &*state.layer(Layer::Wary).rejected);
            let held = self.beliefs.model.remaining_odds(knowledge, scope);
            let (hypotheses, odds) = self.beliefs.model.prior(scope);
            let listed = hypotheses
                .iter()
                .zip(odds)
                .map(|(it, odds)| (Cow::Borrowed(&it.forbids), odds / held));
            // The model lists few conjunctions, so a candidate more or less is also considered.
            let candidates =
                kind.candidates.iter().filter(|_| state.is_restricted).map(|it| &*it.forbids);
            let changed = candidates.map(|forbids| {
                (
                    Cow::Owned(if forbids.is_subset(rejected) {
                        rejected ^ forbids
                    } else {
                        rejected | forbids
                    }),
                    0.0,
                )
            });
            let changed = changed.filter(|(forbids, _): &(Cow<BitSet>, _)| {
                hypotheses.iter().all(|it| it.forbids != **forbids)
            });
            for (forbids, odds) in listed.chain(changed) {
                let differs = |&cell: &usize| {
                    status[cell]
                        == if forbids.contains(cell) { Status::Allowed } else { Status::Forbidden }
                };
                let cells =
                    (0..status.len()).filter(differs).filter(|&cell| !unaskable[(scope, cell)]);
                let Some(slips) = cells.clone().map(|cell| support[(scope, cell)]).sum1::<i32>()
                else {
                    continue;
                };
                let is_lax = cells.clone().any(|cell| status[cell] == Status::Allowed);
                // A constraint with few peers has taught the model little but itself.
                let least = peers
                    .get(&state.layer(Layer::Wary).rejected)
                    .filter(|_| !is_lax)
                    .map_or(least, |&peers| (1.0 + 9.0 / peers as f64) / peers as f64);
                let risk = odds.max(least).min(1e4) * slip.powi(slips.max(-4));
                *if is_lax { &mut risks.lax } else { &mut risks.strict } += risk;
                cells
                    .filter(|&cell| is_lax == (status[cell] == Status::Allowed))
                    .for_each(|cell| risks.by_cell[(scope, cell)] += risk);
            }
        }
        risks
    }

    /// The cells to check next: one allowed one to pack a question around, or some forbidden ones.
    fn riskiest(&self, risks: &Risks) -> Vec<Spot> {
        let knowledge = &self.inquiry.knowledge;
        let status = if risks.lax > RISK / 4.0 { Status::Allowed } else { Status::Forbidden };
        let spots = knowledge
            .bias()
            .scope_ids()
            .flat_map(|scope| knowledge.state(scope).cells(status).map(move |cell| (scope, cell)));
        let by_risk = |x: &Spot, y: &Spot| risks.by_cell[*y].total_cmp(&risks.by_cell[*x]);
        if status == Status::Allowed {
            return spots.min_by(by_risk).into_iter().collect();
        }
        let (mut left, mut scopes) = (risks.lax + risks.strict, rustc_hash::FxHashSet::default());
        let worst = spots.sorted_by(by_risk).filter(|spot| scopes.insert(spot.0));
        // Half at a time, since the cells that were just checked may need more than the rest.
        let enough = RISK.max(left / 2.0);
        worst
            .take_while_inclusive(|&spot| {
                left -= risks.by_cell[spot];
                left > enough
            })
            .collect()
    }

    /// A forbidden cell alone, or an allowed one along with as much other risk as fits.
    fn check_of(&mut self, spot: Spot, risks: &Risks) -> Option<Assignment> {
        let start = self.single(spot)?;
        let knowledge = &self.inquiry.knowledge;
        if knowledge.status(spot) != Status::Allowed {
            return Some(start);
        }
        let Problem { vocabulary, known, bias, .. } = knowledge.problem;
        let score = |(status, risk): (&Status, &f64)| match status {
            Status::Allowed => Score::wanted((risk / risks.by_cell[spot]) as f32, 0.0),
            _ => Score::BARRED,
        };
        let statuses = bias.scope_ids().flat_map(|scope| &knowledge.state(scope).status);
        let scores = ByCell {
            starts: risks.by_cell.starts.clone(),
            values: statuses.zip(&risks.by_cell.values).map(score).collect(),
        };
        let landscape = &Terrain(bias, |scope| Some(scores.of(scope)));
        let variables = &vocabulary.variables().collect_vec();
        let climb = Climb {
            vocabulary,
            known,
            landscape,
            variables,
            budget: f32::INFINITY,
            size: self.inquiry.size,
            complete: false,
            rounds: 20,
        };
        Some(climb.run(&start, bias.scope(spot.0), &mut self.inquiry.random))
    }
}

/// Adds an answer to the support of the cells on which it depends.
fn count(knowledge: &Knowledge, Fact { assignment, answer }: &Fact, support: &mut ByCell<i32>) {
    let (spots, predicted) = match *knowledge.touched(assignment) {
        _ if *answer == Answer::Unknown => return,
        [] => (
            knowledge.bias().touched(&knowledge.problem.vocabulary, assignment, |_| true),
            Answer::Yes,
        ),
        [spot] => (vec![spot], Answer::No),
        _ => return,
    };
    spots.into_iter().for_each(|spot| support[spot] += if *answer == predicted { 1 } else { -1 });
}

impl<T: Clone + Default> ByCell<T> {
    fn new(knowledge: &Knowledge) -> Self {
        let mut starts = vec![0];
        knowledge.bias().scope_ids().for_each(|scope| {
            starts.push(starts[scope.index()] + knowledge.state(scope).status.len())
        });
        Self { values: vec![T::default(); starts[starts.len() - 1]], starts }
    }

    fn of(&self, scope: ScopeId) -> &[T] {
        &self.values[self.starts[scope.index()]..self.starts[scope.index() + 1]]
    }
}

impl<T> std::ops::Index<Spot> for ByCell<T> {
    type Output = T;

    fn index(&self, (scope, cell): Spot) -> &T {
        &self.values[self.starts[scope.index()] + cell]
    }
}

impl<T> std::ops::IndexMut<Spot> for ByCell<T> {
    fn index_mut(&mut self, (scope, cell): Spot) -> &mut T {
        &mut self.values[self.starts[scope.index()] + cell]
    }
}
