//! What the page can get, and what it can post.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use querent_engine::scene::{Importance, Reply, Scene};
use querent_engine::{Answer, Phase, Refusal, Revision, Run, Turn};
use serde::{Deserialize, Serialize};

use crate::guard::{self, Guard};

/// Each with its name and its type.
const FILES: [(&str, &str, &str); 3] = [
    ("", "text/html; charset=utf-8", include_str!("../page/index.html")),
    ("page.css", "text/css; charset=utf-8", include_str!("../page/page.css")),
    ("page.js", "text/javascript; charset=utf-8", include_str!("../page/page.js")),
];
/// Far more than the marks on the largest sheet take.
const LONGEST_POST: usize = 1 << 20;
/// If the next question takes longer than this, the page is told to say so.
const UNNOTICED_WAIT: Duration = Duration::from_millis(300);

/// What the page draws.
#[derive(Serialize)]
struct Shown {
    /// `None` while the run works.
    serial: Option<Turn>,
    scene: Option<Scene>,
    /// The choices of how much a wish matters.
    importances: &'static [Importance],
}

/// What a person did, and at which scene.
#[derive(Deserialize)]
struct Posted {
    serial: Option<Turn>,
    reply: Action,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
enum Action {
    /// Without an answer, the old one is only taken back.
    Change {
        number: u64,
        answer: Option<Answer>,
    },
    ChangeToWish {
        number: u64,
        weight: i64,
    },
    /// A label for a thing that was not asked about.
    Name {
        name: String,
        belongs: bool,
    },
    Quit,
    #[serde(untagged)]
    Reply(Reply),
}

pub fn router(run: Arc<Run>, guard: Guard) -> Router {
    let mut router = Router::new()
        .route(&guard.path("state"), get(state))
        .route(&guard.path("reply"), post(reply));
    for (name, kind, text) in FILES {
        router = router.route(&guard.path(name), get(([(header::CONTENT_TYPE, kind)], text)));
    }
    router
        .fallback((StatusCode::NOT_FOUND, "There is no such page."))
        .layer(DefaultBodyLimit::max(LONGEST_POST))
        .layer(middleware::from_fn_with_state(guard, guard::check))
        .with_state(run)
}

async fn state(State(run): State<Arc<Run>>) -> Result<Json<Shown>, StatusCode> {
    let state = aside(move || run.wait_at_most(UNNOTICED_WAIT)).await?;
    if state.phase == Phase::Ended {
        return Err(StatusCode::GONE);
    }
    Ok(Json(Shown {
        serial: state.phase.turn(),
        scene: state.scene,
        importances: &Importance::ALL,
    }))
}

/// An objection is the body of the response.
async fn reply(State(run): State<Arc<Run>>, body: Bytes) -> Result<Response, StatusCode> {
    let posted = serde_json::from_slice(&body).map_err(|_| StatusCode::BAD_REQUEST)?;
    match aside(move || act(&run, posted)).await? {
        Ok(()) => Ok(().into_response()),
        Err(Refusal::Objection(text)) => {
            Ok((StatusCode::UNPROCESSABLE_ENTITY, text).into_response())
        }
        Err(Refusal::Journal(_)) => Err(StatusCode::INTERNAL_SERVER_ERROR),
        Err(_) => Err(StatusCode::CONFLICT),
    }
}

fn act(run: &Run, Posted { serial, reply }: Posted) -> Result<(), Refusal> {
    // A tab that was left behind shows an old history, so it changes nothing.
    if serial.is_some() && serial != run.phase().turn() {
        return Err(Refusal::Stale);
    }
    match reply {
        Action::Reply(reply) => run.reply(serial.ok_or(Refusal::Stale)?, reply),
        Action::Change { number, answer } => run.change(number, answer),
        Action::ChangeToWish { number, weight } => run.change(number, Revision::Wish { weight }),
        Action::Name { name, belongs } => run.volunteer(&name, belongs),
        Action::Quit => {
            run.leave();
            Ok(())
        }
    }
}

/// For what waits for the learner or the disk, so that other requests need not.
async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, StatusCode> {
    tokio::task::spawn_blocking(work).await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}
