//! All that a solution has to keep: the model's rules, the given cells, absences, and the days that are past.

use itertools::Itertools;
use querent_vocabulary::{Assignment, Enforced, Ground, Network, VarId, Vocabulary};

use crate::absence::{Absence, Absent};
use crate::model::Model;
use crate::request::Request;
use crate::roster::Roster;
use crate::seam::Seam;
use crate::sheets::{enforced, pinned};

/// Constraints, each with where it is from.
pub struct Demands {
    pub constraints: Vec<Enforced>,
    origins: Vec<Origin>,
    /// The rules that an absence has loosened.
    pub excused: Vec<Ground>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Origin {
    Rule,
    /// What the roster before leaves of the rule with this sentence.
    Seam(String),
    Given,
    /// By its place in the request.
    Absence(usize),
    Past,
}

impl Demands {
    /// `earlier` is the solution that is to be mended.
    pub fn new(
        model: &Model,
        request: &Request,
        given: &Assignment,
        earlier: Option<&Assignment>,
    ) -> Result<Self, String> {
        let vocabulary = &*model.vocabulary;
        let mut demands =
            Self { constraints: Vec::new(), origins: Vec::new(), excused: Vec::new() };
        let mut rules = model.enforced().flat_map(Network::enforced).collect_vec();
        if !request.absent.is_empty() || request.today.is_some() {
            let roster = Roster::of(vocabulary)?;
            let absences: Vec<_> =
                request.absent.iter().map(|it| Absent::new(&roster, it)).try_collect()?;
            for (number, absent) in absences.iter().enumerate() {
                demands.add(Origin::Absence(number), enforced(vocabulary, absent.conditions()));
            }
            if let Some(earlier) = earlier {
                for absent in &absences {
                    rules = demands.excusing(vocabulary, rules, absent, earlier)?;
                }
                let today = match &request.today {
                    Some(day) => roster.array.declaration.find(roster.days.axis, day)?,
                    None => absences.iter().map(|absent| absent.days.start).min().unwrap_or(0),
                };
                let is_past = |cell: &VarId| roster.day_of(*cell).is_some_and(|day| day < today);
                // What is done is done, whether or not it kept the rules.
                rules.retain(|rule| !rule.ground.variables().iter().all(is_past));
                let past = earlier
                    .variables()
                    .filter(|cell| is_past(cell) && !absences.iter().any(|it| it.has(*cell)));
                demands
                    .add(Origin::Past, pinned(vocabulary, &earlier.project(&past.collect_vec())));
            }
        }
        demands.add(Origin::Given, pinned(vocabulary, given));
        demands.add(Origin::Rule, rules);
        Ok(demands)
    }

    /// Adds what the roster before calls for.
    pub fn follow(&mut self, vocabulary: &Vocabulary, seam: &Seam) -> Result<(), String> {
        for (sentence, ground) in seam.remainders() {
            let mut network = Network::new(vocabulary);
            network.add_ground(vocabulary, ground)?;
            self.add(Origin::Seam(sentence), network.enforced().collect());
        }
        Ok(())
    }

    /// The constraints with these `numbers`, in sentences.
    pub fn sentences(
        &self,
        vocabulary: &Vocabulary,
        numbers: &[usize],
        absences: &[Absence],
    ) -> Vec<String> {
        let by_origin = numbers
            .iter()
            .map(|&it| (self.origins[it].clone(), &self.constraints[it].ground))
            .into_group_map();
        let mut sentences = Vec::new();
        for (origin, grounds) in by_origin.into_iter().sorted() {
            let said = querent_rules::gather(vocabulary, grounds)
                .into_iter()
                .map(|it| querent_wording::sentence(vocabulary, &it));
            match origin {
                Origin::Rule => sentences.extend(said),
                Origin::Seam(rule) => sentences.push(format!("After the roster before: {rule}")),
                Origin::Given => sentences.extend(said.map(|it| format!("Filled in: {it}"))),
                Origin::Past => sentences.extend(said.map(|it| format!("Already past: {it}"))),
                Origin::Absence(number) => {
                    let Absence { person, days } = &absences[number];
                    sentences.push(format!("Absent: {person}, {days}"));
                }
            }
        }
        sentences
    }

    fn add(&mut self, origin: Origin, constraints: Vec<Enforced>) {
        self.constraints.extend(constraints);
        self.origins.resize(self.constraints.len(), origin);
    }

    fn excusing(
        &mut self,
        vocabulary: &Vocabulary,
        rules: Vec<Enforced>,
        absent: &Absent,
        earlier: &Assignment,
    ) -> Result<Vec<Enforced>, String> {
        let mut kept = Vec::new();
        let mut looser = Network::new(vocabulary);
        for rule in rules {
            let Some(replacements) = absent.excused(&rule, earlier) else {
                kept.push(rule);
                continue;
            };
            for ground in replacements {
                looser.add_ground(vocabulary, ground)?;
            }
            self.excused.push(rule.ground);
        }
        kept.extend(looser.enforced());
        Ok(kept)
    }
}
