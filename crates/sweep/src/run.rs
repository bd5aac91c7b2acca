//! One run of a sweep, and the key that its row is filed under.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use querent_engine::{Error, Source};
use querent_settings::compact;

use crate::inputs::Input;
use crate::spec::SEED;

/// How many hexadecimal digits of a config's hash are in a key.
const KEY_DIGITS: usize = 24;

/// A grid point with a seed.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub point: &'a GridPoint,
    /// `None` is the config's own.
    pub seed: Option<u64>,
}

/// A base config, with one step taken on each axis. Rows and summaries have its labels as `cell`.
#[derive(Debug)]
pub struct GridPoint {
    /// One for each axis.
    pub labels: IndexMap<String, String>,
    /// The hash of each file that the config names or leads to.
    pub files: BTreeMap<String, String>,
    config: Source,
    inputs: Vec<Arc<Input>>,
    /// Of the config and its files.
    hash: blake3::Hash,
}

impl Run<'_> {
    /// Stored rows are found by this, so how it is computed is part of their format.
    pub fn key(&self) -> String {
        let hash = &self.point.hash.to_hex()[..KEY_DIGITS];
        match self.seed {
            Some(seed) => format!("{hash}-{seed}"),
            None => hash.to_owned(),
        }
    }

    /// Its config, with the seed set.
    pub fn config(&self) -> Result<Source, Error> {
        let mut config = self.point.config.clone();
        if let Some(seed) = self.seed {
            config.set(SEED, &seed.to_string())?;
        }
        Ok(config)
    }
}

impl GridPoint {
    pub fn new(
        labels: IndexMap<String, String>,
        config: Source,
        inputs: BTreeMap<String, Arc<Input>>,
    ) -> Self {
        let files: BTreeMap<_, _> =
            inputs.iter().map(|(name, input)| (name.clone(), input.hash.clone())).collect();
        let identity = serde_json::json!([compact(config.text()), files]).to_string();
        let hash = blake3::hash(identity.as_bytes());
        Self { labels, files, config, inputs: inputs.into_values().collect(), hash }
    }

    /// Fails if one of its files has changed since it was hashed.
    pub fn check_unchanged(&self) -> Result<(), Error> {
        for input in &self.inputs {
            input.check_unchanged()?;
        }
        Ok(())
    }
}
