//! What each path leads to.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use deviate_play::lock;

use super::views::{self, View};
use super::{Fields, Listing, Reply, Settings, Visit, Workbench, editor, page, uploads};
use crate::status::Failure;

const ASSETS: [(&str, &str); 10] = [
    ("report.css", deviate_report::STYLES),
    ("report.js", deviate_report::SCRIPT),
    ("frame.css", include_str!("../../workbench/frame.css")),
    ("editor.css", include_str!("../../workbench/editor.css")),
    ("model.css", include_str!("../../workbench/model.css")),
    ("workbench.js", include_str!("../../workbench/workbench.js")),
    ("editor.js", include_str!("../../workbench/editor.js")),
    ("forms.js", include_str!("../../workbench/forms.js")),
    ("morph.js", include_str!("../../workbench/morph.js")),
    ("server.js", include_str!("../../workbench/server.js")),
];

impl<'a> Visit<'a> {
    fn begin(workbench: &'a Workbench, fields: Fields) -> Result<Self, Failure> {
        let folder = &workbench.folder;
        let settings = Settings::read(folder, &workbench.typed)?;
        Ok(Self { workbench, folder, listing: Listing::of(&settings), settings, fields })
    }
}

pub fn show(workbench: &Workbench, path: &str, query: &str) -> Response {
    if let Some((name, text)) = ASSETS.into_iter().find(|(name, _)| *name == path) {
        let media_type = if name.ends_with(".css") { "text/css" } else { "text/javascript" };
        return ([(header::CONTENT_TYPE, format!("{media_type}; charset=utf-8"))], text).into_response();
    }
    let visit = Visit::begin(workbench, Fields::parse(query.as_bytes()));
    match (View::named(path), &visit) {
        _ if path == "state" => page::state(workbench, visit.as_ref()).into_response(),
        (Some(view), Ok(visit)) => Html(views::show(view, visit)).into_response(),
        (Some(view), Err(failure)) => Html(page::broken(workbench, view, failure)).into_response(),
        (None, _) => (StatusCode::NOT_FOUND, "The workbench has no such page.").into_response(),
    }
}

/// A refusal is an answer like any other, for the page to show.
pub fn act(workbench: &Workbench, path: &str, query: &str, body: &[u8]) -> Response {
    let fields = Fields::parse(if path == "upload" { query.as_bytes() } else { body });
    if path == "marks" {
        return Html(editor::marks(workbench, &fields)).into_response();
    }
    let _writing = lock(&workbench.writing);
    let reply = match path {
        "stop" => {
            workbench.jobs.stop();
            Ok(Reply::default())
        }
        _ => Visit::begin(workbench, fields).and_then(|visit| match (path, View::named(path)) {
            ("upload", _) => uploads::receive(&visit, body),
            ("address", _) => {
                visit.settings.set_address(&visit).map(|()| Reply::message("The address is saved.".into()))
            }
            ("finding", _) => views::act_on_finding(&visit),
            (_, Some(view)) => views::act(view, &visit),
            (_, None) => Err(Fields::unknown()),
        }),
    };
    Json(reply.unwrap_or_else(|failure| Reply { error: Some(failure.text), ..Reply::default() })).into_response()
}
