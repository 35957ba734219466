//! The full-screen game.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event as Key, KeyCode, KeyEventKind, MouseButton, MouseEventKind};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};

use super::keys::{Keys, is_enter, is_interrupt, is_suspend};
use super::layout::{Notice, Page, Scene};
use super::terminal::{Terminal, suspend};
use super::{FrontEnd, Input, score_line};
use crate::game::seated::SeatedGame;
use crate::game::session::{Awaiting, Event, Session};
use crate::io::{Failure, Output};
use crate::render::text::{ASCII, UNICODE};
use crate::rules::Cell;

/// An Enter that follows an Enter or a click this soon after the screen changed is taken for a slip
/// of the finger, as is a second click on one spot. A result takes longer to read.
const SPARE_AFTER_MOVE: Duration = Duration::from_millis(500);
const SPARE_AFTER_END: Duration = Duration::from_secs(1);

const CLICK: MouseEventKind = MouseEventKind::Down(MouseButton::Left);

#[derive(Default)]
pub(crate) struct Screen {
    terminal: Option<Terminal>,
    colour: bool,
    keys: Keys,
    /// Keys and commands that were pressed during the computer's turn.
    ahead: VecDeque<Key>,
    /// When the game last had to wait for input. What was already waiting counts as having come then,
    /// so a slow machine takes no slip for an answer.
    arrived: Option<Instant>,
    /// Whether the last input was Enter or a click, and until when an Enter would be a spare one.
    after_enter: bool,
    spare_until: Option<Instant>,
    /// Where and when a click last answered a question.
    last_answer: Option<((usize, usize), Instant)>,
    notice: Option<Notice>,
    hint: Option<Cell>,
    showing_help: bool,
    page: Page,
    /// What stays on the terminal afterwards.
    warnings: Vec<String>,
    last_score: Option<String>,
}

impl Screen {
    pub fn open(colour: bool) -> Result<Self, Failure> {
        let unusable =
            |error| Failure::new(format!("cannot use the terminal: {error}; try --plain"));
        Ok(Self { terminal: Some(Terminal::take().map_err(unusable)?), colour, ..Self::default() })
    }

    pub fn close(self, out: &mut Output) {
        drop(self.terminal);
        self.warnings.iter().for_each(|warning| out.message(warning));
        self.last_score.inspect(|score| out.line(score));
    }

    fn draw(&mut self, session: &Session) -> io::Result<()> {
        // A terminal that does not know its size is taken to be the usual one.
        let size = terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0);
        let (width, height) = size.unwrap_or((80, 24));
        let scene = Scene {
            session,
            keys: &self.keys,
            notice: self.notice.as_ref(),
            hint: self.hint,
            colour: self.colour,
            frame: if is_utf8_locale() { &UNICODE } else { &ASCII },
            width: width.into(),
            height: height.into(),
        };
        self.page = if self.showing_help { scene.help() } else { scene.page() };

        // One write, and no clearing of the whole screen, so that nothing flickers.
        let mut frame = Vec::new();
        queue!(frame, cursor::Hide)?;
        for y in 0..height {
            queue!(frame, cursor::MoveTo(0, y), Clear(ClearType::UntilNewLine))?;
            frame.extend(self.page.lines.get(usize::from(y)).map_or("", String::as_str).bytes());
        }
        if let Some((x, y)) = self.page.caret {
            queue!(frame, cursor::MoveTo(x as u16, y as u16), cursor::Show)?;
        }
        let mut stdout = io::stdout().lock();
        stdout.write_all(&frame).and_then(|()| stdout.flush())
    }

    /// The input that an event completes, if it does. `is_early` says that it came before the
    /// screen that it would answer.
    fn handle(&mut self, event: Key, is_early: bool, session: &Session) -> Option<Input> {
        let wants_move = matches!(session.awaiting(), Awaiting::Move(_));
        let board =
            session.seated().filter(|_| wants_move).map(|seated| seated.board().rules().size());
        match event {
            Key::Key(key) if key.kind == KeyEventKind::Release => None,
            Key::Key(key) if is_interrupt(key) => Some(Input::End),
            Key::Key(key) if is_suspend(key) => {
                suspend();
                None
            }
            Key::Key(key) => {
                let is_repeat =
                    std::mem::replace(&mut self.after_enter, is_enter(key)) && is_enter(key);
                // A character that closes the help still counts, or 77 would become 7.
                let is_typed = matches!(key.code, KeyCode::Char(c) if c != ' ' && c != '?');
                if std::mem::take(&mut self.showing_help) && (!is_typed || is_enter(key)) {
                    self.spare_for(SPARE_AFTER_MOVE);
                    return None;
                }
                if is_repeat && (is_early || self.arrived < self.spare_until) {
                    // A key that is held down goes on repeating.
                    self.spare_for(SPARE_AFTER_MOVE / 2);
                    return None;
                }
                // No move is made on a board that cannot be seen.
                if self.page.is_cramped {
                    return (key.code == KeyCode::Char('q')).then_some(Input::End);
                }
                self.keys.press(key, board)
            }
            Key::Mouse(mouse) => {
                let (x, y, is_click) = (mouse.column.into(), mouse.row.into(), mouse.kind == CLICK);
                let is_on_board = |&cell: &Cell| board.is_some_and(|size| size.contains(cell));
                let cell = self.page.cell_at(x, y).filter(is_on_board);
                if is_click || mouse.kind == MouseEventKind::Moved {
                    self.keys.cursor = cell.unwrap_or(self.keys.cursor);
                }
                if !is_click || std::mem::take(&mut self.showing_help) {
                    return None;
                }
                let is_double = |(spot, when): (_, Instant)| {
                    spot == (x, y) && self.arrived < Some(when + SPARE_AFTER_MOVE)
                };
                if self.last_answer.is_some_and(is_double) {
                    return None;
                }
                self.last_answer = (!wants_move).then(|| ((x, y), Instant::now()));
                self.after_enter = true;
                let button = self.page.button_at(x, y).map(|answer| Input::Line(answer.into()));
                cell.map(Input::Cell).or(button).inspect(|_| self.keys.clear())
            }
            _ => None,
        }
    }

    fn spare_for(&mut self, time: Duration) {
        self.spare_until = self.spare_until.max(Some(Instant::now() + time));
    }

    fn next_event(&mut self) -> Option<Key> {
        let was_waiting = event::poll(Duration::ZERO).ok()?;
        let event = event::read().ok()?;
        if !was_waiting {
            self.arrived = Some(Instant::now());
        }
        Some(event)
    }

    /// Sets aside the keys that were pressed while the computer was busy.
    fn collect_early_keys(&mut self) {
        while event::poll(Duration::ZERO).unwrap_or(false)
            && let Ok(event) = event::read()
        {
            self.ahead.extend(matches!(event, Key::Key(_)).then_some(event));
        }
    }
}

