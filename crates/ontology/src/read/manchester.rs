//! One class expression in Manchester syntax, with names as people type them.
//!
//! horned-owl's parser knows neither labels nor local names, which is what Protégé shows.

use std::cell::OnceCell;

use querent_settings::{Mistake, unknown_name};

use super::error::too_deep;
use crate::concept::{Concept, NESTING, Role};
use crate::names::{ClassId, Entity, Finder, IndividualId, Names, PropertyId, RDFS, RoleId, XSD};
use crate::value::{Facet, Test, Value, is_numeric};

impl Names {
    /// The concept that `text` spells.
    pub fn parse(&self, text: &str) -> Result<Concept, Mistake> {
        check_brackets(text)?;
        let lookup = Lookup {
            classes: self.finder(),
            roles: self.finder(),
            properties: self.finder(),
            individuals: self.finder(),
            mistake: OnceCell::new(),
            too_deep: OnceCell::new(),
        };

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

/// Those of XML Schema, without the narrower kinds of integer.
const DATATYPES: [&str; 16] = [
    "integer",
    "decimal",
    "double",
    "float",
    "string",
    "boolean",
    "date",
    "dateTime",
    "dateTimeStamp",
    "time",
    "duration",
    "gYear",
    "anyURI",
    "token",
    "hexBinary",
    "base64Binary",
];

/// Looks up names, and keeps the first that is wrong, since a grammar can only say what it expected.
struct Lookup<'a> {
    classes: Finder<'a, ClassId>,
    roles: Finder<'a, RoleId>,
    properties: Finder<'a, PropertyId>,
    individuals: Finder<'a, IndividualId>,
    mistake: OnceCell<Mistake>,
    /// Where operators, brackets aside, first nest past the limit.
    too_deep: OnceCell<usize>,
}

/// As it was typed, but without quotes or angle brackets.
struct Name {
    offset: usize,
    text: String,
}

impl Lookup<'_> {
    /// For a name that is wrong it gives any entity, so that parsing can go on.
    fn find<E: Entity>(&self, finder: &Finder<E>, name: &Name) -> E {
        finder.find(&name.text).unwrap_or_else(|cause| {
            self.refuse(name, cause);
            E::from(0)
        })
    }

    fn class(&self, name: &Name) -> Concept {
        match &*name.text {
            "owl:Thing" => Concept::Top,
            "owl:Nothing" => Concept::Bottom,
            "Thing" if self.classes.matches("Thing").is_empty() => Concept::Top,
            _ => Concept::Class(self.find(&self.classes, name)),
        }
    }

    fn role(&self, name: &Name) -> Role {
        if self.is_data(name) {
            let cause = "this is a data property, which takes `value 3` or `some decimal[> 3]`";
            self.refuse(name, cause.into());
        }
        self.find(&self.roles, name).into()
    }

    fn data_property(&self, name: &Name) -> Option<PropertyId> {
        self.is_data(name).then(|| self.find(&self.properties, name))
    }

    fn test(&self, kind: &Name, bounds: Option<Vec<(Facet, Value)>>) -> Test {
        let iri = datatype(if kind.text == "owl:real" { "decimal" } else { &kind.text });
        if let Some(local) = iri.strip_prefix(XSD)
            && !is_numeric(&iri)
            && !DATATYPES.contains(&local)
        {
            self.refuse(kind, unknown_name("datatype", local, DATATYPES));
        }

        let Some(bounds) = bounds else { return Test::of_datatype(&iri) };
        if !is_numeric(&iri) || bounds.iter().any(|(_, bound)| bound.number().is_none()) {
            self.refuse(kind, "only numbers can have bounds, and be bounds".into());
        }
        Test::Within(iri.into(), bounds)
    }

    /// Once one place has been too deep, none is shallow, which ends the parsing.
    fn is_shallow(&self, depth: usize, offset: usize) -> bool {
        if depth > NESTING {
            self.too_deep.get_or_init(|| offset);
        }
        self.too_deep.get().is_none()
    }

    fn refuse(&self, name: &Name, cause: String) {
        self.mistake.get_or_init(|| Mistake::new(name.offset, cause));
    }

