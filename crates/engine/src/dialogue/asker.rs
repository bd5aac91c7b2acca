//! A loaded problem that is solved by asking.

use querent_config::{ConfigError, Document};
use querent_journal::{Entry, Subject};
use querent_oracle::{Halt, Kind, Oracle};
use querent_plugin::Generator;
use querent_wording::scene::{Ending, Presenter};

use crate::error::Error;
use crate::session::Monitor;
use crate::shared::Outlook;

/// A loaded problem, with the learner that asks about it.
pub trait Asker {
    type Learned;

    /// The kinds of question that a person is asked by default.
    const FOR_PEOPLE: &[Kind];

    fn learner(&self) -> &'static str;

    /// `None` if its learner takes no generator.
    fn default_generator(&self) -> Option<&'static str>;

    /// For plugins.
    fn ontology(&self) -> &[Document];

    /// For a journal on disk.
    fn subject(&self) -> Subject;

    /// For a person who `accepts` these kinds.
    fn presenter(&self, accepts: &[Kind]) -> Presenter;

    /// Fails with what the oracle has to accept.
    fn check_accepts(&self, accepts: &[Kind]) -> Result<(), String>;

    /// One pass of the learner.
    fn learn(
        &self,
        oracle: &mut dyn Oracle,
        generator: &mut dyn Generator,
        monitor: &Monitor,
    ) -> Result<Self::Learned, Error>;

    /// How the questions ended, or why the learner did not get that far.
    fn ending(learned: &Self::Learned) -> Result<Ending, Halt>;

    /// What was learned from these `answers`, and what that does not promise.
    fn outlook(&self, learned: &Self::Learned, answers: &[Entry]) -> Outlook;

    /// The numbers of the answers that `learned` rests on, and that a later one puts in doubt. They are taken
    /// back, so that the learner asks anew if it needs them.
    fn outdated(&self, _learned: &Self::Learned, _answers: &[Entry]) -> Vec<u64> {
        Vec::new()
    }

    /// As an error about the config's oracle.
    fn check_oracle(&self, oracle: &dyn Oracle) -> Result<(), ConfigError> {
        self.check_accepts(&oracle.accepts())
            .map_err(|cause| ConfigError::new("oracle.plugin", cause))
    }
}
