//! The ways in which a simulated teacher falls short.

use querent_plugin::{Answer, Located, Mistake, Question};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde::Deserialize;

/// How a simulated teacher answers.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Manner {
    /// Always rightly.
    Exact,
    /// "I don't know" to this share of the questions, and again if one is repeated.
    Fallible(f64),
    /// "I don't know" when only constraints in `unsure` are violated.
    Ignorant,
    /// The wrong answer to this share of the questions.
    Careless(f64),
}

/// Turns true answers into those of a [`Manner`].
#[derive(Debug)]
pub struct Flaws {
    manner: Manner,
    seed: u64,
    slips: Pcg64Mcg,
}

impl Manner {
    /// The one in the options `text`, or the mistake if its share is out of range.
    pub fn checked(manner: Option<Located<Self>>, text: &str) -> Result<Option<Self>, Mistake> {
        let Some(manner) = manner else { return Ok(None) };
        if let Self::Fallible(share) | Self::Careless(share) = *manner
            && !(0.0..=1.0).contains(&share)
        {
            return Err(manner.mistake(text, "a share is a number from 0 to 1"));
        }
        Ok(Some(*manner))
    }
}

impl Flaws {
    /// The seed fixes which answers are affected.
    pub fn new(manner: Manner, seed: u64) -> Self {
        Self { manner, seed, slips: Pcg64Mcg::seed_from_u64(!seed) }
    }

    /// What the teacher says, where `truth` would be right.
    pub fn distort(&mut self, question: &Question, truth: Answer) -> Answer {
        match self.manner {
            Manner::Fallible(share) if self.coin_for(question).random_bool(share) => {
                Answer::Unknown
            }
            Manner::Careless(share) if self.slips.random_bool(share) => match truth {
                Answer::No => Answer::Yes,
                _ => Answer::No,
            },
            _ => truth,
        }
    }

    /// A coin that falls the same way whenever this question is asked, on any platform.
    fn coin_for(&self, question: &Question) -> Pcg64Mcg {
        let words: Vec<u64> = match question {
            Question::Membership(assignment) => assignment
                .pairs()
                .iter()
                .flat_map(|&(variable, value)| [variable.0.into(), value as u64])
                .collect(),
            Question::Rule(rule) => rule.text.bytes().map(u64::from).collect(),
            Question::Bound(asked) => asked.text.bytes().map(u64::from).collect(),
            Question::Label(iri) => iri.bytes().map(u64::from).collect(),
            Question::Instance(instance) => {
                let texts =
                    instance.classes.iter().flatten().chain(instance.roles.iter().flatten());
                texts.flat_map(|text| text.bytes()).map(u64::from).collect()
            }
            _ => Vec::new(),
        };
        let mut coin = Pcg64Mcg::seed_from_u64(self.seed);
        for word in words {
            coin = Pcg64Mcg::seed_from_u64(coin.random::<u64>() ^ word);
        }
        coin
    }
}
