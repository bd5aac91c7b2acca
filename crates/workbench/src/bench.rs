//! The routes of the workbench.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};
use querent_desk::{Desk, FileEntry, LARGEST_UPLOAD};
use querent_engine::{Error, Run};
use serde::Deserialize;

use crate::calls::Call;
use crate::files;
use crate::questions::{Failure, LONGEST_POST, Posted, Shown, aside, ended};
use crate::tasks::Tasks;

pub struct Bench {
    pub desk: Desk,
    pub tasks: Tasks,
}

#[derive(Deserialize)]
struct Upload {
    name: String,
}

pub fn router(bench: Arc<Bench>) -> Router {
    files::router("workbench.html")
        .route("/call", post(call))
        .route("/tasks/{id}", get(task).delete(cancel))
        .route("/jobs/{job}/state", get(state))
        .route("/jobs/{job}/reply", post(reply))
        .layer(DefaultBodyLimit::max(LONGEST_POST))
        .route("/upload", post(upload).layer(DefaultBodyLimit::max(LARGEST_UPLOAD)))
        .with_state(bench)
}

impl Bench {
    fn failure(&self, error: &Error) -> Failure {
        let is_ours = matches!(error, Error::Failed(_));
        let status = if is_ours {
            StatusCode::INTERNAL_SERVER_ERROR
        } else {
            StatusCode::UNPROCESSABLE_ENTITY
        };
        (status, self.desk.explain(error))
    }

    fn with_run<T>(&self, job: &str, act: impl FnOnce(&Run) -> T) -> Result<T, Failure> {
        self.desk.with_run(job, act).map_err(|error| self.failure(&error))?.ok_or_else(ended)
    }
}

async fn call(
    State(bench): State<Arc<Bench>>,
    Json(call): Json<Call>,
) -> Result<Response, Failure> {
    let own = bench.clone();
    let id = bench
        .tasks
        .start(move |work| call.perform(&own.desk, work).map_err(|error| own.failure(&error)));
    bench.tasks.wait(id).await
}

async fn task(State(bench): State<Arc<Bench>>, Path(id): Path<u64>) -> Result<Response, Failure> {
    bench.tasks.wait(id).await
}

async fn cancel(State(bench): State<Arc<Bench>>, Path(id): Path<u64>) {
    bench.tasks.cancel(id);
}

async fn state(
    State(bench): State<Arc<Bench>>,
    Path(job): Path<String>,
) -> Result<Json<Shown>, Failure> {
    aside(move || bench.with_run(&job, Shown::of).map(Json)).await?
}

async fn reply(
    State(bench): State<Arc<Bench>>,
    Path(job): Path<String>,
    body: Bytes,
) -> Result<(), Failure> {
    let posted = Posted::read(&body)?;
    aside(move || bench.with_run(&job, |run| posted.act(run))?).await?
}

async fn upload(
    State(bench): State<Arc<Bench>>,
    Query(Upload { name }): Query<Upload>,
    body: Bytes,
) -> Result<Json<FileEntry>, Failure> {
    aside(move || bench.desk.upload(&name, &body).map(Json).map_err(|error| bench.failure(&error)))
        .await?
}
