//! Concepts for people to read: Manchester syntax and DL notation.

use itertools::Itertools;

use super::literals::{data_range, interval, literal, plain};
use crate::concept::{Concept, Role};
use crate::names::ShortNames;
use crate::value::Test;

impl ShortNames<'_> {
    /// As Protégé's editor takes it.
    pub fn manchester(&self, concept: &Concept) -> String {
        let inner = |part: &Concept| match part {
            Concept::Top | Concept::Bottom | Concept::Class(_) | Concept::Individual(_) => {
                self.manchester(part)
            }
            _ => format!("({})", self.manchester(part)),
        };
        match concept {
            Concept::Top => "owl:Thing".into(),
            Concept::Bottom => "owl:Nothing".into(),
            Concept::Class(class) => self.of(*class),
            Concept::Not(other) => format!("not {}", inner(other)),
            Concept::And(parts) => parts.iter().map(inner).join(" and "),
            Concept::Or(parts) => parts.iter().map(inner).join(" or "),
            Concept::Some(role, filler) => match **filler {
                Concept::Individual(it) => format!("{} value {}", self.role(*role), self.of(it)),
                _ => format!("{} some {}", self.role(*role), inner(filler)),
            },
            Concept::Only(role, filler) => format!("{} only {}", self.role(*role), inner(filler)),
            Concept::AtLeast(count, role, filler) => {
                format!("{} min {count} {}", self.role(*role), inner(filler))
            }
            Concept::AtMost(count, role, filler) => {
                format!("{} max {count} {}", self.role(*role), inner(filler))
            }
            Concept::Individual(individual) => format!("{{{}}}", self.of(*individual)),
            Concept::HasSelf(role) => format!("{} Self", self.role(*role)),
            Concept::Data(property, Test::Is(value)) => {
                format!("{} value {}", self.of(*property), literal(value))
            }
            Concept::Data(property, test) => {
                format!("{} some {}", self.of(*property), data_range(test))
            }
            Concept::Opaque(kind) => format!("'{kind}'"),
        }
    }

    /// In the notation of description logics.
    pub fn dl(&self, concept: &Concept) -> String {
        let inner = |part: &Concept| match part {
            Concept::And(_) | Concept::Or(_) => format!("({})", self.dl(part)),
            _ => self.dl(part),
        };
        let role = |role: &Role| self.of(role.id()) + if role.is_inverse() { "⁻" } else { "" };
        match concept {
            Concept::Top => "⊤".into(),
            Concept::Bottom => "⊥".into(),
            Concept::Not(other) => format!("¬{}", inner(other)),
            Concept::And(parts) => parts.iter().map(inner).join(" ⊓ "),
            Concept::Or(parts) => parts.iter().map(inner).join(" ⊔ "),
            Concept::Some(along, filler) => format!("∃{}.{}", role(along), inner(filler)),
            Concept::Only(along, filler) => format!("∀{}.{}", role(along), inner(filler)),
            Concept::AtLeast(count, along, filler) => {
                format!("≥{count} {}.{}", role(along), inner(filler))
            }
            Concept::AtMost(count, along, filler) => {
                format!("≤{count} {}.{}", role(along), inner(filler))
            }
            Concept::HasSelf(along) => format!("∃{}.Self", role(along)),
            Concept::Data(property, Test::Is(value)) => {
                format!("∃{}.{{{}}}", self.of(*property), plain(value))
            }
            Concept::Data(property, Test::Any) => format!("∃{}", self.of(*property)),
            Concept::Data(property, Test::Within(_, bounds)) => {
                format!("∃{}.{}", self.of(*property), interval(bounds, plain))
            }
            Concept::Data(property, test) => {
                format!("∃{}.{}", self.of(*property), data_range(test))
            }
            Concept::Class(_) | Concept::Individual(_) | Concept::Opaque(_) => {
                self.manchester(concept)
            }
        }
    }

    /// A role in Manchester syntax.
    pub fn role(&self, role: Role) -> String {
        let name = self.of(role.id());
        if role.is_inverse() { format!("inverse {name}") } else { name }
    }
}
