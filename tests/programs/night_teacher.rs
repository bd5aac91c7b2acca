//! A teacher for the `command` oracle that allows two `N`s in each row of `roster`, which has five days.
//!
//! Given a line, it replies with that to every question about limits.

use itertools::Itertools;
use serde_json::{Value, json};

const DAYS: usize = 5;
const MOST: usize = 2;

fn main() {
    let fixed = std::env::args().nth(1);
    for line in std::io::stdin().lines() {
        let question: Value = serde_json::from_str(&line.unwrap()).unwrap();
        match (question["quantities"].as_array(), &fixed) {
            (Some(_), Some(reply)) => println!("{reply}"),
            (Some(quantities), None) => println!("{}", limits(quantities)),
            (None, _) => println!("{}", judgement(&question["assignment"])),
        }
    }
}

fn limits(quantities: &[Value]) -> Value {
    let most = quantities.iter().map(|it| is_nights(it).then_some(MOST)).collect_vec();
    if most.iter().all(Option::is_none) {
        return json!({"answer": "no"});
    }
    json!({"answer": "yes", "limits": most.iter().map(|most| json!([null, most])).collect_vec()})
}

fn is_nights(quantity: &Value) -> bool {
    (0..2).any(|row| {
        let units = (0..DAYS).map(|day| [format!("roster[{row},{day}]")]).collect_vec();
        *quantity == json!({"of": "count", "units": units, "values": ["N"]})
    })
}

fn judgement(assignment: &Value) -> Value {
    let nights = assignment.as_object().unwrap().iter().filter(|(_, value)| *value == "N");
    let by_row = nights.counts_by(|(name, _)| name.split(',').next());
    json!({"answer": if by_row.values().all(|&count| count <= MOST) { "yes" } else { "no" }})
}
