//! `querent init`.

use std::io::Write;
use std::path::PathBuf;

use querent_draft::{Arrangement, Draft, DraftError, Request};
use querent_engine::Error;
use querent_engine::model::Change;

use crate::model::Changes;
use crate::output::{Output, Style};

#[derive(clap::Args)]
pub struct Arguments {
    /// Past solutions as CSV files, workbooks or a folder of them; or the files of an ontology, with
    /// any tables of individuals
    #[arg(required_unless_present = "from")]
    files: Vec<PathBuf>,
    /// Write the config to this new file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Each solution is a grid, with headings across the top and down the side
    #[arg(long, conflicts_with = "rows")]
    grid: bool,
    /// Each solution is a row, under a header of variable names
    #[arg(long)]
    rows: bool,
    /// What to call a cell of the grid, such as shift
    #[arg(long)]
    name: Option<String>,
    /// An individual of the ontology that is one of the things you mean
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    /// Start from this saved model, and ask only what it leaves open. A file then has the days and the people to plan for
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["grid", "rows", "name", "example"])]
    from: Option<PathBuf>,
    /// Which sheet of that file: its name, or its number
    #[arg(long, value_name = "NAME", requires = "from")]
    sheet: Option<String>,
    #[command(flatten)]
    changes: Changes,
}

pub fn init(
    Arguments { files, output, grid, rows, name, example, from, sheet, changes }: Arguments,
    style: Style,
) -> Result<Output, Error> {
    let arrangement = if grid {
        Some(Arrangement::Grids)
    } else if rows {
        Some(Arrangement::Rows)
    } else {
        None
    };
    let change = Change::from(changes);
    if from.is_none() && change != Change::default() {
        return Err(Error::BadInput(
            "other days and people are for a draft `--from` a saved model".into(),
        ));
    }
    let request = Request {
        files,
        config: output.clone(),
        arrangement,
        name,
        example,
        from,
        sheet,
        change,
        ..Request::default()
    };
    let bad_input = |error: DraftError| Error::BadInput(error.to_string());
    let draft = Draft::new(&request).map_err(bad_input)?;
    let config = draft.text().map_err(bad_input)?;

    let text = match output {
        None => config.clone(),
        Some(path) => {
            let written = std::fs::File::create_new(&path)
                .and_then(|mut file| file.write_all(config.as_bytes()));
            written.map_err(|error| {
                Error::BadInput(format!("cannot write {}: {error}", path.display()))
            })?;
            let account: String = draft.account.iter().map(|line| format!("{line}\n")).collect();
            format!(
                "{account}Wrote {0}. Read it through, and then: querent run {0}",
                path.display()
            )
        }
    };
    Ok(style.either(serde_json::json!({"config": config, "account": draft.account}), text, 0))
}
