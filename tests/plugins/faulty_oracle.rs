//! An oracle that logs, and panics or does worse where it is told to.

use std::sync::atomic::{AtomicUsize, Ordering};

use querent_plugin::*;

#[derive(PartialEq, serde::Deserialize)]
enum Moment {
    Start,
    Ask,
    Drop,
    Abort,
    Hang,
    Swell,
    /// Its answers depend on how many it has ever given.
    Flip,
}

#[derive(serde::Deserialize)]
struct Faulty {
    panics: Moment,
}

impl Plugin for Faulty {
    const ABOUT: &str = "Panics";
    type Options = Self;

    fn start(faulty: Self, _: Setup) -> Result<Self, Mistake> {
        tracing::info!(luck = 0, "starting");
        assert!(faulty.panics != Moment::Start, "no start");
        Ok(faulty)
    }
}

impl Oracle for Faulty {
    fn accepts(&self) -> Vec<Kind> {
        vec![Kind::Membership, Kind::Partial]
    }

    fn ask(&mut self, _: &Question) -> Result<Answer, Halt> {
        static ANSWERS: AtomicUsize = AtomicUsize::new(0);
        match self.panics {
            Moment::Ask => panic!("no answer"),
            Moment::Abort => std::process::abort(),
            Moment::Hang | Moment::Swell => {
                let _held = std::hint::black_box(vec![
                    1_u8;
                    if self.panics == Moment::Swell {
                        300 << 20
                    } else {
                        0
                    }
                ]);
                loop {
                    std::thread::park();
                }
            }
            Moment::Flip if ANSWERS.fetch_add(1, Ordering::Relaxed) < 3 => Ok(Answer::No),
            _ => Ok(Answer::Yes),
        }
    }
}

impl Drop for Faulty {
    fn drop(&mut self) {
        assert!(self.panics != Moment::Drop, "no end");
    }
}

export!(oracle: Faulty);
