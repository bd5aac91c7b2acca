//! Takes over the terminal, and attends to a run.

use std::io::{self, IsTerminal, Write, stderr, stdin};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use querent_engine::scene::Scene;
use querent_engine::{Error, Halt, Report, Run};

use crate::draw;
use crate::input::{Action, Input};

/// A shorter wait for a question leaves the screen as it is, so that it does not flicker.
const UNNOTICED_WAIT: Duration = Duration::from_millis(300);
/// How often the run is looked at while no key comes.
const KEY_WAIT: Duration = Duration::from_millis(20);
/// For a terminal that does not say how wide it is.
const USUAL_WIDTH: usize = 80;

/// Has the screen from the first question until the run has ended.
#[derive(Debug)]
pub struct Terminal {
    is_open: bool,
}

/// What the keyboard did.
enum Press {
    Key(KeyCode),
    /// Ctrl-C or Ctrl-D.
    Break,
    /// The screen has to be drawn again.
    Resize,
    Nothing,
}

impl Terminal {
    /// Fails if there is no terminal to ask in.
    pub fn new() -> Result<Self, Error> {
        if stdin().is_terminal() && stderr().is_terminal() {
            return Ok(Self { is_open: false });
        }
        Err(Error::BadInput(
            "a person is to answer, but standard input or standard error is not a terminal. Run it \
             in one, or with `--web`; or name an `oracle` in the config"
                .into(),
        ))
    }

    /// Asks until the run ends. Setting `interrupted` cancels it.
    pub fn attend(mut self, run: Run, interrupted: &AtomicBool) -> Result<Report, Error> {
        if let Err(error) = self.converse(&run, interrupted) {
            run.stop(Halt::Failed(format!("the terminal failed: {error}")));
        }
        // Without the screen, Ctrl-C is a signal again.
        drop(self);
        while run.wait_at_most(KEY_WAIT).phase.is_working() {
            if interrupted.load(Ordering::Relaxed) {
                run.cancel();
            }
        }
        run.finish()
    }

    fn converse(&mut self, run: &Run, interrupted: &AtomicBool) -> io::Result<()> {
        let mut objection = None;
        while !interrupted.load(Ordering::Relaxed) {
            let state = run.wait_at_most(UNNOTICED_WAIT);
            let mut scene = match state.scene {
                Some(scene) => scene,
                None if state.phase.is_working() => continue,
                None => return Ok(()),
            };
            scene.notice = objection.take().or(scene.notice);
            self.open()?;

            let is_current = || run.phase() == state.phase && !interrupted.load(Ordering::Relaxed);
            // What the run refuses shows in its next scene, or in its report.
            match (read_action(&scene, is_current)?, state.phase.turn()) {
                (Some(Action::Reply(reply)), Some(turn)) => {
                    run.reply(turn, reply).unwrap_or_default()
                }
                (Some(Action::Change { number, revision }), _) => {
                    run.change(number, revision).unwrap_or_default()
                }
                (Some(Action::Name { name, belongs }), _) => {
                    objection = run.volunteer(&name, belongs).err().map(|it| it.to_string());
                }
                (Some(Action::Leave), _) => {
                    run.leave();
                    return Ok(());
                }
                _ => {}
            }
        }
        run.cancel();
        Ok(())
    }

    fn open(&mut self) -> io::Result<()> {
        if !self.is_open {
            self.is_open = true;
            terminal::enable_raw_mode()?;
            execute!(stderr(), EnterAlternateScreen, cursor::Hide)?;
        }
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.is_open {
            execute!(stderr(), cursor::Show, LeaveAlternateScreen).ok();
            terminal::disable_raw_mode().ok();
        }
    }
}

/// Shows `scene` until the person acts, or it is out of date.
fn read_action(scene: &Scene, is_current: impl Fn() -> bool) -> io::Result<Option<Action>> {
    // A key that was pressed before the question was shown is no answer to it.
    while event::poll(Duration::ZERO)? {
        if let Press::Break = read_press()? {
            return Ok(Some(Action::Leave));
        }
    }

    let mut input = Input::new(scene);
    show(&input)?;
    while is_current() {
        if !event::poll(KEY_WAIT)? {
            continue;
        }
        match read_press()? {
            Press::Break => return Ok(Some(Action::Leave)),
            Press::Key(key) => match input.press(key) {
                Some(action) => return Ok(Some(action)),
                None => show(&input)?,
            },
            Press::Resize => show(&input)?,
            Press::Nothing => {}
        }
    }
    Ok(None)
}

fn read_press() -> io::Result<Press> {
    Ok(match event::read()? {
        Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => match key.code {
            KeyCode::Char('c' | 'd') => Press::Break,
            _ => Press::Nothing,
        },
        Event::Key(key) if key.kind == KeyEventKind::Press => Press::Key(key.code),
        Event::Resize(..) => Press::Resize,
        _ => Press::Nothing,
    })
}

fn show(input: &Input) -> io::Result<()> {
    let width = terminal::size().map_or(USUAL_WIDTH, |(columns, _)| usize::from(columns));
    let text = draw::lines(input, width).join("\r\n") + "\r\n";
    execute!(stderr(), Clear(ClearType::All), cursor::MoveTo(0, 0))?;
    stderr().write_all(text.as_bytes())
}
