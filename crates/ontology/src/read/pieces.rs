//! Cuts a document in functional or Manchester syntax into smaller ones. horned-owl's parse tree takes
//! a hundred times the room of the text, so a large one is parsed a piece at a time.

use itertools::Itertools;

use super::dialect::words;

/// The bytes in a piece, roughly.
const SIZE: usize = 1 << 17;

/// A document in pieces, each of which starts with a statement.
pub struct Pieces<'a> {
    text: &'a str,
    /// Of each piece.
    starts: Vec<usize>,
    /// What a piece needs before it and after it, unless it is the first or the last.
    head: String,
    tail: String,
}

impl<'a> Pieces<'a> {
    pub fn functional(text: &'a str) -> Self {
        let mut words = words(text).skip_while(|word| &text[word.clone()] != "Ontology").peekable();
        let head = format!("{}Ontology(", &text[..words.peek().map_or(0, |word| word.start)]);
        let mut depth = 0;
        let ends = words.filter_map(|word| {
            let spelling = &text[word.clone()];
            depth += isize::from(spelling == "(") - isize::from(spelling == ")");
            (spelling == ")" && depth == 1).then_some(word.end)
        });
        Self::new(text, ends, head, ")".into())
    }

    /// Each piece declares all data properties and datatypes, since they decide how a restriction is read.
    pub fn manchester(text: &'a str) -> Self {
        let (mut prefixes, mut declarations, mut frames) = (None, String::new(), Vec::new());
        for (word, next) in words(text).tuple_windows() {
            let spelling = &text[word.clone()];
            let keyword = spelling.split_inclusive(':').next().unwrap_or_default();
            let is =
                |keywords: [&str; 2]| keywords.iter().any(|it| it.eq_ignore_ascii_case(keyword));
            if is(["DataProperty:", "Datatype:"]) {
                let end = if keyword == spelling { next.end } else { word.end };
                declarations.extend([&text[word.start..end], "\n"]);
            } else if spelling == "Ontology:" {
                prefixes.get_or_insert(&text[..word.start]);
            } else if prefixes.is_some() && matches!(spelling, "Class:" | "Individual:") {
                frames.push(word.start);
            }
        }
        let head = [prefixes.unwrap_or_default(), &declarations].concat();
        Self::new(text, frames.into_iter(), head, declarations)
    }

    fn new(text: &'a str, breaks: impl Iterator<Item = usize>, head: String, tail: String) -> Self {
        let size = SIZE.max(8 * head.len());
        let later = breaks.dedup_by(|a, b| a / size == b / size).filter(|&start| start >= size);
        Self { text, starts: [0].into_iter().chain(later).collect(), head, tail }
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// A piece as a document, and how far an offset in it is from the one in the whole.
    pub fn document(&self, index: usize) -> (String, isize) {
        let (start, end) = (self.starts[index], self.starts.get(index + 1));
        let head = if index == 0 { "" } else { &self.head };
        let body = &self.text[start..*end.unwrap_or(&self.text.len())];
        (
            [head, body, end.map_or("", |_| &self.tail)].concat(),
            start as isize - head.len() as isize,
        )
    }
}
