//! Questions and answers as JSON.

use querent_plugin::{Answer, Grounds, Question, Vocabulary};
use serde::Deserialize;
use serde_json::json;

/// One line, with its line break.
pub fn question(vocabulary: &Vocabulary, question: &Question) -> Result<Vec<u8>, String> {
    let mut line = match question {
        Question::Membership(assignment) => {
            #[derive(serde::Serialize)]
            struct Membership<A> {
                ask: &'static str,
                assignment: A,
            }
            serde_json::to_vec(&Membership {
                ask: "membership",
                assignment: assignment.named(vocabulary),
            })
        }
        Question::Rule(rule) => {
            let constraints: Vec<_> =
                rule.constraints.iter().map(|it| it.named(vocabulary)).collect();
            serde_json::to_vec(
                &json!({"ask": "rule", "text": rule.text, "constraints": constraints}),
            )
        }
        Question::Instance(instance) => {
            serde_json::to_vec(&json!({"ask": "membership", "instance": instance}))
        }
        Question::Equivalence(hypothesis) => {
            serde_json::to_vec(&json!({"ask": "equivalence", "hypothesis": hypothesis}))
        }
        _ => return Err("it cannot pass on this kind of question".into()),
    }
    .map_err(|error| error.to_string())?;
    line.push(b'\n');
    Ok(line)
}

pub fn answer(line: &[u8]) -> Result<(Answer, Option<Grounds>), String> {
    let unexpected = |wanted: &str| {
        let excerpt: String = String::from_utf8_lossy(line).trim().chars().take(80).collect();
        format!("the program replied {excerpt:?}; expected {wanted}")
    };
    let reply = serde_json::from_slice::<serde_json::Value>(line).unwrap_or_default();
    let answer = Answer::deserialize(&reply["answer"]).map_err(|_| {
        unexpected("one line such as {\"answer\":\"yes\"}, with yes, no or unknown, and anything else on standard error")
    })?;
    let counterexample = Option::deserialize(&reply["counterexample"]).map_err(|error| {
        unexpected(&format!("a counterexample with `root`, `classes` and `roles` ({error})"))
    })?;
    Ok((answer, counterexample.map(Grounds::Counterexample)))
}
