//! The `ttt` command.

fn main() -> std::process::ExitCode {
    ttt::run_command_line()
}
