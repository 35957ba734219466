//! Links the unwinder into `ttt`, and builds the WebAssembly that `ttt-web` holds.

use std::path::PathBuf;
use std::process::{Command, exit};
use std::{env, fs};

const WASM: &str = "wasm32-wasip1";
const WASM_FLAGS: [&str; 5] = [
    "-Ctarget-feature=+simd128",
    // The searches recurse deeply.
    "-Clink-arg=-zstack-size=4194304",
    // These make the download a tenth smaller, and the search no slower.
    "-Copt-level=2",
    "-Cllvm-args=-unroll-threshold=40",
    "-Cllvm-args=-inline-threshold=100",
];

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    link_unwinder();
    if env::var_os("CARGO_FEATURE_WEB").is_some() {
        println!("cargo::rerun-if-changed=src");
        build_page();
    }
}

/// A pipeline starts a process for each move, and loading glibc's `libgcc_s` is a tenth of each call.
fn link_unwinder() {
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let is_dynamic = !target("FEATURE").contains("crt-static");
    if target("OS") == "linux" && target("ENV") == "gnu" && is_dynamic {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    }
}

/// Cargo cannot yet depend on a binary for another target, so this runs it again.
fn build_page() {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    // This folder is above those of the profiles, so that they all share one build.
    let target = out.ancestors().nth(4).expect("it lies in a target folder").join("page");
    let built = Command::new(env::var_os("CARGO").expect("cargo sets it"))
        .args(["build", "--release", "--bins", "--no-default-features", "--features", "page"])
        .args(["--target", WASM, "--target-dir"])
        .arg(&target)
        // No flag or lint of the outer build applies here.
        .env("CARGO_ENCODED_RUSTFLAGS", WASM_FLAGS.join("\x1f"))
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("CARGO_FEATURE_WEB")
        .status();
    if !built.is_ok_and(|status| status.success()) {
        eprintln!(
            "The page could not be built. It needs Rust's {WASM} target: rustup target add {WASM}"
        );
        exit(1);
    }
    for name in ["rules", "engine"] {
        let made = target.join(format!("{WASM}/release/ttt-page-{name}.wasm"));
        fs::copy(made, out.join(format!("{name}.wasm"))).expect("cargo made it");
    }
}
