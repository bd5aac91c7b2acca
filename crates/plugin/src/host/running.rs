//! Started plugins, behind the traits that learners use. Their failures name them.

use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::std_types::{ROption, RResult, RSlice, RString, RVec};

use crate::abi::*;
use crate::{
    Answer, Assignment, Generator, Grounds, Halt, Kind, OpenAtom, Oracle, Question, Reference,
    View, Vocabulary,
};

/// An oracle plugin in a run.
pub struct RunningOracle {
    pub(super) name: String,
    pub(super) oracle: OracleBox,
    pub(super) accepts: Vec<Kind>,
}

/// A generator plugin in a run.
pub struct RunningGenerator {
    pub(super) name: String,
    pub(super) generator: GeneratorBox,
    pub(super) vocabulary: Vocabulary,
}

impl RunningOracle {
    /// Since 1.1. What the plugin has measured.
    pub fn figures(&mut self) -> Vec<(String, f64)> {
        figures(self.oracle.figures())
    }

    /// Ends the oracle. A simulated teacher tells what it had in mind.
    pub fn finish(mut self) -> Option<Reference> {
        serde_json::from_str(&self.oracle.reference().ok().into_option()?).ok()?
    }
}

impl RunningGenerator {
    /// Since 1.1. What the plugin has measured.
    pub fn figures(&mut self) -> Vec<(String, f64)> {
        figures(self.generator.figures())
    }
}

impl Oracle for RunningOracle {
    fn accepts(&self) -> Vec<Kind> {
        self.accepts.clone()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        let answer = match question {
            Question::Membership(assignment) => {
                self.oracle.ask_membership(to_pairs(assignment).as_rslice())
            }
            other => self.oracle.ask(to_json(other).as_rstr()),
        };
        named("oracle", &self.name, answer).map(Into::into)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        serde_json::from_str(&self.oracle.grounds().ok().into_option()?).ok()?
    }
}

impl Generator for RunningGenerator {
    fn delete(&mut self, open: &[OpenAtom]) -> Result<Vec<u32>, Halt> {
        let open: RVec<AbiOpenAtom> = open.iter().map(|&atom| atom.into()).collect();
        named("generator", &self.name, self.generator.delete(open.as_rslice())).map(Into::into)
    }

    fn propose(&mut self, view: &mut dyn View) -> Result<Option<Assignment>, Halt> {
        let open: RVec<AbiOpenCell> = view.open_cells().iter().map(|&cell| cell.into()).collect();
        let mut local = Local(view);
        let proposal =
            self.generator.propose(open.as_rslice(), ViewRef::from_ptr(&mut local, TD_Opaque));
        let proposal = from_proposal(named("generator", &self.name, proposal)?);
        if proposal.as_ref().is_some_and(|question| !question.suits(&self.vocabulary)) {
            return Err(failure(
                "generator",
                &self.name,
                "it proposed a variable or a value that does not exist",
            ));
        }
        Ok(proposal)
    }
}

/// Those that are finite.
fn figures(json: ROption<RString>) -> Vec<(String, f64)> {
    let all: Option<Vec<(String, Option<f64>)>> =
        json.into_option().and_then(|json| serde_json::from_str(&json).ok());
    all.into_iter().flatten().filter_map(|(name, figure)| Some((name, figure?))).collect()
}

fn named<T>(role: &str, name: &str, outcome: RResult<T, AbiHalt>) -> Result<T, Halt> {
    outcome.into_result().map_err(|halt| match halt.into() {
        Halt::Failed(cause) => failure(role, name, &cause),
        stopped => stopped,
    })
}

fn failure(role: &str, name: &str, cause: &str) -> Halt {
    Halt::Failed(format!("the {role} `{name}` failed: {cause}"))
}

struct Local<'a>(&'a mut dyn View);

impl AbiView for Local<'_> {
    fn scope(&self, target: AbiTarget) -> RVec<u32> {
        self.0.scope(target.into()).iter().map(|variable| variable.0).collect()
    }

    fn candidates(&self, target: AbiTarget) -> RString {
        to_json(&self.0.candidates(target.into()))
    }

    fn confirmed(&self) -> RString {
        to_json(&self.0.confirmed())
    }

    fn touched(&self, assignment: RSlice<'_, Pair>) -> RVec<AbiTarget> {
        self.0.touched(&from_pairs(&assignment)).into_iter().map(Into::into).collect()
    }

    fn isolate(&mut self, target: AbiTarget) -> ROption<RVec<Pair>> {
        to_proposal(self.0.isolate(target.into()))
    }

    fn search(&mut self, search: AbiSearch) -> ROption<RVec<Pair>> {
        to_proposal(self.0.search(&search.into()))
    }
}
