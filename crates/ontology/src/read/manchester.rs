//! One class expression in Manchester syntax, with names as people type them.
//!
//! horned-owl's parser knows neither labels nor local names, which is what Protégé shows.

use querent_settings::Mistake;

use super::error::too_deep;
use super::lookup::{Lookup, Name};
use crate::concept::{Concept, NESTING, Role};
use crate::names::{Names, PropertyId, XSD};
use crate::value::{Facet, Test, Value};

impl Names {
    /// The concept that `text` spells.
    pub fn parse(&self, text: &str) -> Result<Concept, Mistake> {
        check_brackets(text)?;
        let lookup = Lookup::new(self);
        let parsed = grammar::whole(text, &lookup);
        if let Some(&offset) = lookup.too_deep.get() {
            return Err(too_deep(offset));
        }
        let concept = parsed.map_err(|error| {
            Mistake::new(error.location.offset, format!("expected {}", error.expected))
        })?;
        match lookup.mistake.into_inner() {
            Some(mistake) => Err(mistake),
            None => Ok(concept),
        }
    }
}

/// The grammar recurses at each bracket.
fn check_brackets(text: &str) -> Result<(), Mistake> {
    let mut depth = 0;
    for (offset, bracket) in text.match_indices(['(', ')']) {
        depth += if bracket == "(" { 1 } else { -1 };
        if depth > NESTING as isize {
            return Err(too_deep(offset));
        }
    }
    Ok(())
}

fn typed(text: &str, datatype: &str) -> Value {
    Value::new(text, Some(&format!("{XSD}{datatype}")), None)
}

/// A data property with `min`, `max` or `exactly`, if that only asks whether there is a value.
fn counted(word: &str, count: u32, has_one: Concept) -> Option<Concept> {
    match (word, count) {
        ("min", 0) => Some(Concept::Top),
        ("min", 1) => Some(has_one),
        (_, 0) => Some(!has_one),
        _ => None,
    }
}

