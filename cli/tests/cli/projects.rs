//! On our inputs, a program finds all of its own that it finds in its folder, and can change none of it.
#![cfg(unix)]

use std::{
    collections::BTreeMap,
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    path::{Path, PathBuf},
};

use crate::user::{Outcome, START, User};

fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = |path: PathBuf| {
        if path.is_symlink() {
            [(path.clone(), fs::read_link(path).unwrap().display().to_string().into())].into()
        } else if path.is_dir() {
            files_in(&path)
        } else {
            [(path.clone(), fs::read(path).unwrap())].into()
        }
    };
    paths.flat_map(files).collect()
}

fn run_in(user: &User, folder: &str, args: &str) -> Outcome {
    user.command(args).current_dir(user.path(folder)).output().unwrap().into()
}

/// The program must follow generated inputs, and the user's files must stay as they are.
#[track_caller]
fn agrees(user: &User, folder: &str, args: &str) {
    let before = files_in(&user.path("."));
    run_in(user, folder, &format!("check cubes -p 1 --random 2 {args}"))
        .exits(0)
        .prints("2 of 2 agreed");
    assert_eq!(files_in(&user.path(".")), before);
}

#[test]
fn the_file_that_a_program_reads_takes_the_place_of_the_sample() {
    let user = User::with_script("solve cubes 1 <in");
    let input_of = || user.run("cubes -p 1 --with 'sh p' --reads in --json").exits(0);
    assert_eq!(input_of().each("input"), ["built-in sample"]);
    user.save("in", "version https://git-lfs");
    assert_eq!(input_of().says("Git LFS").each("input"), ["built-in sample"]);
    user.save("in", START);
    assert_eq!([input_of().each("input"), input_of().each("answer")], [["in"], ["112"]]);
    user.save("input/2020/day17.txt", "###");
    assert_eq!(
        [input_of().each("input"), input_of().each("answer")],
        [["input/2020/day17.txt"], ["112"]]
    );
}

#[test]
fn a_script_finds_its_input_however_it_asks_for_its_folder() {
    for (script, folder, args) in [
        ("solve cubes 1 <\"$PWD/in\"", "aoc/17", "'sh p' --reads in"),
        ("solve cubes 1 <$(dirname $0)/in", "aoc", "'sh 17/p' --reads 17/in"),
        ("solve cubes 1 <$(dirname $0)/in", "aoc", "'sh 17/p' --reads in"),
        (
            "cd $(dirname $(realpath $0)); solve cubes 1 <in",
            "aoc",
            "'sh HOME/aoc/17/p' --reads 17/in",
        ),
        ("solve cubes 1 <$1/in", "aoc", "'sh 17/p 17' --reads 17/in"),
        ("solve cubes 1 <$1/in", "aoc", "'sh 17/p HOME/aoc/17' --reads 17/in"),
        ("solve cubes 1 <link", "aoc/17", "'sh p' --reads in"),
        ("solve cubes 1 <linked/in", "aoc", "'sh 17/p' --reads linked/in"),
    ] {
        let user = User::with_script("");
        user.save_script("aoc/17/p", script).save("aoc/17/in", START);
        symlink("in", user.path("aoc/17/link")).unwrap();
        symlink(user.path("aoc/17"), user.path("aoc/linked")).unwrap();
        let home = fs::canonicalize(user.path(".")).unwrap();
        agrees(&user, folder, &format!("--with {}", args.replace("HOME", home.to_str().unwrap())));
    }
}

