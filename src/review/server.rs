//! The HTTP server. It serves no file by its name: every answer is made from the results.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};

use super::access::Access;
use super::folder::ReviewedFolder;
use super::routes::{self, Answer};
use crate::error::{Error, Result};
use crate::report::html::content_security_policy;

/// Enough to give one long comment to several thousand students.
const LARGEST_BODY: usize = 2 << 20;
const LARGEST_HEAD: usize = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Server {
    listener: TcpListener,
    access: Arc<Access>,
}

fn failed(error: std::io::Error) -> Error {
    Error::Machine(format!("cannot serve the page on 127.0.0.1: {error}"))
}

impl Server {
    pub fn listen() -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).map_err(failed)?;
        listener.set_nonblocking(true).map_err(failed)?;
        Ok(Self { access: Arc::new(Access::new(listener.local_addr().map_err(failed)?.port())?), listener })
    }

    pub fn address(&self) -> String {
        self.access.address()
    }

    /// Returns only if it cannot start.
    pub fn serve(self, folder: &Arc<Mutex<ReviewedFolder>>) -> Result<Infallible> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener).map_err(failed)?;
            loop {
                let Ok((stream, _)) = listener.accept().await else {
                    // There may be no free descriptors until some connection has ended.
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                };
                let (access, folder) = (Arc::clone(&self.access), Arc::clone(folder));
                let service = service_fn(move |request| respond(request, Arc::clone(&access), Arc::clone(&folder)));
                let mut connection = http1::Builder::new();
                connection.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(LARGEST_HEAD);
                tokio::spawn(connection.serve_connection(TokioIo::new(stream), service));
            }
        })
    }
}

async fn respond(
    request: Request<Incoming>,
    access: Arc<Access>,
    folder: Arc<Mutex<ReviewedFolder>>,
) -> hyper::http::Result<Response<Full<Bytes>>> {
    let Answer { status, kind, body } = answer(request, &access, folder).await;
    Response::builder()
        .status(status)
        .header("Content-Type", format!("{kind}; charset=utf-8"))
        .header("Content-Security-Policy", format!("{}; frame-ancestors 'none'", content_security_policy(true)))
        .header("X-Content-Type-Options", "nosniff")
        .header("Referrer-Policy", "same-origin")
        .header("Cross-Origin-Resource-Policy", "same-origin")
        .header("Cache-Control", "no-store")
        .body(Full::new(body.into()))
}

async fn answer(request: Request<Incoming>, access: &Access, folder: Arc<Mutex<ReviewedFolder>>) -> Answer {
    let Some(path) = access.admit(&request).map(String::from) else {
        return Answer::refusal(StatusCode::FORBIDDEN, "Open the whole address that `dauber review` printed.");
    };
    let (is_post, query) = (request.method() == Method::POST, request.uri().query().unwrap_or_default().to_owned());
    let too_large =
        || Answer::refusal(StatusCode::PAYLOAD_TOO_LARGE, format!("A request may hold at most {LARGEST_BODY} bytes."));
    if request.body().size_hint().lower() > LARGEST_BODY as u64 {
        return too_large();
    }
    let Ok(Ok(body)) = tokio::time::timeout(PATIENCE, Limited::new(request.into_body(), LARGEST_BODY).collect()).await
    else {
        return too_large();
    };
    let work = move || {
        let mut folder = folder.lock().unwrap_or_else(PoisonError::into_inner);
        if is_post {
            routes::post(&mut folder, &path, &body.to_bytes())
        } else {
            routes::get(&mut folder, &path, &query)
        }
    };
    let broken = |_| Answer::refusal(StatusCode::INTERNAL_SERVER_ERROR, "dauber failed. Its terminal says why.");
    tokio::task::spawn_blocking(work).await.unwrap_or_else(broken)
}
