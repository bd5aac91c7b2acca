//! A concept that is to be applied, and the world to apply it in.

use std::path::Path;
use std::sync::Arc;

use querent_config::{Document, Source};
use querent_ontology::{
    Among, Axiom, ClassId, Concept, IndividualId, KnowledgeBase, Names, PropertyId, Reasoner,
    RoleId, ShortNames, Stop, Thing, World,
};

use super::ontology::Ontology;
use crate::error::Error;

pub struct Asked<'a> {
    pub knowledge: Arc<KnowledgeBase>,
    pub concept: Concept,
    pub ontology: &'a Ontology,
    pub among: Among,
}

/// Some things, each with a root in a world.
pub struct Surroundings {
    /// Without the classes that can have no members.
    pub things: Vec<Thing>,
    pub world: World,
    pub reasoner: Reasoner,
}

impl<'a> Asked<'a> {
    /// `source` is in Manchester syntax, or else the path of a file that defines one class.
    pub fn read(
        source: &Source,
        ontology: &'a Ontology,
        among: Among,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let mut knowledge = ontology.read(stop)?;
        let path = Path::new(source.text());
        let concept = match knowledge.names.parse(source.text()) {
            Ok(concept) => concept,
            Err(_) if path.is_file() => defined_in(path, &mut knowledge.names, stop)?,
            Err(mistake) => return Err(source.error(mistake).into()),
        };
        Self::new(concept, knowledge.into(), ontology, among)
    }

    /// `knowledge` is what the `ontology` holds.
    pub fn new(
        concept: Concept,
        knowledge: Arc<KnowledgeBase>,
        ontology: &'a Ontology,
        among: Among,
    ) -> Result<Self, Error> {
        if among == Among::Classes
            && let Some(part) = concept.walk().find(|part| part.needs_individuals())
        {
            return Err(Error::BadInput(format!(
                "`{}` has no meaning among classes, where nothing is counted, inverse or `Self`",
                ShortNames::new(&knowledge.names).manchester(part)
            )));
        }
        Ok(Self { knowledge, concept, ontology, among })
    }

    /// One in which the concept is exact on `things`.
    pub fn surroundings(&self, things: Vec<Thing>, stop: &Stop) -> Result<Surroundings, Error> {
        let Self { knowledge, concept, ontology, among } = self;
        let mut reasoner =
            Reasoner::new(knowledge, stop).map_err(|error| ontology.reasoning_error(error))?;
        if *among == Among::Classes {
            let classes: Vec<_> = things.into_iter().filter_map(Thing::class).collect();
            let (classes, world) = reasoner.world_of_classes(knowledge, &classes, stop)?;
            let things = classes.into_iter().map(Thing::Class).collect();
            return Ok(Surroundings { things, world, reasoner });
        }

        let individuals: Vec<_> = things.iter().copied().filter_map(Thing::individual).collect();
        let inverses = concept.walk().any(notices_sharing);
        let world = reasoner.world(knowledge, &individuals, inverses, stop)?;
        if let Some(depth) = world.horizon
            && !world.reaches(concept)
        {
            return Err(ontology.error(format!(
                "its anonymous individuals are too many for a concept deeper than {depth}"
            )));
        }
        Ok(Surroundings { things, world, reasoner })
    }
}

/// What the one definition in a file says, among `names`.
fn defined_in(path: &Path, names: &mut Names, stop: &Stop) -> Result<Concept, Error> {
    let documents = vec![Document::File(path.into())];
    let file = Ontology { documents, skips_missing_imports: true };
    let saved = file.read(stop)?;
    let definition = match &saved.axioms[..] {
        [Axiom::Equivalent(sides)] if let [Concept::Class(_), definition] = &sides[..] => {
            definition
        }
        _ => return Err(file.error("expected one axiom that defines a class, as `--save` writes")),
    };

    let size = |names: &Names| {
        let properties = names.count::<RoleId>() + names.count::<PropertyId>();
        names.count::<ClassId>() + properties + names.count::<IndividualId>()
    };
    let before = size(names);
    let concept = names.adopt(definition, &saved.names);
    if size(names) > before {
        let unknown = size(names) - before;
        tracing::warn!("the knowledge base lacks {unknown} of the names in {}", path.display());
    }
    Ok(concept)
}

/// Whether it can tell if two individuals have the same anonymous successor.
fn notices_sharing(part: &Concept) -> bool {
    matches!(part, Concept::HasSelf(_)) || part.role().is_some_and(|role| role.is_inverse())
}
