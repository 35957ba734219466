//! Fitting the game into a window: lines of text, with no terminal involved.

use std::ops::Range;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::keys::Keys;
use crate::game::seated::SeatedGame;
use crate::game::session::{Awaiting, Session};
use crate::game::words::{WELCOME, instructions};
use crate::notation::Printable;
use crate::render::text::Spacing::{Compact, Normal, Roomy, Tight};
use crate::render::text::{Accents, Drawing, Frame, Geometry, Spacing};
use crate::render::wrap::wrapped;
use crate::render::{Labels, palette};
use crate::rules::Cell;

const KEYS: &str = "
arrows or h j k l   move the cursor >#<
Enter or a click    mark a cell; the last move shows as (X) or +X
undo or u           take back your last move
hint                ask the computer for a good move
new                 start another game
Ctrl-Z              suspend
quit or q           leave; so do Ctrl-C and Ctrl-D
Esc                 clear what you have typed

Press Space to go on.";

const COMMANDS: [&str; 5] = ["undo", "hint", "new", "help", "quit"];

/// The headline above the board, and the notice and the prompt below.
const OTHER_LINES: usize = 3;
const PANEL_GAP: usize = 3;

pub(super) enum Notice {
    News(String),
    Error(String),
    Warning(String),
}

/// All that a page shows.
pub(super) struct Scene<'a> {
    pub session: &'a Session,
    pub keys: &'a Keys,
    pub notice: Option<&'a Notice>,
    pub hint: Option<Cell>,
    pub colour: bool,
    pub frame: &'static Frame,
    pub width: usize,
    pub height: usize,
}

#[derive(Default)]
pub(super) struct Page {
    pub lines: Vec<String>,
    /// Where typing goes.
    pub caret: Option<(usize, usize)>,
    pub is_cramped: bool,
    /// The board's place on the page, and its geometry.
    board: Option<(usize, usize, Geometry)>,
    /// What takes a click: its line, its columns, and the answer that it stands for.
    buttons: Vec<(usize, Range<usize>, String)>,
}

impl Page {
    pub fn button_at(&self, x: usize, y: usize) -> Option<&str> {
        Some(&self.buttons.iter().find(|(line, columns, _)| *line == y && columns.contains(&x))?.2)
    }

    pub fn cell_at(&self, x: usize, y: usize) -> Option<Cell> {
        let (left, top, geometry) = self.board.as_ref()?;
        geometry.cell_at(x.checked_sub(*left)?, y.checked_sub(*top)?)
    }
}

