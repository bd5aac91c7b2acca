//! From a positive instance to a hypothesis, in each learner's way.

use querent_ontology::{Effort, Graph, ROOT};
use querent_oracle::Answer;

use crate::inquiry::Inquiry;
use crate::outcome::Trouble;
use crate::settings::Learner;

/// An instance with more atoms is worth a question or two on how much of it matters.
const LARGE_INSTANCE: usize = 150;

impl Inquiry<'_> {
    /// A positive query in the language that holds at the root of `positive`.
    pub(crate) fn generalise(&mut self, positive: &Graph) -> Result<Graph, Trouble> {
        let background = self.background;
        if self.settings.learner != Learner::Guided {
            return self.extract(positive);
        }
        let mut near = self.neighbourhood(positive)?;
        // Unfolding keeps all that a node leads to in its questions, and in a cycle that is everything.
        if background.language.is_tree() && near.tree().is_none() && self.is_too_large(&near) {
            near = self.minimize(&near)?;
        }
        if !background.language.is_tree() {
            return self.extract(&near);
        }

        let mut hypothesis = self.unfold(&near)?;
        if background.features.inclusions {
            hypothesis = self.unfold_until_settled(hypothesis)?;
        }
        Ok(background.core(&hypothesis))
    }

    /// Deleting below a node can free a class above it, so under an ontology it takes passes.
    fn unfold_until_settled(&mut self, mut hypothesis: Graph) -> Result<Graph, Trouble> {
        loop {
            self.poll()?;
            let next = self.unfold(&hypothesis)?;
            if self.background.entails(&next, &hypothesis) {
                return Ok(hypothesis);
            }
            hypothesis = next;
        }
    }

    /// The surroundings of the root, as far out as it takes for a "yes".
    fn neighbourhood(&mut self, positive: &Graph) -> Result<Graph, Trouble> {
        let background = self.background;
        let size = background.trimmed(positive).size();
        let graph = background.walkable(&background.saturated(positive));

        let mut depth = 1;
        while size > LARGE_INSTANCE
            && let Ok((near, is_cut)) = graph.within(ROOT, depth, &mut Effort::unlimited())
            && is_cut
            // Otherwise a "yes" would not save enough.
            && background.trimmed(&near).size() <= size / 2
        {
            if self.is_positive(&near)? == Answer::Yes {
                return Ok(near.facts());
            }
            depth *= 2;
        }
        Ok(positive.clone())
    }
}
