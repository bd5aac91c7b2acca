//! What each key does to a scene.

use std::collections::BTreeSet;

use crossterm::event::KeyCode;
use querent_engine::scene::{Card, Grid, Importance, Reply, Scene};
use querent_engine::{Answer, Interval, Revision};

use crate::form::Form;

/// The keys that mark squares, in reading order.
const MARKS: &str = "abcdefghijklmnopqrstuvwxyz123456789";
/// The keys that say how much a wish matters.
const IMPORTANCE_KEYS: [&str; Importance::ALL.len()] = ["1", "2", "3"];

/// What a person wants of the run.
#[derive(Debug, PartialEq)]
pub enum Action {
    Reply(Reply),
    Change { number: u64, revision: Revision },
    Leave,
}

/// A key, and what it does.
pub type Hint = (&'static str, &'static str);

/// A scene, and what has been typed at it.
pub struct Input<'a> {
    pub scene: &'a Scene,
    pub mode: Mode<'a>,
    /// Whether what the mode shows was called a wish, and the next key says how much it matters.
    pub is_weighing: bool,
    /// The ids of the squares that can be marked.
    markable: Vec<u32>,
}

pub enum Mode<'a> {
    /// One key answers.
    Choosing,
    /// With the ids of the squares that are marked.
    Marking(BTreeSet<u32>),
    Filling(Form<'a>),
    /// There is no question.
    Reading,
    /// With the position in the history of the answer that is chosen.
    Browsing(usize),
}

impl<'a> Mode<'a> {
    fn first(card: &'a Card) -> Self {
        match card {
            Card::Limits { subsets, .. } => Self::Filling(Form::new(subsets)),
            Card::Waiting { .. } | Card::End { .. } => Self::Reading,
            _ => Self::Choosing,
        }
    }
}

