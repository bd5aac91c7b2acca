//! Comparing names as people retype them.

use unicode_normalization::UnicodeNormalization;

/// `text` without spaces, underscores, letter case, or differences in how accents are encoded.
///
/// ```
/// assert_eq!(querent_settings::loose("Late shift"), querent_settings::loose("late_shift"));
/// ```
pub fn loose(text: &str) -> String {
    text.nfkc().filter(|c| !c.is_whitespace() && *c != '_').collect::<String>().to_lowercase()
}
