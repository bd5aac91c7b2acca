//! A generator that misbehaves as it is told to, or checks the view that it is lent.

use querent_plugin::*;

#[derive(serde::Deserialize)]
enum Fault {
    Panics,
    Silent,
    Repeats,
    Invents,
    Garbles,
    Inspects,
}

#[derive(serde::Deserialize)]
struct Faulty {
    fault: Fault,
}

impl Plugin for Faulty {
    const ABOUT: &str = "Misbehaves";
    type Options = Self;

    fn start(faulty: Self, _: Setup) -> Result<Self, Mistake> {
        Ok(faulty)
    }
}

impl Generator for Faulty {
    fn propose(&mut self, view: &mut dyn View) -> Result<Option<Assignment>, Halt> {
        let through = Target { open: 0, nth: 0 };
        Ok(match self.fault {
            Fault::Panics => panic!("no idea"),
            Fault::Silent => None,
            Fault::Repeats => Some([(VarId(0), 1), (VarId(1), 1)].into_iter().collect()),
            Fault::Invents => Some([(VarId(99), 1)].into_iter().collect()),
            Fault::Garbles => {
                assert_eq!(view.isolate(Target { open: 999, nth: 999 }), None);
                assert_eq!(view.touched(&[(VarId(99), 99)].into_iter().collect()), []);
                let weights = vec![Weight { gain: f32::NAN, cost: f32::NEG_INFINITY }; 2];
                view.search(&Search {
                    through,
                    weights,
                    budget: f32::NAN,
                    complete: false,
                    effort: 3,
                })
            }
            Fault::Inspects => {
                let question = view.isolate(through).unwrap();
                assert_eq!(view.touched(&question), [through]);
                assert!(question.variables().eq(view.scope(through).iter().copied()));
                assert_eq!(
                    view.candidates(through).len(),
                    view.open_cells()[0].candidates as usize
                );
                assert!(view.confirmed().iter().all(|constraint| constraint.relation == "a != b"));
                Some(question)
            }
        })
    }
}

export!(generator: Faulty);
