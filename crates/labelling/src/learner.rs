//! The questions: find a member, and then ask at even odds until nothing is in doubt.

use itertools::Itertools;
use querent_ontology::{Concept, Node};
use querent_oracle::Halt;
use querent_solver::Random;
use rand::SeedableRng;

use crate::belief::Belief;
use crate::closing::Unchecked;
use crate::features::Features;
use crate::labels::{BEYOND_DOUBT, Label, Labels};
use crate::opening;
use crate::outcome::{Ending, Learned, Standing};
use crate::student::Student;
use crate::universe::Universe;

/// It stops once no thing has this chance of going against the leader.
const SETTLED: f64 = 0.001;
/// Features are drawn at so many members, and after that only at those that come as a surprise.
const STUDIED_MEMBERS: usize = 6;
/// A label that had less chance than this is a surprise.
const SURPRISE: f32 = 0.05;
/// With no example, it gives up after so many things that do not belong.
const MOST_OPENING_QUESTIONS: usize = 40;
/// It gives up once the leader goes against so many confirmed labels.
const MOST_EXCEPTIONS: usize = 4;
/// If there are slips, a label is confirmed once it leads by so many votes.
const CONFIRMED: i32 = 2;
/// The closing checks end after so many, however many classes there are.
const MOST_CHECKS: usize = 60;
/// Without `or`, a person is asked about so many members and as many near misses, since they cannot know
/// whether the language will do.
const SPOT_CHECKS: usize = 3;
/// It gives up after so many answers of "I don't know" in a row.
const MOST_DOUBTS: usize = 12;
/// The chance that a class has an alternative that no member has shown, before the checks.
const HIDDEN_ALTERNATIVE: f64 = 0.25;
/// A new thing is a better question than an old one that is in this much more doubt.
const RELUCTANCE: f32 = 1.2;
/// For the labels that it starts with.
const MOST_SEARCHES: usize = 8;
const CANDIDATES: usize = 10;

/// What the user can choose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    /// The share of answers that may be wrong.
    pub error_rate: f64,
    /// Whether a result in a language without `or` gets a few spot checks.
    pub spot_checks: bool,
    /// With the answers, it fixes the run.
    pub seed: u64,
}

/// Whoever knows the class.
pub trait Teacher {
    /// Whether `thing` belongs, or `None` for "I don't know". It `is_check` if it was asked before.
    fn label(
        &mut self,
        thing: Node,
        is_check: bool,
        standing: &Standing,
    ) -> Result<Option<bool>, Halt>;
}

/// Asks until the class is clear. The labels that are `given` come first.
pub fn learn(
    universe: &Universe,
    given: &[Label],
    settings: Settings,
    teacher: &mut dyn Teacher,
) -> Learned {
    let mut labels = Labels::new(settings.error_rate);
    labels.all.extend(given);
    let student = Student::new(Features::new(universe), Random::seed_from_u64(settings.seed));
    let mut learner = Learner {
        student,
        labels,
        teacher,
        belief: None,
        spot_checks: settings.spot_checks,
        checks: 0,
        unchecked: 0.0,
    };
    let ending = learner.run().unwrap_or_else(Ending::Halted);
    learner.result(ending)
}

struct Learner<'a> {
    student: Student<'a>,
    labels: Labels,
    teacher: &'a mut dyn Teacher,
    /// As it was before the last question.
    belief: Option<Belief>,
    spot_checks: bool,
    /// The closing checks so far, and the share of the alternatives that they have left.
    checks: usize,
    unchecked: f64,
}

