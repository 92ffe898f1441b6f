//! The demo's app: a restaurant's booking form with five planted bugs. Each browser holds its own booking.

use std::time::Duration;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::json;

pub const FLOW_NAME: &str = "book-a-table.flow";
pub const FLOW: &str = include_str!("../demo/book-a-table.flow");
const PAGE: &str = include_str!("../demo/index.html");
const SCREENS: [&str; 4] = ["/", "/details", "/review", "/booked"];
/// Long enough for the second half of a double click to arrive first, as it would with a real server.
const BOOKING_TIME: Duration = Duration::from_millis(60);

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Bugs {
    Planted,
    Fixed,
}

#[derive(Deserialize)]
struct Booking {
    name: String,
    guests: u8,
}

pub fn router(bugs: Bugs) -> Router {
    let page = match bugs {
        Bugs::Planted => PAGE.to_owned(),
        Bugs::Fixed => PAGE.replace(r#" data-bugs="planted""#, ""),
    };
    let screens = SCREENS.iter().fold(Router::new(), |router, path| router.route(path, file("text/html", &page)));
    screens
        .route("/style.css", file("text/css", include_str!("../demo/style.css")))
        .route("/app.js", file("text/javascript", include_str!("../demo/app.js")))
        .route("/api/bookings", post(book))
        .with_state(bugs)
}

fn file(media_type: &str, text: &str) -> MethodRouter<Bugs> {
    get(([(header::CONTENT_TYPE, format!("{media_type}; charset=utf-8"))], text.to_owned()))
}

async fn book(State(bugs): State<Bugs>, Json(booking): Json<Booking>) -> Response {
    tokio::time::sleep(BOOKING_TIME).await;
    // Bug: the printer of the tables' name cards takes nothing but ASCII.
    if let Some(letter) = booking.name.chars().find(|letter| bugs == Bugs::Planted && !letter.is_ascii()) {
        let error = format!("EncodingError: can't print {letter:?} on the name card");
        return (StatusCode::INTERNAL_SERVER_ERROR, error).into_response();
    }
    Json(json!({ "reference": format!("FT-{}", 4100 + u32::from(booking.guests)) })).into_response()
}
