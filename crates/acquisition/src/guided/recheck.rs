//! With a teacher who makes slips: checks again what rests on little, until the risk is small.

use itertools::Itertools;
use querent_oracle::Answer;
use querent_solver::{Climb, Score};
use querent_vocabulary::Assignment;
use rustc_hash::FxHashSet;

use super::by_cell::ByCell;
use super::consultation::{Consultation, FIRM};
use super::risk::{Risks, Support, bears_on};
use crate::inquiry::Inquiry;
use crate::knowledge::{CellId, Knowledge, Status};
use crate::landscape::CellScores;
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
    loop {
        let Inquiry { knowledge, answers, .. } = &*consultation.inquiry;
        support.catch_up(knowledge, answers.facts());
        let risks =
            Risks::new(knowledge, &mut consultation.beliefs.forecast.predictor, &support, slips);
        if risks.total() <= RISK {
            return Ok(Some(risks.total()));
        }
        for cell in riskiest(knowledge, &risks) {
            if !check(consultation, cell, &risks)? {
                support.give_up_on(cell);
            } else if consultation.repairs() != repairs {
                return Ok(None);
            }
        }
    }
}

/// The cells to check next: one allowed one to pack a question around, or some forbidden ones.
fn riskiest(knowledge: &Knowledge, risks: &Risks) -> Vec<CellId> {
    let riskier_first =
        |one: &CellId, other: &CellId| risks.by_cell[*other].total_cmp(&risks.by_cell[*one]);
    if risks.too_lax > LAX_RISK {
        return knowledge.cells(Status::Allowed).min_by(riskier_first).into_iter().collect();
    }

    // Half at a time, since the cells that were just checked may need more than the rest.
    let mut left = risks.total();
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
    let own_risk = risks.by_cell[cell];
    let scores = ByCell::from_fn(bias, |other| match inquiry.knowledge.status(other) {
        Status::Allowed => Score::wanted((risks.by_cell[other] / own_risk) as f32, 0.0),
        _ => Score::BARRED,
    });
    let climb = Climb {
        vocabulary,
        known,
        landscape: &CellScores { bias, of_scope: |scope| Some(scores.of(scope)) },
        variables: &vocabulary.variables().collect_vec(),
        budget: f32::INFINITY,
        size: inquiry.search_size,
        complete: false,
        rounds: PACKING_ROUNDS,
    };
    climb.run(tuple, bias.scope(cell.scope), &mut inquiry.random)
}
