//! Content hashes, for cache keys and fingerprints.

use sha2::{Digest as _, Sha256};

#[derive(Clone, Default)]
pub struct Digest(Sha256);

impl Digest {
    pub fn of(bytes: impl AsRef<[u8]>) -> String {
        Self::default().with(bytes).finish()
    }

    /// Adds one part. Its length goes in too, so that `ab`, `c` and `a`, `bc` differ.
    pub fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        let part = part.as_ref();
        self.0.update((part.len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    /// 128 bits, as hexadecimal.
    pub fn finish(self) -> String {
        hex::encode(&self.0.finalize()[..16])
    }
}
