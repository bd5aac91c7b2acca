//! Checks a plugin against what learners expect of it.

mod generator;
mod oracle;

use std::path::Path;

use querent_plugin::host::{Module, Role};
use serde::Serialize;

use crate::dialogue::Dialogue;
use crate::session::Session;
use crate::{Conditions, Error, Experiment, Plugins, Source};

/// For a plugin whose author names no problem.
const SMALL_PROBLEM: &str = r#"(
    problem: Constraints(variables: [(name: "x", shape: [4], domain: Range(1, 4))]),
    oracle: (plugin: "network", options: (target: ["all_different(x)", "x[0] < x[1]"])),
)"#;

/// One term of the contract.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// What is expected.
    pub expectation: &'static str,
    /// How the plugin fell short, if it did.
    pub breach: Option<String>,
}

/// Runs the plugin in the `library` on the problem of `config`, in place of the one named there.
pub fn test_plugin(
    library: &Path,
    config: Option<Source>,
    options: Option<&str>,
    plugins: &Plugins,
) -> Result<Vec<Finding>, Error> {
    let unusable = |cause| Error::BadInput(format!("cannot load {}: {cause}", library.display()));
    let role = Module::load(library).and_then(|module| module.describe()).map_err(unusable)?.role;
    let path = std::path::absolute(library).map_err(|error| unusable(error.to_string()))?;
    let field = if role == Role::Oracle { "oracle" } else { "generator" };
    let is_given = config.is_some();
    let mut source = config.unwrap_or(Source::new("the built-in problem", SMALL_PROBLEM));
    source.set(&format!("{field}.plugin"), &format!("{path:?}"))?;
    if let Some(options) = options.or((!is_given).then_some("()")) {
        source.set(&format!("{field}.options"), options)?;
    }
    Experiment::new(source)?.examine(Conditions::new(plugins), role)
}

pub(crate) fn examine(
    session: &Session,
    dialogue: &impl Dialogue,
    role: Role,
) -> Result<Vec<Finding>, Error> {
    match role {
        Role::Oracle => oracle::examine(session, dialogue),
        Role::Generator if session.person.is_some() => Err(Error::BadInput(
            "a generator is tested against a program; name an `oracle` in the config".into(),
        )),
        Role::Generator => generator::examine(session, dialogue),
    }
}
