//! The ontology that learner and teacher agree on, and what it says about instances and queries.

use std::cell::RefCell;

use itertools::Itertools;
use querent_ontology::*;
use rustc_hash::FxHashSet;

use crate::profile::{Features, simple_axioms};
use crate::{Language, Profile};

/// An ontology without its individuals, and the language and the symbols of the target.
#[derive(Debug)]
pub struct Background {
    /// The knowledge base's own.
    pub names: Names,
    /// The language of the target.
    pub language: Language,
    /// The symbols that the target may use.
    pub signature: Signature,
    /// The axioms that are not fully used.
    pub incomplete: Incomplete,
    pub(crate) features: Features,
    reasoner: RefCell<Reasoner>,
}

impl Background {
    /// With `only`, the axioms beyond that profile are left out.
    pub fn new(
        knowledge: &KnowledgeBase,
        language: Language,
        signature: Signature,
        only: Option<Profile>,
        stop: &Stop,
    ) -> Result<Self, ReasonError> {
        let mut unread = knowledge.unread.clone();
        let mut axioms = simple_axioms(&knowledge.axioms, &mut unread);
        axioms.retain(|axiom| {
            let features = Features::of(axiom);
            let has_roles = features.chains || features.role_inclusions;
            let beyond = only.filter(|profile| !profile.allows(features)).map(Profile::beyond);
            let beyond = beyond.or((only.is_some() && language.is_symmetry_free() && has_roles)
                .then_some("role inclusion or chain"));
            beyond.inspect(|kind| unread.note(kind)).is_none()
        });
        let features = axioms.iter().map(Features::of).fold(Features::default(), Features::union);
        let mut terminology =
            KnowledgeBase { names: knowledge.names.clone(), axioms, unread, ..Default::default() };
        if Profile::DLLiteHorn.allows(features) {
            name_domains(&mut terminology);
        }
        let reasoner = Reasoner::around(&terminology, &[], stop)?;
        let mut incomplete = reasoner.incomplete().clone();
        if !features.chains {
            incomplete.0.remove(INVERSES);
        }
        Ok(Self {
            names: knowledge.names.clone(),
            language,
            signature,
            incomplete,
            features,
            reasoner: reasoner.into(),
        })
    }

    /// Whether the root of `instance` is an answer to `query`. As concepts are instances too, this
    /// is also subsumption: whether the first is below the second.
    pub fn entails(&self, instance: &Graph, query: &Graph) -> bool {
        self.reasoner.borrow_mut().entails(instance, query)
    }

    /// The compact universal model of `instance`, whose nodes keep their numbers. `None` if it is
    /// inconsistent.
    pub fn model(&self, instance: &Graph) -> Option<CanonicalModel> {
        self.reasoner.borrow_mut().model_of(instance)
    }

    /// An equivalent query from which no atom can be deleted. A tree's edges lead from the root.
    pub fn core(&self, query: &Graph) -> Graph {
        let trimmed = self.trimmed(query);
        let mut core = self.without_redundant(trimmed.tree().unwrap_or(trimmed), |_| true);
        self.signature.restrict(&mut core);
        core
    }

    /// For the log.
    pub(crate) fn text(&self, graph: &Graph) -> String {
        let names = ShortNames::new(&self.names);
        let atom = |atom| match atom {
            Atom::Class(node, class) => format!("{}(x{node})", names.of(class)),
            Atom::Edge(from, role, to) => format!("{}(x{from}, x{to})", names.role(role)),
        };
        graph.tree().map_or_else(
            || graph.atoms().map(atom).join(", "),
            |tree| names.manchester(&tree.concept(ROOT)),
        )
    }

    /// Whether the target and the ontology both look along edges only, and never back.
    pub(crate) fn is_forward(&self) -> bool {
        self.language == Language::EL && !self.features.inverses
    }

    pub(crate) fn universal(&self, instance: &Graph) -> Option<Universal> {
        self.model(instance).map(|model| self.reasoner.borrow().unravel(model))
    }

