//! Turns each kind of question into a card, and a reply into an answer.

use std::sync::Arc;

use querent_oracle::{Answer, Exchange, Grounds, Quantities, Question, Response, Revision, Wished};
use querent_vocabulary::{Assignment, Interval, VarId, Vocabulary};

use super::card::{Card, Past, Reply};
use super::changes;
use super::form::{self, Form};
use super::grids::grids;
use super::importance::Importance;
use super::picture::{Glossary, Picture};
use super::portrait::Things;

/// The history lists the values of an assignment only up to this many, which fill about three lines.
const LISTED_VALUES: usize = 24;

/// What it takes to put the questions of one problem to a person.
#[derive(Clone, Debug, Default)]
pub struct Presenter {
    /// For constraints: the variables.
    pub vocabulary: Arc<Vocabulary>,
    /// For constraints: the known solutions.
    pub past: Vec<Assignment>,
    /// What each of those is called. A name may be empty.
    pub past_names: Vec<String>,
    /// For concepts: the ontology's names.
    pub glossary: Glossary,
    /// For labels: what they are about.
    pub things: Option<Arc<dyn Things>>,
    /// Whether the person judges parts of assignments, and so can point at a wrong one.
    pub judges_parts: bool,
}

impl Presenter {
    /// `None` for a kind of question that people are not asked. `objection` is to the last reply.
    pub fn card(&self, question: &Question, objection: Option<String>) -> Option<Card> {
        Some(match question {
            Question::Membership(assignment) => self.assignment_card(assignment),
            Question::Rule(rule) => Card::Sentence {
                prompt: "Is this always a rule?",
                text: rule.text.clone(),
                can_wish: true,
            },
            Question::Bound(asked) => self.form(asked).card(objection),
            Question::Instance(instance) => Card::Instance {
                prompt: "Is that enough to make X one of the things that you mean?",
                picture: Picture::of(instance, &self.glossary),
            },
            Question::Label(iri) => Card::Thing {
                prompt: "Is this one of the things that you mean?",
                portrait: self.things.as_ref()?.portrait(iri)?,
            },
            _ => return None,
        })
    }

    /// An instance's `card`, with what has changed since the `previous` question.
    pub fn with_changes(&self, mut card: Card, previous: Option<&Question>) -> Card {
        if let (Card::Instance { picture, .. }, Some(Question::Instance(old))) =
            (&mut card, previous)
        {
            picture.changes = changes::between(&Picture::of(old, &self.glossary), picture);
        }
        card
    }

    /// What `reply` says to `question`; or an objection, which says what the person has to mend.
    pub fn read(&self, question: &Question, reply: Reply) -> Result<Response, String> {
        match (question, reply) {
            (Question::Bound(asked), Reply::Limits { common, apart }) => {
                let limits = self.form(asked).rule(common, &apart)?;
                Ok(Response { answer: Answer::Yes, grounds: Some(Grounds::Limits(limits)) })
            }
            (Question::Bound(_), Reply::Answer { answer: Answer::Yes, .. }) => self
                .read(question, Reply::Limits { common: Interval::default(), apart: Vec::new() }),
            (Question::Membership(_), Reply::Answer { answer: Answer::No, culprits }) => {
                let culprits = culprits.into_iter().map(VarId).collect();
                Ok(Response { answer: Answer::No, grounds: Some(Grounds::Culprits(culprits)) })
            }
            (_, Reply::Wish { weight, common, apart }) => {
                let limits = match question {
                    Question::Bound(asked) => self.form(asked).limits(common, &apart)?,
                    _ => Vec::new(),
                };
                let wished = Wished { weight, limits };
                question.check_wish(Answer::No, &wished)?;
                Ok(wished.into())
            }
            (_, Reply::Answer { answer, .. }) => Ok(answer.into()),
            (_, Reply::Limits { .. }) => Err("This question takes no limits.".into()),
        }
    }

