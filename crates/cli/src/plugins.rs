//! `querent plugins`.

use std::path::PathBuf;

use itertools::Itertools;
use querent_engine::{Description, Error, Finding, Found, Plugins, Role, Source, test_plugin};
use serde_json::{Map, Value, json};

use crate::new_plugin;
use crate::output::{Output, Style};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a crate for a plugin of your own
    New(new_plugin::Arguments),
    /// Check a built plugin against the contract
    Test {
        /// The shared library
        library: PathBuf,
        /// The problem to try it on. By default, four variables from 1 to 4
        #[arg(long, value_name = "FILE")]
        config: Option<PathBuf>,
        /// The plugin's options
        #[arg(long, value_name = "RON")]
        options: Option<String>,
    },
}

pub fn plugins(Arguments { action }: Arguments, style: Style) -> Result<Output, Error> {
    let plugins = Plugins::from_environment();
    match action {
        None => {
            let found = plugins.list();
            let json = json!({"plugins": found.iter().map(as_json).collect_vec()});
            Ok(style.either(json, found.iter().map(as_text).collect(), 0))
        }
        Some(Action::New(arguments)) => new_plugin::create(arguments, style),
        Some(Action::Test { library, config, options }) => {
            let config = config.as_deref().map(Source::read).transpose()?;
            let findings = test_plugin(&library, config, options.as_deref(), &plugins)?;
            let line = |Finding { expectation, breach }: &Finding| match breach {
                None => format!("ok      {expectation}"),
                Some(breach) => format!("FAILED  {expectation}\n        {breach}"),
            };
            let code = u8::from(findings.iter().any(|it| it.breach.is_some()));
            Ok(style.either(
                json!({"findings": findings}),
                findings.iter().map(line).join("\n"),
                code,
            ))
        }
    }
}

fn as_json(Found { name, origin, description }: &Found) -> Value {
    match description {
        Ok(Description { role, about, options }) => {
            let options: Map<_, _> =
                options.iter().map(|(name, effect)| (name.clone(), json!(effect))).collect();
            json!({"name": name, "origin": origin, "role": role, "about": about, "options": options})
        }
        Err(error) => json!({"name": name, "origin": origin, "error": error}),
    }
}

fn as_text(Found { name, origin, description }: &Found) -> String {
    match description {
        Ok(Description { role, about, options }) => {
            let role = if *role == Role::Oracle { "oracle" } else { "generator" };
            let mut text = format!("{name} ({role}, {origin})\n  {about}\n");
            for (name, effect) in options {
                text += &format!("    {name}: {effect}\n");
            }
            text + "\n"
        }
        Err(error) => format!("{name} ({origin})\n  Cannot be loaded: {error}\n\n"),
    }
}
