//! Answers that do not agree with the others.

use querent_acquisition::{Claims, Collapse, Fact, Learned, Problem};
use querent_model::Example;
use querent_oracle::Answer;
use serde::Serialize;

use super::build::Origin;
use super::worded;

/// Answers that no model agrees with.
#[derive(Clone, Debug, Serialize)]
pub struct Conflict {
    /// An assignment that got a "no".
    pub rejected: Example,
    /// Accepted assignments that between them violate every candidate that it violates.
    pub accepted: Vec<Example>,
    /// If there is one, `rejected` got no answer of its own, but breaks this confirmed rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The files of the known solutions among `accepted`.
    pub files: Vec<String>,
}

/// An answer that is taken for a slip.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Overruled {
    /// It was about an assignment.
    Assignment {
        /// What was asked.
        assignment: Example,
        /// What was said.
        answer: Answer,
    },
    /// It was a "yes" to a rule.
    Rule {
        /// The rule's sentence.
        rule: String,
    },
}

impl Conflict {
    /// `origins` has one for each known solution.
    pub(super) fn new(problem: &Problem, origins: &[Origin], collapse: &Collapse) -> Self {
        let Collapse { rejected, accepted, rule } = collapse;
        let example = |assignment| Example::new(&problem.vocabulary, assignment);
        let involved =
            problem.solutions.iter().zip(origins).filter(|(it, _)| accepted.contains(it));
        let files = involved.filter_map(|(_, origin)| origin.file.as_ref());
        Self {
            rejected: example(rejected),
            accepted: accepted.iter().map(example).collect(),
            rule: rule.as_ref().map(|rule| worded::text(problem, rule)),
            files: files.map(|file| file.display().to_string()).collect(),
        }
    }
}

impl Overruled {
    pub(super) fn all(problem: &Problem, learned: &Learned) -> Vec<Self> {
        let assignments = learned.overruled.iter().map(|Fact { assignment, answer }| {
            let assignment = Example::new(&problem.vocabulary, assignment);
            Self::Assignment { assignment, answer: *answer }
        });
        let rules = learned.overruled_rules.iter();
        let rules =
            rules.map(|rule| Self::Rule { rule: worded::text(problem, &Claims::from(rule)) });
        assignments.chain(rules).collect()
    }
}
