//! Serves the app on loopback, on a thread that ends with the process.

use std::net::{Ipv4Addr, SocketAddr};
use std::{io, thread};

use tokio::net::TcpListener;
use tokio::runtime::Builder;

use super::routes::{Bugs, router};

pub struct Server {
    address: SocketAddr,
}

impl Server {
    /// The same from one demo to the next, so that a report's replay commands stay right.
    pub const USUAL_PORT: u16 = 8196;

    /// Port 0 is any free one.
    pub fn start(port: u16, bugs: Bugs) -> io::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))?;
        let address = listener.local_addr()?;
        thread::Builder::new().spawn(move || runtime.block_on(axum::serve(listener, router(bugs)).into_future()))?;
        Ok(Self { address })
    }

    pub fn port(&self) -> u16 {
        self.address.port()
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }
}
