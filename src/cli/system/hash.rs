//! Digests of text.

use itertools::Itertools;
use ring::digest::{SHA256, digest};

/// In hex.
pub fn sha256(text: &str) -> String {
    digest(&SHA256, text.as_bytes()).as_ref().iter().map(|byte| format!("{byte:02x}")).join("")
}
