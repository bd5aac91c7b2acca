//! A library with a plugin's header and other types, as if it were built against another release.

#![allow(dead_code, missing_docs, unsafe_code)]

use abi_stable::library::{CheckTypeLayout, LibHeader, RootModule};
use abi_stable::sabi_types::VersionStrings;
use querent_plugin::export::Loaded;

#[repr(C)]
#[derive(abi_stable::StableAbi)]
#[sabi(kind(Prefix(prefix_ref = EntryRef)))]
pub struct Entry {
    #[sabi(last_prefix_field)]
    pub other: u32,
}

impl RootModule for EntryRef {
    abi_stable::declare_root_module_statics! {EntryRef}
    const BASE_NAME: &'static str = "querent_plugin";
    const NAME: &'static str = "querent_plugin";
    const VERSION_STRINGS: VersionStrings = VersionStrings::new(crate::VERSION);
}

extern "C" fn load() -> Loaded {
    unreachable!("the host is to refuse this library first")
}

#[unsafe(no_mangle)]
pub static QUERENT_PLUGIN: LibHeader =
    unsafe { LibHeader::from_constructor::<EntryRef>(load, CheckTypeLayout::Yes) };
