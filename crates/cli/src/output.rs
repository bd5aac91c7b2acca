//! What a command prints.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use querent_engine::Error;
use serde::Serialize;

use crate::readable::Readable;

/// What a command has for standard output, and its exit status.
pub struct Output {
    pub text: String,
    pub code: u8,
}

/// How to talk to the user.
#[derive(Clone, Copy)]
pub struct Style {
    pub is_json: bool,
    pub shows_progress: bool,
}

impl Style {
    pub fn output<T: Serialize>(self, result: &T, code: u8) -> Output
    where
        for<'a> Readable<'a, T>: Display,
    {
        self.either(serde_json::json!(result), Readable(result).to_string(), code)
    }

    pub fn either(self, json: serde_json::Value, text: String, code: u8) -> Output {
        Output { text: if self.is_json { json.to_string() } else { text }, code }
    }
}

impl Output {
    /// Gives the exit status. A reader that has gone is no failure.
    pub fn print(self) -> Result<u8, Error> {
        let end = if self.text.is_empty() { "" } else { "\n" };
        match write!(std::io::stdout(), "{}{end}", self.text.trim_end()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Error::Failed(format!("cannot write the result: {error}")))
            }
            _ => Ok(self.code),
        }
    }
}

/// Writes to standard error. If nobody reads that any more, the work still goes on.
pub fn tell(text: impl Display) {
    writeln!(std::io::stderr(), "{text}").ok();
}