#[test]
fn a_script_finds_its_other_files_and_what_it_writes_stays_in_the_copy() {
    let script =
        "set -e; . ../src/lib/util.sh; . node_modules/x/y; cat .python-version test.txt >/dev/null
        echo spoilt >../src/lib/cache; solve $PUZZLE $PART <in";
    for (has_git, has_input) in [(true, true), (false, false)] {
        let user = User::with_script("");
        user.save_script("aoc/17/p", script)
            .save("aoc/src/lib/util.sh", "PUZZLE=cubes")
            .save("aoc/17/node_modules/x/y", "PART=1")
            .save("aoc/17/.python-version", "")
            .save("aoc/17/test.txt", "");
        if has_git {
            user.save("aoc/.git/HEAD", "");
        }
        if has_input {
            user.save("aoc/17/in", START);
        }
        agrees(&user, "aoc/17", "--with 'sh p' --reads in");
    }
}

#[test]
fn a_copy_that_silently_lacks_something_gives_no_verdict() {
    let user = User::with_script("");
    user.save_script("aoc/17/p", "solve cubes $(cat $1 2>/dev/null || echo 2) <in")
        .save("aoc/17/in", START);
    user.save("aoc/part", "1").save_script("aoc/17/above", "sh p ../part");
    agrees(&user, "aoc/17", "--with 'sh above' --reads in");

    user.save("aoc/17/cache/CACHEDIR.TAG", "")
        .save("aoc/17/cache/part", "1")
        .save_script("aoc/17/cached", "sh p cach?/part");
    run_in(&user, "aoc/17", "check cubes -p 1 --with 'sh cached' --reads in")
        .exits(2)
        .says("in a copy of its folder it gives other answers")
        .prints("1 of 1 could not be checked");
}

#[test]
fn a_helper_may_open_the_input_beside_itself() {
    let Some(user) = User::having("python3") else { return };
    let helper = "import pathlib\ndef rows(): return (pathlib.Path(__file__).resolve().parent / 'in.txt').read_text()";
    let main = include_str!("fixtures/mistaken.py")
        .replace("sys.stdin.read()", "__import__('lib.load').load.rows()");
    user.save("my code/lib/load.py", helper)
        .save("my code/lib/in.txt", START)
        .save("my code/main.py", main);
    agrees(&user, "my code", "--with 'python3 -m main cubes/right 1' --reads lib/in.txt");
}

#[test]
fn cargo_builds_the_copy_and_leaves_the_users_build_as_it_was() {
    let mut user = User::new().with_tools();
    user.env.push(("CARGO_TARGET_DIR", user.path("shared").display().to_string()));
    user.save("day/Cargo.toml", "[package]\nname = 'day'\nedition = '2024'")
        .save(
            "day/src/main.rs",
            r#"fn main() { println!("{}", include_str!("in").matches('#').count()); }"#,
        )
        .save("day/src/in", START)
        .save("other.txt", "##\n#.\n");
    let answer = |args: &str| {
        run_in(&user, "day", &format!("cubes -p 1 --with 'cargo run' --reads src/in --json {args}"))
            .each("answer")
    };
    assert_eq!(answer(""), ["5"]);
    assert_eq!(answer("-i ../other.txt"), ["3"]);
    let built = std::process::Command::new(user.path("shared/debug/day")).output().unwrap();
    assert_eq!(built.stdout, b"5\n");
}

#[test]
fn our_folder_is_private_holds_only_the_project_and_is_removed_even_after_a_kill() {
    let mut user = User::with_script("");
    user.env.push(("TMPDIR", user.path("tmp").display().to_string()));
    user.save("tmp/other", "").save("unrelated/secret.sh", "");
    user.save_script("aoc/p", "find $TMPDIR >$HOME/.listed; kill -9 $(cut -d' ' -f4 /proc/$PPID/stat || ps -o ppid= -p $PPID)");
    assert_eq!(run_in(&user, "aoc", "cubes -p 1 --with 'sh p' --reads in").code, None);
    assert!(user.read(".listed").contains("/aoc/in\n") && !user.read(".listed").contains("secret"));
    let left = user.path("tmp").join(&user.list("tmp")[0]);
    assert_eq!(left.metadata().unwrap().permissions().mode() & 0o777, 0o700);

    user.save_script("aoc/p", "solve cubes 1 <in");
    run_in(&user, "aoc", "cubes -p 1 --with 'sh p' --reads in").exits(0);
    assert_eq!(user.list("tmp"), ["other"]);
}

