//! A teacher for the `command` oracle that wants all values to differ.
//!
//! Given a number and a line, it replies with that line from that question on. An empty line makes
//! it exit instead.

use std::collections::HashSet;

use serde_json::{Value, json};

fn main() {
    let mut arguments = std::env::args().skip(1);
    let fault = arguments.next().map(|after| after.parse::<usize>().unwrap()).zip(arguments.next());
    for (number, line) in std::io::stdin().lines().enumerate() {
        let question: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let holds = match question["ask"].as_str().unwrap() {
            "rule" => question["constraints"]
                .as_array()
                .unwrap()
                .iter()
                .all(|it| it["relation"] == "a != b"),
            _ if question["assignment"].is_null() => true,
            _ => {
                let mut seen = HashSet::new();
                question["assignment"].as_object().unwrap().values().all(|value| seen.insert(value))
            }
        };
        match &fault {
            Some((after, reply)) if number >= *after && reply.is_empty() => std::process::exit(7),
            Some((after, reply)) if number >= *after => println!("{reply}"),
            _ => println!("{}", json!({"answer": if holds { "yes" } else { "no" }})),
        }
    }
}
