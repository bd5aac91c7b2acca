//! The `guided` learner: few questions, from a teacher who may be unsure or wrong.
//!
//! Logic decides, in [`Knowledge`](crate::knowledge::Knowledge). Probability only picks the
//! questions: the [`predictor`] learns the problem's structure, the generator asks at even odds, and
//! [`split`] halves each "no". So there is no FindScope and no FindC.
//!
//! The parts that choose questions hand them to the [`Consultation`], which gets the answers into
//! the knowledge and keeps that consistent.
//!
//! | Module | For a teacher who |
//! |---|---|
//! | [`omissions`], [`doubts`] | says "I don't know" |
//! | [`repair`], [`risk`], [`recheck`] | makes slips |
//! | [`patterns`], [`adopted`] | answers rule questions, or lets patterns be presumed |
//! | [`symmetries`], [`complete`], [`neighbours`], [`proof`] | judges only complete assignments |

mod adopted;
mod beliefs;
mod by_cell;
mod complete;
mod consultation;
mod doubts;
mod forecast;
mod neighbours;
mod omissions;
mod outcome;
mod patterns;
mod predictor;
mod proof;
mod recheck;
mod repair;
mod risk;
mod split;
mod symmetries;

use querent_generator::Generator;
use querent_oracle::Answer;
use querent_vocabulary::Assignment;

use crate::audit;
use crate::inquiry::Inquiry;
use crate::second_opinion;
use crate::settings::Settings;
use crate::stop::Stop;
use complete::CompleteSearch;
use consultation::Consultation;
use forecast::WeighedClause;
pub use outcome::Outcome;
use patterns::PatternSearch;

/// The adopted patterns that the audit tries a member of. It keeps the checks few. Rules that may be
/// a person's slips are all tried after it.
const AUDITED_PATTERNS: usize = 6;
/// The ways in which a check is put, before an "I don't know" is let go.
const PHRASINGS_OF_A_CHECK: usize = 3;

pub fn learn(inquiry: &mut Inquiry, settings: &Settings, generator: &mut dyn Generator) -> Outcome {
    let mut consultation = Consultation::new(inquiry, settings.grow);
    let result = converge(&mut consultation, settings, generator);
    Outcome::of(consultation, result, settings.grow)
}

/// Returns the chance that the model is wrong, if answers may be.
fn converge(
    consultation: &mut Consultation,
    settings: &Settings,
    generator: &mut dyn Generator,
) -> Result<Option<f64>, Stop> {
    let mut patterns = PatternSearch::new(settings);
    let mut complete = CompleteSearch::default();
    let mut is_audit_due = settings.checks;

    consultation.resume()?;
    if !consultation.inquiry.accepts.partial {
        symmetries::find_more_solutions(consultation)?;
    }
    loop {
        while consultation.inquiry.knowledge.open_scopes() > 0 {
            step(consultation, &mut patterns, &mut complete, generator)?;
        }

        // Each of these checks can overturn an answer. The repair that follows may reopen cells.
        let repairs = consultation.repairs();
        doubts::verify(consultation)?;
        if consultation.repairs() > repairs {
            continue;
        }
        let risk = recheck::until_safe(consultation)?;
        if consultation.repairs() > repairs {
            continue;
        }
        if is_audit_due {
            is_audit_due = false;
            audit(consultation)?;
        }
        if consultation.repairs() > repairs {
            continue;
        }
        check_rules(consultation, settings)?;
        if consultation.repairs() == repairs {
            consultation.omissions.vouch()?;
            return Ok(risk.map(|risk| risk + second_opinion::risk(consultation.inquiry)));
        }
    }
}

/// Follows up on a "no" if one needs it. Otherwise it tries a pattern, or else a new question.
fn step(
    consultation: &mut Consultation,
    patterns: &mut PatternSearch,
    complete: &mut CompleteSearch,
    generator: &mut dyn Generator,
) -> Result<(), Stop> {
    consultation.inquiry.report()?;
    let unclear = consultation.beliefs.weigh_clauses(&consultation.inquiry.knowledge);
    if unclear.is_none() && consultation.beliefs.is_refit_due() {
        consultation.beliefs.refit(&consultation.inquiry.knowledge);
        if patterns.step(consultation)? {
            return Ok(());
        }
    }

    if !consultation.inquiry.accepts.partial {
        complete.step(consultation)
    } else if let Some(clause) = unclear {
        follow_up(consultation, clause)
    } else if let Some(question) = consultation.beliefs.propose(consultation.inquiry, generator)? {
        consultation.consult(&question)
    } else if let Some(clause) = consultation.beliefs.deferred(&consultation.inquiry.knowledge) {
        follow_up(consultation, clause)
    } else {
        Ok(())
    }
}

fn follow_up(consultation: &mut Consultation, clause: WeighedClause) -> Result<(), Stop> {
    let inquiry = &mut *consultation.inquiry;
    let half = split::halve(&inquiry.problem.bias, clause, &mut inquiry.random);
    consultation.consult(&half)
}

/// Tries a member of the first adopted patterns on its own, and then the checks of every learner.
fn audit(consultation: &mut Consultation) -> Result<(), Stop> {
    let members = consultation.adopted.sample(AUDITED_PATTERNS, &mut consultation.inquiry.random);
    let of_patterns = members.into_iter().filter_map(|cell| consultation.question_about(cell));
    for question in of_patterns.collect::<Vec<_>>() {
        check(consultation, question)?;
    }
    for stage in audit::STAGES {
        for question in stage(consultation.inquiry) {
            check(consultation, question)?;
        }
    }
    Ok(())
}

/// Has each confirmed rule given a second time, until one is overruled. A person may misread it again,
/// so they are also shown an example that breaks it.
fn check_rules(consultation: &mut Consultation, settings: &Settings) -> Result<(), Stop> {
    let repairs = consultation.repairs();
    let needs_examples = settings.is_person && consultation.inquiry.doubts_statements;
    while consultation.repairs() == repairs {
        if needs_examples
            && let Some(cell) =
                consultation.adopted.sample_next_rule(&mut consultation.inquiry.random)
        {
            if let Some(example) = consultation.question_about(cell) {
                check(consultation, example)?;
            }
            continue;
        }
        let Some(rule) = second_opinion::rules_due(consultation.inquiry).next().cloned() else {
            break;
        };
        if !second_opinion::upholds(consultation.inquiry, &rule)? {
            consultation.revoke(&rule)?;
        }
    }
    Ok(())
}

fn check(consultation: &mut Consultation, mut question: Assignment) -> Result<(), Stop> {
    for _ in 0..PHRASINGS_OF_A_CHECK {
        let answer = consultation.inquiry.ask(&question)?;
        if answer != Answer::Unknown {
            return consultation.take(&question, answer);
        }
        let Some(rephrased) = consultation.inquiry.rephrase(&question) else { break };
        question = rephrased;
    }
    Ok(())
}
