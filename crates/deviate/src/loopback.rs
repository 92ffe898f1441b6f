//! Serves pages on loopback, on a thread that ends with the process.

use std::net::{Ipv4Addr, SocketAddr};
use std::{io, thread};

use axum::Router;
use tokio::net::TcpListener;
use tokio::runtime::Builder;

/// Port 0 is any free one.
pub fn serve(port: u16, router: Router) -> io::Result<SocketAddr> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))?;
    let address = listener.local_addr()?;
    thread::Builder::new().spawn(move || runtime.block_on(axum::serve(listener, router).into_future()))?;
    Ok(address)
}
