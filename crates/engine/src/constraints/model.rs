//! Makes a model of what a run has learned.

use std::sync::Arc;

use querent_acquisition::{Claims, Ending, Learned, Problem};
use querent_config::Wish;
use querent_journal::Entry;
use querent_model::{Model, wish_statements, wishes_without};
use querent_vocabulary::Vocabulary;

use super::answered::{Answered, Said};
use super::start::Start;
use super::{caveats, wishes};

/// What a model is made with, beside what was learned.
pub struct Modeller {
    pub vocabulary: Arc<Vocabulary>,
    pub problem: Arc<Problem>,
    pub start: Arc<Start>,
}

impl Modeller {
    /// `learned` has what the start adds to it.
    pub fn at_the_end(&self, learned: &Learned, answers: &[Entry]) -> Model {
        let Self { vocabulary, problem, start } = self;
        let is_finished = learned.ending == Ending::Complete;
        let has_answers =
            !(learned.answers.is_empty() && learned.rules.is_empty() && learned.limits.is_empty());
        let bias = Some(&problem.bias);
        let taught = wishes::wishes(problem, learned, answers).into_iter();
        let mut claims = learned.confirmed.clone();
        claims.extend(&learned.presumed);
        claims.extend(&learned.uncertain);

        let mut caveats = caveats::all(problem, learned, &start.caveats);
        if !start.dropped.is_empty() {
            caveats.push("Not tested: Anything that breaks a rule that was dropped.".into());
        }
        Model {
            vocabulary: vocabulary.clone(),
            known: start.known.clone(),
            confirmed: learned.confirmed.network(vocabulary, bias),
            presumed: learned.presumed.network(vocabulary, bias),
            uncertain: learned.uncertain.network(vocabulary, bias),
            wishes: self
                .wishes(wish_statements(vocabulary, taught.map(|it| (it.ground, it.weight)))),
            is_finished,
            // What the known solutions alone suggest is enforced, since there is nothing else.
            trusts_presumed: is_finished || !has_answers,
            caveats,
            basis: Some(Arc::new(Answered::new(
                problem.clone(),
                learned.into(),
                claims,
                start.clone(),
            ))),
        }
    }

    /// While the learner is at work, and has these `claims` so far.
    pub fn meanwhile(&self, claims: Claims, said: Said) -> Model {
        let Self { vocabulary, problem, start } = self;
        let mut claims = start.kept(vocabulary, claims);
        claims.extend(&start.confirmed);
        Model {
            known: start.known.clone(),
            confirmed: claims.network(vocabulary, Some(&problem.bias)),
            wishes: self.wishes(Vec::new()),
            is_finished: false,
            basis: Some(Arc::new(Answered::new(problem.clone(), said, claims, start.clone()))),
            ..Model::new(vocabulary.clone())
        }
    }

    fn wishes(&self, taught: Vec<Wish>) -> Vec<Wish> {
        let Start { wishes, dropped, own_wishes, .. } = &*self.start;
        let mut all = [wishes.clone(), taught].concat();
        if !dropped.is_empty() {
            all = wishes_without(&self.vocabulary, &all, dropped);
        }
        [all, own_wishes.clone()].concat()
    }
}