impl<'a> Input<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self {
            scene,
            mode: Mode::first(&scene.card),
            is_weighing: false,
            markable: markable(&scene.card),
        }
    }

    /// `None` if the key only changes the screen, or does nothing.
    pub fn press(&mut self, key: KeyCode) -> Option<Action> {
        if self.is_weighing {
            self.is_weighing = key != KeyCode::Esc;
            return Some(self.wish(importance_of(key)?.weight));
        }
        if key == KeyCode::Char('w') && self.can_wish() {
            self.is_weighing = true;
            return None;
        }

        let history = &self.scene.history;
        match (&mut self.mode, key) {
            (Mode::Browsing(_), KeyCode::Esc | KeyCode::Char('h')) => {
                self.mode = Mode::first(&self.scene.card);
            }
            (Mode::Browsing(at), KeyCode::Up) => *at = at.saturating_sub(1),
            (Mode::Browsing(at), KeyCode::Down) => *at = (*at + 1).min(history.len() - 1),
            (Mode::Browsing(at), key) => {
                let past = &history[*at];
                let answer =
                    answer_of(key).filter(|&answer| answer != past.answer || past.is_wish)?;
                return Some(Action::Change {
                    number: past.number,
                    revision: Revision::Answer(answer),
                });
            }
            (Mode::Marking(_), KeyCode::Esc) => self.mode = Mode::Choosing,
            (Mode::Marking(marked), KeyCode::Enter) => {
                let culprits = marked.iter().copied().collect();
                return Some(Action::Reply(Reply::Answer { answer: Answer::No, culprits }));
            }
            (Mode::Marking(marked), key) => {
                let id = *self.markable.get(MARKS.find(key.as_char()?)?)?;
                if !marked.remove(&id) {
                    marked.insert(id);
                }
            }
            (_, KeyCode::Char('h')) => self.mode = Mode::Browsing(history.len().checked_sub(1)?),
            (Mode::Filling(form), KeyCode::Enter | KeyCode::Char('y')) => {
                return Some(Action::Reply(form.reply(None)));
            }
            (Mode::Choosing, KeyCode::Char('p')) if !self.markable.is_empty() => {
                self.mode = Mode::Marking(BTreeSet::new());
            }
            (Mode::Filling(form), key) => {
                form.press(key);
                return self.command(key);
            }
            (Mode::Choosing | Mode::Reading, key) => return self.command(key),
        }
        None
    }

    /// The keys that do something.
    pub fn hints(&self) -> Vec<Hint> {
        const OTHERS: [Hint; 4] =
            [("d", "don't know"), ("u", "undo"), ("h", "history"), ("q", "quit")];
        if self.is_weighing {
            return weighing_hints();
        }
        let wish: &[Hint] = if self.can_wish() { &[("w", "only a wish")] } else { &[] };
        match &self.mode {
            Mode::Reading if self.is_at_end() => {
                vec![("Enter", "finish"), ("u", "undo"), ("h", "history")]
            }
            Mode::Reading => vec![("u", "undo"), ("h", "history"), ("q", "quit")],
            Mode::Browsing(_) => {
                let answers = [("↑↓", "choose"), ("y", "yes"), ("n", "no")];
                [&answers, wish, &[("d", "don't know"), ("Esc", "back")]].concat()
            }
            Mode::Marking(_) => vec![("letters", "mark"), ("Enter", "done"), ("Esc", "back")],
            Mode::Filling(form) => {
                [&form.keys()[..], &[("n", "no such rule")], wish, &OTHERS].concat()
            }
            Mode::Choosing => {
                let mut hints = vec![("y", "yes"), ("n", "no")];
                if !self.markable.is_empty() {
                    hints.push(("p", "no, and point at why"));
                }
                hints.extend(wish);
                hints.extend(OTHERS);
                hints
            }
        }
    }

    /// The key that marks the square with this id.
    pub fn mark_of(&self, id: u32) -> Option<char> {
        MARKS.chars().nth(self.markable.iter().position(|&it| it == id)?)
    }

    /// The keys that mean the same on every card. The form has none of them.
    fn command(&self, key: KeyCode) -> Option<Action> {
        match key {
            KeyCode::Char('q') => Some(Action::Leave),
            KeyCode::Char('u') => {
                let number = self.scene.history.last()?.number;
                Some(Action::Change { number, revision: Revision::TakeBack })
            }
            KeyCode::Enter if self.is_at_end() => Some(Action::Leave),
            _ if matches!(self.mode, Mode::Reading) => None,
            _ => Some(Action::Reply(answer_of(key)?.into())),
        }
    }

    fn can_wish(&self) -> bool {
        match &self.mode {
            Mode::Choosing => matches!(self.scene.card, Card::Sentence { can_wish: true, .. }),
            Mode::Filling(_) => true,
            Mode::Browsing(at) => self.scene.history[*at].can_wish,
            Mode::Marking(_) | Mode::Reading => false,
        }
    }

    fn wish(&self, weight: i64) -> Action {
        match &self.mode {
            Mode::Browsing(at) => Action::Change {
                number: self.scene.history[*at].number,
                revision: Revision::Wish { weight },
            },
            Mode::Filling(form) => Action::Reply(form.reply(Some(weight))),
            _ => Action::Reply(Reply::Wish {
                weight,
                common: Interval::default(),
                apart: Vec::new(),
            }),
        }
    }

    fn is_at_end(&self) -> bool {
        matches!(self.scene.card, Card::End { .. })
    }
}

fn answer_of(key: KeyCode) -> Option<Answer> {
    match key {
        KeyCode::Char('y') => Some(Answer::Yes),
        KeyCode::Char('n') => Some(Answer::No),
        KeyCode::Char('d' | '?') => Some(Answer::Unknown),
        _ => None,
    }
}

fn importance_of(key: KeyCode) -> Option<Importance> {
    if key == KeyCode::Enter {
        return Importance::ALL.into_iter().find(|it| it.is_default);
    }
    let digit = key.as_char()?;
    Some(Importance::ALL[IMPORTANCE_KEYS.iter().position(|it| it.starts_with(digit))?])
}

fn weighing_hints() -> Vec<Hint> {
    let mut hints: Vec<_> =
        IMPORTANCE_KEYS.into_iter().zip(Importance::ALL.map(|it| it.name)).collect();
    hints.extend(importance_of(KeyCode::Enter).map(|it| ("Enter", it.name)));
    hints.push(("Esc", "back"));
    hints
}

