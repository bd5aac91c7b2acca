//! Puts a plugin into a config, and tries it there.

use std::path::Path;
use std::time::Instant;

use querent_config::{Config, Constraints, DomainSpec, Plugin, Respondent, Source, Variable};
use querent_plugin::host::{Module, Role};
use serde::Serialize;

use super::trial::{Finding, Trial};
use super::{generator, oracle};
use crate::concepts::Way;
use crate::dialogue::Asker;
use crate::error::Error;
use crate::job::Job;
use crate::plugins::{Launcher, Plugins, field_of, is_path};
use crate::problem::Loaded;
use crate::session::{Options, Session};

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

    let mut source = match config {
        Some(source) => source,
        None => {
            Source::new("the built-in problem", small_problem().to_ron().map_err(Error::failed)?)
        }
    };
    put_in(&mut source, role, &path, options)?;
    let job = Job::new(Config::read(&source)?, Some(source))?;
    let options = Options { plugins: plugins.clone(), is_unattended: true, ..Options::default() };
    let session = Session::new(job.into(), options);
    examine(&session, role).map_err(|error| session.job.placed(error))
}

/// For a plugin whose author names no problem: four variables from 1 to 4, and a simulated teacher. It has a
/// language, since a generator proposes questions only within one.
pub fn small_problem() -> Config {
    #[derive(Serialize)]
    struct TeacherOptions {
        target: Vec<&'static str>,
    }
    let problem = Constraints {
        language: Some(["a == b", "a != b", "a < b", "a <= b"].map(String::from).into()),
        ..Constraints::new(vec![Variable::new("x", &[4], DomainSpec::Range(1, 4))])
    };
    let teacher = TeacherOptions { target: vec!["all_different(x)", "x[0] < x[1]"] };
    Config { oracle: Plugin::named("network").with_options(&teacher).ok(), ..Config::new(problem) }
}

/// This edits the text, so that a mistake in the options is blamed on where they were written.
fn put_in(
    source: &mut Source,
    role: Role,
    path: &Path,
    options: Option<&str>,
) -> Result<(), Error> {
    let config = Config::read(source)?;
    let named = if role == Role::Oracle { config.oracle } else { config.generator };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_same_plugin = named.is_some_and(|Plugin { plugin, .. }| {
        is_path(&plugin) || stem.ends_with(&plugin.replace('-', "_"))
    });

    let field = field_of(role);
    source.set_value(&format!("{field}.plugin"), &path)?;
    match options {
        Some(options) => source.set(&format!("{field}.options"), options)?,
        // The options of another plugin would mean nothing to this one.
        None if !is_same_plugin => source.set_value(&format!("{field}.options"), &())?,
        None => {}
    }
    Ok(())
}

fn examine(session: &Session, role: Role) -> Result<Vec<Finding>, Error> {
    match Loaded::new(session)? {
        Loaded::Constraints(problem) => examine_on(&*problem, session, role),
        Loaded::Concept(taught) => match &taught.way {
            Way::Instances(problem) => examine_on(&**problem, session, role),
            Way::Labels(problem) => examine_on(&**problem, session, role),
        },
        Loaded::Fitting(_) => Err(Error::BadInput("fitting takes no plugins".into())),
    }
}

fn examine_on(asker: &impl Asker, session: &Session, role: Role) -> Result<Vec<Finding>, Error> {
    let job = &session.job;
    let Respondent::Plugin(oracle) = &job.respondent else {
        let cause = "a generator is tested against a program; name an `oracle` in the config";
        return Err(Error::BadInput(cause.into()));
    };
    let monitor = session.monitor(Instant::now(), job.time_limit);
    let plugins = &session.options.plugins;
    let launcher = Launcher::new(job, plugins, monitor.limits.clone(), asker.ontology())?;
    let trial = Trial { asker, oracle, launcher, monitor, vocabulary: &job.vocabulary };

    let mut findings = match role {
        Role::Oracle => oracle::examine(&trial)?,
        Role::Generator => generator::examine(&trial)?,
    };
    // Without a whole run the others say nothing.
    if findings[0].breach.is_some() {
        findings.truncate(1);
    }
    Ok(findings)
}
