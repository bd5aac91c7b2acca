//! `querent ontology`, `querent instances` and `querent sample-size`.

use querent_engine::config::{Document, Share};
use querent_engine::{Error, Instances, Ontology, Source, Survey, never_stop, pac};

use crate::arguments;
use crate::output::{Output, Style, tell};
use crate::readable::Readable;

#[derive(clap::Args)]
pub struct Arguments {
    /// The knowledge base, in one or more files or tables
    #[arg(required = true, value_name = "KB", value_parser = arguments::document())]
    files: Vec<Document>,
    /// Go without the imports that are not among the local files
    #[arg(long)]
    skip_missing_imports: bool,
}

#[derive(clap::Args)]
pub struct Query {
    #[command(flatten)]
    knowledge: Arguments,
    /// In Manchester syntax, such as 'eats some (Fish or Insect)'
    #[arg(long, value_name = "EXPRESSION")]
    concept: String,
}

#[derive(clap::Args)]
pub struct SampleSize {
    /// The concept's existential restrictions and class names, together
    #[arg(long, value_name = "N")]
    size: usize,
    /// The classes and object properties that it may use
    #[arg(long, value_name = "N")]
    symbols: std::num::NonZeroUsize,
    /// The error to stay below [default: 0.1]
    #[arg(long)]
    epsilon: Option<Share>,
    /// The chance of not staying below it [default: 0.05]
    #[arg(long)]
    delta: Option<Share>,
}

impl From<Arguments> for Ontology {
    fn from(Arguments { files, skip_missing_imports }: Arguments) -> Self {
        Self { documents: files, skips_missing_imports: skip_missing_imports }
    }
}

pub fn survey(arguments: Arguments, style: Style) -> Result<Output, Error> {
    Ok(style.output(&Survey::of(&arguments.into())?, 0))
}

pub fn instances(Query { knowledge, concept }: Query, style: Style) -> Result<Output, Error> {
    let found =
        Instances::of(&Source::new("--concept", concept), &knowledge.into(), &never_stop())?;
    if !style.is_json {
        tell(Readable(&found).to_string().trim_end());
    }
    let names = found.instances.iter().map(|it| format!("{}\n", it.name)).collect();
    Ok(style.either(serde_json::json!(found), names, 0))
}

pub fn sample_size(
    SampleSize { size, symbols, epsilon, delta }: SampleSize,
    style: Style,
) -> Output {
    let epsilon = epsilon.unwrap_or(Share::EPSILON);
    let delta = delta.unwrap_or(Share::DELTA);
    let examples = pac::sample_size(epsilon.get(), delta.get(), size, symbols.get());
    style.either(serde_json::json!({"sample_size": examples}), examples.to_string(), 0)
}
