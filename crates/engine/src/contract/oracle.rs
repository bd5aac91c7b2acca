//! What is expected of an oracle.

use querent_oracle::{Answer, Exchange, Kind, Oracle, Question};
use querent_vocabulary::Vocabulary;
use querent_wording::scene::Ending;

use super::trial::{Finding, Recorded, Trial};
use crate::dialogue::Asker;
use crate::error::Error;

/// So many of a run's questions are asked again, whole and in parts. This keeps a slow oracle's test short.
const SAMPLE: usize = 200;
/// Of an accepted assignment, so many variables are left out in turn; for the same reason.
const PARTS: usize = 10;

pub fn examine<A: Asker>(trial: &Trial<A>) -> Result<Vec<Finding>, Error> {
    let run = || {
        let mut oracle = trial.start_oracle()?;
        let mut generator = trial.launcher.generator(trial.asker.default_generator())?;
        let learned = trial.asker.learn(&mut oracle, generator.get(), &trial.monitor)?;
        Ok::<_, Error>((oracle, A::ending(&learned)))
    };
    let (mut first, ending) = run()?;
    let (second, _) = run()?;

    let sample = &first.exchanges[..first.exchanges.len().min(SAMPLE)];
    let collapse = "the run collapsed; `querent run` shows the conflict";
    Ok(vec![
        Finding::new("It answers every question", unanswered(&first)),
        Finding::new(
            "The same seed gives the same answers",
            trial.difference(&first.exchanges, &second.exchanges),
        ),
        Finding::new(
            "A question that is repeated gets the same answer",
            change_of_mind(trial, &mut first.oracle, sample),
        ),
        Finding::new(
            "No part of an accepted assignment is rejected",
            rejected_part(&mut first.oracle, sample, trial.vocabulary),
        ),
        Finding::new(
            "A model agrees with its answers",
            (ending == Ok(Ending::Contradictory)).then(|| collapse.into()),
        ),
    ])
}

fn unanswered(run: &Recorded) -> Option<String> {
    if let Some(halt) = &run.halt {
        return Some(halt.to_string());
    }
    let never_knows = run.exchanges.iter().all(|it| it.answer == Answer::Unknown);
    never_knows.then(|| "it never said yes or no".into())
}

fn change_of_mind(
    trial: &Trial<impl Asker>,
    oracle: &mut dyn Oracle,
    sample: &[Exchange],
) -> Option<String> {
    for Exchange { question, answer, .. } in sample {
        let again = match oracle.ask(question) {
            Ok(again) => again,
            Err(halt) => return Some(halt.to_string()),
        };
        if again != *answer && again != Answer::Unknown && *answer != Answer::Unknown {
            return Some(format!("{answer:?}, and then {again:?}, to {}", trial.show(question)));
        }
    }
    None
}

fn rejected_part(
    oracle: &mut dyn Oracle,
    sample: &[Exchange],
    vocabulary: &Vocabulary,
) -> Option<String> {
    if !oracle.accepts().contains(&Kind::Partial) {
        return None;
    }
    for exchange in sample.iter().filter(|it| it.answer == Answer::Yes) {
        let Question::Membership(whole) = &exchange.question else { continue };
        for variable in whole.variables().take(PARTS) {
            let part = whole.without(&[variable]);
            if !part.is_empty() && oracle.ask(&Question::Membership(part.clone())) == Ok(Answer::No)
            {
                let whole = whole.show(vocabulary);
                return Some(format!(
                    "it accepted {whole}, and rejected {}",
                    part.show(vocabulary)
                ));
            }
        }
    }
    None
}