#[test]
fn a_program_that_writes_files_leaves_only_those_of_the_users_own_input() {
    for folder in [".", "aoc"] {
        let user = User::with_script("");
        let file = |name: &str| format!("{folder}/{name}");
        let script = "cp \"$1\" day17.txt; solve cubes 1 <day17.txt | tee out.txt";
        user.save_script(&file("p"), script).save(&file("day17.txt"), START);
        run_in(&user, folder, "check cubes -p 1 --with 'sh p {}' -i day17.txt")
            .exits(0)
            .prints("generated input");
        assert_eq!([user.read(&file("day17.txt")), user.read(&file("out.txt"))], [START, "112\n"]);

        // The sample is an input of ours too, and so are the rows that we make of a paste.
        user.save(&file("day17.txt"), format!("Mine:\n{START}"));
        let before = files_in(&user.path("."));
        for input in ["", "-i day17.txt", "--example"] {
            run_in(&user, folder, &format!("cubes -p 1 --with 'sh p {{}}' {input}")).exits(0);
            assert_eq!(files_in(&user.path(".")), before, "{input}");
        }
    }
}

#[test]
fn no_link_and_no_full_path_leads_back() {
    for place in [
        "node_modules/x/y",
        "node_modules/.bin/y",
        ".venv/lib/y",
        "$(cat .venv/home)/y",
        "outside",
        "FOLDER/y",
        "~/aoc/y",
        "$HOME/aoc/y",
        "\"$HOME\"/aoc/y",
        "$WORK/y",
    ] {
        let mut user = User::with_script("");
        user.save("aoc/node_modules/x/y", "").save("aoc/.venv/lib/y", "").save("aoc/y", "");
        let folder = fs::canonicalize(user.path("aoc")).unwrap().display().to_string();
        user.env.push(("WORK", folder.clone()));
        let place = place.replace("FOLDER", &folder);
        user.save_script("aoc/p", &format!("set -e; cat {place}; echo >{place}; solve cubes 1"))
            .save("aoc/.venv/pyvenv.cfg", "")
            .save("aoc/.venv/home", &folder)
            .save("elsewhere/y", "");
        fs::create_dir(user.path("aoc/node_modules/.bin")).unwrap();
        symlink("../x/y", user.path("aoc/node_modules/.bin/y")).unwrap();
        symlink(user.path("elsewhere/y"), user.path("aoc/outside")).unwrap();
        agrees(&user, "aoc", "--with 'sh p'");
    }
}

#[test]
fn git_in_the_copy_of_a_worktree_finds_a_repository_but_not_the_users() {
    let Some(_) = User::having("git") else { return };
    let user = User::with_script("");
    let setup = "git init -q main && cd main && git -c user.name=a -c user.email=b commit -q --allow-empty -m c \
        && git worktree add -q ../aoc";
    let mut shell = user.prepare(std::process::Command::new("sh"));
    Outcome::from(shell.args(["-c", setup]).output().unwrap()).exits(0);
    let script = "set -e; cd $(git rev-parse --show-toplevel); git add .; solve cubes $(cat part)";
    user.save_script("aoc/17/p", script).save("aoc/part", "1");
    agrees(&user, "aoc/17", "--with 'sh p'");
}

