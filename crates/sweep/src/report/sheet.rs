//! The rows as CSV.

use itertools::Itertools;
use serde_json::Value;

use crate::row::Row;

pub fn csv(axes: &[String], rows: &[&Row]) -> Result<Vec<u8>, csv::Error> {
    let names = rows.iter().flat_map(|row| row.columns().into_keys()).unique().collect_vec();
    let titles = names
        .iter()
        .map(|name| if axes.contains(name) { format!("result.{name}") } else { name.clone() })
        .collect_vec();
    let mut writer = csv::Writer::from_writer(Vec::new());
    let header = axes
        .iter()
        .map(String::as_str)
        .chain(["seed", "status"])
        .chain(titles.iter().map(String::as_str));
    writer.write_record(
        header.chain(["error", "key", "version", "build", "resolved_config"]).map(as_text),
    )?;
    for row in rows {
        let columns = row.columns();
        let values = names.iter().map(|name| match columns.get(name) {
            Some(Value::String(text)) => as_text(text),
            value => value.map(ToString::to_string).unwrap_or_default(),
        });
        let start = [row.seed.map(|seed| seed.to_string()).unwrap_or_default(), row.status()];
        let end = [
            row.outcome.error.as_deref().unwrap_or_default(),
            &row.key,
            &row.versions.querent,
            &row.versions.build,
            &row.config,
        ];
        writer.write_record(
            row.cell
                .values()
                .map(|it| as_text(it))
                .chain(start)
                .chain(values)
                .chain(end.map(as_text)),
        )?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}

/// With an apostrophe before what a spreadsheet would take for a formula.
fn as_text(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number = text.parse().is_ok_and(f64::is_finite);
    if is_formula && !is_number { format!("'{text}") } else { text.to_owned() }
}
