//! A task that is loaded: the model around its examples.

use itertools::Itertools;
use querent_fitting::{Language, Sample};
use querent_ontology::*;
use querent_settings::Mistake;

use super::examples;
use crate::ontology::symbols;
use crate::{Error, FitTask, Source};

pub struct Prepared {
    pub knowledge: KnowledgeBase,
    pub incomplete: Incomplete,
    /// Without the excluded symbols.
    structure: Structure,
    /// Each with its sign, in the order of the model's roots.
    pub examples: Vec<(IndividualId, bool)>,
    pub signature: Signature,
    /// How many symbols a concept can choose from, with each test and each count as one.
    pub alphabet: usize,
}

enum Structure {
    Model(CanonicalModel),
    World(World),
}

impl Prepared {
    pub fn new(task: &FitTask) -> Result<Self, Error> {
        let (files, lists) = examples::locate(task)?;
        let (positive, negative) = (Source::read(&lists[0])?, Source::read(&lists[1])?);
        let knowledge = files.read(task.skip_missing_imports)?;
        let (names, finder) = (&knowledge.names, knowledge.names.finder());
        let (positives, negatives) =
            (examples::read(&positive, &finder)?, examples::read(&negative, &finder)?);
        let individuals =
            positives.iter().chain(&negatives).map(|&(individual, _)| individual).collect_vec();
        let signs = positives.iter().copied().collect::<std::collections::HashMap<_, _>>();
        if let Some(&(individual, offset)) = negatives.iter().find(|(it, _)| signs.contains_key(it))
        {
            let cause =
                format!("<{}> is also in {}", names.iri(individual), positive.path.display());
            return Err(negative.error(Mistake::new(offset, cause)));
        }
        let excluded = task.exclude.iter().map(String::as_str).collect_vec();
        let Signature { classes, roles } = symbols(&excluded, names)
            .map_err(|(_, cause)| files.error(format!("cannot exclude the {cause}")))?;

        let finder = names.finder::<PropertyId>();
        let properties = excluded.iter().flat_map(|name| finder.matches(name)).collect_vec();
        let mut signature = Signature::of(names);
        signature.classes.retain(|class| !classes.contains(class));
        signature.roles.retain(|role| !roles.contains(role));

        let (language, mut alphabet) = (task.language, signature.size());
        let reasoner = match language.has_inverses() {
            true => Reasoner::new(&knowledge, &never_stop()),
            false => Reasoner::around(&knowledge, &individuals, &never_stop()),
        };
        let reasoner = reasoner.map_err(|error| files.error(error))?;
        let structure = if task.is_plain() {
            let mut model =
                reasoner.model(&individuals, &never_stop()).map_err(|error| files.error(error))?;
            signature.restrict(&mut model.graph);
            model.graph.retain(|_, _| true, |_, role, _| !role.is_inverse());
            Structure::Model(model)
        } else {
            let mut world = reasoner
                .world(&knowledge, &individuals, language.has_inverses(), &never_stop())
                .map_err(|error| files.error(error))?;
            signature.restrict(&mut world.graph);
            world.values.iter_mut().for_each(|values| {
                values.retain(|it| language != Language::EL && !properties.contains(&it.0))
            });
            // A threshold is fixed by the two values that it lies between.
            let tests =
                knowledge.values.iter().map(|it| (it.1, &it.2)).unique().counts_by(|it| it.0);
            alphabet += tests.values().map(|count| count * count).sum::<usize>()
                + signature.roles.len()
                    * if language.has_counting() { Language::MOST as usize } else { 1 };
            Structure::World(world)
        };
        let prepared = Self {
            incomplete: match &structure {
                Structure::World(world) if language.has_counting() || language.has_inverses() => {
                    world.incomplete.clone()
                }
                _ => reasoner.incomplete().clone(),
            },
            structure,
            alphabet,
            examples: individuals.into_iter().map(|it| (it, signs.contains_key(&it))).collect(),
            signature,
            knowledge,
        };
        std::thread::spawn(move || drop(reasoner));
        Ok(prepared)
    }

    pub fn sample(&self) -> Sample<'_> {
        let signs = self.examples.iter().map(|&(_, sign)| sign);
        match &self.structure {
            Structure::Model(model) => {
                Sample::new(&model.graph, &self.signature, model.roots.iter().copied().zip(signs))
            }
            Structure::World(world) => Sample::of_world(world, &self.signature, signs),
        }
    }
}
