//! Starts a job from past sheets: what was understood of them, and the person's corrections.

use std::collections::BTreeMap;

use itertools::Itertools;
use querent_draft::{Arrangement, Draft, Request};
use querent_engine::config::{Constraints, Data, DomainSpec, Problem};
use querent_engine::scene::{Grid, grids};
use querent_engine::{Error, Source};
use querent_vocabulary::{Layout, Network, Per, Vocabulary};
use serde::{Deserialize, Serialize};

use crate::desk::{Desk, bad_input};
use crate::job::{self, Job};

/// Some past sheets.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Sheets {
    /// Their paths in the folder.
    pub files: Vec<String>,
    /// Whether a solution is a grid or a row. By default their headings tell.
    pub are_grids: Option<bool>,
}

/// What was made of some sheets.
#[derive(Clone, Debug, Serialize)]
pub struct Understanding {
    /// What was taken for what, in sentences.
    pub account: Vec<String>,
    /// How many solutions they hold.
    pub solutions: usize,
    /// The first of those.
    pub first: Vec<Grid>,
    /// The headings of the days, if there are any.
    pub days: Vec<String>,
    /// The part that can be corrected.
    #[serde(flatten)]
    pub corrections: Corrections,
}

/// What a person may put right. Each list is empty if the sheets have no such thing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Corrections {
    /// Their names. Those in the sheets stay, even if they have left: without them the sheets would seem understaffed.
    pub people: Vec<String>,
    /// What a cell may hold, unless that is a person.
    pub codes: Vec<String>,
    /// The codes for leave. `None` unless each person has a row, and there is a code for a day off.
    pub leave: Option<Vec<String>>,
    /// Numbers that rules depend on.
    pub data: Vec<Numbers>,
}

/// Such as the hours of each code.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Numbers {
    /// What they are.
    pub name: String,
    /// Otherwise they are by code.
    pub is_by_person: bool,
    /// One that is missing is 0.
    pub numbers: BTreeMap<String, i64>,
}

/// A job that is about rules.
#[derive(Clone, Debug, Deserialize)]
#[allow(missing_docs)]
pub struct NewRules {
    pub name: String,
    pub sheets: Sheets,
    pub corrections: Option<Corrections>,
}

impl Desk {
    /// It writes nothing.
    pub fn understand_sheets(&self, sheets: &Sheets) -> Result<Understanding, Error> {
        let mut draft = self.draft(sheets, &self.files_of("draft")?)?;
        let vocabulary = problem(&mut draft)?.vocabulary()?;
        let mut solutions = Vec::new();
        for path in self.paths(&sheets.files)? {
            solutions.extend(querent_sheets::past(&path, &vocabulary, &Network::new(&vocabulary))?);
        }
        let array = &vocabulary.arrays()[0].declaration;
        let days = Layout::of(&vocabulary, 0).days;
        Ok(Understanding {
            account: draft.account,
            solutions: solutions.len(),
            first: solutions.first().map_or(Vec::new(), |first| grids(&vocabulary, &first.values)),
            days: days.map_or(Vec::new(), |it| {
                (0..it.count).map(|day| array.position(it.axis, day)).collect()
            }),
            corrections: Corrections::of(&vocabulary),
        })
    }

    /// Writes its config, unless the sheets cannot be read with the corrections.
    pub fn start_rules(
        &self,
        NewRules { name, sheets, corrections }: &NewRules,
    ) -> Result<(), Error> {
        let job = self.files_of(name)?;
        job.check_is_new()?;
        let mut draft = self.draft(sheets, &job)?;
        if let Some(corrections) = corrections {
            corrections.apply(problem(&mut draft)?)?;
        }
        let text = draft.text().map_err(bad_input)?;
        job::check(Source::new(job.config(), &text))?;
        job.create(&text)
    }

    /// Starts a job that is `name`d so, and that teaches more to the rules of another.
    pub fn start_revision(&self, earlier: &str, name: &str) -> Result<(), Error> {
        let job = self.files_of(name)?;
        job.check_is_new()?;
        let from = Some(self.files_of(earlier)?.model());
        let draft = Draft::new(&Request { from, config: Some(job.config()), ..Request::default() });
        job.create(&draft.and_then(|it| it.text()).map_err(bad_input)?)
    }

    fn draft(&self, Sheets { files, are_grids }: &Sheets, job: &Job) -> Result<Draft, Error> {
        let arrangement =
            are_grids.map(|it| if it { Arrangement::Grids } else { Arrangement::Rows });
        let request = Request {
            files: self.paths(files)?,
            config: Some(job.config()),
            arrangement,
            ..Request::default()
        };
        Draft::new(&request).map_err(bad_input)
    }
}

impl Corrections {
    /// As they stand for the first array.
    fn of(vocabulary: &Vocabulary) -> Self {
        let array = &vocabulary.arrays()[0].declaration;
        let layout = Layout::of(vocabulary, 0);
        let labels = match &array.domain {
            DomainSpec::Labels(labels) => labels.clone(),
            _ => Vec::new(),
        };
        let (people, codes) = match layout.people {
            Some(axis) => (array.headings_of(axis).to_vec(), labels),
            None if layout.values_are_people => (labels, Vec::new()),
            None => (Vec::new(), labels),
        };
        let numbers = |data: &querent_vocabulary::Data| Numbers {
            name: data.name.clone(),
            is_by_person: matches!(data.per, Per::Position(_)) || layout.values_are_people,
            numbers: data
                .keys(vocabulary)
                .into_iter()
                .flatten()
                .zip(data.numbers.clone())
                .collect(),
        };
        let leave = layout.people.and(layout.idle).map(|_| array.leave.clone());
        Self { people, codes, leave, data: vocabulary.data().iter().map(numbers).collect() }
    }

    fn apply(&self, problem: &mut Constraints) -> Result<(), Error> {
        let vocabulary = problem.vocabulary()?;
        let layout = Layout::of(&vocabulary, 0);
        let axis = layout.people.map(|axis| vocabulary.arrays()[0].declaration.axis(axis));
        let array = &mut problem.variables[0];
        if let Some(axis) = layout.people.filter(|_| !self.people.is_empty()) {
            array.shape[axis] = self.people.len();
            array.headings.resize(array.shape.len(), Vec::new());
            array.headings[axis].clone_from(&self.people);
        }
        let values = if layout.values_are_people { &self.people } else { &self.codes };
        if !values.is_empty() {
            array.domain = DomainSpec::Labels(values.clone());
        }

        array.leave = self.leave.clone().unwrap_or_default();

        let data = |Numbers { name, is_by_person, numbers }: &Numbers| {
            let along = axis.clone().filter(|_| *is_by_person);
            let keys = if along.is_some() { &self.people } else { values };
            Data {
                name: name.split_whitespace().join("_").to_lowercase(),
                of: along.is_none().then(|| array.name.clone()),
                along,
                numbers: keys.iter().map(|key| numbers.get(key).copied().unwrap_or(0)).collect(),
                ..Data::default()
            }
        };
        problem.data = self.data.iter().map(data).collect();
        Ok(())
    }
}

fn problem(draft: &mut Draft) -> Result<&mut Constraints, Error> {
    match &mut draft.config.problem {
        Problem::Constraints(problem) => Ok(problem),
        _ => Err(bad_input("rules are taught from sheets alone; leave out the ontology")),
    }
}
