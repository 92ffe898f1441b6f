//! From HTTP to the routes, past the guard.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderName, Method, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use deviate_document::LARGEST_FILE_MIB;

use super::guard::Admission;
use super::{Workbench, routes};

/// Reports style their pictures in attributes, and hold the pictures themselves.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub fn router(workbench: Arc<Workbench>) -> Router {
    Router::new()
        .fallback(async |State(workbench), request| (HEADERS, answer(workbench, request).await))
        .with_state(workbench)
}

async fn answer(workbench: Arc<Workbench>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let path = match workbench.guard.admit(&head.headers, head.uri.path()) {
        Admission::Granted(path) => path.to_owned(),
        Admission::Redirected(path) => return Redirect::to(&path).into_response(),
        Admission::Refused(reason) => return (StatusCode::FORBIDDEN, reason).into_response(),
    };
    let Ok(body) = axum::body::to_bytes(body, LARGEST_FILE_MIB << 20).await else {
        let reason =
            format!("error: this is larger than {LARGEST_FILE_MIB} MiB\nhelp: check that it is the right file");
        return (StatusCode::PAYLOAD_TOO_LARGE, reason).into_response();
    };
    let work = move || {
        let query = head.uri.query().unwrap_or_default();
        match head.method {
            Method::GET | Method::HEAD => routes::show(&workbench, &path, query),
            Method::POST => routes::act(&workbench, &path, query, &body),
            _ => StatusCode::METHOD_NOT_ALLOWED.into_response(),
        }
    };
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}
