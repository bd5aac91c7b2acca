//! The ontology that learner and teacher agree on, and what it says about instances and queries.

use std::cell::RefCell;

use itertools::Itertools;
use querent_ontology::*;

use crate::language::Language;
use crate::profile::{Features, Profile};
use crate::reasoning::Reasoning;
use crate::terminology::Terminology;

/// The most characters of an instance in a message: three lines or so.
const MAX_QUOTED: usize = 240;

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
    reasoning: RefCell<Reasoning>,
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
        let terminology = Terminology::of(knowledge, language, only, &mut Poller::new(stop))?;
        let reasoner = Reasoner::around(&terminology.knowledge, &[], stop)?;

        // Queries are matched in the unravelled model, where only a chain cannot lead back.
        let mut incomplete = reasoner.incomplete().clone();
        if !terminology.features.chains {
            incomplete.0.remove(INVERSES);
        }
        Ok(Self {
            names: knowledge.names.clone(),
            language,
            signature,
            incomplete,
            features: terminology.features,
            reasoning: Reasoning::new(reasoner).into(),
        })
    }

    /// From now on, all reasoning ends soon after `stop`. Nothing is then found to follow, or to
    /// have a model; so ask [`Self::is_stopped`] before relying on that.
    pub fn heed(&self, stop: &Stop) {
        self.reasoning.borrow_mut().heed(stop);
    }

    /// Whether reasoning was cut short since the last [`Self::heed`].
    pub fn is_stopped(&self) -> bool {
        self.reasoning.borrow().is_stopped()
    }

    /// Whether the root of `instance` is an answer to `query`. As concepts are instances too, this
    /// is also subsumption: whether the first is below the second.
    pub fn entails(&self, instance: &Graph, query: &Graph) -> bool {
        self.reasoning.borrow_mut().entails(instance, query) == Ok(true)
    }

    /// The compact universal model of `instance`, whose nodes keep their numbers. `None` if it is
    /// inconsistent.
    pub fn model(&self, instance: &Graph) -> Option<CanonicalModel> {
        self.reasoning.borrow_mut().model_of(instance).ok()?
    }

    pub(crate) fn is_consistent(&self, instance: &Graph) -> bool {
        self.model(instance).is_some()
    }

    pub(crate) fn universal(&self, instance: &Graph) -> Option<Universal> {
        let model = self.model(instance)?;
        Some(self.reasoning.borrow().reasoner().unravel(model))
    }

    /// With every class that its nodes are entailed to have.
    pub(crate) fn saturated(&self, instance: &Graph) -> Graph {
        let Some(model) = self.model(instance) else { return instance.clone() };
        let entailed = instance.nodes().flat_map(|node| {
            model.graph.classes(node).iter().map(move |&class| Atom::Class(node, class))
        });
        instance.with(entailed)
    }

    pub(crate) fn roles_above(&self, role: Role) -> Vec<Role> {
        self.reasoning.borrow().reasoner().roles_above(role).collect()
    }

    pub(crate) fn classes_above(&self, class: ClassId) -> Vec<ClassId> {
        self.reasoning.borrow_mut().classes_above(class).ok().flatten().unwrap_or(vec![class])
    }

    pub(crate) fn is_satisfiable(&self, class: ClassId) -> bool {
        matches!(self.reasoning.borrow_mut().classes_above(class), Ok(Some(_)))
    }

    /// Whether we made `class` up for a domain, so that the teacher does not know it.
    pub(crate) fn is_auxiliary(&self, class: ClassId) -> bool {
        class.index() >= self.names.count::<ClassId>()
    }

    /// Whether the target and the ontology both look along edges only, and never back.
    pub(crate) fn is_forward(&self) -> bool {
        self.language == Language::EL && !self.features.inverses
    }

    /// With each edge in the directions in which the target or the ontology can look along it.
    pub(crate) fn walkable(&self, instance: &Graph) -> Graph {
        if self.is_forward() { instance.facts() } else { instance.mirrored() }
    }

    /// The facts that can matter at the root.
    pub(crate) fn relevant(&self, instance: &Graph) -> Graph {
        if self.is_forward() { instance.facts().from_root(ROOT) } else { instance.connected() }
    }

    /// For a message: in quotes, and cut off if it is long.
    pub(crate) fn quoted(&self, graph: &Graph) -> String {
        let text = self.text(graph);
        match text.char_indices().nth(MAX_QUOTED) {
            Some((end, _)) => format!("`{}...`", &text[..end]),
            None => format!("`{text}`"),
        }
    }

    /// For the log.
    pub(crate) fn text(&self, graph: &Graph) -> String {
        let names = ShortNames::new(&self.names);
        if let Some(tree) = graph.tree() {
            return names.manchester(&tree.concept(ROOT));
        }
        let spell = |atom| match atom {
            Atom::Class(node, class) => format!("{}(x{node})", names.of(class)),
            Atom::Edge(from, role, to) => format!("{}(x{from}, x{to})", names.role(role)),
        };
        graph.atoms().map(spell).join(", ")
    }
}
