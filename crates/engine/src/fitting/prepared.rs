//! A task that is loaded: the model around its examples.

use itertools::Itertools;
use querent_fitting::Sample;
use querent_ontology::*;
use querent_settings::Mistake;

use super::examples;
use crate::ontology::symbols;
use crate::{Error, FitTask, Source};

pub struct Prepared {
    pub knowledge: KnowledgeBase,
    pub incomplete: Incomplete,
    /// Without the excluded symbols.
    pub model: Model,
    /// Each with its sign, in the order of the model's roots.
    pub examples: Vec<(IndividualId, bool)>,
    pub signature: Signature,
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

        let reasoner =
            Reasoner::around(&knowledge, &individuals).map_err(|error| files.error(error))?;
        let mut model = reasoner.model(&individuals);
        let mut signature = Signature::of(names);
        signature.classes.retain(|class| !classes.contains(class));
        signature.roles.retain(|role| !roles.contains(role));
        signature.restrict(&mut model.graph);
        model.graph.retain(|_, _| true, |_, role, _| !role.is_inverse());
        let prepared = Self {
            incomplete: reasoner.incomplete().clone(),
            model,
            examples: individuals.into_iter().map(|it| (it, signs.contains_key(&it))).collect(),
            signature,
            knowledge,
        };
        std::thread::spawn(move || drop(reasoner));
        Ok(prepared)
    }

    pub fn sample(&self) -> Sample<'_> {
        let signs = self.examples.iter().map(|&(_, sign)| sign);
        Sample::new(&self.model.graph, &self.signature, self.model.roots.iter().copied().zip(signs))
    }
}
