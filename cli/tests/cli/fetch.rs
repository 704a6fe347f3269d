use std::fs;

use crate::{
    server::{HANG, INPUT, PAGE, Server, TOKEN, page, reply},
    user::{OURS, START},
};

const FILE: &str = "input/2020/day17.txt";

#[test]
fn from_an_account_to_all_correct() {
    let (server, yard) = (Server::start(), format!("{}\n", ".".repeat(100)).repeat(100));
    server
        .on(PAGE, [page(&["112", "848"])])
        .on("GET /2015/day/18/input", [reply(200, &yard)])
        .on("GET /2015/day/18", [page(&["0"])]);
    let mut user = server.user();
    user.env.push(("AUTOMATA_CONTACT", "my contact".into()));
    user.run("fetch cubes").exits(0).prints("112 for part 1 and 848 for part 2");
    user.run("fetch lights").exits(0).prints("0 for part 1");
    assert_eq!([user.read(FILE), user.read("input/2015/day18.txt")], [START, &yard]);
    let agent = format!("user-agent: advent-automata/{} my contact\r\n", env!("CARGO_PKG_VERSION"));
    let requests = server.requests();
    assert!(requests.len() == 4 && requests.iter().all(|request| request.headers.contains(&agent)));
    assert!(!user.read("input/answers.toml").contains(TOKEN));

    assert_eq!(
        user.run("run --json").exits(0).each("verdict"),
        ["sample", "correct", "correct", "correct", "unknown"]
    );
    user.run(&format!("check cubes {OURS}")).exits(0).prints("2 of 2 correct");
    assert_eq!(server.lines(), [""; 0]);
}

#[test]
fn an_input_is_downloaded_once_for_each_account() {
    let server = Server::start();
    let mut user = server.user();
    for args in ["fetch cubes", "fetch -d 17", "fetch cubes --force"] {
        user.run(args).exits(0);
    }
    assert_eq!(server.lines(), [INPUT, PAGE, PAGE, PAGE]);
    fs::remove_file(user.path(FILE)).unwrap();
    user.run("fetch cubes").exits(0);
    user.env.push(("AOC_SESSION", "abc123".into()));
    user.run("fetch cubes").exits(0);
    assert_eq!(server.lines(), [INPUT, PAGE, INPUT, PAGE]);
}

#[test]
fn another_grid_is_replaced_only_by_force_and_never_inherits_the_answers() {
    let server = Server::start();
    server.on(PAGE, [page(&["112"])]);
    let user = server.user();
    user.save(FILE, "###").run("fetch cubes").exits(2).says("--force");
    assert_eq!(user.read(FILE), "###");
    assert_eq!(user.run("run cubes -p 1 --json").each("verdict"), ["unknown"]);
    assert_eq!(user.pipe(START, "run cubes -p 1 -i - --json").each("verdict"), ["correct"]);

    user.run("fetch cubes --force").exits(0);
    user.save(FILE, "not a grid").run("fetch cubes").exits(2);
    user.run("fetch cubes --force").exits(0);
    assert_eq!(
        ["", ".1.bak", ".2.bak"].map(|end| user.read(&format!("{FILE}{end}"))),
        [START, "###", "not a grid"]
    );
}

