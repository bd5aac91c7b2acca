//! What is expected of a generator. Learners make up for a poor proposal, so only a test shows it.

use querent_oracle::Halt;
use querent_plugin::{Assignment, Generator, OpenAtom, View};

use super::trial::{Finding, Trial};
use crate::dialogue::Asker;
use crate::error::Error;

/// Counts a generator's proposals.
struct Audited<G> {
    generator: G,
    proposals: usize,
    useless: usize,
    halt: Option<Halt>,
}

pub fn examine(trial: &Trial<impl Asker>) -> Result<Vec<Finding>, Error> {
    let run = || {
        let mut oracle = trial.start_oracle()?;
        let generator = trial.start_generator()?;
        let mut audited = Audited { generator, proposals: 0, useless: 0, halt: None };
        trial.asker.learn(&mut oracle, &mut audited, &trial.monitor)?;
        Ok::<_, Error>((audited, oracle.exchanges))
    };
    let (Audited { proposals, useless, halt, .. }, first) = run()?;
    let (_, second) = run()?;

    Ok(vec![
        Finding::new("It does not fail", halt.map(|halt| halt.to_string())),
        Finding::new(
            "It proposes questions",
            (proposals == 0).then(|| "it made no proposal in a whole run".into()),
        ),
        Finding::new(
            "Each proposal is informative",
            (useless > 0)
                .then(|| format!("the answer to {useless} of {proposals} was known already")),
        ),
        Finding::new("The same seed gives the same questions", trial.difference(&first, &second)),
    ])
}

impl<G: Generator> Generator for Audited<G> {
    fn propose(&mut self, view: &mut dyn View) -> Result<Option<Assignment>, Halt> {
        let proposal =
            self.generator.propose(view).inspect_err(|halt| self.halt = Some(halt.clone()))?;
        if let Some(question) = &proposal {
            self.proposals += 1;
            self.useless += usize::from(view.touched(question).is_empty());
        }
        Ok(proposal)
    }

    fn delete(&mut self, open: &[OpenAtom]) -> Result<Vec<u32>, Halt> {
        let chosen =
            self.generator.delete(open).inspect_err(|halt| self.halt = Some(halt.clone()))?;
        let is_chosen = |at: usize| chosen.contains(&(at as u32));
        let suspects: Vec<usize> = (0..open.len()).filter(|&at| open[at].is_suspect).collect();
        let takes_all_suspects = suspects.len() > 1 && suspects.iter().all(|&at| is_chosen(at));
        self.proposals += 1;
        self.useless += usize::from(takes_all_suspects || !(0..open.len()).any(is_chosen));
        Ok(chosen)
    }
}
