//! One question in, and one answer out.

use std::fmt::Display;
use std::io;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Why the game says no to a question.
pub(super) struct Refused {
    pub cause: String,
    /// The name of the form's field that is at fault.
    pub field: Option<String>,
}

impl Refused {
    pub fn in_field(field: &str, cause: impl Display) -> Self {
        Self { cause: cause.to_string(), field: Some(field.into()) }
    }
}

impl<T: Display> From<T> for Refused {
    fn from(cause: T) -> Self {
        Self { cause: cause.to_string(), field: None }
    }
}

pub(super) type Reply = Result<Value, Refused>;

/// Prints the reply, or an object with `error` and `field`.
pub(super) fn run<Question: DeserializeOwned>(answer: fn(Question) -> Reply) {
    let text = io::read_to_string(io::stdin()).map_err(Refused::from);
    let reply = text.and_then(|text| answer(serde_json::from_str(&text)?));
    let refusal = |refused: Refused| json!({ "error": refused.cause, "field": refused.field });
    println!("{}", reply.unwrap_or_else(refusal));
}

/// A seed comes as text, since JavaScript's numbers cannot hold every one.
pub(super) fn seed(text: Option<&str>) -> Result<Option<u64>, Refused> {
    Ok(text.map(str::parse).transpose()?)
}
