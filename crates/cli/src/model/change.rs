//! The flags for other days and people than a model has.

use querent_engine::model::Change;

#[derive(clap::Args)]
#[command(next_help_heading = "Other days and people")]
pub struct Changes {
    /// For this month, such as 2027-02
    #[arg(long, value_name = "YYYY-MM", conflicts_with = "start")]
    month: Option<String>,
    /// From this day on, such as 2027-02-01
    #[arg(long, value_name = "DATE")]
    start: Option<String>,
    /// For so many days
    #[arg(long, value_name = "N")]
    days: Option<usize>,
    /// With this newcomer. Jo=Ann gives Jo the rules and the data of Ann
    #[arg(long, value_name = "NAME[=LIKE]")]
    join: Vec<String>,
    /// Without this person
    #[arg(long, value_name = "NAME")]
    leave: Vec<String>,
}

impl From<Changes> for Change {
    fn from(Changes { month, start, days, join, leave }: Changes) -> Self {
        let mut change = Self { month, start, days, leave, ..Self::default() };
        for entry in join {
            let (newcomer, like) = entry.split_once('=').unwrap_or((&entry, ""));
            change.join.push(newcomer.trim().to_owned());
            if !like.is_empty() {
                change.like.insert(newcomer.trim().to_owned(), like.trim().to_owned());
            }
        }
        change
    }
}
