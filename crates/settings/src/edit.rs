//! Changes one field of a RON text, and leaves the rest as it is written.

use std::ops::Range;

use crate::mistake::Mistake;
use crate::outline::{outline, position_of};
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

/// `text` with `comment` above the line on which the field at `path` starts.
///
/// ```
/// let text = querent_settings::with_comment("(\n  seed: 1,\n)", "seed", "Any number");
/// assert_eq!(text, "(\n  // Any number\n  seed: 1,\n)");
/// ```
pub fn with_comment(text: &str, path: &str, comment: &str) -> String {
    let field = position_of(text, path, None);
    let (above, rest) = text.split_at(text[..field].rfind('\n').map_or(0, |end| end + 1));
    let indent = &rest[..rest.len() - rest.trim_start_matches(' ').len()];
    let lines: String = comment.lines().map(|line| format!("{indent}// {line}\n")).collect();
    [above, &lines, rest].concat()
}

/// The offset after the parenthesis of a struct. `None` for any other value.
fn start_of_fields(text: &str, node: &Node) -> Option<usize> {
    let brackets = node.brackets.as_ref()?;
    let is_struct = text[brackets.start..].starts_with('(')
        && brackets.members.iter().all(|member| member.name.is_some());
    is_struct.then_some(brackets.start + 1)
}
