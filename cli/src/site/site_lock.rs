//! `site.lock`, by which commands take turns at the site and leave a pause between their requests.
//!
//! The file's time is that of the last request. Its text is the time until which the site has asked
//! to be left alone, in seconds since 1970.

use std::{
    fs::File,
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use anyhow::{Result, bail};

use crate::{
    model::{DAY, Listener},
    system::{clock::now, files, git, paths::shown},
};

pub(super) struct SiteLock {
    file: File,
    path: PathBuf,
}

impl SiteLock {
    pub fn take(input_dir: &Path, listener: &mut dyn Listener) -> Result<Self> {
        let path = input_dir.join("site.lock");
        git::ignore(&path)?;
        let file = files::lock(&path, &mut listener.waiting_for(&path))?;
        Ok(Self { file, path })
    }

    pub fn advice(&self, wait: u64) -> String {
        format!("try again in {wait} s; that wait is kept in {}", shown(&self.path))
    }

    /// Returns what is left of `pause` since the last request. Fails if the site has asked for a wait that is
    /// not over yet.
    pub fn pause_left(&self, pause: Duration) -> Result<Duration> {
        let mut file = &self.file;
        let mut text = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut text))?;
        let until: u64 = String::from_utf8_lossy(&text).trim().parse().unwrap_or(0);
        let last = file.metadata()?.modified()?;
        let at_most =
            last.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs() + DAY;
        if let wait @ 1.. = until.min(at_most).saturating_sub(now()) {
            bail!(
                "the site has asked for a wait, so nothing was sent\nhelp: {}",
                self.advice(wait)
            );
        }
        Ok(if text.is_empty() { Duration::ZERO } else { delay(pause, last, SystemTime::now()) })
    }

    /// Notes that a request has just ended, and the seconds that the site asked us to wait.
    pub fn note(&self, wait: u64) -> io::Result<()> {
        let mut file = &self.file;
        file.rewind()?;
        file.set_len(0)?;
        writeln!(
            file,
            "{}",
            if wait > 0 { now().saturating_add(wait).saturating_add(1) } else { 0 }
        )
    }
}

fn delay(pause: Duration, last: SystemTime, now: SystemTime) -> Duration {
    pause.saturating_sub(now.duration_since(last).unwrap_or_default())
}

/// Returns the seconds to wait from a `Retry-After` header, which holds either seconds or a date.
pub(super) fn retry_after(header: &str) -> Option<u64> {
    let until_date =
        || httpdate::parse_http_date(header.trim()).ok()?.duration_since(SystemTime::now()).ok();
    header.trim().parse().ok().or_else(|| until_date().map(|wait| wait.as_secs()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::site::agent::Address;

    #[test]
    fn requests_to_the_real_site_are_three_seconds_apart() {
        let pause = Address::new(None).unwrap().pause;
        let at = |seconds| SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
        assert_eq!(
            [100, 101, 104, 50].map(|now| delay(pause, at(100), at(now)).as_secs()),
            [3, 2, 0, 3]
        );
    }
}
