//! What the entities of a document stand for.

use std::borrow::Cow;

use indexmap::IndexMap;
use itertools::Itertools;
use querent_settings::Mistake;

/// The most bytes that one entity may stand for. They abbreviate namespaces.
const MAX_BYTES: usize = 1000;
/// How deep entities may lie within entities. It bounds a recursion, and so ends any circle.
const MAX_DEPTH: usize = 32;

/// `<!ENTITY name "value">`
pub struct Declaration<'a> {
    pub offset: usize,
    pub name: &'a str,
    pub value: &'a str,
}

#[derive(Default)]
pub struct Entities<'a> {
    /// By name. Only XML's own references are left in them, and their quotes are escaped.
    meanings: IndexMap<&'a str, String>,
}

type Declarations<'a> = IndexMap<&'a str, Declaration<'a>>;

impl<'a> Entities<'a> {
    /// Of two declarations of a name, the first one counts.
    pub fn new(all: Vec<Declaration<'a>>) -> Result<Self, Mistake> {
        let mut declarations = Declarations::new();
        for declaration in all {
            // These may be declared, but keep their meaning.
            if !["lt", "gt", "amp", "apos", "quot"].contains(&declaration.name) {
                declarations.entry(declaration.name).or_insert(declaration);
            }
        }

        let mut entities = Self::default();
        for declaration in declarations.values() {
            entities.define(declaration, &declarations, 0)?;
        }
        Ok(entities)
    }

    /// `text`, with each entity that is declared replaced by its meaning.
    pub fn expand<'b>(&self, text: &'b str) -> Cow<'b, str> {
        if text.contains('&') { self.parts(text).collect::<String>().into() } else { text.into() }
    }

    /// One that declares just these, in the one form that oxrdfxml reads.
    pub fn doctype(&self) -> String {
        let meanings = self.meanings.iter();
        let mut declarations =
            meanings.map(|(name, value)| format!("<!ENTITY {name} \"{value}\">"));
        format!("<!DOCTYPE RDF [{}]>", declarations.join(""))
    }

    /// Also those that it refers to, which may be declared after it.
    fn define(
        &mut self,
        &Declaration { offset, name, value }: &Declaration<'a>,
        declarations: &Declarations<'a>,
        depth: usize,
    ) -> Result<(), Mistake> {
        if self.meanings.contains_key(name) {
            return Ok(());
        }
        if depth > MAX_DEPTH {
            return Err(Mistake::new(offset, "this entity refers to itself, or lies too deep"));
        }
        if value.contains('<') {
            return Err(Mistake::new(offset, "an entity with markup in it is not read"));
        }

        for (inner, _) in value.split('&').skip(1).filter_map(|part| part.split_once(';')) {
            if let Some(inner) = declarations.get(inner) {
                self.define(inner, declarations, depth + 1)?;
            }
        }
        if self.parts(value).map(str::len).sum::<usize>() > MAX_BYTES {
            let cause = format!("this entity stands for more than {MAX_BYTES} bytes");
            return Err(Mistake::new(offset, cause));
        }
        let meaning = self.expand(value).replace('"', "&quot;").replace('\'', "&apos;");
        self.meanings.insert(name, meaning.replace('>', "&gt;"));
        Ok(())
    }

    fn parts<'b>(&'b self, text: &'b str) -> impl Iterator<Item = &'b str> {
        let mut parts = text.split('&');
        let first = parts.next();
        let others = parts.flat_map(|part| {
            if let Some((name, rest)) = part.split_once(';')
                && let Some(meaning) = self.meanings.get(name)
            {
                [meaning.as_str(), rest]
            } else {
                ["&", part]
            }
        });
        first.into_iter().chain(others)
    }
}
