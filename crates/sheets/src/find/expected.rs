//! What a problem leads one to expect of a sheet. It settles what the sheet alone leaves unclear.

use itertools::Itertools;
use querent_vocabulary::initials::{self, Initial};
use querent_vocabulary::{Layout, Vocabulary, calendar};

use crate::spelling::Names;
use crate::values::labels;
use crate::words::is_amount;

/// By default there is no problem yet, and nothing is expected.
#[derive(Default)]
pub struct Expected {
    /// What the positions on the axes are called.
    pub headings: Names,
    pub labels: Names,
    /// Whether a value may look like a number.
    pub has_numbers: Option<bool>,
    /// Whether the values are days, so that a row of days need not be a header.
    pub has_days_as_values: bool,
    /// Whether it has no days, and an axis headed such as `M T W T F S S T`. That is then matched as written.
    pub has_initials_as_names: bool,
    /// The length of the axis of days.
    pub days: Option<usize>,
    /// The shapes of the arrays that have two axes.
    pub shapes: Vec<[usize; 2]>,
    /// Whether the sheet may be one to fill in, where an empty row is someone new.
    pub may_be_unfilled: bool,
}

impl Expected {
    pub fn of(vocabulary: &Vocabulary) -> Self {
        let declaration = |array: usize| &vocabulary.arrays()[array].declaration;
        let arrays = (0..vocabulary.arrays().len())
            .filter(|&array| matches!(declaration(array).shape.len(), 1 | 2))
            .collect_vec();
        let declarations = || arrays.iter().map(|&array| declaration(array));
        let all_labels = || declarations().flat_map(|it| labels(&it.domain));

        let mut headings = Vec::new();
        for declaration in declarations() {
            for (axis, &length) in declaration.shape.iter().enumerate() {
                headings.extend((0..length).map(|index| declaration.position(axis, index)));
            }
            if declaration.shape.len() == 1 {
                headings.push(declaration.name.clone());
            }
        }
        let is_numeric = declarations().any(|it| labels(&it.domain).is_empty());
        let weekdays = all_labels().filter_map(|label| calendar::weekday(label)).count();
        let days = arrays.iter().find_map(|&it| Layout::of(vocabulary, it).days);
        let has_initials = |axis: &Vec<String>| {
            let letters = axis.iter().filter(|it| calendar::weekday(it).is_none());
            letters.filter_map(|it| Initial::read(it)).count() >= initials::FEWEST
        };
        Self {
            headings: Names::new(headings),
            labels: Names::new(all_labels()),
            has_numbers: Some(is_numeric || all_labels().any(|label| is_amount(label))),
            has_days_as_values: 2 * weekdays > all_labels().count(),
            has_initials_as_names: days.is_none()
                && declarations().flat_map(|it| &it.headings).any(has_initials),
            days: days.map(|it| it.count),
            shapes: declarations().filter_map(|it| it.shape[..].try_into().ok()).collect(),
            may_be_unfilled: false,
        }
    }
}
