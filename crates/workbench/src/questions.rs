//! What the page shows of a run, and what it posts to one.

use std::time::Duration;

use axum::http::StatusCode;
use querent_engine::scene::{Card, Importance, Reply, Scene};
use querent_engine::{Answer, Refusal, Revision, Run, Turn};
use serde::{Deserialize, Serialize};

use crate::diagram::Diagram;

/// If a request takes longer than this, the page is told that it is being worked on.
pub const UNNOTICED_WAIT: Duration = Duration::from_millis(300);
/// Far more than the marks on the largest sheet take.
pub const LONGEST_POST: usize = 1 << 20;

/// A status, and what to tell the person.
pub type Failure = (StatusCode, String);

/// What the page draws.
#[derive(Serialize)]
pub struct Shown {
    /// `None` while the run works.
    serial: Option<Turn>,
    scene: Option<Scene>,
    /// Of an invented instance.
    diagram: Option<Diagram>,
    /// Whether what is known so far can be fetched as rules.
    has_rules: bool,
    /// The choices of how much a wish matters.
    importances: &'static [Importance],
}

/// What a person did, and at which scene.
#[derive(Deserialize)]
pub struct Posted {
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

impl Shown {
    /// It waits a moment for the next question.
    pub fn of(run: &Run) -> Self {
        let state = run.wait_at_most(UNNOTICED_WAIT);
        let diagram = state.scene.as_ref().and_then(|scene| match &scene.card {
            Card::Instance { picture, .. } => Diagram::of(picture),
            _ => None,
        });
        Self {
            serial: state.phase.turn(),
            scene: state.scene,
            diagram,
            has_rules: run.model_so_far().is_some(),
            importances: &Importance::ALL,
        }
    }
}

impl Posted {
    pub fn read(body: &[u8]) -> Result<Self, Failure> {
        serde_json::from_slice(body).map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))
    }

    pub fn act(self, run: &Run) -> Result<(), Failure> {
        self.pass_on(run).map_err(|refusal| match refusal {
            Refusal::Objection(text) => (StatusCode::UNPROCESSABLE_ENTITY, text),
            Refusal::Journal(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()),
            other => (StatusCode::CONFLICT, other.to_string()),
        })
    }

    fn pass_on(self, run: &Run) -> Result<(), Refusal> {
        let Self { serial, reply } = self;
        // A tab that was left behind shows an old history, so it changes nothing.
        if serial.is_some() && serial != run.phase().turn() {
            return Err(Refusal::Stale);
        }
        match reply {
            Action::Reply(reply) => run.reply(serial.ok_or(Refusal::Stale)?, reply),
            Action::Change { number, answer } => run.change(number, answer),
            Action::ChangeToWish { number, weight } => {
                run.change(number, Revision::Wish { weight })
            }
            Action::Name { name, belongs } => run.volunteer(&name, belongs),
            Action::Quit => {
                run.leave();
                Ok(())
            }
        }
    }
}

pub fn ended() -> Failure {
    (StatusCode::GONE, "The questions have ended.".into())
}

/// For what waits for the engine or the disk, so that other requests need not.
pub async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Failure> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))
}
