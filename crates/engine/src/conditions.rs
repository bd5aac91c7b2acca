//! What surrounds a run, beside its config.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use querent_oracle::{Exchange, Oracle};

use crate::{Person, Plugins, Progress};

/// What surrounds a run.
pub struct Conditions<'a> {
    /// Where plugins are found.
    pub plugins: &'a Plugins,
    /// Set from anywhere to stop the run.
    pub interrupted: Arc<AtomicBool>,
    /// The file that keeps the answers, and from which the run resumes.
    pub journal: Option<PathBuf>,
    /// Who is asked, if the config wants a person. Without one, the journal is only read.
    pub person: Option<&'a mut dyn Person>,
    /// Who is asked, if the config's oracle is `"caller"`.
    pub oracle: Option<&'a mut dyn Oracle>,
    /// Without a journal: the answers to resume from, which the run adds to.
    pub answers: Option<&'a mut Vec<Exchange>>,
    /// Hears how far the run is.
    pub watch: Option<&'a mut dyn FnMut(Progress)>,
    /// The most questions to ask, in place of the config's limit.
    pub questions: Option<u64>,
}

impl<'a> Conditions<'a> {
    /// Nothing but the plugins.
    pub fn new(plugins: &'a Plugins) -> Self {
        Self {
            plugins,
            interrupted: Arc::default(),
            journal: None,
            person: None,
            oracle: None,
            answers: None,
            watch: None,
            questions: None,
        }
    }
}
