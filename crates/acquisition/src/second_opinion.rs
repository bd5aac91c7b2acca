//! Has a teacher who makes slips give each rule and each limit twice.
//!
//! No question breaks the model, so nothing else would show one that forbids too much. An example
//! that breaks it can speak for only one place and one number, and the slip may be about another.
//!
//! "Only a wish" is no slip of the finger, and forbids nothing. So it is taken at once, whatever was said before.

use std::sync::Arc;

use querent_oracle::{Answer, Halt, Rule};
use querent_vocabulary::Quantity;

use crate::answers::LimitsAnswer;
use crate::inquiry::Inquiry;
use crate::slips::TWICE;

/// Limits are asked for no more often, so that a teacher who gives new ones each time is let go.
const MOST_ANSWERS: usize = 5;

/// The confirmed rules that are yet to be asked again.
pub fn rules_due<'i>(inquiry: &'i Inquiry) -> impl Iterator<Item = &'i Rule> {
    inquiry.answers.rules().iter().filter(|rule| is_due_on_rule(inquiry, rule))
}

/// The quantities of the questions about limits that are yet to be asked again.
pub fn limits_due<'i>(inquiry: &'i Inquiry) -> impl Iterator<Item = &'i [Arc<Quantity>]> {
    let asked = inquiry.answers.limits().iter().map(|given| &*given.quantities);
    asked.filter(|quantities| is_due_on_limits(inquiry, quantities))
}

/// "No such rule" alone needs none. It forbids nothing, so a probe can show that it was a slip.
pub fn is_due_on_limits(inquiry: &Inquiry, quantities: &[Arc<Quantity>]) -> bool {
    let said = inquiry.answers.on_limits(quantities);
    inquiry.doubts_statements
        && said.len() < MOST_ANSWERS
        && said.last() != Some(&None)
        && !inquiry.has_wished_limits(quantities)
        && support(said).is_some_and(|times| times < TWICE)
}

/// Whether a confirmed rule stands once it has had its second opinion. If not, it is overruled.
pub fn upholds(inquiry: &mut Inquiry, rule: &Rule) -> Result<bool, Halt> {
    while is_due_on_rule(inquiry, rule) {
        let was_tied = inquiry.answers.rule_margin(rule) == 0;
        let answer = inquiry.ask_rule(rule, true)?;
        if was_tied && answer != Answer::Yes || inquiry.is_wished_rule(rule) {
            inquiry.answers.overrule(rule);
            return Ok(false);
        }
    }
    Ok(true)
}

/// The odds that one of the rules and the limits that stand is a slip.
pub fn risk(inquiry: &Inquiry) -> f64 {
    let answers = &inquiry.answers;
    let of_rules = answers.rules().iter().map(|rule| answers.rule_margin(rule).max(1));
    let hard =
        answers.limits().iter().filter(|given| !inquiry.has_wished_limits(&given.quantities));
    let of_limits = hard.filter_map(|given| support(answers.on_limits(&given.quantities)));
    of_rules.chain(of_limits).map(|margin| inquiry.slips.odds_at(margin)).sum()
}

fn is_due_on_rule(inquiry: &Inquiry, rule: &Rule) -> bool {
    inquiry.doubts_statements
        && inquiry.answers.rule_margin(rule) < TWICE
        && inquiry.answers.on_rule(rule).last() != Some(&Answer::Unknown)
}

/// How often the latest limits were given. `None` if no answer has had a limit.
fn support(said: &[LimitsAnswer]) -> Option<u32> {
    let given = || said.iter().flatten();
    let latest = given().last()?;
    let has_limit = given().flatten().any(|limits| !limits.is_open());
    has_limit.then(|| given().filter(|&limits| limits == latest).count() as u32)
}
