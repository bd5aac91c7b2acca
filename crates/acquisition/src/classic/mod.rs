//! The published learners: QuAcq, MQuAcq, MQuAcq-2, and MQuAcq-2 with omissions.
//!
//! Sources: Bessiere et al., IJCAI 2013; Tsouros et al., CP 2018 and CP 2019; and "Omissions in
//! Constraint Acquisition" by Tsouros, Stergiou and Bessiere, CP 2020, whose line numbers are used.
//!
//! | Papers | Here |
//! |---|---|
//! | B, and κ_B(e) | the open cells, and [`Knowledge::open_in`] |
//! | C_L | what [`Layer::Sure`] rejects |
//! | C_LOM | what only [`Layer::Wary`] rejects |
//! | E' | the facts that are "I don't know" |
//!
//! Deviations:
//! - Line 4 of Algorithm 1 also bans the parts of an omitted example. After a few large omissions
//!   that leaves nothing to ask about some scopes, so only the example itself is banned.
//! - Lines 18 and 19 drop the example after an omission inside FindScope-2. We go on with it, since
//!   FindC checks the scope anyway, and a new example costs more questions.
//! - When the generator finds nothing, each open cell is asked on its own scope. So convergence is
//!   never premature, and needs no proof about constraints that the others imply.
//!
//! [`Knowledge::open_in`]: crate::knowledge::Knowledge::open_in

mod analyze;
mod asker;
mod find_c;
mod find_scope;

use querent_generator::Generator;
use querent_oracle::Answer;
use querent_vocabulary::{Assignment, VarId};

use crate::asking::{self, Board, Uniform};
use crate::inquiry::Inquiry;
use crate::knowledge::Layer;
use crate::learned::{Ending, Learned};
use crate::settings::{Learner, Settings};
use crate::stop::Stop;
use crate::{audit, collapse};
use analyze::analyze_and_learn;
use asker::Asker;
use find_c::find_c;
use find_scope::find_scope;

/// An example has exponentially many parts, so MQuAcq takes a new one after this many with nothing to ask.
const MOST_IDLE_PARTS: usize = 200;

pub fn learn(inquiry: &mut Inquiry, settings: &Settings, generator: &mut dyn Generator) -> Learned {
    match run(inquiry, settings, generator) {
        Ok(()) => Learned::new(Ending::Complete, &inquiry.knowledge),
        Err(Stop::Halt(halt)) => Learned::new(Ending::Halted(halt), &inquiry.knowledge),
        Err(Stop::Contradiction) => collapse::investigate(inquiry, None, Vec::new()),
    }
}

fn run(
    inquiry: &mut Inquiry,
    settings: &Settings,
    generator: &mut dyn Generator,
) -> Result<(), Stop> {
    for earlier in inquiry.answers.believed() {
        inquiry.knowledge.record(&earlier.assignment, earlier.answer)?;
    }

    let asker = &mut Asker::new(inquiry, settings);
    let mut board = Board::default();
    while let Some(example) = asking::propose(asker.inquiry, &mut board, &mut Uniform, generator)? {
        let example = asker.unless_omitted(example)?;
        match settings.learner {
            Learner::QuAcq => {
                learn_one(asker, &example)?;
            }
            Learner::MQuAcq => learn_all(asker, example)?,
            _ => learn_disjoint(asker, example)?,
        }
    }

    if settings.checks {
        check(inquiry)?;
    }
    Ok(())
}

/// QuAcq: asks, and unless the answer is "yes", learns one constraint. Returns that one's scope.
fn learn_one(asker: &mut Asker, example: &Assignment) -> Result<Option<Vec<VarId>>, Stop> {
    let Some(answer) = asker.rejection(example)? else { return Ok(None) };
    // A cell that can only be asked along with a doubted one: there is nothing to search for.
    if answer == Answer::Unknown && asker.is_explained(example) {
        asker.inquiry.knowledge.record(example, answer)?;
        return Ok(None);
    }
    let scope = find_scope(asker, example, answer)?;
    find_c(asker, &example.project(&scope), answer)?;
    Ok(Some(scope))
}

/// MQuAcq: learns all the constraints that the example violates, by leaving out each variable of a
/// violated constraint in turn.
fn learn_all(asker: &mut Asker, example: Assignment) -> Result<(), Stop> {
    let mut parts = vec![example];
    let mut idle = 0;
    while let Some(part) = parts.pop()
        && idle < MOST_IDLE_PARTS
    {
        let knowledge = &asker.inquiry.knowledge;
        idle += 1;
        if knowledge.open_in(&part).is_empty() {
            continue;
        }
        if let Some(violated) = knowledge.rejection(Layer::Wary, &part) {
            let scope = knowledge.bias().scope(violated.scope);
            parts.extend(scope.iter().map(|&variable| part.without(&[variable])));
            continue;
        }
        idle = 0;
        if learn_one(asker, &part)?.is_some() {
            parts.push(part);
        }
    }
    Ok(())
}

/// MQuAcq-2, the inner loop of Algorithms 1 and 2: learns violated constraints that do not overlap.
fn learn_disjoint(asker: &mut Asker, mut example: Assignment) -> Result<(), Stop> {
    while let Some(scope) = learn_one(asker, &example)? {
        if asker.settings.analyze_and_learn {
            analyze_and_learn(asker, &example, &scope)?;
        }
        example = example.without(&scope);
        let knowledge = &asker.inquiry.knowledge;
        while let Some(violated) = knowledge.rejection(Layer::Wary, &example) {
            example = example.without(knowledge.bias().scope(violated.scope));
        }
        if knowledge.open_in(&example).is_empty() {
            break;
        }
    }
    Ok(())
}

/// The closing checks, which the papers do not have.
fn check(inquiry: &mut Inquiry) -> Result<(), Stop> {
    for stage in audit::STAGES {
        for question in stage(inquiry) {
            let answer = inquiry.ask(&question)?;
            if answer != Answer::Unknown {
                inquiry.knowledge.record(&question, answer)?;
            }
        }
    }
    Ok(())
}
