//! With a teacher who makes slips: checks again what rests on little, until the risk is small.

use itertools::Itertools;
use querent_oracle::Answer;
use querent_solver::{Climb, Score};
use querent_vocabulary::Assignment;

use super::Guided;
use super::risk::{ByCell, Risks, bears_on, count};
use crate::Problem;
use crate::asking::Terrain;
use crate::inquiry::Stop;
use crate::knowledge::{Spot, Status};

/// The risk to get below.
const RISK: f64 = 0.005;
/// The odds of a slip that each answer about a complete assignment is asked down to.
const FIRM: f64 = 1e-6;
/// More support than any cell needs, for those that a rule or a presumption vouches for.
const VOUCHED: i32 = 1000;

impl Guided<'_, '_> {
    /// Asks, and at once checks a "yes" that may well be a slip, since it would mislead the model.
    /// An oracle that cannot be asked about single cells later has every answer checked now.
    pub(super) fn ask_firmly(&mut self, question: &Assignment) -> Result<Answer, Stop> {
        if !self.inquiry.partial {
            return Ok(self.inquiry.ask_until(question, self.lead_for(FIRM))?);
        }
        let is_surprise = self.inquiry.ask_until(question, 1)? == Answer::Yes
            && self.settings.error_rate > 0.0
            && f64::from(1.0 - self.beliefs.likeliest(&self.inquiry.knowledge, question))
                < 5.0 * self.slip_odds();
        Ok(self.inquiry.ask_until(question, 1 + u32::from(is_surprise))?)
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
                        * self.slip_odds().powi(self.lead_for(FIRM) as i32),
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
            if !bears_on(&self.inquiry.knowledge, &question, spot) {
                continue;
            }
            if self.inquiry.ask_again(&question)? != Answer::Unknown {
                match self.inquiry.ask_until(&question, 1)? {
                    Answer::Unknown => {}
                    answer => return self.take(&question, answer).map(|()| true),
                }
            }
        }
        Ok(false)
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
            size: self.inquiry.search_size,
            complete: false,
            rounds: 20,
        };
        Some(climb.run(&start, bias.scope(spot.0), &mut self.inquiry.random))
    }
}
