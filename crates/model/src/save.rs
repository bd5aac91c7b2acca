//! Writes a model's file, without ever losing what someone has written in its place.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use querent_config::{Data, Given, Source, Variable};
use querent_rules::Rule;
use querent_vocabulary::{Assignment, Value, VarId, Vocabulary};
use serde::Serialize;

use crate::basis::Support;
use crate::error::Error;
use crate::file::{Answers, FORMAT, Values, field};
use crate::model::{Model, Standing};
use crate::replace::replace;
use crate::wishes;

const HEADING: &str = "\
// A model that Querent learned. `querent solve`, `check`, `why` and `export` take this file.
// You may edit it. What counts is each statement in quotes; the sentence above it is only a comment.
";
/// The last line starts so. It tells a file as it was written from one that has been edited.
const CHECKSUM: &str = "// Checksum: ";
const INDENT: &str = "    ";
/// A larger assignment is not kept as a rule's reason: it would be longer than the model, and show little.
const MOST_CELLS: usize = 40;
/// The rules whose answers are kept. It takes a pass over the answers for each.
const MOST_EXPLAINED: usize = 1_000;

impl Model {
    /// Writes its file. What is there already is replaced only if it is a model that nobody has edited, and that
    /// is no more finished than this one. Anything else is moved aside, and its new path is returned.
    pub fn save(&self, path: &Path) -> Result<Option<PathBuf>, Error> {
        Ok(replace(path, &self.to_ron(), self.may_replace(path))?)
    }

    /// Writes over its file as an edit by hand does, so that no later run replaces that without keeping it.
    pub fn save_as_edited(&self, path: &Path) -> Result<(), Error> {
        Ok(replace(path, &self.text(), true).map(drop)?)
    }

    /// The text of its file.
    pub fn to_ron(&self) -> String {
        let text = self.text();
        format!("{text}{CHECKSUM}{}\n", checksum(&text))
    }

    fn text(&self) -> String {
        let vocabulary = &*self.vocabulary;
        let variables = vocabulary.arrays().iter().map(|it| Variable::from(it.declaration.clone()));
        let data = vocabulary.data().iter().cloned().map(Data::from);
        let mut text = format!("{HEADING}(\n{INDENT}format: {FORMAT},\n");
        text += &list("variables", variables.map(|variable| ron(&variable, 1) + ","));
        text += &list("data", data.map(|data| ron(&data, 0) + ","));

        let rules = self.rules_by_field();
        for (standing, rules) in &rules {
            let entry = |rule| {
                commented(
                    &querent_wording::sentence(vocabulary, rule),
                    &rule.statement_by_name(vocabulary),
                )
            };
            text += &list(field(*standing), rules.iter().map(entry));
        }
        text += &list(
            "wishes",
            self.wishes.iter().map(|it| commented(&wishes::sentence(vocabulary, it), it)),
        );

        text += &format!(
            "\n{INDENT}// What the run did not make sure of, and the answers that `querent why` shows.\n"
        );
        text += &format!("{INDENT}finished: {},\n", self.is_finished);
        text += &list("caveats", self.caveats.iter().map(|caveat| ron(caveat, 0) + ","));
        let learned = rules.iter().filter(|(standing, _)| *standing != Standing::Known);
        let answers = learned
            .flat_map(|(_, rules)| rules)
            .take(MOST_EXPLAINED)
            .filter_map(|it| self.answers(it));
        text += &list("answers", answers.map(|answers| ron(&answers, 0) + ","));
        text + ")\n"
    }

    fn may_replace(&self, path: &Path) -> bool {
        let Some(source) = path.is_file().then(|| Source::read(path).ok()).flatten() else {
            return false;
        };
        let Some((text, stated)) = source.text().rsplit_once(CHECKSUM) else {
            return source.text().is_empty();
        };
        stated.trim() == checksum(text)
            && (self.is_finished || Self::read(&source).is_ok_and(|it| !it.is_finished))
    }

    /// A file enforces all that it lists as presumed, so what is not trusted is listed as uncertain.
    fn rules_by_field(&self) -> [(Standing, Vec<Rule>); 4] {
        let mut all = Standing::ALL.map(|standing| (standing, self.rules(standing)));
        if !self.trusts_presumed {
            let [_, _, (_, presumed), (_, uncertain)] = &mut all;
            uncertain.append(presumed);
        }
        all
    }

    fn answers(&self, rule: &Rule) -> Option<Answers> {
        let vocabulary = &*self.vocabulary;
        let Support { given, rejected, accepted } = self.support(rule)?;

        let rejected = rejected.iter().take(1).filter(|it| it.len() <= MOST_CELLS).collect_vec();
        let accepted = accepted.iter().filter(|_| !rejected.is_empty());
        Some(Answers {
            rule: rule.statement_by_name(vocabulary),
            given,
            accepted: accepted.map(|it| values(vocabulary, it)).collect(),
            rejected: rejected.into_iter().map(|it| values(vocabulary, it)).collect(),
        })
    }
}

pub fn values(vocabulary: &Vocabulary, assignment: &Assignment) -> Values {
    let entry = |&(variable, value): &(VarId, Value)| {
        let given = vocabulary.label(variable, value).map_or(Given::Number(value), Given::from);
        (vocabulary.name(variable).to_owned(), given)
    };
    assignment.pairs().iter().map(entry).collect()
}

/// A field with an item on each line. It is left out if it is empty.
fn list(name: &str, items: impl Iterator<Item = String>) -> String {
    let indented =
        |item: String| item.lines().map(|line| format!("{INDENT}{INDENT}{line}\n")).join("");
    let lines = items.map(indented).join("");
    if lines.is_empty() { lines } else { format!("{INDENT}{name}: [\n{lines}{INDENT}],\n") }
}

fn commented(sentence: &str, value: &impl Serialize) -> String {
    // A line break in a name would end the comment.
    format!("// {}\n{},", sentence.replace(char::is_control, " "), ron(value, 0))
}

fn ron(value: &impl Serialize, depth: usize) -> String {
    querent_settings::write(value, depth).expect("it has only texts and numbers")
}

fn checksum(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..16].to_owned()
}
