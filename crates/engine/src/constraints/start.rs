//! What a run starts from: the constraints that its config knows, and those of an earlier model.

use std::sync::Arc;

use querent_acquisition::{Claims, Earlier, Ending, Learned};
use querent_config::Wish;
use querent_journal::Entry;
use querent_model::{Adapted, Guess, Model, Standing, without};
use querent_oracle::{Answer, Quantities, Question, Rule};
use querent_rules::gather;
use querent_vocabulary::{Bound, Ground, Interval, Network, Quantity, Vocabulary};

/// The learner takes an earlier model's rules as known. The result has them as its own.
#[derive(Debug)]
pub struct Start {
    /// The config's `known` and `imposed`, and those of the earlier model that a result has no form for.
    pub known: Network,
    pub confirmed: Claims,
    pub presumed: Claims,
    pub uncertain: Claims,
    /// Those of the earlier model.
    pub wishes: Vec<Wish>,
    /// What the config says is no rule, and what it wishes.
    pub dropped: Network,
    pub own_wishes: Vec<Wish>,
    /// What was taken to have changed since, and what was left out.
    pub notes: Vec<String>,
    /// What the earlier run did not make sure of.
    pub caveats: Vec<String>,
    /// The likeliest limits on the quantities that are open.
    guessed: Vec<Bound>,
}

impl Start {
    pub fn new(known: Network, dropped: Network, own_wishes: Vec<Wish>) -> Self {
        Self {
            known,
            dropped,
            own_wishes,
            confirmed: Claims::default(),
            presumed: Claims::default(),
            uncertain: Claims::default(),
            wishes: Vec::new(),
            notes: Vec::new(),
            caveats: Vec::new(),
            guessed: Vec::new(),
        }
    }

    /// Takes in an earlier model, whose enforced rules are also added to the learner's `background`. Gives what is left to ask.
    pub fn take(
        &mut self,
        Adapted { model, guesses, notes }: Adapted,
        background: &mut Network,
    ) -> Result<Earlier, String> {
        let vocabulary = &*model.vocabulary;
        for standing in Standing::ALL {
            let claims = match standing {
                Standing::Known | Standing::Confirmed => &mut self.confirmed,
                Standing::Presumed => &mut self.presumed,
                Standing::Uncertain => &mut self.uncertain,
            };
            for ground in without(vocabulary, model.part(standing), &self.dropped).grounds() {
                let is_claimed = claims.add(vocabulary, ground).is_ok();
                if model.enforces(standing) {
                    background.add_ground(vocabulary, ground.clone())?;
                    if !is_claimed {
                        self.known.add_ground(vocabulary, ground.clone())?;
                    }
                }
            }
        }
        self.wishes.clone_from(&model.wishes);
        self.notes = notes;
        self.caveats.clone_from(&model.caveats);
        Ok(self.open(&model, &guesses))
    }

    /// `claims` without those that are dropped.
    pub fn kept(&self, vocabulary: &Vocabulary, claims: Claims) -> Claims {
        if self.dropped.is_empty() {
            return claims;
        }
        let mut kept = Claims::default();
        for ground in
            without(vocabulary, &claims.network(vocabulary, None), &self.dropped).grounds()
        {
            kept.add(vocabulary, ground).expect("it was a claim");
        }
        kept
    }

    /// What was `learned`, with what the earlier model adds and without what the config drops.
    pub fn completed(&self, vocabulary: &Vocabulary, mut learned: Learned) -> Learned {
        for claims in [&mut learned.confirmed, &mut learned.presumed, &mut learned.uncertain] {
            *claims = self.kept(vocabulary, std::mem::take(claims));
        }
        learned.confirmed.extend(&self.confirmed);
        if learned.ending == Ending::Complete {
            learned.presumed.extend(&self.presumed);
        } else {
            learned.uncertain.extend(&self.presumed);
        }
        let mut uncertain = self.uncertain.clone();
        uncertain.relations.retain(|it| !learned.confirmed.relations.contains(it));
        uncertain.bounds.retain(|it| !learned.confirmed.bounds.contains(it));
        learned.uncertain.extend(&uncertain);
        learned
    }

    /// The guesses at the limits to which the teacher's last word is "I don't know".
    pub fn unanswered(&self, answers: &[Entry]) -> Vec<Bound> {
        let is_unknown = |guess: &&Bound| {
            let is_about_it = |entry: &&Entry| matches!(&entry.exchange.question, Question::Bound(asked) if asked.quantities.contains(&guess.quantity));
            answers
                .iter()
                .rfind(is_about_it)
                .is_some_and(|entry| entry.exchange.answer == Answer::Unknown)
        };
        self.guessed.iter().filter(is_unknown).cloned().collect()
    }

    fn open(&mut self, model: &Model, guesses: &[Guess]) -> Earlier {
        let vocabulary = &*model.vocabulary;
        let mut earlier = Earlier { is_finished: model.is_finished, ..Earlier::default() };
        for guess in guesses {
            let mut claims = Claims::default();
            for ground in &guess.constraints {
                // Of the constraints that a question cannot hold, the checks may find a part.
                claims.add(vocabulary, ground).ok();
            }
            self.guessed.extend(claims.bounds);
            if !claims.relations.is_empty() {
                earlier.rules.push(Rule { text: String::new(), constraints: claims.relations });
            }
        }
        earlier.families = families(vocabulary, &self.guessed);
        earlier
    }
}

/// The quantities of `bounds`, in lists that one sentence can ask about.
fn families(vocabulary: &Vocabulary, bounds: &[Bound]) -> Vec<Vec<Arc<Quantity>>> {
    let alike = |bound: &Bound| {
        Ground::Bound(Bound { limits: Interval { least: None, most: Some(0) }, ..bound.clone() })
    };
    let grounds: Vec<_> = bounds.iter().map(alike).collect();
    let mut families = Vec::new();
    for rule in gather(vocabulary, &grounds) {
        let quantity =
            |ground| if let Ground::Bound(bound) = ground { Some(bound.quantity) } else { None };
        let quantities: Vec<_> =
            rule.grounds(vocabulary).into_iter().filter_map(quantity).collect();
        families.extend(quantities.chunks(Quantities::MOST).map(<[_]>::to_vec));
    }
    families
}
