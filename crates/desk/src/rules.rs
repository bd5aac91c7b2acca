//! The rules of a job or of one of its rosters, and editing them.

use querent_engine::config::{Constraints, Problem, Solutions};
use querent_engine::model::{Checking, Edit, Inspection, Listed, replace};
use querent_engine::{Error, Model, Source};
use querent_vocabulary::{Roster, Vocabulary};
use serde::Serialize;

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

impl Desk {
    /// Those of a `roster`; or else of the job's run if that is open; or else of its saved model.
    pub fn rules(&self, name: &str, roster: Option<&str>) -> Result<Rules, Error> {
        let job = self.files_of(name)?;
        if let Some(id) = roster {
            return Ok(Rules::of(&locked(&*self.worksheet(&job, id)?).model));
        }
        if !self.is_teaching(name) {
            return Ok(Rules::of(&Model::open(&job.model())?));
        }
        let Some(Some(model)) = self.with_run(name, |run| run.model_so_far())? else {
            return Ok(Rules::default());
        };
        let mut rules = Rules::of(&model);
        if let Problem::Constraints(problem) = &job.experiment()?.config().problem {
            rules.rules.extend(Listed::dropped(&model.vocabulary, &problem.dropped));
        }
        Ok(rules)
    }

    /// Edits the same. A run that is open starts again, with all its answers.
    pub fn edit_rule(&self, name: &str, roster: Option<&str>, edit: &Edit) -> Result<(), Error> {
        let job = self.files_of(name)?;
        if let Some(id) = roster {
            let worksheet = self.worksheet(&job, id)?;
            let mut worksheet = locked(&worksheet);
            let edited = worksheet.model.edited(edit)?;
            return worksheet.replace_model(edited);
        }
        if self.is_teaching(name) {
            record(&job, edit)?;
            drop(self.take_run(name));
            return Ok(());
        }
        Model::open(&job.model())?.edited(edit)?.save_as_edited(&job.model())?;
        // So that it outlasts more teaching. If past sheets break the new rule, only the model can have it.
        record(&job, edit).ok();
        Ok(())
    }
}

/// Writes an edit into the job's config, and leaves the rest of that as it is.
fn record(job: &Job, edit: &Edit) -> Result<(), Error> {
    let experiment = job.experiment()?;
    let Problem::Constraints(before) = &experiment.config().problem else {
        return Err(bad_input("a class has no rules"));
    };
    let mut after: Constraints = before.clone();
    edit.record(&mut after, experiment.vocabulary())?;

    let mut source = Source::read(&job.config())?;
    if after.known != before.known {
        source.set_value("problem.known", &after.known)?;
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
    let beside_config = |sheet: &Solutions| match sheet {
        Solutions::File(path) => Solutions::File(config.beside(path)),
        values => values.clone(),
    };
    let past: Vec<_> = problem.solutions.iter().map(beside_config).collect();
    let inspections = only_that.check(&past, &Checking::default()).ok()?;
    let Inspection { place, breaks, .. } =
        inspections.into_iter().find(|it| !it.breaks.is_empty())?;
    Some(format!(
        "A past sheet breaks this. In {place}: {}. Make it a wish, or add it once the teaching is over.",
        breaks[0]
    ))
}