    fn is_data(&self, name: &Name) -> bool {
        self.roles.matches(&name.text).is_empty() && !self.properties.matches(&name.text).is_empty()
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

fn datatype(name: &str) -> String {
    match name.split_once(':') {
        Some(("xsd", local)) => format!("{XSD}{local}"),
        Some(("rdfs", local)) => format!("{RDFS}{local}"),
        Some(_) => name.to_owned(),
        None => format!("{XSD}{name}"),
    }
}

fn typed(text: &str, name: &str) -> Value {
    Value { text: text.into(), datatype: datatype(name).into() }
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
                / property:data_property() test:test() { Concept::Data(property, test) }
                / role:role() restricted:restriction(role, depth + 1) { restricted }
                / name:name() { names.class(&name) }
            ) { concept }

        rule shallow(depth: usize)
            = at:position!() {? if names.is_shallow(depth, at) { Ok(()) } else { Err("less nesting") } }

        rule restriction(role: Role, depth: usize) -> Concept
            = word("some") filler:primary(depth) { Concept::some(role, filler) }
            / word("only") filler:primary(depth) { Concept::only(role, filler) }
            / word("value") filler:individual() { Concept::some(role, filler) }
            / word("min") count:count() filler:filler(depth) { Concept::at_least(count, role, filler) }
            / word("max") count:count() filler:filler(depth) { Concept::AtMost(count, role, filler.into()) }
            / word("exactly") count:count() filler:filler(depth) { Concept::exactly(count, role, filler) }
            / word("Self") { Concept::HasSelf(role) }

        rule filler(depth: usize) -> Concept
            = filler:(_ given:primary(depth) { given })? { filler.unwrap_or(Concept::Top) }
        rule count() -> u32 = digits:$(['0'..='9']+) {? digits.parse().or(Err("a smaller number")) }

        rule role() -> Role
            = word("inverse") name:("(" _ inner:name() _ ")" { inner } / name()) { !names.role(&name) }
            / name:name() &(quantifier()) { names.role(&name) }
        rule quantifier()
            = word("some") / word("only") / word("value")
            / word("min") / word("max") / word("exactly") / word("Self")
        rule individual() -> Concept
            = name:name() { Concept::Individual(names.find(&names.individuals, &name)) }
        rule data_property() -> PropertyId
            = name:name() {? names.data_property(&name).ok_or("a name") }

        rule test() -> Test
            = word("value") value:literal() { Test::Is(value) }
            / word("some") kind:name() bounds:bounds()? { names.test(&kind, bounds) }
        rule bounds() -> Vec<(Facet, Value)> = _ "[" _ bounds:bound() ++ (_ "," _) _ "]" { bounds }
        rule bound() -> (Facet, Value)
            = facet:(">=" { Facet::AtLeast } / ">" { Facet::Above } / "<=" { Facet::AtMost } / "<" { Facet::Below })
              _ value:literal() { (facet, value) }
        rule literal() -> Value
            = text:quoted('"') "^^" kind:name() { typed(&text, &kind.text) }
            / text:quoted('"') tag:$("@" letter()+) { Value { text: text.into(), datatype: tag.into() } }
            / text:quoted('"') { typed(&text, "string") }
            / text:$("true" / "false") { typed(text, "boolean") }
            / text:$(['+' | '-']? ['0'..='9']+) !['.' | 'e' | 'E' | 'f'] { typed(text, "integer") }
            / text:$(['+' | '-']? ['0'..='9' | '.']+ (['e' | 'E'] ['+' | '-']? ['0'..='9']+)?) "f"? { typed(text, "decimal") }

        rule name() -> Name
            = quiet! {
                offset:position!() text:(
                    quoted('\'')
                    / "<" iri:$([^ '>']+) ">" { iri.to_owned() }
                    / !(word("and") / word("or") / word("that")) plain:$((letter() / ":")+) { plain.to_owned() }
                ) { Name { offset, text } }
            } / expected!("a name")
        rule quoted(quote: char) -> String
            = quiet! { [c if c == quote] } text:("\\" c:[_] { c } / [c if c != quote])* [c if c == quote] { text.into_iter().collect() }

        rule word(wanted: &'static str)
            = _ found:$(quiet! { (letter() / ":")+ }) _ {? if found.eq_ignore_ascii_case(wanted) { Ok(()) } else { Err(wanted) } }
        rule letter() = quiet! { [c if c.is_alphanumeric() || c == '_' || c == '-'] }
        rule _ = quiet! { [c if c.is_whitespace()]* }
    }
}
