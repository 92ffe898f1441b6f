//! Listens on loopback for a suite's commands, and for nobody else's.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use tokio::net::TcpListener;
use tokio::runtime::Builder;
use url::{Host, Url};

use super::wire::{Remote, Reply, Request};

/// Serves on a thread that ends with the process, and returns the port. Port 0 is any free one.
pub fn serve(port: u16, remote: Arc<dyn Remote>) -> io::Result<u16> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))?;
    let port = listener.local_addr()?.port();
    let router = Router::new().fallback(move |request| answer(request, Arc::clone(&remote)));
    // Some clients take `localhost` to mean only this address, which a machine need not have.
    if let Ok(second) = runtime.block_on(TcpListener::bind((Ipv6Addr::LOCALHOST, port))) {
        runtime.spawn(axum::serve(second, router.clone()).into_future());
    }
    std::thread::Builder::new().spawn(move || runtime.block_on(axum::serve(listener, router).into_future()))?;
    Ok(port)
}

/// A browser says so when a page sends a request. A page that has its own name resolve to loopback gives itself away
/// by the host.
fn is_from_a_suite(headers: &HeaderMap) -> bool {
    let host = headers.get(header::HOST).and_then(|host| Url::parse(&format!("http://{}", host.to_str().ok()?)).ok());
    let is_loopback = host.as_ref().and_then(Url::host).is_some_and(|host| match host {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    });
    is_loopback && !headers.contains_key(header::ORIGIN) && !headers.contains_key("sec-fetch-site")
}

async fn answer(request: axum::extract::Request, remote: Arc<dyn Remote>) -> Response {
    let (head, body) = request.into_parts();
    let failure = |status, message| Reply::failure(status, "unknown error", message);
    let reply = if !is_from_a_suite(&head.headers) {
        failure(StatusCode::FORBIDDEN, "only a program on this machine may call, as localhost, and no web page")
    } else if let Ok(body) = axum::body::to_bytes(body, usize::MAX).await {
        let path = head.uri.path_and_query().map_or("/", |path| path.as_str());
        let path = path.strip_prefix("/wd/hub").filter(|rest| rest.starts_with('/')).unwrap_or(path).to_owned();
        let request = Request { method: head.method, path, headers: head.headers, body };
        let outcome = tokio::task::spawn_blocking(move || remote.send(&request)).await;
        outcome.unwrap_or_else(|_| failure(StatusCode::INTERNAL_SERVER_ERROR, "the command could not be passed on"))
    } else {
        failure(StatusCode::BAD_REQUEST, "the request broke off")
    };
    (reply.status, reply.headers, reply.body).into_response()
}
