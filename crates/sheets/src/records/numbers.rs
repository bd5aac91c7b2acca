//! Numbers as people write them, with a decimal point or a decimal comma.

/// Spaces and apostrophes only ever group digits.
const GROUPERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '\u{2019}'];
const GROUP_DIGITS: usize = 3;

/// What stands before the decimals.
#[derive(Clone, Copy)]
pub enum Notation {
    Point,
    Comma,
}

/// As a plain decimal, such as `-1234.5`. A code such as `007` is no number.
pub fn decimal(text: &str, notation: Notation) -> Option<String> {
    let (point, grouper) = match notation {
        Notation::Point => ('.', ','),
        Notation::Comma => (',', '.'),
    };
    let (sign, text) = match text.strip_prefix(['-', '\u{2212}']) {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let (digits, exponent) = match (text.strip_suffix('%'), text.split_once(['e', 'E'])) {
        (Some(percent), _) => (percent.trim_end(), -2),
        (None, Some((digits, exponent))) => (digits, exponent.parse::<i16>().ok()?),
        (None, None) => (text, 0),
    };

    let (whole, fraction) = digits.split_once(point).unwrap_or((digits, ""));
    let whole = if whole.is_empty() && !fraction.is_empty() { "0" } else { whole };
    let whole = ungrouped(whole, grouper)?;
    if !are_digits(fraction) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let plain = format!("{sign}{whole}{}{fraction}", if fraction.is_empty() { "" } else { "." });
    if exponent == 0 {
        return Some(plain);
    }
    let number: f64 = format!("{plain}e{exponent}").parse().ok()?;
    number.is_finite().then(|| number.to_string())
}

fn ungrouped(whole: &str, grouper: char) -> Option<String> {
    let groups: Vec<_> = whole.split(|c| c == grouper || GROUPERS.contains(&c)).collect();
    let (first, rest) = groups.split_first()?;
    let is_grouped_well = rest.is_empty()
        || first.len() <= GROUP_DIGITS && rest.iter().all(|group| group.len() == GROUP_DIGITS);
    let digits = groups.concat();
    let is_code = digits.len() > 1 && digits.starts_with('0');
    (is_grouped_well && !first.is_empty() && are_digits(&digits) && !is_code).then_some(digits)
}

fn are_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
