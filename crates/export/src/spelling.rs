//! Identifiers and literals that are safe in all three languages.

use std::collections::HashSet;

use querent_vocabulary::Vocabulary;

/// The keywords of all three languages, and the names that our own text uses.
const RESERVED: &str = "False None True abs all_different alldifferent and ann annotation any array as assert \
    async await bool break case class constraint continue cp def default del diff div elif else elseif endif \
    enum except false finally fix float for forall from function global if import in include infinity int intersect is \
    item label labels lambda let list max maximize min minimize mod model nonlocal not np of op opt or output par \
    pass predicate print raise range record return satisfy set show solve string subset sum superset symdiff test \
    then true try tuple type union value values var variables where while with xor yield i j k l m n o p \
    add sub mul neg eq ne lt le gt ge iff imp dist pow sqr notin \
    agreements array1d at cell different_values exists length runs_within weighted zip len bool2int index_set dom_array";

/// Safe and distinct identifiers for the arrays and the labels.
pub struct Identifiers {
    pub arrays: Vec<String>,
    pub labels: Vec<String>,
}

impl Identifiers {
    pub fn new(vocabulary: &Vocabulary) -> Self {
        let mut taken: HashSet<String> = RESERVED.split_whitespace().map(Into::into).collect();
        let mut identifier = |name: &str| {
            let mut plain: String =
                name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
            if !plain.starts_with(|c: char| c.is_ascii_alphabetic()) {
                plain.insert(0, 'v');
            }
            let mut unique = plain.clone();
            let mut number = 0;
            while !taken.insert(unique.clone()) {
                number += 1;
                unique = format!("{plain}_{number}");
            }
            unique
        };
        let arrays =
            vocabulary.arrays().iter().map(|array| identifier(&array.declaration.name)).collect();
        Self { arrays, labels: vocabulary.labels().iter().map(|label| identifier(label)).collect() }
    }
}

/// The two ends, if `values` are all the numbers between them.
pub fn as_range(values: &[i64]) -> Option<(i64, i64)> {
    let least = *values.iter().min()?;
    let most = *values.iter().max()?;
    (most.abs_diff(least) == values.len() as u64 - 1).then_some((least, most))
}

/// A string literal that both languages read as `text`. Control characters become spaces.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", one_line(text).replace('\\', "\\\\").replace('"', "\\\""))
}

/// With a space for each character that could end a comment.
pub fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}
