//! Which symbols are in play.

use crate::names::OWL;
use crate::{ClassId, Graph, Names, RoleId};

/// The symbols that a concept may use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    /// Sorted.
    pub classes: Vec<ClassId>,
    /// Sorted.
    pub roles: Vec<RoleId>,
}

impl Signature {
    /// All the classes and object properties, but for OWL's own.
    pub fn of(names: &Names) -> Self {
        let roles = names.all().filter(|&role| !names.iri::<RoleId>(role).starts_with(OWL));
        Self { classes: names.all().collect(), roles: roles.collect() }
    }

    /// How many symbols there are.
    pub fn size(&self) -> usize {
        self.classes.len() + self.roles.len()
    }

    /// Takes the other symbols out of `graph`.
    pub fn restrict(&self, graph: &mut Graph) {
        graph.retain(
            |_, class| self.classes.binary_search(&class).is_ok(),
            |_, role, _| self.roles.binary_search(&role.id()).is_ok(),
        );
    }
}
