//! Lists, plurals and numbers.

use itertools::Itertools;
use querent_vocabulary::Interval;

/// Such as "a, b and c", with this `conjunction`.
pub fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut items = items.into_iter().map(|item| item.to_string()).collect_vec();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// The plural of a name that a user chose.
pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if noun == "person" || noun == "people" => "people".into(),
        _ if noun.chars().count() <= 2 => format!("{noun} values"),
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["ss", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) => {
            format!("{noun}es")
        }
        _ if noun.ends_with('s') => noun.to_owned(),
        _ => format!("{noun}s"),
    }
}

/// Such as "2 to 3", or "at most 5".
pub fn limits(limits: Interval) -> String {
    match (limits.least, limits.most) {
        (Some(least), Some(most)) if least == most => format!("exactly {most}"),
        (Some(least), Some(most)) => format!("{least} to {most}"),
        (Some(least), None) => format!("at least {least}"),
        (None, Some(most)) => format!("at most {most}"),
        (None, None) => "any number".into(),
    }
}

/// Whether what these limits count is in the singular.
pub fn is_singular(limits: Interval) -> bool {
    limits.most.or(limits.least) == Some(1)
}

/// Such as "at most 1 day", or "2 to 3 days".
pub fn so_many(interval: Interval, noun: &str) -> String {
    format!(
        "{} {}",
        limits(interval),
        if is_singular(interval) { noun.to_owned() } else { plural(noun) }
    )
}

/// The parts that are not empty, with a space between them.
pub fn words<const N: usize>(parts: [&str; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).join(" ")
}

/// A sentence that starts with where it applies, if that is said.
pub fn framed(context: &str, claim: &str) -> String {
    if context.is_empty() { opening(claim) } else { format!("{}, {claim}", capitalised(context)) }
}

/// Our own words get a capital at the start of a sentence. A user's names stay as they are.
pub fn opening(text: &str) -> String {
    const OURS: [&str; 14] = [
        "the", "each", "if", "either", "it", "no", "all", "any", "at", "exactly", "everyone",
        "nobody", "someone", "one",
    ];
    if OURS.contains(&text.split(' ').next().unwrap_or_default()) {
        capitalised(text)
    } else {
        text.to_owned()
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
