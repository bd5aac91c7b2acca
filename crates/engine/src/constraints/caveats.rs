//! What a learned model does not promise, in words. These go wherever the model goes.

use itertools::Itertools;
use querent_acquisition::{Ending, Learned, Problem, Untested};
use querent_vocabulary::Of;

/// How the sentence on the risk starts.
const RISK: &str = "The chance that wrong answers spoiled";

/// Each a sentence, the gravest first. The model adds those that its constraints show. Of an `earlier` model's,
/// only its risk still stands: this run has made its own checks.
pub fn all(problem: &Problem, learned: &Learned, earlier: &[String]) -> Vec<String> {
    let mut caveats = Vec::new();
    if matches!(learned.ending, Ending::Collapsed(_)) {
        caveats.push("No model agrees with all the answers.".to_owned());
    }
    let risks = earlier.iter().filter(|caveat| caveat.starts_with(RISK));
    caveats
        .extend(risks.map(|risk| risk.replace("spoiled it", "spoiled an earlier model")).unique());
    if let Some(risk) = learned.risk {
        let percent = risk * 100.0;
        caveats.push(format!("{RISK} it is about {percent:.2}%."));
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
