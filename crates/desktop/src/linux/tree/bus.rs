//! A connection to a D-Bus, on which many questions are asked before the first answer is awaited.

use std::collections::HashMap;
use std::future::poll_fn;
use std::os::unix::net::UnixStream;
use std::pin::Pin;
use std::time::{Duration, Instant};

use deviate_screen::{DriverError, Interrupt};
use tokio::runtime::Runtime;
use zbus::connection::Builder;
use zbus::export::futures_core::Stream;
use zbus::{Connection, Message, MessageStream, Variant};

use super::{Object, Reply};
use crate::Options;
use crate::linux::broken;
use crate::linux::system::no_accessibility_bus;

const MOST_AT_ONCE: usize = 256;

pub(crate) struct Bus {
    connection: Connection,
    answers: MessageStream,
    runtime: Runtime,
    hang_limit: Duration,
    interrupt: Interrupt,
    /// The objects that have said that they began or ceased to show.
    pub shown: Vec<Object>,
}

impl Bus {
    /// Has the session bus at `socket` start the accessibility bus, and connects to that.
    pub fn of_accessibility(socket: UnixStream, options: &Options) -> Result<Self, DriverError> {
        let mut session = Self::connect(|| Builder::unix_stream(socket), options)?;
        let launcher = Object::named("org.a11y.Bus", "/org/a11y/bus");
        // Some toolkits expose nothing until they are told that someone is listening.
        let enable = ("org.a11y.Status", "IsEnabled", Variant::from(true));
        let reply = session.ask_one(launcher.call("org.a11y.Bus", "GetAddress", &()))?;
        let address: String = reply.value().ok_or_else(|| no_accessibility_bus(&reply.error()))?;
        session.ask_one(launcher.call("org.freedesktop.DBus.Properties", "Set", &enable))?;
        let mut bus = Self::connect(|| Builder::address(address.as_str()), options)?;
        let reply = bus.ask_one(Object::desktop().children())?;
        reply.objects().map(|_| bus).ok_or_else(|| no_accessibility_bus(&reply.error()))
    }

    fn connect(builder: impl FnOnce() -> Builder<'static>, options: &Options) -> Result<Self, DriverError> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(broken("can't wait for the bus"))?;
        let connect = async { builder().build_message_stream().await };
        let answers = runtime.block_on(connect).map_err(|error| no_accessibility_bus(&error.to_string()))?;
        let (hang_limit, interrupt) = (options.hang_limit, options.interrupt.clone());
        Ok(Self { connection: Connection::from(&answers), answers, runtime, hang_limit, interrupt, shown: Vec::new() })
    }

    pub fn listen_for_showing(&mut self) -> Result<(), DriverError> {
        let daemon = Object::named("org.freedesktop.DBus", "/org/freedesktop/DBus");
        let registry = Object::named("org.a11y.atspi.Registry", "/org/a11y/atspi/registry");
        let rule = "type='signal',member='StateChanged',arg0='showing'";
        self.ask_one(daemon.call("org.freedesktop.DBus", "AddMatch", &rule))?;
        self.ask_one(registry.ask("Registry", "RegisterEvent", &"object:state-changed:showing")).map(drop)
    }

    pub fn ask_one(&mut self, question: Option<Message>) -> Result<Reply, DriverError> {
        Ok(self.ask(question.as_slice())?.pop().unwrap_or_default())
    }

    /// The replies are in the questions' order.
    pub fn ask(&mut self, questions: &[Message]) -> Result<Vec<Reply>, DriverError> {
        let mut replies = Vec::new();
        for batch in questions.chunks(MOST_AT_ONCE) {
            replies.extend(self.ask_at_once(batch)?);
        }
        Ok(replies)
    }

    fn ask_at_once(&mut self, questions: &[Message]) -> Result<Vec<Reply>, DriverError> {
        let Self { connection, answers, runtime, hang_limit, interrupt, shown } = self;
        let serials = questions.iter().map(|question| question.primary_header().serial_num());
        let mut open: HashMap<_, usize> = serials.zip(0..).collect();
        let mut replies = vec![Reply::default(); questions.len()];
        let lost = || broken("the accessibility bus has gone");
        runtime.block_on(async {
            connection.send_all(questions).await.map_err(lost())?;
            let mut last_heard = Instant::now();
            while !open.is_empty() {
                let next = poll_fn(|context| Pin::new(&mut *answers).poll_next(context));
                match tokio::time::timeout(Interrupt::GLANCE, next).await {
                    Ok(answer) => {
                        let answer = answer.unwrap_or(Err(zbus::Error::InvalidReply)).map_err(lost())?;
                        if let Some(index) = answer.header().reply_serial().and_then(|serial| open.remove(&serial)) {
                            (replies[index], last_heard) = (Reply::from(answer.clone()), Instant::now());
                        }
                        shown.extend(Object::that_changed_state(&answer).filter(|object| !shown.contains(object)));
                    }
                    Err(_) if interrupt.is_raised() => return Err(DriverError::Interrupted),
                    Err(_) if last_heard.elapsed() > *hang_limit => {
                        return Err(DriverError::Hung("the program stopped responding".to_owned()));
                    }
                    Err(_) => {}
                }
            }
            Ok(replies)
        })
    }
}
