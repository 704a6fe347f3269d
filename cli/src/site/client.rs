//! Requests to the site, and what their failures mean.

use std::{env, io, path::Path, time::Instant};

use anyhow::{Error, Result, anyhow, bail};
use ureq::{Agent, Body, http::Response};

use super::{
    agent::Address,
    reply,
    site_lock::{self, SiteLock},
};
use crate::{
    model::{DAY, Date, Event, Listener, Work},
    system::{
        interrupt,
        token::{self, Token},
    },
};

/// What to tell the user when an answer was on its way and no reply came.
pub const MAY_HAVE_ARRIVED: &str =
    "the answer may have arrived: `automata fetch` shows whether it was accepted";
const MAX_REPLY: u64 = 1 << 20;
/// The seconds to wait after a 429 that does not say how long.
const USUAL_WAIT: u64 = 60;

pub(super) struct Client {
    agent: Agent,
    address: Address,
    pub token: Token,
    lock: SiteLock,
    /// Whether the site has refused the token or asked for a wait, which holds for every puzzle.
    pub is_turned_away: bool,
}

pub(super) struct Page {
    status: u16,
    /// The seconds that the site wants us to wait.
    wait: u64,
    pub text: String,
    /// Whether the reply said where it ends. Otherwise a broken connection looks like the end.
    pub has_length: bool,
}

impl Client {
    pub fn new(input_dir: &Path, listener: &mut dyn Listener) -> Result<Self> {
        let named = env::var_os("AUTOMATA_SITE_URL").map(|url| url.to_string_lossy().into_owned());
        let address = Address::new(named.as_deref())?;
        let token = Token::find()?;
        Ok(Self {
            agent: address.agent()?,
            address,
            token,
            lock: SiteLock::take(input_dir, listener)?,
            is_turned_away: false,
        })
    }

    pub fn input(&mut self, date: Date, listener: &mut dyn Listener) -> Result<Page> {
        self.wait_for_turn(listener)?;
        self.request(date, "/input", None)
    }

    pub fn puzzle(&mut self, date: Date, listener: &mut dyn Listener) -> Result<Page> {
        self.wait_for_turn(listener)?;
        self.request(date, "", None)
    }

    pub fn answer(
        &mut self,
        date: Date,
        part: u8,
        answer: &str,
        listener: &mut dyn Listener,
    ) -> Result<Page> {
        self.wait_for_turn(listener)?;
        let level = part.to_string();
        let form = [("level", level.as_str()), ("answer", answer)];
        listener.during(Work::Sending, |_| self.request(date, "/answer", Some(form)))
    }

    /// Waits out the pause between two requests. This is the last moment at which a request can be cancelled.
    fn wait_for_turn(&mut self, listener: &mut dyn Listener) -> Result<()> {
        let pause =
            self.lock.pause_left(self.address.pause).inspect_err(|_| self.is_turned_away = true)?;
        let end = Instant::now() + pause;
        interrupt::wait_until(|| {
            listener.hear(Event::Progress(0.0));
            Instant::now() >= end
        })?;
        Ok(())
    }

    fn request(
        &mut self,
        Date { year, day }: Date,
        page: &str,
        form: Option<[(&str, &str); 2]>,
    ) -> Result<Page> {
        let url = format!("{}/{year}/day/{day}{page}", self.address.url);
        let is_post = form.is_some();
        let response = match form {
            Some(form) => {
                self.agent.post(&url).header("Cookie", self.token.cookie()).send_form(form)
            }
            None => self.agent.get(&url).header("Cookie", self.token.cookie()).call(),
        };
        let received = response.and_then(receive);
        // Failing to note the time must not cost us the reply.
        let _ = self.lock.note(received.as_ref().map_or(0, |page| page.wait));

        let page = received.map_err(|error| self.no_reply(&url, &error, is_post))?;
        let Page { status, wait, text, .. } = &page;
        let is_logged_out = (300..400).contains(status)
            || matches!(status, 401 | 403)
            || reply::is_logged_out(text);
        self.is_turned_away = is_logged_out || matches!(status, 429 | 500..);
        let quoted = || quote(&reply::plain_text(text));
        let failed =
            format!("the site failed ({status}): it is down, or the session token is malformed");
        match status {
            404 => bail!("the site has no {year} day {day}, or it is still locked (404)"),
            _ if *wait > 0 => bail!(
                "the site asks for a wait, with status {status}: {}\nhelp: {}",
                quoted(),
                self.lock.advice(*wait)
            ),
            500.. if is_post => bail!("{failed}\nhelp: {MAY_HAVE_ARRIVED}"),
            500.. => Err(self.token.refused(&failed)),
            403 => Err(self.token.refused(&format!(
                "the site refuses the session token or this client (403): {}",
                quoted()
            ))),
            _ if is_logged_out => {
                Err(self.token.refused("the site does not accept the session token"))
            }
            200 if !page.has_length && reply::is_cut_short(text) => Err(self.no_reply(
                &url,
                &io::Error::from(io::ErrorKind::UnexpectedEof).into(),
                is_post,
            )),
            200 => Ok(page),
            _ => bail!("the site answered with status {status}: {}", quoted()),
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
            _ => quote(&reply::plain_text(&error.to_string())),
        };
        let help = if is_post { MAY_HAVE_ARRIVED } else { "check the connection and try again" };
        anyhow!("no whole reply came from {url}: {cause}\nhelp: {help}")
    }
}

/// Makes plain text from the site fit to show: it hides the session token, and keeps at most 500 characters.
pub fn quote(text: &str) -> String {
    token::redact(text).chars().take(500).collect()
}

fn receive(mut response: Response<Body>) -> Result<Page, ureq::Error> {
    let status = response.status().as_u16();
    let headers = response.headers();
    let has_length =
        ["content-length", "transfer-encoding"].iter().any(|&name| headers.contains_key(name));
    let asked =
        headers.get("retry-after").and_then(|header| site_lock::retry_after(header.to_str().ok()?));
    let asked = asked.map(|seconds| seconds.min(DAY));
    let wait = match status {
        429 => asked.unwrap_or(USUAL_WAIT),
        503 => asked.unwrap_or(0),
        _ => 0,
    };
    let body = response.body_mut().with_config().limit(MAX_REPLY).read_to_vec();
    // A request to wait holds even if the rest of the reply is lost.
    let bytes = if wait > 0 { body.unwrap_or_default() } else { body? };
    Ok(Page { status, wait, text: String::from_utf8_lossy(&bytes).into_owned(), has_length })
}
