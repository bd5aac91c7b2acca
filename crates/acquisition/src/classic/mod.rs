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
mod find_c;
mod find_scope;

use querent_generator::Generator;
use querent_oracle::Answer;
use querent_vocabulary::{Assignment, VarId};

use crate::asking::{self, Board, Uniform};
use crate::inquiry::{Inquiry, Stop};
use crate::knowledge::{Layer, Status};
use crate::{Ending, FindScope, Learned, Learner, Settings, audit, collapse};

pub struct Classic<'i, 'a> {
    inquiry: &'i mut Inquiry<'a>,
    settings: &'i Settings,
    omissions: usize,
}

pub fn learn(inquiry: &mut Inquiry, settings: &Settings, generator: &mut dyn Generator) -> Learned {
    let earlier = inquiry
        .believed()
        .into_iter()
        .try_for_each(|it| inquiry.knowledge.record(&it.assignment, it.answer));
    match earlier.map_err(Stop::from).and_then(|()| run(inquiry, settings, generator)) {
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
    let (mut classic, mut board) = (Classic { inquiry, settings, omissions: 0 }, Board::default());
    while let Some(example) = asking::propose(classic.inquiry, &mut board, &mut Uniform, generator)?
    {
        let example = classic.unless_omitted(example)?;
        match settings.learner {
            Learner::MQuAcq => classic.mquacq(example)?,
            Learner::QuAcq => drop(classic.examine(&example)?),
            _ => classic.mquacq2(example)?,
        }
    }
    for stage in audit::STAGES.iter().filter(|_| settings.checks) {
        for question in stage(inquiry) {
            match inquiry.ask(&question)? {
                Answer::Unknown => {}
                answer => inquiry.knowledge.record(&question, answer)?,
            }
        }
    }
    Ok(())
}

impl Classic<'_, '_> {
    /// Asks, and unless the answer is "yes", learns one constraint. Returns that one's scope.
    fn examine(&mut self, example: &Assignment) -> Result<Option<Vec<VarId>>, Stop> {
        let Some(answer) = self.ask(example)?.filter(|&answer| answer != Answer::Yes) else {
            return Ok(None);
        };
        // A cell that can only be asked along with a doubted one: there is nothing to search for.
        if answer == Answer::Unknown
            && self.inquiry.knowledge.rejection(Layer::Wary, example).is_some()
        {
            self.inquiry.knowledge.record(example, answer)?;
            return Ok(None);
        }
        let scope = self.find_scope(example, answer)?;
        self.find_c(&example.project(&scope), answer)?;
        Ok(Some(scope))
    }

    /// Learns all the constraints that the example violates, by leaving out each variable of a
    /// violated constraint in turn.
    fn mquacq(&mut self, example: Assignment) -> Result<(), Stop> {
        /// The parts are exponentially many, so a new example is taken after this many idle ones.
        const PATIENCE: usize = 200;
        let (mut parts, mut idle) = (vec![example], 0);
        while let Some(part) = parts.pop()
            && idle < PATIENCE
        {
            let knowledge = &self.inquiry.knowledge;
            idle += 1;
            if knowledge.open_in(&part).is_empty() {
                continue;
            }
            if let Some((scope, _)) = knowledge.rejection(Layer::Wary, &part) {
                parts.extend(
                    knowledge.bias().scope(scope).iter().map(|&variable| part.without(&[variable])),
                );
            } else {
                idle = 0;
                parts.extend(self.examine(&part)?.map(|_| part));
            }
        }
        Ok(())
    }

    /// The inner loop of Algorithms 1 and 2: learns violated constraints that do not overlap.
    fn mquacq2(&mut self, mut example: Assignment) -> Result<(), Stop> {
        while let Some(scope) = self.examine(&example)? {
            if self.settings.analyze_and_learn {
                self.analyze_and_learn(&example, &scope)?;
            }
            example = example.without(&scope);
            let knowledge = &self.inquiry.knowledge;
            while let Some((scope, _)) = knowledge.rejection(Layer::Wary, &example) {
                example = example.without(knowledge.bias().scope(scope));
            }
            if knowledge.open_in(&example).is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// The papers' ASK, with what a "yes" removes from the bias. `None` is an ignored omission.
    fn ask(&mut self, example: &Assignment) -> Result<Option<Answer>, Stop> {
        let is_new = !self.inquiry.has_asked(example);
        let answer = self.inquiry.ask(example)?;
        self.omissions += usize::from(is_new && answer == Answer::Unknown);
        match (answer, self.settings.learner) {
            (Answer::Yes, _) => self.inquiry.knowledge.record(example, answer)?,
            (Answer::No, _) | (Answer::Unknown, Learner::Om2) => {}
            (Answer::Unknown, Learner::Om1) => return Ok(None),
            (Answer::Unknown, learner) => {
                return Err(Stop::because(format!(
                    "the oracle said \"I don't know\", which `{}` cannot use; `guided`, \
                     `mquacq2-om1` and `mquacq2-om2` can",
                    learner.name()
                )));
            }
        }
        Ok(Some(answer))
    }

    /// Lines 3 and 4 of Algorithm 1: the cutoff, and an example that is not in E'.
    fn unless_omitted(&mut self, example: Assignment) -> Result<Assignment, Stop> {
        let (asked, Settings { cutoff, cutoff_after, .. }) =
            (self.inquiry.facts.len(), self.settings);
        if self.settings.learner != Learner::Om1 {
            return Ok(example);
        } else if asked >= *cutoff_after && self.omissions as f64 > cutoff * asked as f64 {
            return Err(Stop::because(format!(
                "more than {}% of the answers were \"I don't know\"",
                cutoff * 100.0
            )));
        } else if !self.inquiry.has_asked(&example) {
            return Ok(example);
        }
        let open: Vec<_> = self.inquiry.knowledge.open_spots().collect();
        let other = self.inquiry.rephrase(&example).or_else(|| {
            open.into_iter().find_map(|spot| {
                let alone =
                    asking::isolate(&self.inquiry.knowledge, spot, &mut self.inquiry.random)?;
                self.inquiry.rephrase(&alone)
            })
        });
        other.ok_or_else(|| {
            Stop::because("every question that is left was answered \"I don't know\"")
        })
    }

    fn shortcuts(&self) -> bool {
        let default =
            if self.settings.learner == Learner::QuAcq { FindScope::Plain } else { FindScope::Two };
        self.settings.find_scope.unwrap_or(default) == FindScope::Two
    }

    fn is_open(&self, spot: crate::knowledge::Spot) -> bool {
        self.inquiry.knowledge.status(spot) == Status::Open
    }
}
