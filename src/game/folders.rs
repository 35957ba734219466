//! Where the user's own files are.
//!
//! Only the environment is asked. To look the user up, a static binary would load the system's
//! name service modules, and that crashes it.

use std::env;
use std::path::PathBuf;

pub(crate) fn config() -> Option<PathBuf> {
    folder("XDG_CONFIG_HOME", ".config")
}

pub(crate) fn state() -> Option<PathBuf> {
    folder("XDG_STATE_HOME", ".local/state")
}

fn folder(variable: &str, under_home: &str) -> Option<PathBuf> {
    let path = |name: &str| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let own = path(variable).filter(|path| path.is_absolute());
    let on_unix = own.or_else(|| Some(path("HOME")?.join(under_home)));
    let base = if cfg!(windows) { path("APPDATA") } else { on_unix };
    Some(base?.join("ttt"))
}
