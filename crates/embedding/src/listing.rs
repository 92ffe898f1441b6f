//! Which files make up a model, and what they must hash to.

use serde::Deserialize;

use crate::checksum::Checksum;
use crate::error::Flaw;

pub const CONFIGURATION: &str = "config.json";
pub const MODULES: &str = "modules.json";
pub const POOLING: &str = "1_Pooling/config.json";
pub const TOKENIZER: &str = "tokenizer.json";
pub const WEIGHTS: &str = "model.safetensors";

const USUAL_REVISION: &str = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41";
const USUAL_FILES: [(&str, u64, &str); 4] = [
    (CONFIGURATION, 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"),
    (POOLING, 190, "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23"),
    (TOKENIZER, 466_247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"),
    (WEIGHTS, 90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"),
];

pub struct ListedFile {
    pub path: &'static str,
    pub revision: &'static str,
    pub size: u64,
    pub checksum: Checksum,
}

/// An entry in the answer of the hub's tree API.
#[derive(Deserialize)]
pub struct Entry {
    path: String,
    oid: String,
    #[serde(default)]
    size: u64,
    lfs: Option<LargeFile>,
}

#[derive(Deserialize)]
struct LargeFile {
    oid: String,
}

pub fn usual() -> Vec<ListedFile> {
    let list = |(path, size, hash): (_, _, &str)| ListedFile {
        path,
        revision: USUAL_REVISION,
        size,
        checksum: Checksum::Sha256(hash.to_owned()),
    };
    USUAL_FILES.map(list).into()
}

pub fn choose(entries: &[Entry]) -> Result<Vec<ListedFile>, Flaw> {
    let find = |path| entries.iter().find(|entry| entry.path == path);
    require_files(|path| find(path).is_some(), entries.iter().any(|entry| entry.path.ends_with(".onnx")))?;
    let list = |path| {
        let entry = find(path)?;
        let checksum = match &entry.lfs {
            Some(large) => Checksum::Sha256(large.oid.clone()),
            None => Checksum::GitBlob(entry.oid.clone()),
        };
        Some(ListedFile { path, revision: "main", size: entry.size, checksum })
    };
    Ok([CONFIGURATION, MODULES, POOLING, TOKENIZER, WEIGHTS].into_iter().filter_map(list).collect())
}

pub fn require_files(has: impl Fn(&'static str) -> bool, has_onnx: bool) -> Result<(), Flaw> {
    if has_onnx && !has(WEIGHTS) {
        return Err(Flaw::OnlyOnnx);
    }
    let missing = [CONFIGURATION, TOKENIZER, WEIGHTS].into_iter().find(|file| !has(file));
    missing.map_or(Ok(()), |file| Err(Flaw::Missing(file)))
}
