//! The engine, for the page.

fn main() {
    ttt::run_page_engine();
}
