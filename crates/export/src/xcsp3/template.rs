//! One constraint in XCSP3: a template, and the variables that go in it.

use itertools::Itertools;
use querent_vocabulary::{Binary, Expr, Unary, VarId, Vocabulary};

use crate::division::portable;
use crate::ends::Ends;

/// One use of a template.
pub struct Use {
    pub template: String,
    pub arguments: Vec<VarId>,
}

impl Use {
    /// The slots of `condition` are variable ids. `None` if it always holds.
    pub fn intension(vocabulary: &Vocabulary, condition: &Expr) -> Option<Self> {
        let ends = |slot: u32| Ends::of(vocabulary.domain(VarId(slot)).values());
        let condition = match portable(condition, &ends) {
            // A constraint needs a variable, and any will do.
            Expr::Number(0) => {
                Expr::binary(Binary::Less, Expr::Slot(0), Expr::Number(ends(0).least))
            }
            Expr::Number(_) => return None,
            other => other,
        };
        let slots = condition.slots();
        let text = prefix(&condition.over(&slots), &|slot| format!("%{slot}"));
        let template = format!("<intension> {text} </intension>");
        Some(Self { template, arguments: slots.into_iter().map(VarId).collect() })
    }
}

/// In the functional notation, with this `name` for each slot.
pub fn prefix(expr: &Expr, name: &dyn Fn(u32) -> String) -> String {
    use Binary::*;
    let prefix = |part: &Expr| prefix(part, name);
    match expr {
        Expr::Slot(slot) => name(*slot),
        Expr::Number(value) | Expr::Label(value) => value.to_string(),
        Expr::Unary(Unary::Abs, inner) => format!("abs({})", prefix(inner)),
        Expr::Unary(Unary::Negate, inner) => format!("neg({})", prefix(inner)),
        Expr::Unary(Unary::Not, inner) => format!("not({})", prefix(inner)),
        Expr::Sum(terms) if terms.len() == 1 => prefix(&terms[0]),
        Expr::Sum(terms) => format!("add({})", terms.iter().map(prefix).join(",")),
        Expr::Binary(operator, left, right) => {
            let name = match operator {
                Or => "or",
                And => "and",
                Equal => "eq",
                NotEqual => "ne",
                Less => "lt",
                AtMost => "le",
                Greater => "gt",
                AtLeast => "ge",
                Add => "add",
                Subtract => "sub",
                Multiply => "mul",
                Divide => "div",
                Remainder => "mod",
                Min => "min",
                Max => "max",
            };
            format!("{name}({},{})", prefix(left), prefix(right))
        }
    }
}
