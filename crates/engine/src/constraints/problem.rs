//! Builds the problem that a config describes.

use std::path::PathBuf;

use querent_acquisition::Problem;
use querent_settings::Mistake;
use querent_solver::{Outcome, Random, Task};
use querent_vocabulary::{Bias, BiasBuilder, Data, Declaration, Network, Per, Vocabulary};
use rand::SeedableRng;

use super::config::{ConstraintsSpec, DataSpec, VariableSpec};
use crate::{Error, Source, sheets};

/// What stands in for a `language`, if the config has neither that nor `candidates`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fallback {
    Comparisons,
    /// The learner looks for every kind of rule that it knows.
    Nothing,
}

/// With the file of each known solution.
pub fn build(
    spec: &ConstraintsSpec,
    source: &Source,
    fallback: Fallback,
) -> Result<(Problem, Vec<PathBuf>), Error> {
    let mut origins = Vec::new();
    let mut problem =
        without_solutions(spec, &source.text, fallback).map_err(|mistake| source.error(mistake))?;
    if let Some(files) = &spec.solutions {
        let paths: Vec<_> = files.0.iter().map(|path| source.beside(path)).collect();
        if let Some(missing) = paths.iter().find(|path| !path.exists()) {
            return Err(source.error(
                files.mistake(&source.text, format!("there is no file {}", missing.display())),
            ));
        }
        for path in sheets::files(&paths)? {
            problem.solutions.extend(sheets::solutions(
                &path,
                &problem.vocabulary,
                &problem.known,
            )?);
            origins.resize(problem.solutions.len(), path);
        }
    }
    Ok((problem, origins))
}

fn without_solutions(
    spec: &ConstraintsSpec,
    text: &str,
    fallback: Fallback,
) -> Result<Problem, Mistake> {
    let mut vocabulary = Vocabulary::default();
    for VariableSpec { name, shape, axes, headings, domain } in &spec.variables {
        let declaration = Declaration {
            name: name.to_string(),
            shape: shape.clone(),
            axes: axes.clone(),
            headings: headings.clone(),
            domain: domain.clone(),
        };
        vocabulary.declare(declaration).map_err(|cause| name.mistake(text, cause))?;
    }
    if vocabulary.is_empty() {
        return Err(Mistake::new(
            text.find("variables").unwrap_or(0),
            "the problem has no variables",
        ));
    }
    for DataSpec { name, of, along, numbers } in &spec.data {
        let per = match (of.clone(), along.clone()) {
            (Some(array), None) => Per::Value(array),
            (None, Some(axis)) => Per::Position(axis),
            _ => {
                return Err(
                    name.mistake(text, "data needs either `of`, a variable, or `along`, an axis")
                );
            }
        };
        let data = Data { name: name.to_string(), per, numbers: numbers.clone() };
        vocabulary.add_data(data).map_err(|cause| name.mistake(text, cause))?;
    }
    let mut known = Network::new(&vocabulary);
    for statement in &spec.known {
        known.add(&vocabulary, statement).map_err(|mistake| statement.relocate(text, mistake))?;
    }
    if let Some(last) = spec.known.last() {
        let task = Task::new(&vocabulary, vocabulary.variables()).under(&known);
        if task.decide(&mut Random::seed_from_u64(0)) == Outcome::Impossible {
            return Err(last.mistake(text, "the `known` constraints cannot be satisfied together"));
        }
    }
    Ok(Problem {
        bias: bias(spec, &vocabulary, text, fallback)?,
        vocabulary,
        known,
        solutions: Vec::new(),
    })
}

fn bias(
    spec: &ConstraintsSpec,
    vocabulary: &Vocabulary,
    text: &str,
    fallback: Fallback,
) -> Result<Bias, Mistake> {
    let mut builder = BiasBuilder::new(vocabulary);
    if !spec.has_language() && fallback == Fallback::Comparisons {
        BiasBuilder::COMPARISONS
            .into_iter()
            .try_for_each(|relation| builder.add_relation(relation))?;
    }
    let language = spec.language.as_deref().unwrap_or_default();
    for relation in language {
        builder.add_relation(relation).map_err(|mistake| relation.relocate(text, mistake))?;
    }
    for statement in &spec.candidates {
        builder.add_candidates(statement).map_err(|mistake| statement.relocate(text, mistake))?;
    }
    let entry = |entry: usize| {
        language.iter().chain(&spec.candidates).nth(entry).unwrap_or(&spec.variables[0].name)
    };
    let bias = builder.build().map_err(|error| entry(error.entry).mistake(text, error.message))?;
    if bias.size() == 0 && (spec.has_language() || fallback == Fallback::Comparisons) {
        let cause = "no relation of the language suits any variables, so there is nothing to learn";
        let is_listed = !language.is_empty() || !spec.candidates.is_empty();
        let field = text.find("language").filter(|_| !is_listed);
        return Err(
            field.map_or(entry(0).mistake(text, cause), |offset| Mistake::new(offset, cause))
        );
    }
    Ok(bias)
}