peg::parser! {
    grammar grammar(names: &Lookup<'_>) for str {
        pub rule whole() -> Concept = _ concept:union(0) _ { concept }

        rule union(depth: usize) -> Concept = parts:intersection(depth) ++ word("or") { Concept::or(parts) }
        rule intersection(depth: usize) -> Concept
            = parts:primary(depth) ++ (word("and") / word("that")) { Concept::and(parts) }

        rule primary(depth: usize) -> Concept
            = shallow(depth) concept:(
                word("not") other:primary(depth + 1) { !other }
                / "(" _ inner:union(depth) _ ")" { inner }
                / "{" _ members:individual() ++ (_ "," _) _ "}" { Concept::or(members) }
                / property:data_property() restricted:data_restriction(property, depth + 1) { restricted }
                / role:role() restricted:restriction(role, depth + 1) { restricted }
                / name:name() { names.class(&name) }
            ) { concept }

        rule shallow(depth: usize)
            = at:position!() {? if names.is_shallow(depth, at) { Ok(()) } else { Err("less nesting") } }

        rule restriction(role: Role, depth: usize) -> Concept
            = word("some")? word("Self") { Concept::HasSelf(role) }
            / word("some") filler:primary(depth) { Concept::some(role, filler) }
            / word("only") filler:primary(depth) { Concept::only(role, filler) }
            / word("value") filler:individual() { Concept::some(role, filler) }
            / word("min") count:count() filler:filler(depth) { Concept::at_least(count, role, filler) }
            / word("max") count:count() filler:filler(depth) { Concept::AtMost(count, role, filler.into()) }
            / word("exactly") count:count() filler:filler(depth) { Concept::exactly(count, role, filler) }

        rule filler(depth: usize) -> Concept
            = filler:(_ given:primary(depth) { given })? { filler.unwrap_or(Concept::Top) }
        rule count() -> u32 = digits:$(['0'..='9']+) {? digits.parse().or(Err("a smaller number")) }

        rule role() -> Role
            = word("inverse") name:("(" _ inner:name() _ ")" { inner } / name()) { !names.role(&name) }
            / name:name() &(quantifier()) { names.role(&name) }
        rule quantifier()
            = word("some") / word("only") / word("value")
            / word("min") / word("max") / word("exactly") / word("Self")
        rule individual() -> Concept = name:name() { names.individual(&name) }
        rule data_property() -> PropertyId
            = name:name() {? names.data_property(&name).ok_or("a name") }

        rule data_restriction(property: PropertyId, depth: usize) -> Concept
            = word("value") value:literal() { Concept::Data(property, Test::Is(value)) }
            / word("some") test:test(depth) { Concept::Data(property, test) }
            / word("only") test:test(depth) { !Concept::Data(property, Test::Not(test.into())) }
            / _ offset:position!() word:(word("min") { "min" } / word("max") { "max" } / word("exactly") { "exactly" })
              count:count() test:(_ given:test(depth) { given })? {
                counted(word, count, Concept::Data(property, test.unwrap_or(Test::Any))).unwrap_or_else(|| {
                    names.refuse(offset, "the values of a data property cannot be counted, beyond `min 1` and `max 0`");
                    Concept::Top
                })
            }

        rule tests(depth: usize) -> Test
            = any:(all:test(depth) ++ word("and") { Test::and(all) }) ++ word("or") { Test::or(any) }
        rule test(depth: usize) -> Test
            = shallow(depth) test:(
                word("not") other:test(depth + 1) { Test::Not(other.into()) }
                / "(" _ inner:tests(depth) _ ")" { inner }
                / "{" _ values:literal() ++ (_ "," _) _ "}" { Test::one_of(values) }
                / kind:name() bounds:bounds()? { names.test(&kind, bounds.unwrap_or_default()) }
            ) { test }
        rule bounds() -> Vec<(Facet, Value)> = _ "[" _ bounds:bound() ++ (_ "," _) _ "]" { bounds }
        rule bound() -> (Facet, Value) = facet:facet() _ value:literal() { (facet, value) }
        rule facet() -> Facet
            = sign:$(quiet! { ['<' | '>'] "="? {} / ['a'..='z' | 'A'..='Z']+ {} }) {?
                let facet = Facet::ALL.into_iter().find(|facet| facet.sign() == sign);
                facet.ok_or("a comparison, length, minLength, maxLength or langRange")
            }

        rule literal() -> Value
            = text:quoted('"') "^^" kind:name() { Value::new(&text, Some(&names.datatype(&kind)), None) }
            / text:quoted('"') tag:("@" tag:$(letter()+) { tag })? { Value::new(&text, None, tag) }
            / text:$("true" / "false") !letter() { typed(text, "boolean") }
            / text:$(number() exponent()?) ['f' | 'F'] { typed(text, "float") }
            / text:$(number() exponent()) { typed(text, "double") }
            / text:$(number()) { typed(text, if text.contains('.') { "decimal" } else { "integer" }) }
        rule number() = ['+' | '-']? (digits() ("." digits()?)? {} / "." digits())
        rule exponent() = quiet! { ['e' | 'E'] ['+' | '-']? digits() }
        rule digits() = ['0'..='9']+

        rule name() -> Name
            = quiet! {
                offset:position!() text:(
                    quoted('\'')
                    / "<" iri:$([^ '>']+) ">" { iri.to_owned() }
                    / !(word("and") / word("or") / word("that")) plain:$(((letter() / ":")+) ++ ".") { plain.to_owned() }
                ) { Name { offset, text } }
            } / expected!("a name")
        rule quoted(quote: char) -> String
            = quiet! { [c if c == quote] } text:("\\" c:[_] { c } / [c if c != quote])* [c if c == quote] { text.into_iter().collect() }

        rule word(wanted: &'static str)
            = _ found:$(quiet! { ((letter() / ":")+) ++ "." }) _ {? if found.eq_ignore_ascii_case(wanted) { Ok(()) } else { Err(wanted) } }
        rule letter() = quiet! { [c if c.is_alphanumeric() || c == '_' || c == '-'] }
        rule _ = quiet! { [c if c.is_whitespace()]* }
    }
}
