//! Keeps other users of the machine, and other pages in the browser, away.

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use constant_time_eq::constant_time_eq;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

/// The page's address holds a token, without which nothing is served.
#[derive(Clone)]
pub struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Self, getrandom::Error> {
        Ok(Self { port, token: format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}{}", self.port, self.path())
    }

    /// Where everything is served.
    pub fn path(&self) -> String {
        format!("/{}/", self.token)
    }

    fn admits(&self, request: &Request) -> bool {
        let header = |name| request.headers().get(name).map(HeaderValue::as_bytes);
        // Any other name may be a stranger's, made to point at this machine.
        let mut own_hosts =
            ["127.0.0.1", "localhost"].map(|it| format!("{it}:{}", self.port)).into_iter();
        let Some(host) = own_hosts.find(|own| header(header::HOST) == Some(own.as_bytes())) else {
            return false;
        };
        let is_own_page = header(header::ORIGIN)
            .is_none_or(|origin| origin == format!("http://{host}").as_bytes());
        let token = request.uri().path().split('/').nth(1).unwrap_or_default();
        is_own_page && constant_time_eq(token.as_bytes(), self.token.as_bytes())
    }
}

/// Every request goes through this.
pub async fn check(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    let mut response = if guard.admits(&request) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "Open the address that Querent printed.").into_response()
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
