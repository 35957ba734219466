//! The API's routes, and how a refusal becomes a status.

use std::sync::Arc;

use axum::extract::State;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::game::{GameRequest, Refused};
use super::new_game::NewGame;
use super::offer::Offer;
use super::thinking::{Busy, Thinking};
use crate::rng::Rng;

struct Server {
    offer: Offer,
    seed: Option<u64>,
    thinking: Thinking,
}

/// A request that gets no answer, and why.
struct Refusal(StatusCode, Refused);

type HttpReply = Result<Json<Value>, Refusal>;
type Body<T> = Result<Json<T>, JsonRejection>;

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1.cause, "field": self.1.field }))).into_response()
    }
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Self {
        match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                Self(status, "a request has at most 16 KiB".into())
            }
            status => Self(status, rejection.body_text().into()),
        }
    }
}

impl From<Busy> for Refusal {
    fn from(busy: Busy) -> Self {
        Self(StatusCode::SERVICE_UNAVAILABLE, busy.into())
    }
}

impl From<Refused> for Refusal {
    fn from(cause: Refused) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }
}

pub(super) fn routes(offer: Offer, seed: Option<u64>) -> Router {
    Router::new()
        .route("/offer", get(async |State(server): State<Arc<Server>>| Json(server.offer.clone())))
        .route("/new", post(new))
        .route("/game", post(change))
        .route("/move", post(computer_move))
        .route("/review", post(losing_move))
        .route("/analyse", post(analyse))
        .with_state(Arc::new(Server { offer, seed, thinking: Thinking::new() }))
}

fn answer(result: Result<Value, Refused>) -> HttpReply {
    Ok(Json(result?))
}

async fn new(State(server): State<Arc<Server>>, body: Body<NewGame>) -> HttpReply {
    answer(body?.0.start(Rng::new(server.seed)))
}

async fn change(body: Body<GameRequest>) -> HttpReply {
    answer(body?.0.change())
}

async fn computer_move(State(server): State<Arc<Server>>, body: Body<GameRequest>) -> HttpReply {
    answer(server.thinking.run(body?.0.computer_move(Rng::new(server.seed))?).await?)
}

async fn losing_move(State(server): State<Arc<Server>>, body: Body<GameRequest>) -> HttpReply {
    answer(server.thinking.run(body?.0.losing_move()?).await?)
}

async fn analyse(State(server): State<Arc<Server>>, body: Body<GameRequest>) -> HttpReply {
    answer(server.thinking.run(body?.0.analyse()?).await?)
}
