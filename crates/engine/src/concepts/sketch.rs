//! Picks the facts about a thing that a person is shown.

use itertools::Itertools;
use querent_labelling::Universe;
use querent_ontology::{ClassId, Concept, Entity, Names, Node, Role, Thing};
use querent_wording::scene::{Relation, Sketch};

use super::captions::Captions;

/// At a glance: the classes of the thing, and of a neighbour, beside those at stake.
const OWN_CLASSES: usize = 3;
const NEIGHBOURS_CLASSES: usize = 1;
/// At a glance: the roles of the thing, and the neighbours by one role. Further out it is one.
const ROLES: usize = 4;
const NEIGHBOURS: usize = 3;
/// On request: the most of anything.
const MOST: usize = 40;

pub struct Sketcher<'a> {
    pub universe: &'a Universe,
    pub names: &'a Names,
    pub captions: &'a Captions,
    /// The thing that is asked about.
    pub subject: Thing,
}

impl Sketcher<'_> {
    /// What the `concepts` say about `node`, on top of its most telling classes. With no concepts, a few of
    /// its facts.
    pub fn brief(&self, node: Node, concepts: &[Concept]) -> Sketch {
        let mut sketch = self.about(node, &concepts.iter().collect_vec(), 0);
        if sketch.relations.is_empty() && sketch.values.is_empty() {
            let roles = self.roles(node).into_iter().take(ROLES);
            sketch.relations = roles.map(|role| self.plain_relation(node, role, 1)).collect();
            sketch.values = self.values(node, |_| true).into_iter().take(ROLES).collect();
        }
        sketch
    }

    /// Its classes, its values and its neighbours.
    pub fn whole(&self, node: Node) -> Sketch {
        let roles = self.roles(node).into_iter().take(MOST);
        Sketch {
            name: None,
            classes: self.classes(node, true, MOST, &[]),
            values: self.values(node, |_| true).into_iter().take(MOST).collect(),
            relations: roles.map(|role| self.plain_relation(node, role, MOST)).collect(),
        }
    }

    fn about(&self, node: Node, concepts: &[&Concept], depth: usize) -> Sketch {
        let parts = concepts.iter().flat_map(|concept| at_this_level(concept)).collect_vec();
        let is_tested = |property| {
            parts.iter().any(|it| matches!(it, Concept::Data(own, _) if *own == property))
        };
        let roles = parts.iter().filter_map(|part| part.role()).unique();
        let relations = roles.map(|role| self.relation(node, role, &parts, depth));
        let telling = if depth == 0 { OWN_CLASSES } else { NEIGHBOURS_CLASSES };
        Sketch {
            name: self.name(node),
            classes: self.classes(node, depth == 0, telling, &parts),
            values: self.values(node, is_tested),
            // That a neighbour lacks something says little.
            relations: relations
                .filter(|it| depth == 0 || !it.targets.is_empty())
                .take(ROLES)
                .collect(),
        }
    }

    /// The neighbours that meet the most of what `parts` ask of them.
    fn relation(&self, node: Node, role: Role, parts: &[&Concept], depth: usize) -> Relation {
        let along = parts.iter().filter(|part| part.role() == Some(role));
        let fillers = along.flat_map(|part| part.parts()).collect_vec();
        let mut targets = self.targets(node, role);
        let world = &self.universe.world;
        let met = fillers.iter().map(|filler| world.instances(filler, &targets)).collect_vec();
        targets.sort_by_key(|&target| met.iter().filter(|instances| !instances[target]).count());

        let most = if depth == 0 && self.subject.individual().is_some() { NEIGHBOURS } else { 1 };
        self.listed(role, &targets, most, |target| self.about(target, &fillers, depth + 1))
    }

    fn plain_relation(&self, node: Node, role: Role, most: usize) -> Relation {
        self.listed(role, &self.targets(node, role), most, |target| self.about(target, &[], 1))
    }

    fn listed(
        &self,
        role: Role,
        targets: &[Node],
        most: usize,
        sketch: impl Fn(Node) -> Sketch,
    ) -> Relation {
        Relation {
            role: self.called(role.id()),
            is_inverse: role.is_inverse(),
            targets: targets.iter().copied().take(most).map(sketch).collect(),
            more: targets.len().saturating_sub(most),
        }
    }

    /// Those that have names first, and then those with the most classes.
    fn targets(&self, node: Node, role: Role) -> Vec<Node> {
        let world = &self.universe.world;
        let rank = |&to: &Node| {
            (world.individual(to).is_none(), usize::MAX - world.graph.classes(to).len())
        };
        world.graph.along(node, role).iter().map(|&(_, to)| to).sorted_by_key(rank).collect()
    }

    fn roles(&self, node: Node) -> Vec<Role> {
        let roles = self.universe.world.graph.edges(node).iter().map(|&(role, _)| role).dedup();
        roles.sorted_by_key(|role| role.is_inverse()).collect()
    }

    /// So many of the rarest, and those that `parts` name.
    fn classes(
        &self,
        node: Node,
        is_subject: bool,
        telling: usize,
        parts: &[&Concept],
    ) -> Vec<String> {
        let is_itself = |class: ClassId| is_subject && self.subject == Thing::Class(class);
        let own =
            self.universe.world.graph.classes(node).iter().copied().filter(|&it| !is_itself(it));
        let ranked = own.sorted_by_key(|&class| self.universe.frequency(class)).enumerate();
        let shown = ranked
            .filter(|&(rank, class)| rank < telling || parts.contains(&&Concept::Class(class)));
        shown.map(|(_, class)| self.called(class)).collect()
    }

    fn values(
        &self,
        node: Node,
        is_wanted: impl Fn(querent_ontology::PropertyId) -> bool,
    ) -> Vec<(String, String)> {
        let wanted =
            self.universe.world.values[node].iter().filter(|(property, _)| is_wanted(*property));
        wanted
            .map(|(property, value)| (self.called(*property), value.text.to_string()))
            .unique()
            .collect()
    }

    fn name(&self, node: Node) -> Option<String> {
        let individual = self.universe.world.individual(node)?;
        (!self.names.iri(individual).starts_with("_:")).then(|| self.called(individual))
    }

    fn called(&self, entity: impl Entity) -> String {
        self.captions.of(entity)
    }
}

/// Its classes, tests and restrictions that are about the thing itself.
fn at_this_level(concept: &Concept) -> Vec<&Concept> {
    match concept {
        Concept::And(_) | Concept::Or(_) | Concept::Not(_) => {
            concept.parts().iter().flat_map(at_this_level).collect()
        }
        other => vec![other],
    }
}
