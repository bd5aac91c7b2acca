//! Questions and answers as JSON.

use querent_plugin::{Answer, Grounds, Question, Vocabulary};
use serde::Deserialize;

/// One line, with its line break.
pub fn question(vocabulary: &Vocabulary, question: &Question) -> Result<Vec<u8>, String> {
    let mut line =
        serde_json::to_vec(&question.named(vocabulary)).map_err(|error| error.to_string())?;
    line.push(b'\n');
    Ok(line)
}

/// What one line of reply says.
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
    let limits = Option::deserialize(&reply["limits"]).map_err(|_| {
        unexpected("`limits` such as [[null,3],[1,2]]: a least and a most for each quantity")
    })?;
    Ok((answer, counterexample.map(Grounds::Counterexample).or(limits.map(Grounds::Limits))))
}