/// None, if there are more squares than keys.
fn markable(card: &Card) -> Vec<u32> {
    let Card::Assignment { grids, can_point: true, .. } = card else { return Vec::new() };
    let ids: Vec<_> = grids.iter().flat_map(Grid::squares).map(|square| square.id).collect();
    if ids.len() <= MARKS.len() { ids } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use querent_engine::scene::{GridRow, Past, Square};

    use super::*;

    fn typed(card: Card, keys: &str) -> Option<Action> {
        let yes = Past {
            number: 4,
            question: String::new(),
            answer: Answer::Yes,
            is_wish: false,
            can_wish: false,
        };
        let wish =
            Past { number: 7, answer: Answer::No, is_wish: true, can_wish: true, ..yes.clone() };
        let history = vec![yes, wish];
        let scene = Scene {
            card,
            is_check: false,
            left: 0,
            history,
            model: Vec::new(),
            caveats: Vec::new(),
            notice: None,
        };
        let mut input = Input::new(&scene);
        keys.chars().find_map(|key| match key {
            '\n' => input.press(KeyCode::Enter),
            '⎋' => input.press(KeyCode::Esc),
            '↑' => input.press(KeyCode::Up),
            letter => input.press(KeyCode::Char(letter)),
        })
    }

    #[test]
    fn letters_mark_squares_and_are_no_commands_meanwhile() {
        let squares = [10, 11, 12].map(|id| Some(Square { id, text: "E".into() })).into();
        let rows = vec![GridRow { heading: String::new(), squares }];
        let grids = vec![Grid { title: String::new(), columns: Vec::new(), rows }];
        let card = Card::Assignment { prompt: "", grids, can_point: true };
        let reply = Reply::Answer { answer: Answer::No, culprits: vec![10, 12] };
        assert_eq!(typed(card, "pcabqub\n"), Some(Action::Reply(reply)));
    }

    #[test]
    fn a_form_takes_numbers_and_still_the_other_answers() {
        let card =
            || Card::Limits { prompt: "", text: String::new(), subsets: vec![], objection: None };
        let reply = Reply::Limits { common: [Some(-2), Some(10)].into(), apart: Vec::new() };
        assert_eq!(typed(card(), "-2 10\n"), Some(Action::Reply(reply)));
        assert_eq!(typed(card(), "3n"), Some(Action::Reply(Answer::No.into())));
        let wish = Reply::Wish { weight: 1, common: [None, Some(45)].into(), apart: Vec::new() };
        assert_eq!(typed(card(), " 4w⎋5w1"), Some(Action::Reply(wish)));
    }

    #[test]
    fn a_wish_is_asked_how_much_it_matters() {
        let rule = || Card::Sentence { prompt: "", text: String::new(), can_wish: true };
        let wish = |weight| Reply::Wish { weight, common: Interval::default(), apart: Vec::new() };
        assert_eq!(typed(rule(), "w\n"), Some(Action::Reply(wish(10))));
        assert_eq!(typed(rule(), "wy43"), Some(Action::Reply(wish(100))));
        assert_eq!(typed(rule(), "w⎋y"), Some(Action::Reply(Answer::Yes.into())));
        assert_eq!(typed(Card::WAITING, "w\n"), None);
    }

    #[test]
    fn an_earlier_wish_can_be_weighed_anew_or_become_a_plain_no() {
        let change = |revision| Some(Action::Change { number: 7, revision });
        assert_eq!(typed(Card::WAITING, "hw1"), change(Revision::Wish { weight: 1 }));
        assert_eq!(typed(Card::WAITING, "hn"), change(Revision::Answer(Answer::No)));
        assert_eq!(typed(Card::WAITING, "h↑w1"), None);
    }

    #[test]
    fn while_the_learner_thinks_one_can_undo_and_not_answer() {
        assert_eq!(
            typed(Card::WAITING, "ynd\nu"),
            Some(Action::Change { number: 7, revision: Revision::TakeBack })
        );
    }

    #[test]
    fn any_earlier_answer_can_be_changed_at_the_end() {
        let end = Card::End { prompt: String::new() };
        assert_eq!(
            typed(end, "h↑↑yn"),
            Some(Action::Change { number: 4, revision: Revision::Answer(Answer::No) })
        );
    }
}
