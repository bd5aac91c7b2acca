//! Builds the learner's problem from a config's.

use std::path::PathBuf;

use itertools::Itertools;
use querent_acquisition::{Earlier, Problem};
use querent_config::{ConfigError, Constraints, Solutions};
use querent_ontology::{Stop, Stopped};
use querent_sheets::Past;
use querent_solver::{Outcome, Random, Task};
use querent_vocabulary::{Bias, BiasBuilder, Network, Unfinished, Vocabulary};
use rand::SeedableRng;

use super::start::Start;
use crate::error::Error;
use crate::job::Job;

/// What stands in for a `language`, if the config has neither that nor `candidates`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fallback {
    Comparisons,
    /// The learner looks for every kind of rule that it knows.
    Nothing,
}

pub struct Built {
    pub problem: Problem,
    pub start: Start,
    /// For each known solution.
    pub origins: Vec<Origin>,
}

/// Where a known solution is from. By default it is written in the config.
#[derive(Default)]
pub struct Origin {
    pub file: Option<PathBuf>,
    tab: Option<String>,
}

impl Origin {
    /// Such as `rota.xlsx, March`. It is empty if there is no file.
    pub fn name(&self) -> String {
        let file =
            self.file.as_ref().and_then(|it| it.file_name()).map(|it| it.display().to_string());
        file.iter().chain(&self.tab).join(", ")
    }
}

pub fn problem(
    spec: &Constraints,
    job: &Job,
    fallback: Fallback,
    stop: &Stop,
) -> Result<Built, Error> {
    let vocabulary = Vocabulary::clone(&job.vocabulary);
    let mut known = known(&spec.known, &vocabulary, stop)?;
    let dropped =
        with_statements(Network::new(&vocabulary), &spec.dropped, "dropped", &vocabulary)?;
    let stated = with_statements(known.clone(), &spec.imposed, "imposed", &vocabulary)?;
    querent_model::check_wishes(&vocabulary, &spec.wishes, "problem.wishes")?;
    let mut start = Start::new(stated, dropped, spec.wishes.clone());
    let mut earlier = Earlier::default();
    if let Some(model) = &job.earlier {
        let wrong = |cause| ConfigError::new("problem.from", cause);
        let adapted = model.adapted(job.vocabulary.clone(), &spec.like).map_err(wrong)?;
        earlier = start.take(adapted, &mut known).map_err(wrong)?;
        if has_no_solution(&vocabulary, &known) {
            return Err(wrong("the rules of this model cannot be satisfied here".into()).into());
        }
    }
    let bias = bias(spec, &vocabulary, fallback, stop)?;

    let mut solutions = Vec::new();
    let mut origins = Vec::new();
    for (index, entry) in spec.solutions.iter().enumerate() {
        let wrong = |cause| ConfigError::new(format!("problem.solutions[{index}]"), cause);
        match entry {
            Solutions::Values(values) => {
                let cells: Vec<_> =
                    values.iter().map(|(name, value)| (name.clone(), value.to_string())).collect();
                let solution =
                    querent_sheets::solution(&cells, &vocabulary, &known).map_err(wrong)?;
                if !solution.is_empty() {
                    solutions.push(solution);
                    origins.push(Origin::default());
                }
            }
            Solutions::File(path) => {
                let path = job.beside(path);
                if !path.exists() {
                    return Err(wrong(format!("there is no file {}", path.display())).into());
                }
                for sheet in querent_sheets::files(&[path])? {
                    if stop() {
                        return Err(Stopped.into());
                    }
                    for Past { values, tab } in querent_sheets::past(&sheet, &vocabulary, &known)? {
                        solutions.push(values);
                        origins.push(Origin { file: Some(sheet.clone()), tab });
                    }
                }
            }
        }
    }
    Ok(Built { problem: Problem { vocabulary, bias, known, solutions, earlier }, start, origins })
}

fn known(statements: &[String], vocabulary: &Vocabulary, stop: &Stop) -> Result<Network, Error> {
    let field = |index| format!("problem.known[{index}]");
    let mut known = Network::new(vocabulary);
    for (index, statement) in statements.iter().enumerate() {
        let added = known.add_until(vocabulary, statement, &**stop);
        blame(added, |mistake| ConfigError::within(field(index), mistake))?;
    }
    if let Some(last) = statements.len().checked_sub(1)
        && has_no_solution(vocabulary, &known)
    {
        let cause = "the `known` constraints cannot be satisfied together";
        return Err(ConfigError::new(field(last), cause).into());
    }
    Ok(known)
}

fn with_statements(
    mut network: Network,
    statements: &[String],
    field: &str,
    vocabulary: &Vocabulary,
) -> Result<Network, ConfigError> {
    for (index, statement) in statements.iter().enumerate() {
        let added = network.add(vocabulary, statement);
        added.map_err(|it| ConfigError::within(format!("problem.{field}[{index}]"), it))?;
    }
    Ok(network)
}

/// Whether a short search proves that.
fn has_no_solution(vocabulary: &Vocabulary, network: &Network) -> bool {
    let task = Task::new(vocabulary, vocabulary.variables()).under(network);
    task.decide(&mut Random::seed_from_u64(0)) == Outcome::Impossible
}

fn bias(
    spec: &Constraints,
    vocabulary: &Vocabulary,
    fallback: Fallback,
    stop: &Stop,
) -> Result<Bias, Error> {
    let takes_comparisons = !spec.has_language() && fallback == Fallback::Comparisons;
    let language = spec.language.as_deref().unwrap_or_default();
    // The builder numbers its entries through the language, and on through the candidates.
    let field = |entry: usize| match entry.checked_sub(language.len()) {
        _ if takes_comparisons => "problem.variables[0].name".to_owned(),
        Some(index) if index < spec.candidates.len() => format!("problem.candidates[{index}]"),
        _ => format!("problem.language[{entry}]"),
    };

    let mut builder = BiasBuilder::new(vocabulary);
    if takes_comparisons {
        for relation in BiasBuilder::COMPARISONS {
            let added = builder.add_relation_until(relation, &**stop);
            blame(added, |mistake| ConfigError::new(field(0), mistake.message))?;
        }
    }
    for (entry, relation) in language.iter().enumerate() {
        let added = builder.add_relation_until(relation, &**stop);
        blame(added, |mistake| ConfigError::within(field(entry), mistake))?;
    }
    for (entry, statement) in (language.len()..).zip(&spec.candidates) {
        let added = builder.add_candidates_until(statement, &**stop);
        blame(added, |mistake| ConfigError::within(field(entry), mistake))?;
    }
    let built = builder.build_until(&**stop);
    let bias = blame(built, |error| ConfigError::new(field(error.entry), error.message))?;

    if bias.size() == 0 && (spec.has_language() || takes_comparisons) {
        let cause = "no relation of the language suits any variables, so there is nothing to learn";
        return Err(ConfigError::new(field(0), cause).into());
    }
    Ok(bias)
}

/// A refusal is put down to a field.
fn blame<T, E>(
    result: Result<T, Unfinished<E>>,
    field: impl FnOnce(E) -> ConfigError,
) -> Result<T, Error> {
    result.map_err(|unfinished| match unfinished {
        Unfinished::Stopped => Stopped.into(),
        Unfinished::Refused(error) => field(error).into(),
    })
}
