//! One page on the loopback interface. Its address holds a token, without which nothing is served.
//!
//! Requests wait while the learner thinks, so the state that the page gets is always a question.

use std::io::Read;
use std::net::Ipv4Addr;
use std::time::Duration;

use querent_engine::{Card, Person, Reply, Scene};
use serde::Deserialize;
use tiny_http::{Header, Method, Request, Response, Server};

const FILES: [(&str, &str, &str); 3] = [
    ("", "text/html", include_str!("../page/index.html")),
    ("page.css", "text/css", include_str!("../page/page.css")),
    ("page.js", "text/javascript", include_str!("../page/page.js")),
];
const HEADERS: [&str; 4] = [
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; frame-ancestors 'none'",
    "Referrer-Policy: same-origin",
    "X-Content-Type-Options: nosniff",
    "Cache-Control: no-store",
];
/// The longest reply that is read, in bytes.
const REPLY: u64 = 1 << 20;

/// Serves the page.
pub struct Web {
    server: Server,
    port: u16,
    token: String,
    /// Counts the scenes, so that a second click or a second tab cannot answer the next question.
    serial: u64,
}

#[derive(Deserialize)]
struct Posted {
    serial: u64,
    reply: Reply,
}

impl Web {
    /// Listens on `port`, or on any free one if that is 0.
    pub fn new(port: u16) -> Result<Self, String> {
        let server = Server::http((Ipv4Addr::LOCALHOST, port))
            .map_err(|it| format!("cannot listen on port {port}: {it}"))?;
        let port = server.server_addr().to_ip().map_or(port, |address| address.port());
        let random = || getrandom::u64().map_err(|error| format!("cannot make a token: {error}"));
        Ok(Self { server, port, token: format!("{:016x}{:016x}", random()?, random()?), serial: 0 })
    }

    /// What the person opens.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// The reply, if the request is one to this scene.
    fn serve(&self, mut request: Request, scene: &Scene) -> Option<Reply> {
        let mut reply = None;
        let (status, kind, body) = match (request.method().clone(), self.path(&request).as_deref())
        {
            (_, None) => (403, "text/plain", "Open the address that Querent printed.".to_owned()),
            (Method::Get, Some("state")) => (
                200,
                "application/json",
                serde_json::json!({"serial": self.serial, "scene": scene}).to_string(),
            ),
            (Method::Post, Some("reply")) => {
                let posted =
                    serde_json::from_reader::<_, Posted>(request.as_reader().take(REPLY)).ok();
                let is_due = |it: &Posted| {
                    it.serial == self.serial
                        && !matches!(
                            (&it.reply, &scene.card),
                            (Reply::Answer { .. } | Reply::Limits { .. }, Card::End { .. })
                        )
                };
                reply = posted.filter(is_due).map(|posted| posted.reply);
                (if reply.is_some() { 200 } else { 409 }, "text/plain", String::new())
            }
            (_, Some(path)) => match FILES.iter().find(|file| file.0 == path) {
                Some(&(_, kind, text)) => (200, kind, text.to_owned()),
                None => (404, "text/plain", "There is no such page.".to_owned()),
            },
        };
        let kind = format!("Content-Type: {kind}; charset=utf-8");
        let headers =
            HEADERS.into_iter().chain([&*kind]).filter_map(|header| header.parse::<Header>().ok());
        request
            .respond(
                headers.fold(
                    Response::from_data(body).with_status_code(status),
                    Response::with_header,
                ),
            )
            .ok();
        reply
    }

    /// What follows the token, if the request has it and comes from our own page.
    fn path(&self, request: &Request) -> Option<String> {
        let header = |name| {
            request.headers().iter().find(|it| it.field.equiv(name)).map(|it| it.value.as_str())
        };
        let host = header("Host").filter(|host| {
            ["127.0.0.1", "localhost"].iter().any(|it| **host == format!("{it}:{}", self.port))
        })?;
        let (token, path) = request.url().strip_prefix('/')?.split_once('/')?;
        let differences = token
            .bytes()
            .zip(self.token.bytes())
            .fold(token.len() ^ self.token.len(), |all, (a, b)| all | usize::from(a ^ b));
        (differences == 0
            && header("Origin").is_none_or(|origin| origin == format!("http://{host}")))
        .then(|| path.to_owned())
    }
}

impl Person for Web {
    fn ask(&mut self, scene: &Scene, should_stop: &dyn Fn() -> bool) -> Result<Reply, String> {
        self.serial += 1;
        while !should_stop() {
            let request = self
                .server
                .recv_timeout(Duration::from_millis(50))
                .map_err(|it| format!("the page's server failed: {it}"))?;
            if let Some(reply) = request.and_then(|request| self.serve(request, scene)) {
                return Ok(reply);
            }
        }
        Ok(Reply::Quit)
    }
}
