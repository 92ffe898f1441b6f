//! Downloads from Hugging Face, or from a mirror of it.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use crate::listing::{self, Entry, ListedFile};
use crate::name::Name;
use crate::{ModelError, Progress, Request, USUAL_MODEL};

const LONGEST_CONNECTING: Duration = Duration::from_secs(5);
const CANCELLING_INTERVAL: Duration = Duration::from_millis(100);
const LARGEST_LISTING: u64 = 16 << 20;
const CHUNK_SIZE: usize = 256 << 10;

pub struct Hub<'a> {
    agent: Agent,
    address: String,
    name: Name<'a>,
    request: &'a Request,
}

impl<'a> Hub<'a> {
    pub fn new(name: Name<'a>, request: &'a Request) -> Self {
        #[allow(deprecated, reason = "public files need no post-quantum secrecy, and ring is quick to build")]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let configuration = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("deviate/", env!("CARGO_PKG_VERSION")))
            .timeout_resolve(Some(LONGEST_CONNECTING))
            .timeout_connect(Some(LONGEST_CONNECTING))
            .timeout_per_read(Some(request.longest_silence()));
        Self { agent: configuration.build().new_agent(), address: request.hub_address(), name, request }
    }

    pub fn list(&self) -> Result<Vec<ListedFile>, ModelError> {
        const SUBJECT: &str = "the list of its files";
        if self.name.whole == USUAL_MODEL {
            return Ok(listing::usual());
        }
        let path = format!("api/models/{}/tree/main?recursive=true", self.name.whole);
        let mut answer = Vec::new();
        self.receive(&path, SUBJECT, LARGEST_LISTING, |chunk| answer.write_all(chunk))?;
        let entries: Vec<Entry> = serde_json::from_slice(&answer).map_err(|error| self.failure(SUBJECT, error))?;
        listing::choose(&entries).map_err(|flaw| flaw.explain(self.name.whole))
    }

    pub fn download(&self, listed: &ListedFile, folder: &Path, progress: &dyn Fn(Progress)) -> Result<(), ModelError> {
        let &ListedFile { path, revision, size, .. } = listed;
        let destination = folder.join(path);
        let mut file = fs::create_dir_all(destination.parent().unwrap_or(folder))
            .and_then(|()| File::create(&destination))
            .map_err(|error| self.failure(path, error))?;
        let (mut check, mut done) = (listed.checksum.start(size), 0);
        progress(Progress { file: path, done, total: size });
        // One byte too many is enough to fail the check.
        let limit = size.saturating_add(1);
        self.receive(&format!("{}/resolve/{revision}/{path}", self.name.whole), path, limit, |chunk| {
            check.add(chunk);
            done += chunk.len() as u64;
            progress(Progress { file: path, done: done.min(size), total: size });
            file.write_all(chunk)
        })?;
        if !check.passes() {
            return Err(self.failure(path, "its checksum is wrong"));
        }
        file.sync_all().map_err(|error| self.failure(path, error))
    }

    /// Another thread waits for the network, so that cancelling doesn't have to.
    fn receive(
        &self,
        path: &str,
        subject: &str,
        limit: u64,
        mut keep: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> Result<(), ModelError> {
        let (sender, chunks) = sync_channel(4);
        let (agent, address) = (self.agent.clone(), format!("{}/{path}", self.address));
        thread::spawn(move || relay(&agent, &address, limit, &sender).or_else(|error| sender.send(Err(error))));
        while !self.request.is_cancelled.as_ref().is_some_and(|is_cancelled| is_cancelled()) {
            match chunks.recv_timeout(CANCELLING_INTERVAL) {
                Ok(Ok(chunk)) => keep(&chunk).map_err(|error| self.failure(subject, error))?,
                Ok(Err(error)) => return Err(self.failure(subject, describe(error))),
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(ModelError::Interrupted)
    }

    fn failure(&self, subject: &str, reason: impl Display) -> ModelError {
        ModelError::Unavailable(format!("can't download the embedding model {} ({subject}): {reason}", self.name.whole))
    }
}

type Chunk = Result<Vec<u8>, ureq::Error>;

fn relay(agent: &Agent, address: &str, limit: u64, sender: &SyncSender<Chunk>) -> Result<(), ureq::Error> {
    let mut body = agent.get(address).call()?.into_body().into_reader().take(limit);
    let mut buffer = vec![0; CHUNK_SIZE];
    loop {
        let length = body.read(&mut buffer)?;
        if length == 0 || sender.send(Ok(buffer[..length].to_vec())).is_err() {
            return Ok(());
        }
    }
}

fn describe(error: ureq::Error) -> String {
    match error {
        // Hugging Face doesn't tell a private model from one that doesn't exist.
        ureq::Error::StatusCode(status @ (401 | 403 | 404)) => {
            format!("the hub answered {status}, so the name is wrong or the model is not public")
        }
        ureq::Error::StatusCode(status) => format!("the hub answered {status}"),
        ureq::Error::Timeout(_) => "the hub didn't answer in time".to_owned(),
        ureq::Error::Io(error) if error.kind() == io::ErrorKind::UnexpectedEof => "the answer was cut short".to_owned(),
        ureq::Error::Io(error) => error.to_string(),
        error => error.to_string(),
    }
}
