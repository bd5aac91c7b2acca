//! The routes of one run, which the command line holds.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use querent_desk::Rules;
use querent_engine::{Phase, Run};

use crate::files;
use crate::questions::{Failure, LONGEST_POST, Posted, Shown, aside, ended};

pub fn router(run: Arc<Run>) -> Router {
    files::router("solo.html")
        .route("/state", get(state))
        .route("/rules", get(rules))
        .route("/reply", post(reply))
        .layer(DefaultBodyLimit::max(LONGEST_POST))
        .with_state(run)
}

async fn state(State(run): State<Arc<Run>>) -> Result<Json<Shown>, Failure> {
    aside(move || {
        let shown = Shown::of(&run);
        if run.phase() == Phase::Ended { Err(ended()) } else { Ok(Json(shown)) }
    })
    .await?
}

async fn rules(State(run): State<Arc<Run>>) -> Result<Json<Rules>, Failure> {
    aside(move || Json(run.model_so_far().map(|model| Rules::of(&model)).unwrap_or_default())).await
}

async fn reply(State(run): State<Arc<Run>>, body: Bytes) -> Result<(), Failure> {
    let posted = Posted::read(&body)?;
    aside(move || posted.act(&run)).await?
}
