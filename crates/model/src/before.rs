//! Reads the roster before a model's, and makes the variables that span both.

use querent_config::Solutions;
use querent_sheets::Blanks;
use querent_vocabulary::calendar::{self, Date};
use querent_vocabulary::{
    Assignment, Declaration, DomainSpec, Roster, VarId, Vocabulary, WithLeave,
};

use crate::error::Error;
use crate::sheets::Cells;

/// The roster before a model's.
pub struct Before {
    pub vocabulary: Vocabulary,
    /// Without its leave, from which no rule reaches on.
    pub values: Assignment,
    pub leave: Assignment,
}

/// The roster that has the day before `first`.
pub fn ending_before(
    first: Date,
    earlier: &Solutions,
    vocabulary: &Vocabulary,
) -> Result<Before, Error> {
    for cells in Cells::all(earlier, vocabulary)? {
        let before = Vocabulary::of(cells.declarations(vocabulary)).map_err(Error::BadInput)?;
        if Roster::of(&before)
            .is_ok_and(|it| it.dates().iter().any(|day| day.tomorrow().ok() == Some(first)))
        {
            let with_leave = WithLeave::of(&before);
            let written = cells.written(&with_leave, Blanks::TimeOff)?;
            let values = with_leave.without_leave(&written);
            let leave = with_leave.leave_in(&written);
            return Ok(Before { vocabulary: before, values, leave });
        }
    }
    Err(Error::BadInput(format!(
        "the roster that this one comes after needs dates, up to the day before {first}"
    )))
}

/// Those who have left may still be the values of the roster before. The other values keep their numbers.
pub fn with_leavers(vocabulary: &Vocabulary, former: &[String]) -> Result<Vocabulary, String> {
    let mut declarations = vocabulary.declarations();
    if let [Declaration { domain: DomainSpec::Labels(labels), .. }] = declarations.as_mut_slice() {
        labels.extend(former.iter().filter(|it| vocabulary.value_of_label(it).is_none()).cloned());
    }
    Vocabulary::of(declarations)
}

/// With so many days `back` from the `first`.
pub fn lengthened(
    everyone: &Vocabulary,
    roster: &Roster,
    first: Date,
    back: usize,
) -> Result<Vocabulary, String> {
    let start =
        (0..back).try_fold(first, |day, _| day.yesterday()).map_err(|error| error.to_string())?;
    let mut declarations = everyone.declarations();
    for declaration in declarations.iter_mut().filter(|it| it.name == roster.array.declaration.name)
    {
        let count = roster.days.count + back;
        declaration.set_axis(roster.days.axis, count, calendar::headings(start, count));
    }
    Vocabulary::of(declarations)
}

/// The variable of `other` with the same headings. Both have the same arrays.
pub fn counterpart(vocabulary: &Vocabulary, variable: VarId, other: &Vocabulary) -> Option<VarId> {
    let own = &vocabulary.arrays()[vocabulary.array_of(variable)].declaration;
    let array = &other.arrays()[vocabulary.array_of(variable)];
    let index = |(axis, &index): (usize, &usize)| match own.headings_of(axis).get(index) {
        Some(heading) => array.declaration.headings_of(axis).iter().position(|it| it == heading),
        None => (index < array.declaration.shape[axis]).then_some(index),
    };
    let indices: Vec<_> =
        vocabulary.indices(variable).iter().enumerate().map(index).collect::<Option<_>>()?;
    Some(array.element(&indices))
}
