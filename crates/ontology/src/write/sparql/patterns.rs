//! The graph pattern of a concept.
//!
//! Each group binds its own variables, and negation is `MINUS`. So no subquery depends on what is
//! around it, which stores do not agree on.

use super::steps::Steps;
use super::text::{ANSWER, Lines, NOTHING, group, union};
use crate::concept::{Concept, Role};
use crate::names::Among;

pub struct Patterns<'a> {
    steps: Steps<'a>,
}

/// A variable, and the role that leads to it. None leads to the answer.
#[derive(Clone, Copy)]
struct Place<'a> {
    variable: &'a str,
    role: Option<Role>,
}

impl<'a> Patterns<'a> {
    pub fn new(steps: Steps<'a>) -> Self {
        Self { steps }
    }

    /// Binds the answer to each member.
    pub fn members(mut self, concept: &Concept) -> Lines {
        let mut lines = self.alone(concept, Place { variable: ANSWER, role: None });
        if self.steps.among == Among::Classes {
            lines.push(format!(
                "FILTER(isIRI({ANSWER}) && {ANSWER} NOT IN (owl:Thing, owl:Nothing))"
            ));
        }
        lines
    }

    /// A pattern that binds the variable by itself.
    fn alone(&mut self, concept: &Concept, place: Place) -> Lines {
        let (mut lines, subtracted) = self.conjuncts(concept, place);
        if lines.is_empty() {
            lines = match place.role {
                Some(role) => self.steps.targets(role, place.variable),
                None => self.steps.everything(place.variable),
            };
        }
        [lines, subtracted].concat()
    }

    /// The lines that bind the variable, and those that take solutions away afterwards.
    fn conjuncts(&mut self, concept: &Concept, place: Place) -> (Lines, Lines) {
        let mut binding = Vec::new();
        let mut subtracted = Vec::new();
        for conjunct in concept.conjuncts() {
            match denied(conjunct) {
                Some(denied) => {
                    subtracted.extend(group("MINUS {", self.alone(&denied, place), "}"))
                }
                None => binding.extend(self.positive(conjunct, place)),
            }
        }
        (binding, subtracted)
    }

    /// No lines, if it holds of everything.
    fn positive(&mut self, concept: &Concept, place: Place) -> Lines {
        let variable = place.variable;
        match concept {
            Concept::Top | Concept::AtLeast(0, ..) => Vec::new(),
            Concept::Class(class) => self.steps.class(variable, *class),
            Concept::Individual(individual) => self.steps.individual(variable, *individual),
            Concept::Data(property, test) => self.steps.value(variable, *property, test),
            Concept::HasSelf(role) => self.steps.link(variable, *role, variable),
            Concept::Or(parts) => union(parts.iter().map(|part| self.alone(part, place)).collect()),
            Concept::Some(role, filler) => self.some(variable, *role, filler),
            Concept::AtLeast(count, role, filler) => {
                let (successor, mut body) = self.successors(variable, *role, filler);
                body.extend(self.steps.without_synonyms(&successor));
                let open = format!("{{ SELECT {variable} WHERE {{");
                let enough = format!("COUNT(DISTINCT {successor}) >= {count}");
                group(&open, body, &format!("}} GROUP BY {variable} HAVING ({enough}) }}"))
            }
            _ => vec![NOTHING.into()],
        }
    }

    fn some(&mut self, variable: &str, role: Role, filler: &Concept) -> Lines {
        if self.steps.among == Among::Individuals {
            let (_, lines) = self.successors(variable, role, filler);
            return lines;
        }
        let successor = self.steps.fresh("x");
        let fillers = self.alone(filler, Place { variable: &successor, role: Some(role) });
        self.steps.classes_leading_to(variable, role, &successor, fillers)
    }

    /// A new variable, and a pattern that binds it to the successors that are in `filler`.
    fn successors(&mut self, variable: &str, role: Role, filler: &Concept) -> (String, Lines) {
        let successor = self.steps.fresh("x");
        let link = self.steps.link(variable, role, &successor);
        let place = Place { variable: &successor, role: Some(role) };
        let (binding, subtracted) = self.conjuncts(filler, place);
        (successor, [link, binding, subtracted].concat())
    }
}

/// The complement of a concept that holds by what is absent.
fn denied(concept: &Concept) -> Option<Concept> {
    match concept {
        Concept::Not(other) => Some((**other).clone()),
        Concept::Only(role, filler) => Some(Concept::some(*role, !(**filler).clone())),
        Concept::AtMost(count, role, filler) => {
            Some(Concept::at_least(count.saturating_add(1), *role, (**filler).clone()))
        }
        _ => None,
    }
}
