//! The grammar of statements.

use itertools::Itertools;

use super::operator::{Binary, Unary};
use crate::name::{continues_name, starts_name};
use crate::{Mistake, Value, limits};

/// A piece of a statement, and the offset at which it starts.
#[derive(Clone, Debug)]
pub struct Syntax {
    pub at: usize,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    Number(Value),
    Label(String),
    /// A name, with its indices if it has brackets.
    Name(String, Option<Vec<Syntax>>),
    Call(String, Vec<Syntax>),
    List(Vec<Syntax>),
    Range {
        from: Option<Box<Syntax>>,
        to: Option<Box<Syntax>>,
        inclusive: bool,
    },
    Unary(Unary, Box<Syntax>),
    Binary(Binary, Box<Syntax>, Box<Syntax>),
    /// `body for name in source, ... if filter`
    Loop {
        body: Box<Syntax>,
        binders: Vec<Binder>,
        filter: Option<Box<Syntax>>,
    },
}

/// `name in source`
#[derive(Clone, Debug)]
pub struct Binder {
    pub at: usize,
    pub name: String,
    pub source: Syntax,
}

pub fn parse(text: &str) -> Result<Syntax, Mistake> {
    check_size(text)?;
    grammar::statement(text).map_err(|error| {
        let rest = text[error.location.offset..].trim_start();
        let expected = error.expected.tokens().map(|token| token.replace('"', "`")).join(" or ");
        let message = match rest.chars().next() {
            None => format!("the expression ends too early; expected {expected}"),
            Some('=') => "unexpected `=`; write `==`, `!=`, `<=` or `>=`".to_owned(),
            Some(_) if rest.starts_with("and ") || rest.starts_with("or ") => {
                "write `&&` for \"and\", and `||` for \"or\"".to_owned()
            }
            Some(found) => format!("unexpected `{found}`; expected {expected}"),
        };
        Mistake::new(text.len() - rest.len(), message)
    })
}

/// Parsing and all that follows is recursive, so the depth is bounded first.
fn check_size(text: &str) -> Result<(), Mistake> {
    let mut depth = 0usize;
    let mut operators = 0;
    for (at, symbol) in grammar::symbols(text).unwrap_or_default() {
        match symbol {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => operators += usize::from("+-*/%!<>=&|".contains(symbol)),
        }
        let past = |limit, what| {
            Err(Mistake::new(at, format!("this is past the limit of {limit} {what}")))
        };
        if depth > limits::NESTING {
            return past(limits::NESTING, "levels of brackets");
        }
        if operators > limits::OPERATORS {
            return past(limits::OPERATORS, "operators");
        }
    }
    Ok(())
}

fn binary(operator: Binary, left: Syntax, right: Syntax) -> Syntax {
    Syntax { at: left.at, form: Form::Binary(operator, left.into(), right.into()) }
}

peg::parser! {
    grammar grammar() for str {
        pub rule statement() -> Syntax = _ statement:repeated() _ { statement }

        /// The characters outside labels, with their offsets.
        pub rule symbols() -> Vec<(usize, char)> =
            label()* found:(at:position!() symbol:[_] label()* { (at, symbol) })* { found }

        rule repeated() -> Syntax = body:item() tail:tail()? {
            let Some((binders, filter)) = tail else { return body };
            let at = body.at;
            Syntax { at, form: Form::Loop { body: body.into(), binders, filter: filter.map(Box::new) } }
        }

        rule tail() -> (Vec<Binder>, Option<Syntax>) =
            _ quiet!{word("for")} _ binders:(binder() ++ (_ ("," / quiet!{word("for")}) _))
            filter:(_ word("if") _ filter:expression() { filter })? { (binders, filter) }

        rule binder() -> Binder =
            at:position!() name:name() _ word("in") _ source:item() { Binder { at, name, source } }

        rule item() -> Syntax = at:position!() from:expression()? rest:(_ rest:range_end() { rest })? {?
            match (from, rest) {
                (from, Some((inclusive, to))) => {
                    let from = from.map(Box::new);
                    let to = to.map(Box::new);
                    Ok(Syntax { at, form: Form::Range { from, to, inclusive } })
                }
                (from, None) => from.ok_or("a value"),
            }
        }

        rule range_end() -> (bool, Option<Syntax>) =
            quiet!{".."} inclusive:quiet!{"="}? to:(_ to:expression() { to })? { (inclusive.is_some(), to) }

        rule expression() -> Syntax = precedence! {
            left:(@) operator("||") right:@ { binary(Binary::Or, left, right) }
            --
            left:(@) operator("&&") right:@ { binary(Binary::And, left, right) }
            --
            left:(@) operator("==") right:@ { binary(Binary::Equal, left, right) }
            left:(@) operator("!=") right:@ { binary(Binary::NotEqual, left, right) }
            left:(@) operator("<=") right:@ { binary(Binary::AtMost, left, right) }
            left:(@) operator(">=") right:@ { binary(Binary::AtLeast, left, right) }
            left:(@) operator("<") right:@ { binary(Binary::Less, left, right) }
            left:(@) operator(">") right:@ { binary(Binary::Greater, left, right) }
            --
            left:(@) operator("+") right:@ { binary(Binary::Add, left, right) }
            left:(@) operator("-") right:@ { binary(Binary::Subtract, left, right) }
            --
            left:(@) operator("*") right:@ { binary(Binary::Multiply, left, right) }
            left:(@) operator("/") right:@ { binary(Binary::Divide, left, right) }
            left:(@) operator("%") right:@ { binary(Binary::Remainder, left, right) }
            --
            at:position!() quiet!{"-"} _ inner:(@) { Syntax { at, form: Form::Unary(Unary::Negate, inner.into()) } }
            at:position!() quiet!{"!"} _ inner:(@) { Syntax { at, form: Form::Unary(Unary::Not, inner.into()) } }
            --
            quiet!{"("} _ inner:expression() _ ")" { inner }
            at:position!() form:atom() { Syntax { at, form } }
        }

        rule atom() -> Form =
            digits:quiet!{$(['0'..='9']+)} {? digits.parse().map(Form::Number).or(Err("a number that fits in 64 bits")) }
            / text:label() { Form::Label(text) }
            / quiet!{"["} items:items() "]" { Form::List(items) }
            / name:quiet!{name()} form:(
                _ quiet!{"("} items:items() ")" { Some(Form::Call(name.clone(), items)) }
                / _ quiet!{"["} items:items() "]" { Some(Form::Name(name.clone(), Some(items))) }
                / { None }
            ) { form.unwrap_or(Form::Name(name, None)) }
            / expected!("a value")

        rule items() -> Vec<Syntax> = _ items:(repeated() ++ (_ "," _)) _ { items }

        rule label() -> String =
            quiet!{"'"} text:quiet!{"\\" c:[_] { c } / c:[^ '\'' | '\\'] { c }}* "'" { text.into_iter().collect() }

        rule name() -> String =
            quiet!{
                !(word("for") / word("in") / word("if"))
                name:$([c if starts_name(c)] letter()*) { name.to_owned() }
            } / expected!("a name")

        rule word(text: &'static str) = #{|input, at| peg::ParseLiteral::parse_string_literal(input, at, text)} !letter() / expected!(text)
        rule operator(text: &'static str) =
            _ (#{|input, at| peg::ParseLiteral::parse_string_literal(input, at, text)} / expected!("an operator")) _
        rule letter() = [c if continues_name(c)]
        rule _ = quiet!{[c if c.is_whitespace()]*}
    }
}
