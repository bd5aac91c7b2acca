//! A draft that starts from a saved model, for other days or people.

use std::path::Path;

use querent_config::{Config, Constraints, Data, Solutions, Variable};
use querent_model::{Error, Model};
use querent_vocabulary::{self as vocabulary, Vocabulary};

use crate::draft::{Draft, DraftError, Note};
use crate::request::Request;

pub fn draft(request: &Request, path: &Path) -> Result<Draft, DraftError> {
    let model = Model::open(path)?;
    let sheet = match request.files.as_slice() {
        [] => None,
        [only] => Some(Solutions::File(only.clone())),
        _ => {
            return Err(Error::BadInput(
                "give one sheet with the days and the people to plan for".into(),
            )
            .into());
        }
    };

    let like = &request.change.like;
    let resized =
        model.vocabulary_for(sheet.as_ref(), request.sheet.as_deref(), &request.change)?;
    let declarations = resized.declarations();
    let with_data =
        |data| model.vocabulary_with(declarations.clone(), data, like).map_err(Error::BadInput);
    let inherited = with_data(Vec::new())?;
    let mut data: Vec<_> =
        resized.data().iter().filter(|it| !inherited.data().contains(it)).cloned().collect();
    let mut account = Vec::new();
    for old in model.vocabulary.data().iter().filter(|it| resized.data_named(&it.name).is_none()) {
        account
            .push(format!("`{}` has a 0 for what is new: put the right number there.", old.name));
        data.push(with_zeros(old, &model, &resized));
    }

    let vocabulary = with_data(data.clone())?;
    let adapted = model.adapted(vocabulary.into(), like).map_err(Error::BadInput)?;
    account.extend(adapted.notes);
    account.extend(adapted.guesses.iter().map(|guess| format!("To be settled: {}.", guess.text)));

    let problem = Constraints {
        from: Some(request.path_in_config(path)?),
        like: like.clone(),
        data: data.into_iter().map(Data::from).collect(),
        ..Constraints::new(declarations.into_iter().map(Variable::from).collect())
    };
    let on_from = [
        vec!["Its rules are carried over, and only the rest is asked.".to_owned()],
        account.clone(),
    ];
    let notes = vec![Note::new("problem.from", on_from.concat().join("\n"))];
    Ok(Draft { config: Config::new(problem), notes, account })
}

/// The model's data, with a 0 for each key that is new.
fn with_zeros(old: &vocabulary::Data, model: &Model, new: &Vocabulary) -> vocabulary::Data {
    let before = old.keys(&model.vocabulary).unwrap_or_default();
    let number =
        |key: &String| before.iter().position(|it| it == key).map_or(0, |at| old.numbers[at]);
    vocabulary::Data {
        numbers: old.keys(new).iter().flatten().map(number).collect(),
        ..old.clone()
    }
}
