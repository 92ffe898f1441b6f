//! One running browser: calls to it, and the state that its events keep up to date.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, Instant};

use deviate_screen::{DialogAnswer, DriverError, Fence, Freshness, Interrupt, Signal};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Options;
use crate::host::{self, Host};
use crate::protocol::Protocol;
use crate::tab::Tab;
use crate::traffic::{Request, Traffic};
use crate::transport::Transport;

/// A call's outcome. The error is the browser's own "no", as when the page has gone meanwhile.
pub(crate) type Reply = Result<Value, String>;

/// The session of the browser itself, as opposed to a tab's.
pub(crate) const ROOT: &str = "";

const LONGEST_START: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    id: Option<u64>,
    #[serde(default)]
    method: String,
    #[serde(default)]
    session_id: String,
    #[serde(default, alias = "result")]
    params: Value,
    error: Option<Value>,
    /// BiDi explains an error beside it, and DevTools inside it.
    message: Option<String>,
}

/// A signal, with the protocol's handle on it, by which its body is fetched or it is taken back.
pub(crate) struct Noted {
    pub signal: Signal,
    pub handle: Value,
}

pub(crate) struct Browser<Own> {
    /// What only this browser's protocol has to remember.
    pub own: Own,
    pub options: Options,
    transport: Box<dyn Transport>,
    pub host: Host,
    last_call: u64,
    pub context: Option<String>,
    /// The one in front comes last.
    pub tabs: Vec<Tab>,
    pub traffic: Traffic,
    pub signals: Vec<Noted>,
    pub fence: Option<Fence>,
    pub dialog_answer: DialogAnswer,
    /// The timers that this app's pages set again for ever.
    pub timer_loops: Value,
    pub documents: u64,
    /// In this run.
    pub has_seen_a_page: bool,
    /// The requests that have been asked for a password.
    pub challenged: BTreeSet<String>,
}

impl<Own: Default> Browser<Own>
where
    Self: Protocol,
{
    pub fn launch(program: &Path, options: &Options) -> Result<Self, DriverError> {
        let failed = |cause: String| DriverError::Broken(format!("{} did not start: {cause}", program.display()));
        let (host, transport) = host::launch(program, options).map_err(|error| failed(error.to_string()))?;
        Self::greet(host, transport, options).map_err(|error| match error {
            DriverError::Broken(cause) => failed(cause),
            other => other,
        })
    }

    pub fn greet(host: Host, transport: Box<dyn Transport>, options: &Options) -> Result<Self, DriverError> {
        let mut browser = Self {
            own: Own::default(),
            options: options.clone(),
            transport,
            host,
            last_call: 0,
            context: None,
            tabs: Vec::new(),
            traffic: Traffic::default(),
            signals: Vec::new(),
            fence: None,
            dialog_answer: DialogAnswer::Accept(None),
            timer_loops: json!([]),
            documents: 0,
            has_seen_a_page: false,
            challenged: BTreeSet::new(),
        };
        match (browser.begin(), &browser.host) {
            (Err(DriverError::Broken(cause)), Host::Here(process)) => {
                Err(DriverError::Broken(format!("{cause}\n{}", process.last_words()).trim().to_owned()))
            }
            (outcome, _) => outcome.map(|()| browser),
        }
    }
}

