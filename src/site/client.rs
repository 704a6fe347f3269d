//! Requests to the site: where they may go, how often, and what a failure means.

use std::{
    env,
    fs::File,
    io,
    net::SocketAddr,
    path::Path,
    sync::Arc,
    thread,
    time::{Duration, SystemTime},
};

use anyhow::{Error, Result, anyhow, bail, ensure};
use num_bigint::BigUint;
use ureq::{Agent, Body, http::Response, tls::TlsConfig};

use super::{reply, token::Token};
use crate::runner::{Advent, files};

const SITE: &str = "https://adventofcode.com";
const MAY_HAVE_ARRIVED: &str =
    "the answer may have arrived: `automata fetch` shows whether it was accepted";
const MAX_REPLY: u64 = 1 << 20;

pub(super) struct Client {
    agent: Agent,
    address: Address,
    pub token: Token,
    /// Held throughout, so that commands take turns. Its time is that of the last request.
    turn: File,
}

#[derive(Debug, PartialEq)]
struct Address {
    url: String,
    pause: Duration,
    timeout: Duration,
}

impl Address {
    /// The real site, unless a test names a server on this machine.
    fn new(named: Option<&str>) -> Result<Self> {
        let Some(named) = named else {
            return Ok(Self {
                url: SITE.into(),
                pause: Duration::from_secs(3),
                timeout: Duration::from_secs(30),
            });
        };
        let host = named.strip_prefix("http://").map(|host| host.strip_suffix('/').unwrap_or(host));
        let socket = host
            .and_then(|host| host.replace("localhost:", "127.0.0.1:").parse::<SocketAddr>().ok());
        let Some(socket) = socket.filter(|socket| socket.ip().is_loopback()) else {
            bail!(
                "AUTOMATA_SITE_URL may only name a loopback address, such as http://127.0.0.1:8000\nhelp: unset it to use {SITE}"
            );
        };
        Ok(Self {
            url: format!("http://{socket}"),
            pause: Duration::ZERO,
            timeout: Duration::from_secs(5),
        })
    }

    /// How long to hold a request back, when the last one ended at `last`.
    fn delay(&self, last: SystemTime, now: SystemTime) -> Duration {
        self.pause.saturating_sub(now.duration_since(last).unwrap_or_default())
    }
}

pub(super) struct Page {
    pub text: String,
    /// Whether the reply said where it ends. Otherwise a broken connection looks like the end.
    pub is_framed: bool,
}

impl Client {
    pub fn new(input_dir: &Path) -> Result<Self> {
        let named = env::var_os("AUTOMATA_SITE_URL").map(|url| url.to_string_lossy().into_owned());
        let (address, token) = (Address::new(named.as_deref())?, Token::find()?);
        let contact =
            env::var_os("AUTOMATA_CONTACT").unwrap_or_default().to_string_lossy().into_owned();
        ensure!(
            contact.chars().all(|c| matches!(c, ' '..='~')),
            "AUTOMATA_CONTACT must be one line of ASCII"
        );
        #[allow(deprecated, reason = "rustls prefers a provider with post-quantum key exchange")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
            .user_agent(
                format!("advent-automata/{} {contact}", env!("CARGO_PKG_VERSION")).trim_end(),
            )
            .timeout_global(Some(address.timeout))
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_connections(0);
        // Without TLS, a proxy would see the token.
        let config = if address.url == SITE { config } else { config.proxy(None) };
        Ok(Self {
            agent: config.build().into(),
            address,
            token,
            turn: files::lock(&input_dir.join("site.lock"))?,
        })
    }

    pub fn input(&self, advent: Advent) -> Result<Page> {
        self.request(advent, "/input", None)
    }

    pub fn puzzle(&self, advent: Advent) -> Result<Page> {
        self.request(advent, "", None)
    }

    pub fn answer(&self, advent: Advent, part: u8, answer: &BigUint) -> Result<Page> {
        self.request(
            advent,
            "/answer",
            Some([("level", part.to_string()), ("answer", answer.to_string())]),
        )
    }

