//! A reasoner that can be cancelled in the middle of a step, and used again afterwards.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use querent_ontology::{
    CanonicalModel, ClassId, Effort, Graph, Poller, ROOT, Reasoner, Stop, Stopped, never_stop,
};

/// How many polls the tidying of a result may take after a stop. They are about a millisecond
/// apart, and a result of some dozens of atoms needs fewer.
const POLLS_OF_GRACE: usize = 400;

/// Once it is stopped it does no more work, until it is given another [`Stop`].
pub struct Reasoning {
    reasoner: Reasoner,
    /// What replaces a reasoner that was left half way. It has concluded next to nothing.
    fresh: Reasoner,
    stop: Stop,
    poller: Poller,
    is_stopped: bool,
}

impl Reasoning {
    pub fn new(reasoner: Reasoner) -> Self {
        let stop = never_stop();
        let poller = Poller::new(&stop);
        Self { fresh: reasoner.clone(), reasoner, stop, poller, is_stopped: false }
    }

    /// For what takes no time.
    pub fn reasoner(&self) -> &Reasoner {
        &self.reasoner
    }

    pub fn heed(&mut self, stop: &Stop) {
        if self.is_stopped {
            self.reasoner = self.fresh.clone();
        }
        self.stop = stop.clone();
        self.poller = Poller::new(stop);
        self.is_stopped = false;
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub fn model_of(&mut self, instance: &Graph) -> Result<Option<CanonicalModel>, Stopped> {
        self.attempt(|reasoner, poller| reasoner.try_model_of(instance, poller))
    }

    pub fn classes_above(&mut self, class: ClassId) -> Result<Option<Vec<ClassId>>, Stopped> {
        self.attempt(|reasoner, poller| reasoner.try_classes_above(&[class], poller))
    }

    pub fn entails(&mut self, instance: &Graph, query: &Graph) -> Result<bool, Stopped> {
        let Some(model) = self.model_of(instance)? else { return Ok(true) };
        let effort = &mut Effort::new(u64::MAX, &self.stop);
        self.attempt(|reasoner, _| {
            reasoner.unravel(model).answers(query, ROOT, effort).map_err(|_| Stopped)
        })
    }

    fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut Reasoner, &mut Poller) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        if self.is_stopped {
            return Err(Stopped);
        }
        let outcome = self.poller.tick().and_then(|()| work(&mut self.reasoner, &mut self.poller));
        self.is_stopped = outcome.is_err();
        outcome
    }
}

impl std::fmt::Debug for Reasoning {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.reasoner.fmt(formatter)
    }
}

/// Follows `stop` a little later.
pub fn with_grace(stop: &Stop) -> Stop {
    let stop = stop.clone();
    let late_polls = AtomicUsize::new(0);
    Arc::new(move || stop() && late_polls.fetch_add(1, Ordering::Relaxed) >= POLLS_OF_GRACE)
}
