//! Solutions and mistakes as short texts.

use querent_vocabulary::{Assignment, Declaration, DomainSpec, Network, Vocabulary};

/// Variables, and what is known of them.
pub struct Problem {
    pub vocabulary: Vocabulary,
    pub known: Network,
}

impl Problem {
    pub fn new(declarations: impl IntoIterator<Item = Declaration>, known: &[&str]) -> Self {
        let mut vocabulary = Vocabulary::default();
        for declaration in declarations {
            vocabulary.declare(declaration).unwrap();
        }
        let mut network = Network::new(&vocabulary);
        for statement in known {
            network.add(&vocabulary, statement).unwrap();
        }
        Self { vocabulary, known: network }
    }

    /// The solutions in `text`, each as [`Self::show`] has it.
    pub fn read(&self, text: &str) -> Vec<String> {
        let solutions = querent_sheets::solutions(text, &self.vocabulary, &self.known).unwrap();
        solutions.iter().map(|solution| self.show(solution)).collect()
    }

    /// The line of the mistake in `text`, and its cause.
    pub fn mistake(&self, text: &str) -> String {
        let mistake = querent_sheets::solutions(text, &self.vocabulary, &self.known).unwrap_err();
        let (line, _) = mistake.line_and_column(text);
        format!("{line}: {mistake}")
    }

    /// The values in the order of the variables, with `?` for one that is left out.
    pub fn show(&self, solution: &Assignment) -> String {
        let value = |variable| match solution.get(variable) {
            Some(value) => self.vocabulary.show(variable, value),
            None => "?".into(),
        };
        self.vocabulary.variables().map(value).collect::<Vec<_>>().join(" ")
    }
}

pub fn words(text: &str) -> Vec<String> {
    text.split(' ').map(String::from).collect()
}

pub fn labels(text: &str) -> DomainSpec {
    DomainSpec::Labels(words(text))
}
