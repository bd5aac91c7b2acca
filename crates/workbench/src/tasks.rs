//! Calls that may take long. The page gets the result if that comes soon, and otherwise asks again for it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use querent_desk::Work;
use serde_json::json;
use tokio::task::JoinHandle;

use crate::questions::{Failure, UNNOTICED_WAIT};

type Outcome = Result<Response, Failure>;

/// Those whose results have not been fetched.
#[derive(Default)]
pub struct Tasks {
    last_id: AtomicU64,
    running: Mutex<HashMap<u64, Arc<Task>>>,
}

struct Task {
    work: Arc<Work>,
    /// It is `None` once its result is taken.
    handle: tokio::sync::Mutex<Option<JoinHandle<Outcome>>>,
}

impl Tasks {
    /// Gives its id.
    pub fn start(&self, perform: impl FnOnce(&Work) -> Outcome + Send + 'static) -> u64 {
        let work = Arc::new(Work::default());
        let own = work.clone();
        let handle = Some(tokio::task::spawn_blocking(move || perform(&own))).into();
        let id = self.last_id.fetch_add(1, Ordering::Relaxed);
        self.running().insert(id, Arc::new(Task { work, handle }));
        id
    }

    /// Its result; or after a moment its id and its progress, with the status "accepted".
    pub async fn wait(&self, id: u64) -> Outcome {
        let unknown = || (StatusCode::NOT_FOUND, "This work is over.".to_owned());
        let task = self.running().get(&id).cloned().ok_or_else(unknown)?;
        let mut handle = task.handle.lock().await;
        let Ok(joined) =
            tokio::time::timeout(UNNOTICED_WAIT, handle.as_mut().ok_or_else(unknown)?).await
        else {
            let progress = json!({"task": id, "progress": task.work.progress()});
            return Ok((StatusCode::ACCEPTED, Json(progress)).into_response());
        };
        *handle = None;
        self.running().remove(&id);
        joined.map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?
    }

    pub fn cancel(&self, id: u64) {
        if let Some(task) = self.running().get(&id) {
            task.work.cancel();
        }
    }

    pub fn cancel_all(&self) {
        self.running().values().for_each(|task| task.work.cancel());
    }

    fn running(&self) -> MutexGuard<'_, HashMap<u64, Arc<Task>>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
