//! A hub on loopback. It is written on a bare socket, since it must also answer wrongly.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};
use sha1::Digest as _;
use sha2::Digest as _;

use crate::tiny::Files;

pub const NAME: &str = "tests/tiny";

/// How one file is served.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Altered,
    Cut,
    Stalled,
    Absent,
}

pub struct Hub {
    pub address: String,
    pub asked: Arc<Mutex<Vec<String>>>,
}

impl Hub {
    pub fn serve(files: Files, fault: Option<(&'static str, Fault)>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let hub = Self { address: format!("http://{}", listener.local_addr().unwrap()), asked: Arc::default() };
        let asked = Arc::clone(&hub.asked);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                let Some(path) = head.first().and_then(|line| line.split(' ').nth(1)) else { continue };
                asked.lock().unwrap().push(path.to_owned());
                let fault = fault.filter(|(file, _)| path.ends_with(file)).map(|(_, fault)| fault);
                answer(&stream, content(&files, path), fault).ok();
            }
        });
        hub
    }
}

fn content(files: &Files, path: &str) -> Option<Vec<u8>> {
    if path == format!("/api/models/{NAME}/tree/main?recursive=true") {
        return Some(Value::from_iter(files.iter().map(|(file, content)| entry(file, content))).to_string().into());
    }
    let (_revision, file) = path.split_once("/resolve/")?.1.split_once('/')?;
    files.get(file).cloned()
}

fn entry(file: &str, content: &[u8]) -> Value {
    let blob = sha1::Sha1::digest([format!("blob {}\0", content.len()).as_bytes(), content].concat());
    let blob: String = blob.iter().map(|byte| format!("{byte:02x}")).collect();
    let large =
        file.ends_with(".safetensors").then(|| json!({ "oid": format!("{:x}", sha2::Sha256::digest(content)) }));
    json!({ "type": "file", "path": file, "size": content.len(), "oid": blob, "lfs": large })
}

fn answer(mut stream: &TcpStream, content: Option<Vec<u8>>, fault: Option<Fault>) -> std::io::Result<()> {
    let Some(mut body) = content.filter(|_| fault != Some(Fault::Absent)) else {
        return write!(stream, "HTTP/1.1 404 Not Found\r\nconnection: close\r\ncontent-length: 0\r\n\r\n");
    };
    write!(stream, "HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {}\r\n\r\n", body.len())?;
    match fault {
        Some(Fault::Altered) => body[0] ^= 1,
        Some(Fault::Cut | Fault::Stalled) => body.truncate(body.len() / 2),
        _ => {}
    }
    stream.write_all(&body)?;
    if fault == Some(Fault::Stalled) {
        stream.read_to_end(&mut Vec::new())?;
    }
    Ok(())
}
