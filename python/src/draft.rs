//! Drafts a config, as `querent init` does.

use std::path::PathBuf;

use pyo3::prelude::*;
use querent_draft::{Arrangement, Draft, DraftError, Request};

use crate::deserialize;
use crate::errors::{InputError, exception};
use crate::value::Value;

/// The keywords of `querent.init`.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Keywords {
    files: Vec<PathBuf>,
    output: PathBuf,
    grid: Option<bool>,
    name: Option<String>,
    example: Option<String>,
    start_from: Option<PathBuf>,
    sheet: Option<String>,
    change: querent_engine::model::Change,
}

/// The config's text, and what was taken for what.
#[pyfunction]
pub fn draft(py: Python, keywords: Value) -> PyResult<(String, Vec<String>)> {
    let Keywords { files, output, grid, name, example, start_from, sheet, change } =
        deserialize::from(&keywords).map_err(exception)?;
    let arrangement =
        grid.map(|is_grid| if is_grid { Arrangement::Grids } else { Arrangement::Rows });
    let request = Request {
        files,
        config: Some(output),
        arrangement,
        name,
        example,
        from: start_from,
        sheet,
        change,
        ..Request::default()
    };

    let bad_input = |error: DraftError| InputError::new_err(error.to_string());
    let draft = py.detach(|| Draft::new(&request)).map_err(bad_input)?;
    Ok((draft.text().map_err(bad_input)?, draft.account))
}
