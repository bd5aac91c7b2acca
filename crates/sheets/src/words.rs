//! What the words in headings say, and the names in a cell.

use crate::spelling::loose;

/// English words of one meaning, set off by spaces. Each also stands for its plural.
#[derive(Clone, Copy)]
pub struct Words(&'static str);

/// Above people's names.
pub const PERSON: Words = Words(
    "name person people staff nurse doctor employee worker agent member colleague resident \
     volunteer carer driver guard officer operator who",
);
/// Above the names of shifts.
pub const SHIFT: Words = Words("shift slot duty post station code");
/// The names of shifts.
pub const SHIFT_NAME: Words = Words("early late night day morning afternoon evening am pm e l n d");
/// Beside numbers that are worked out from a roster.
pub const TOTAL: Words = Words("total subtotal sum count headcount duty cover working worked");
/// Beside numbers that are set beforehand, and so do not change with the roster.
pub const FIXED: Words = Words(
    "grade band level skill senior seniority fte wte contract contracted max maximum min minimum \
     target required needed need demand",
);
/// Above numbers that put people in order.
pub const RANK: Words = Words("band grade level");
/// Above numbers that only tell people apart.
pub const IDENTITY: Words = Words("id no nr number phone mobile tel ext bleep payroll email");
/// At the start of a remark.
pub const NOTE: Words = Words("note nb comment remark key legend readme event");
/// The name of a tab that goes with the rosters, and is none.
pub const OTHER_TAB: Words = Words(
    "note key legend readme code instruction annual leave bank holiday request contact list summary \
     total setting and",
);
/// At the start of a list of what the codes mean.
pub const KEY: Words = Words("key legend");
/// In a line about the file itself, whose date is not the roster's.
pub const STAMP: Words =
    Words("printed updated revised issued approved signed version created generated exported");
/// In a title, or in the heading of a group of people.
pub const TITLE: Words = Words("week rota roster schedule team nurses doctors hcas rns assistants");

/// What people write for a day off, as [`loose`] has it.
const TIME_OFF: [&str; 12] =
    ["off", "dayoff", "-", "\u{2013}", "\u{2014}", "--", "free", "rest", "none", "o", "x", "/"];
/// So many of those mean nothing else.
const PLAIN_TIME_OFF: usize = 6;
/// A longer text is a sentence.
const NAME_WORDS: usize = 4;
const NAME_SEPARATORS: [char; 6] = [',', ';', '/', '&', '+', '\n'];

impl Words {
    /// The first word of `text` that is one of these, in the singular.
    pub fn find(self, text: &str) -> Option<&'static str> {
        words(text).find_map(|word| self.singular(&word))
    }

    pub fn are_in(self, text: &str) -> bool {
        self.find(text).is_some()
    }

    pub fn start(self, text: &str) -> bool {
        words(text).next().is_some_and(|word| self.singular(&word).is_some())
    }

    /// Whether `text` has words, and only these.
    pub fn make_up(self, text: &str) -> bool {
        self.start(text) && words(text).all(|word| self.singular(&word).is_some())
    }

    fn singular(self, word: &str) -> Option<&'static str> {
        self.0.split_whitespace().find(|&it| word == it || word.strip_suffix('s') == Some(it))
    }
}

/// The runs of letters in `text`, in lower case.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// Whether `text` is one of the usual signs for a day off.
pub fn may_be_time_off(text: &str) -> bool {
    TIME_OFF.contains(&loose(text).as_str())
}

/// Whether `text` is `off` or a dash. An `x` could as well mark a day at work.
pub fn is_time_off(text: &str) -> bool {
    TIME_OFF[..PLAIN_TIME_OFF].contains(&loose(text).as_str())
}

/// Whether `text` reads as a remark or a title, and not as a name.
pub fn is_prose(text: &str) -> bool {
    text.contains([':', '='])
        || text.starts_with(['#', '*'])
        || text.split_whitespace().count() > NAME_WORDS
        || NOTE.start(text)
        || STAMP.are_in(text)
        || TITLE.are_in(text)
}

/// Whether `text` heads a column of people, shifts or days, as `Staff name` does and `Nurse 2` does not.
pub fn is_corner(text: &str) -> bool {
    let is_heading = [PERSON, SHIFT, Words("date day")].iter().any(|words| words.make_up(text));
    is_heading && !text.contains(char::is_numeric)
}

/// Whether `text` is an amount, such as `37,5`, `80%` or `37:30`, or a formula that would give one.
pub fn is_amount(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+']).trim_end_matches(['%', 'h', ' ']);
    let is_figure = digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.chars().all(|c| c.is_ascii_digit() || ".,:".contains(c));
    is_figure || text.starts_with('=') && text.contains('(')
}

/// The names in a cell such as `Ann, Bo and Cy`.
pub fn names(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(NAME_SEPARATORS).flat_map(|part| part.split(" and "));
    parts.map(str::trim).filter(|name| !name.is_empty())
}

/// What stands between the first two names of a cell.
pub fn between_names(text: &str) -> Option<&str> {
    let mut names = names(text);
    let rest = text.strip_prefix(names.next()?)?;
    Some(&rest[..rest.find(names.next()?)?])
}
