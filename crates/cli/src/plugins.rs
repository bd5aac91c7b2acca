//! `querent plugins`.

use std::fmt::Write;

use querent_engine::{Description, Found, Plugins, Role};
use serde_json::{Map, Value, json};

use crate::Output;

pub fn list(json: bool) -> Output {
    let found = Plugins::from_environment().list();
    let text = match json {
        true => json!({"plugins": found.iter().map(as_json).collect::<Vec<_>>()}).to_string(),
        false => found.iter().map(as_text).collect(),
    };
    Output { text, code: 0 }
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
            options.iter().for_each(|(name, effect)| {
                writeln!(text, "    {name}: {effect}").unwrap_or_default()
            });
            text + "\n"
        }
        Err(error) => format!("{name} ({origin})\n  Cannot be loaded: {error}\n\n"),
    }
}
