//! A stand-in for the site, on loopback.

use std::{
    collections::HashMap,
    io::{self, BufRead, BufReader, Read, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
};

use rustls::{ServerConfig, ServerConnection, StreamOwned, pki_types::PrivatePkcs8KeyDer};

use crate::user::{START, User};

pub const TOKEN: &str = "5ec2e75ec2e75ec2e75ec2e7";
pub const INPUT: &str = "GET /2020/day/17/input";
pub const PAGE: &str = "GET /2020/day/17";
pub const ANSWER: &str = "POST /2020/day/17/answer";

#[derive(Default)]
struct State {
    /// Raw replies by request line. Each is used once, except the last.
    replies: HashMap<String, Vec<String>>,
    requests: Vec<Request>,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub line: String,
    /// In lower case.
    pub headers: String,
    pub body: String,
}

pub struct Server {
    state: Arc<Mutex<State>>,
    url: String,
}

/// In place of a reply: keep the connection open and say nothing.
pub const HANG: &str = "";

pub fn reply(status: u16, body: &str) -> String {
    format!(
        "HTTP/1.1 {status} -\r\nLocation: /elsewhere\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

pub fn page(solved: &[&str]) -> String {
    let answers =
        solved.iter().map(|answer| format!("<p>Your puzzle answer was <code>{answer}</code>.</p>"));
    reply(
        200,
        &format!(
            "<main><article><p>For example, <code>7</code>.</p></article>{}</main>",
            itertools::join(answers, "")
        ),
    )
}

pub fn message(text: &str) -> String {
    reply(200, &format!("<main>\n<article><p>{text}</p></article>\n</main>"))
}

impl Server {
    /// An account whose Conway Cubes input is `START`, with nothing solved.
    pub fn start() -> Self {
        Self::listen(None)
    }

    /// The same over TLS. It also returns the certificate, which nobody trusts yet.
    pub fn start_with_tls() -> (Self, String) {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
        #[allow(deprecated, reason = "it is the provider that the client uses")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config =
            ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
        let config = config.unwrap().with_no_client_auth();
        let config = config.with_single_cert(vec![made.cert.der().clone()], key.into()).unwrap();
        (Self::listen(Some(Arc::new(config))), made.cert.pem())
    }

    fn listen(tls: Option<Arc<ServerConfig>>) -> Self {
        let scheme = if tls.is_some() { "https" } else { "http" };
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            state: Arc::default(),
            url: format!("{scheme}://{}", listener.local_addr().unwrap()),
        };
        let state = Arc::clone(&server.state);
        thread::spawn(move || {
            for mut stream in listener.incoming().map(Result::unwrap) {
                let _ = match tls.clone().map(|config| ServerConnection::new(config).unwrap()) {
                    Some(connection) => serve(&mut StreamOwned::new(connection, stream), &state),
                    None => serve(&mut stream, &state),
                };
            }
        });
        server.on(INPUT, [reply(200, START)]).on(PAGE, [page(&[])]);
        server
    }

    pub fn on(&self, request: &str, replies: impl Into<Vec<String>>) -> &Self {
        self.state.lock().unwrap().replies.insert(request.into(), replies.into());
        self
    }

    /// The requests since this was last asked.
    pub fn requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.state.lock().unwrap().requests)
    }

    pub fn lines(&self) -> Vec<String> {
        self.requests().into_iter().map(|request| request.line).collect()
    }

    pub fn stranger(&self) -> User {
        let mut user = User::new();
        user.env.push(("AUTOMATA_SITE_URL", self.url.clone()));
        user
    }

    pub fn user(&self) -> User {
        let mut user = self.stranger();
        user.env.push(("AOC_SESSION", TOKEN.into()));
        user
    }
}

fn serve(stream: &mut (impl Read + Write), state: &Mutex<State>) -> io::Result<()> {
    let mut reader = BufReader::new(&mut *stream);
    let (mut line, mut headers, mut body) = (String::new(), String::new(), String::new());
    reader.read_line(&mut line)?;
    while reader.read_line(&mut headers)? > 2 {}
    let (line, headers) = (line.replace(" HTTP/1.1\r\n", ""), headers.to_lowercase());
    let length =
        headers.lines().find_map(|header| header.strip_prefix("content-length: ")?.parse().ok());
    reader.take(length.unwrap_or(0)).read_to_string(&mut body)?;

    let mut state = state.lock().unwrap();
    let raw = match state.replies.get_mut(&line) {
        Some(replies) if replies.len() > 1 => replies.remove(0),
        Some(replies) => replies[0].clone(),
        None => reply(404, "Not Found"),
    };
    state.requests.push(Request { line, headers, body });
    drop(state);
    if raw == HANG {
        io::copy(stream, &mut io::sink()).map(drop)
    } else {
        stream.write_all(raw.as_bytes()).and_then(|()| stream.flush())
    }
}

/// A puzzle of our own writing.
pub fn sleigh_page(solved: &[&str]) -> String {
    let first = "<article class=\"day-desc\"><h2>--- Day 5: Sleigh Ballast ---</h2>\
        <p>The sleigh looks like this:</p><pre><code>\\___/ &lt;- runners\n</code></pre>\
        <p>Each line is a <em>sack</em>.\x1b]0;title\x07 For example:</p><pre><code>2\n3\n4\n</code></pre>\
        <p>Together they weigh <code><em>9</em></code>.</p><p>What do yours weigh?</p></article>";
    let second = "<article class=\"day-desc\"><h2>--- Part Two ---</h2>\
        <p>Now multiply them, which gives <code><em>24</em></code>.</p></article>";
    let answer = |part: usize| {
        solved
            .get(part)
            .map_or(String::new(), |it| format!("<p>Your puzzle answer was <code>{it}</code>.</p>"))
    };
    let second = if solved.is_empty() { "" } else { second };
    reply(200, &format!("<main>{first}{}{second}{}</main>", answer(0), answer(1)))
}

impl Server {
    /// An account whose input for 2022's day 5 adds up to 30, and multiplies to 200.
    pub fn with_sleigh() -> Self {
        let server = Self::start();
        server
            .on("GET /2022/day/5/input", [reply(200, "10\n20\n")])
            .on("GET /2022/day/5", [sleigh_page(&[]), sleigh_page(&["30"])])
            .on("POST /2022/day/5/answer", [message("That's the right answer!")]);
        server
    }
}
