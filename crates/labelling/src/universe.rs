//! A world, indexed so that the whole extension of a concept is quick to find.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use querent_fitting::Language;
use querent_ontology::{ClassId, Concept, Names, Node, Role, World};
use rustc_hash::FxHashMap;

use crate::columns::Columns;

/// The things that can be labelled, in their world.
pub struct Universe {
    /// Its roots are the things.
    pub world: World,
    /// What a concept may be built from.
    pub language: Language,
    /// The roots, as a set.
    pub(crate) things: FixedBitSet,
    /// The nodes that `value` can name: beyond EL, the individuals that have an IRI.
    pub(crate) is_named: FixedBitSet,
    pub(crate) columns: Columns,
    /// Those that have edges, sorted.
    pub(crate) roles: Vec<Role>,
    /// Of each class, and of each individual that `value` can name.
    members: FxHashMap<Concept, Vec<u32>>,
    /// By the index of a role.
    arrivals: Vec<Vec<Arrivals>>,
}

/// The edges of one role that end at one node.
pub struct Arrivals {
    pub target: Node,
    pub sources: Vec<u32>,
}

impl Universe {
    /// `world` has only the symbols that a concept may use.
    pub fn new(mut world: World, names: &Names, language: Language) -> Self {
        if !language.has_inverses() {
            world.graph.retain_edges(|_, role, _| !role.is_inverse());
        }

        let mut members = FxHashMap::<_, Vec<_>>::default();
        for (node, class) in world.graph.all_classes() {
            members.entry(Concept::Class(class)).or_default().push(node as u32);
        }
        let mut sources = FxHashMap::<_, Vec<_>>::default();
        for (from, role, to) in world.graph.all_edges() {
            sources.entry((role, to)).or_default().push(from as u32);
        }
        let roles = sources.keys().map(|&(role, _)| role).sorted().dedup().collect_vec();
        let mut arrivals = Vec::new();
        arrivals.resize_with(roles.last().map_or(0, |last| last.index() + 1), Vec::new);
        for ((role, target), sources) in sources.into_iter().sorted_by_key(|&(key, _)| key) {
            arrivals[role.index()].push(Arrivals { target, sources });
        }

        let mut things = FixedBitSet::with_capacity(world.graph.len());
        things.extend(world.roots.iter().copied());
        let mut is_named = FixedBitSet::with_capacity(world.graph.len());
        for node in world.graph.nodes().filter(|_| language.has_values()) {
            if let Some(individual) =
                world.individual(node).filter(|&it| !names.iri(it).starts_with("_:"))
            {
                is_named.insert(node);
                members.entry(Concept::Individual(individual)).or_default().push(node as u32);
            }
        }
        let columns =
            if language == Language::EL { Columns::default() } else { Columns::new(&world) };
        Self { world, language, things, is_named, columns, roles, members, arrivals }
    }

    /// How many nodes have `class`.
    pub fn frequency(&self, class: ClassId) -> usize {
        self.members.get(&Concept::Class(class)).map_or(0, Vec::len)
    }

    /// The set of no nodes.
    pub(crate) fn nothing(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.world.graph.len())
    }

    pub(crate) fn arrivals(&self, role: Role) -> &[Arrivals] {
        self.arrivals.get(role.index()).map_or(&[], Vec::as_slice)
    }

    /// The extension of a concept without parts. `effort` gains the steps that it took.
    pub(crate) fn leaf(&self, leaf: &Concept, effort: &mut usize) -> FixedBitSet {
        let mut extension = self.nothing();
        match leaf {
            Concept::Top => extension.insert_range(..),
            Concept::Data(property, test) => {
                extension.extend(self.columns.passing(*property, test))
            }
            named => extension
                .extend(self.members.get(named).into_iter().flatten().map(|&it| it as Node)),
        }
        *effort += extension.count_ones(..);
        extension
    }

    /// The nodes from which `role` leads to at least `count` of `fillers`.
    pub(crate) fn at_least(
        &self,
        count: u32,
        role: Role,
        fillers: &FixedBitSet,
        effort: &mut usize,
    ) -> FixedBitSet {
        let mut extension = self.nothing();
        let mut counts = if count > 1 { vec![0u8; extension.len()] } else { Vec::new() };
        *effort += self.arrivals(role).len();
        for Arrivals { sources, .. } in self.arrivals(role).iter().filter(|it| fillers[it.target]) {
            *effort += sources.len();
            for source in sources.iter().map(|&source| source as Node) {
                if let Some(so_far) = counts.get_mut(source) {
                    *so_far = so_far.saturating_add(1);
                    if u32::from(*so_far) < count {
                        continue;
                    }
                }
                extension.insert(source);
            }
        }
        extension
    }
}
