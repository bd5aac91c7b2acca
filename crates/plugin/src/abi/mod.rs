//! All that crosses the boundary between the program and a plugin.
//!
//! What crosses for each question has a C layout, which is checked on loading. What crosses
//! rarely is JSON, so that it can gain fields. A trait may gain a method at its end, with a default
//! for the plugins that lack it, and a new minor version. Nothing else may change.

// The code that abi_stable generates is not ours to change.
#![allow(unsafe_code, missing_docs, non_local_definitions, unnameable_types, clippy::all)]

mod data;

use std::path::PathBuf;

use abi_stable::library::RootModule;
use abi_stable::sabi_types::{RMut, VersionStrings};
use abi_stable::std_types::{RBox, ROption, RResult, RSlice, RStr, RString, RVec};
use abi_stable::{StableAbi, declare_root_module_statics, sabi_trait};
pub use data::*;
use querent_vocabulary::{Data, Declaration};
use serde::{Deserialize, Serialize};

/// The version of this interface. A plugin has to have the same major number.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The symbol that `export!` defines.
pub const SYMBOL: &str = "QUERENT_PLUGIN";

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = EntryRef)))]
pub struct Entry {
    /// A `Description`, as JSON.
    pub describe: extern "C" fn() -> RString,
    /// Has a library send its events, up to a level, to the program.
    pub forward_logs: extern "C" fn(LogSink, u8),
    /// Takes a [`WireSetup`] as JSON.
    #[sabi(last_prefix_field)]
    pub start: extern "C" fn(RStr<'_>, StopBox) -> RResult<Started, AbiRefusal>,
}

impl RootModule for EntryRef {
    declare_root_module_statics! {EntryRef}
    const BASE_NAME: &'static str = "querent_plugin";
    const NAME: &'static str = "querent_plugin";
    const VERSION_STRINGS: VersionStrings = VersionStrings::new(VERSION);
}

/// Takes an event's level, target and message.
#[repr(transparent)]
#[derive(StableAbi, Clone, Copy)]
pub struct LogSink(pub extern "C" fn(u8, RStr<'_>, RStr<'_>));

/// A level crosses as its index here.
pub const LEVELS: [tracing::Level; 5] = {
    use tracing::Level;
    [Level::ERROR, Level::WARN, Level::INFO, Level::DEBUG, Level::TRACE]
};

#[derive(Serialize, Deserialize)]
pub struct WireSetup {
    pub declarations: Vec<Declaration>,
    pub ontology: Vec<PathBuf>,
    pub options: String,
    pub folder: PathBuf,
    pub seed: u64,
    /// Since 1.2.
    #[serde(default)]
    pub data: Vec<Data>,
    /// Since 1.2. An older program refuses an oracle that accepts a kind of question which it lacks.
    #[serde(default)]
    pub skips_unknown_kinds: bool,
}

#[repr(u8)]
#[derive(StableAbi)]
pub enum Started {
    /// With the `Kind`s that it accepts, as JSON.
    Oracle(OracleBox, RString),
    Generator(GeneratorBox),
}

pub type StopBox = AbiStop_TO<'static, RBox<()>>;
pub type OracleBox = AbiOracle_TO<'static, RBox<()>>;
pub type GeneratorBox = AbiGenerator_TO<'static, RBox<()>>;
pub type ViewRef<'a> = AbiView_TO<'a, RMut<'a, ()>>;

#[sabi_trait]
pub trait AbiStop: Send + Sync {
    #[sabi(last_prefix_field)]
    fn should_stop(&self) -> bool;
}

#[sabi_trait]
pub trait AbiOracle {
    fn ask_membership(&mut self, assignment: RSlice<'_, Pair>) -> RResult<AbiAnswer, AbiHalt>;

    /// Takes any other `Question`, as JSON. Those are rare, or large anyway.
    fn ask(&mut self, question: RStr<'_>) -> RResult<AbiAnswer, AbiHalt>;

    /// Optional `Grounds`, as JSON. A program passes over a kind that it lacks, such as a wish before 1.3.
    fn grounds(&mut self) -> RResult<RString, AbiHalt>;

    /// An optional `Reference`, as JSON.
    #[sabi(last_prefix_field)]
    fn reference(&mut self) -> RResult<RString, AbiHalt>;

    /// Since 1.1. Names and numbers, as JSON.
    fn figures(&mut self) -> ROption<RString> {
        ROption::RNone
    }
}

#[sabi_trait]
pub trait AbiGenerator {
    fn delete(&mut self, open: RSlice<'_, AbiOpenAtom>) -> RResult<RVec<u32>, AbiHalt>;

    #[sabi(last_prefix_field)]
    fn propose(
        &mut self,
        open: RSlice<'_, AbiOpenCell>,
        view: ViewRef<'_>,
    ) -> RResult<ROption<RVec<Pair>>, AbiHalt>;

    /// Since 1.1. Names and numbers, as JSON.
    fn figures(&mut self) -> ROption<RString> {
        ROption::RNone
    }
}

#[sabi_trait]
pub trait AbiView {
    fn scope(&self, target: AbiTarget) -> RVec<u32>;

    /// A list of `Stated`, as JSON.
    fn candidates(&self, target: AbiTarget) -> RString;

    /// A list of `Stated`, as JSON.
    fn confirmed(&self) -> RString;

    fn touched(&self, assignment: RSlice<'_, Pair>) -> RVec<AbiTarget>;

    fn isolate(&mut self, target: AbiTarget) -> ROption<RVec<Pair>>;

    #[sabi(last_prefix_field)]
    fn search(&mut self, search: AbiSearch) -> ROption<RVec<Pair>>;
}

/// For values whose serialisation cannot fail.
pub fn to_json(value: &impl Serialize) -> RString {
    serde_json::to_string(value).unwrap_or_default().into()
}
