//! Questions and answers as JSON.

use querent_plugin::{Answer, Grounds, Question, Vocabulary};
use serde::Deserialize;
use serde_json::Value;

/// How many characters of a reply an error quotes: a line of a terminal.
const EXCERPT: usize = 80;

/// One line, with its line break.
pub fn question(vocabulary: &Vocabulary, question: &Question) -> Result<Vec<u8>, String> {
    let mut line =
        serde_json::to_vec(&question.named(vocabulary)).map_err(|error| error.to_string())?;
    line.push(b'\n');
    Ok(line)
}

/// What one line of reply says.
pub fn answer(line: &[u8]) -> Result<(Answer, Option<Grounds>), String> {
    // What is no JSON has no answer in it, and gets the same advice.
    let reply: Value = serde_json::from_slice(line).unwrap_or_default();
    let Ok(answer) = Answer::deserialize(&reply["answer"]) else {
        let wanted = "one line such as {\"answer\":\"yes\"}, with yes, no or unknown, \
                      and anything else on standard error";
        return Err(unexpected(line, wanted));
    };

    let grounds = grounds(&reply).map_err(|wanted| unexpected(line, &wanted))?;
    Ok((answer, grounds))
}

/// A counterexample, or else limits. An error says what was expected.
fn grounds(reply: &Value) -> Result<Option<Grounds>, String> {
    let counterexample = Option::deserialize(&reply["counterexample"]).map_err(|error| {
        format!("a counterexample with `root`, `classes` and `roles` ({error})")
    })?;
    let limits = Option::deserialize(&reply["limits"])
        .map_err(|_| "`limits` such as [[null,3],[1,2]]: a least and a most for each quantity")?;
    Ok(counterexample.map(Grounds::Counterexample).or(limits.map(Grounds::Limits)))
}

fn unexpected(line: &[u8], wanted: &str) -> String {
    let excerpt: String = String::from_utf8_lossy(line).trim().chars().take(EXCERPT).collect();
    format!("the program replied {excerpt:?}; expected {wanted}")
}

#[cfg(test)]
mod tests {
    use querent_plugin::Interval;

    use super::*;

    #[test]
    fn limits_come_as_grounds() {
        let limits = vec![Interval { least: None, most: Some(3) }];
        let reply = answer(br#"{"answer":"yes","limits":[[null,3]],"note":"mine"}"#);
        assert_eq!(reply, Ok((Answer::Yes, Some(Grounds::Limits(limits)))));
    }

    #[test]
    fn a_bad_reply_is_quoted_with_what_was_expected() {
        for (reply, expected) in [
            ("loading...\n", r#"replied "loading..."; expected one line"#),
            (r#"{"answer":"maybe"}"#, "with yes, no or unknown"),
            (r#"{"answer":"no","counterexample":3}"#, "expected a counterexample with `root`"),
            (r#"{"answer":"yes","limits":[3]}"#, "expected `limits` such as"),
        ] {
            let error = answer(reply.as_bytes()).unwrap_err();
            assert!(error.contains(expected), "{error}");
        }
    }
}
