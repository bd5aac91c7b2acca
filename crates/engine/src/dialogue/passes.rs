//! Runs a learner until its result rests on the answers as they are.

use std::sync::atomic::Ordering;

use querent_config::Respondent;
use querent_journal::{Entry, Journal, Journaled, Pass};
use querent_oracle::{Counted, Halt, Limited, Limits, Oracle, Revision};
use querent_plugin::Reference;
use querent_plugin::host::RunningOracle;
use querent_wording::scene::Ending;

use super::asker::Asker;
use super::holder::{Holder, review};
use crate::error::Error;
use crate::plugins::{Launcher, Origin, PluginUsed};
use crate::session::{Monitor, Session};
use crate::state::Phase;
use crate::summary::{Interview, Status, Summary};

/// What came of a dialogue.
pub struct Conversation<L> {
    pub learned: L,
    /// Those that count, in the order in which they were given.
    pub answers: Vec<Entry>,
    /// Its status and its risk are for the caller to fill in, from what was learned.
    pub interview: Interview,
    /// What a simulated teacher had in mind.
    pub reference: Option<Reference>,
}

/// The config's oracle is started here, unless it has `started` before.
pub fn converse<A: Asker>(
    session: &Session,
    asker: &A,
    started: Option<(RunningOracle, PluginUsed)>,
) -> Result<Conversation<A::Learned>, Error> {
    let job = &session.job;
    let monitor = session.timed();
    let plugins = &session.options.plugins;
    let launcher = Launcher::new(job, plugins, monitor.limits.clone(), asker.ontology())?;
    *session.shared.journal() = open_journal(session, asker)?;
    let passes = Passes { session, asker, monitor, launcher };

    let accepts = match &job.respondent {
        Respondent::Plugin(plugin) => {
            let (mut oracle, used) = started.map_or_else(|| passes.launcher.oracle(plugin), Ok)?;
            let mut conversation = passes.run(&mut oracle, used)?;
            conversation.interview.oracle.figures.extend(oracle.figures());
            conversation.reference = oracle.finish();
            return Ok(conversation);
        }
        Respondent::Person { accepts, .. } => accepts.clone().unwrap_or(A::FOR_PEOPLE.to_vec()),
        Respondent::Caller | Respondent::Nobody => session.options.accepts.clone(),
    };
    if session.has_person() {
        let presenter = asker.presenter(&accepts);
        session.shared.board().presenter = Some(presenter);
    }
    let used = PluginUsed::new(job.config.oracle_name(), Origin::Bundled);
    passes.run(&mut Holder::new(session, &passes.monitor, accepts), used)
}

fn open_journal(session: &Session, asker: &impl Asker) -> Result<Journal, Error> {
    let journal = match session.journal_path() {
        None => Journal::in_memory(session.options.answers.clone()),
        Some(path) if session.lacks_person() => Journal::read(&path, &asker.subject())?,
        Some(path) => Journal::open(&path, asker.subject())?,
    };
    if journal.outdated() > 0 {
        tracing::warn!(
            "{} stored answers do not count, since values, cells or axioms that they rest on have changed",
            journal.outdated()
        );
    }
    Ok(journal)
}

struct Passes<'a, A> {
    session: &'a Session,
    asker: &'a A,
    monitor: Monitor,
    launcher: Launcher<'a>,
}

impl<A: Asker> Passes<'_, A> {
    fn run(
        &self,
        oracle: &mut dyn Oracle,
        oracle_used: PluginUsed,
    ) -> Result<Conversation<A::Learned>, Error> {
        self.asker.check_oracle(oracle)?;
        let mut counted = Counted::new(oracle);
        let limited = Limited::new(&mut counted, self.monitor.limits.clone());
        let (learned, generator_used) =
            self.until_one_stands(&mut Journaled::new(limited, &self.session.shared.journal))?;

        let halt = match (A::ending(&learned), self.monitor.reason()) {
            // Such as a change that could not be stored. That may come after the last question.
            (Err(failure @ Halt::Failed(_)), _) | (_, Some(failure @ Halt::Failed(_))) => {
                Some(failure)
            }
            (Err(own), reason) => reason.or(Some(own)),
            (Ok(_), _) => None,
        };
        let summary = Summary {
            status: Status::Stopped,
            reason: None,
            error: None,
            seed: self.session.job.config.seed(),
            seconds: self.session.started.elapsed().as_secs_f64(),
        };
        let interview = Interview {
            summary: summary.halted_by(halt),
            risk: None,
            questions: counted.tally(),
            learner: self.asker.learner(),
            generator: generator_used,
            oracle: oracle_used,
            longest_wait: counted.longest_wait().as_secs_f64(),
        };
        let answers = self.session.shared.journal().entries().to_vec();
        Ok(Conversation { learned, answers, interview, reference: None })
    }

    fn until_one_stands(&self, oracle: &mut dyn Oracle) -> Result<(A::Learned, PluginUsed), Error> {
        loop {
            let mut generator = self.launcher.generator(self.asker.default_generator())?;
            self.open_to_changes();
            let learned = self.asker.learn(oracle, generator.get(), &self.monitor)?;
            let ending = A::ending(&learned);
            let has_finished = ending.is_ok();
            if has_finished {
                self.take_back_outdated(&learned)?;
            }
            let to_review = self.to_review(ending);
            if self.end_pass(has_finished, to_review.is_some())?.is_superseded() {
                continue;
            }

            if let Some(ending) = to_review {
                let answers = self.session.shared.journal().entries().to_vec();
                let outlook = self.asker.outlook(&learned, &answers);
                self.session.shared.board().outlook = outlook;
                review(self.session, &self.monitor, ending);
                if self.end_pass(has_finished, false)?.is_superseded() {
                    continue;
                }
            }
            return Ok((learned, generator.finish()));
        }
    }

    /// That supersedes the pass, if there are any.
    fn take_back_outdated(&self, learned: &A::Learned) -> Result<(), Error> {
        let mut journal = self.session.shared.journal();
        if journal.is_replaying() {
            return Ok(());
        }
        for number in self.asker.outdated(learned, journal.entries()) {
            journal.change(number, Revision::TakeBack).map_err(Error::failed)?;
        }
        Ok(())
    }

    /// A person is shown every end but one that they asked for, since another answer may get past it.
    fn to_review(&self, ending: Result<Ending, Halt>) -> Option<Ending> {
        let out_of_questions = self.monitor.limits.questions.map(Limits::out_of_questions);
        match ending {
            _ if !self.session.has_person() => None,
            Ok(ending) => Some(ending),
            Err(halt)
                if self.monitor.reason().is_some() || Some(&halt) == out_of_questions.as_ref() =>
            {
                None
            }
            Err(halt) => Some(Ending::Stuck(halt.to_string())),
        }
    }

    fn open_to_changes(&self) {
        let mut board = self.session.shared.board();
        board.takes_changes = true;
        self.session.shared.enter(&mut board, Phase::Thinking);
    }

    /// The board stays locked, so that no change comes between the verdict and closing.
    fn end_pass(&self, has_finished: bool, stays_open: bool) -> Result<Pass, Error> {
        let shared = &self.session.shared;
        let mut board = shared.board();
        let pass = shared.journal().end_pass(has_finished).map_err(Error::failed)?;
        shared.is_superseded.store(false, Ordering::Relaxed);
        board.takes_changes = stays_open || pass.is_superseded();
        Ok(pass)
    }
}
