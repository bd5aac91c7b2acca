//! What only a shared library needs: its header, and a way out for its logs.

use std::fmt::{self, Write};

use abi_stable::library::{CheckTypeLayout, LibHeader, RootModuleError};
use abi_stable::marker_type::ErasedPrefix;
use abi_stable::prefix_type::{PrefixRef, PrefixRefTrait};
use abi_stable::std_types::{ROk, RResult};
use tracing::field::Field;
use tracing::level_filters::LevelFilter;
use tracing::{Event, Subscriber};
use tracing_subscriber::Layer;
use tracing_subscriber::layer::{Context, SubscriberExt};

use crate::abi::{EntryRef, LEVELS, LogSink};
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

/// A library has its own copy of `tracing` and of the panic hook, which nothing listens to.
pub(super) extern "C" fn forward_logs(sink: LogSink, level: u8) {
    let level = LevelFilter::from(LEVELS.get(usize::from(level)).copied());
    tracing::subscriber::set_global_default(
        tracing_subscriber::registry().with(level).with(Forward(sink)),
    )
    .ok();
    // The host reports the panic's message. Its place is for the plugin's author.
    std::panic::set_hook(Box::new(|panic| tracing::debug!("{panic}")));
}

struct Forward(LogSink);

impl<S: Subscriber> Layer<S> for Forward {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let mut text = String::new();
        event.record(&mut |field: &Field, value: &dyn fmt::Debug| {
            match field.name() {
                "message" => write!(text, "{value:?} "),
                name => write!(text, "{name}={value:?} "),
            }
            .ok();
        });
        let level = LEVELS.iter().take_while(|&level| level != event.metadata().level()).count();
        (self.0.0)(level as u8, event.metadata().target().into(), text.trim_end().into());
    }
}
