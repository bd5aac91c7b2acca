//! Adding, changing and dropping a rule: in a model, or in the config of a run that is under way.

use itertools::Itertools;
use querent_config::{Constraints, Wish};
use querent_rules::gather;
use querent_vocabulary::{Bound, Ground, Interval, Network, Quantity, Roster, Vocabulary};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::conditions::as_bound;
use crate::error::Error;
use crate::form::{Form, bounds, parse};
use crate::listing::{Place, owner};
use crate::model::{Model, Standing, with_both_limits};
use crate::wishes;

/// Takes a rule out, or puts one in, or both.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Edit {
    /// What goes.
    pub old: Option<Old>,
    /// What comes.
    pub new: Option<New>,
    /// With this, what comes is only a wish.
    pub weight: Option<i64>,
}

/// A rule as it is [listed](crate::Listed).
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[allow(missing_docs)]
pub struct Old {
    pub place: Place,
    pub statement: String,
    /// With this, the rule stays as it is for the others.
    pub only_for: Option<String>,
}

/// What an edit puts in.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "form", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum New {
    /// The old rule.
    Same,
    /// The old rule, with other limits.
    Limits { limits: Interval },
    /// The wish that everyone has as much of a shift, of `work` or of `weekends`.
    Even { shift: String },
    #[serde(untagged)]
    Form(Form),
}

/// When an edit is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// The questions from then on take a new rule for granted, so the known solutions have to keep it.
    WhileTeaching,
    /// A new rule only goes into the result.
    Afterwards,
}

/// An edit, in constraints.
struct Amendment<'a> {
    vocabulary: &'a Vocabulary,
    old: Option<&'a Old>,
    removed: Network,
    added: Vec<Ground>,
    wished: Vec<Wish>,
}

impl Model {
    /// Fails with what the person has to mend.
    pub fn edited(&self, edit: &Edit) -> Result<Self, Error> {
        let vocabulary = &*self.vocabulary;
        let amendment = Amendment::new(vocabulary, edit).map_err(Error::BadInput)?;
        let mut model = self.clone();
        match amendment.old.map(|old| old.place) {
            Some(Place::Wish | Place::Share) => {
                model.wishes = amendment.spared_wishes(&self.wishes)
            }
            _ => {
                for standing in Standing::ALL {
                    *model.part_mut(standing) =
                        without(vocabulary, self.part(standing), &amendment.removed);
                }
            }
        }
        for ground in amendment.added {
            model.known.add_ground(vocabulary, ground).map_err(Error::BadInput)?;
        }
        model.wishes.extend(amendment.wished);
        Ok(model)
    }
}

impl Edit {
    /// Writes it into the `known`, `imposed`, `dropped` and `wishes` of a `problem` with this `vocabulary`.
    pub fn record(
        &self,
        problem: &mut Constraints,
        vocabulary: &Vocabulary,
        timing: Timing,
    ) -> Result<(), Error> {
        let amendment = Amendment::new(vocabulary, self).map_err(Error::BadInput)?;
        let before = problem.clone();
        match amendment.old.map(|old| old.place) {
            Some(Place::Known) => {
                problem.known = amendment.spared(&problem.known);
                problem.imposed = amendment.spared(&problem.imposed);
            }
            Some(Place::Dropped) => problem.dropped = amendment.spared(&problem.dropped),
            Some(Place::Wish | Place::Share) => {
                problem.wishes = amendment.spared_wishes(&problem.wishes)
            }
            _ => {}
        }
        // What the config does not have comes from the answers, or from an earlier model.
        if *problem == before {
            if amendment.old.is_some_and(|old| old.place == Place::Share) {
                return Err(Error::BadInput(
                    "this wish can be changed once the teaching is over".into(),
                ));
            }
            problem.dropped.extend(statements(vocabulary, &with_both_limits(&amendment.removed)));
        }
        let stated = match timing {
            Timing::WhileTeaching => &mut problem.known,
            Timing::Afterwards => &mut problem.imposed,
        };
        stated.extend(statements(vocabulary, &amendment.added));
        problem.wishes.extend(amendment.wished);
        Ok(())
    }
}

