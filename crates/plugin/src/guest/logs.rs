//! Sends a shared library's logs to the host.

use std::fmt::Debug;

use tracing::field::Field;
use tracing::level_filters::LevelFilter;
use tracing::{Event, Subscriber};
use tracing_subscriber::Layer;
use tracing_subscriber::layer::{Context, SubscriberExt};

use crate::abi::{LEVELS, LogSink};

/// A library has its own copy of `tracing` and of the panic hook, which nothing listens to.
///
/// `level` is an index into [`LEVELS`]. With one past those, nothing is sent.
pub extern "C" fn forward(sink: LogSink, level: u8) {
    let filter = LevelFilter::from(LEVELS.get(usize::from(level)).copied());
    let subscriber = tracing_subscriber::registry().with(filter).with(Forward { sink });
    // This fails if the library has been loaded before, and then it forwards already.
    tracing::subscriber::set_global_default(subscriber).ok();

    // The host reports the panic's message. Its place is for the plugin's author.
    std::panic::set_hook(Box::new(|panic| tracing::debug!("{panic}")));
}

struct Forward {
    sink: LogSink,
}

impl<S: Subscriber> Layer<S> for Forward {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let metadata = event.metadata();
        let level = LEVELS.iter().take_while(|&level| level != metadata.level()).count();

        let LogSink(send) = self.sink;
        send(level as u8, metadata.target().into(), text(event).trim_end().into());
    }
}

/// The message, and `name=value` for each other field.
fn text(event: &Event) -> String {
    let mut parts = Vec::new();
    event.record(&mut |field: &Field, value: &dyn Debug| {
        parts.push(match field.name() {
            "message" => format!("{value:?}"),
            name => format!("{name}={value:?}"),
        });
    });
    parts.join(" ")
}
