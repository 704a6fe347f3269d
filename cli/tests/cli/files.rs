//! Odd names, links, locks and interrupted writes.
#![cfg(unix)]

use std::{
    fs::{self, File, Permissions},
    io::{BufRead, BufReader},
    os::unix::fs::{PermissionsExt, symlink},
};

use crate::{
    server::Server,
    user::{GLIDER, Outcome, START, User, YARD},
};

#[test]
fn a_files_name_never_steers_the_terminal() {
    let (user, name) = (User::new(), "a\x1b[2J\u{9b}\u{202E}b");
    user.save(name, format!("Title:\n{GLIDER}")).save(&format!("{name}.bad"), "#x");
    for args in [
        "cubes -i @",
        "cubes -i @.bad",
        "cubes -i @.lost",
        "cubes -i @ --json",
        "--input-dir @",
        "@",
        "record cubes -p 1 112 -i @",
        "show cubes -o @",
    ] {
        let Outcome { out, err, .. } = user.run(&args.replace('@', name));
        let all = out + &err;
        assert!(
            all.contains("\\u{202e}b") && !all.contains(['\x1b', '\u{9b}', '\u{202E}']),
            "{args}: {all}"
        );
    }
    assert_eq!(user.run(&format!("cubes -p 1 -i {name} --json")).each("input"), [name]);
}

#[test]
fn an_output_never_replaces_the_input() {
    let user = User::new();
    user.save("input/2015/day18.txt", YARD);
    symlink("yard.png", user.save("yard.png", YARD).path("link.png")).unwrap();
    for args in [
        "show lights -i yard.png -o ./yard.png",
        "show lights -i yard.png -o link.png",
        "check lights -i link.png -o yard.png",
        "check lights --with 'sh yard.png' -o link.png",
        "check lights --random 1 -o input/2015/day18.txt",
    ] {
        user.run(args).exits(2).says("is an input");
    }
    assert_eq!(user.read("yard.png"), YARD);
}

#[test]
fn an_output_replaces_nothing_else_that_the_command_reads() {
    let user = User::new();

    for (file, args) in [
        ("examples.toml", "check --example"),
        ("input/answers.toml", "check"),
        ("part1.py", "check lights --with 'part{part}.py'"),
        ("part2.py", "check lights --with 'python3 part{part}.py'"),
        ("inner.py", "check lights --with \"sh -c 'python3 inner.py | cat'\""),
        ("day18.txt", "check lights --with 'sh p' --reads day18.txt"),
    ] {
        user.save(file, "# Mine.").run(&format!("{args} -o {file}")).exits(2).says("is an input");
        assert_eq!(user.read(file), "# Mine.");
    }
}

#[test]
fn a_dangling_link_is_written_through() {
    let user = User::new();
    user.save("input/2020/day17.txt", START).save("kept/other", "");
    symlink("../kept/answers.toml", user.path("input/answers.toml")).unwrap();
    symlink("kept/cubes.png", user.path("cubes.png")).unwrap();
    user.run("record cubes -p 1 112").exits(0);
    user.run("show cubes -o cubes.png").exits(0);
    assert_eq!(user.list("kept"), ["answers.toml", "cubes.png", "other"]);
    assert!(user.path("cubes.png").is_symlink() && user.path("input/answers.toml").is_symlink());

    symlink("loop.png", user.path("loop.png")).unwrap();
    user.run("show cubes -o loop.png").exits(2).says("circle");
}

#[test]
fn a_backup_is_as_private_as_its_file_and_a_failed_try_leaves_none() {
    let (user, file) = (Server::start().user(), "input/2020/day17.txt");
    let set_mode =
        |mode| fs::set_permissions(user.path(file), Permissions::from_mode(mode)).unwrap();
    user.save(file, "###");
    set_mode(0o400);
    user.run("fetch cubes --force").exits(2).says("read-only");
    assert_eq!(user.list("input/2020"), [".gitignore", "day17.txt"]);
    set_mode(0o600);
    user.run("fetch cubes --force").exits(0);
    let mode = |name: &str| user.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!([mode(file), mode(&format!("{file}.1.bak"))], [0o600; 2]);
}

#[test]
fn an_abandoned_draft_is_removed_but_one_in_use_is_not() {
    let user = User::new();
    user.save("input/.automata-draft-1", "").save("input/.automata-draft-2", "");
    let in_use = File::open(user.path("input/.automata-draft-2")).unwrap();
    in_use.lock().unwrap();
    user.pipe("O", "record nebula 4 -i -").exits(0);
    assert_eq!(
        user.list("input"),
        [".automata-draft-2", ".gitignore", "answers.lock", "answers.toml"]
    );
}

#[test]
fn waiting_for_a_lock_is_announced() {
    let user = User::new();
    let lock = File::open(user.save("input/answers.lock", "").path("input/answers.lock")).unwrap();
    lock.lock().unwrap();
    let mut child = user.save("scan", "O").command("record nebula 4 -i scan").spawn().unwrap();
    let note = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(note.contains("waiting for another command"), "{note}");
    lock.unlock().unwrap();
    assert!(child.wait().unwrap().success());
}
