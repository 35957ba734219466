//! Searches and tables that are built when they are first needed, since most boards need few.

use std::cell::LazyCell;

pub(super) type Lazy<T> = LazyCell<T, Box<dyn FnOnce() -> T + Send>>;

pub(super) fn lazy<T>(build: impl FnOnce() -> T + Send + 'static) -> Lazy<T> {
    LazyCell::new(Box::new(build))
}
