//! Finds the answers of a run that a constraint rests on.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use querent_acquisition::{Claims, Fact, Learned, Problem};
use querent_model::{Basis, FROM_EARLIER, Support};
use querent_oracle::{Answer, Exchange, Grounds, Question, Rule};
use querent_vocabulary::{Assignment, Bound, Ground, Interval, Network, Quantity};

use super::start::Start;
use super::worded;

/// The most rejected assignments that are shown. More say the same again.
const SHOWN: usize = 3;

#[derive(Debug)]
pub struct Answered {
    problem: Arc<Problem>,
    said: Said,
    claims: Claims,
    start: Arc<Start>,
    /// These two are worked out when they are first needed.
    constraints: OnceLock<Network>,
    stated: OnceLock<Vec<Stated>>,
}

/// The answers that count.
#[derive(Debug, Default)]
pub struct Said {
    answers: Vec<Fact>,
    /// Those that were confirmed.
    rules: Vec<Rule>,
    limits: Vec<(Arc<Quantity>, Interval)>,
}

impl From<&Learned> for Said {
    fn from(Learned { answers, rules, limits, .. }: &Learned) -> Self {
        Self { answers: answers.clone(), rules: rules.clone(), limits: limits.clone() }
    }
}

/// While the learner is still at work, every answer counts.
impl FromIterator<Exchange> for Said {
    fn from_iter<I: IntoIterator<Item = Exchange>>(exchanges: I) -> Self {
        let mut said = Self::default();
        for Exchange { question, answer, grounds } in exchanges {
            match (question, grounds) {
                (Question::Membership(all), Some(Grounds::Culprits(cells)))
                    if !cells.is_empty() =>
                {
                    said.answers.push(Fact { assignment: all.project(&cells), answer });
                }
                (Question::Membership(assignment), _) => {
                    said.answers.push(Fact { assignment, answer })
                }
                (Question::Rule(rule), _) if answer == Answer::Yes => said.rules.push(rule),
                (Question::Bound(asked), Some(Grounds::Limits(limits))) => {
                    said.limits.extend(asked.quantities.into_iter().zip(limits));
                }
                _ => {}
            }
        }
        said
    }
}

/// Something that the teacher said outright.
#[derive(Debug)]
struct Stated {
    text: String,
    grounds: HashSet<Ground>,
}

impl Basis for Answered {
    fn support(&self, constraint: &Ground) -> Support {
        let variables = constraint.variables();
        let touches =
            |it: &&Assignment| variables.iter().any(|&variable| it.get(variable).is_some());
        let by_size = self.answered(Answer::No).filter(touches).sorted_by_key(|it| it.len());
        let rejected = by_size
            .filter(|it| self.is_sole_reason(constraint, it))
            .take(SHOWN)
            .cloned()
            .collect_vec();

        let stated = self.stated.get_or_init(|| self.all_stated());
        let given = stated.iter().filter(|it| it.grounds.contains(constraint));
        Support {
            given: given.map(|it| it.text.clone()).unique().collect(),
            accepted: rejected.first().map(|first| self.clearing(first)).unwrap_or_default(),
            rejected,
        }
    }
}

impl Answered {
    /// `claims` are all that the model has, however sure they are.
    pub fn new(problem: Arc<Problem>, said: Said, claims: Claims, start: Arc<Start>) -> Self {
        Self { problem, said, claims, start, constraints: OnceLock::new(), stated: OnceLock::new() }
    }

    /// The rules that the teacher confirmed, the limits that they gave, and the rules of an earlier model.
    fn all_stated(&self) -> Vec<Stated> {
        let Problem { vocabulary, bias, .. } = &*self.problem;
        let mut stated = Vec::new();
        for claims in self.said.rules.iter().map(Claims::from) {
            let grounds = claims.network(vocabulary, Some(bias)).grounds().cloned().collect();
            stated.push(Stated { text: worded::text(&self.problem, &claims), grounds });
        }

        let given = self.said.limits.iter().filter(|(_, limits)| !limits.is_open());
        let given = given.map(|(quantity, limits)| {
            Ground::Bound(Bound { quantity: quantity.clone(), limits: *limits })
        });
        let earlier =
            self.start.confirmed.network(vocabulary, None).grounds().cloned().collect_vec();
        for (grounds, remark) in [(given.collect_vec(), ""), (earlier, FROM_EARLIER)] {
            for rule in querent_rules::gather(vocabulary, &grounds) {
                let text = querent_wording::sentence(vocabulary, &rule) + remark;
                stated
                    .push(Stated { text, grounds: rule.grounds(vocabulary).into_iter().collect() });
            }
        }
        stated
    }

    /// Whether `assignment` breaks `ground`, and otherwise at most relations among its variables.
    fn is_sole_reason(&self, ground: &Ground, assignment: &Assignment) -> bool {
        let Problem { vocabulary, bias, .. } = &*self.problem;
        let constraints =
            self.constraints.get_or_init(|| self.claims.network(vocabulary, Some(bias)));
        let broken = constraints.breaches(vocabulary, assignment).collect_vec();
        let is_within = |other: &Ground| {
            matches!((ground, other), (Ground::Condition(_), Ground::Condition(_)))
                && other.variables().iter().all(|variable| ground.variables().contains(variable))
        };
        broken.contains(&ground) && broken.iter().all(|&other| other == ground || is_within(other))
    }

    /// Accepted assignments that between them allow the most cells of `rejected` in the language.
    fn clearing(&self, rejected: &Assignment) -> Vec<Assignment> {
        let Problem { vocabulary, bias, solutions, .. } = &*self.problem;
        let cells = |assignment: &Assignment| bias.touched(vocabulary, assignment, |_| true);
        let variables = rejected.variables().collect_vec();
        let parts = self.answered(Answer::Yes).chain(solutions).map(|it| it.project(&variables));
        let candidates = parts.filter(|it| !it.is_empty()).map(|it| (cells(&it), it)).collect_vec();

        let mut suspects: HashSet<_> = cells(rejected).into_iter().collect();
        let mut accepted = Vec::new();
        loop {
            let gain = |cells: &[_]| cells.iter().filter(|it| suspects.contains(it)).count();
            let best = candidates.iter().max_by_key(|(cells, _)| gain(cells));
            let Some((cleared, best)) = best.filter(|(cells, _)| gain(cells) > 0) else {
                return accepted;
            };
            for cell in cleared {
                suspects.remove(cell);
            }
            accepted.push(best.clone());
        }
    }

    fn answered(&self, answer: Answer) -> impl Iterator<Item = &Assignment> {
        self.said.answers.iter().filter(move |it| it.answer == answer).map(|it| &it.assignment)
    }
}