    /// A question on one line, for the history.
    pub fn summary(&self, Exchange { question, grounds, .. }: &Exchange) -> String {
        match (question, grounds) {
            (Question::Membership(assignment), _) if assignment.len() > LISTED_VALUES => {
                format!("A sheet with {} cells filled in", assignment.len())
            }
            (Question::Membership(assignment), _) => {
                crate::assignment(&self.vocabulary, assignment)
            }
            (
                Question::Bound(asked),
                Some(Grounds::Limits(limits) | Grounds::Wish(Wished { limits, .. })),
            ) => form::summary(asked, limits),
            (Question::Bound(asked), _) => asked.text.clone(),
            (Question::Label(iri), _) => {
                self.things.as_ref().map_or(iri.clone(), |it| it.name(iri))
            }
            _ => match self.card(question, None) {
                Some(Card::Sentence { text, .. }) => text,
                Some(Card::Instance { picture, .. }) => picture.sentences.join(" "),
                _ => "A hypothesis".into(),
            },
        }
    }

    /// The answer with this `number`, for the history.
    pub fn past(&self, number: u64, exchange: &Exchange) -> Past {
        let mut question = self.summary(exchange);
        if let Some(wished) = exchange.wish() {
            question += &format!(" ({})", Importance::describe(wished.weight));
        }
        let marked = match (&exchange.question, &exchange.grounds) {
            (Question::Membership(all), Some(Grounds::Culprits(cells)))
                if (1..all.len()).contains(&cells.len()) =>
            {
                Some(crate::assignment(&self.vocabulary, &all.project(cells)))
            }
            _ => None,
        };
        Past {
            number,
            question,
            marked,
            answer: exchange.answer,
            is_wish: exchange.wish().is_some(),
            can_wish: exchange.question.takes_wishes(),
        }
    }

    /// Says that an answer was taken back, or changed.
    pub fn notice(&self, old: &Exchange, revision: Revision) -> String {
        let before = said(old.answer, old.grounds.as_ref());
        let question = self.summary(old);
        match revision.of(old) {
            Some(new) => {
                let now = said(new.answer, new.grounds.as_ref());
                format!("Changed \"{before}\" to \"{now}\": {question}")
            }
            None => format!("Took back \"{before}\": {question}"),
        }
    }

    /// The label that a person gives unasked to whatever they call `name`, and a notice that says so.
    /// Otherwise what to tell them.
    pub fn volunteered(&self, name: &str, belongs: bool) -> Result<(Exchange, String), String> {
        let things = self.things.as_ref().ok_or("This run does not ask for labels.")?;
        let iri = things.find(name)?;
        let (answer, verb) = if belongs { (Answer::Yes, "is") } else { (Answer::No, "is not") };
        let notice = format!("Noted: {} {verb} one of them.", things.name(&iri));
        let grounds = Some(Grounds::Volunteered);
        Ok((Exchange { question: Question::Label(iri), answer, grounds }, notice))
    }

    fn assignment_card(&self, assignment: &Assignment) -> Card {
        let prompt = if assignment.len() == self.vocabulary.len() {
            "Is this acceptable?"
        } else {
            "Is this much acceptable? Judge only what is filled in."
        };
        Card::Assignment {
            prompt,
            grids: grids(&self.vocabulary, assignment),
            can_point: assignment.len() > 1 && self.judges_parts,
        }
    }

    fn form<'a>(&'a self, asked: &'a Quantities) -> Form<'a> {
        Form::new(&self.vocabulary, asked, &self.past, &self.past_names)
    }
}

fn said(answer: Answer, grounds: Option<&Grounds>) -> String {
    if let Some(wished) = grounds.and_then(Grounds::wish) {
        return format!("only a wish ({})", Importance::describe(wished.weight));
    }
    match answer {
        Answer::Yes => "yes".into(),
        Answer::No => "no".into(),
        Answer::Unknown => "don't know".into(),
    }
}
