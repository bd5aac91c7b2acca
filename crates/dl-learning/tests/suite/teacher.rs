//! A teacher that answers by the naive reasoner, and checks each question that it gets.

use querent_ontology::{Atom, Graph};
use querent_oracle::{Answer, Grounds, Halt, Kind, Oracle, Question};
use querent_test_support::Dice;

use crate::setting::{CLASSES, ROLES, Setting};

/// A learner that asks more is taken to run in a circle.
const MAX_QUESTIONS: usize = 2000;
/// How many atoms it tries to add to a counterexample.
const PADDING: usize = 6;

/// Its counterexamples are the target, padded.
pub struct NaiveTeacher<'a> {
    /// The membership questions, in order.
    pub asked: Vec<Asked>,
    setting: &'a Setting,
    target: &'a Graph,
    dice: Dice,
    grounds: Option<Grounds>,
}

pub struct Asked {
    pub instance: Graph,
    pub is_positive: bool,
}

impl<'a> NaiveTeacher<'a> {
    pub fn new(setting: &'a Setting, target: &'a Graph) -> Self {
        let dice = Dice::new(target.size() as u64, CLASSES, ROLES);
        Self { asked: Vec::new(), setting, target, dice, grounds: None }
    }

    fn judge(&mut self, instance: Graph) -> bool {
        let chase = self.setting.chase(&instance);
        assert!(!chase.is_inconsistent, "an inconsistent question");
        let is_positive = chase.answers(self.target);
        self.asked.push(Asked { instance, is_positive });
        is_positive
    }

    fn compare(&mut self, hypothesis: Graph) -> bool {
        let setting = self.setting;
        let language = setting.background.language;
        assert!(language.contains(&hypothesis), "{hypothesis:?} is not in the language");

        let counterexample = if !setting.entails(&hypothesis, self.target) {
            hypothesis
        } else if !setting.entails(self.target, &hypothesis) {
            self.padded_target(&hypothesis)
        } else {
            return true;
        };
        self.grounds =
            Some(Grounds::Counterexample(setting.knowledge.names.spell(&counterexample)));
        false
    }

    /// `hypothesis` still misses it.
    fn padded_target(&mut self, hypothesis: &Graph) -> Graph {
        let mut instance = self.target.facts();
        for _ in 0..PADDING {
            let node = self.dice.below(instance.len());
            let other = self.dice.below(instance.len());
            let atom = if self.dice.chance(0.5) {
                Atom::Class(node, self.dice.class())
            } else {
                Atom::Edge(node, self.dice.role(), other)
            };
            let padded = instance.with([atom]);
            if !self.setting.entails(&padded, hypothesis) {
                instance = padded;
            }
        }
        instance
    }
}

impl Oracle for NaiveTeacher<'_> {
    fn accepts(&self) -> Vec<Kind> {
        vec![Kind::Membership, Kind::Equivalence]
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        assert!(self.asked.len() < MAX_QUESTIONS, "it does not end");
        let names = &self.setting.knowledge.names;
        let is_yes = match question {
            Question::Instance(instance) => self.judge(names.graph(instance).unwrap()),
            Question::Equivalence(hypothesis) => self.compare(names.graph(hypothesis).unwrap()),
            other => panic!("{other:?}"),
        };
        Ok(if is_yes { Answer::Yes } else { Answer::No })
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.grounds.take()
    }
}
