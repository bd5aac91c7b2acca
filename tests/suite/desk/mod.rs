//! The workbench's jobs, without a browser.

mod files;
mod periods;
mod rosters;
mod teaching;

use querent_desk::Desk;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::support::Sandbox;

/// On an empty folder, `work`.
fn desk(sandbox: &Sandbox) -> Desk {
    Desk::open(&sandbox.path("work")).unwrap()
}

/// What the page would send.
fn sent<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

fn refusal<T>(outcome: Result<T, querent_engine::Error>) -> String {
    outcome.err().expect("it is refused").to_string()
}
