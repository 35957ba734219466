//! Running `ttt` as its users do.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, iter};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use proptest::test_runner::{Config, RngSeed};
#[cfg(unix)]
use rexpect::session::PtySession;

pub const TTT: &str = env!("CARGO_BIN_EXE_ttt");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const EMPTY: &str = "_ _ _ _ _ _ _ _ _\n";

/// Turns a hang into a failure. No test is about speed.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Runs `ttt` with these space-separated arguments and this standard input.
pub fn ttt(args: &str, input: impl Into<Vec<u8>>) -> Assert {
    let mut command = Command::new(TTT);
    command.args(args.split_whitespace()).env_remove("NO_COLOR");
    command.write_stdin(input).timeout(PATIENCE).assert()
}

/// The output of a run that has to succeed without a message.
pub fn answer(args: &str, input: impl Into<Vec<u8>>) -> String {
    stdout(&ttt(args, input).success().stderr(""))
}

/// The PATH, with this build first.
fn path() -> OsString {
    let build = std::path::absolute(Path::new(TTT).parent().unwrap()).unwrap();
    let others = env::var_os("PATH").unwrap();
    env::join_paths(iter::once(build).chain(env::split_paths(&others))).unwrap()
}

/// A bash at the project's root, under `pipefail`, with this build first on the PATH.
fn bash_command(script: &str) -> std::process::Command {
    if cfg!(windows) {
        panic!(r#"mark this test #[cfg_attr(windows, ignore = "needs bash")]"#);
    }
    let mut command = std::process::Command::new("bash");
    command.args(["-o", "pipefail", "-c", script]).current_dir(ROOT);
    command.env("PATH", path()).env("TTT", TTT).env("TERM", "xterm").env_remove("NO_COLOR");
    command
}

pub fn shell(script: &str) -> Command {
    let mut command = Command::from_std(bash_command(script));
    command.timeout(PATIENCE);
    command
}

/// Runs a script with a pseudo-terminal for all three standard streams.
#[cfg(unix)]
pub fn in_terminal(script: &str) -> PtySession {
    rexpect::session::spawn_command(bash_command(script), Some(PATIENCE.as_millis() as u64))
        .unwrap()
}

/// An empty folder to work in, which is also where `ttt game` keeps its files.
pub struct Home(tempfile::TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    fn enter(&self, script: &str) -> String {
        format!(
            "cd '{}'; export HOME=$PWD XDG_STATE_HOME=$PWD/state XDG_CONFIG_HOME=$PWD/config\n{script}",
            self.0.path().display()
        )
    }

    pub fn bash(&self, script: &str, input: impl Into<Vec<u8>>) -> Assert {
        shell(&self.enter(script)).write_stdin(input).assert()
    }

    /// `ttt` in this folder, with no shell, though `args` are quoted as for one.
    pub fn command(&self, args: &str) -> std::process::Command {
        let mut command = std::process::Command::new(TTT);
        command.args(shlex::split(args).unwrap()).current_dir(&self.0);
        command.env("PATH", path()).env_remove("NO_COLOR");
        command.env("HOME", self.0.path()).env("APPDATA", self.path("state"));
        command.env("XDG_STATE_HOME", self.path("state"));
        command.env("XDG_CONFIG_HOME", self.path("config"));
        command
    }

    pub fn ttt(&self, args: &str, input: impl Into<Vec<u8>>) -> Assert {
        Command::from_std(self.command(args)).write_stdin(input).timeout(PATIENCE).assert()
    }

    pub fn game(&self, flags: &str, input: impl Into<Vec<u8>>) -> Assert {
        self.ttt(&format!("game {flags}"), input)
    }

    #[cfg(unix)]
    pub fn in_terminal(&self, script: &str) -> PtySession {
        in_terminal(&self.enter(script))
    }
}

#[cfg(unix)]
pub fn screen_until_exit(mut session: PtySession) -> String {
    session.exp_eof().unwrap()
}

pub fn bash(script: &str) -> Assert {
    shell(script).assert()
}

pub fn stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

pub fn stderr(run: &Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

/// Compares text with `snapshots/NAME.snap`.
pub fn snapshot(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "../../snapshots",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}

/// The same property-test cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
