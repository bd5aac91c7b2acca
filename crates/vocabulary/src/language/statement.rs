//! Reads a whole statement, or a relation of the language.

use itertools::Itertools;
use querent_settings::unknown_name;

use super::expand::{Expander, mistake};
use super::expr::Expr;
use super::operator::Binary;
use super::syntax::{self, Binder, Form, Syntax};
use super::types::check_condition;
use crate::stop::{Poller, Unfinished, to_the_end};
use crate::{Ground, Mistake, Scope, VarId, Vocabulary, limits};

const LETTERS: [&str; limits::ARITY] = ["a", "b", "c", "d"];

/// An entry of the language.
pub struct ParsedRelation {
    /// As written, without the narrowing.
    pub text: String,
    /// Over the slots `0..arity`.
    pub expr: Expr,
    /// For each slot, the variables that it is narrowed to.
    pub narrowed: Vec<Option<Vec<VarId>>>,
}

/// The constraints that `text` stands for.
pub fn statement(
    vocabulary: &Vocabulary,
    text: &str,
    poller: &Poller,
) -> Result<Vec<Ground>, Unfinished<Mistake>> {
    let syntax = syntax::parse(text).map_err(Unfinished::Refused)?;
    grounds(vocabulary, &syntax, poller)
}

/// For each quantity that `text` lists, the constraint that it is at most 0.
pub fn quantities(
    vocabulary: &Vocabulary,
    text: &str,
    poller: &Poller,
) -> Result<Vec<Ground>, Unfinished<Mistake>> {
    fn limited(syntax: Syntax) -> Syntax {
        let at = syntax.at;
        let form = match syntax.form {
            Form::List(items) => Form::List(items.into_iter().map(limited).collect()),
            Form::Loop { body, binders, filter } => {
                Form::Loop { body: limited(*body).into(), binders, filter }
            }
            _ => Form::Binary(
                Binary::AtMost,
                syntax.into(),
                Syntax { at, form: Form::Number(0) }.into(),
            ),
        };
        Syntax { at, form }
    }
    grounds(vocabulary, &limited(syntax::parse(text).map_err(Unfinished::Refused)?), poller)
}

fn grounds(
    vocabulary: &Vocabulary,
    syntax: &Syntax,
    poller: &Poller,
) -> Result<Vec<Ground>, Unfinished<Mistake>> {
    let mut grounds = Vec::new();
    Expander::new(vocabulary, poller).constraints(syntax, &mut grounds)?;
    if grounds.is_empty() {
        let cause = "this stands for no constraint at all; check its ranges and slices";
        return Err(mistake(syntax.at, cause));
    }
    for ground in &grounds {
        poller.poll(1)?;
        if let Ground::Condition(condition) = ground {
            check_condition(condition, &|slot| vocabulary.domain(VarId(slot)))
                .map_err(|cause| mistake(syntax.at, cause))?;
        }
    }
    Ok(grounds)
}

/// Reads `a < b`, or `a < b for a in start, b in end`.
pub fn relation(
    vocabulary: &Vocabulary,
    text: &str,
    poller: &Poller,
) -> Result<ParsedRelation, Unfinished<Mistake>> {
    let syntax = syntax::parse(text).map_err(Unfinished::Refused)?;
    let (body, binders) = body_and_narrowing(&syntax)?;
    let expr = Expander::of_letters(vocabulary, &LETTERS, poller).one(body)?;
    let letters = expr.slots().into_iter().sorted().collect_vec();
    if letters.is_empty() {
        return Err(mistake(body.at, "a relation needs one of the letters a, b, c and d"));
    }

    let names = letters.iter().map(|&letter| LETTERS[letter as usize]);
    let mut narrowed = vec![None; letters.len()];
    for Binder { at, name, source } in binders {
        let Some(slot) = names.clone().position(|letter| letter == name) else {
            return Err(mistake(*at, unknown_name("letter", name, names)));
        };
        narrowed[slot] = Some(Expander::new(vocabulary, poller).variables(source)?);
    }

    let text = match binders.first() {
        Some(first) => text[..first.at].trim_end().trim_end_matches("for"),
        None => text,
    };
    Ok(ParsedRelation { text: text.trim().to_owned(), expr: expr.over(&letters), narrowed })
}

impl Expr {
    /// A relation such as `a < b`, on variables in the order of its letters.
    pub fn of_relation(
        vocabulary: &Vocabulary,
        relation: &str,
        scope: Scope,
    ) -> Result<Self, Mistake> {
        let expr =
            to_the_end(|stop| self::relation(vocabulary, relation, &Poller::new(stop)))?.expr;
        if expr.slots().len() != scope.len() {
            let cause = format!("`{relation}` is not on {} variables", scope.len());
            return Err(Mistake::new(0, cause));
        }
        let condition = expr.rename(&|slot| scope[slot as usize].0);
        check_condition(&condition, &|slot| vocabulary.domain(VarId(slot)))
            .map_err(|cause| Mistake::new(0, cause))?;
        Ok(condition)
    }
}

fn body_and_narrowing(relation: &Syntax) -> Result<(&Syntax, &[Binder]), Unfinished<Mistake>> {
    match &relation.form {
        Form::Loop { filter: Some(filter), .. } => {
            Err(mistake(filter.at, "a relation takes no `if`; use `candidates`"))
        }
        Form::Loop { body, binders, .. } => Ok((body, binders)),
        _ => Ok((relation, &[])),
    }
}
