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
        let (text, worded) = match question {
            Question::Rule(rule) => {
                let text = text(self.problem, &Claims::from(rule));
                (text.clone(), Question::Rule(Rule { text, ..rule.clone() }))
            }
            Question::Bound(asked) => {
                let text = LimitsForm::new(vocabulary, &asked.quantities, solutions).question;
                (text.clone(), Question::Bound(Quantities { text, ..asked.clone() }))
            }
            _ => return put(self.oracle, question),
        };
        put(self.oracle, &worded).inspect(|answer| tracing::debug!("{answer:?}: {text}"))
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
