//! RON's tokens and brackets, with their positions, which serde does not pass on.
//!
//! This accepts more than RON does. It is only given what `ron` has read, which also limits the nesting.

use std::ops::Range;

/// A value in a text.
#[derive(Debug)]
pub struct Node<'a> {
    pub span: Range<usize>,
    /// All that stands before its brackets, such as a variant's name; or all of it, if it has none.
    pub head: &'a str,
    pub brackets: Option<Brackets<'a>>,
}

#[derive(Debug)]
pub struct Brackets<'a> {
    /// Where the opening one is.
    pub start: usize,
    pub members: Vec<Member<'a>>,
}

/// An item of a list, or a field.
#[derive(Debug)]
pub struct Member<'a> {
    pub name: Option<Node<'a>>,
    pub value: Node<'a>,
}

pub use grammar::{document, tokens};

peg::parser! {
    grammar grammar() for str {
        pub rule tokens() -> Vec<&'input str> = gap() all:(token() ** gap()) gap() { all }

        pub rule document() -> Node<'input> = gap() (attribute() gap())* root:node() gap() { root }

        rule attribute() = "#" gap() "!" gap() brackets()

        rule node() -> Node<'input>
            = start:position!() head:$(atom()?) gap() brackets:brackets() end:position!() {
                Node { span: start..end, head, brackets: Some(brackets) }
            }
            / start:position!() head:$(atom()) end:position!() {
                Node { span: start..end, head, brackets: None }
            }

        rule brackets() -> Brackets<'input>
            = start:position!() ['(' | '[' | '{'] gap()
              members:(member() ** (gap() "," gap())) gap() ("," gap())? [')' | ']' | '}'] {
                Brackets { start, members }
            }

        rule member() -> Member<'input>
            = first:node() second:(gap() ":" gap() value:node() { value })? {
                match second {
                    Some(value) => Member { name: Some(first), value },
                    None => Member { name: None, value: first },
                }
            }

        rule atom() = (string() / character() / [c if !c.is_whitespace() && !"()[]{},:/".contains(c)])+

        rule token() -> &'input str = $(string() / character() / word() / [_])

        rule word() = [c if c.is_alphanumeric() || c == '_']+

        rule character() = "'" ("\\" [_] / [_]) "'"

        rule string() = "\"" ("\\" [_] / [^ '"'])* "\""
            / "r" marks:$("#"*) "\"" (!closing(marks.len()) [_])* closing(marks.len())

        rule closing(marks: usize) = "\"" "#"*<{marks}>

        rule gap() = ([c if c.is_whitespace()] / "//" [^ '\n']* / comment())*

        rule comment() = "/*" (comment() / !"*/" [_])* "*/"
    }
}