impl<'a> Amendment<'a> {
    fn new(
        vocabulary: &'a Vocabulary,
        Edit { old, new, weight }: &'a Edit,
    ) -> Result<Self, String> {
        let removed =
            old.as_ref().map_or(Ok(Network::new(vocabulary)), |it| it.network(vocabulary))?;
        let mut amendment =
            Self { vocabulary, old: old.as_ref(), removed, added: Vec::new(), wished: Vec::new() };
        let share = |even: &String| Wish {
            wish: None,
            even: Some(even.clone()),
            weight: weight.unwrap_or(1),
        };
        let grounds = match (new, old) {
            (None, _) => return Ok(amendment),
            (Some(New::Even { shift: even }), _)
            | (Some(New::Same), Some(Old { place: Place::Share, statement: even, .. })) => {
                amendment.wished.push(share(even));
                Vec::new()
            }
            (Some(New::Same), _) => with_both_limits(&amendment.removed),
            (Some(New::Limits { limits }), _) => bounds(quantities(&amendment.removed), *limits)?,
            (Some(New::Form(form)), _) => form.grounds(vocabulary)?,
        };
        if grounds.is_empty() && amendment.wished.is_empty() {
            return Err("this rule would say nothing about these days and people".into());
        }
        match *weight {
            Some(weight) => {
                amendment.wished.extend(wishes::statements(
                    vocabulary,
                    grounds.into_iter().map(|it| (it, weight)),
                ));
            }
            None => amendment.added = grounds,
        }
        wishes::read(vocabulary, &amendment.wished, "wishes").map_err(|error| error.cause)?;
        Ok(amendment)
    }

    /// What is left of some statements. Those that it does not touch stay as they were written.
    fn spared(&self, written: &[String]) -> Vec<String> {
        written
            .iter()
            .flat_map(|it| statement_without(self.vocabulary, it, &self.removed))
            .collect()
    }

    fn spared_wishes(&self, wishes: &[Wish]) -> Vec<Wish> {
        let mut spared = wishes_without(self.vocabulary, wishes, &self.removed);
        spared.retain(|wish| {
            wish.even.is_none() || wish.even.as_ref() != self.old.map(|old| &old.statement)
        });
        spared
    }
}

impl Old {
    fn network(&self, vocabulary: &Vocabulary) -> Result<Network, String> {
        if self.place == Place::Share {
            return Ok(Network::new(vocabulary));
        }
        let whole = parse(vocabulary, &self.statement)?;
        let Some(name) = &self.only_for else { return Ok(whole) };
        let roster = Roster::of(vocabulary)?;
        let person = roster.person(name)?;
        let mut own = Network::new(vocabulary);
        for ground in whole.grounds().filter(|it| owner(&roster, it) == Some(person)) {
            own.add_ground(vocabulary, ground.clone())?;
        }
        Ok(own)
    }
}

/// What `network` says beyond the `dropped` constraints. A least and a most go each by itself, and only the
/// very same.
pub fn without(vocabulary: &Vocabulary, network: &Network, dropped: &Network) -> Network {
    let mut limits_of = FxHashMap::<&Quantity, Vec<Interval>>::default();
    for ground in dropped.grounds() {
        if let Ground::Bound(Bound { quantity, limits }) = ground {
            limits_of.entry(quantity).or_default().push(*limits);
        }
    }
    let mut rest = Network::new(vocabulary);
    for ground in network.without(vocabulary, dropped).grounds() {
        let Ground::Bound(Bound { quantity, limits }) = ground else {
            rest.add_ground(vocabulary, ground.clone()).expect("it was added before");
            continue;
        };
        let gone = limits_of.get(&**quantity).map_or(&[][..], Vec::as_slice);
        let limits = Interval {
            least: limits.least.filter(|_| gone.iter().all(|it| it.least != limits.least)),
            most: limits.most.filter(|_| gone.iter().all(|it| it.most != limits.most)),
        };
        if !limits.is_open() {
            rest.add_bound(vocabulary, Bound { quantity: quantity.clone(), limits });
        }
    }
    rest
}

/// The same for wishes.
pub fn wishes_without(vocabulary: &Vocabulary, wishes: &[Wish], dropped: &Network) -> Vec<Wish> {
    let rest_of = |wish: &Wish| match &wish.wish {
        Some(statement) => {
            let rest = statement_without(vocabulary, statement, dropped).into_iter();
            rest.map(|it| Wish::new(it, wish.weight)).collect()
        }
        None => vec![wish.clone()],
    };
    wishes.iter().flat_map(rest_of).collect()
}

fn statement_without(vocabulary: &Vocabulary, statement: &str, dropped: &Network) -> Vec<String> {
    let Ok(whole) = parse(vocabulary, statement) else { return vec![statement.to_owned()] };
    let rest = without(vocabulary, &whole, dropped);
    if whole.without(vocabulary, &rest).is_empty() {
        return vec![statement.to_owned()];
    }
    statements(vocabulary, &with_both_limits(&rest))
}

fn statements(vocabulary: &Vocabulary, grounds: &[Ground]) -> Vec<String> {
    gather(vocabulary, grounds).iter().map(|rule| rule.statement_by_name(vocabulary)).collect()
}

fn quantities(network: &Network) -> impl Iterator<Item = Quantity> {
    network.grounds().filter_map(as_bound).map(|it| Quantity::clone(&it.quantity)).unique()
}
