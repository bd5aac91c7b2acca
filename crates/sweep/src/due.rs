//! Which runs are still to be done.

use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;
use querent_engine::Error;

use crate::inputs::Input;
use crate::row::{Failure, Row};
use crate::run::Run;
use crate::sweep::Sweep;

/// Every `count`th run, from the one with this `number`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

/// Which runs are done although they have a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rerun {
    /// Only those whose input was bad, or whose limit has been raised.
    None,
    /// Also those that failed.
    Failures,
    /// Also those that another build of the program has made.
    OtherBuilds,
}

impl Shard {
    /// All the runs.
    pub const WHOLE: Self = Self { number: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((number, count)) = text.split_once('/')
            && let Ok(number) = number.trim().parse()
            && let Ok(count) = count.trim().parse()
            && (1..=count).contains(&number)
        {
            return Ok(Self { number, count });
        }
        Err("expected K/N with K from 1 to N, such as 3/8")
    }
}

impl Sweep {
    /// The hash that tells one build of the `program` from another.
    pub(crate) fn build_of(&self, program: &Path) -> Result<String, Error> {
        Ok(Input::read(program, &self.store.folder)?.hash)
    }

    /// Shards are cut before rows are looked at, so that they stay apart whenever each starts.
    pub(crate) fn due(
        &self,
        shard: Shard,
        rerun: Rerun,
        build: &str,
    ) -> Result<Vec<Run<'_>>, Error> {
        let rows = self.store.rows()?;
        let is_due = |run: &Run| match rows.get(&run.key()) {
            Some(row) => self.is_repeated(row, rerun, build),
            None => true,
        };

        let distinct = self.plan.runs().unique_by(Run::key);
        Ok(distinct.skip(shard.number - 1).step_by(shard.count).filter(is_due).collect())
    }

    fn is_repeated(&self, row: &Row, rerun: Rerun, build: &str) -> bool {
        let is_asked_for = match rerun {
            Rerun::None => false,
            Rerun::Failures => row.has_failed(),
            Rerun::OtherBuilds => row.versions.build != build,
        };
        let may_end_otherwise = match row.outcome.failure {
            Some(Failure::BadInput) => true,
            Some(Failure::Timeout) => self.spec.limits.seconds > row.limits.seconds,
            Some(Failure::OutOfMemory) => self.spec.limits.megabytes > row.limits.megabytes,
            _ => false,
        };
        is_asked_for || may_end_otherwise
    }
}
