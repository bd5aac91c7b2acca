//! `querent solve`.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

use itertools::Itertools;
use querent_engine::Error;
use querent_engine::config::Solutions;
use querent_engine::model::{Absence, Outcome, Page, Request, Solved, WishList, keep_aside};

use super::change::Changes;
use super::subject;
use crate::output::{Output, Style, tell};
use crate::progress;
use crate::readable::Readable;
use crate::run::Config;

/// A solution is printed for a wide terminal. Past this its columns go on below.
const TABLE_WIDTH: usize = 120;

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |it| it.help("Search for this long at most [default: 10 with wishes or --mend, otherwise 60]")))]
pub struct Arguments {
    #[command(flatten)]
    config: Config,
    /// Keep the cells that are filled in here. The sheet also gives the days, the people and the layout
    #[arg(long, value_name = "SHEET")]
    given: Option<PathBuf>,
    /// Change this roster as little as can be, so that it keeps the rules, --absent and --given
    #[arg(long, value_name = "SHEET")]
    mend: Option<PathBuf>,
    /// Which sheet of that file: its name, or its number
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The roster before, with dates. Runs, successions and weeks then reach back into it
    #[arg(long, value_name = "SHEET")]
    after: Option<PathBuf>,
    /// Someone who cannot work, such as "Bo=Tue 4" or "Bo=Tue 4..Thu 6"
    #[arg(long, value_name = "NAME=DAYS", value_parser = absence)]
    absent: Vec<Absence>,
    /// Leave the days before this one as they are [default: the first day of an absence]
    #[arg(long, value_name = "DAY", requires = "mend")]
    today: Option<String>,
    /// Wishes, beside the model's own: a list in RON, or a sheet of requests
    #[arg(long, value_name = "FILE")]
    wishes: Vec<PathBuf>,
    /// Write the solution to this .csv, .tsv or .xlsx file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Another number gives another solution
    #[arg(long, value_name = "N", default_value_t = 1)]
    variant: u64,
    /// Take the limits that the model can only guess for other days and people
    #[arg(long)]
    guess: bool,
    #[command(flatten)]
    changes: Changes,
}

pub fn solve(mut arguments: Arguments, style: Style) -> Result<Output, Error> {
    if let Some(output) = &arguments.output {
        Page::check_ending(output)?;
    }
    let time_limit =
        arguments.config.time_limit.take().map(Duration::try_from_secs_f64).transpose();
    let time_limit = time_limit
        .map_err(|_| Error::BadInput("--time-limit is a number of seconds, 0 or more".into()))?;
    let (model, code) = subject::model(&arguments.config)?;
    let request = Request {
        given: arguments.given.map(Solutions::File),
        mend: arguments.mend.map(Solutions::File),
        sheet: arguments.sheet,
        after: arguments.after.map(Solutions::File),
        absent: arguments.absent,
        today: arguments.today,
        wishes: arguments.wishes.into_iter().map(WishList::File).collect(),
        change: arguments.changes.into(),
        guess: arguments.guess,
        time_limit,
        variant: arguments.variant,
        cancelled: progress::interruption(),
        ..Request::default()
    };

    let solved = match progress::solve(&model, &request, style)? {
        Outcome::Solved(solved) => solved,
        Outcome::Impossible(clash) => return Ok(style.output(&clash, 1)),
    };
    let mut output = style.output(&*solved, code);
    if let Some(path) = &arguments.output {
        let aside = keep_aside(path)?;
        solved.page.write(path)?;
        if let Some(aside) = aside {
            tell(format_args!("What was in {} is now in {}.", path.display(), aside.display()));
        }
        if !style.is_json {
            output.text += &format!("Wrote {}.", path.display());
        }
    } else if !style.is_json {
        output.text = with_roster(&solved);
    }
    Ok(output)
}

/// For a file or a pipe it is only the roster, as CSV, and the rest goes to standard error.
fn with_roster(solved: &Solved) -> String {
    let report = Readable(solved).to_string();
    if std::io::stdout().is_terminal() {
        let table =
            |grid| querent_terminal::table(grid, TABLE_WIDTH, |it| it.text.clone()).join("\n");
        return format!("{}\n\n{report}", solved.grids.iter().map(table).join("\n\n"));
    }
    if !report.is_empty() {
        tell(report.trim_end());
    }
    solved.page.csv()
}

fn absence(text: &str) -> Result<Absence, &'static str> {
    let (person, days) =
        text.rsplit_once('=').ok_or("expected a name, `=` and a day, as in \"Bo=Tue 4\"")?;
    Ok(Absence { person: person.trim().to_owned(), days: days.trim().to_owned() })
}
