//! Gives the learner's questions their words.

use querent_acquisition::{Claims, Problem};
use querent_oracle::{Answer, Exchange, Grounds, Halt, Kind, Oracle, Quantities, Question, Rule};
use querent_wording::LimitsForm;

/// Fills in the `text` of each question on its way to `oracle`.
pub struct Worded<'a> {
    pub oracle: &'a mut dyn Oracle,
    pub problem: &'a Problem,
}

/// All that `claims` say, as one text.
pub fn text(Problem { vocabulary, bias, .. }: &Problem, claims: &Claims) -> String {
    querent_wording::sentences(vocabulary, claims.network(vocabulary, Some(bias)).grounds())
}

impl Worded<'_> {
    fn put(
        &mut self,
        question: &Question,
        put: fn(&mut dyn Oracle, &Question) -> Result<Answer, Halt>,
    ) -> Result<Answer, Halt> {
        let Problem { vocabulary, solutions, .. } = self.problem;
        let mut worded = question.clone();
        match &mut worded {
            Question::Rule(rule) => rule.text = text(self.problem, &Claims::from(&*rule)),
            Question::Bound(asked) => {
                asked.text = LimitsForm::new(vocabulary, &asked.quantities, solutions).question;
            }
            _ => {}
        }
        let answer = put(self.oracle, &worded)?;
        if let Question::Rule(Rule { text, .. }) | Question::Bound(Quantities { text, .. }) = worded
        {
            tracing::debug!("{answer:?}: {text}");
        }
        Ok(answer)
    }
}

impl Oracle for Worded<'_> {
    fn accepts(&self) -> Vec<Kind> {
        self.oracle.accepts()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        self.put(question, |oracle, question| oracle.ask(question))
    }

    fn ask_again(&mut self, question: &Question) -> Result<Answer, Halt> {
        self.put(question, |oracle, question| oracle.ask_again(question))
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.oracle.grounds()
    }

    fn withdraw(&mut self) -> Result<(), Halt> {
        self.oracle.withdraw()
    }

    fn earlier(&self) -> Vec<Exchange> {
        self.oracle.earlier()
    }
}
