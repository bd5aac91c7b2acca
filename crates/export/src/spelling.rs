//! What MiniZinc and Python have in common: identifiers, indices and infix expressions.

use itertools::Itertools;
use querent_vocabulary::{Binary, Expr, Unary, Vocabulary};

use crate::family::Index;

/// The names of loops, and of the loops over a box.
pub const LOOPS: [&str; 8] = ["i", "j", "k", "l", "m", "n", "o", "p"];

/// The keywords of all three languages, and the names that our own text uses.
const RESERVED: &str = "False None True abs all_different alldifferent and ann annotation any array as assert \
    async await bool break case class constraint continue cp def default del diff div elif else elseif endif \
    enum except false finally fix float for forall from function global if import in include infinity int intersect is \
    item label labels lambda let list max maximize min minimize mod model nonlocal not np of op opt or output par \
    pass predicate print raise range record return satisfy set show solve string subset sum superset symdiff test \
    then true try tuple type union value values var variables where while with xor yield i j k l m n o p \
    add sub mul neg eq ne lt le gt ge iff imp dist pow sqr notin";

/// Safe and distinct identifiers for the arrays and the labels.
pub struct Identifiers {
    pub arrays: Vec<String>,
    pub labels: Vec<String>,
}

/// How a language writes operators.
pub struct Syntax {
    pub operator: fn(Binary) -> &'static str,
    pub not: &'static str,
    pub call: fn(&str, &[String]) -> String,
}

impl Identifiers {
    pub fn new(vocabulary: &Vocabulary) -> Self {
        let mut taken: std::collections::HashSet<String> =
            RESERVED.split_whitespace().map(Into::into).collect();
        let mut identifier = |name: &str| {
            let mut plain: String =
                name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
            if !plain.starts_with(|c: char| c.is_ascii_alphabetic()) {
                plain.insert(0, 'v');
            }
            let mut numbered =
                [plain.clone()].into_iter().chain((1..).map(|number| format!("{plain}_{number}")));
            numbered.find(|name| taken.insert(name.clone())).unwrap_or_default()
        };
        let arrays =
            vocabulary.arrays().iter().map(|array| identifier(&array.declaration.name)).collect();
        Self { arrays, labels: vocabulary.labels().iter().map(|label| identifier(label)).collect() }
    }

    /// Such as `x[i + 1, 2]`.
    pub fn element(&self, array: usize, indices: impl IntoIterator<Item = String>) -> String {
        let indices = indices.into_iter().join(", ");
        self.arrays[array].clone()
            + &if indices.is_empty() { indices } else { format!("[{indices}]") }
    }

    pub fn variables(&self, variables: &[(usize, Vec<Index>)]) -> Vec<String> {
        variables
            .iter()
            .map(|(array, indices)| self.element(*array, indices.iter().map(|&it| index(it))))
            .collect()
    }

    /// With parentheses around every operand that is compound.
    pub fn infix(&self, expr: &Expr, variables: &[String], syntax: &Syntax) -> String {
        let whole = |part: &Expr| self.infix(part, variables, syntax);
        let operand = |part: &Expr| match part {
            Expr::Binary(Binary::Min | Binary::Max, ..) | Expr::Unary(Unary::Abs, _) => whole(part),
            Expr::Binary(..) | Expr::Unary(..) | Expr::Number(..0) => format!("({})", whole(part)),
            _ => whole(part),
        };
        match expr {
            Expr::Slot(slot) => variables[*slot as usize].clone(),
            Expr::Number(number) => number.to_string(),
            Expr::Label(label) => self.labels[*label as usize].clone(),
            Expr::Unary(Unary::Abs, inner) => format!("abs({})", whole(inner)),
            Expr::Unary(Unary::Negate, inner) => format!("-{}", operand(inner)),
            Expr::Unary(Unary::Not, inner) => format!("{}{}", syntax.not, operand(inner)),
            Expr::Sum(terms) => (syntax.call)("sum", &terms.iter().map(whole).collect_vec()),
            Expr::Binary(operator @ (Binary::Min | Binary::Max), left, right) => {
                (syntax.call)(operator.spelling().0, &[whole(left), whole(right)])
            }
            Expr::Binary(operator, left, right) => {
                format!("{} {} {}", operand(left), (syntax.operator)(*operator), operand(right))
            }
        }
    }
}

pub fn index((counter, offset): Index) -> String {
    match (counter.map(|counter| LOOPS[counter]), offset) {
        (None, _) => offset.to_string(),
        (Some(name), 0) => name.to_owned(),
        (Some(name), 1..) => format!("{name} + {offset}"),
        (Some(name), _) => format!("{name} - {}", -offset),
    }
}

/// The two ends, if `values` are all the numbers between them.
pub fn as_range(values: &[i64]) -> Option<(i64, i64)> {
    let (&least, &most) = (values.iter().min()?, values.iter().max()?);
    (most.abs_diff(least) == values.len() as u64 - 1).then_some((least, most))
}

/// A string literal that both languages read as `text`. Control characters become spaces.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", one_line(text).replace('\\', "\\\\").replace('"', "\\\""))
}

pub fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}
