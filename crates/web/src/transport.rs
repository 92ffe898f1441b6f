//! Carries the protocol's messages, over a pipe where there is one and a WebSocket otherwise.

use std::io::{self, ErrorKind};
use std::net::TcpStream;
use std::time::Duration;

use tungstenite::{Message, WebSocket};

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

pub(crate) struct Socket(WebSocket<TcpStream>);

impl Socket {
    pub fn connect(address: &str) -> io::Result<Self> {
        let url = url::Url::parse(address).map_err(io::Error::other)?;
        let stream = TcpStream::connect(&*url.socket_addrs(|| None)?)?;
        stream.set_nodelay(true)?;
        let unlimited = tungstenite::protocol::WebSocketConfig::default().max_message_size(None).max_frame_size(None);
        let handshake = tungstenite::client::client_with_config(address, stream, Some(unlimited));
        Ok(Self(handshake.map_err(|error| io::Error::other(error.to_string()))?.0))
    }
}

impl Transport for Socket {
    fn send(&mut self, message: String) -> io::Result<()> {
        self.0.send(Message::text(message)).map_err(io::Error::other)
    }

    fn receive(&mut self, limit: Duration) -> io::Result<Option<Vec<u8>>> {
        self.0.get_ref().set_read_timeout(Some(limit))?;
        match self.0.read() {
            Ok(message) => Ok(message.is_text().then(|| message.into_data().into())),
            Err(tungstenite::Error::Io(error)) if is_silence(&error) => Ok(None),
            Err(error) => Err(io::Error::other(error)),
        }
    }
}
