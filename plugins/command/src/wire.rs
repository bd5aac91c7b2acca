//! Questions and answers as JSON.

use querent_plugin::{Answer, Grounds, Interval, Question, Vocabulary, Wished};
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
    if reply["answer"] == "wish" {
        let wished = wish(&reply).map_err(|wanted| unexpected(line, &wanted))?;
        return Ok((Answer::No, Some(Grounds::Wish(wished))));
    }
    let Ok(answer) = Answer::deserialize(&reply["answer"]) else {
        let wanted = "one line such as {\"answer\":\"yes\"}, with yes, no or unknown, \
                      or wish for a rule or limits, and anything else on standard error";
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
    Ok(counterexample.map(Grounds::Counterexample).or(limits(reply)?.map(Grounds::Limits)))
}

fn wish(reply: &Value) -> Result<Wished, String> {
    let weight = Option::deserialize(&reply["weight"])
        .map_err(|_| format!("a whole `weight` from 1 to {}", Wished::MOST_WEIGHT))?;
    Ok(Wished {
        weight: weight.unwrap_or(Wished::DEFAULT_WEIGHT),
        limits: limits(reply)?.unwrap_or_default(),
    })
}

fn limits(reply: &Value) -> Result<Option<Vec<Interval>>, &'static str> {
    Option::deserialize(&reply["limits"])
        .map_err(|_| "`limits` such as [[null,3],[1,2]]: a least and a most for each quantity")
}

fn unexpected(line: &[u8], wanted: &str) -> String {
    let excerpt: String = String::from_utf8_lossy(line).trim().chars().take(EXCERPT).collect();
    format!("the program replied {excerpt:?}; expected {wanted}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_come_as_grounds() {
        let limits = vec![Interval { least: None, most: Some(3) }];
        let reply = answer(br#"{"answer":"yes","limits":[[null,3]],"note":"mine"}"#);
        assert_eq!(reply, Ok((Answer::Yes, Some(Grounds::Limits(limits)))));
    }

    #[test]
    fn a_wish_is_a_no_with_its_weight_and_limits() {
        let wish =
            |weight, limits| Ok((Answer::No, Some(Grounds::Wish(Wished { weight, limits }))));
        assert_eq!(answer(br#"{"answer":"wish"}"#), wish(10, Vec::new()));
        assert_eq!(
            answer(br#"{"answer":"wish","weight":5,"limits":[[2,null]]}"#),
            wish(5, vec![[Some(2), None].into()])
        );
    }

    #[test]
    fn a_bad_reply_is_quoted_with_what_was_expected() {
        for (reply, expected) in [
            ("loading...\n", r#"replied "loading..."; expected one line"#),
            (r#"{"answer":"maybe"}"#, "with yes, no or unknown"),
            (r#"{"answer":"no","counterexample":3}"#, "expected a counterexample with `root`"),
            (r#"{"answer":"yes","limits":[3]}"#, "expected `limits` such as"),
            (r#"{"answer":"wish","weight":2.5}"#, "expected a whole `weight` from 1 to"),
        ] {
            let error = answer(reply.as_bytes()).unwrap_err();
            assert!(error.contains(expected), "{error}");
        }
    }
}
