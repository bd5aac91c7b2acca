//! Opens a shared library.
//!
//! `RootModule::load_from_file` is not used: it caches one library for each module type, so a
//! second plugin would silently be the first.

use std::error::Error;
use std::fs::File;
use std::path::Path;

use abi_stable::StableAbi;
use abi_stable::abi_stability::check_layout_compatibility;
use abi_stable::library::{AbiHeaderRef, LibHeader};
use abi_stable::std_types::RStr;
use abi_stable::type_layout::TypeLayout;
use object::{Object, ObjectSegment};
use tracing::level_filters::LevelFilter;

use crate::abi::{EntryRef, LEVELS, LogSink, SYMBOL, VERSION};

const DAMAGED: &str = "it is not a shared library, or it is damaged";
/// The level that has a plugin send no logs: one that is not among [`LEVELS`].
const NO_LOGS: u8 = u8::MAX;

/// Runs the library's code. An error says briefly why it is no usable plugin.
pub fn load(path: &Path) -> Result<EntryRef, String> {
    // Given a bare file name, the system's loader would search its own folders.
    let path = std::path::absolute(path).map_err(|error| error.to_string())?;
    inspect(&path)?;

    let header = open(&path)?;
    check_version(header)?;
    let Some(entry) = entry(header) else {
        return Err(format!(
            "its types differ from those of version {VERSION} of the plugin interface; rebuild it"
        ));
    };

    let forward_logs = entry.forward_logs();
    forward_logs(LogSink(log), log_level());
    Ok(entry)
}

/// Loading runs a library's code, and a truncated one kills the process. So look first.
fn inspect(path: &Path) -> Result<(), String> {
    let file = File::open(path).map_err(|error| format!("it cannot be read: {error}"))?;
    let length = file.metadata().map_err(|error| error.to_string())?.len();
    let cache = object::ReadCache::new(file);
    let library = object::File::parse(&cache).map_err(|_| DAMAGED)?;

    for segment in library.segments() {
        let (start, size) = segment.file_range();
        if start.saturating_add(size) > length {
            return Err(DAMAGED.into());
        }
    }

    // Some systems put an underscore before a symbol's name.
    let exports = library.exports().map_err(|_| DAMAGED)?;
    if !exports.iter().any(|export| export.name().ends_with(SYMBOL.as_bytes())) {
        return Err("it is a library, but not a Querent plugin".into());
    }
    Ok(())
}

#[allow(unsafe_code)]
fn open(path: &Path) -> Result<&'static LibHeader, String> {
    // SAFETY: whoever names a plugin trusts its code.
    let library = unsafe { libloading::Library::new(path) }.map_err(loader_message)?;
    // It is never unloaded, so no pointer into it dangles.
    let library = Box::leak(Box::new(library));

    // SAFETY: `export!` gives this symbol a header, whose magic number `upgrade` checks first.
    let header: AbiHeaderRef = *unsafe { library.get(SYMBOL) }.map_err(loader_message)?;
    header
        .upgrade()
        .map_err(|_| "it is built with another version of abi_stable; rebuild it".to_owned())
}

/// What the system's loader has said, if anything.
fn loader_message(error: libloading::Error) -> String {
    match error.source() {
        Some(cause) => cause.to_string(),
        None => error.to_string(),
    }
}

fn check_version(header: &LibHeader) -> Result<(), String> {
    let major = |version: &'static str| version.split('.').next();
    let version = header.version_strings().version.as_str();
    if major(version) != major(VERSION) {
        return Err(format!(
            "it is built for version {version} of the plugin interface, \
             and this program has {VERSION}; rebuild it"
        ));
    }
    Ok(())
}

/// abi_stable lets only the library have more methods, so the check is also tried the other way.
#[allow(unsafe_code)]
fn entry(header: &LibHeader) -> Option<EntryRef> {
    let ours = EntryRef::LAYOUT;
    let theirs = header.layout()?;
    if !is_prefix(ours, theirs) && !is_prefix(theirs, ours) {
        return None;
    }
    // SAFETY: one layout is a prefix of the other, and a method that is missing has a default.
    unsafe { header.unchecked_layout() }.ok()
}

fn is_prefix(older: &'static TypeLayout, newer: &'static TypeLayout) -> bool {
    match check_layout_compatibility(older, newer).into_result() {
        Ok(()) => true,
        Err(difference) => {
            // It runs to hundreds of lines.
            tracing::trace!("{difference}");
            false
        }
    }
}

/// The finest level that the program shows, as an index into [`LEVELS`].
fn log_level() -> u8 {
    match LEVELS.iter().rposition(|&level| level <= LevelFilter::current()) {
        Some(index) => index as u8,
        None => NO_LOGS,
    }
}

/// Takes a plugin's event. The macros of `tracing` need their level as a constant.
extern "C" fn log(level: u8, plugin: RStr<'_>, message: RStr<'_>) {
    match level {
        0 => tracing::error!("{plugin}: {message}"),
        1 => tracing::warn!("{plugin}: {message}"),
        2 => tracing::info!("{plugin}: {message}"),
        3 => tracing::debug!("{plugin}: {message}"),
        _ => tracing::trace!("{plugin}: {message}"),
    }
}
