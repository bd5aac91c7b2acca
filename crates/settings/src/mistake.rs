//! What is wrong in a text, and advice on a name that is not known.

/// Up to this many valid names are listed. Among more, only the nearest is offered.
const LISTED_NAMES: usize = 12;
/// A name that has half of its letters right is probably the one that was meant.
const LIKELY_MEANT: f64 = 0.5;

/// Something wrong at one place in a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Mistake {
    /// Bytes from the start of the text.
    pub offset: usize,
    /// The cause.
    pub message: String,
}

impl Mistake {
    /// A mistake `offset` bytes into a text.
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into() }
    }

    /// The line and the column in `text`, both from 1.
    pub fn line_and_column(&self, text: &str) -> (usize, usize) {
        let before = &text[..text.floor_char_boundary(self.offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }
}

/// The message for a name that is not one of `valid`. It offers the nearest that is.
pub fn unknown_name(
    what: &str,
    found: &str,
    valid: impl IntoIterator<Item = impl AsRef<str>>,
) -> String {
    let valid: Vec<String> = valid.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let likeness = |name: &str| {
        strsim::normalized_damerau_levenshtein(&name.to_lowercase(), &found.to_lowercase())
    };
    let nearest = valid.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let advice = match nearest {
        None => String::new(),
        Some(name) if likeness(name) >= LIKELY_MEANT || valid.len() > LISTED_NAMES => {
            format!("; did you mean `{name}`?")
        }
        Some(_) => format!("; expected one of `{}`", valid.join("`, `")),
    };
    format!("unknown {what} `{found}`{advice}")
}
