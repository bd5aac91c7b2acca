//! What the questions of a run are about.

use std::sync::Arc;

use querent_oracle::{Exchange, Grounds, Instance, Question, Resolver};
use querent_vocabulary::Vocabulary;

/// Gives a text that changes if an axiom that bears on an instance does.
pub type Premises = Arc<dyn Fn(&Instance) -> String + Send + Sync>;

/// What the questions are about. The part for the other kind of problem is empty.
#[derive(Clone, Default)]
pub struct Subject {
    /// The variables and their domains.
    pub vocabulary: Arc<Vocabulary>,
    /// Whether the rules are expected to include bounds, as they are if no language is given.
    pub expects_bounds: bool,
    /// The IRIs of the ontology's classes.
    pub classes: Vec<String>,
    /// Those of its roles.
    pub roles: Vec<String>,
    /// An answer about an instance holds "given the ontology", so this is kept with it.
    pub premises: Option<Premises>,
    /// Whether instances are kept small. A new journal notes that, so that it is resumed with the same questions.
    pub has_small_questions: bool,
}

impl Subject {
    pub(crate) fn resolver(&self) -> Resolver<'_> {
        Resolver::new(&self.vocabulary, self.classes.iter().chain(&self.roles).map(String::as_str))
    }

    /// `None` unless it is about instances.
    pub(crate) fn premises_of(&self, exchange: &Exchange) -> Option<String> {
        let premises = self.premises.as_ref()?;
        match (&exchange.question, &exchange.grounds) {
            (Question::Equivalence(hypothesis), Some(Grounds::Counterexample(instance))) => {
                Some(premises(hypothesis) + &premises(instance))
            }
            (Question::Instance(instance) | Question::Equivalence(instance), _) => {
                Some(premises(instance))
            }
            _ => None,
        }
    }
}
