//! Carries the protocol's messages, over a pipe where there is one and a WebSocket otherwise.

use std::error::Error;
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::Duration;

use rustls::crypto::CryptoProvider;
use rustls::{ClientConfig, ClientConnection, StreamOwned};
use rustls_platform_verifier::BuilderVerifierExt;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{ClientRequestBuilder, Message, WebSocket};
use url::Url;

pub(crate) trait Transport: Send {
    fn send(&mut self, message: String) -> io::Result<()>;

    /// The next message, or `None` if none came within `limit`.
    fn receive(&mut self, limit: Duration) -> io::Result<Option<Vec<u8>>>;
}

fn is_silence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}

#[cfg(unix)]
pub(crate) mod pipe {
    use std::io::{self, BufRead, BufReader, ErrorKind, Write};
    use std::os::unix::net::UnixStream;
    use std::time::Duration;

    /// Messages that each end in a zero byte. A socket stands in for the pipe because reading it can time out.
    pub(crate) struct Pipe {
        stream: BufReader<UnixStream>,
        partial: Vec<u8>,
    }

    impl Pipe {
        pub fn new(stream: UnixStream) -> Self {
            Self { stream: BufReader::with_capacity(1 << 16, stream), partial: Vec::new() }
        }
    }

    impl super::Transport for Pipe {
        fn send(&mut self, mut message: String) -> io::Result<()> {
            message.push('\0');
            self.stream.get_ref().write_all(message.as_bytes())
        }

        fn receive(&mut self, limit: Duration) -> io::Result<Option<Vec<u8>>> {
            self.stream.get_ref().set_read_timeout(Some(limit))?;
            match self.stream.read_until(0, &mut self.partial) {
                Ok(_) if self.partial.pop() == Some(0) => Ok(Some(std::mem::take(&mut self.partial))),
                Ok(_) => Err(ErrorKind::UnexpectedEof.into()),
                Err(error) if super::is_silence(&error) => Ok(None),
                Err(error) => Err(error),
            }
        }
    }
}

trait Stream: Read + Write + Send {}

impl<Either: Read + Write + Send> Stream for Either {}

pub(crate) struct Socket {
    socket: WebSocket<Box<dyn Stream>>,
    /// What lies under the socket and under any encryption.
    wire: TcpStream,
}

#[allow(deprecated, reason = "ring lacks only post-quantum secrecy, and is quick to build")]
pub(crate) fn cryptography() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

fn encrypt(wire: TcpStream, url: &Url) -> Result<Box<dyn Stream>, Box<dyn Error + Send + Sync>> {
    let settings = ClientConfig::builder_with_provider(cryptography()).with_safe_default_protocol_versions()?;
    let settings = Arc::new(settings.with_platform_verifier()?.with_no_client_auth());
    let name = url.host_str().unwrap_or_default().trim_matches(['[', ']']).to_owned().try_into()?;
    Ok(Box::new(StreamOwned::new(ClientConnection::new(settings, name)?, wire)))
}

impl Socket {
    pub fn connect(address: &str, authorization: Option<String>) -> io::Result<Self> {
        const LONGEST_SILENCE: Option<Duration> = Some(Duration::from_secs(30));
        let url = Url::parse(address).map_err(io::Error::other)?;
        let wire = TcpStream::connect(&*url.socket_addrs(|| None)?)?;
        wire.set_nodelay(true)?;
        wire.set_read_timeout(LONGEST_SILENCE)?;
        wire.set_write_timeout(LONGEST_SILENCE)?;
        let stream: Box<dyn Stream> = match url.scheme() {
            "wss" => encrypt(wire.try_clone()?, &url).map_err(io::Error::other)?,
            _ => Box::new(wire.try_clone()?),
        };
        let request = ClientRequestBuilder::new(address.parse().map_err(io::Error::other)?);
        let request = authorization.into_iter().fold(request, |request, it| request.with_header("Authorization", it));
        let unlimited = WebSocketConfig::default().max_message_size(None).max_frame_size(None);
        let handshake = tungstenite::client::client_with_config(request, stream, Some(unlimited));
        Ok(Self { socket: handshake.map_err(|error| io::Error::other(error.to_string()))?.0, wire })
    }
}

impl Transport for Socket {
    fn send(&mut self, message: String) -> io::Result<()> {
        self.socket.send(Message::text(message)).map_err(io::Error::other)
    }

    fn receive(&mut self, limit: Duration) -> io::Result<Option<Vec<u8>>> {
        self.wire.set_read_timeout(Some(limit))?;
        // Firefox holds each message back until the last is acknowledged, which the system would put off for 40 ms.
        #[cfg(target_os = "linux")]
        std::os::linux::net::TcpStreamExt::set_quickack(&self.wire, true)?;
        match self.socket.read() {
            Ok(message) => Ok(message.is_text().then(|| message.into_data().into())),
            Err(tungstenite::Error::Io(error)) if is_silence(&error) => Ok(None),
            Err(error) => Err(io::Error::other(error)),
        }
    }
}
