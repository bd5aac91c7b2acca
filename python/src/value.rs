//! An argument that Python has given for a field of a config.

use pyo3::prelude::*;
use pyo3::types::PyDict;

/// The fields whose strings are the names of variants. This is only needed where no type tells: in a
/// plugin's options, and in an override of a file's text.
const NAMED: [&str; 11] = [
    "accepts",
    "axioms",
    "counterexamples",
    "find_c",
    "find_scope",
    "goal",
    "measure",
    "method",
    "schedule",
    "select",
    "teacher",
];
/// Likewise the fields that are lists, where one string stands for a list of it.
const LISTS: [&str; 3] = ["exclude", "language", "signature"];

/// What `_values.plain` gives.
#[derive(FromPyObject)]
pub enum Value {
    Bool(bool),
    Integer(i64),
    /// A seed may be this large.
    Unsigned(u64),
    Real(f64),
    Text(String),
    List(Vec<Value>),
    Fields(#[pyo3(from_py_with = fields)] Vec<(String, Value)>),
    /// A `querent.Ron`.
    Ron {
        text: String,
    },
}

impl Value {
    /// As the value of `field`. Plugins take their options in no other form.
    pub fn to_ron(&self, field: &str) -> String {
        let is_list = LISTS.contains(&field);
        match self {
            Self::Bool(truth) => truth.to_string(),
            Self::Integer(number) => number.to_string(),
            Self::Unsigned(number) => number.to_string(),
            Self::Real(number) => format!("{number:?}"),
            Self::Text(_) if is_list => format!("[{}]", self.to_ron("")),
            Self::Text(name) if NAMED.contains(&field) => capitalised(name),
            Self::Text(text) => querent_settings::write(text, 0).unwrap_or_default(),
            Self::List(items) => {
                let field = if is_list { "" } else { field };
                let items: Vec<_> = items.iter().map(|item| item.to_ron(field)).collect();
                format!("[{}]", items.join(", "))
            }
            Self::Fields(fields) => {
                let written =
                    |(name, value): &(String, Self)| format!("{name}: {}", value.to_ron(name));
                format!("({})", fields.iter().map(written).collect::<Vec<_>>().join(", "))
            }
            Self::Ron { text } => text.clone(),
        }
    }
}

/// Python's users may write a variant's name with a small letter.
pub fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn fields(object: &Bound<PyAny>) -> PyResult<Vec<(String, Value)>> {
    object.cast::<PyDict>()?.items().extract()
}
