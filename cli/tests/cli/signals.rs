//! Ctrl-C, Ctrl-Z and `nohup`, with a pseudo-terminal where one is needed.
#![cfg(target_os = "linux")]

use std::{
    fs::File,
    io::{BufRead, BufReader, Read, Write},
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Child, Command},
    thread,
    time::Duration,
};

use rustix::{
    process::{Pid, Signal, kill_process},
    pty::{self, OpenptFlags},
    termios,
};

use crate::{
    terminal::{Terminal, state_of, wait_for},
    user::{Outcome, User, note_gap},
};

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";

/// Starts a command as a shell starts a job, in a process group of its own. The tests' group may
/// lead its session, and a command in such a group ignores Ctrl-Z.
fn start_job(command: &mut Command) -> Child {
    command.process_group(0).spawn().unwrap()
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// Starts `--play` on a blinker, and returns what its terminal shows.
fn play(user: &User, steps: u32) -> (Child, File) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let screen = pty::openpt(flags).unwrap();
    pty::unlockpt(&screen).unwrap();
    let mut command = user
        .save("yard", "...\n###\n...")
        .command(&format!("show lights -i yard --play --steps {steps}"));
    let terminal = || pty::ioctl_tiocgptpeer(&screen, flags).unwrap();
    let child = start_job(command.stdin(terminal()).stdout(terminal()));
    (child, screen.into())
}

fn read_until(screen: &mut File, text: &str) {
    let mut shown = Vec::new();
    while !shown.ends_with(text.as_bytes()) {
        let read = screen.take(1).read_to_end(&mut shown);
        assert!(matches!(read, Ok(1)), "no {text:?} in {:?}", String::from_utf8_lossy(&shown));
    }
}

