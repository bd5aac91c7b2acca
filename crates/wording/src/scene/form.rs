//! A question about limits, as a form: one pair of numbers for all, and others for any who are set apart.

use std::cmp::Reverse;

use itertools::Itertools;
use querent_oracle::Quantities;
use querent_vocabulary::{Assignment, Bound, Ground, Interval, Vocabulary};

use super::card::{Apart, Card, SubsetOffer};
use crate::limits::seen;
use crate::{LimitsForm, interval, sentences};

pub struct Form<'a> {
    vocabulary: &'a Vocabulary,
    asked: &'a Quantities,
    past: &'a [Assignment],
    past_names: &'a [String],
    words: LimitsForm,
}

impl<'a> Form<'a> {
    pub fn new(
        vocabulary: &'a Vocabulary,
        asked: &'a Quantities,
        past: &'a [Assignment],
        past_names: &'a [String],
    ) -> Self {
        Self {
            vocabulary,
            asked,
            past,
            past_names,
            words: LimitsForm::new(vocabulary, &asked.quantities, past),
        }
    }

    pub fn card(self, objection: Option<String>) -> Card {
        let subsets = self.words.subsets.into_iter();
        Card::Limits {
            prompt: "Give only limits that are rules or wishes of yours. Either may stay blank.",
            text: self.words.question,
            remark: self.words.remark,
            subsets: subsets.map(|it| SubsetOffer { name: it.name, so_far: it.so_far }).collect(),
            objection,
        }
    }

    /// A pair for each quantity, as a rule that the past sheets keep; or what the person has to mend.
    pub fn rule(&self, common: Interval, apart: &[Apart]) -> Result<Vec<Interval>, String> {
        let limits = self.limits(common, apart)?;
        for (quantity, &limits) in self.asked.quantities.iter().zip(&limits) {
            self.check_past(Bound { quantity: quantity.clone(), limits })?;
        }
        Ok(limits)
    }

    /// The same, whatever the past sheets have.
    pub fn limits(&self, common: Interval, apart: &[Apart]) -> Result<Vec<Interval>, String> {
        let apart = apart.iter().map(|it| (it.subset, it.limits)).collect_vec();
        let limits = self.words.fill(self.asked.quantities.len(), common, &apart);
        let limits = limits.ok_or("Set apart only those that are offered.")?;
        if limits.iter().any(|limits| limits.is_empty()) {
            return Err("The least is above the most.".into());
        }
        if limits.iter().all(|limits| limits.is_open()) {
            return Err("Give a least or a most, or say that there is no such rule.".into());
        }
        Ok(limits)
    }

    fn check_past(&self, bound: Bound) -> Result<(), String> {
        let breaks = |sheet: &Assignment| bound.is_broken(self.vocabulary, |it| sheet.get(it));
        let Some(position) = self.past.iter().position(breaks) else { return Ok(()) };
        let name = self.past_names.get(position).filter(|name| !name.is_empty());
        let had = seen(self.vocabulary, &bound.quantity, &self.past[position..=position]);
        let is_too_high = had.most.zip(bound.limits.most).is_some_and(|(had, most)| had > most);
        Err(format!(
            "Past sheet {}{} has {}, which breaks this: {}. Widen the limits, set that one apart, or make \
             them a wish. If the sheet is wrong, stop and mend it.",
            position + 1,
            name.map_or(String::new(), |name| format!(" ({name})")),
            if is_too_high { had.most } else { had.least }.unwrap_or_default(),
            sentences(self.vocabulary, [&Ground::Bound(bound)]),
        ))
    }
}

/// The question and its answer, for the history. The commonest limits come first.
pub fn summary(asked: &Quantities, limits: &[Interval]) -> String {
    let counted = limits.iter().copied().sorted().dedup_with_count();
    let by_frequency = counted.sorted_by_key(|&(count, _)| Reverse(count));
    let answers = by_frequency.map(|(_, limits)| interval(limits)).join("; for some, ");
    format!("{} {answers}", asked.text)
}
