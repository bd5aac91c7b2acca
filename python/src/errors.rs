//! The engine's errors, and Ctrl-C, as exceptions.

use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::{PyErr, create_exception};
use querent_engine::Error;

/// How often a wait looks for Ctrl-C. Nobody notices this delay.
pub const SIGNAL_TICK: Duration = Duration::from_millis(20);

create_exception!(
    querent,
    InputError,
    PyValueError,
    "A config or a file is wrong. The message has the place and the cause."
);

pub fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    if error.is_bad_input() {
        InputError::new_err(error.to_string())
    } else {
        PyRuntimeError::new_err(error.to_string())
    }
}
