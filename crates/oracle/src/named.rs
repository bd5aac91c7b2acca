//! Questions as programs and journals see them: with names and labels in place of numbers.

use querent_vocabulary::Vocabulary;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::Question;

impl Question {
    /// Serialises as a map, whose `ask` is `membership`, `rule`, `bound` or `equivalence`.
    pub fn named<'a>(&'a self, vocabulary: &'a Vocabulary) -> impl Serialize + 'a {
        Named(self, vocabulary)
    }
}

struct Named<'a>(&'a Question, &'a Vocabulary);

impl Serialize for Named<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self(question, vocabulary), mut map) = (self, serializer.serialize_map(None)?);
        let kind = match question {
            Question::Membership(_) | Question::Instance(_) => "membership",
            Question::Rule(_) => "rule",
            Question::Bound(_) => "bound",
            Question::Equivalence(_) => "equivalence",
        };
        map.serialize_entry("ask", kind)?;
        match question {
            Question::Membership(assignment) => {
                map.serialize_entry("assignment", &assignment.named(vocabulary))
            }
            Question::Instance(instance) => map.serialize_entry("instance", instance),
            Question::Equivalence(hypothesis) => map.serialize_entry("hypothesis", hypothesis),
            Question::Rule(rule) => {
                let constraints: Vec<_> =
                    rule.constraints.iter().map(|it| it.named(vocabulary)).collect();
                map.serialize_entry("text", &rule.text)
                    .and_then(|()| map.serialize_entry("constraints", &constraints))
            }
            Question::Bound(asked) => {
                let named: Vec<_> =
                    asked.quantities.iter().map(|it| it.named(vocabulary)).collect();
                map.serialize_entry("text", &asked.text)?;
                map.serialize_entry("quantities", &named)
            }
        }?;
        map.end()
    }
}
