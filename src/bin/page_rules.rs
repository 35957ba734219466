//! The rules, for the page.

fn main() {
    ttt::run_page_rules();
}
