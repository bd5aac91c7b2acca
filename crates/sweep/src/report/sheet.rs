//! The rows as CSV.

use itertools::Itertools;
use serde_json::Value;

use crate::row::Row;

/// A line has the labels, the seed and the status; then the results; and then what made them.
pub fn csv(axes: &[String], rows: &[&Row]) -> Result<Vec<u8>, csv::Error> {
    let results = rows.iter().flat_map(|row| row.columns().into_keys()).unique().collect_vec();

    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header(axes, &results))?;
    for row in rows {
        writer.write_record(record(row, &results))?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}

fn header(axes: &[String], results: &[String]) -> Vec<String> {
    let mut header = axes.to_vec();
    header.extend(["seed", "status"].map(String::from));
    for name in results {
        header.push(if axes.contains(name) { format!("result.{name}") } else { name.clone() });
    }
    header.extend(["error", "key", "version", "build", "resolved_config"].map(String::from));
    header.iter().map(|title| as_text(title)).collect()
}

fn record(row: &Row, results: &[String]) -> Vec<String> {
    let mut record = row.cell.values().map(|label| as_text(label)).collect_vec();
    record.push(row.seed.map(|seed| seed.to_string()).unwrap_or_default());
    record.push(row.status());

    let columns = row.columns();
    for name in results {
        record.push(match columns.get(name) {
            Some(Value::String(text)) => as_text(text),
            Some(value) => value.to_string(),
            None => String::new(),
        });
    }

    let error = row.outcome.error.as_deref().unwrap_or_default();
    let versions = &row.versions;
    record.extend([error, &row.key, &versions.querent, &versions.build, &row.config].map(as_text));
    record
}

/// With an apostrophe before what a spreadsheet would take for a formula.
fn as_text(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number = text.parse().is_ok_and(f64::is_finite);
    if is_formula && !is_number { format!("'{text}") } else { text.to_owned() }
}
