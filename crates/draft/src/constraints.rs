//! A draft from past solutions.

use std::path::PathBuf;

use querent_config::{Config, Constraints, Data, FileError, Solutions, Variable};
use querent_sheets::Suggestion;
use querent_vocabulary::{Network, Vocabulary};

use crate::draft::{Draft, DraftError, Note};
use crate::request::Request;

pub fn draft(request: &Request) -> Result<Draft, DraftError> {
    let paths = querent_sheets::files(&request.files)?;
    let Suggestion { declarations, data, account } =
        querent_sheets::suggest(&paths, request.arrangement, request.name.as_deref())?;
    let mut vocabulary = Vocabulary::default();
    for declaration in &declarations {
        vocabulary.declare(declaration.clone()).map_err(|it| FileError::unsuited(&paths[0], it))?;
    }

    let on_data = format!(
        "Numbers that rules depend on, such as (name: \"hours\", of: {:?}, numbers: [..]) with one \
         for each value.",
        declarations[0].name
    );
    let on_domains = "A domain has the values that were seen. Add any others that can occur.";
    let notes = vec![
        Note::new("problem.variables", format!("{}\n{on_domains}", account.join("\n"))),
        Note::new("problem.data", on_data),
        Note::new("problem.solutions", count_solutions(&paths, &vocabulary)?),
    ];
    let problem = Constraints {
        solutions: request.paths_in_config()?.into_iter().map(Solutions::File).collect(),
        data: data.into_iter().map(Data::from).collect(),
        ..Constraints::new(declarations.into_iter().map(Variable::from).collect())
    };
    Ok(Draft { config: Config::new(problem), notes, account })
}

/// This also shows that every sheet can be read with the variables that were suggested.
fn count_solutions(paths: &[PathBuf], vocabulary: &Vocabulary) -> Result<String, FileError> {
    let nothing_known = Network::new(vocabulary);
    let mut solutions = Vec::new();
    for path in paths {
        solutions.extend(querent_sheets::past(path, vocabulary, &nothing_known)?);
    }
    Ok(match solutions.iter().filter(|past| past.values.len() < vocabulary.len()).count() {
        0 => format!("{} in all", solutions.len()),
        partial => format!("{} in all, {partial} of them partial", solutions.len()),
    })
}
