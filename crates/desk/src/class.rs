//! A class that was taught: its members and their reasons, its rivals, and its exports.

use std::sync::Arc;

use itertools::Itertools;
use querent_engine::config::ConceptLanguage;
use querent_engine::model::replace;
use querent_engine::{
    Among, Catalogue, ConceptReport, Conditions, Error, Individual, Plugins, Reason, Report, Rival,
    Source, Status, export,
};
use serde::Serialize;

use crate::desk::{Desk, Download, bad_input, locked};
use crate::job;
use crate::work::Work;

/// So many members are listed at a time.
const PAGE: usize = 50;

/// What a job's answers come to.
pub struct Class {
    report: Box<ConceptReport>,
    catalogue: Arc<Catalogue>,
    among: Among,
    /// In the order of their names.
    members: Vec<Individual>,
}

/// A class, and what it does not promise.
#[derive(Clone, Debug, Serialize)]
pub struct ClassView {
    /// In Manchester syntax; or in SPARQL, if it has a cycle.
    pub expression: String,
    /// Whether the questions came to an end.
    pub is_finished: bool,
    /// How many members it has.
    pub members: usize,
    /// Of how many things, if it was taught by labels.
    pub things: Option<usize>,
    /// What it is built from.
    pub language: ConceptLanguage,
    /// The best concepts, from this one on.
    pub rivals: Vec<Rival>,
    /// Each a sentence.
    pub caveats: Vec<String>,
}

/// Some of the members that match a search.
#[derive(Clone, Debug, Serialize)]
pub struct Members {
    /// How many match.
    pub total: usize,
    /// One page of them.
    pub listed: Vec<Individual>,
}

impl Desk {
    /// As the answers so far have it.
    pub fn class(&self, name: &str, work: &Work) -> Result<ClassView, Error> {
        locked(&self.classes).remove(name);
        let class = self.loaded_class(name, work)?;
        let ConceptReport { concept, labelled, caveats, language, .. } = &*class.report;
        Ok(ClassView {
            expression: concept.manchester.clone().or(concept.sparql.clone()).unwrap_or_default(),
            is_finished: matches!(class.report.status, Status::Converged | Status::Probable),
            members: class.members.len(),
            things: labelled.as_ref().map(|it| it.things),
            language: *language,
            rivals: labelled.as_ref().map_or(Vec::new(), |it| it.rivals.clone()),
            caveats: caveats.clone(),
        })
    }

    /// Those whose name or IRI has `text` in any letter case, after the first few that are `skipped`.
    pub fn members(
        &self,
        name: &str,
        text: &str,
        skipped: usize,
        work: &Work,
    ) -> Result<Members, Error> {
        let class = self.loaded_class(name, work)?;
        let text = text.trim().to_lowercase();
        let has_text = |it: &&Individual| {
            let local_name = querent_ontology::local_name(&it.iri);
            [&it.name[..], local_name].iter().any(|name| name.to_lowercase().contains(&text))
        };
        let matching = class.members.iter().filter(has_text).collect_vec();
        Ok(Members {
            total: matching.len(),
            listed: matching.into_iter().skip(skipped).take(PAGE).cloned().collect(),
        })
    }

    /// Why a `thing` is a member, or is not.
    pub fn why(&self, name: &str, thing: &str, work: &Work) -> Result<Reason, Error> {
        let class = self.loaded_class(name, work)?;
        let concept = class.report.concept.manchester.as_deref().unwrap_or_default();
        work.say("Looking for the reasons…");
        Ok(class.catalogue.why(thing, concept, class.among, &work.stop())?.reason)
    }

    /// The `format` is `owl`, which defines the class with this `iri`; `sparql` or `sparql-raw`; or `csv`, for the members.
    pub fn download_class(
        &self,
        name: &str,
        format: &str,
        iri: Option<&str>,
        work: &Work,
    ) -> Result<Download, Error> {
        let class = self.loaded_class(name, work)?;
        if format == "csv" {
            let rows = class.members.iter().map(|it| [&it.name[..], &it.iri]);
            let page = querent_sheets::Page::listing(["Name", "IRI"], rows);
            let name = format!("{name}-members.csv");
            return Ok(Download { bytes: page.bytes(name.as_ref())?, name });
        }
        let iri = export::class_iri(iri.unwrap_or(export::CLASS)).map_err(bad_input)?;
        let text = Report::Concept(class.report.clone()).export(format, &iri)?;
        let ending = if format == "owl" { ".ofn".to_owned() } else { format!("-{format}.rq") };
        Ok(Download { name: format!("{name}{ending}"), bytes: text.into() })
    }

    /// Lets the class be built from more, or from less. The labels stay.
    pub fn change_language(&self, name: &str, language: ConceptLanguage) -> Result<(), Error> {
        let config = self.files_of(name)?.config();
        let mut source = Source::read(&config)?;
        source.set_value("problem.language", &language)?;
        job::experiment(source.clone())?;
        replace(&config, source.text(), true)?;
        drop(self.take_run(name));
        Ok(())
    }

    fn loaded_class(&self, name: &str, work: &Work) -> Result<Arc<Class>, Error> {
        if let Some(class) = locked(&self.classes).get(name) {
            return Ok(class.clone());
        }
        let experiment = self.files_of(name)?.experiment()?;
        let no_class = || bad_input(format!("{name} is not about a class"));
        let catalogue = self.catalogue(experiment.ontology().ok_or_else(no_class)?, work)?;

        work.say("Going through your answers…");
        let plugins = Plugins::bundled();
        let conditions =
            Conditions { interrupted: work.cancelled.clone(), ..Conditions::new(&plugins) };
        let Report::Concept(report) = experiment.run_with(conditions)? else {
            return Err(no_class());
        };
        if work.stop()() {
            return Err(Error::Stopped("it was cancelled".into()));
        }
        let among = report.labelled.as_ref().map_or(Among::Individuals, |it| it.among);
        let members = match (&report.labelled, &report.concept.manchester) {
            (Some(labelled), _) => {
                let named = labelled.member_names.iter().zip(&labelled.members);
                let members =
                    named.map(|(name, iri)| Individual { name: name.clone(), iri: iri.clone() });
                members.sorted_by_cached_key(|it| it.name.to_lowercase()).collect()
            }
            (None, Some(concept)) => catalogue.members(concept, among, &work.stop())?.instances,
            (None, None) => Vec::new(),
        };
        let class = Arc::new(Class { report, catalogue, among, members });
        locked(&self.classes).insert(name.to_owned(), class.clone());
        Ok(class)
    }
}
