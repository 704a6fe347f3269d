//! Where requests may go, and how they get there: the address, certificates and proxies.

use std::{env, net::SocketAddr, sync::Arc, time::Duration};

use anyhow::{Result, bail, ensure};
use ureq::{
    Agent, Proxy, ProxyProtocol,
    tls::{Certificate, TlsConfig},
};

const SITE: &str = "https://adventofcode.com";

#[derive(Debug, PartialEq)]
pub(super) struct Address {
    pub url: String,
    /// The time to leave between requests.
    pub pause: Duration,
    pub timeout: Duration,
}

impl Address {
    /// Returns the address of the real site, or that of the server on this machine that a test has `named`.
    pub fn new(named: Option<&str>) -> Result<Self> {
        let Some(named) = named else {
            return Ok(Self {
                url: SITE.into(),
                pause: Duration::from_secs(3),
                timeout: Duration::from_secs(30),
            });
        };
        let (scheme, host) = named.split_once("://").unwrap_or_default();
        let host = host.strip_suffix('/').unwrap_or(host).replace("localhost:", "127.0.0.1:");
        match (scheme, host.parse::<SocketAddr>()) {
            ("http" | "https", Ok(socket)) if socket.ip().is_loopback() => Ok(Self {
                url: format!("{scheme}://{socket}"),
                pause: Duration::ZERO,
                timeout: Duration::from_secs(5),
            }),
            _ => bail!(
                "AUTOMATA_SITE_URL may only name a loopback address, such as http://127.0.0.1:8000\nhelp: unset it to use {SITE}"
            ),
        }
    }

    pub fn agent(&self) -> Result<Agent> {
        let contact =
            env::var_os("AUTOMATA_CONTACT").unwrap_or_default().to_string_lossy().into_owned();
        ensure!(
            contact.chars().all(|c| matches!(c, ' '..='~')),
            "AUTOMATA_CONTACT must be one line of ASCII"
        );
        let config = Agent::config_builder()
            .user_agent(
                format!("advent-automata/{} {contact}", env!("CARGO_PKG_VERSION")).trim_end(),
            )
            .timeout_global(Some(self.timeout))
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_connections(0);
        // Without TLS, a proxy would see the token.
        let config = if self.url.starts_with("https") {
            config.tls_config(tls()).proxy(proxy(&self.url)?)
        } else {
            config.proxy(None)
        };
        Ok(config.build().into())
    }
}

/// Returns TLS settings that trust the system's certificates, which is where a company puts its proxy's.
/// Mozilla's are built in as well, for systems that have none.
fn tls() -> TlsConfig {
    let system = rustls_native_certs::load_native_certs().certs;
    let roots = system.iter().chain(webpki_root_certs::TLS_SERVER_ROOT_CERTS);
    #[allow(deprecated, reason = "rustls prefers a provider with post-quantum key exchange")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    TlsConfig::builder()
        .unversioned_rustls_crypto_provider(provider)
        .root_certs(roots.map(|root| Certificate::from_der(root).to_owned()).into())
        .build()
}

/// Returns the proxy that the environment sets for `site`, if any. Fails if the setting is not understood,
/// since ureq would ignore it and connect without a proxy.
fn proxy(site: &str) -> Result<Option<Proxy>> {
    let exempt = env::var("NO_PROXY").or_else(|_| env::var("no_proxy")).unwrap_or_default();
    let any_proxy = exempt
        .split(',')
        .fold(Proxy::builder(ProxyProtocol::Http), |builder, host| builder.no_proxy(host.trim()));
    if any_proxy.build()?.is_no_proxy(&site.parse()?) {
        return Ok(None);
    }
    let variables =
        ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];
    let first = variables
        .into_iter()
        .find_map(|name| Some((name, env::var_os(name).filter(|url| !url.is_empty())?)));
    if let Some((name, url)) = first {
        // The value may hold a password, so it is not quoted.
        ensure!(
            url.to_str().is_some_and(|url| Proxy::new(url).is_ok()),
            "the proxy in {name} is not understood, so nothing was sent\nhelp: write it as http://HOST:PORT or socks5://HOST:PORT"
        );
    }
    Ok(Proxy::try_from_env())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_may_stand_in_for_the_site() {
        for (named, url) in [
            ("http://localhost:81/", "http://127.0.0.1:81"),
            ("https://[::1]:81", "https://[::1]:81"),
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
}
