//! The replies of a program, a line each, to a learner that takes counterexamples.

#![no_main]

use querent_engine::*;
use querent_fuzz::{briefly, experiment};

struct Script<I> {
    lines: I,
    grounds: Option<Grounds>,
}

impl<'a, I: Iterator<Item = &'a [u8]>> Oracle for Script<I> {
    fn accepts(&self) -> Vec<Kind> {
        vec![Kind::Membership, Kind::Equivalence]
    }

    fn ask(&mut self, _: &Question) -> Result<Answer, Halt> {
        let line = self.lines.next().unwrap_or_default();
        let (answer, grounds) = querent_command::wire::answer(line).map_err(Halt::Failed)?;
        self.grounds = grounds;
        Ok(answer)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.grounds.take()
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let config = r#"(problem: Concept(ontology: "zoo/zoo.ttl"), oracle: (plugin: "caller"))"#;
    let mut script = Script { lines: bytes.split(|&byte| byte == b'\n'), grounds: None };
    let plugins = Plugins::bundled();
    experiment(config)
        .unwrap()
        .run_with(Conditions { oracle: Some(&mut script), ..briefly(&plugins) })
        .ok();
});