impl<Own> Browser<Own>
where
    Self: Protocol,
{
    /// Starts over as a new visitor.
    pub fn reset(&mut self, freshness: Freshness) -> Result<(), DriverError> {
        self.fence = None;
        self.dialog_answer = DialogAnswer::Accept(None);
        self.start_over(freshness)?;
        self.traffic.forget(|_| true);
        self.signals.clear();
        self.challenged.clear();
        self.has_seen_a_page = false;
        self.fill_storage(&self.options.access.storage.clone())
    }

    /// Sends a call without waiting for its reply.
    pub fn send(&mut self, session: &str, method: &str, params: Value) -> Result<u64, DriverError> {
        self.last_call += 1;
        let mut message = json!({"id": self.last_call, "method": method, "params": params});
        if session != ROOT && Self::HAS_TAB_SESSIONS {
            message["sessionId"] = session.into();
        }
        self.transport.send(message.to_string()).map_err(|_| self.host.loss("exited"))?;
        Ok(self.last_call)
    }

    /// Calls the tab in front.
    pub fn call(&mut self, method: &str, params: Value) -> Result<Reply, DriverError> {
        let session = self.tab()?.session.clone();
        let id = self.send(&session, method, params)?;
        let deadline = Instant::now() + self.options.hang_limit;
        loop {
            let is_closed = !self.tabs.iter().any(|tab| tab.session == session);
            match self.pump(Interrupt::GLANCE)? {
                Some((answered, reply)) if answered == id => return Ok(reply),
                _ if is_closed => return Ok(Err("the tab was closed".to_owned())),
                _ if Instant::now() > deadline => return Err(self.hang()),
                _ => {}
            }
        }
    }

    /// A call to the browser itself, which only a broken one fails.
    pub fn demand(&mut self, method: &str, params: Value) -> Result<Value, DriverError> {
        let id = self.send(ROOT, method, params)?;
        let start = Instant::now();
        while start.elapsed() < LONGEST_START {
            if let Some((_, reply)) = self.pump(Interrupt::GLANCE)?.filter(|(answered, _)| *answered == id) {
                return reply
                    .map_err(|refusal| DriverError::Broken(format!("the browser refused {method}: {refusal}")));
            }
        }
        Err(self.host.loss("stopped answering"))
    }

    /// A page that has crashed or hangs leaves its browser answering. A machine that is gone does not.
    pub fn is_in_reach(&mut self) -> bool {
        let Ok(ping) = self.send(ROOT, Self::PING, json!({})) else { return false };
        let start = Instant::now();
        while start.elapsed() < self.options.hang_limit {
            match self.pump(Interrupt::GLANCE) {
                Ok(Some((answered, _))) if answered == ping => return true,
                Ok(_) | Err(DriverError::Crashed) => {}
                Err(_) => break,
            }
        }
        false
    }

    /// Handles the next message if one comes within `limit`, and returns it if it is a reply.
    pub fn pump(&mut self, limit: Duration) -> Result<Option<(u64, Reply)>, DriverError> {
        if self.options.interrupt.is_raised() {
            return Err(DriverError::Interrupted);
        }
        let limit = limit.clamp(Duration::from_millis(1), Interrupt::GLANCE);
        let Some(bytes) = self.transport.receive(limit).map_err(|_| self.host.loss("exited"))? else { return Ok(None) };
        // Only an event that quotes half of a surrogate pair fails to parse, and losing it beats losing the run.
        let Ok(message) = serde_json::from_slice::<Message>(&bytes) else { return Ok(None) };
        let Some(id) = message.id else {
            return self.handle(&message.session_id, &message.method, &message.params).map(|()| None);
        };
        let refusal = message.error.map(|error| message.message.unwrap_or_else(|| text(&error["message"])));
        Ok(Some((id, refusal.map_or(Ok(message.params), Err))))
    }

    /// Handles events for as long as `is_waiting` holds, but no longer than `limit`.
    pub fn pump_while(&mut self, limit: Duration, is_waiting: impl Fn(&Self) -> bool) -> Result<(), DriverError> {
        let start = Instant::now();
        while let Some(left) = limit.checked_sub(start.elapsed()).filter(|_| is_waiting(self)) {
            self.pump(left)?;
        }
        Ok(())
    }

    pub fn tab(&mut self) -> Result<&mut Tab, DriverError> {
        self.tabs.last_mut().ok_or_else(|| DriverError::Broken("the app closed its last tab".to_owned()))
    }

    pub fn note(&mut self, signal: Signal, handle: Value) {
        /// A page that fails in a loop must not fill the memory.
        const MOST_OF_A_KIND: usize = 100;
        let kind = std::mem::discriminant(&signal);
        if self.signals.iter().filter(|noted| std::mem::discriminant(&noted.signal) == kind).count() < MOST_OF_A_KIND {
            self.signals.push(Noted { signal, handle });
        }
    }

    pub fn note_answer(&mut self, request: &str, status: &Value) {
        let status = status.as_u64().unwrap_or_default() as u16;
        if let Some(Request { method, url, is_page, .. }) = self.traffic.answer(request).filter(|_| status >= 400) {
            let (method, url, is_page) = (method.clone(), url.clone(), *is_page);
            self.note(Signal::ErrorStatus { method, url, status, body: String::new(), is_page }, request.into());
        }
    }

    pub fn note_failure(&mut self, request: &str, reason: String, aborted: bool) {
        if let Some(Request { method, url, is_page, answered, .. }) = self.traffic.end(request)
            && (answered.is_none() || aborted)
        {
            self.note(Signal::RequestFailed { method, url, reason, aborted, is_page }, Value::Null);
        }
    }

    /// Says who is not answering. While a page is being fetched, the browser holds back calls to the old one.
    pub fn hang(&self) -> DriverError {
        DriverError::Hung(match self.traffic.unanswered_page() {
            Some(request) => format!("the server did not answer {request}"),
            None => "the page stopped responding".to_owned(),
        })
    }
}

/// A string field of a message, or nothing.
pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}
