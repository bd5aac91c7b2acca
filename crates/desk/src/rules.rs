//! The rules of a job or of one of its rosters, and editing them.

use querent_engine::config::{Constraints, Problem};
use querent_engine::model::{Checking, Edit, Inspection, Listed, Timing, replace};
use querent_engine::{Error, Model, Source};
use querent_vocabulary::{Roster, Vocabulary};
use serde::{Deserialize, Serialize};

use crate::desk::{Desk, bad_input, locked};
use crate::job::{self, Job};

/// What a model says, and what a new rule can be about.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Rules {
    /// With the wishes, and those that were dropped.
    pub rules: Vec<Listed>,
    /// What it does not promise.
    pub caveats: Vec<String>,
    /// Empty unless it is a roster.
    pub people: Vec<String>,
    /// What those can work.
    pub shifts: Vec<String>,
    /// The code for a day off, if each person has a row.
    pub time_off: Option<String>,
    /// Whether each person has a row.
    pub has_rows: bool,
}

impl Rules {
    /// With none that were dropped.
    pub fn of(model: &Model) -> Self {
        let plain =
            Self { rules: model.listing(), caveats: model.all_caveats(), ..Self::default() };
        let Ok(roster) = Roster::of(&model.vocabulary) else { return plain };
        let has_rows = roster.layout.people.is_some();
        let idle =
            roster.labels().find(|&(value, _)| has_rows && Some(value) == roster.layout.idle);
        Self {
            people: roster.people().into_iter().map(|(_, name)| name).collect(),
            shifts: roster.shifts(),
            time_off: idle.map(|(_, label)| label.to_owned()),
            has_rows,
            ..plain
        }
    }
}

/// Which of a job's rules are meant.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whose {
    /// Those of its run, so far.
    Teaching,
    /// Those of its saved model.
    Taught,
    /// Those of the roster with this id.
    Roster(String),
}

impl Desk {
    /// For [`Whose::Teaching`] it opens the run.
    pub fn rules(&self, name: &str, whose: &Whose) -> Result<Rules, Error> {
        let job = self.files_of(name)?;
        match whose {
            Whose::Teaching => self.rules_so_far(&job),
            Whose::Taught => Ok(Rules::of(&Model::open(&job.model())?)),
            Whose::Roster(id) => Ok(Rules::of(&locked(&*self.worksheet(&job, id)?).model)),
        }
    }

    /// Unless it is a roster's, the job's config gets the edit. A run that is open starts again, with all its answers.
    pub fn edit_rule(&self, name: &str, whose: &Whose, edit: &Edit) -> Result<(), Error> {
        let job = self.files_of(name)?;
        match whose {
            Whose::Teaching => record(&job, edit, Timing::WhileTeaching)?,
            Whose::Taught => {
                let edited = Model::open(&job.model())?.edited(edit)?;
                // So that it outlasts more teaching. The model counts even if there is no config that can take it.
                record(&job, edit, Timing::Afterwards).ok();
                edited.save_as_edited(&job.model())?;
            }
            Whose::Roster(id) => {
                let worksheet = self.worksheet(&job, id)?;
                let mut worksheet = locked(&worksheet);
                let edited = worksheet.model.edited(edit)?;
                return worksheet.replace_model(edited);
            }
        }
        drop(self.take_run(name));
        Ok(())
    }

    fn rules_so_far(&self, job: &Job) -> Result<Rules, Error> {
        let Some(Some(model)) = self.with_run(&job.name, |run| run.model_so_far())? else {
            return Ok(Rules::default());
        };
        let mut rules = Rules::of(&model);
        if let Problem::Constraints(problem) = &job.experiment()?.config().problem {
            rules.rules.extend(Listed::dropped(&model.vocabulary, &problem.dropped));
        }
        Ok(rules)
    }
}

/// Writes an edit into the job's config, and leaves the rest of that as it is.
fn record(job: &Job, edit: &Edit, timing: Timing) -> Result<(), Error> {
    let experiment = job.experiment()?;
    let Problem::Constraints(before) = &experiment.config().problem else {
        return Err(bad_input("a class has no rules"));
    };
    let mut after: Constraints = before.clone();
    edit.record(&mut after, experiment.vocabulary(), timing)?;

    let mut source = Source::read(&job.config())?;
    if after.known != before.known {
        source.set_value("problem.known", &after.known)?;
    }
    if after.imposed != before.imposed {
        source.set_value("problem.imposed", &after.imposed)?;
    }
    if after.dropped != before.dropped {
        source.set_value("problem.dropped", &after.dropped)?;
    }
    if after.wishes != before.wishes {
        source.set_value("problem.wishes", &after.wishes)?;
    }
    if let Err(error) = job::check(source.clone()) {
        return Err(broken_by_the_past(edit, &after, &source, experiment.vocabulary())
            .map_or(error, bad_input));
    }
    Ok(replace(&job.config(), source.text(), true).map(drop)?)
}

/// Says where a past sheet breaks the rule that an `edit` adds, if one does.
fn broken_by_the_past(
    edit: &Edit,
    problem: &Constraints,
    config: &Source,
    vocabulary: &Vocabulary,
) -> Option<String> {
    let only_that = Model::new(vocabulary.clone().into()).edited(edit).ok()?;
    let inspections =
        only_that.check(&job::past_sheets(problem, config), &Checking::default()).ok()?;
    let Inspection { place, breaks, .. } =
        inspections.into_iter().find(|it| !it.breaks.is_empty())?;
    Some(format!(
        "A past sheet breaks this. In {place}: {}. Make it a wish, or add it once the teaching is over.",
        breaks[0]
    ))
}
