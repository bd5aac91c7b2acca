//! `querent._native`: experiments that Python can run and answer, and the models that come of them.
//!
//! The work is done on other threads. The calling thread waits without the GIL, answers the questions,
//! and looks for Ctrl-C, which Python only delivers there.

mod deserialize;
mod draft;
mod errors;
mod experiment;
mod instances;
mod model;
mod value;
mod worker;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        draft::draft, errors::InputError, experiment::Experiment, instances::instances,
        instances::why, model::Model, model::Sheet,
    };
}