    fn request(
        &self,
        Advent { year, day, .. }: Advent,
        page: &str,
        form: Option<[(&str, String); 2]>,
    ) -> Result<Page> {
        let url = format!("{}/{year}/day/{day}{page}", self.address.url);
        let stamp = self.turn.metadata()?;
        if stamp.len() > 0 {
            thread::sleep(self.address.delay(stamp.modified()?, SystemTime::now()));
        }
        let is_post = form.is_some();
        let response = match form {
            Some(form) => {
                self.agent.post(&url).header("Cookie", self.token.cookie()).send_form(form)
            }
            None => self.agent.get(&url).header("Cookie", self.token.cookie()).call(),
        };
        let received = response.and_then(receive);
        // Failing to note the time must not cost us the reply.
        let _ = self.turn.set_len(1).and_then(|()| self.turn.set_modified(SystemTime::now()));

        let (status, page) = received.map_err(|error| self.no_reply(&url, &error, is_post))?;
        let is_logged_out = reply::is_logged_out(&page.text) || page.text.contains("Please log in");
        match status {
            404 => bail!("the site has no {year} day {day}, or it is still locked (404)"),
            500.. if is_post => bail!(
                "the site failed ({status}): it is down, or the session token is malformed\nhelp: {MAY_HAVE_ARRIVED}"
            ),
            500.. => Err(self.token.refused(&format!(
                "the site failed ({status}): it is down, or the session token is malformed"
            ))),
            _ if is_logged_out || (300..400).contains(&status) => {
                Err(self.token.refused("the site does not accept the session token"))
            }
            200 if !page.is_framed && reply::is_cut_short(&page.text) => Err(self.no_reply(
                &url,
                &io::Error::from(io::ErrorKind::UnexpectedEof).into(),
                is_post,
            )),
            200 => Ok(page),
            _ => bail!(
                "the site answered with status {status}: {}",
                self.quote(&reply::plain_text(&page.text))
            ),
        }
    }

    fn no_reply(&self, url: &str, error: &ureq::Error, is_post: bool) -> Error {
        let cause = match error {
            ureq::Error::Timeout(_) => {
                format!("it timed out after {} s", self.address.timeout.as_secs())
            }
            ureq::Error::BodyExceedsLimit(_) => {
                format!("it is past the limit of {} MiB", MAX_REPLY >> 20)
            }
            _ => self.quote(&reply::plain_text(&error.to_string())),
        };
        let help = if is_post { MAY_HAVE_ARRIVED } else { "check the connection and try again" };
        anyhow!("no whole reply from {url}: {cause}\nhelp: {help}")
    }

    /// Plain text from the site, made fit to show.
    pub fn quote(&self, text: &str) -> String {
        self.token.redact(text).chars().take(500).collect()
    }
}

fn receive(mut response: Response<Body>) -> Result<(u16, Page), ureq::Error> {
    let is_framed = ["content-length", "transfer-encoding"]
        .iter()
        .any(|&name| response.headers().contains_key(name));
    let bytes = response.body_mut().with_config().limit(MAX_REPLY).read_to_vec()?;
    Ok((
        response.status().as_u16(),
        Page { text: String::from_utf8_lossy(&bytes).into_owned(), is_framed },
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_may_stand_in_for_the_site() {
        for (named, url) in [
            ("http://localhost:81/", "http://127.0.0.1:81"),
            ("http://[::1]:81", "http://[::1]:81"),
        ] {
            assert_eq!(Address::new(Some(named)).unwrap().url, url);
        }
        let others = [
            "",
            "http://192.0.2.1:80",
            "http://127.0.0.1.example:80",
            "http://127.0.0.1:80@example",
            "http://localhost:80/x",
            "ftp://127.0.0.1:80",
        ];
        for named in others {
            assert!(Address::new(Some(named)).is_err(), "{named}");
        }
    }

    #[test]
    fn requests_to_the_real_site_are_three_seconds_apart() {
        let (site, at) = (Address::new(None).unwrap(), |seconds| {
            SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)
        });
        assert_eq!(
            [100, 101, 104, 50].map(|now| site.delay(at(100), at(now)).as_secs()),
            [3, 2, 0, 3]
        );
    }
}
