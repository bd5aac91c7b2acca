//! An oracle that logs, and panics where it is told to.

use querent_plugin::*;

#[derive(PartialEq, serde::Deserialize)]
enum Moment {
    Start,
    Ask,
    Drop,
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
        assert!(self.panics != Moment::Ask, "no answer");
        Ok(Answer::Yes)
    }
}

impl Drop for Faulty {
    fn drop(&mut self) {
        assert!(self.panics != Moment::Drop, "no end");
    }
}

export!(oracle: Faulty);
