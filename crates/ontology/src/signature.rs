//! Which symbols are in play.

use crate::graph::Graph;
use crate::names::{ClassId, Names, OWL, RoleId};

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

    /// Whether `class` is in it.
    pub fn has_class(&self, class: ClassId) -> bool {
        self.classes.binary_search(&class).is_ok()
    }

    /// Whether `role` is in it.
    pub fn has_role(&self, role: RoleId) -> bool {
        self.roles.binary_search(&role).is_ok()
    }

    /// Takes the other symbols out of `graph`.
    pub fn restrict(&self, graph: &mut Graph) {
        graph.retain(|_, class| self.has_class(class), |_, role, _| self.has_role(role.id()));
    }
}
