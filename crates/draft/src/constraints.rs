//! A draft from past solutions.

use querent_config::{Config, Constraints, FileError, Solutions, Source, Variable};
use querent_vocabulary::{Network, Vocabulary};

use crate::draft::{Draft, DraftError, Note};
use crate::request::Request;

pub fn draft(request: &Request) -> Result<Draft, DraftError> {
    let paths = querent_sheets::files(&request.files)?;
    let sources = paths.iter().map(|path| Source::read(path)).collect::<Result<Vec<_>, _>>()?;
    let texts: Vec<&str> = sources.iter().map(Source::text).collect();
    let unsuited = |cause| FileError::unsuited(&paths[0], cause);

    let declarations =
        querent_sheets::suggest(&texts, request.arrangement, request.name.as_deref())
            .map_err(unsuited)?;
    let mut vocabulary = Vocabulary::default();
    for declaration in &declarations {
        vocabulary.declare(declaration.clone()).map_err(unsuited)?;
    }
    let count = count_solutions(&sources, &vocabulary)?;

    let data = format!(
        "Numbers that rules depend on, such as (name: \"hours\", of: {:?}, numbers: [..]) with one \
         for each value.",
        declarations[0].name
    );
    let notes = vec![
        Note::new(
            "problem.variables",
            "A domain has the values that were seen. Add any others that can occur.",
        ),
        Note::new("problem.data", data),
        Note::new("problem.solutions", format!("{count} in all")),
    ];
    let problem = Constraints {
        solutions: request.paths_in_config()?.into_iter().map(Solutions::File).collect(),
        ..Constraints::new(declarations.into_iter().map(Variable::from).collect())
    };
    Ok(Draft { config: Config::new(problem), notes })
}

/// This also shows that every sheet can be read with the variables that were suggested.
fn count_solutions(sources: &[Source], vocabulary: &Vocabulary) -> Result<usize, FileError> {
    let nothing_known = Network::new(vocabulary);
    let mut count = 0;
    for source in sources {
        let solutions = querent_sheets::solutions(source.text(), vocabulary, &nothing_known);
        count += solutions.map_err(|mistake| source.error(mistake))?.len();
    }
    Ok(count)
}
