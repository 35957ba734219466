//! Why a move is good or bad, in words. Every command, and the page, gets its sentences here.

use crate::rules::{Board, Cell, Outcome, Reason};

/// What the reader calls a cell.
pub(crate) type CellName<'a> = &'a dyn Fn(Cell) -> String;

/// What the first move of `line` does on `board`, as a sentence that has the move for its subject:
/// "threatens c1; after O blocks, b2 forks a3 and c3".
///
/// Any further moves are a proved line, which ends the game. It is followed until the end is plain.
pub(crate) fn why(board: &Board, line: &[Cell], name: CellName) -> String {
    let mut boards = vec![board.clone()];
    for (at, &cell) in line.iter().enumerate() {
        boards.push(boards[at].play_next(cell).expect("the line is legal"));
    }
    let own = deeds(board, line[0], name);
    let Some(winner) = boards[line.len()].winner().filter(|_| line.len() > 1) else {
        return own.unwrap_or("makes no threat".into());
    };
    let (symbol, loser) = (board.symbol(winner), board.symbol(winner.rival()));
    let is_winners = board.next_player() == Some(winner);

    let mut text = match (own, is_winners) {
        (Some(own), true) => own,
        (None, true) => "prepares the win".into(),
        (own, false) => {
            let lead = own.map_or(String::new(), |own| own + ", but ");
            let reply = name(line[1]);
            match deeds(&boards[1], line[1], name) {
                _ if boards[2].outcome().is_some() => format!("{lead}lets {symbol} win at {reply}"),
                Some(deeds) => format!("{lead}lets {symbol} play {reply}, which {deeds}"),
                None => format!("{lead}lets {symbol} play {reply}"),
            }
        }
    };
    // Each round is a move of the loser's and the winner's answer.
    for at in (2 + usize::from(!is_winners)..line.len()).step_by(2) {
        let has = |at: usize, wanted: &str| boards[at].reason_names(line[at]).contains(&wanted);
        if has(at - 2, "fork") {
            break;
        }
        let reply = format!("plays {}", name(line[at - 1]));
        let defence = if has(at - 1, "block") { "blocks" } else { &reply };
        let deeds = deeds(&boards[at], line[at], name).unwrap_or("keeps the win".into());
        text += &format!("; after {loser} {defence}, {} {deeds}", name(line[at]));
    }
    text
}

/// What one move does, if anything.
fn deeds(board: &Board, cell: Cell, name: CellName) -> Option<String> {
    if board.rules().variant().is_misere() {
        return Some(misere_deed(board, cell));
    }
    let list = |cells: &[Cell], last_word: &str| {
        let mut names: Vec<String> = cells.iter().map(|&cell| name(cell)).collect();
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last } else { format!("{} {last_word} {last}", names.join(", ")) }
    };
    let deed = |reason: &Reason| match reason {
        Reason::Win => "completes a line and wins".into(),
        Reason::Block(player) => format!("blocks {}", board.symbol(*player)),
        Reason::Fork(cells) => format!("forks {}", list(cells, "and")),
        Reason::Threat(cell) => format!("threatens {}", name(*cell)),
        Reason::Defence(player, cells) => {
            format!("stops {}'s fork at {}", board.symbol(*player), list(cells, "or"))
        }
    };
    let mut reasons = board.reasons(cell);
    // A win needs no other reason. Beside a block or a fork, a defence is not worth a word.
    match reasons.first() {
        Some(Reason::Win) => reasons.truncate(1),
        Some(Reason::Block(_) | Reason::Fork(_)) => {
            reasons.retain(|reason| !matches!(reason, Reason::Defence(..)))
        }
        _ => {}
    }
    (!reasons.is_empty()).then(|| Vec::from_iter(reasons.iter().map(deed)).join(" and "))
}

/// Under misère a player loses for want of a safe cell: one that completes no line of theirs.
fn misere_deed(board: &Board, cell: Cell) -> String {
    let after = board.play_next(cell).expect("the move is legal");
    let is_safe = |(_, next): &(Cell, Board)| next.winner().is_none();
    let opponent = board.symbol(board.last_mover());
    match (after.outcome(), after.successors().filter(is_safe).count()) {
        (Some(Outcome::Won(_)), _) => "completes a line and loses".into(),
        (Some(Outcome::Draw), _) => "fills the board without a line".into(),
        (None, 0) => format!("leaves {opponent} no safe cell"),
        (None, 1) => format!("leaves {opponent} 1 safe cell"),
        (None, count) => format!("leaves {opponent} {count} safe cells"),
    }
}
