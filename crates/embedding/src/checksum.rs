use sha1::{Digest as _, Sha1};
use sha2::{Digest as _, Sha256};

/// In hexadecimal.
pub enum Checksum {
    Sha256(String),
    /// The hub states only Git's name for a file that is not in large file storage.
    GitBlob(String),
}

pub enum Check<'a> {
    Sha256(Sha256, &'a str),
    GitBlob(Sha1, &'a str),
}

impl Checksum {
    pub fn start(&self, size: u64) -> Check<'_> {
        match self {
            Self::Sha256(expected) => Check::Sha256(Sha256::new(), expected),
            Self::GitBlob(expected) => Check::GitBlob(Sha1::new_with_prefix(format!("blob {size}\0")), expected),
        }
    }
}

impl Check<'_> {
    pub fn add(&mut self, bytes: &[u8]) {
        match self {
            Self::Sha256(hasher, _) => hasher.update(bytes),
            Self::GitBlob(hasher, _) => hasher.update(bytes),
        }
    }

    pub fn passes(self) -> bool {
        let (digest, expected) = match self {
            Self::Sha256(hasher, expected) => (hasher.finalize().to_vec(), expected),
            Self::GitBlob(hasher, expected) => (hasher.finalize().to_vec(), expected),
        };
        digest.iter().map(|byte| format!("{byte:02x}")).collect::<String>().eq_ignore_ascii_case(expected)
    }
}
