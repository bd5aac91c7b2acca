//! What the teacher has said, and what it costs a hypothesis to go against that.

use querent_ontology::Node;
use rustc_hash::FxHashSet;

use crate::features::{FeatureId, Features};

/// In nats. Going against a label that cannot be a slip costs more than any concept that is searched for.
const FIRM: f64 = 25.0;
/// An answer that leads by so many votes is no slip.
pub const BEYOND_DOUBT: i32 = 3;

/// One answer about a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    /// A root of the world.
    pub thing: Node,
    /// `None` for "I don't know".
    pub belongs: Option<bool>,
    /// Whether it was given unasked, and so is no slip.
    pub is_volunteered: bool,
}

/// The labels so far, in order.
pub struct Labels {
    pub all: Vec<Label>,
    /// In nats. `None` if the teacher makes none.
    slip: Option<f64>,
}

/// The features as they are on the labelled things alone: a bit for each "yes" or "no".
pub struct Marks {
    /// Of one row.
    pub words: usize,
    by_feature: Vec<u64>,
    belongs: Vec<u64>,
    firm: Vec<u64>,
    /// The bits that are in use.
    pub everything: Vec<u64>,
    slip: f64,
}

/// The labels that a hypothesis goes against.
#[derive(Clone, Copy, Default)]
pub struct Errors {
    pub count: u32,
    /// In nats.
    pub cost: f64,
}

impl Labels {
    pub fn new(error_rate: f64) -> Self {
        let slip = (error_rate > 0.0).then(|| libm::log((1.0 - error_rate) / error_rate));
        Self { all: Vec::new(), slip }
    }

    /// Whether an answer may be wrong.
    pub fn has_slips(&self) -> bool {
        self.slip.is_some()
    }

    pub fn of(&self, thing: Node) -> impl Iterator<Item = &Label> {
        self.all.iter().filter(move |label| label.thing == thing)
    }

    /// Whether most of its labels say that it belongs. `None` if they are even.
    pub fn verdict(&self, thing: Node) -> Option<bool> {
        match self.of(thing).filter(|label| label.is_volunteered).last() {
            Some(volunteered) => volunteered.belongs,
            None => (self.lead(thing) != 0).then(|| self.lead(thing) > 0),
        }
    }

    /// Whether there is no use in asking about it again.
    pub fn is_settled(&self, thing: Node, needed_lead: i32) -> bool {
        let is_last_word =
            |label: &Label| label.belongs.is_none() || label.is_volunteered || !self.has_slips();
        self.of(thing).any(is_last_word) || self.lead(thing).abs() >= needed_lead
    }

    fn is_firm(&self, label: &Label) -> bool {
        let lead = self.lead(label.thing);
        let has_won = lead.abs() >= BEYOND_DOUBT && label.belongs == Some(lead > 0);
        label.is_volunteered || !self.has_slips() || has_won
    }

    /// By how many "yes" is ahead.
    fn lead(&self, thing: Node) -> i32 {
        self.of(thing).filter_map(|label| label.belongs).map(|it| if it { 1 } else { -1 }).sum()
    }
}

impl Marks {
    pub fn new(labels: &Labels, features: &Features) -> Self {
        // What is said unasked overrules what was said before.
        let stands = |label: &&Label| {
            let is_overruled = labels.of(label.thing).any(|other| other.is_volunteered)
                && label.belongs != labels.verdict(label.thing);
            label.belongs.is_some() && !is_overruled
        };
        // A thing whose label is firm counts once, however often it was asked about.
        let mut firm_things = FxHashSet::default();
        let is_new = |label: &&Label| !labels.is_firm(label) || firm_things.insert(label.thing);
        let said: Vec<_> = labels.all.iter().filter(stands).filter(is_new).collect();
        let mut by_feature = Vec::new();
        for (_, feature) in features.iter() {
            by_feature.extend(row(&said, |label| feature.extension[label.thing]));
        }
        Self {
            words: said.len().div_ceil(64),
            by_feature,
            belongs: row(&said, |label| label.belongs == Some(true)).collect(),
            firm: row(&said, |label| labels.is_firm(label)).collect(),
            everything: row(&said, |_| true).collect(),
            slip: labels.slip.unwrap_or(FIRM),
        }
    }

    #[inline]
    pub fn of(&self, feature: FeatureId) -> &[u64] {
        &self.by_feature[feature.index() * self.words..][..self.words]
    }

    /// Of the hypothesis whose row has these words.
    #[inline]
    pub fn errors(&self, word: impl Fn(usize) -> u64) -> Errors {
        let mut count = 0;
        let mut firm = 0;
        for at in 0..self.words {
            let wrong = word(at) ^ self.belongs[at];
            count += wrong.count_ones();
            firm += (wrong & self.firm[at]).count_ones();
        }
        Errors { count, cost: f64::from(firm) * FIRM + f64::from(count - firm) * self.slip }
    }
}

fn row(labels: &[&Label], is_set: impl Fn(&Label) -> bool) -> impl Iterator<Item = u64> {
    labels.chunks(64).map(move |chunk| {
        chunk.iter().enumerate().fold(0, |word, (at, label)| word | u64::from(is_set(label)) << at)
    })
}
