//! A broken relation: what its variables have, and what it asks of them.

use itertools::Itertools;
use querent_rules::Rule;
use querent_vocabulary::{Assignment, Binary, Expr, Ground, Network, Value, VarId, Vocabulary};

use super::demand::Demand;
use crate::english::{list, opening};
use crate::expression::{Reader, operands, verb};
use crate::roster::{self, Facts};
use crate::sheet::Sheet;
use crate::variables::variable;

/// The slots of `condition` are variables. `None` if it may still hold.
pub fn sentence(
    vocabulary: &Vocabulary,
    condition: &Expr,
    assignment: &Assignment,
    demand: Demand,
) -> Option<String> {
    if !is_broken(vocabulary, condition, assignment) {
        return None;
    }
    let slots = condition.slots();
    if slots.is_empty() {
        return Some("This can never hold".into());
    }

    let rule = Rule::of(vocabulary, &Ground::Condition(condition.clone()));
    let sheet = Sheet::new(vocabulary, &rule);
    let variables = slots.iter().copied().map(VarId).collect_vec();
    let names = variables.iter().map(|&it| variable(vocabulary, it)).collect();
    let breach = Breach {
        reader: Reader { sheet: &sheet, names },
        relation: condition.over(&slots),
        values: variables.iter().map(|&it| assignment.get(it)).collect(),
        variables,
        demand,
    };
    Some(opening(&breach.sentence()))
}

fn is_broken(vocabulary: &Vocabulary, condition: &Expr, assignment: &Assignment) -> bool {
    if let Some(truth) = value(condition, |slot| assignment.get(VarId(slot))) {
        return truth == 0;
    }
    // With blanks, a sum may be out of reach already.
    let mut network = Network::new(vocabulary);
    network.add_ground(vocabulary, Ground::Condition(condition.clone())).is_ok()
        && !network.admits(vocabulary, assignment)
}

/// `None` if one of its slots is blank.
fn value(expr: &Expr, value_of: impl Fn(u32) -> Option<Value>) -> Option<Value> {
    let filled = expr.rebuild(&|part| match part {
        Expr::Slot(slot) if let Some(value) = value_of(slot) => Expr::Number(value),
        other => other,
    });
    filled.constant()
}

struct Breach<'a> {
    reader: Reader<'a>,
    /// Its slots count the `variables`.
    relation: Expr,
    variables: Vec<VarId>,
    values: Vec<Option<Value>>,
    demand: Demand,
}

impl Breach<'_> {
    fn sentence(&self) -> String {
        let filled = self.variables.iter().zip(&self.values);
        let filled =
            filled.filter_map(|(&variable, &value)| Some((variable, value?))).collect_vec();
        let in_a_roster = roster::cells(self.reader.sheet, &filled);
        if in_a_roster.is_none()
            && let Some(sentence) = self.comparison()
        {
            return sentence;
        }

        let Facts { text, is_one_persons_pair } =
            in_a_roster.unwrap_or_else(|| self.facts(&filled));
        if is_one_persons_pair && self.is_ban() && self.demand == Demand::Rule {
            text
        } else if text.is_empty() {
            format!("Nothing can go in the blanks; {}", self.asked())
        } else {
            format!("{text}; {}", self.asked())
        }
    }

    /// What each variable is.
    fn facts(&self, filled: &[(VarId, Value)]) -> Facts {
        let vocabulary = self.vocabulary();
        let fact = |&(cell, value): &(VarId, Value)| {
            format!("{} is {}", variable(vocabulary, cell), vocabulary.show(cell, value))
        };
        Facts { text: list(filled.iter().map(fact), "and"), is_one_persons_pair: false }
    }

    fn asked(&self) -> String {
        if self.is_ban() {
            self.demand.ban().into()
        } else if let Some(labels) = self.allowed_labels() {
            self.demand.value(&labels)
        } else {
            self.demand.that(&self.reader.condition(&self.relation))
        }
    }

    /// Whether it only says that some things are not the same, or not all so at once.
    fn is_ban(&self) -> bool {
        let is_plain =
            |side: &Expr| matches!(side, Expr::Slot(_) | Expr::Number(_) | Expr::Label(_));
        let is_denial = |part: &Expr| match part {
            Expr::Binary(Binary::NotEqual, left, right) => is_plain(left) && is_plain(right),
            _ => false,
        };
        let alternatives = operands(&self.relation, Binary::Or);
        alternatives.into_iter().flat_map(|it| operands(it, Binary::And)).all(is_denial)
    }

    /// Such as "E or L", if it is about one variable with labels.
    fn allowed_labels(&self) -> Option<String> {
        let [only] = *self.variables else { return None };
        let vocabulary = self.vocabulary();
        let domain = Some(vocabulary.domain(only)).filter(|domain| domain.is_labelled())?;
        let is_allowed = |&&label: &&Value| value(&self.relation, |_| Some(label)) == Some(1);
        let allowed = domain.values().iter().filter(is_allowed);
        let labels = list(allowed.map(|&label| vocabulary.show(only, label)), "or");
        (!labels.is_empty()).then_some(labels)
    }

    /// What the two sides come to, if it is a comparison and has no blanks.
    fn comparison(&self) -> Option<String> {
        let Expr::Binary(operator, left, right) = &self.relation else { return None };
        if !operator.is_comparison() {
            return None;
        }
        if left.slots().is_empty() {
            self.sides(right, operator.mirrored(), left)
        } else {
            self.sides(left, *operator, right)
        }
    }

    fn sides(&self, left: &Expr, operator: Binary, right: &Expr) -> Option<String> {
        let demand = self.demand;
        let first = self.reader.term(left);
        let second = self.reader.term(right);
        let found = self.shown(left)?;
        let other = self.shown(right)?;

        let is = verb(operator, right);
        Some(match (operator, right.slots().is_empty()) {
            (Binary::NotEqual, true) => format!("{first} is {found}; {}", demand.ban()),
            (Binary::NotEqual, false) => {
                format!("{first} and {second} are both {found}; {}", demand.that("they differ"))
            }
            (_, true) => {
                let relation = is.strip_prefix("is ").unwrap_or_default();
                format!(
                    "{first} is {found}; {}",
                    demand.value(format!("{relation} {other}").trim())
                )
            }
            (_, false) => {
                let claim = if operator == Binary::Equal {
                    "they are the same".into()
                } else {
                    format!("the first {is} the second")
                };
                format!("{first} is {found} and {second} is {other}; {}", demand.that(&claim))
            }
        })
    }

    /// The value of one side.
    fn shown(&self, side: &Expr) -> Option<String> {
        let value = value(side, |slot| self.values[slot as usize])?;
        Some(match side {
            Expr::Slot(slot) => self.vocabulary().show(self.variables[*slot as usize], value),
            Expr::Label(_) => self.reader.term(side),
            _ => value.to_string(),
        })
    }

    fn vocabulary(&self) -> &Vocabulary {
        self.reader.sheet.vocabulary
    }
}
