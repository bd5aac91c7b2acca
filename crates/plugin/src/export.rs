//! The header by which a shared library is known as a plugin. Only `export!` calls this.

use abi_stable::library::{CheckTypeLayout, LibHeader, RootModuleError};
use abi_stable::marker_type::ErasedPrefix;
use abi_stable::prefix_type::{PrefixRef, PrefixRefTrait};
use abi_stable::std_types::{ROk, RResult};

use crate::abi::EntryRef;
use crate::host::Module;

/// What a library exports.
pub type Header = LibHeader;
/// What a library's constructor returns.
pub type Loaded = RResult<PrefixRef<ErasedPrefix>, RootModuleError>;

/// `load` has to return what [`loaded`] makes.
#[allow(unsafe_code)]
pub const fn header(load: extern "C" fn() -> Loaded) -> Header {
    // SAFETY: `export!`, the only caller, passes a function that returns an `EntryRef`.
    unsafe { LibHeader::from_constructor::<EntryRef>(load, CheckTypeLayout::Yes) }
}

/// Hands `module` to the host.
#[allow(unsafe_code)]
pub fn loaded(module: Module) -> Loaded {
    // SAFETY: the header names `EntryRef` as the type that the host casts this back to.
    ROk(unsafe { module.entry.to_prefix_ref().cast() })
}
