//! Checks a plugin against what learners expect of it.

mod generator;
mod oracle;

use std::path::Path;

use querent_plugin::host::{Module, Role};
use serde::Serialize;

use crate::config::Config;
use crate::dialogue::Dialogue;
use crate::plugins::is_path;
use crate::session::Session;
use crate::{Conditions, Error, Experiment, Plugins, Source};

/// For a plugin whose author names no problem.
const SMALL_PROBLEM: &str = r#"(
    problem: Constraints(variables: [(name: "x", shape: [4], domain: Range(1, 4))], language: ["a == b", "a != b", "a < b", "a <= b"]),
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
    let mut source = config.unwrap_or(Source::new("the built-in problem", SMALL_PROBLEM));
    let config = querent_settings::parse::<Config>(&source.text).map_err(|it| source.error(it))?;
    let named = if role == Role::Oracle { config.oracle } else { config.generator };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    // The options of another plugin would mean nothing to this one.
    let is_named =
        named.is_some_and(|it| is_path(&it.plugin) || stem.ends_with(&it.plugin.replace('-', "_")));
    source.set(&format!("{field}.plugin"), &format!("{path:?}"))?;
    if let Some(options) = options.or((!is_named).then_some("()")) {
        source.set(&format!("{field}.options"), options)?;
    }
    Experiment::new(source)?.examine(Conditions::new(plugins), role)
}

pub(crate) fn examine(
    session: &Session,
    dialogue: &impl Dialogue,
    role: Role,
) -> Result<Vec<Finding>, Error> {
    let mut findings = match role {
        Role::Oracle => oracle::examine(session, dialogue),
        Role::Generator if session.person.is_some() => Err(Error::BadInput(
            "a generator is tested against a program; name an `oracle` in the config".into(),
        )),
        Role::Generator => generator::examine(session, dialogue),
    }?;
    // Without a whole run the others say nothing.
    if findings[0].breach.is_some() {
        findings.truncate(1);
    }
    Ok(findings)
}
