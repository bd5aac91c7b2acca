//! What the jobs on ontologies share: loading, and concepts as they are reported.

use std::path::PathBuf;
use std::time::Instant;

use itertools::Itertools;
use querent_ontology::*;
use querent_settings::unknown_name;
use serde::{Deserialize, Serialize};

use crate::Error;

/// One file or several. In a config it is a string or a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "OneOrMore")]
pub struct Files(pub Vec<PathBuf>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a path in double quotes, or a list of them")]
enum OneOrMore {
    One(PathBuf),
    More(Vec<PathBuf>),
}

impl From<OneOrMore> for Files {
    fn from(files: OneOrMore) -> Self {
        Self(match files {
            OneOrMore::One(path) => vec![path],
            OneOrMore::More(paths) => paths,
        })
    }
}

impl Files {
    pub(crate) fn read(&self, skips_missing_imports: bool) -> Result<KnowledgeBase, Error> {
        let missing =
            if skips_missing_imports { MissingImports::Skip } else { MissingImports::Refuse };
        let documents = self.0.iter().cloned().map(Document::File).collect_vec();
        KnowledgeBase::read(&documents, missing, &never_stop())
            .map_err(|error| Error::BadInput(error.to_string()))
    }

    /// An error about what the files say together.
    pub(crate) fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::BadInput(format!("{}: {cause}", self.0.iter().map(|path| path.display()).join(", ")))
    }
}

/// The classes and the object properties that `symbols` name. A data property is known too, and
/// stands for nothing.
pub(crate) fn symbols(symbols: &[&str], names: &Names) -> Result<Signature, (usize, String)> {
    let (classes, roles, properties) =
        (names.finder::<ClassId>(), names.finder::<RoleId>(), names.finder::<PropertyId>());
    let mut signature = Signature::default();
    for (position, symbol) in symbols.iter().enumerate() {
        let before = signature.size();
        signature.classes.extend(classes.matches(symbol));
        signature.roles.extend(roles.matches(symbol));
        if signature.size() == before && properties.matches(symbol).is_empty() {
            let short = ShortNames::new(names);
            let all = names
                .all::<ClassId>()
                .map(|it| short.of(it))
                .chain(names.all::<RoleId>().map(|it| short.of(it)));
            return Err((position, unknown_name("class or property", symbol, all)));
        }
    }
    let Signature { classes, roles } = signature;
    Ok(Signature {
        classes: classes.into_iter().sorted().dedup().collect(),
        roles: roles.into_iter().sorted().dedup().collect(),
    })
}

/// A concept or a query, in each notation that can spell it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Notations {
    /// For Protégé.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub manchester: Option<String>,
    /// As in papers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dl: Option<String>,
    /// OWL's functional syntax, with full IRIs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub functional: Option<String>,
    /// For a store that holds the entailed facts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sparql: Option<String>,
    /// With full IRIs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub graph: Option<Instance>,
}

impl Notations {
    /// An ontology that defines the class `iri` as this. `None` for a query with a cycle.
    pub fn definition(&self, iri: &str, remark: &str) -> Option<String> {
        self.functional.as_ref().map(|expression| Names::definition(iri, expression, remark))
    }

    pub(crate) fn of(concept: &Concept, names: &Names) -> Self {
        let (short, tree) =
            (ShortNames::new(names), Graph::of(concept).map(|it| it.from_root(ROOT)));
        Self {
            manchester: Some(short.manchester(concept)),
            dl: Some(short.dl(concept)),
            functional: Some(names.functional(concept)),
            sparql: tree.as_ref().map(|tree| names.sparql(tree)),
            graph: tree.map(|tree| names.spell(&tree)),
        }
    }

    /// A query is a class expression too, if it is a tree.
    pub(crate) fn of_query(query: &Graph, names: &Names) -> Self {
        match query.tree() {
            Some(tree) => Self::of(&tree.concept(ROOT), names),
            None => Self {
                manchester: None,
                dl: None,
                functional: None,
                sparql: Some(names.sparql(query)),
                graph: Some(names.spell(query)),
            },
        }
    }
}

/// What a knowledge base holds, and what follows from it.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Survey {
    pub classes: usize,
    pub object_properties: usize,
    pub data_properties: usize,
    pub individuals: usize,
    pub axioms: usize,
    pub facts: usize,
    /// The entailed inclusions between different classes that can have instances.
    pub inclusions: usize,
    /// The classes that can have none.
    pub unsatisfiable: Vec<String>,
    pub incomplete: Incomplete,
    pub seconds: f64,
}

impl Survey {
    /// Reads the files, checks that they are consistent, and classifies them.
    pub fn of(files: &Files, skips_missing_imports: bool) -> Result<Self, Error> {
        let (started, knowledge) = (Instant::now(), files.read(skips_missing_imports)?);
        let mut reasoner =
            Reasoner::new(&knowledge, &never_stop()).map_err(|error| files.error(error))?;
        let (names, short) = (&knowledge.names, ShortNames::new(&knowledge.names));
        let (mut inclusions, mut unsatisfiable) = (0, Vec::new());
        for class in names.all::<ClassId>() {
            match reasoner.classes_above(&[class]) {
                Some(above) => inclusions += above.len() - 1,
                None => unsatisfiable.push(short.of(class)),
            }
        }
        Ok(Self {
            classes: names.count::<ClassId>(),
            object_properties: names.count::<RoleId>(),
            data_properties: names.count::<PropertyId>(),
            individuals: names.count::<IndividualId>(),
            axioms: knowledge.axioms.len(),
            facts: knowledge.types.len() + knowledge.links.len() + knowledge.values.len(),
            inclusions,
            unsatisfiable,
            incomplete: reasoner.incomplete().clone(),
            seconds: started.elapsed().as_secs_f64(),
        })
    }
}
