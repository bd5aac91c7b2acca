//! What a learned model does not promise, in words. These go wherever the model goes.

use querent_acquisition::{Ending, Learned, Problem, Untested};
use querent_vocabulary::Of;

/// Each a sentence, the gravest first.
pub fn all(problem: &Problem, learned: &Learned) -> Vec<String> {
    let mut caveats = reservations(learned);
    if let Some(risk) = learned.risk {
        let percent = risk * 100.0;
        caveats.push(format!("The chance that wrong answers spoiled it is about {percent:.2}%."));
    }
    if learned.ending == Ending::Complete && !learned.is_proved {
        let has_language = problem.bias.size() > 0;
        caveats.extend(
            learned
                .untested
                .iter()
                .map(|&it| format!("Not tested: {}.", untested(it, has_language))),
        );
    }
    caveats
}

/// Those that are no part of an ordinary, finished run.
pub fn reservations(learned: &Learned) -> Vec<String> {
    let mut caveats = Vec::new();
    match learned.ending {
        Ending::Complete => {}
        Ending::Halted(_) => caveats.push("The run did not finish, so constraints may be missing."),
        Ending::Collapsed(_) => caveats.push(
            "The run did not finish: no model agrees with all the answers, so constraints are missing.",
        ),
    }
    if !learned.presumed.is_empty() {
        caveats.push("Some constraints are presumed: predicted, and not confirmed.");
    }
    if !learned.uncertain.is_empty() {
        caveats.push("The teacher is unsure of some constraints, which are not enforced.");
    }
    caveats.into_iter().map(String::from).collect()
}

pub fn untested(untested: Untested, has_language: bool) -> String {
    let beyond = "further out than all that was accepted";
    match untested {
        Untested::Limits(Of::Count) => format!("Some limits on counts, {beyond}"),
        Untested::Limits(Of::Run) => format!("Some limits on how many come in a row, {beyond}"),
        Untested::Limits(Of::Sum) => format!("Some limits on totals, {beyond}"),
        Untested::Limits(Of::Distinct) => {
            format!("Some limits on how many different values there are, {beyond}")
        }
        Untested::Limits(Of::Agree) => {
            format!("Some limits on how often two rows or columns agree, {beyond}")
        }
        Untested::Relations(1) => "Some rules for just one cell".into(),
        Untested::Relations(arity) => format!("Some rules between {arity} particular cells"),
        Untested::WiderThan(size) => format!(
            "Any rule that takes more than {size} cells to see, which is the `question_size`"
        ),
        Untested::RareKinds => "The rarer kinds of rule, for which the problem is too large".into(),
        Untested::OtherKinds if has_language => {
            "Rules outside the language that no answer happened to break".into()
        }
        Untested::OtherKinds => "Rules of other kinds that no answer happened to break".into(),
    }
}
