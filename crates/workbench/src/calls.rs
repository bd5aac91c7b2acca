//! What the page can ask of the desk. Each is one of its methods.

use axum::Json;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use querent_desk::{
    Desk, Download, Marking, NewClass, NewRoster, NewRules, Search, Sheets, Whose, Work,
};
use querent_engine::config::ConceptLanguage;
use querent_engine::model::Edit;
use querent_engine::scene::Importance;
use querent_engine::{Among, Error};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "snake_case")]
pub enum Call {
    Overview,
    Job { job: String },
    Importances,

    UnderstandSheets(Sheets),
    StartRules(NewRules),
    StartRevision { job: String, name: String },
    UnderstandOntology { files: Vec<String>, skip_missing_imports: bool },
    Search { files: Vec<String>, skip_missing_imports: bool, text: String, among: Among },
    StartClass(NewClass),

    Finish { job: String },
    Rules { job: String, whose: Whose },
    EditRule { job: String, whose: Whose, edit: Edit },

    NextPeriod { job: String, after: Option<String>, today: String },
    StartRoster { job: String, new: NewRoster },
    Roster { job: String, roster: String },
    DiscardRoster { job: String, roster: String },
    Mark { job: String, roster: String, marking: Marking },
    Solve { job: String, roster: String, search: Search },
    DownloadRoster { job: String, roster: String, format: String },

    Class { job: String },
    Members { job: String, text: String, skipped: usize },
    Why { job: String, thing: String },
    ChangeLanguage { job: String, language: ConceptLanguage },
    DownloadClass { job: String, format: String, iri: Option<String> },
}

impl Call {
    pub fn perform(self, desk: &Desk, work: &Work) -> Result<Response, Error> {
        match self {
            Self::Overview => desk.overview().map(json),
            Self::Job { job } => desk.job(&job).map(json),
            Self::Importances => Ok(json(Importance::ALL)),

            Self::UnderstandSheets(sheets) => desk.understand_sheets(&sheets).map(json),
            Self::StartRules(new) => desk.start_rules(&new).map(json),
            Self::StartRevision { job, name } => desk.start_revision(&job, &name).map(json),
            Self::UnderstandOntology { files, skip_missing_imports } => {
                desk.understand_ontology(&files, skip_missing_imports, work).map(json)
            }
            Self::Search { files, skip_missing_imports, text, among } => {
                desk.search(&files, skip_missing_imports, &text, among, work).map(json)
            }
            Self::StartClass(new) => desk.start_class(&new, work).map(json),

            Self::Finish { job } => desk.finish(&job).map(json),
            Self::Rules { job, whose } => desk.rules(&job, &whose).map(json),
            Self::EditRule { job, whose, edit } => desk.edit_rule(&job, &whose, &edit).map(json),

            Self::NextPeriod { job, after, today } => {
                desk.next_period(&job, after.as_deref(), &today).map(json)
            }
            Self::StartRoster { job, new } => desk.start_roster(&job, &new).map(json),
            Self::Roster { job, roster } => desk.roster(&job, &roster).map(json),
            Self::DiscardRoster { job, roster } => desk.discard_roster(&job, &roster).map(json),
            Self::Mark { job, roster, marking } => desk.mark(&job, &roster, &marking).map(json),
            Self::Solve { job, roster, search } => {
                desk.solve(&job, &roster, &search, work).map(json)
            }
            Self::DownloadRoster { job, roster, format } => {
                desk.download_roster(&job, &roster, &format).map(file)
            }

            Self::Class { job } => desk.class(&job, work).map(json),
            Self::Members { job, text, skipped } => {
                desk.members(&job, &text, skipped, work).map(json)
            }
            Self::Why { job, thing } => desk.why(&job, &thing, work).map(json),
            Self::ChangeLanguage { job, language } => {
                desk.change_language(&job, language).map(json)
            }
            Self::DownloadClass { job, format, iri } => {
                desk.download_class(&job, &format, iri.as_deref(), work).map(file)
            }
        }
    }
}

fn json(value: impl Serialize) -> Response {
    Json(value).into_response()
}

fn file(Download { name, bytes }: Download) -> Response {
    let name = utf8_percent_encode(&name, NON_ALPHANUMERIC).to_string();
    ([(CONTENT_TYPE, "application/octet-stream")], [("file-name", name)], bytes).into_response()
}