#[test]
fn play_shows_each_step_and_gives_the_cursor_back() {
    let user = User::new();
    let (mut child, mut screen) = play(&user, 2);
    for text in
        [HIDE_CURSOR, "step 0 of 2", "step 1 of 2", "step 2 of 2: 3 on", SHOW_CURSOR, "step 2 of 2"]
    {
        read_until(&mut screen, text);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn space_pauses_the_play_and_q_ends_it() {
    let user = User::new();
    let (mut child, mut screen) = play(&user, 1_000_000);
    read_until(&mut screen, "step 1 of");
    screen.write_all(b" ").unwrap();
    thread::sleep(Duration::from_secs(2));
    screen.write_all(b"q").unwrap();
    let mut shown = Vec::new();
    let _ = screen.read_to_end(&mut shown);
    assert!(
        child.wait().unwrap().success() && !String::from_utf8_lossy(&shown).contains("step 20 ")
    );
    assert!(termios::tcgetattr(&screen).unwrap().local_modes.contains(termios::LocalModes::ECHO));
}

#[test]
fn play_gives_the_cursor_back_on_ctrl_z_and_on_ctrl_c() {
    let user = User::new();
    let (mut child, mut screen) = play(&user, 1000);
    read_until(&mut screen, HIDE_CURSOR);
    send(&child, Signal::TSTP);
    read_until(&mut screen, SHOW_CURSOR);
    wait_for(|| {
        std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap().contains(") T ")
    });
    send(&child, Signal::CONT);
    read_until(&mut screen, HIDE_CURSOR);
    send(&child, Signal::INT);
    read_until(&mut screen, SHOW_CURSOR);
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
}

/// `check -o` holds its draft while it waits for standard input.
const WAITS_WITH_A_DRAFT: &str = "check nebula -i - -o bug.txt --solver fast";

#[test]
fn an_interrupt_leaves_no_draft() {
    let user = User::new();
    for signal in [Signal::INT, Signal::TERM] {
        let mut child = user.command(WAITS_WITH_A_DRAFT).spawn().unwrap();
        let _still_open = child.stdin.take();
        wait_for(|| user.list(".").len() == 1);
        send(&child, signal);
        assert_eq!(
            (child.wait().unwrap().signal(), user.list(".").len()),
            (Some(signal.as_raw()), 0)
        );
    }
}

/// In a container, a session whose leader is outside has the ID 0.
#[test]
fn ctrl_z_stops_a_job_whose_session_began_outside_its_container() {
    let user = User::new().with_tools();
    let container = || {
        let mut unshare = user.prepare(Command::new("unshare"));
        unshare.args(["--map-root-user", "--pid", "--kill-child"]);
        unshare
    };
    if !container().arg("true").status().is_ok_and(|status| status.success()) {
        return note_gap("this system lets us make no container");
    }
    // `timeout` makes the job's process group. `/proc` is still ours, so it gives the ID that we know.
    let job = format!("read id rest </proc/self/stat; echo $id; exec \"$0\" {WAITS_WITH_A_DRAFT}");
    let mut child = container()
        .args(["timeout", "600", "sh", "-c", &job, env!("CARGO_BIN_EXE_automata")])
        .spawn()
        .unwrap();
    let id = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    wait_for(|| user.list(".").len() == 1);
    kill_process(Pid::from_raw(id.parse().unwrap()).unwrap(), Signal::TSTP).unwrap();
    wait_for(|| state_of(&id) == 'T');
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn under_nohup_a_hang_up_is_ignored() {
    let user = User::new();
    let (input, mut feed) = std::io::pipe().unwrap();
    let mut nohup = Command::new("nohup");
    nohup
        .arg(env!("CARGO_BIN_EXE_automata"))
        .args(WAITS_WITH_A_DRAFT.split(' '))
        .current_dir(user.path("."));
    let child = nohup
        .stdin(input)
        .stdout(std::process::Stdio::piped())
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    wait_for(|| user.list(".").len() == 1);
    send(&child, Signal::HUP);
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:\t")).unwrap();
    assert_eq!(
        u64::from_str_radix(caught, 16).unwrap() & 0b11,
        0b10,
        "SIGINT is caught, and SIGHUP is not"
    );
    feed.write_all(b"O").unwrap();
    drop(feed);
    Outcome::from(child.wait_with_output().unwrap()).exits(0);
}

/// Starts day 1, whose part 2 never ends. Returns the worker's process, and one that it has started.
fn start_hanging(user: &User, args: &str) -> (Child, Vec<String>) {
    let mut child = start_job(&mut user.command(args));
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
    let line = lines.find(|line| line.starts_with("processes ")).unwrap();
    (child, line.split(' ').skip(1).map(String::from).collect())
}

#[test]
fn an_interrupt_keeps_the_finished_answers_and_leaves_no_process() {
    let user = User::new().in_unruly_crate();
    for (command, signal) in [("run", Signal::INT), ("check", Signal::TERM), ("bench", Signal::INT)]
    {
        let (child, processes) = start_hanging(&user, &format!("{command} 1 --json"));
        send(&child, signal);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal.as_raw()));
        assert_eq!(Outcome::from(output).each("answer"), ["3"]);
        wait_for(|| processes.iter().all(|process| "XZ".contains(state_of(process))));
    }
}

#[test]
fn an_interrupt_ends_a_large_job() {
    let mut random = fastrand::Rng::with_seed(1);
    let yard = advent_automata::Grid::from_fn(2000, 2000, |_, _| random.bool()).unwrap();
    let user = User::new();
    user.save("yard.txt", yard.to_string());
    let mut terminal = Terminal::start(&user, "lights -i yard.txt --repeat 1000000");
    terminal.next("%").press("\x03");
    assert_eq!(terminal.end().signal(), Some(Signal::INT.as_raw()));
}

#[test]
fn finished_rows_are_in_sight_and_a_solver_stops_and_dies_with_us() {
    let user = User::new().in_unruly_crate();
    let (mut child, processes) = start_hanging(&user, "1");
    let row = BufReader::new(child.stdout.take().unwrap()).lines().nth(1).unwrap().unwrap();
    assert!(row.starts_with("day1    1 "), "{row}");
    for (signal, states) in [(Signal::TSTP, "T"), (Signal::CONT, "S"), (Signal::KILL, "XZ")] {
        send(&child, signal);
        wait_for(|| processes.iter().all(|process| states.contains(state_of(process))));
        wait_for(|| signal != Signal::TSTP || state_of(&child.id().to_string()) == 'T');
    }
    child.wait().unwrap();
}

#[test]
fn a_program_that_makes_its_own_process_group_dies_with_us_too() {
    let user = User::new().with_tools();
    user.save("p", "echo $$ >~/.id; exec sleep 600")
        .save("deep", "timeout 600 setsid -w sh p; exit");
    for (program, signal) in
        [("timeout 600 sh p", Signal::KILL), ("sh deep", Signal::KILL), ("sh deep", Signal::INT)]
    {
        let mut command = user.save(".id", "").command(&format!("cubes --with '{program}'"));
        let mut child = command.env("TMPDIR", user.path(".")).spawn().unwrap();
        wait_for(|| user.read(".id").ends_with('\n'));
        send(&child, signal);
        child.wait().unwrap();
        wait_for(|| "XZ".contains(state_of(user.read(".id").trim())));
    }
}

#[test]
fn an_interrupt_while_shrinking_shows_the_best_so_far() {
    let script = "n=$(tr -cd '#' <in | wc -c); [ $n != 1 ] || { touch $HOME/.hangs; sleep 600; }; echo $((2 * n))";
    let user = User::with_script(script);
    let args = "check cubes -p 1 --with 'sh p' --reads in -o bug.txt --timeout 600 --shrink 600";
    let child = user.command(args).spawn().unwrap();
    wait_for(|| user.path(".hangs").exists());
    send(&child, Signal::INT);
    Outcome::from(child.wait_with_output().unwrap())
        .prints("Shrinking was interrupted")
        .prints("with 3 live cells");
    assert_eq!(user.read("bug.txt").matches('#').count(), 3);
}

#[test]
fn an_interrupt_while_searching_names_what_fits_so_far_as_no_more_than_that() {
    let script =
        "echo >>$HOME/.log; [ $(wc -l <$HOME/.log) -lt 4 ] || sleep 600; solve cubes 1 --steps=3";
    let user = User::with_script(script);
    let child = user
        .save(".log", "")
        .command("check cubes -p 1 --with 'sh p' --timeout 600 --json")
        .spawn()
        .unwrap();
    wait_for(|| user.read(".log").len() == 4);
    send(&child, Signal::INT);
    let outcome = Outcome::from(child.wait_with_output().unwrap())
        .says("fit so far, but may do so by chance: wrong-steps");
    assert_eq!(outcome.each_if_any("mistakes"), ["absent", "[]"]);
}
