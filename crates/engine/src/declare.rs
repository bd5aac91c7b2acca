//! A config's variables and data, with what it takes from a saved model and from tables.

use std::path::{Path, PathBuf};

use querent_config::{ConfigError, Constraints, Data};
use querent_model::Model;
use querent_vocabulary::{self as vocabulary, Vocabulary};

use crate::error::Error;

pub struct Declared {
    pub vocabulary: Vocabulary,
    /// The model that it starts from.
    pub earlier: Option<Model>,
}

/// `beside` says where a path in the config leads.
pub fn declare(spec: &Constraints, beside: impl Fn(&Path) -> PathBuf) -> Result<Declared, Error> {
    let earlier = spec.from.as_ref().map(|path| read_model(&beside(path))).transpose()?;
    if earlier.is_none() && !spec.like.is_empty() {
        return Err(ConfigError::new(
            "problem.like",
            "`like` is for a problem that starts `from` a model",
        )
        .into());
    }
    let mut variables = spec.variables.clone();
    if let Some(model) = earlier.as_ref().filter(|_| variables.is_empty()) {
        variables =
            model.vocabulary.arrays().iter().map(|it| it.declaration.clone().into()).collect();
    }

    let mut own = Constraints::new(variables);
    if spec.data.iter().any(|data| data.table.is_some()) {
        let without_data = own.vocabulary()?;
        for (index, data) in spec.data.iter().enumerate() {
            own.data.push(with_numbers(data, index, &without_data, &beside)?);
        }
    } else {
        own.data.clone_from(&spec.data);
    }
    let mut vocabulary = own.vocabulary()?;

    if let Some(model) = &earlier {
        let declarations = own.variables.into_iter().map(Into::into).collect();
        vocabulary = model
            .vocabulary_with(declarations, vocabulary.data().to_vec(), &spec.like)
            .map_err(|cause| ConfigError::new("problem.like", cause))?;
    }
    Ok(Declared { vocabulary, earlier })
}

fn read_model(path: &Path) -> Result<Model, Error> {
    // A mistake in it has its place in that file, and gets none in the config.
    Model::open(path).map_err(|error| match error {
        querent_model::Error::Field(error) => Error::BadInput(error.to_string()),
        other => ConfigError::new("problem.from", other.to_string()).into(),
    })
}

fn with_numbers(
    data: &Data,
    index: usize,
    vocabulary: &Vocabulary,
    beside: impl Fn(&Path) -> PathBuf,
) -> Result<Data, Error> {
    let wrong = |cause: &str| ConfigError::new(format!("problem.data[{index}]"), cause);
    let Some(table) = &data.table else { return Ok(data.clone()) };
    if !data.numbers.is_empty() {
        return Err(wrong("data has `numbers` or a `table`, not both").into());
    }
    let per = data.per().map_err(|cause| wrong(&cause))?;
    let keys =
        vocabulary::Data { name: data.name.clone(), per, numbers: Vec::new() }.keys(vocabulary);
    // What it is for does not exist, which the vocabulary tells.
    let Some(keys) = keys else { return Ok(data.clone()) };

    let column = data.column.as_ref().unwrap_or(&data.name);
    let numbers = match &data.is {
        Some(word) => querent_sheets::marks(&beside(table), column, &keys, word)?,
        None => querent_sheets::numbers(&beside(table), column, &keys)?,
    };
    Ok(Data { numbers, ..data.clone() })
}
