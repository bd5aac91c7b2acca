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
    Change {
        number: u64,
        revision: Revision,
    },
    /// A label for a thing that was not asked about.
    Name {
        name: String,
        belongs: bool,
    },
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
    /// Whether all the facts about a thing are shown.
    pub shows_all: bool,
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
    /// With what has been typed of the name of a member, or of one that is none.
    Naming {
        name: String,
        belongs: bool,
    },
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
            shows_all: false,
            markable: markable(&scene.card),
        }
    }

    /// `None` if the key only changes the screen, or does nothing.
    pub fn press(&mut self, key: KeyCode) -> Option<Action> {
        if self.is_weighing {
            self.is_weighing = key != KeyCode::Esc;
            return Some(self.wish(importance_of(key)?.weight));
        }
        if let Mode::Naming { name, belongs } = &mut self.mode {
            match key {
                KeyCode::Enter if !name.trim().is_empty() => {
                    return Some(Action::Name { name: name.clone(), belongs: *belongs });
                }
                KeyCode::Char(letter) => name.push(letter),
                KeyCode::Backspace => drop(name.pop()),
                KeyCode::Esc => self.mode = Mode::first(&self.scene.card),
                _ => {}
            }
            return None;
        }
        let key = key.as_char().map_or(key, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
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
            (Mode::Choosing | Mode::Reading, KeyCode::Char(sign @ ('+' | '-')))
                if self.scene.can_name =>
            {
                self.mode = Mode::Naming { name: String::new(), belongs: sign == '+' };
            }
            (Mode::Choosing, KeyCode::Char('m')) => self.shows_all = !self.shows_all,
            (Mode::Filling(form), key) => {
                form.press(key);
                return self.command(key);
            }
            (Mode::Choosing | Mode::Reading | Mode::Naming { .. }, key) => {
                return self.command(key);
            }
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
        let naming: &[Hint] =
            if self.scene.can_name { &[("+", "one missing"), ("-", "one too many")] } else { &[] };
        match &self.mode {
            Mode::Naming { .. } => vec![("Enter", "done"), ("Esc", "back")],
            Mode::Reading if self.is_at_end() => {
                [&[("Enter", "finish")], naming, &[("u", "undo"), ("h", "history")]].concat()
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
                if matches!(self.scene.card, Card::Thing { .. }) {
                    hints.push(("m", if self.shows_all { "fewer facts" } else { "more facts" }));
                }
                hints.extend(naming);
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
            Mode::Marking(_) | Mode::Reading | Mode::Naming { .. } => false,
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
mod tests;
