//! Drafts a config from what a user already has.

mod sheets;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use querent_dl_learning::{Background, Language, Plan, Profile, Settings};
use querent_ontology::{IndividualId, Signature};

use crate::{Error, Files};

/// What to draft a config from.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// Past solutions as CSV, or the files of an ontology.
    pub files: Vec<PathBuf>,
    /// Where the config will be, for the paths in it.
    pub config: Option<PathBuf>,
    /// Whether solutions are grids, and not rows. By default their headings tell.
    pub is_grid: Option<bool>,
    /// What to call the cells of a grid.
    pub name: Option<String>,
    /// An individual that is one of the things meant.
    pub example: Option<String>,
}

impl Draft {
    /// The text of a config for a person to teach.
    pub fn text(&self) -> Result<String, Error> {
        let is_sheet = |path: &PathBuf| {
            path.is_dir()
                || path.extension().is_some_and(|it| {
                    ["csv", "tsv", "txt"].iter().any(|ending| it.eq_ignore_ascii_case(ending))
                })
        };
        let is_workbook = |path: &&PathBuf| {
            path.extension().is_some_and(|it| {
                ["xlsx", "xls", "ods"].iter().any(|ending| it.eq_ignore_ascii_case(ending))
            })
        };
        if let Some(workbook) = self.files.iter().find(is_workbook) {
            return Err(Error::BadInput(format!(
                "{}: save each sheet as CSV first",
                workbook.display()
            )));
        }
        let (kind, fields) = match self.files.iter().all(is_sheet) {
            true => ("Constraints", sheets::fields(self)?),
            false => ("Concept", self.concept_fields()?),
        };
        let fields = fields
            .iter()
            .flat_map(|field| field.lines())
            .map(|line| format!("        {line}\n"))
            .join("");
        Ok(format!(
            "// A draft. Read it through; then `querent run` asks you the questions.\n(\n    problem: {kind}(\n{fields}    ),\n)\n"
        ))
    }

    fn concept_fields(&self) -> Result<Vec<String>, Error> {
        let files = Files(self.files.clone());
        let knowledge = files.read(false)?;
        let (names, mut fields) = (
            &knowledge.names,
            vec![format!("ontology: {},", self.paths()?), "language: EL,".into()],
        );
        let signature = Signature::of(names);
        fields.push(format!("// The concept may use all {} classes and properties. Fewer mean fewer questions:\n// signature: [],", signature.size()));
        fields.push(match &self.example {
            Some(name) => names.finder::<IndividualId>().find(name).map(|_| format!("example: {name:?},")).map_err(|it| files.error(it))?,
            None => "// Name an individual that is one of the things you mean. It makes the questions few and concrete:\n// example: \"\",".into(),
        });
        let works = |only, has_equivalence| {
            let background = Background::new(
                &knowledge,
                Language::EL,
                signature.clone(),
                only,
                &querent_ontology::never_stop(),
            )
            .map_err(|it| files.error(it))?;
            Ok::<_, Error>(Plan::choose(&background, &Settings::default(), has_equivalence).is_ok())
        };
        if works(None, false)? {
            return Ok(fields);
        } else if names.count::<IndividualId>() == 0 {
            fields.push(format!(
                "// With yes and no alone, only the axioms in DL-Lite can be used.\naxioms: {:?},",
                Profile::DLLite
            ));
            return Ok(fields);
        } else if !works(None, true)? {
            fields.push(format!(
                "// No learner is efficient with all the axioms.\naxioms: {:?},",
                Profile::EL
            ));
        }
        fields.push("// The result is checked on random individuals, and may be wrong about this share of them.\nepsilon: 0.1,".into());
        Ok(fields)
    }

    /// The files as a list, from where the config will be.
    fn paths(&self) -> Result<String, Error> {
        let absolute = |path: &Path| {
            std::path::absolute(path).map_err(|error| Error::Failed(error.to_string()))
        };
        let folder =
            absolute(self.config.as_deref().unwrap_or(Path::new("config")))?.with_file_name("");
        let paths = self.files.iter().map(|path| {
            absolute(path).map(|it| it.strip_prefix(&folder).unwrap_or(&it).to_owned())
        });
        Ok(format!("{:?}", paths.try_collect::<_, Vec<_>, _>()?))
    }
}
