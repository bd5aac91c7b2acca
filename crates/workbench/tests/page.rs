//! The page's server, spoken to as a browser does.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::atomic::AtomicBool;
use std::thread::{self, JoinHandle};

use querent_engine::config::{Constraints, DomainSpec, Variable};
use querent_engine::{Config, Experiment, Options, Report};
use querent_workbench::Page;
use serde_json::{Value, json};

struct Served {
    host: String,
    folder: String,
    report: JoinHandle<Report>,
}

impl Served {
    fn new() -> Self {
        let problem = Constraints::new(vec![Variable::new("x", &[3], DomainSpec::Range(1, 3))]);
        let run = Experiment::of(Config::new(problem)).unwrap().start(Options::default());
        let page = Page::new(0).unwrap();
        let address = page.address();
        let (host, folder) = address.trim_start_matches("http://").split_once('/').unwrap();
        let report = thread::spawn(move || page.attend(run, &AtomicBool::new(false)).unwrap());
        Self { host: host.into(), folder: folder.into(), report }
    }

    /// Gives the status and the body.
    fn request(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        write!(stream, "{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n").unwrap();
        write!(stream, "Content-Length: {length}\r\n\r\n{body}").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
    }

    fn own(&self, method: &str, file: &str, body: &str) -> (u16, String) {
        self.request(
            &format!("{method} /{}{file}", self.folder),
            &format!("Host: {}", self.host),
            body,
        )
    }

    fn question(&self) -> Value {
        loop {
            let (_, body) = self.own("GET", "state", "");
            let state: Value = serde_json::from_str(&body).unwrap();
            if !state["serial"].is_null() {
                return state;
            }
        }
    }

    fn post(&self, serial: &Value, reply: Value) -> u16 {
        let (status, _) =
            self.own("POST", "reply", &json!({"serial": serial, "reply": reply}).to_string());
        status
    }

    /// Gives the number of answers.
    fn quit(self) -> Value {
        assert_eq!(self.post(&Value::Null, json!({"action": "quit"})), 200);
        json!(self.report.join().unwrap())["questions"]["total"].clone()
    }
}

#[test]
fn a_stalled_request_holds_up_neither_the_others_nor_the_end() {
    let served = Served::new();
    let mut stalled = TcpStream::connect(&served.host).unwrap();
    let Served { host, folder, .. } = &served;
    write!(
        stalled,
        "POST /{folder}reply HTTP/1.1\r\nHost: {host}\r\nContent-Length: 9999\r\n\r\n{{"
    )
    .unwrap();

    let answer = json!({"action": "answer", "answer": "no"});
    assert_eq!(served.post(&served.question()["serial"], answer), 200);
    assert_eq!(served.quit(), 1);
}

#[test]
fn a_second_click_neither_answers_nor_undoes() {
    let served = Served::new();
    let first = served.question()["serial"].clone();
    let answer = || json!({"action": "answer", "answer": "no"});
    assert_eq!(served.post(&first, answer()), 200);
    assert_eq!(served.post(&first, answer()), 409);
    assert_eq!(served.post(&first, json!({"action": "change", "number": 1})), 409);
    assert_eq!(served.question()["scene"]["history"].as_array().unwrap().len(), 1);

    // A page that waits for the learner has no serial, and can still undo.
    assert_eq!(served.post(&Value::Null, json!({"action": "change", "number": 1})), 200);
    assert_eq!(served.question()["scene"]["history"], json!([]));
    served.quit();
}

#[test]
fn only_its_own_page_is_served() {
    let served = Served::new();
    let Served { host, folder, .. } = &served;
    let page = format!("GET /{folder}");
    for (line, headers, status) in [
        (&*page, format!("Host: {host}\r\nOrigin: http://{host}"), 200),
        (&page, format!("Host: {host}\r\nOrigin: http://example.org"), 403),
        (&page, "Host: example.org".into(), 403),
        ("GET /guess/state", format!("Host: {host}"), 403),
    ] {
        assert_eq!(served.request(line, &headers, "").0, status, "{line} {headers}");
    }
    // A run that is left while it loads has no report.
    served.question();
    assert_eq!(served.quit(), 0);
}
