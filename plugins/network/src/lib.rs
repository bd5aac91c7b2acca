//! `network`: a simulated teacher with a target network.

mod rules;

use querent_plugin::*;
use querent_vocabulary::Network;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde::Deserialize;

/// The options of [`Teacher`].
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    target: Vec<Located<String>>,
    #[serde(default)]
    unsure: Vec<Located<String>>,
    teacher: Option<Located<Manner>>,
    accepts: Option<Vec<Kind>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum Manner {
    Exact,
    /// "I don't know" to this share of the questions, and again if one is repeated.
    Fallible(f64),
    /// "I don't know" when only constraints in `unsure` are violated.
    Ignorant,
    /// The wrong answer to this share of the questions.
    Careless(f64),
}

/// Answers from a target network.
#[derive(Debug)]
pub struct Teacher {
    vocabulary: Vocabulary,
    sure: Network,
    unsure: Network,
    manner: Manner,
    accepts: Vec<Kind>,
    seed: u64,
    slips: Pcg64Mcg,
}

impl Plugin for Teacher {
    const ABOUT: &str = "A simulated teacher with a target network";
    const OPTIONS: &[(&str, &str)] = &[
        ("target", "the constraints, written as in `known`"),
        ("unsure", "constraints, in the target or not, that an Ignorant teacher is unsure of"),
        (
            "teacher",
            "Exact, Fallible(share), Ignorant or Careless(share); Ignorant if there is `unsure`",
        ),
        ("accepts", "kinds of question; [Membership, Partial] by default"),
    ];
    type Options = Options;

    fn start(
        options: Options,
        Setup { vocabulary, options: text, seed, .. }: Setup,
    ) -> Result<Self, Mistake> {
        let read = |statements: &[Located<String>]| {
            let mut network = Network::new(&vocabulary);
            for statement in statements {
                network
                    .add(&vocabulary, statement)
                    .map_err(|mistake| statement.relocate(&text, mistake))?;
            }
            Ok::<_, Mistake>(network)
        };
        let (target, unsure) = (read(&options.target)?, read(&options.unsure)?);
        let manner = match options.teacher {
            None if unsure.is_empty() => Manner::Exact,
            None => Manner::Ignorant,
            Some(manner) => match *manner {
                Manner::Fallible(share) | Manner::Careless(share)
                    if !(0.0..=1.0).contains(&share) =>
                {
                    return Err(manner.mistake(&text, "a share is a number from 0 to 1"));
                }
                manner => manner,
            },
        };
        let (sure, unsure) = match manner {
            Manner::Ignorant => (target.without(&vocabulary, &unsure), unsure),
            _ => (target, Network::new(&vocabulary)),
        };
        let accepts = options.accepts.unwrap_or(vec![Kind::Membership, Kind::Partial]);
        Ok(Self {
            vocabulary,
            sure,
            unsure,
            manner,
            accepts,
            seed,
            slips: Pcg64Mcg::seed_from_u64(!seed),
        })
    }

    fn reference(&self) -> Option<Reference> {
        Some(Reference {
            sure: self.sure.statements(&self.vocabulary),
            unsure: self.unsure.statements(&self.vocabulary),
        })
    }
}

impl Oracle for Teacher {
    fn accepts(&self) -> Vec<Kind> {
        self.accepts.clone()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        let truth = match question {
            Question::Membership(assignment) if self.sure.rejects(&self.vocabulary, assignment) => {
                Answer::No
            }
            Question::Membership(assignment)
                if self.unsure.rejects(&self.vocabulary, assignment) =>
            {
                Answer::Unknown
            }
            Question::Membership(_) => Answer::Yes,
            Question::Rule(rule) => rules::judge(&self.vocabulary, &self.sure, &self.unsure, rule)?,
            _ => Answer::Unknown,
        };
        Ok(match self.manner {
            Manner::Fallible(share) if self.coin_for(question).random_bool(share) => {
                Answer::Unknown
            }
            Manner::Careless(share) if self.slips.random_bool(share) => match truth {
                Answer::No => Answer::Yes,
                _ => Answer::No,
            },
            _ => truth,
        })
    }
}

impl Teacher {
    /// A coin that falls the same way whenever this question is asked, on any platform.
    fn coin_for(&self, question: &Question) -> Pcg64Mcg {
        let words: Vec<u64> = match question {
            Question::Membership(assignment) => assignment
                .pairs()
                .iter()
                .flat_map(|&(variable, value)| [variable.0.into(), value as u64])
                .collect(),
            Question::Rule(rule) => rule.text.bytes().map(u64::from).collect(),
            _ => Vec::new(),
        };
        let stir = |mut coin: Pcg64Mcg, word| Pcg64Mcg::seed_from_u64(coin.random::<u64>() ^ word);
        words.into_iter().fold(Pcg64Mcg::seed_from_u64(self.seed), stir)
    }
}
