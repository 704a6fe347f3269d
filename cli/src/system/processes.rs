//! What `/proc` says of the running processes. On a system without that folder, it says nothing.

use std::{fs, path::Path};

/// The IDs of a process's parent and of its process group.
pub struct Relatives {
    pub parent: i32,
    pub group: i32,
}

impl Relatives {
    /// Reads them from a process's folder, such as `/proc/self`.
    pub fn of(process: &Path) -> Option<Self> {
        // The file reads `PID (NAME) STATE PARENT GROUP …`, and a name may hold anything.
        let stat = fs::read(process.join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let mut ids = stat.rsplit_once(") ")?.1.split(' ').skip(1).map(str::parse);
        Some(Self { parent: ids.next()?.ok()?, group: ids.next()?.ok()? })
    }
}
