//! Serves the workbench until it is interrupted, or the page of a run for as long as that lasts.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::http::StatusCode;
use axum::{Router, middleware};
use querent_desk::Desk;
use querent_engine::{Error, Halt, Phase, Report, Run};
use tokio::sync::oneshot;

use crate::bench::{self, Bench};
use crate::guard::{self, Guard};
use crate::solo;
use crate::tasks::Tasks;

/// How often it looks whether it should end.
const TICK: Duration = Duration::from_millis(20);
/// At the end, responses on their way have this long. A stalled request is then dropped.
const GRACE: Duration = Duration::from_millis(200);

/// Parsers recurse, and a thread's default stack is small. Only what is used of this takes memory.
const STACK: usize = 64 << 20;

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

    /// Serves the workbench until `interrupted` is set.
    pub fn host(self, desk: Desk, interrupted: &AtomicBool) -> Result<(), Error> {
        let bench = Arc::new(Bench { desk, tasks: Tasks::default() });
        let is_over = || {
            let is_over = interrupted.load(Ordering::Relaxed);
            if is_over {
                bench.tasks.cancel_all();
            }
            is_over
        };
        let served = self.serve(bench::router(bench.clone()), is_over);
        served.map_err(|error| Error::Failed(format!("the page's server failed: {error}")))
    }

    /// Serves until the run ends. Setting `interrupted` cancels it.
    pub fn attend(self, run: Run, interrupted: &AtomicBool) -> Result<Report, Error> {
        let run = Arc::new(run);
        let is_over = || {
            if interrupted.load(Ordering::Relaxed) {
                run.cancel();
            }
            run.phase() == Phase::Ended
        };
        if let Err(error) = self.serve(solo::router(run.clone()), is_over) {
            run.stop(Halt::Failed(format!("the page's server failed: {error}")));
        }
        // The runtime is gone, and with it every request's share of the run.
        let run =
            Arc::into_inner(run).ok_or(Error::Failed("a request outlived the page".into()))?;
        run.finish()
    }

    fn serve(self, routes: Router, is_over: impl Fn() -> bool) -> io::Result<()> {
        let router = Router::new()
            .nest(&self.guard.path(), routes)
            .fallback((StatusCode::NOT_FOUND, "There is no such page."))
            .layer(middleware::from_fn_with_state(self.guard, guard::check));
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .thread_stack_size(STACK)
            .enable_all()
            .build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let (close, closed) = oneshot::channel::<()>();
            let server = axum::serve(listener, router)
                .with_graceful_shutdown(async { closed.await.unwrap_or_default() });
            let server = tokio::spawn(server.into_future());
            while !is_over() {
                tokio::time::sleep(TICK).await;
            }
            drop(close);
            tokio::time::timeout(GRACE, server).await.ok();
            Ok(())
        })
    }
}
