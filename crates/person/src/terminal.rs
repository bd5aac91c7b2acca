//! One screen for each question, and one key for each answer.

use std::collections::BTreeSet;
use std::io::{IsTerminal, Result as IoResult, Write, stderr, stdin};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::Stylize;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use itertools::Itertools;
use querent_engine::{Answer, Card, Cell, Person, Reply, Scene};

use crate::form::Form;
use crate::table::{printable, table};

/// The keys that mark cells, in reading order.
const MARKS: &str = "abcdefghijklmnopqrstuvwxyz123456789";

/// Takes over the terminal from the first question until it is dropped.
#[derive(Debug)]
pub struct Terminal {
    is_open: bool,
}

impl Terminal {
    /// Fails if there is no terminal to ask in.
    pub fn new() -> Result<Self, String> {
        match stdin().is_terminal() && stderr().is_terminal() {
            true => Ok(Self { is_open: false }),
            false => Err("a person is to answer, but standard input or standard error is not a terminal. Run it in \
                one, or with `--web`; or name an `oracle` in the config"
                .into()),
        }
    }

    fn converse(&mut self, scene: &Scene, should_stop: &dyn Fn() -> bool) -> IoResult<Reply> {
        if !std::mem::replace(&mut self.is_open, true) {
            terminal::enable_raw_mode()?;
            execute!(stderr(), EnterAlternateScreen, cursor::Hide)?;
        }
        let answer = |answer, culprits| Ok(Reply::Answer { answer, culprits });
        let (cells, is_end) = (pointable(&scene.card), matches!(scene.card, Card::End { .. }));
        let mut marked: Option<BTreeSet<u32>> = None;
        // A key that was pressed before the question was shown is no answer to it.
        while event::poll(Duration::ZERO)? {
            event::read()?;
        }
        let mut form = match &scene.card {
            Card::Limits { subsets, .. } => Some(Form::new(subsets)),
            _ => None,
        };
        loop {
            draw(scene, &cells, marked.as_ref(), form.as_ref())?;
            match (key(should_stop)?, &mut marked) {
                (None, _) => return Ok(Reply::Quit),
                (Some(key), _) if form.as_mut().is_some_and(|form| form.press(key)) => {}
                (Some(KeyCode::Enter | KeyCode::Char('y')), _) if let Some(form) = &form => {
                    return Ok(form.reply());
                }
                (Some(KeyCode::Esc), _) => marked = None,
                (Some(KeyCode::Enter), Some(ids)) => {
                    return answer(Answer::No, ids.iter().copied().collect());
                }
                (Some(KeyCode::Char(key)), Some(ids)) => {
                    if let Some(&id) = MARKS.find(key).and_then(|position| cells.get(position))
                        && !ids.remove(&id)
                    {
                        ids.insert(id);
                    }
                }
                (Some(KeyCode::Char('q')), _) => return Ok(Reply::Quit),
                (Some(KeyCode::Char('u')), _) if let Some(last) = scene.history.last() => {
                    return Ok(Reply::Change { number: last.number, answer: None });
                }
                (Some(KeyCode::Enter), _) if is_end => return Ok(Reply::Quit),
                _ if is_end => {}
                (Some(KeyCode::Char('y')), _) => return answer(Answer::Yes, Vec::new()),
                (Some(KeyCode::Char('n')), _) => return answer(Answer::No, Vec::new()),
                (Some(KeyCode::Char('d' | '?')), _) => return answer(Answer::Unknown, Vec::new()),
                (Some(KeyCode::Char('p')), _) if !cells.is_empty() => {
                    marked = Some(BTreeSet::new())
                }
                _ => {}
            }
        }
    }
}

impl Person for Terminal {
    fn ask(&mut self, scene: &Scene, should_stop: &dyn Fn() -> bool) -> Result<Reply, String> {
        self.converse(scene, should_stop).map_err(|error| format!("the terminal failed: {error}"))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.is_open {
            execute!(stderr(), cursor::Show, LeaveAlternateScreen)
                .and(terminal::disable_raw_mode())
                .ok();
        }
    }
}

