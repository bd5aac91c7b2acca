//! Finds a field or a value in a RON text.

use ron::value::RawValue;

use crate::mistake::Mistake;
use crate::notation::parse;
use crate::syntax::{self, Member, Node};

/// The offset in `text` of the field at a path such as `problem.language[1]`, or else of as much of that
/// path as there is. `inner` is an offset into the field's value; for a string, into its content.
///
/// ```
/// let text = r#"(names: ["ab", "cd"])"#;
/// assert_eq!(querent_settings::position_of(text, "names[1]", None), 15);
/// assert_eq!(querent_settings::position_of(text, "names[1]", Some(1)), 17);
/// ```
pub fn position_of(text: &str, path: &str, inner: Option<usize>) -> usize {
    let Ok(root) = outline(text) else { return 0 };
    match root.follow(path) {
        Lookup::Found(node) => node.position(inner),
        Lookup::MissingFrom(parent) => parent.span.start,
    }
}

pub enum Lookup<'n, 'a> {
    Found(&'n Node<'a>),
    MissingFrom(&'n Node<'a>),
}

pub fn outline(text: &str) -> Result<Node<'_>, Mistake> {
    parse::<&RawValue>(text)?;
    syntax::document(text).map_err(|error| Mistake::new(error.location.offset, "expected a value"))
}

impl<'a> Node<'a> {
    pub fn follow(&self, path: &str) -> Lookup<'_, 'a> {
        let mut node = self;
        for step in path.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
            let member = match step.parse::<usize>() {
                Ok(index) => node.members().get(index),
                Err(_) => node.field(step),
            };
            match member {
                Some(member) => node = member.value.without_some(),
                None => return Lookup::MissingFrom(node),
            }
        }
        Lookup::Found(node)
    }

    pub fn members(&self) -> &[Member<'a>] {
        self.brackets.as_ref().map_or(&[], |brackets| &brackets.members)
    }

    pub fn field(&self, name: &str) -> Option<&Member<'a>> {
        self.members().iter().find(|member| member.name.as_ref().is_some_and(|it| it.head == name))
    }

    pub fn without_some(&self) -> &Self {
        match self.members() {
            [only] if self.head == "Some" => &only.value,
            _ => self,
        }
    }

    /// The first value that is written as `ron`. `text` is what this is the outline of.
    pub fn find(&self, text: &str, ron: &str) -> Option<&Self> {
        if text[self.span.clone()] == *ron {
            return Some(self);
        }
        self.members().iter().find_map(|member| member.value.find(text, ron))
    }

    /// Where it starts, or where the byte `inner` of its value is.
    pub fn position(&self, inner: Option<usize>) -> usize {
        let Some(inner) = inner else { return self.span.start };
        let Ok(content) = parse::<String>(self.head) else { return self.span.start + inner };
        let opening = self.head.find('"').map_or(0, |quote| quote + 1);
        // An escape shifts what follows it; then the string's start has to do.
        match content.get(..inner) {
            Some(before) if self.head[opening..].starts_with(before) => {
                self.span.start + opening + inner
            }
            _ => self.span.start,
        }
    }
}
