//! The file of `ttt game --log`.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use crate::io::{Failure, in_file};
use crate::rules::Game;

pub(crate) struct GameLog {
    path: PathBuf,
    file: File,
}

impl GameLog {
    /// It is opened before the first move, so that no game is played in vain.
    pub fn open(path: PathBuf) -> Result<Self, Failure> {
        let file = File::options().create(true).append(true).open(&path);
        Ok(Self { file: file.map_err(|error| in_file(&path, error))?, path })
    }

    /// One write, so that games which end at once keep their lines whole. The error holds the line.
    pub fn append(&mut self, game: &Game) -> Result<(), Failure> {
        // A file that cannot be read back, such as a pipe, has no line to finish.
        let lead = if self.last_byte().is_ok_and(|byte| byte != b'\n') { "\n" } else { "" };
        let written = self.file.write_all(format!("{lead}{game}\n").as_bytes());
        written.map_err(|error| in_file(&self.path, format_args!("{error}; the game was {game}")))
    }

    fn last_byte(&mut self) -> io::Result<u8> {
        // This fails on a pipe, which must not be opened for reading.
        self.file.seek(SeekFrom::End(-1))?;
        let (mut file, mut byte) = (File::open(&self.path)?, [0]);
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut byte).map(|()| byte[0])
    }
}