impl Learner<'_> {
    fn run(&mut self) -> Result<Ending, Halt> {
        let Some(example) = self.first_member()? else { return Ok(Ending::NoMember) };
        self.student.study(example);
        if self.student.features.universe.language.has_unions() {
            self.student.look_around();
        }
        for member in self.members().into_iter().take(STUDIED_MEMBERS) {
            self.student.study(member);
        }

        loop {
            let belief = self.believe(example);
            let exceptions = self.exceptions(&belief);
            let next = self.next(&belief, &exceptions);
            // More features may explain an exception, or raise a doubt that would be missed.
            let was_unready = self.student.vary(&belief) && next.is_none();
            if was_unready || exceptions.iter().any(|&thing| self.is_studied_now(thing)) {
                continue;
            }

            let is_closing = next.is_none() && exceptions.is_empty();
            let Some(thing) = (if is_closing { self.next_check(&belief) } else { next }) else {
                self.belief = Some(belief);
                return Ok(if exceptions.is_empty() {
                    Ending::Settled
                } else {
                    Ending::Unexplained
                });
            };
            let standing = self.standing(&belief, thing);
            let doubt = belief.doubts[thing];
            let chance_of_yes = if belief.members[thing] { 1.0 - doubt } else { doubt };
            self.belief = Some(belief);
            let is_worth_study = chance_of_yes < SURPRISE || self.members().len() < STUDIED_MEMBERS;
            if self.ask(thing, &standing)? == Some(true) && is_worth_study {
                self.student.study(thing);
            }
        }
    }

    /// One search goes a few steps from the last one's hypotheses. That may be too few after many labels at
    /// once, or after a surprise.
    fn believe(&mut self, example: Node) -> Belief {
        let mut belief = self.student.believe(&self.labels, example);
        let is_first = self.belief.is_none() && self.labels.all.len() > 1;
        let is_unexplained = |belief: &Belief| {
            self.exceptions(belief).iter().any(|&thing| self.labels.is_settled(thing, CONFIRMED))
        };
        let searches = if is_first { MOST_SEARCHES } else { usize::from(is_unexplained(&belief)) };
        for _ in 0..searches {
            let is_varied = self.student.vary(&belief);
            let last = std::mem::replace(&mut belief, self.student.believe(&self.labels, example));
            if last.members == belief.members && !is_varied {
                break;
            }
        }
        belief
    }

    /// Every hypothesis holds of it, so it has to be no slip.
    fn first_member(&mut self) -> Result<Option<Node>, Halt> {
        let standing =
            Standing { best: None, at_stake: Vec::new(), left: MOST_OPENING_QUESTIONS / 2 };
        loop {
            let members = self.members();
            if let Some(&sure) = members.iter().find(|&&it| self.labels.is_settled(it, CONFIRMED)) {
                return Ok(Some(sure));
            }
            let mut labelled = self.labels.all.iter().map(|label| label.thing);
            let undecided = labelled.find(|&thing| {
                self.labels.verdict(thing) != Some(false)
                    && !self.labels.is_settled(thing, CONFIRMED)
            });
            let next = match undecided {
                None if self.labels.all.len() >= MOST_OPENING_QUESTIONS => None,
                None => {
                    self.student.look_around();
                    let anything = &self.student.features.universe.things;
                    opening::most_different(&self.student, anything, &self.labels)
                }
                some => some,
            };
            let Some(thing) = next else { return Ok(None) };
            self.ask(thing, &standing)?;
        }
    }

    /// The thing nearest to even odds; and at the end, an exception that may be a slip.
    fn next(&self, belief: &Belief, exceptions: &[Node]) -> Option<Node> {
        let is_confirmed = |&&thing: &&Node| self.labels.is_settled(thing, CONFIRMED);
        if exceptions.iter().filter(is_confirmed).count() >= MOST_EXCEPTIONS {
            return None;
        }
        let mut worth: Vec<f32> = belief.doubts.iter().map(|&it| it.min(1.0 - it)).collect();
        for thing in self.labels.all.iter().map(|label| label.thing).unique() {
            let is_settled = self.labels.is_settled(thing, BEYOND_DOUBT);
            worth[thing] = if is_settled { 0.0 } else { worth[thing] / RELUCTANCE };
        }
        let best = worth.iter().position_max_by(|one, other| one.total_cmp(other));
        best.filter(|&thing| f64::from(worth[thing]) >= SETTLED).or_else(|| {
            exceptions.iter().copied().find(|&it| !self.labels.is_settled(it, BEYOND_DOUBT))
        })
    }

    /// A leader with an `or` or a count explains why its language was chosen, and is not checked.
    fn next_check(&mut self, belief: &Belief) -> Option<Node> {
        let leader = self.student.spelled(&belief.camps[0].hypotheses);
        let is_rich =
            |part| matches!(part, &Concept::Or(_) | Concept::AtLeast(..) | Concept::AtMost(..));
        self.unchecked = 0.0;
        let has_unions = self.student.features.universe.language.has_unions();
        if leader.walk().any(is_rich) || !(has_unions || self.spot_checks) {
            return None;
        }
        self.student.look_around();
        self.checks += 1;
        let unchecked = Unchecked::new(&leader, &mut self.student.features, &self.labels);
        if has_unions {
            self.unchecked = unchecked.share();
            return unchecked.best_check(&self.labels).filter(|_| self.checks <= MOST_CHECKS);
        }
        let member = (self.checks <= SPOT_CHECKS)
            .then(|| opening::most_different(&self.student, &belief.members, &self.labels));
        member.flatten().or_else(|| {
            unchecked.best_check(&self.labels).filter(|_| self.checks <= 2 * SPOT_CHECKS)
        })
    }

    fn ask(&mut self, thing: Node, standing: &Standing) -> Result<Option<bool>, Halt> {
        let is_check = self.labels.of(thing).count() > 0;
        let belongs = self.teacher.label(thing, is_check, standing)?;
        self.labels.all.push(Label { thing, belongs, is_volunteered: false });
        if self.labels.all.iter().rev().take_while(|it| it.belongs.is_none()).count() == MOST_DOUBTS
        {
            let cause = format!(
                "{MOST_DOUBTS} answers in a row were \"I don't know\"; name some that belong, and some that do not"
            );
            return Err(Halt::Stopped(cause));
        }
        Ok(belongs)
    }

    /// Those that were said to belong, in order.
    fn members(&self) -> Vec<Node> {
        let labelled = self.labels.all.iter().map(|label| label.thing).unique();
        labelled.filter(|&thing| self.labels.verdict(thing) == Some(true)).collect()
    }

    /// The things whose labels go against the leader.
    fn exceptions(&self, belief: &Belief) -> Vec<Node> {
        let labelled = self.labels.all.iter().map(|label| label.thing).unique();
        labelled.filter(|&it| self.labels.verdict(it) == Some(!belief.members[it])).collect()
    }

    /// Only a member's features can be in a hypothesis that covers it.
    fn is_studied_now(&mut self, exception: Node) -> bool {
        self.labels.verdict(exception) == Some(true) && self.student.study(exception)
    }

    fn standing(&self, belief: &Belief, thing: Node) -> Standing {
        let best = &belief.camps[0];
        // Each question about halves the doubt.
        let left = libm::log2((1.0 - best.share).max(SETTLED) / best.share / SETTLED) * 0.7;
        Standing {
            best: Some(self.student.spelled(&best.hypotheses)),
            at_stake: self.student.at_stake(belief, thing),
            left: left.ceil().max(1.0) as usize,
        }
    }

    fn result(&self, ending: Ending) -> Learned {
        let mut learned = Learned {
            ending,
            candidates: Vec::new(),
            chance: 0.0,
            exceptions: Vec::new(),
            uncertain: Vec::new(),
            overruled: 0,
        };
        let Some(belief) = &self.belief else { return learned };
        let leader = &belief.camps[0];
        learned.candidates.push(self.student.spelled(&leader.hypotheses));
        if let Some(&(example, _)) = self.student.trials.at.first() {
            learned.candidates.extend(self.student.rivals(
                belief,
                &self.labels,
                example,
                CANDIDATES - 1,
            ));
        }
        learned.chance = leader.share * (1.0 - HIDDEN_ALTERNATIVE * self.unchecked);
        learned.exceptions = self.exceptions(belief);
        for &Label { thing, belongs, .. } in &self.labels.all {
            match belongs {
                None if f64::from(belief.doubts[thing]) >= SETTLED => learned.uncertain.push(thing),
                Some(said) if said != belief.members[thing] => {
                    learned.overruled += usize::from(!learned.exceptions.contains(&thing));
                }
                _ => {}
            }
        }
        learned
    }
}
