//! What is expected of an oracle.

use querent_oracle::{Answer, Exchange, Grounds, Halt, Kind, Oracle, Question};
use querent_plugin::host::RunningOracle;
use querent_vocabulary::Vocabulary;

use super::Finding;
use crate::Error;
use crate::dialogue::{CONTRADICTORY, Dialogue};
use crate::session::Session;

/// So many of a run's questions are asked again, whole and in parts.
const SAMPLE: usize = 200;

/// Keeps what an oracle says.
pub struct Recorded<O> {
    pub oracle: O,
    pub exchanges: Vec<Exchange>,
    pub halt: Option<Halt>,
}

pub fn examine(session: &Session, dialogue: &impl Dialogue) -> Result<Vec<Finding>, Error> {
    let (subject, vocabulary) = (dialogue.subject(), dialogue.subject().vocabulary);
    let run = || {
        let mut oracle = Recorded::start(session, dialogue)?;
        let (mut generator, _) = session.generator(dialogue.default_generator(), subject)?;
        let learned = dialogue.learn(session, &mut oracle, &mut generator, None)?;
        Ok::<_, Error>((oracle, dialogue.outcome(&learned).map(|(ending, _)| ending)))
    };
    let ((mut first, ending), (second, _)) = (run()?, run()?);
    let sample = &first.exchanges[..first.exchanges.len().min(SAMPLE)];
    let never_knows = first.exchanges.iter().all(|it| it.answer == Answer::Unknown);
    let findings = [
        (
            "It answers every question",
            first
                .halt
                .as_ref()
                .map(Halt::to_string)
                .or(never_knows.then(|| "it never said yes or no".into())),
        ),
        (
            "The same seed gives the same answers",
            difference(&first.exchanges, &second.exchanges, vocabulary),
        ),
        (
            "A question that is repeated gets the same answer",
            repeated(&mut first.oracle, sample, vocabulary),
        ),
        (
            "No part of an accepted assignment is rejected",
            parts(&mut first.oracle, sample, vocabulary),
        ),
        (
            "A model agrees with its answers",
            (ending == Some(CONTRADICTORY))
                .then(|| "the run collapsed; `querent run` shows the conflict".into()),
        ),
    ];
    Ok(findings.map(|(expectation, breach)| Finding { expectation, breach }).into())
}

/// Where two runs part.
pub fn difference(
    first: &[Exchange],
    second: &[Exchange],
    vocabulary: &Vocabulary,
) -> Option<String> {
    let at = (0..first.len().max(second.len())).find(|&at| first.get(at) != second.get(at))?;
    let said = |it: &Exchange| format!("{:?} to {}", it.answer, shown(&it.question, vocabulary));
    let (number, [one, other]) =
        (at + 1, [first, second].map(|run| run.get(at).map_or("ended".into(), said)));
    Some(format!("at question {number}, one run had {one}, and the other {other}"))
}

fn repeated(
    oracle: &mut dyn Oracle,
    sample: &[Exchange],
    vocabulary: &Vocabulary,
) -> Option<String> {
    sample.iter().find_map(|Exchange { question, answer, .. }| {
        let again = match oracle.ask(question) {
            Ok(again) => again,
            Err(halt) => return Some(halt.to_string()),
        };
        let is_opposed = again != *answer && ![again, *answer].contains(&Answer::Unknown);
        is_opposed
            .then(|| format!("{answer:?}, and then {again:?}, to {}", shown(question, vocabulary)))
    })
}

fn parts(oracle: &mut dyn Oracle, sample: &[Exchange], vocabulary: &Vocabulary) -> Option<String> {
    oracle.accepts().contains(&Kind::Partial).then_some(())?;
    sample.iter().filter(|it| it.answer == Answer::Yes).find_map(|exchange| {
        let Question::Membership(whole) = &exchange.question else { return None };
        let mut parts =
            whole.variables().take(10).map(|it| whole.without(&[it])).filter(|it| !it.is_empty());
        let part =
            parts.find(|part| oracle.ask(&Question::Membership(part.clone())) == Ok(Answer::No))?;
        Some(format!(
            "it accepted {}, and rejected {}",
            whole.show(vocabulary),
            part.show(vocabulary)
        ))
    })
}

fn shown(question: &Question, vocabulary: &Vocabulary) -> String {
    serde_json::json!(question.named(vocabulary)).to_string()
}

impl Recorded<RunningOracle> {
    /// The config's oracle, if it suits the dialogue.
    pub fn start(session: &Session, dialogue: &impl Dialogue) -> Result<Self, Error> {
        let (oracle, _) = session.oracle(dialogue.subject())?;
        dialogue
            .check_accepts(&oracle.accepts())
            .map_err(|cause| session.unsuited_oracle(cause))?;
        Ok(Self { oracle, exchanges: Vec::new(), halt: None })
    }
}

impl<O: Oracle> Oracle for Recorded<O> {
    fn accepts(&self) -> Vec<Kind> {
        self.oracle.accepts()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        let answer =
            self.oracle.ask(question).inspect_err(|halt| self.halt = Some(halt.clone()))?;
        let grounds = question.has_grounds(answer).then(|| self.oracle.grounds()).flatten();
        if matches!((question, answer, &grounds), (Question::Equivalence(_), Answer::No, None)) {
            self.halt =
                Some(Halt::Failed("it rejected a hypothesis without a counterexample".into()));
        }
        if let (Question::Bound(asked), Answer::Yes) = (question, answer) {
            self.halt = asked.limits(grounds.as_ref()).err().map(Halt::Failed).or(self.halt.take());
        }
        self.exchanges.push(Exchange { question: question.clone(), answer, grounds });
        Ok(answer)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.exchanges.last()?.grounds.clone()
    }
}