#[test]
fn a_virtual_environment_works_in_the_copy_and_imports_from_there() {
    let Some(_) = User::having("python3") else { return };
    for environment in ["aoc/.venv", "environments/aoc"] {
        let user = User::with_script("");
        let mut python = user.prepare(std::process::Command::new("python3"));
        python.args(["-m", "venv", "--without-pip", environment]);
        Outcome::from(python.output().unwrap()).exits(0);
        let version = &user.list(&format!("{environment}/lib"))[0];
        let packages = format!("{environment}/lib/{version}/site-packages");
        let source = include_str!("fixtures/mistaken.py");
        user.save(&format!("{packages}/aoc.pth"), user.path("aoc/src").display().to_string())
            .save(&format!("{packages}/installed.py"), "open(__file__ + '.log', 'w')")
            .save(
                "aoc/src/day17.py",
                format!("import installed\nopen(__file__ + '.log', 'w')\n{source}"),
            );
        let python = user.path(environment).join("bin/python").display().to_string();
        agrees(&user, "aoc", &format!("--with '{python} -m day17 cubes/right 1'"));
    }
}

#[test]
fn nothing_at_home_is_copied_but_the_programs_own_files() {
    for folder in [".", "aoc", "Documents", "Documents/aoc", "code/aoc"] {
        let mut user = User::with_script("");
        user.env.push(("TMPDIR", user.path("tmp").display().to_string()));
        for other in ["tmp/x", ".secret", "secret", "Documents/secret", "code/other/secret"] {
            user.save(other, "");
        }
        let script =
            "# See code/other/.\n: Documents code; . ./helper; find $TMPDIR >>~/.listed; exit 1";
        user.save_script(&format!("{folder}/p"), script).save(&format!("{folder}/helper"), "");
        run_in(&user, folder, "check cubes -p 1 --with 'sh p' --reads in").exits(2);
        let listed = user.read(".listed");
        assert!(listed.contains("/helper\n") && !listed.contains("secret"), "{listed}");
    }
}

#[test]
fn a_script_finds_the_modules_above_its_folder_that_it_imports() {
    let Some(user) = User::having("python3") else { return };
    let main = format!(
        "import sys; sys.path.append('..')\nimport tools, grids.io\n{}",
        include_str!("fixtures/mistaken.py")
    );
    user.save("aoc/17/main.py", main)
        .save("aoc/tools.py", "import more")
        .save("aoc/more.py", "")
        .save("aoc/grids/__init__.py", "")
        .save("aoc/grids/io.py", "");
    agrees(&user, "aoc/17", "--with 'python3 main.py cubes/right 1'");
}

#[test]
fn a_library_beside_the_programs_folder_is_found_however_it_is_named() {
    for (script, arguments) in [
        (". ${1#.:}/part", ".:../lib"),
        ("flag=-I../lib; . ${flag#-I}/part", ""),
        ("folder='lib'; . ../$folder/part", ""),
        (". $LIBRARY/part", ""),
        (". ../.venv/bin/activate", ""),
    ] {
        let mut user = User::with_script("");
        user.env.extend(script.contains("LIBRARY").then(|| ("LIBRARY", "../lib".into())));
        user.save_script("aoc/17/p", &format!("set -e; {script}; solve cubes $PART"))
            .save("aoc/lib/part", "PART=1")
            .save("aoc/.venv/pyvenv.cfg", "")
            .save("aoc/.venv/bin/activate", ". ../.venv/part")
            .save("aoc/.venv/part", "PART=1");
        agrees(&user, "aoc/17", &format!("--with 'sh p {arguments}'"));
    }
}

#[test]
fn what_was_built_with_the_folders_path_in_it_is_out_of_date_in_the_copy() {
    let user = User::with_script("");
    let build = "[ built -nt p ] || printf '\\0%s' $PWD >built";
    user.save_script("aoc/p", &format!("{build}; echo >$(tr -d '\\0' <built)/out; solve cubes 1"));
    std::thread::sleep(std::time::Duration::from_millis(20));
    user.save("aoc/built", format!("\0{}", fs::canonicalize(user.path("aoc")).unwrap().display()));
    agrees(&user, "aoc", "--with 'sh p'");
}

