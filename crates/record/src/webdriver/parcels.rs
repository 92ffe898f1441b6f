//! Files that a suite sends ahead, because it takes its driver to be on another machine.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use axum::http::StatusCode;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;
use tempfile::TempDir;
use zip::ZipArchive;

use super::session::Session;
use super::wire::{Reply, Request};
use crate::uploads::LARGEST;

/// Each file, by the path that the suite knows it under.
#[derive(Default)]
pub struct Parcels(HashMap<String, (PathBuf, TempDir)>);

impl Parcels {
    pub fn copy_of<'path>(&'path self, path: &'path str) -> &'path Path {
        self.0.get(path).map_or(Path::new(path), |(copy, _)| copy)
    }
}

/// It is one file in a zip archive, in Base64.
fn unpack(parcel: &str) -> io::Result<(PathBuf, TempDir)> {
    let packed = STANDARD.decode(parcel.split_whitespace().collect::<String>()).map_err(io::Error::other)?;
    let mut archive = ZipArchive::new(Cursor::new(packed))?;
    let entry = archive.by_index(0)?;
    let name = entry.enclosed_name().and_then(|path| Some(path.file_name()?.to_owned()));
    let folder = TempDir::new()?;
    let path = folder.path().join(name.ok_or(io::ErrorKind::InvalidFilename)?);
    io::copy(&mut entry.take(LARGEST + 1), &mut File::create(&path)?)?;
    if fs::metadata(&path)?.len() > LARGEST { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok((path, folder)) }
}

impl Session {
    /// Only a grid knows this command, so the recorder answers it where it stands in for one.
    pub(super) fn receive_file(&mut self, request: &Request, body: &Value) -> Reply {
        let mut reply = self.forward(request);
        let Ok((copy, folder)) = unpack(body["file"].as_str().unwrap_or_default()) else { return reply };
        if matches!(reply.status, StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED) {
            reply = Reply::of(StatusCode::OK, copy.to_string_lossy().into());
        }
        if let Some(Value::String(path)) = reply.success() {
            self.parcels.0.insert(path, (copy, folder));
        }
        reply
    }
}
