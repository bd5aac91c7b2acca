//! The examples in this folder, so that an installed program has them.
//!
//! ```
//! assert!(querent_examples::files().any(|(path, _)| path == "zoo/zoo.ttl"));
//! ```

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "."]
#[include = "*.{ron,ofn,ttl,txt,csv}"]
#[exclude = "*.results/*"]
#[exclude = "target/*"]
struct Examples;

/// Each file's path, with `/` between folders, and its content.
pub fn files() -> impl Iterator<Item = (Cow<'static, str>, Cow<'static, [u8]>)> {
    Examples::iter().filter_map(|path| Examples::get(&path).map(|file| (path, file.data)))
}