/// `None` for Ctrl-C or a limit. A resized window counts as a key that does nothing.
fn key(should_stop: &dyn Fn() -> bool) -> IoResult<Option<KeyCode>> {
    while !should_stop() {
        match event::poll(Duration::from_millis(50))?.then(event::read).transpose()? {
            Some(Event::Key(key)) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Ok((!matches!(key.code, KeyCode::Char('c' | 'd'))).then_some(KeyCode::Null));
            }
            Some(Event::Key(key)) if key.kind == KeyEventKind::Press => {
                return Ok(Some(
                    key.code
                        .as_char()
                        .map_or(key.code, |it| KeyCode::Char(it.to_ascii_lowercase())),
                ));
            }
            Some(Event::Resize(..)) => return Ok(Some(KeyCode::Null)),
            _ => {}
        }
    }
    Ok(None)
}

fn pointable(card: &Card) -> Vec<u32> {
    let Card::Assignment { grids, can_point: true, .. } = card else { return Vec::new() };
    let cells = grids.iter().flat_map(|grid| &grid.rows).flat_map(|row| row.1.iter().flatten());
    Some(cells.map(|cell| cell.id).collect_vec())
        .filter(|ids| ids.len() <= MARKS.len())
        .unwrap_or_default()
}

fn draw(
    scene: &Scene,
    cells: &[u32],
    marked: Option<&BTreeSet<u32>>,
    form: Option<&Form>,
) -> IoResult<()> {
    let width = terminal::size().map_or(80, |(columns, _)| usize::from(columns).max(40));
    let show = |cell: &Cell| match (marked, cells.iter().position(|&id| id == cell.id)) {
        (Some(ids), Some(at)) if ids.contains(&cell.id) => {
            format!("{}:[{}]", &MARKS[at..=at], cell.text)
        }
        (Some(_), Some(at)) => format!("{}: {} ", &MARKS[at..=at], cell.text),
        _ => cell.text.clone(),
    };
    let (prompt, body) = match &scene.card {
        Card::Assignment { prompt, grids, .. } => (
            *prompt,
            grids
                .iter()
                .map(|grid| table(grid, width - 4, show))
                .collect_vec()
                .join(&String::new()),
        ),
        Card::Rule { prompt, text } => (*prompt, vec![format!("{text}.")]),
        Card::Limits { prompt, text, objection, .. } => {
            let lines = [text.clone(), String::new()]
                .into_iter()
                .chain(form.into_iter().flat_map(Form::lines));
            (objection.as_deref().unwrap_or(prompt), lines.collect())
        }
        Card::Instance { prompt, picture } => (*prompt, picture.sentences.clone()),
        Card::End { prompt } => (
            &**prompt,
            scene
                .model
                .iter()
                .take(15)
                .cloned()
                .chain((scene.model.len() > 15).then(|| "…".into()))
                .collect(),
        ),
    };
    let (prompt, keys) = match (&scene.card, marked) {
        (Card::End { .. }, _) => (prompt, vec![("Enter", "finish"), ("u", "undo")]),
        _ if let Some(form) = form => {
            let others = [("n", "no such rule"), ("d", "don't know"), ("u", "undo"), ("q", "quit")];
            (prompt, form.keys().into_iter().chain(others).collect())
        }
        (_, Some(_)) => (
            "Mark all the cells of one clash.",
            vec![("letters", "mark"), ("Enter", "done"), ("Esc", "back")],
        ),
        _ => {
            let point = (!cells.is_empty()).then_some(("p", "no, and point at why"));
            (
                prompt,
                [("y", "yes"), ("n", "no")]
                    .into_iter()
                    .chain(point)
                    .chain([("d", "don't know"), ("u", "undo"), ("q", "quit")])
                    .collect(),
            )
        }
    };
    let mut lines = vec![progress(scene).dim().to_string(), String::new()];
    lines.extend(body.iter().map(|line| format!("  {}", printable(line))));
    let keys =
        keys.into_iter().map(|(key, effect)| format!("{} {effect}", key.bold().cyan())).join("   ");
    lines.extend([String::new(), printable(prompt).bold().to_string(), keys]);
    execute!(stderr(), Clear(ClearType::All), cursor::MoveTo(0, 0))?;
    stderr().write_all((lines.join("\r\n") + "\r\n").as_bytes())
}

fn progress(Scene { card, history, left, is_check, .. }: &Scene) -> String {
    const BAR: usize = 20;
    let done = BAR * history.len() / (history.len() + left).max(1);
    let bar = "█".repeat(done) + &"░".repeat(BAR - done);
    match (card, is_check) {
        (Card::End { .. }, _) => format!("{bar}  {} answers", history.len()),
        (_, true) => format!("{bar}  Question {}, once more to be sure", history.len() + 1),
        _ => format!("{bar}  Question {}, about {left} to go", history.len() + 1),
    }
}
