//! An oracle that wants all values to differ.

use querent_plugin::*;

struct Distinct;

impl Plugin for Distinct {
    const ABOUT: &str = "Wants all values to differ";
    type Options = NoOptions;
    fn start(_: NoOptions, _: Setup) -> Result<Self, Mistake> {
        Ok(Self)
    }
}

impl Oracle for Distinct {
    fn accepts(&self) -> Vec<Kind> {
        vec![Kind::Membership, Kind::Partial]
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        let Question::Membership(assignment) = question else { return Ok(Answer::Unknown) };
        let mut seen = std::collections::HashSet::new();
        let clash = assignment.pairs().iter().any(|(_, value)| !seen.insert(value));
        Ok(if clash { Answer::No } else { Answer::Yes })
    }
}

export!(oracle: Distinct);
