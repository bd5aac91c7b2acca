//! A question about limits, as a form: one pair of numbers for all, and others for any who are set apart.

use itertools::Itertools;
use querent_oracle::Quantities;
use querent_vocabulary::{Assignment, Bound, Ground, Interval, Vocabulary};
use querent_wording::LimitsForm;
use serde::{Deserialize, Serialize};

use super::Card;

/// Some of a question's quantities, such as those of one person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Subset {
    /// Such as "Ann".
    pub name: String,
    /// What the past solutions show of them.
    pub so_far: String,
}

/// The limits of a subset that is set apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Apart {
    /// Its position on the card.
    pub subset: usize,
    /// In place of the common ones.
    pub limits: Interval,
}

pub struct Form<'a> {
    vocabulary: &'a Vocabulary,
    asked: &'a Quantities,
    past: &'a [Assignment],
    form: LimitsForm,
}

impl<'a> Form<'a> {
    pub fn new(vocabulary: &'a Vocabulary, asked: &'a Quantities, past: &'a [Assignment]) -> Self {
        Self { vocabulary, asked, past, form: LimitsForm::new(vocabulary, &asked.quantities, past) }
    }

    pub fn card(&self, objection: Option<String>) -> Card {
        let subsets = self
            .form
            .subsets
            .iter()
            .map(|it| Subset { name: it.name.clone(), so_far: it.so_far.clone() });
        Card::Limits {
            prompt: "Give only limits that are rules of yours. Either may stay blank.",
            text: self.form.question.clone(),
            subsets: subsets.collect(),
            objection,
        }
    }

    /// A pair for each quantity, or what the person has to mend.
    pub fn limits(&self, common: Interval, apart: &[Apart]) -> Result<Vec<Interval>, String> {
        let apart = apart.iter().map(|it| (it.subset, it.limits)).collect_vec();
        let limits = self.form.fill(self.asked.quantities.len(), common, &apart);
        let limits = limits.ok_or("Set apart only those that are offered.")?;
        if limits.iter().any(|limits| limits.is_empty()) {
            return Err("The least is above the most.".into());
        } else if limits.iter().all(|limits| limits.is_open()) {
            return Err("Give a least or a most, or say that there is no such rule.".into());
        }
        for (quantity, &limits) in self.asked.quantities.iter().zip(&limits) {
            let bound = Bound { quantity: quantity.clone(), limits };
            if let Some(position) =
                self.past.iter().position(|it| bound.is_broken(self.vocabulary, |v| it.get(v)))
            {
                return Err(format!(
                    "Past sheet {} breaks this: {}. Widen the limits or set that one apart. If the sheet is \
                     wrong, stop and mend it.",
                    position + 1,
                    querent_wording::sentences(self.vocabulary, [&Ground::Bound(bound)]),
                ));
            }
        }
        Ok(limits)
    }
}

/// The question and its answer, for the history.
pub fn summary(asked: &Quantities, limits: &[Interval]) -> String {
    let by_frequency = limits
        .iter()
        .copied()
        .sorted()
        .dedup_with_count()
        .sorted_by_key(|&(count, _)| std::cmp::Reverse(count));
    let answers = by_frequency.map(|(_, limits)| querent_wording::interval(limits));
    format!("{} {}", asked.text, { answers }.join("; for some, "))
}
