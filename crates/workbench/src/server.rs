//! Serves the page for as long as a run lasts.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use querent_engine::{Error, Halt, Phase, Report, Run};
use tokio::sync::oneshot;

use crate::guard::Guard;
use crate::routes;

/// How often the run is looked at, to see whether it has ended.
const TICK: Duration = Duration::from_millis(20);
/// At the end, responses on their way have this long. A stalled request is then dropped.
const GRACE: Duration = Duration::from_millis(200);

/// A page that is listened for, and not yet served.
pub struct Page {
    listener: TcpListener,
    guard: Guard,
}

impl Page {
    /// Listens on `port`, or on any free one if that is 0.
    pub fn new(port: u16) -> Result<Self, Error> {
        let refused = |error| Error::BadInput(format!("cannot listen on port {port}: {error}"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refused)?;
        let guard = Guard::new(listener.local_addr().map_err(refused)?.port())
            .map_err(|error| Error::Failed(format!("cannot make a token: {error}")))?;
        Ok(Self { listener, guard })
    }

    /// What the person opens.
    pub fn address(&self) -> String {
        self.guard.address()
    }

    /// Serves until the run ends. Setting `interrupted` cancels it.
    pub fn attend(self, run: Run, interrupted: &AtomicBool) -> Result<Report, Error> {
        let run = Arc::new(run);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        if let Err(error) = runtime.and_then(|it| it.block_on(self.serve(&run, interrupted))) {
            run.stop(Halt::Failed(format!("the page's server failed: {error}")));
        }
        // The runtime is gone, and with it every request's share of the run.
        let run =
            Arc::into_inner(run).ok_or(Error::Failed("a request outlived the page".into()))?;
        run.finish()
    }

    async fn serve(self, run: &Arc<Run>, interrupted: &AtomicBool) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let (close, closed) = oneshot::channel::<()>();
        let server = axum::serve(listener, routes::router(run.clone(), self.guard))
            .with_graceful_shutdown(async { closed.await.unwrap_or_default() });
        let server = tokio::spawn(server.into_future());

        while run.phase() != Phase::Ended {
            if interrupted.load(Ordering::Relaxed) {
                run.cancel();
            }
            tokio::time::sleep(TICK).await;
        }
        drop(close);
        tokio::time::timeout(GRACE, server).await.ok();
        Ok(())
    }
}
