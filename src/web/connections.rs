//! Taking connections, so that no visitor can hold one for long.

use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};

const MAX_HEADERS: usize = 32 << 10;
const FOR_HEADERS: Duration = Duration::from_secs(3);

/// A connection carries one request, so this bounds its body, its search and its answer together.
const FOR_ALL: Duration = Duration::from_secs(30);

/// Serves for ever. `axum::serve` has no time-outs, so this asks hyper itself.
pub(super) async fn serve(listener: TcpListener, app: Router) -> ! {
    let mut http = http1::Builder::new();
    http.keep_alive(false)
        .timer(TokioTimer::new())
        .header_read_timeout(FOR_HEADERS)
        .max_buf_size(MAX_HEADERS);
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                let connection = http
                    .serve_connection(TokioIo::new(stream), TowerToHyperService::new(app.clone()));
                tokio::spawn(timeout(FOR_ALL, connection));
            }
            // With no file to spare, the next visitor waits until a silent one has timed out.
            Err(_) => sleep(Duration::from_millis(50)).await,
        }
    }
}
