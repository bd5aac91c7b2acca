//! `querent ontology`, `querent instances` and `querent sample-size`.

use querent_engine::config::{Document, Share};
use querent_engine::{
    Among, Error, Instances, Membership, Ontology, Source, Survey, never_stop, pac,
};

use crate::arguments;
use crate::output::{Output, Style, tell};
use crate::readable::Readable;

#[derive(clap::Args)]
struct Arguments {
    /// The knowledge base, in one or more files or tables
    #[arg(required = true, value_name = "KB", value_parser = arguments::document())]
    files: Vec<Document>,
    /// Go without the imports that are not among the local files
    #[arg(long)]
    skip_missing_imports: bool,
}

#[derive(clap::Args)]
pub struct Overview {
    #[command(flatten)]
    knowledge: Arguments,
    /// Also list the axioms that are not fully used
    #[arg(long)]
    unused: bool,
}

#[derive(clap::Args)]
pub struct Query {
    #[command(flatten)]
    knowledge: Arguments,
    /// In Manchester syntax, such as 'eats some (Fish or Insect)'; or a file with a saved concept
    #[arg(long, value_name = "EXPRESSION")]
    concept: String,
    /// What to look among
    #[arg(long, value_name = "KIND", default_value = "individuals", ignore_case = true)]
    among: Kind,
    /// Give the facts and axioms that make this one a member, or the part that it fails
    #[arg(long, value_name = "NAME")]
    why: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Individuals,
    Classes,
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

pub fn survey(Overview { knowledge, unused }: Overview, style: Style) -> Result<Output, Error> {
    let survey = if unused { Survey::with_unused } else { Survey::of };
    Ok(style.output(&survey(&knowledge.into())?, 0))
}

pub fn instances(query: Query, style: Style) -> Result<Output, Error> {
    let concept = Source::new("--concept", query.concept);
    let ontology = query.knowledge.into();
    let among = match query.among {
        Kind::Individuals => Among::Individuals,
        Kind::Classes => Among::Classes,
    };
    if let Some(name) = query.why {
        let membership = Membership::of(&name, &concept, &ontology, among, &never_stop())?;
        return Ok(style.output(&membership, 0));
    }

    let found = Instances::among(&concept, &ontology, among, &never_stop())?;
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
