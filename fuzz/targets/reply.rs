//! The replies of a program, a line each, to a learner that takes counterexamples.

#![no_main]

use querent_engine::*;
use querent_fuzz::{briefly, experiment};

struct Script<I>(I, Option<Grounds>);

impl<'a, I: Iterator<Item = &'a [u8]>> Oracle for Script<I> {
    fn accepts(&self) -> Vec<Kind> {
        vec![Kind::Membership, Kind::Equivalence]
    }

    fn ask(&mut self, _: &Question) -> Result<Answer, Halt> {
        let answer;
        (answer, self.1) = querent_command::wire::answer(self.0.next().unwrap_or_default())
            .map_err(Halt::Failed)?;
        Ok(answer)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.1.take()
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let config = r#"(problem: Concept(ontology: "zoo/zoo.ttl"), oracle: (plugin: "caller"))"#;
    let (mut script, plugins) =
        (Script(bytes.split(|&byte| byte == b'\n'), None), Plugins::bundled());
    experiment(config)
        .unwrap()
        .run_with(Conditions { oracle: Some(&mut script), ..briefly(&plugins) })
        .ok();
});