fn is_utf8_locale() -> bool {
    let value = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(value).unwrap_or_default();
    cfg!(windows) || locale.to_lowercase().replace('-', "").contains("utf8")
}

impl FrontEnd for Screen {
    fn warn(&mut self, warning: String) -> Result<(), Failure> {
        self.notice = Some(Notice::Warning(warning.clone()));
        self.warnings.push(warning);
        Ok(())
    }

    fn show(&mut self, session: &Session, events: Vec<Event>) -> Result<(), Failure> {
        // A warning stays until the user has had the chance to read it.
        let warning = self.notice.take_if(|notice| matches!(notice, Notice::Warning(_)));
        for event in events {
            match event {
                Event::Started | Event::Moved(_) | Event::Hint(..) => {
                    self.spare_for(SPARE_AFTER_MOVE)
                }
                Event::Ended | Event::Reviewed(_) => self.spare_for(SPARE_AFTER_END),
                _ => {}
            }
            let news = match (event, session.seated()) {
                (Event::Started, Some(seated)) => {
                    let size = seated.board().rules().size();
                    self.hint = None;
                    self.keys.cursor = Cell::new(size.rows() / 2, size.cols() / 2);
                    "Arrows and Enter, a click, or type a move. Press ? for help.".into()
                }
                (Event::Moved(news), _) => {
                    self.hint = None;
                    news
                }
                (Event::Hint(cell, hint), _) => {
                    self.collect_early_keys();
                    (self.hint, self.keys.cursor) = (Some(cell), cell);
                    hint
                }
                (Event::Ended, Some(seated)) => {
                    // Keys meant for a move must not answer the question about playing again.
                    self.ahead.clear();
                    self.keys.clear();
                    self.last_score.insert(score_line(session, seated)).clone()
                }
                (Event::Reviewed(text), _) => text + " " + self.last_score.as_deref().unwrap_or(""),
                (Event::Notice(text), _) => text,
                (Event::Error(error), _) => {
                    self.notice = Some(Notice::Error(format!("Sorry: {error}")));
                    continue;
                }
                (event, _) => {
                    self.showing_help |= event == Event::Help;
                    continue;
                }
            };
            self.notice = Some(Notice::News(news));
        }
        self.notice = warning.or(self.notice.take());
        if session.awaiting() != Awaiting::Nothing {
            self.draw(session)?;
        }
        Ok(())
    }

    fn read(&mut self, session: &Session) -> Result<Input, Failure> {
        loop {
            // A terminal that can no longer be read is the end of the input.
            let is_early = !self.ahead.is_empty();
            let Some(event) = self.ahead.pop_front().or_else(|| self.next_event()) else {
                return Ok(Input::End);
            };
            if let Some(input) = self.handle(event, is_early, session) {
                self.notice = None;
                return Ok(input);
            }
            self.draw(session)?;
        }
    }

    fn pause(&mut self, session: &Session, time: Duration) -> Result<bool, Failure> {
        let (start, has_people) =
            (Instant::now(), session.seated().is_some_and(SeatedGame::has_people));
        let left = || time.saturating_sub(start.elapsed()).min(Duration::from_secs(3600));
        let unreadable = |error| Failure::reading(None, error);
        while event::poll(left()).map_err(unreadable)? {
            match event::read().map_err(unreadable)? {
                Key::Key(key) if is_interrupt(key) => return Ok(false),
                Key::Key(key) if !has_people && key.code == KeyCode::Char('q') => return Ok(false),
                Key::Key(key) if is_suspend(key) => suspend(),
                key @ Key::Key(_) if has_people => self.ahead.push_back(key),
                // A click on a cell is dropped: it was aimed at a board that has changed since.
                Key::Mouse(mouse) if mouse.kind == CLICK => {
                    match self.page.button_at(mouse.column.into(), mouse.row.into()) {
                        Some("quit") => return Ok(false),
                        Some(_) if has_people => self.ahead.push_back(Key::Mouse(mouse)),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        Ok(true)
    }
}
