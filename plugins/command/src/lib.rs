//! `command`: any program as the oracle. It reads a JSON question a line, and writes an answer a line.
//!
//! ```
//! let reply = querent_command::wire::answer(br#"{"answer":"no"}"#);
//! assert_eq!(reply, Ok((querent_plugin::Answer::No, None)));
//! ```

mod program;
pub mod wire;

use querent_plugin::{
    Answer, Grounds, Halt, Kind, Located, Mistake, Oracle, Plugin, Question, Setup,
};
use serde::Deserialize;

use program::Program;

/// The options of [`Command`].
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    run: Located<Vec<String>>,
    accepts: Option<Vec<Kind>>,
}

/// Asks a program.
pub struct Command {
    program: Program,
    accepts: Vec<Kind>,
    setup: Setup,
    /// What came with the last answer.
    grounds: Option<Grounds>,
}

impl Plugin for Command {
    const ABOUT: &str = "Asks any program, over JSON lines";
    const OPTIONS: &[(&str, &str)] = &[
        ("run", "the program and its arguments; it runs in the config's folder"),
        (
            "accepts",
            "kinds of question, from Membership, Partial, Rule, Bound and Equivalence; [Membership] by default",
        ),
    ];
    type Options = Options;

    fn start(Options { run, accepts }: Options, setup: Setup) -> Result<Self, Mistake> {
        let program = Program::start(&run, &setup.folder)
            .map_err(|cause| run.mistake(&setup.options, cause))?;
        let accepts = accepts.unwrap_or(vec![Kind::Membership]);
        Ok(Self { program, accepts, setup, grounds: None })
    }
}

impl Oracle for Command {
    fn accepts(&self) -> Vec<Kind> {
        self.accepts.clone()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        let line = wire::question(&self.setup.vocabulary, question).map_err(Halt::Failed)?;
        let reply = self.program.exchange(line, &*self.setup.should_stop)?;
        let (answer, grounds) = wire::answer(&reply).map_err(Halt::Failed)?;
        self.grounds = grounds;
        Ok(answer)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.grounds.take()
    }
}
