//! Opens a shared library.
//!
//! `RootModule::load_from_file` is not used: it caches one library for each module type, so a
//! second plugin would silently be the first.

use std::path::Path;

use abi_stable::StableAbi;
use abi_stable::abi_stability::check_layout_compatibility;
use abi_stable::library::{AbiHeaderRef, LibHeader};
use abi_stable::std_types::RStr;
use object::{Object, ObjectSegment};
use tracing::level_filters::LevelFilter;

use crate::abi::{EntryRef, LEVELS, LogSink, SYMBOL, VERSION};

pub fn load(path: &Path) -> Result<EntryRef, String> {
    // Given a bare file name, the system's loader would search its own folders.
    let path = &std::path::absolute(path).map_err(|error| error.to_string())?;
    inspect(path)?;
    let header = open(path)?;
    let version = header.version_strings().version;
    if version.split('.').next() != VERSION.split('.').next() {
        return Err(format!(
            "it is built for version {version} of the plugin interface, and this program has {VERSION}; rebuild it"
        ));
    }
    let entry = entry(header).ok_or_else(|| {
        format!(
            "its types differ from those of version {VERSION} of the plugin interface; rebuild it"
        )
    })?;
    let level = LEVELS.iter().rposition(|&level| level <= LevelFilter::current());
    entry.forward_logs()(LogSink(log), level.map_or(u8::MAX, |level| level as u8));
    Ok(entry)
}

/// abi_stable lets only the library have more methods, so the check is also tried the other way.
#[allow(unsafe_code)]
fn entry(header: &LibHeader) -> Option<EntryRef> {
    let (ours, theirs) = (EntryRef::LAYOUT, header.layout()?);
    let extends = |older, newer| {
        check_layout_compatibility(older, newer)
            .into_result()
            .inspect_err(|error| tracing::trace!("{error}"))
            .is_ok()
    };
    (extends(ours, theirs) || extends(theirs, ours)).then_some(())?;
    // SAFETY: one layout is a prefix of the other, and a method that is missing has a default.
    unsafe { header.unchecked_layout() }.ok()
}

/// Loading runs a library's code, and a truncated one kills the process. So look first.
fn inspect(path: &Path) -> Result<(), String> {
    let file = std::fs::File::open(path).map_err(|error| format!("it cannot be read: {error}"))?;
    let length = file.metadata().map_err(|error| error.to_string())?.len();
    let cache = object::ReadCache::new(file);
    let damaged = || "it is not a shared library, or it is damaged".to_owned();
    let library = object::File::parse(&cache).map_err(|_| damaged())?;
    if library
        .segments()
        .map(|segment| segment.file_range())
        .any(|(start, size)| start.saturating_add(size) > length)
    {
        return Err(damaged());
    }
    let exported = library
        .exports()
        .map_err(|_| damaged())?
        .iter()
        .any(|export| export.name().ends_with(SYMBOL.as_bytes()));
    exported.then_some(()).ok_or("it is a library, but not a Querent plugin".to_owned())
}

#[allow(unsafe_code)]
fn open(path: &Path) -> Result<&'static LibHeader, String> {
    let cause = |error: libloading::Error| {
        std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string)
    };
    // SAFETY: whoever names a plugin trusts its code. It is never unloaded, so no pointer dangles.
    let library = Box::leak(Box::new(unsafe { libloading::Library::new(path) }.map_err(cause)?));
    // SAFETY: `export!` gives this symbol a header, whose magic number `upgrade` checks first.
    let header: AbiHeaderRef = *unsafe { library.get(SYMBOL) }.map_err(cause)?;
    header
        .upgrade()
        .map_err(|_| "it is built with another version of abi_stable; rebuild it".to_owned())
}

extern "C" fn log(level: u8, plugin: RStr<'_>, message: RStr<'_>) {
    match level {
        0 => tracing::error!("{plugin}: {message}"),
        1 => tracing::warn!("{plugin}: {message}"),
        2 => tracing::info!("{plugin}: {message}"),
        3 => tracing::debug!("{plugin}: {message}"),
        _ => tracing::trace!("{plugin}: {message}"),
    }
}