#[test]
fn the_site_overrules_the_user_and_says_so() {
    let server = Server::start();
    let user = server.user();
    user.save(FILE, START.replace('\n', "\r\n")).run("record cubes -p 1 5").exits(0);
    server.on(PAGE, [page(&["112"])]);
    user.run("fetch cubes").exits(0).says("112 replaces the recorded 5");
    assert!(
        user.read(FILE).contains('\r')
            && user.read("input/answers.toml").contains("source = \"site\"")
    );
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn a_failed_download_is_explained_and_saves_nothing() {
    let unframed = |body| format!("HTTP/1.1 200 -\r\nConnection: close\r\n\r\n{body}");
    for (raw, cause) in [
        (
            reply(400, "Please log in to get your puzzle input."),
            "the token came from AOC_SESSION; to renew it",
        ),
        (reply(302, ""), "does not accept the session token"),
        (reply(403, "No <b>robots</b>"), "(403): No robots"),
        (reply(500, ""), "it is down, or the session token is malformed"),
        (reply(404, ""), "still locked"),
        (reply(429, &format!("Slow \x1b[31mdown, {TOKEN}")), "429: Slow [31mdown, [token]"),
        (reply(200, "<html>Hello</html>"), "not an input: Hello"),
        (reply(200, "0\n"), "not an input"),
        (reply(200, "Sorry\n..."), "not an input"),
        (reply(200, START).replace("###.....\n", ""), "no whole reply"),
        (reply(200, &START[..36]), "cut short: it is 4×8"),
        (unframed(".#.\n..#\n"), "cut short"),
        (reply(200, &"#\n".repeat(1 << 20)), "limit of 1 MiB"),
        (HANG.into(), "timed out"),
    ] {
        let server = Server::start();
        let user = server.on(INPUT, [raw]).user();
        let outcome = user.run("fetch cubes").exits(2).says(cause);
        assert!(!outcome.err.contains(TOKEN));
        assert_eq!(server.lines(), [INPUT]);
        assert_eq!(user.list("input"), [".gitignore", "site.lock"]);
    }
}

#[test]
fn a_logged_out_page_is_not_taken_for_unsolved() {
    let server = Server::start();
    let user = server.on(PAGE, [reply(200, "<a href=\"/login\">[Log In]</a><main></main>")]).user();
    assert!(
        !user
            .run("fetch cubes")
            .exits(2)
            .says("does not accept the session token")
            .out
            .contains("no answer yet")
    );
}

#[test]
fn a_page_cut_short_records_no_answer() {
    let server = Server::start();
    let user = server
        .on(PAGE, ["HTTP/1.0 200 -\r\n\r\n<main><p>Your puzzle answer was <code>11".into()])
        .user();
    user.run("fetch cubes").exits(2).says("no whole reply");
    assert!(!user.read("input/answers.toml").contains("[[answer]]"));
}

#[test]
fn one_missing_puzzle_does_not_stop_the_other() {
    let server = Server::start();
    let user = server.user();
    user.run("fetch").exits(2).says("2015 day 18");
    assert_eq!(user.read(FILE), START);
    user.run("fetch nebula").exits(2).says("automata record nebula");
}

/// A file stands in the folder's way, since permissions do not stop root.
#[test]
fn a_folder_that_cannot_be_written() {
    let server = Server::start();
    server.user().save("input", "").run("fetch cubes").exits(2).says("cannot write input");
    assert_eq!(server.lines(), [""; 0]);
    server
        .user()
        .save("input/2020", "")
        .run("fetch cubes")
        .exits(2)
        .says("cannot write input/2020/day17.txt");
}

#[test]
#[cfg(target_os = "linux")]
fn the_first_token_found_is_the_one_sent() {
    let server = Server::start();
    let mut user = server.stranger();
    user.run("fetch cubes").exits(2).says("no session token");
    let sends = |user: &crate::user::User, token: &str| {
        user.run("fetch cubes").exits(0);
        assert!(
            server.requests()[0].headers.contains(&format!("cookie: session={token}\r\n")),
            "{token}"
        );
    };
    sends(user.save(".config/aocd/token", "a1 # my account\n"), "a1");
    for (variable, folder) in [("AOCD_DIR", "b1"), ("AOCD_CONFIG_DIR", "b2")] {
        user.env.push((variable, format!("~/{folder}")));
        sends(user.save(&format!("{folder}/token"), folder), folder);
    }
    sends(user.save(".config/adventofcode.session", b"\xFF\xFEa\x002\x00\r\x00\n\x00"), "a2");
    sends(user.save(".adventofcode.session", " 'session=a3' "), "a3");
    sends(user.save(".config/cargo-aoc/credentials.toml", "session = \"a4\""), "a4");
    user.env.push(("XDG_CONFIG_HOME", user.path("xdg").display().to_string()));
    sends(user.save("xdg/cargo-aoc/credentials.toml", "session = \"a5\""), "a5");
    user.env.extend([("AOC_SESSION", " ".into()), ("ADVENT_OF_CODE_SESSION", "a6".into())]);
    sends(&user, "a6");
    user.env.push(("AOC_SESSION", "a7".into()));
    sends(&user, "a7");
}

#[test]
#[cfg(target_os = "linux")]
fn a_malformed_token_is_neither_sent_nor_shown() {
    let server = Server::start();
    for (file, text) in [
        (".adventofcode.session", format!("{TOKEN}\r\nX: y")),
        (".config/cargo-aoc/credentials.toml", format!("session = \"{TOKEN}")),
    ] {
        assert!(
            !server
                .stranger()
                .save(file, text)
                .run("fetch cubes")
                .exits(2)
                .says(file)
                .err
                .contains(TOKEN)
        );
    }
    assert_eq!(server.lines(), [""; 0]);
}

#[test]
fn a_networks_login_page_is_not_taken_for_unsolved() {
    for portal in [
        "<html><h1>Welcome aboard</h1></html>",
        "<main><article><input type=\"password\"></article></main>",
    ] {
        let server = Server::start();
        let outcome = server.on(PAGE, [reply(200, portal)]).user().run("fetch cubes");
        assert!(!outcome.exits(2).says("not the puzzle's page").out.contains("no answer yet"));
    }
}

#[test]
fn a_refused_token_or_a_429_ends_the_fetching() {
    for raw in
        [reply(400, "Please log in to get your puzzle input."), reply(429, ""), reply(500, "")]
    {
        let server = Server::start();
        server.on(INPUT, [raw]).user().run("fetch").exits(2).says("lights is not fetched");
        assert_eq!(server.lines().last().unwrap(), INPUT);
    }
}

#[test]
fn retry_after_holds_in_later_runs() {
    for (header, is_over) in [("600", false), ("Fri, 31 Dec 9999 23:59:59 GMT", false), ("0", true)]
    {
        let server = Server::start();
        let refusal =
            reply(429, "").replace("Location: /elsewhere", &format!("Retry-After: {header}"));
        let user = server.on(INPUT, [refusal, reply(200, START)]).user();
        user.save(FILE, START).run("fetch cubes").exits(2).says("429");
        assert_eq!(server.lines(), [INPUT]);
        if is_over {
            user.run("fetch cubes").exits(0);
        } else {
            let outcome = user.run("fetch cubes").exits(2).says("kept in input/site.lock");
            let wait = outcome.err.split(' ').find_map(|word| word.parse::<u64>().ok());
            assert!((500..=86_401).contains(&wait.unwrap()), "{outcome:?}");
            user.run("submit cubes -p 1").exits(2).says("try again in");
            assert_eq!(server.lines(), [""; 0]);
        }
    }
}

#[test]
fn the_other_commands_never_ask_the_site() {
    let server = Server::start();
    let user = server.user();
    user.save(FILE, START);
    for command in
        ["run", "check cubes", "bench cubes -p 1", "record cubes -p 1 112", "show lights"]
    {
        user.run(command).exits(0);
    }
    assert_eq!(server.lines(), [""; 0]);
}
