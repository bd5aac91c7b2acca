//! Questions and answers as JSON.

use querent_plugin::{Answer, Question, Vocabulary};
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
        _ => return Err("it cannot pass on this kind of question".into()),
    }
    .map_err(|error| error.to_string())?;
    line.push(b'\n');
    Ok(line)
}

pub fn answer(line: &[u8]) -> Result<Answer, String> {
    let reply = serde_json::from_slice::<serde_json::Value>(line);
    reply.and_then(|reply| Answer::deserialize(&reply["answer"])).map_err(|_| {
        let excerpt: String = String::from_utf8_lossy(line).trim().chars().take(80).collect();
        format!(
            "the program replied {excerpt:?}; expected one line such as {{\"answer\":\"yes\"}}, with \
             yes, no or unknown, and anything else on standard error"
        )
    })
}