/// Installs a compiled program that needs a file which no script names, and which is too large to be
/// copied as a mere file.
fn install_a_tool(user: &User, folder: &str) {
    user.save(&format!("{folder}/lib/runtime"), vec![0; 17 << 20]);
    fs::create_dir_all(user.path(&format!("{folder}/bin"))).unwrap();
    fs::copy("/bin/sh", user.path(&format!("{folder}/bin/shell"))).unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn a_tool_is_used_where_it_is_installed_or_else_copied_whole() {
    let script = "test -f $(dirname $(readlink /proc/$$/exe))/../l?b/r* && solve cubes 1";
    for (folder, command) in [
        ("tools/py", "HOME/tools/py/bin/shell"),
        ("tools/py", "../tools/py/bin/shell"),
        ("tools/py", "./link"),
        ("aoc/py", "py/bin/shell"),
        ("aoc/py", "HOME/aoc/py/bin/shell"),
    ] {
        let user = User::with_script("");
        install_a_tool(user.save_script("aoc/p", script), folder);
        symlink(user.path(folder).join("bin/shell"), user.path("aoc/link")).unwrap();
        let command = command.replace("HOME", &user.path("").display().to_string());
        agrees(&user, "aoc", &format!("--with '{command} p'"));
    }
}

#[test]
fn a_conda_environment_in_the_project_is_copied_whole() {
    let user = User::with_script("");
    user.save_script("aoc/p", "test -f e?v/l?b/r* && solve cubes 1");
    install_a_tool(user.save("aoc/env/conda-meta/history", ""), "aoc/env");
    agrees(&user, "aoc", "--with 'sh p'");
}

#[test]
fn a_library_outside_the_project_is_there_whole_however_large_it_is() {
    for (files, library) in [(1, "../headers"), (10_001, "../headers"), (10_001, "~/headers")] {
        let user = User::with_script("");
        user.save("headers/large", vec![0; 17 << 20]);
        for number in 0..files {
            user.save(&format!("headers/all/{number}"), "");
        }
        let is_whole = format!("[ $(find {library}/ -type f | wc -l) = {} ]", files + 1);
        user.save_script("aoc/p", &format!("{is_whole} && solve cubes 1"));
        agrees(&user, "aoc", "--with 'sh p'");
    }
}

#[test]
fn the_copy_is_built_with_the_toolchain_of_the_users_folder() {
    let mut user = User::with_script("");
    let path = format!("{}:{}", user.path("tools").display(), std::env::var("PATH").unwrap());
    user.env.retain(|(name, _)| *name != "RUSTUP_TOOLCHAIN");
    user.env.push(("PATH", path));
    // Like the real one, this rustup knows of an override only by the folder's path.
    let rustup = "#!/bin/sh\n\
        if [ -n \"$RUSTUP_TOOLCHAIN\" ]; then echo \"$RUSTUP_TOOLCHAIN (environment)\"\n\
        elif [ . -ef ~/aoc ]; then echo 'beta (directory override)'\n\
        else echo 'stable (default)'; fi\n";
    user.save("tools/rustup", rustup).save("aoc/main.rs", "");
    fs::set_permissions(user.path("tools/rustup"), fs::Permissions::from_mode(0o755)).unwrap();
    user.save_script("aoc/p", "rustup show active-toolchain | grep -q beta && solve cubes 1");
    agrees(&user, "aoc", "--with 'sh p'");
}

#[test]
fn a_wrong_program_that_fails_in_the_copy_is_told_so_and_not_shrunk() {
    let user = User::with_script("");
    user.save("aoc/cache/CACHEDIR.TAG", "").save("aoc/in", START);
    user.save_script(
        "aoc/p",
        "ls cach?/* >/dev/null && echo Part 1: $(solve cubes 1 '--steps 5' <in)",
    );
    let outcome = run_in(&user, "aoc", "check cubes -p 1 --with 'sh p' --reads in");
    let outcome = outcome.exits(1).says("in a copy of its folder it exited");
    assert!(!outcome.out.contains("Shrinking"), "{outcome:#?}");
}
