//! `concept`: a simulated teacher with a target concept or query.
//!
//! ```
//! use querent_plugin::host::{Launch, Module, Subject};
//! use querent_plugin::{Answer, Instance, Oracle, Question};
//!
//! let ontology = tempfile::NamedTempFile::new()?;
//! std::fs::write(&ontology, "Ontology(SubClassOf(<urn:zoo#Trout> <urn:zoo#Fish>))")?;
//! let mut teacher = Module::oracle::<querent_concept::Teacher>().start_oracle(Launch {
//!     name: "concept",
//!     subject: Subject { vocabulary: &Default::default(), ontology: &[ontology.path().into()] },
//!     options: r#"(target: "Fish")"#,
//!     folder: ".".as_ref(),
//!     seed: 1,
//!     limits: &Default::default(),
//! })?;
//! let classes = vec![["urn:zoo#Trout".into(), "x".into()]];
//! let trout = Instance { root: "x".into(), classes, roles: Vec::new() };
//! assert_eq!(teacher.ask(&Question::Instance(trout))?, Answer::Yes);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod counterexamples;
mod query;

use querent_dl_learning::{Background, Language, Population};
use querent_network::{Flaws, Manner};
use querent_ontology::{Graph, KnowledgeBase, MissingImports, Signature};
use querent_plugin::*;
use serde::Deserialize;

use counterexamples::{Counterexamples, Style};

/// The options of [`Teacher`].
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    target: Located<String>,
    #[serde(default)]
    counterexamples: Style,
    teacher: Option<Located<Manner>>,
    accepts: Option<Vec<Kind>>,
}

/// Answers from a target.
pub struct Teacher {
    background: Background,
    target: Graph,
    accepts: Vec<Kind>,
    flaws: Flaws,
    counterexamples: Counterexamples,
    grounds: Option<Grounds>,
}

impl Plugin for Teacher {
    const ABOUT: &str = "A simulated teacher with a target concept or query";
    const OPTIONS: &[(&str, &str)] = &[
        ("target", "a concept in Manchester syntax, or a query such as \"?- eats(x, y), Fish(y)\""),
        ("counterexamples", "Minimal, Padded (the default), or from the knowledge base's Data"),
        ("teacher", "Exact, Fallible(share) or Careless(share)"),
        ("accepts", "kinds of question; [Membership, Equivalence] by default"),
    ];
    type Options = Options;

    fn start(
        options: Options,
        Setup { ontology, options: text, seed, .. }: Setup,
    ) -> Result<Self, Mistake> {
        let failed = |cause: String| options.target.mistake(&text, cause);
        if ontology.is_empty() {
            return Err(failed("this teacher is for `Concept` problems".into()));
        }
        let knowledge =
            KnowledgeBase::read(&ontology, MissingImports::Skip).map_err(|it| failed(it.0))?;
        let target = query::parse(&options.target, &knowledge.names)
            .map_err(|it| options.target.relocate(&text, it))?;
        let language = [Language::EL, Language::ELI].into_iter().find(|it| it.contains(&target));
        let background = Background::new(
            &knowledge,
            language.unwrap_or(Language::CQ),
            Signature::of(&knowledge.names),
            None,
        )
        .map_err(|error| failed(error.to_string()))?;
        let individuals: Vec<_> =
            knowledge.names.all().filter(|_| options.counterexamples == Style::Data).collect();
        let population = Population::new(&knowledge, &individuals, &background)
            .map_err(|it| failed(it.to_string()))?;
        Ok(Self {
            background,
            target,
            accepts: options.accepts.unwrap_or(vec![Kind::Membership, Kind::Equivalence]),
            flaws: Flaws::new(
                Manner::checked(options.teacher, &text)?.unwrap_or(Manner::Exact),
                seed,
            ),
            counterexamples: Counterexamples::new(options.counterexamples, population, seed),
            grounds: None,
        })
    }

    fn reference(&self) -> Option<Reference> {
        Some(Reference::Concept(self.background.names.spell(&self.target)))
    }
}

impl Oracle for Teacher {
    fn accepts(&self) -> Vec<Kind> {
        self.accepts.clone()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        let Self { background, target, .. } = self;
        let read = |instance| {
            background
                .names
                .graph(instance)
                .map_err(|iri| Halt::Failed(format!("<{iri}> is unknown")))
        };
        let answer = |is_yes| if is_yes { Answer::Yes } else { Answer::No };
        Ok(match question {
            Question::Instance(instance) => {
                self.flaws.distort(question, answer(background.entails(&read(instance)?, target)))
            }
            Question::Equivalence(hypothesis) => {
                let found = self.counterexamples.find(background, target, &read(hypothesis)?);
                self.grounds = found
                    .map(|instance| Grounds::Counterexample(background.names.spell(&instance)));
                answer(self.grounds.is_none())
            }
            _ => Answer::Unknown,
        })
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.grounds.take()
    }
}
