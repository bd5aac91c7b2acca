//! Learns a description-logic concept or a conjunctive query by asking questions. It knows nothing of
//! configs, processes or printing.
//!
//! The source is Funk, Jung and Lutz's tutorial "Concept Learning in Description Logics" (KR 2023).
//! Instances, concepts and queries are all [`Graph`]s. What needs no questions is on [`Background`]:
//! subsumption, cores, frontiers, products and the first hypothesis. What does is on [`Inquiry`]:
//! `minimize`, `extract` and `unfold`. [`learn`] puts them together.
//!
//! ```
//! use querent_dl_learning::*;
//! use querent_ontology::{Graph, KnowledgeBase, Signature, never_stop};
//!
//! let knowledge = KnowledgeBase::parse(
//!     "Prefix(: = <http://example.org/>) Ontology(SubClassOf(:Fish :Animal) SubClassOf(:Dog :Animal))",
//! )?;
//! let signature = Signature::of(&knowledge.names);
//! let background = Background::new(&knowledge, Language::EL, signature, None, &never_stop())?;
//! let [fish, animal] = ["Fish", "Animal"].map(|it| Graph::of(&knowledge.names.parse(it).unwrap()).unwrap());
//! assert!(background.entails(&fish, &animal));
//! assert_eq!(background.frontier(&fish), [animal]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod background;
mod draft;
mod extract;
mod first;
mod frontier;
mod inquiry;
mod language;
mod learner;
mod plan;
mod product;
mod profile;
mod sampling;
mod shrink;
mod unfold;

pub use background::Background;
pub use inquiry::{Inquiry, Trouble, Watch};
pub use language::Language;
pub use plan::Plan;
pub use profile::Profile;
use querent_ontology::Graph;
use querent_oracle::Halt;
use querent_solver::Random;
use rand::SeedableRng;
pub use sampling::{Guarantee, Population};

/// The most nodes that a hypothesis may have.
const NODES: usize = 300;

const NEEDS_EXAMPLE: &str = "the ontology has disjoint classes or other axioms that can clash, so no instance is positive \
    for every target, and learning needs one to start from. Name an individual as `example`; or give `epsilon`, to \
    look for one; or give a `signature` that cannot clash";

/// An algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Learner {
    /// Asks as little as it can.
    #[default]
    Guided,
    /// The published algorithm for membership questions.
    Frontier,
    /// The published algorithm for membership and equivalence questions.
    Product,
}

/// How to learn.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The algorithm.
    pub learner: Learner,
    /// If given, samples may stand in for equivalence questions.
    pub guarantee: Option<Guarantee>,
    /// Whether to go through frontiers of exponential size.
    pub is_exhaustive: bool,
    /// The share of the answers that may be wrong.
    pub error_rate: f64,
    /// Fixes the samples.
    pub seed: u64,
}

/// What there is to learn from, besides the ontology.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// An instance that is known to be positive.
    pub example: Option<Graph>,
    /// What samples are drawn from.
    pub population: Population,
    /// Whether the oracle takes equivalence questions.
    pub has_equivalence: bool,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// The answers prove the result, if the target is in the language.
    Converged,
    /// It rests on samples, or on answers that may be wrong.
    Probable {
        /// The chance that it is wrong, or worse than the guarantee.
        risk: f64,
        /// If it rests on samples.
        guarantee: Option<Guarantee>,
    },
    /// It ended early.
    Halted(Halt),
    /// Nothing in the language agrees with the answers.
    Collapsed(String),
}

/// What a run learned.
#[derive(Clone, Debug)]
pub struct Learned {
    /// How it ended.
    pub ending: Ending,
    /// The result, or the hypothesis so far. `None` if nothing is known, or nothing seems to be an answer.
    pub query: Option<Graph>,
    /// Whether it ended before the first hypothesis was whole. Then `query` is too general, if anything.
    pub is_fragment: bool,
    /// How many answers were taken back.
    pub overruled: usize,
}

impl Learner {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Guided, Self::Frontier, Self::Product];

    /// What configs call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Guided => "guided",
            Self::Frontier => "frontier",
            Self::Product => "product",
        }
    }
}

/// Learns the target. Where no efficient learner is known, it asks nothing, and says what would work.
pub fn learn(problem: &Problem, teacher: &mut Inquiry) -> Result<Learned, String> {
    let (background, settings) = (teacher.background, teacher.settings);
    let plan = Plan::choose(background, settings, problem.has_equivalence)?;
    if settings.guarantee.is_some() && plan != Plan::Equivalence && problem.population.size() == 0 {
        return Err(
            "`epsilon` is for sampling the knowledge base's individuals, and it has none".into()
        );
    } else if plan == Plan::Frontier
        && !problem.has_equivalence
        && settings.guarantee.is_none()
        && problem.example.is_none()
        && background.everything().is_none()
    {
        return Err(NEEDS_EXAMPLE.into());
    }
    let mut run = learner::Run {
        teacher,
        problem,
        plan,
        random: Random::seed_from_u64(settings.seed),
        rounds: 0,
    };
    let ending = loop {
        match run.learn() {
            Ok(ending) => break ending,
            Err(Trouble::Retraction) => {}
            Err(Trouble::Halt(halt)) => break Ending::Halted(halt),
            Err(Trouble::Collapse(cause)) => break Ending::Collapsed(cause),
        }
    };
    let query = teacher.so_far.take();
    let query =
        query.map(
            |query| {
                if background.model(&query).is_some() { background.core(&query) } else { query }
            },
        );
    let is_fragment =
        matches!(ending, Ending::Halted(_) | Ending::Collapsed(_)) && !teacher.has_hypothesis;
    Ok(Learned { ending, query, is_fragment, overruled: teacher.overruled })
}
