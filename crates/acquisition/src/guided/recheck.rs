//! With a teacher who makes slips: checks again what rests on little, until the risk is small.

use itertools::Itertools;
use querent_oracle::Answer;
use querent_solver::{Climb, Landscape, Score};
use querent_vocabulary::{Assignment, Table, VarId};
use rustc_hash::FxHashSet;

use super::consultation::{Consultation, FIRM};
use super::risk::{Risk, Risks, Support, bears_on};
use crate::inquiry::Inquiry;
use crate::knowledge::{CellId, Knowledge, Status};
use crate::landscape::for_each_scope;
use crate::problem::Problem;
use crate::stop::Stop;

/// The risk to get below, as the docs promise.
const RISK: f64 = 0.005;
/// The risk of being too lax is brought down to this first, since one "yes" takes so much of it away.
const LAX_RISK: f64 = RISK / 4.0;
/// The questions that are built for one check, before its cell is given up.
const ATTEMPTS: usize = 8;
/// The rounds of local search for packing a check, which bound the wait.
const PACKING_ROUNDS: usize = 20;

/// Returns the risk, apart from that of the rules, once it is small. There is none if answers are never
/// wrong, or if one was overruled.
pub fn until_safe(consultation: &mut Consultation) -> Result<Option<f64>, Stop> {
    let slips = consultation.inquiry.slips;
    if !slips.are_possible() {
        return Ok(None);
    }
    if !consultation.inquiry.accepts.partial {
        let answers = consultation.inquiry.answers.believed().len() as f64;
        return Ok(Some(answers * slips.odds_at(slips.margin_for(FIRM))));
    }

    let repairs = consultation.repairs();
    let bias = &consultation.inquiry.problem.bias;
    let vouched = consultation.adopted.patterns().iter().flat_map(|pattern| pattern.cells(bias));
    let mut support = Support::new(bias, vouched);
    consultation.beliefs.refit(&consultation.inquiry.knowledge);
    let mut risks = Risks::new(bias, slips);
    loop {
        let Inquiry { knowledge, answers, .. } = &*consultation.inquiry;
        support.catch_up(knowledge, answers.facts());
        let risk =
            risks.update(knowledge, &mut consultation.beliefs.forecast.predictor, &mut support);
        if risk.total() <= RISK {
            return Ok(Some(risk.total()));
        }
        for cell in riskiest(knowledge, &risks, risk) {
            if !check(consultation, cell, &risks)? {
                support.give_up_on(cell);
            } else if consultation.repairs() != repairs {
                return Ok(None);
            }
        }
    }
}

/// The cells to check next: one allowed one to pack a question around, or some forbidden ones.
fn riskiest(knowledge: &Knowledge, risks: &Risks, risk: Risk) -> Vec<CellId> {
    let riskier_first =
        |one: &CellId, other: &CellId| risks.by_cell[*other].total_cmp(&risks.by_cell[*one]);
    if risk.too_lax > LAX_RISK {
        return riskiest_allowed(knowledge, risks).into_iter().collect();
    }

    // Half at a time, since the cells that were just checked may need more than the rest.
    let mut left = risk.total();
    let enough = RISK.max(left / 2.0);
    let mut scopes = FxHashSet::default();
    let mut chosen = Vec::new();
    for cell in knowledge.cells(Status::Forbidden).sorted_by(riskier_first) {
        if scopes.insert(cell.scope) {
            chosen.push(cell);
            left -= risks.by_cell[cell];
            if left <= enough {
                break;
            }
        }
    }
    chosen
}

fn riskiest_allowed(knowledge: &Knowledge, risks: &Risks) -> Option<CellId> {
    let mut riskiest = None;
    let mut to_beat = f64::NEG_INFINITY;
    for scope in knowledge.bias().scope_ids() {
        for (index, &risk) in risks.by_cell.of(scope).iter().enumerate() {
            let cell = CellId { scope, index };
            if risk > to_beat && knowledge.status(cell) == Status::Allowed {
                riskiest = Some(cell);
                to_beat = risk;
            }
        }
    }
    riskiest
}

/// Says whether there was an answer. A question that is omitted is put in a few other ways.
fn check(consultation: &mut Consultation, cell: CellId, risks: &Risks) -> Result<bool, Stop> {
    for _ in 0..ATTEMPTS {
        let inquiry = &mut *consultation.inquiry;
        inquiry.report()?;
        let Some(mut question) = inquiry.isolate(cell) else { break };
        if inquiry.knowledge.status(cell) == Status::Allowed {
            question = pack(inquiry, &question, cell, risks);
        }
        if !bears_on(&inquiry.knowledge, &question, cell)
            || inquiry.ask_again(&question)? == Answer::Unknown
        {
            continue;
        }
        let verdict = inquiry.ask_until(&question, 1)?;
        if verdict != Answer::Unknown {
            consultation.take(&question, verdict)?;
            return Ok(true);
        }
    }
    Ok(false)
}

/// Adds as much other risk as fits to a `tuple` of an allowed cell.
fn pack(inquiry: &mut Inquiry, tuple: &Assignment, cell: CellId, risks: &Risks) -> Assignment {
    let Problem { vocabulary, known, bias, .. } = inquiry.problem;
    let climb = Climb {
        vocabulary,
        known,
        landscape: &RiskScores { knowledge: &inquiry.knowledge, risks, unit: risks.by_cell[cell] },
        variables: &vocabulary.variables().collect_vec(),
        budget: f32::INFINITY,
        size: inquiry.search_size,
        complete: false,
        rounds: PACKING_ROUNDS,
    };
    climb.run(tuple, bias.scope(cell.scope), &mut inquiry.random)
}

/// An allowed cell gains its risk, and any other is barred. A search comes to few cells, so each is scored when it does.
struct RiskScores<'a> {
    knowledge: &'a Knowledge<'a>,
    risks: &'a Risks,
    /// The risk that gains 1.
    unit: f64,
}

impl Landscape for RiskScores<'_> {
    fn scopes(
        &self,
        variable: VarId,
        alone: bool,
        mut visit: impl FnMut(&[VarId], &Table, &[Score]),
    ) {
        let bias = self.knowledge.bias();
        let score = |(&status, &risk): (&Status, &f64)| match status {
            Status::Allowed => Score::wanted((risk / self.unit) as f32, 0.0),
            _ => Score::BARRED,
        };
        let mut scores = Vec::new();
        for_each_scope(bias, variable, alone, |scope| {
            scores.clear();
            scores.extend(
                self.knowledge
                    .state(scope)
                    .status
                    .iter()
                    .zip(self.risks.by_cell.of(scope))
                    .map(score),
            );
            visit(bias.scope(scope), &bias.kind(scope).table, &scores);
        });
    }
}
