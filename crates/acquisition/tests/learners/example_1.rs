//! Example 1 of "Omissions in Constraint Acquisition".
//!
//! The trace is that of Algorithms 3 and 4. The paper's Table 1 also asks parts that violate no
//! candidate, which those algorithms skip.

use querent_acquisition::{Claims, Ending, Learner, Problem, Settings, acquire};
use querent_generator::{Generator, View};
use querent_oracle::{Answer, Halt, Kind, Oracle, Question};
use querent_vocabulary::*;

/// Sure that x5 ≠ x6, and unsure whether x3 ≠ x4. It notes the variables of each question, from 1.
#[derive(Default)]
struct Teacher {
    trace: Vec<(Vec<u32>, Answer)>,
}

impl Oracle for Teacher {
    fn accepts(&self) -> Vec<Kind> {
        vec![Kind::Membership, Kind::Partial]
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        let Question::Membership(example) = question else { unreachable!() };
        let equal = |x: u32, y: u32| {
            example.get(VarId(x - 1)).is_some_and(|value| example.get(VarId(y - 1)) == Some(value))
        };
        let answer = if equal(5, 6) {
            Answer::No
        } else if equal(3, 4) {
            Answer::Unknown
        } else {
            Answer::Yes
        };
        self.trace.push((example.variables().map(|VarId(number)| number + 1).collect(), answer));
        Ok(answer)
    }
}

/// Proposes the paper's example, and then nothing.
struct Once(Option<Assignment>);

impl Generator for Once {
    fn propose(&mut self, _: &mut dyn View) -> Result<Option<Assignment>, Halt> {
        Ok(self.0.take())
    }
}

#[test]
fn om2_finds_both_scopes_in_four_questions() {
    let mut vocabulary = Vocabulary::default();
    for number in 1..=8 {
        vocabulary
            .declare(Declaration::new(&format!("x{number}"), &[], DomainSpec::Range(1, 8)))
            .unwrap();
    }
    let mut builder = BiasBuilder::new(&vocabulary);
    builder.add_relation("a != b").unwrap();
    let bias = builder.build().unwrap();
    let known = Network::new(&vocabulary);
    let mut generator = Once(Some(vocabulary.variables().zip([1, 4, 2, 2, 3, 3, 5, 6]).collect()));
    let problem =
        Problem { vocabulary, bias, known, solutions: Vec::new(), earlier: Default::default() };
    let mut teacher = Teacher::default();

    let learned = acquire(
        &problem,
        &Settings::new(Learner::Om2),
        &mut teacher,
        &mut generator,
        |_, _| Ok(()),
    );

    let trace = [
        (vec![1, 2, 3, 4, 5, 6, 7, 8], Answer::No),
        (vec![1, 2, 3, 4], Answer::Unknown),
        (vec![3, 4], Answer::Unknown),
        (vec![1, 2, 3, 4, 5, 6], Answer::No),
        // The next example, which is about the first pair that is still open.
        (vec![1, 2], Answer::Yes),
    ];
    assert_eq!(teacher.trace[..5], trace);
    let show = |claims: &Claims| {
        let spelled = claims.relations.iter().map(|stated| {
            let name = |place: usize| problem.vocabulary.name(stated.scope[place]);
            stated.relation.replace('a', name(0)).replace('b', name(1))
        });
        spelled.collect::<Vec<_>>()
    };
    assert_eq!(learned.ending, Ending::Complete);
    assert_eq!(show(&learned.confirmed), ["x5 != x6"]);
    assert_eq!(show(&learned.uncertain), ["x3 != x4"]);
}
