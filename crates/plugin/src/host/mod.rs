//! The program's side of the boundary: loads and starts plugins.

mod library;
mod running;

use std::path::{Path, PathBuf};

use abi_stable::sabi_trait::TD_Opaque;
use querent_oracle::Limits;
pub use running::{RunningGenerator, RunningOracle};

pub use crate::abi::VERSION;
use crate::abi::{AbiRefusal, AbiStop, EntryRef, Started, StopBox, WireSetup};
pub use crate::description::{Description, Role};
use crate::{Generator, Mistake, Oracle, Plugin, Vocabulary, guest};

/// Where this crate was when it was built, for new plugins to depend on.
pub const SOURCE: &str = env!("CARGO_MANIFEST_DIR");

/// A plugin that is ready to start. Linked-in and loaded ones are called in the same way.
#[derive(Clone, Copy)]
pub struct Module {
    pub(crate) entry: EntryRef,
}

/// What a plugin is started with.
#[derive(Clone, Copy, Debug)]
pub struct Launch<'a> {
    /// What errors call the plugin.
    pub name: &'a str,
    /// What is to be learned.
    pub subject: Subject<'a>,
    /// Its options, as RON.
    pub options: &'a str,
    /// The folder to which paths are relative.
    pub folder: &'a Path,
    /// The run's seed.
    pub seed: u64,
    /// When the run has to stop.
    pub limits: &'a Limits,
}

/// What a run is about. The part for the other kind of problem is empty.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// The variables and their domains.
    pub vocabulary: &'a Vocabulary,
    /// The files of the ontology.
    pub ontology: &'a [PathBuf],
}

/// Why a plugin did not start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// Its options are wrong.
    #[error(transparent)]
    Mistake(Mistake),
    /// It has the other role.
    #[error("it has another role")]
    Role,
    /// It broke.
    #[error("{0}")]
    Failed(String),
}

impl Module {
    /// An oracle that is linked into the program.
    pub fn oracle<P: Plugin + Oracle>() -> Self {
        Self { entry: guest::oracle::<P>() }
    }

    /// A generator that is linked into the program.
    pub fn generator<P: Plugin + Generator>() -> Self {
        Self { entry: guest::generator::<P>() }
    }

    /// Loads a shared library, which runs its code, or says briefly why it is no usable plugin.
    pub fn load(path: &Path) -> Result<Self, String> {
        library::load(path).map(|entry| Self { entry })
    }

    /// What the plugin says of itself.
    pub fn describe(&self) -> Result<Description, String> {
        serde_json::from_str(&self.entry.describe()())
            .map_err(|error| format!("its description is unreadable: {error}"))
    }

    /// Starts an oracle for one run.
    pub fn start_oracle(&self, launch: Launch) -> Result<RunningOracle, Refusal> {
        let Started::Oracle(oracle, accepts) = self.start(Role::Oracle, launch)? else {
            return Err(Refusal::Role);
        };
        // A newer plugin may accept kinds that this program never asks.
        let kinds: Vec<serde_json::Value> = serde_json::from_str(&accepts).map_err(failed)?;
        let accepts = kinds.into_iter().filter_map(|it| serde_json::from_value(it).ok()).collect();
        Ok(RunningOracle { name: launch.name.to_owned(), oracle, accepts })
    }

    /// Starts a generator for one run.
    pub fn start_generator(&self, launch: Launch) -> Result<RunningGenerator, Refusal> {
        let Started::Generator(generator) = self.start(Role::Generator, launch)? else {
            return Err(Refusal::Role);
        };
        Ok(RunningGenerator {
            name: launch.name.to_owned(),
            generator,
            vocabulary: launch.subject.vocabulary.clone(),
        })
    }

    fn start(&self, role: Role, launch: Launch) -> Result<Started, Refusal> {
        if self.describe().map_err(failed)?.role != role {
            return Err(Refusal::Role);
        }
        let setup = WireSetup {
            declarations: launch
                .subject
                .vocabulary
                .arrays()
                .iter()
                .map(|array| array.declaration.clone())
                .collect(),
            ontology: launch.subject.ontology.to_vec(),
            options: launch.options.to_owned(),
            folder: launch.folder.to_owned(),
            seed: launch.seed,
            data: launch.subject.vocabulary.data().to_vec(),
            skips_unknown_kinds: true,
        };
        let setup = serde_json::to_string(&setup).map_err(failed)?;
        let stop = StopBox::from_value(launch.limits.clone(), TD_Opaque);
        self.entry.start()(setup.as_str().into(), stop).into_result().map_err(|refusal| {
            match refusal {
                AbiRefusal::Mistake(offset, message) => {
                    Refusal::Mistake(Mistake::new(offset, message))
                }
                AbiRefusal::Failed(cause) => failed(cause),
            }
        })
    }
}

fn failed(cause: impl ToString) -> Refusal {
    Refusal::Failed(cause.to_string())
}

impl AbiStop for Limits {
    fn should_stop(&self) -> bool {
        self.check().is_err()
    }
}
