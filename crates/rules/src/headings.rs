//! Positions as a statement writes them by name.

use itertools::Itertools;
use querent_vocabulary::{Declaration, Expr, Layout, Vocabulary, calendar};

/// An axis of an array.
#[derive(Clone, Copy)]
pub struct NamedAxis<'a> {
    vocabulary: &'a Vocabulary,
    declaration: &'a Declaration,
    axis: usize,
    is_days: bool,
}

impl<'a> NamedAxis<'a> {
    pub fn new(vocabulary: &'a Vocabulary, array: usize, axis: usize) -> Self {
        let is_days = Layout::of(vocabulary, array).days.is_some_and(|days| days.axis == axis);
        Self { vocabulary, declaration: &vocabulary.arrays()[array].declaration, axis, is_days }
    }

    /// Whether a loop with this `name` is over its positions. That is so if each axis of the name is like it.
    pub fn is_called(self, name: &str) -> bool {
        let declarations = self.vocabulary.arrays().iter().map(|array| &array.declaration);
        let mut namesakes = declarations.flat_map(|other| {
            other.axes.iter().positions(move |it| it == name).map(move |axis| (other, axis))
        });
        self.declaration.axes.get(self.axis).is_some_and(|own| own == name)
            && namesakes.all(|(other, axis)| {
                other.shape[axis] == self.length() && other.headings_of(axis) == self.all_headings()
            })
    }

    /// What a loop over these ascending `positions` runs through.
    pub fn source(self, positions: &[i64]) -> Option<String> {
        let left = self.length() - positions.len();
        let is_prefix = positions.iter().copied().eq(0..positions.len() as i64);
        if left == 0 {
            Some("..".to_owned())
        } else if self.is_days && is_prefix && left < positions.len() {
            Some(format!("..-{left}"))
        } else {
            self.headings(positions)
        }
    }

    /// The headings of some `positions`, unless they are all there are. Days are left as numbers, but for a lone date.
    pub fn headings(self, positions: &[i64]) -> Option<String> {
        let heading = |&position: &i64| self.all_headings().get(position as usize);
        let headings: Vec<_> = positions.iter().map(heading).collect::<Option<_>>()?;
        match *headings {
            _ if headings.len() == self.length() && headings.len() > 1 => None,
            [only] if !self.is_days || calendar::date(only).is_some() => Some(Expr::quoted(only)),
            _ if self.is_days => None,
            _ => Some(format!("[{}]", headings.iter().map(|it| Expr::quoted(it)).join(", "))),
        }
    }

    fn length(self) -> usize {
        self.declaration.shape[self.axis]
    }

    fn all_headings(self) -> &'a [String] {
        self.declaration.headings_of(self.axis)
    }
}
