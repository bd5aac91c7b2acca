//! Changes one field of a RON text, and leaves the rest as it is written.

use std::ops::Range;

use crate::mistake::Mistake;
use crate::outline::{Lookup, outline};
use crate::syntax::Node;

/// The part of `text` to replace, and what with, to set the field at a dotted `path` to the RON
/// `value`. Missing fields are added.
///
/// ```
/// let mut text = "(oracle: (plugin: \"a\"))".to_owned();
/// let (part, new) = querent_settings::set(&text, "oracle.options.rate", "0.2").unwrap();
/// text.replace_range(part, &new);
/// assert_eq!(text, "(oracle: (options: (rate: 0.2), plugin: \"a\"))");
/// ```
pub fn set(text: &str, path: &str, value: &str) -> Result<(Range<usize>, String), Mistake> {
    let root = outline(text)?;
    let mut node = &root;
    let mut names = path.split('.');
    while let Some(name) = names.next() {
        let parent = node.without_some();
        let Some(start) = start_of_fields(text, parent) else {
            return Err(Mistake::new(
                node.span.start,
                format!("this has no field `{name}` to set"),
            ));
        };
        let Some(member) = parent.field(name) else {
            let nest = |inner, name| format!("({name}: {inner})");
            let value = names.rev().fold(value.to_owned(), nest);
            return Ok((start..start, format!("{name}: {value}, ")));
        };
        node = &member.value;
    }
    Ok((node.span.clone(), value.to_owned()))
}

/// `text`, which has a line for each field, with `comment` above the field at `path`. If that is missing,
/// the comment comes below the last field of its struct.
///
/// ```
/// let text = querent_settings::with_comment("(\n  seed: 1,\n)", "seed", "Any number");
/// let text = querent_settings::with_comment(&text, "limit", "limit: 5,");
/// assert_eq!(text, "(\n  // Any number\n  seed: 1,\n  // limit: 5,\n)");
/// ```
pub fn with_comment(text: &str, path: &str, comment: &str) -> String {
    let Ok(root) = outline(text) else { return text.to_owned() };
    let start_of_line = |offset: usize| text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let (place, neighbour) = match root.follow(path) {
        Lookup::Found(field) => (field.span.start, field),
        Lookup::MissingFrom(parent) => {
            (parent.span.end - 1, parent.members().last().map_or(parent, |last| &last.value))
        }
    };
    let line = &text[start_of_line(neighbour.span.start)..];
    let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
    let lines: String = comment.lines().map(|line| format!("{indent}// {line}\n")).collect();
    let (above, below) = text.split_at(start_of_line(place));
    [above, &lines, below].concat()
}

/// The offset after the parenthesis of a struct. `None` for any other value.
fn start_of_fields(text: &str, node: &Node) -> Option<usize> {
    let brackets = node.brackets.as_ref()?;
    let is_struct = text[brackets.start..].starts_with('(')
        && brackets.members.iter().all(|member| member.name.is_some());
    is_struct.then_some(brackets.start + 1)
}
