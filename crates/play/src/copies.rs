//! Lets a worker use a copy of the app at another address, while everything above its driver sees the first copy's.

use std::time::Duration;

use deviate_screen::{
    Action, Belongings, DialogAnswer, Driver, DriverError, Fence, Freshness, Observation, Picture, Selector, Signal,
    WidgetId,
};
use url::{Position, Url};

use crate::judge::is_unreachable;

/// The beginnings of one copy's addresses, each with the other's, the longest first.
struct Mapping([(String, String); 3]);

impl Mapping {
    fn new(from: &Url, to: &Url) -> Self {
        let beginnings = |url: &Url| {
            let origin = url.origin().ascii_serialization();
            let folder = url.path().rsplit_once('/').unwrap_or_default().0;
            [format!("{origin}{}", &url[Position::BeforePath..]), format!("{origin}{folder}"), origin]
        };
        let ([page, folder, origin], [other_page, other_folder, other_origin]) = (beginnings(from), beginnings(to));
        Self([(page, other_page), (folder, other_folder), (origin, other_origin)])
    }

    fn address(&self, address: &mut String) {
        // Port 8001 is not the beginning of port 80011.
        let ends_there = |rest: &&str| rest.is_empty() || rest.starts_with(['/', '?', '&', '#']);
        let moved =
            self.0.iter().find_map(|(from, to)| Some(to.clone() + address.strip_prefix(from).filter(ends_there)?));
        if let Some(moved) = moved {
            *address = moved;
        }
    }

    fn origin(&self, origin: &mut String) {
        let [.., (from, to)] = &self.0;
        if origin == from {
            origin.clone_from(to);
        }
    }

    fn text(&self, text: &mut String) {
        let [_, (from, to), _] = &self.0;
        *text = text.replace(&format!("{from}/"), &format!("{to}/"));
    }
}

pub struct OnCopy {
    driver: Box<dyn Driver>,
    copy: usize,
    inward: Mapping,
    outward: Mapping,
}

impl OnCopy {
    /// `copy` is an index into `copies`.
    pub fn wrap(driver: Box<dyn Driver>, copies: &[Url], copy: usize) -> Box<dyn Driver> {
        if copy == 0 {
            return driver;
        }
        let (first, own) = (&copies[0], &copies[copy]);
        Box::new(Self { driver, copy, inward: Mapping::new(first, own), outward: Mapping::new(own, first) })
    }

    fn disguise(&self, signal: &mut Signal) {
        match signal {
            Signal::Exception { message, stack, scripts, .. } => {
                [message, stack].into_iter().for_each(|text| self.outward.text(text));
                scripts.iter_mut().for_each(|script| self.outward.address(script));
            }
            Signal::ConsoleError(text) => self.outward.text(text),
            // The user must hear which copy is down.
            Signal::RequestFailed { reason, .. } if is_unreachable(reason) => {}
            Signal::ErrorStatus { url, .. } | Signal::RequestFailed { url, .. } => self.outward.address(url),
            Signal::Visited(origin) => self.outward.origin(origin),
            _ => {}
        }
    }
}

impl Driver for OnCopy {
    fn copy(&self) -> usize {
        self.copy
    }

    fn opens_itself(&self) -> bool {
        self.driver.opens_itself()
    }

    fn act(&mut self, action: &Action) -> Result<(), DriverError> {
        let Action::Open(address) = action else { return self.driver.act(action) };
        let mut address = without_password(address);
        self.inward.address(&mut address);
        self.driver.act(&Action::Open(address))
    }

    fn observe(&mut self, selector: Option<&Selector>) -> Result<Observation, DriverError> {
        let mut observation = self.driver.observe(selector)?;
        self.outward.address(&mut observation.screen.url);
        for widget in &mut observation.screen.widgets {
            let addresses = [&mut widget.link, &mut widget.destination, &mut widget.frame];
            addresses.into_iter().flatten().for_each(|address| self.outward.address(address));
        }
        observation.signals.iter_mut().for_each(|signal| self.disguise(signal));
        Ok(observation)
    }

    fn confine(&mut self, mut fence: Fence) {
        fence.origins.iter_mut().for_each(|origin| self.inward.origin(origin));
        self.driver.confine(fence);
    }

    fn reset(&mut self, freshness: Freshness) -> Result<(), DriverError> {
        self.driver.reset(freshness)
    }

    fn rest(&mut self) {
        self.driver.rest();
    }

    fn wait_for_change(&mut self, limit: Duration) -> Result<(), DriverError> {
        self.driver.wait_for_change(limit)
    }

    fn screenshot(&mut self, widget: Option<WidgetId>, secrets: &[String]) -> Result<Picture, DriverError> {
        self.driver.screenshot(widget, secrets)
    }

    fn coverage(&mut self) -> Result<Vec<u64>, DriverError> {
        self.driver.coverage()
    }

    fn belongings(&mut self) -> Result<Option<Belongings>, DriverError> {
        self.driver.belongings()
    }

    fn inherit(&mut self, belongings: &Belongings) -> Result<(), DriverError> {
        self.driver.inherit(belongings)
    }

    fn answer_dialogs(&mut self, answer: DialogAnswer) {
        self.driver.answer_dialogs(answer);
    }
}

/// The driver is given the app's password apart, for every copy.
fn without_password(address: &str) -> String {
    Url::parse(address)
        .ok()
        .filter(|url| url.password().is_some())
        .map_or_else(|| address.to_owned(), |url| url.origin().ascii_serialization() + &url[Position::BeforePath..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_may_differ_in_port_folder_or_query() {
        for (first, own, address, wanted) in [
            ("http://a:8001", "http://a:8002", "http://a:8001/cart?x#y", "http://a:8002/cart?x#y"),
            ("http://a:801", "http://a:802", "http://a:8011/cart", "http://a:8011/cart"),
            ("http://a/shop1/", "http://a/shop2/", "http://a/shop1/cart", "http://a/shop2/cart"),
            ("http://a/shop1", "http://a/shop2", "http://a/shop1/cart", "http://a/shop2/cart"),
            ("http://a/shop1/", "http://a/shop2/", "http://a/shop11/cart", "http://a/shop11/cart"),
            ("http://a/?db=1", "http://a/?db=2", "http://a/?db=1", "http://a/?db=2"),
            ("http://a/", "http://b/", "http://elsewhere/", "http://elsewhere/"),
        ] {
            let mut address = address.to_owned();
            Mapping::new(&first.parse().unwrap(), &own.parse().unwrap()).address(&mut address);
            assert_eq!(address, wanted);
        }
    }
}
