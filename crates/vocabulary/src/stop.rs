//! Lets a caller stop the work that can take seconds: expanding statements, and building tables.

/// Why work that can be stopped gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfinished<E> {
    /// The caller's `stop` was true. This says nothing about the input.
    #[error("it was stopped")]
    Stopped,
    /// The input is wrong, or too large.
    #[error(transparent)]
    Refused(E),
}

impl<E> Unfinished<E> {
    /// With another error for a refusal.
    pub fn map_refusal<F>(self, change: impl FnOnce(E) -> F) -> Unfinished<F> {
        match self {
            Self::Stopped => Unfinished::Stopped,
            Self::Refused(error) => Unfinished::Refused(change(error)),
        }
    }
}

/// The callback is asked once in so many units of work. A unit is about one term or one tuple, so
/// this is at most a few milliseconds.
const WORK_PER_POLL: usize = 1 << 12;

/// Asks the callback now and then, so that it may be as slow as a look at the clock.
pub struct Poller<'a> {
    stop: &'a dyn Fn() -> bool,
    until_poll: std::cell::Cell<usize>,
}

/// The callback was true.
#[derive(Debug)]
pub struct Stopped;

impl<'a> Poller<'a> {
    /// It asks at the first work.
    pub fn new(stop: &'a dyn Fn() -> bool) -> Self {
        Self { stop, until_poll: 0.into() }
    }

    /// Counts `work` units, and asks the callback if it is due.
    #[inline]
    pub fn poll(&self, work: usize) -> Result<(), Stopped> {
        let left = self.until_poll.get().saturating_sub(work);
        self.until_poll.set(if left == 0 { WORK_PER_POLL } else { left });
        if left == 0 && (self.stop)() { Err(Stopped) } else { Ok(()) }
    }

    /// Collects `items`, each a unit of work.
    pub fn collect<T>(&self, items: impl Iterator<Item = T>) -> Result<Vec<T>, Stopped> {
        let (at_least, _) = items.size_hint();
        let mut collected = Vec::with_capacity(at_least);
        for item in items {
            self.poll(1)?;
            collected.push(item);
        }
        Ok(collected)
    }
}

impl<E> From<Stopped> for Unfinished<E> {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// The result of `work`, which can only fail by being stopped, with a poller that never stops it.
pub fn unstopped<T>(work: impl FnOnce(&Poller) -> Result<T, Stopped>) -> T {
    work(&Poller::new(&|| false)).expect("the callback is never true")
}

/// The result of `work` with a callback that is never true.
pub fn to_the_end<T, E>(
    work: impl FnOnce(&dyn Fn() -> bool) -> Result<T, Unfinished<E>>,
) -> Result<T, E> {
    work(&|| false).map_err(|unfinished| match unfinished {
        Unfinished::Refused(error) => error,
        Unfinished::Stopped => unreachable!("the callback is never true"),
    })
}