    pub(crate) fn roles_above(&self, role: Role) -> Vec<Role> {
        self.reasoner.borrow().roles_above(role).collect()
    }

    pub(crate) fn classes_above(&self, class: ClassId) -> Vec<ClassId> {
        self.reasoner.borrow_mut().classes_above(&[class]).unwrap_or(vec![class])
    }

    pub(crate) fn is_satisfiable(&self, class: ClassId) -> bool {
        self.reasoner.borrow_mut().classes_above(&[class]).is_some()
    }

    /// With every class that its nodes are entailed to have.
    pub(crate) fn saturated(&self, instance: &Graph) -> Graph {
        let Some(model) = self.model(instance) else { return instance.clone() };
        let entailed = instance.nodes().flat_map(|node| {
            model.graph.classes(node).iter().map(move |&it| Atom::Class(node, it))
        });
        instance.with(entailed)
    }

    /// The facts that can matter at the root.
    pub(crate) fn relevant(&self, instance: &Graph) -> Graph {
        if self.is_forward() { instance.facts().from_root(ROOT) } else { instance.connected() }
    }

    /// The relevant facts, without those that one other fact on the same nodes implies.
    pub(crate) fn trimmed(&self, instance: &Graph) -> Graph {
        let mut instance = self.relevant(instance);
        if !self.features.inclusions {
            return instance;
        }
        let own = self.names.count::<ClassId>();
        let mut atoms = instance
            .atoms()
            .filter(|it| !matches!(it, Atom::Class(_, class) if class.index() >= own))
            .collect_vec();
        let consequences = |atom: Atom| match atom {
            Atom::Class(node, class) => {
                self.classes_above(class).into_iter().map(|it| Atom::Class(node, it)).collect_vec()
            }
            Atom::Edge(from, role, to) => {
                let forward = |it: Role| {
                    if it.is_inverse() {
                        Atom::Edge(to, !it, from)
                    } else {
                        Atom::Edge(from, it, to)
                    }
                };
                self.roles_above(role).into_iter().map(forward).collect()
            }
        };
        atoms.sort_by_cached_key(|&atom| std::cmp::Reverse(consequences(atom).len()));
        let mut implied = FxHashSet::default();
        atoms.retain(|&atom| {
            // In EL an edge has to stay, though the one back implies it.
            let is_needed = !implied.contains(&atom);
            let is_alike = |other: &Atom| match (atom, *other) {
                (Atom::Edge(from, ..), Atom::Edge(other, ..)) => {
                    from == other || self.language != Language::EL
                }
                _ => true,
            };
            implied.extend(
                is_needed.then(|| consequences(atom)).into_iter().flatten().filter(is_alike),
            );
            is_needed
        });
        instance = instance.bare().with(atoms);
        instance
    }

    /// Deletes the atoms of the kind that is `wanted`, as long as the rest implies them.
    pub(crate) fn without_redundant(&self, query: Graph, wanted: impl Fn(&Atom) -> bool) -> Graph {
        let is_tree = query.tree().is_some();
        let reached =
            |graph: &Graph| if is_tree { graph.from_root(ROOT) } else { graph.connected() };
        let mut core = query.clone();
        for atom in query.atoms().filter(wanted) {
            let smaller = core.without(atom);
            if self.entails(&reached(&smaller), &query) {
                core = smaller;
            }
        }
        let core = reached(&core);
        core.tree().unwrap_or(core)
    }
}

/// Frontiers take it that a name stands for each `∃r.⊤` that calls for successors. These names are
/// ours, and never reach the teacher.
fn name_domains(terminology: &mut KnowledgeBase) {
    let calling = terminology.axioms.iter().filter_map(|axiom| match axiom {
        Axiom::SubClass(sub @ Concept::Some(..), _) if Features::of(axiom).successors => {
            Some(sub.clone())
        }
        _ => None,
    });
    for (number, domain) in calling.unique().collect_vec().into_iter().enumerate() {
        let name = Concept::Class(terminology.names.add(&format!("_:domain{number}")));
        terminology.axioms.push(Axiom::Equivalent(vec![name, domain]));
    }
}
