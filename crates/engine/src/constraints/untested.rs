//! The kinds of rule that a run has not looked for, in words.

use querent_acquisition::Untested;
use querent_vocabulary::Of;

pub fn in_words(untested: Untested, has_language: bool) -> String {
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
