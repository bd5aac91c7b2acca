//! `querent why`.

use itertools::Itertools;
use querent_engine::{Error, Example, Explanation};
use serde_json::json;

use super::subject;
use crate::output::{Output, Style};
use crate::run::Config;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    config: Config,
    /// A learned constraint, or any statement on the same variables
    constraint: String,
}

pub fn why(Arguments { config, constraint }: Arguments, style: Style) -> Result<Output, Error> {
    let (model, code) = subject::model(&config)?;
    let explanations = model.explain(&constraint)?;
    let text = explanations.iter().map(explained).join("\n");
    Ok(style.either(json!({"explanations": explanations}), text, code))
}

fn explained(explanation: &Explanation) -> String {
    let Explanation { constraint, text, standing, rules, rejected, accepted } = explanation;
    let texts = |examples: &[Example]| examples.iter().map(|it| it.text.clone()).collect_vec();
    let mut grounds = String::new();
    for (title, items) in [
        ("It is part of a rule that the teacher gave or confirmed:", rules),
        ("These were rejected, and break nothing else:", &texts(rejected)),
        ("The rest of the first is fine, as these were accepted:", &texts(accepted)),
    ] {
        if !items.is_empty() {
            grounds += &format!("  {title}\n    {}\n", items.join("\n    "));
        }
    }
    if grounds.is_empty() {
        grounds = "  No single answer is about it alone.\n".into();
    }
    format!("{constraint} ({}): {text}\n{grounds}", standing.name())
}
