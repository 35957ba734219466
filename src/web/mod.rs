//! `ttt-web`: one page, and the answers that it needs. The server keeps nothing about a visitor.

mod connections;
mod game;
mod new_game;
mod offer;
mod routes;
mod thinking;
mod view;

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::process::ExitCode;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderValue, header};
use axum::middleware::map_response;
use axum::response::Response;
use axum::routing::get;
use clap::Parser;

use crate::commands::flags::SessionFlags;
use crate::commands::run_program;
use crate::io::{Failure, Output};
use offer::Offer;

const PORT: u16 = 7681;
/// Several times the longest game line.
const MAX_REQUEST: usize = 16 << 10;
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const SCRIPT: &str = "text/javascript; charset=utf-8";
const FILES: [(&str, &str, &str); 14] = [
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
    ("/page.css", "text/css; charset=utf-8", include_str!("page/page.css")),
    ("/main.js", SCRIPT, include_str!("page/main.js")),
    ("/board.js", SCRIPT, include_str!("page/board.js")),
    ("/dialogs.js", SCRIPT, include_str!("page/dialogs.js")),
    ("/dom.js", SCRIPT, include_str!("page/dom.js")),
    ("/games.js", SCRIPT, include_str!("page/games.js")),
    ("/panel.js", SCRIPT, include_str!("page/panel.js")),
    ("/table.js", SCRIPT, include_str!("page/table.js")),
    ("/words.js", SCRIPT, include_str!("page/words.js")),
    ("/server.js", SCRIPT, include_str!("page/server.js")),
    ("/settings.js", SCRIPT, include_str!("page/settings.js")),
    ("/storage.js", SCRIPT, include_str!("page/storage.js")),
];

/// Serve the game to a browser. The game's flags become the page's first settings.
#[derive(Parser)]
#[command(name = "ttt-web", version)]
struct Args {
    /// The port to listen on [default: $PORT, or 7681]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    interface: IpAddr,
    #[command(flatten)]
    session: SessionFlags,
}

/// Runs `ttt-web` with this process's arguments.
pub fn run() -> ExitCode {
    run_program(Args::try_parse(), serve)
}

fn serve(mut args: Args, out: &mut Output) -> Result<(), Failure> {
    let (request, delay) = args.session.request(out)?;
    let given = args.port.map(Ok).or_else(|| {
        std::env::var("PORT").ok().filter(|port| !port.is_empty()).map(|port| port.parse())
    });
    let port = given
        .unwrap_or(Ok(PORT))
        .map_err(|_| Failure::new("PORT must be a number from 0 to 65535"))?;
    let address = SocketAddr::new(args.interface, port);
    let cannot_serve =
        |error: io::Error| Failure::new(format_args!("cannot serve at {address}: {error}"));

    let pages = FILES.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(async move || ([(header::CONTENT_TYPE, kind)], text)))
    });
    let api = routes::routes(Offer::new(&request, delay), args.session.game.seed);
    let app = pages
        .nest("/api", api)
        .layer(DefaultBodyLimit::max(MAX_REQUEST))
        .layer(map_response(with_headers));

    // One thread does for the connections; each search gets its own.
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(cannot_serve)?
        .block_on(async {
            let listener = tokio::net::TcpListener::bind(address).await.map_err(cannot_serve)?;
            writeln!(
                out,
                "Play at http://{} (Ctrl-C stops the server)",
                listener.local_addr().map_err(cannot_serve)?
            )?;
            out.send()?;
            connections::serve(listener, app).await
        })
}

async fn with_headers(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
