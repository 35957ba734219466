//! Sets how `ttt` is linked, and builds the WebAssembly that `ttt-web` holds.

use std::path::PathBuf;
use std::process::{Command, exit};
use std::{env, fs};

const WASM: &str = "wasm32-wasip1";
/// The stack is large because the searches recurse deeply. The linker pads each address unless told not to.
const WASM_FLAGS: &[&str] = &[
    "-Ctarget-feature=+simd128",
    "-Clink-arg=-zstack-size=4194304",
    "-Clink-arg=--compress-relocations",
];

/// One of the two programs that the page runs.
struct Filter {
    name: &'static str,
    opt_level: &'static str,
    flags: &'static [&'static str],
}

/// Each is as small as it can be without being slower to use.
const FILTERS: [Filter; 2] = [
    Filter { name: "rules", opt_level: "z", flags: &[] },
    Filter {
        name: "engine",
        opt_level: "2",
        flags: &["-Cllvm-args=-unroll-threshold=40", "-Cllvm-args=-inline-threshold=80"],
    },
];

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    link_unwinder();
    enlarge_stack();
    if env::var_os("CARGO_FEATURE_WEB").is_some() {
        println!("cargo::rerun-if-changed=src");
        for filter in FILTERS {
            build_filter(filter);
        }
    }
}

/// A fact about the system that is built for.
fn target(key: &str) -> String {
    env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default()
}

/// The searches recurse deeply. Windows gives the main thread as little as 1 MiB, where Unix gives 8.
fn enlarge_stack() {
    const BYTES: usize = 8 << 20;
    if target("OS") == "windows" {
        let option = if target("ENV") == "msvc" { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={option}{BYTES}");
    }
}

/// A pipeline starts a process for each move, and loading glibc's `libgcc_s` is a tenth of each call.
fn link_unwinder() {
    let is_dynamic = !target("FEATURE").contains("crt-static");
    if target("OS") == "linux" && target("ENV") == "gnu" && is_dynamic {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    }
}

/// Cargo cannot yet depend on a binary for another target, so this runs it again.
fn build_filter(Filter { name, opt_level, flags }: Filter) {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    // This folder is above those of the profiles and the systems, so that they all share one build.
    let mut outer_target = out.ancestors().nth(4).expect("it lies in a target folder");
    if outer_target.ends_with(env::var_os("TARGET").expect("cargo sets it")) {
        outer_target = outer_target.parent().expect("a system's folder lies in another");
    }
    let target = outer_target.join("page").join(name);
    let encoded_flags = [WASM_FLAGS, flags].concat().join("\x1f");
    let built = Command::new(env::var_os("CARGO").expect("cargo sets it"))
        .args(["build", "--release", "--no-default-features", "--features", "page"])
        .args(["--bin", &format!("ttt-page-{name}"), "--target", WASM, "--target-dir"])
        .arg(&target)
        // If the user has set a build folder, the outer cargo holds its lock until this one ends.
        .env("CARGO_BUILD_BUILD_DIR", &target)
        // No flag or lint of the outer build applies here.
        .env("CARGO_ENCODED_RUSTFLAGS", encoded_flags)
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", opt_level)
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("CARGO_FEATURE_WEB")
        .status();
    if !built.is_ok_and(|status| status.success()) {
        eprintln!(
            "The page could not be built. It needs Rust's {WASM} target: rustup target add {WASM}"
        );
        exit(1);
    }
    let made = target.join(format!("{WASM}/release/ttt-page-{name}.wasm"));
    fs::copy(made, out.join(format!("{name}.wasm"))).expect("cargo made it");
}
