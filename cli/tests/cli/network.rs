//! Certificates and proxies, all on loopback.

use std::{io::Read, net::TcpListener, thread};

use crate::{
    server::{INPUT, PAGE, Server},
    user::START,
};

#[test]
fn a_certificate_is_trusted_only_once_the_system_has_it() {
    let (server, certificate) = Server::start_with_tls();
    let mut user = server.user();
    user.run("fetch cubes").exits(2).says("certificate");
    assert_eq!(server.lines(), [""; 0]);
    user.save("roots.pem", certificate);
    user.env.push(("SSL_CERT_FILE", user.path("roots.pem").display().to_string()));
    user.run("fetch cubes").exits(0);
    assert_eq!(
        (server.lines(), user.read("input/2020/day17.txt")),
        (vec![INPUT.into(), PAGE.into()], START.into())
    );
}

#[test]
fn a_proxy_is_never_bypassed() {
    let (server, _) = Server::start_with_tls();
    for (scheme, greeting) in [("socks5", 5), ("http", b'C')] {
        let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut user = server.user();
        user.env.push(("ALL_PROXY", format!("{scheme}://{}", proxy.local_addr().unwrap())));
        let first_byte = thread::spawn(move || {
            let mut byte = [0];
            proxy.accept().unwrap().0.read_exact(&mut byte).map(|()| byte[0])
        });
        assert!(!user.run("fetch cubes").exits(2).err.contains("certificate"));
        assert_eq!(first_byte.join().unwrap().unwrap(), greeting);
    }
    let mut user = server.user();
    user.env.push(("ALL_PROXY", "gopher://me:secret@127.0.0.1:1".into()));
    assert!(
        !user
            .run("fetch cubes")
            .exits(2)
            .says("ALL_PROXY is not understood")
            .err
            .contains("secret")
    );
}

#[test]
fn without_tls_the_token_goes_to_no_proxy_and_no_other_address() {
    let (server, proxy) = (Server::start(), Server::start());
    let mut user = server.user();
    user.env.push(("ALL_PROXY", proxy.stranger().env[0].1.clone()));
    user.run("fetch cubes").exits(0);
    assert_eq!(proxy.lines(), [""; 0]);
    user.env.push(("AUTOMATA_SITE_URL", "not an address".into()));
    user.run("fetch cubes").exits(2).says("only name a loopback address");
}

#[test]
fn a_proxy_that_is_ruled_out_need_not_be_understood() {
    let (server, certificate) = Server::start_with_tls();
    let mut user = server.user();
    user.env.push((
        "SSL_CERT_FILE",
        user.save("roots.pem", certificate).path("roots.pem").display().to_string(),
    ));
    user.env.extend([
        ("ALL_PROXY", "gopher://127.0.0.1:1".into()),
        ("NO_PROXY", "localhost, 127.0.0.1".into()),
    ]);
    user.run("fetch cubes").exits(0);
}
