//! Carries constraints over to other days, other people and other values.
//!
//! It goes one axis at a time, and last the values. On each, constraints that differ only in their places
//! make a *pattern*. One that holds of every place holds of the new ones too, and any other stays with the
//! places that it had. What is neither sure to hold nor sure not to is carried as a guess, with its [`Doubt`].

mod axis;
mod change;
mod item;
mod limits;
mod logic;
mod members;
mod sequence;
mod values;

use querent_vocabulary::{Array, Declaration, Ground, Vocabulary};

use self::axis::Axis;
use self::change::Change;
pub use self::item::{Doubt, Likeness};
use self::item::{Item, Outcome};

/// Constraints on a new vocabulary.
#[derive(Clone, Debug, Default)]
pub struct Carried {
    /// Those that follow from the old ones.
    pub sure: Vec<Ground>,
    /// Those that may hold, with the likeliest limits.
    pub guessed: Vec<(Ground, Doubt)>,
    /// The old ones that have no counterpart, other than those about someone who has left.
    pub lost: Vec<Lost>,
    /// The data that some constraint depends on, and that the new vocabulary lacks.
    pub missing_data: Vec<String>,
}

/// Constraints that were left out, on the variables that they had reached.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Lost {
    pub vocabulary: Vocabulary,
    pub grounds: Vec<Ground>,
}

/// Arrays are matched by their names, and positions by their headings. It fails if the two have too little in common.
pub fn carry<'a>(
    old: &Vocabulary,
    grounds: impl IntoIterator<Item = &'a Ground>,
    new: &Vocabulary,
    likenesses: &[Likeness],
) -> Result<Carried, String> {
    check_alike(old, new)?;
    let mut carried = Carried::default();
    let mut items = limits::apart(grounds);
    let mut current = old.clone();
    while let Some(change) = Change::next(&current, new) {
        let next = change.made_in(&current)?;
        let axis = Axis::new(&change, &current, &next, new, likenesses);
        let outcome = if axis.is_shifting() {
            sequence::carry(&axis, items)
        } else {
            members::carry(&axis, items)
        };
        items = carried.note(outcome, &current);
        current = next;
    }

    let outcome = values::carry(&current, items, new, likenesses);
    for Item { ground, doubt } in limits::joined(carried.note(outcome, &current)) {
        match doubt {
            None => carried.sure.push(ground),
            Some(doubt) => carried.guessed.push((ground, doubt)),
        }
    }
    Ok(carried)
}

impl Carried {
    /// Keeps what one step could not carry, and gives what it could.
    fn note(
        &mut self,
        Outcome { items, lost, missing_data }: Outcome,
        before: &Vocabulary,
    ) -> Vec<Item> {
        if !lost.is_empty() {
            self.lost.push(Lost { vocabulary: before.clone(), grounds: lost });
        }
        for name in missing_data {
            if !self.missing_data.contains(&name) {
                self.missing_data.push(name);
            }
        }
        items
    }
}

fn check_alike(old: &Vocabulary, new: &Vocabulary) -> Result<(), String> {
    for array in old.arrays() {
        let Declaration { name, shape, axes, .. } = &array.declaration;
        let Some(other) = new.array_named(name) else {
            return Err(format!("the model has `{name}`, and this problem has not"));
        };
        let has_other_axes = !axes.is_empty()
            && !other.declaration.axes.is_empty()
            && other.declaration.axes != *axes;
        if other.declaration.shape.len() != shape.len() || has_other_axes {
            let axes =
                (0..shape.len()).map(|axis| array.declaration.axis(axis)).collect::<Vec<_>>();
            return Err(format!(
                "in the model `{name}` has the axes {axes:?}, and here it has others"
            ));
        }
        let is_labelled = |vocabulary: &Vocabulary, array: &Array| {
            array.variables().all(|it| vocabulary.domain(it).is_labelled())
        };
        if is_labelled(old, array) != is_labelled(new, other) {
            return Err(format!(
                "`{name}` has labels in one of the model and this problem, and numbers in the other"
            ));
        }
    }
    Ok(())
}
