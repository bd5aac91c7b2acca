//! What can name a variable or data.

const KEYWORDS: [&str; 3] = ["for", "in", "if"];

/// Whether `text` can name a variable.
pub fn is_name(text: &str) -> bool {
    text.starts_with(starts_name) && text.chars().all(continues_name) && !KEYWORDS.contains(&text)
}

pub fn starts_name(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

pub fn continues_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