impl Scene<'_> {
    pub fn page(&self) -> Page {
        self.session.seated().map_or_else(|| self.questions(), |seated| self.board(seated))
    }

    pub fn help(&self) -> Page {
        let text =
            [WELCOME].into_iter().chain(instructions(self.session.seated())).chain(KEYS.lines());
        let lines = text.flat_map(|line| self.wrapped(line, Style::new())).collect();
        Page { lines, ..Page::default() }
    }

    fn questions(&self) -> Page {
        let (mut lines, mut buttons) = (self.wrapped(WELCOME, palette::HEADING), Vec::new());
        let how = "Click an answer or type it. Enter takes the default, and quit leaves.";
        lines.extend(self.wrapped(how, Style::new()));
        if let Awaiting::Answer(question) = self.session.awaiting() {
            lines.push(String::new());
            for text in &question.lead {
                // An option is indented, and starts with its answer.
                let answer = text.strip_prefix("  ").and_then(|option| option.split(' ').next());
                buttons.extend(answer.map(|answer| (lines.len(), 0..text.width(), answer.into())));
                lines.extend(self.wrapped(text, Style::new()));
            }
        }
        let notice = self.notice_lines();
        if lines.len() + notice.len() >= self.height {
            return self.cramped(self.width.max(60), lines.len() + notice.len() + 1);
        }
        lines.extend(notice);
        self.with_prompt(Page { lines, buttons, ..Page::default() })
    }

    fn board(&self, seated: &SeatedGame) -> Page {
        let board = seated.board();
        let cursor =
            matches!(self.session.awaiting(), Awaiting::Move(_)).then_some(self.keys.cursor);
        let accents = Some(Accents { cursor, last_move: seated.last_move(), hint: self.hint });
        let drawing = |(spacing, numbers): (Spacing, bool)| {
            let labels = Labels { numbers: numbers && seated.labels().numbers, ..seated.labels() };
            let drawing =
                Drawing { frame: self.frame, spacing, labels, accents, colour: self.colour };
            (drawing, drawing.geometry(&seated.game))
        };
        // The roomiest first, each with whether the cells have their numbers.
        let styles =
            [(Roomy, true), (Normal, true), (Normal, false), (Compact, false), (Tight, false)];
        let needs = |geometry: &Geometry| {
            (geometry.width.max(seated.headline().width()), geometry.height + OTHER_LINES)
        };
        let fits = |(_, geometry): &(_, Geometry)| {
            needs(geometry).0 <= self.width && needs(geometry).1 <= self.height
        };
        let Some((drawing, geometry)) = styles.into_iter().map(drawing).find(fits) else {
            let (width, height) = needs(&drawing((Tight, false)).1);
            return self.cramped(width, height);
        };

        // Spare room goes to blank lines round the board, and to a margin.
        let gap = usize::from(geometry.height + OTHER_LINES + 2 <= self.height);
        let left = (self.width - geometry.width).min(2) / 2 * 2;
        let style =
            board.winner().or(board.next_player()).map_or(palette::HEADING, palette::player);
        let mut lines = vec![self.painted(&seated.headline(), style)];
        lines.resize(1 + gap, String::new());

        let mut picture = Vec::new();
        drawing.write(&mut picture, &seated.game).expect("memory takes any text");
        let column = left + geometry.width + PANEL_GAP;
        let (panel, has_commands) =
            self.panel(seated, self.width.saturating_sub(column), geometry.height);
        let rows = (lines.len()..lines.len() + panel.len()).rev().zip(COMMANDS.into_iter().rev());
        let button = |(y, name): (usize, &str)| (y, column..column + 4 + name.len(), name.into());
        let mut buttons = Vec::from_iter(rows.filter(|_| has_commands).map(button));
        let mut panel = panel.into_iter();
        for row in String::from_utf8_lossy(&picture).lines() {
            // The panel is placed by column, so a symbol of unforeseen width cannot push it.
            let beside = panel.next().map(|text| format!("\x1b[{}G{text}", column + 1));
            lines.push(format!("{:left$}{row}{}", "", beside.unwrap_or_default()));
        }
        lines.resize(lines.len() + gap, String::new());
        // A long notice covers the foot of the board sooner than be cut.
        let notice = self.notice_lines();
        lines.truncate(self.height.saturating_sub(notice.len() + 1));
        buttons.retain(|&(y, ..)| y < lines.len());
        lines.extend(notice.into_iter().take(self.height - 1));
        let board = Some((left, 1 + gap, geometry));
        self.with_prompt(Page { lines, buttons, board, ..Page::default() })
    }

    /// The scores, if they fit beside the board, and whether the commands fit below them.
    fn panel(&self, seated: &SeatedGame, width: usize, height: usize) -> (Vec<String>, bool) {
        let board = seated.board();
        let entry = |(player, count): (Option<_>, u64)| {
            let pointer = if player.is_some() && player == board.next_player() { ">" } else { " " };
            let name = match player {
                Some(player) if width < 20 => board.symbol(player).into(),
                Some(player) => seated.name(player),
                None => "ties".into(),
            };
            let padding = if width < 20 { 4_usize } else { 13 }.saturating_sub(name.width());
            let style = player.map_or(Style::new(), palette::player);
            (format!("{pointer} {name}{:padding$} {count:>2}", ""), style)
        };
        let mut rows = vec![(String::new(), Style::new()), ("  Score".into(), palette::HEADING)];
        rows.extend(self.session.saved.scoreboard(seated).into_iter().map(entry));
        if rows.len() > height || rows.iter().any(|(text, _)| text.width() > width) {
            return (Vec::new(), false);
        }
        let has_commands = rows.len() + COMMANDS.len() < height;
        if has_commands {
            rows.push(Default::default());
            rows.extend(COMMANDS.map(|command| (format!("  [{command}]"), palette::FAINT)));
        }
        (rows.iter().map(|(text, style)| self.painted(text, *style)).collect(), has_commands)
    }

    /// At least one line, so that the prompt does not jump.
    fn notice_lines(&self) -> Vec<String> {
        match (self.notice, self.session.awaiting()) {
            (Some(Notice::News(text)), _) => self.wrapped(text, Style::new()),
            (Some(Notice::Error(text) | Notice::Warning(text)), _) => {
                self.wrapped(text, palette::ERROR)
            }
            (None, Awaiting::Answer(question)) if self.session.seated().is_some() => {
                self.wrapped(&question.lead.concat(), Style::new())
            }
            (None, _) => vec![String::new()],
        }
    }

    fn with_prompt(&self, mut page: Page) -> Page {
        let (prompt, choices) = match self.session.awaiting() {
            Awaiting::Answer(question) => (question.prompt, question.choices),
            Awaiting::Move(prompt) => {
                (prompt, if page.buttons.is_empty() { &COMMANDS[..] } else { &[] })
            }
            Awaiting::Computer | Awaiting::Thought | Awaiting::Nothing => {
                page.lines.push(self.painted("Thinking...", palette::FAINT));
                return page;
            }
        };
        let is_question = matches!(self.session.awaiting(), Awaiting::Answer(_));
        let typed = Printable(&self.keys.typed).to_string();
        page.caret = Some(((prompt.width() + typed.width()).min(self.width - 1), page.lines.len()));
        // A question ends with its default in brackets, which is what an empty answer gives.
        if let Some((before, _)) = prompt.rsplit_once(" [").filter(|_| prompt.ends_with("]: ")) {
            let columns = before.width() + 1..prompt.width() - ": ".len();
            page.buttons.push((page.lines.len(), columns, String::new()));
        }
        let (mut line, mut x) = (self.painted(&prompt, palette::HEADING) + &typed, prompt.width());
        for &choice in choices.iter().filter(|_| typed.is_empty()) {
            let button = format!("  [{choice}]");
            if x + button.len() > self.width && is_question {
                page.lines.push(std::mem::take(&mut line));
                x = 0;
            }
            if x + button.len() <= self.width {
                page.buttons.push((page.lines.len(), x + 2..x + button.len(), choice.into()));
                line += &self.painted(&button, palette::FAINT);
            }
            x += button.len();
        }
        page.lines.push(line);
        page
    }

    fn cramped(&self, width: usize, height: usize) -> Page {
        let need = format!("The window is too small: this needs {width}x{height}.");
        let text = need + " Enlarge it, or press q to quit.";
        Page { lines: self.wrapped(&text, palette::ERROR), is_cramped: true, ..Page::default() }
    }

    fn wrapped(&self, text: &str, style: Style) -> Vec<String> {
        wrapped(text, self.width).iter().map(|line| self.painted(line, style)).collect()
    }

    fn painted(&self, text: &str, style: Style) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.into() }
    }
}
