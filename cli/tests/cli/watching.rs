//! Whatever a process does, the command ends, and leaves nothing running.
#![cfg(target_os = "linux")]

use std::os::unix::process::ExitStatusExt;

use rustix::{
    process::{Pid, Signal, kill_process},
    termios::LocalModes,
};

use crate::{
    terminal::{Terminal, state_of, wait_for},
    user::User,
};

const CTRL_C: &str = "\x03";
const CLEAR_LINE: &str = "\r\x1b[2K";

#[test]
fn a_program_that_touches_the_terminal_still_answers() {
    for touch in ["stty sane </dev/tty", "read key </dev/tty", "echo hello >/dev/tty"] {
        let user = User::new().with_tools();
        user.save("p", format!("{touch}; echo 841 835"));
        let mut terminal = Terminal::start_with(&user, "lights --with 'sh p'", LocalModes::TOSTOP);
        assert!(terminal.end().success(), "{}", terminal.shown());
        terminal.shows(" 841 ").shows(" 835 ");
    }
}

#[test]
fn a_program_that_asks_for_a_password_still_answers() {
    let Some(user) = User::having("python3") else { return };
    user.save("p.py", "import getpass\ngetpass.getpass()\nprint(841, 835)");
    assert!(Terminal::start(&user, "lights --with p.py").shows(" 835 ").end().success());
}

#[test]
fn a_build_may_print_where_background_jobs_may_not() {
    let user = User::new().in_unruly_crate();
    let mut terminal = Terminal::start_with(&user, "1 -p 1", LocalModes::TOSTOP);
    assert!(terminal.end().success(), "{}", terminal.shown());
    terminal.shows("day1");
}

#[test]
fn a_program_that_stops_itself_times_out() {
    let user = User::new().with_tools();
    user.save("p", "kill -STOP 0")
        .run("lights --with 'sh p' --timeout 1")
        .exits(2)
        .says("timed out");
}

#[test]
fn a_program_is_seen_to_end_while_its_child_goes_on_printing() {
    let user = User::new().with_tools();
    user.save("p", "while :; do echo more >&2; sleep 0.01; done & echo 841 835");
    let outcome = user.run("lights --with 'sh p' --timeout 60 --json").exits(0);
    assert_eq!(outcome.each("answer"), ["841", "835"]);
}

#[test]
fn what_a_program_leaves_running_is_gone_when_the_command_ends() {
    for script in [
        "sh sleeper &",
        "timeout 77 sh sleeper &",
        "(setsid sh sleeper &)",
        "trap 'kill 0' EXIT; timeout 77 sh sleeper &",
    ] {
        let user = User::new().with_tools();
        user.save("sleeper", "echo $$ >~/.id; exec sleep 77").save(
            "p",
            format!("rm -f ~/.id; {script}\nuntil [ -s ~/.id ]; do sleep 0.01; done; echo 841 835"),
        );
        user.run("lights --with 'sh p'");
        assert_eq!(state_of(user.read(".id").trim()), 'X', "{script}");
    }
}

#[test]
fn a_program_ends_even_if_its_watchdog_is_killed() {
    let user = User::new().with_tools();
    user.save("p", "echo $$ $PPID >~/.ids; exec sleep 77").save(".ids", "");
    let mut child = user.command("lights --with 'sh p'").spawn().unwrap();
    wait_for(|| user.read(".ids").ends_with('\n'));
    let ids = user.read(".ids");
    let (program, watchdog) = ids.trim().split_once(' ').unwrap();
    kill_process(Pid::from_raw(watchdog.parse().unwrap()).unwrap(), Signal::KILL).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
    wait_for(|| "XZ".contains(state_of(program)));
}

#[test]
fn ctrl_c_blames_no_solver_clears_the_bar_and_says_that_the_summary_is_partial() {
    let user = User::new();
    let mut terminal =
        Terminal::start(&user, "check cubes --random 100000 --solver fast,reference");
    let status = terminal.shows("░").press(CTRL_C).end();
    assert_eq!(status.signal(), Some(Signal::INT.as_raw()));

    let shown = terminal.shown();
    let (_, after_bar) = shown.rsplit_once('░').unwrap();
    let (rest_of_bar, report) = after_bar.split_once(CLEAR_LINE).unwrap();
    assert!(!rest_of_bar.contains('\n'), "{shown:?}");
    assert!(report.contains("agreed by all") && report.contains("summary is partial"), "{report}");
    assert!(!report.contains("error") && !report.contains("failed"), "{report}");
}

/// Each run of a program is a new process, so some of these interrupts fall on one that is starting.
#[test]
fn ctrl_c_blames_no_program_that_is_just_starting() {
    for runs in 3..13 {
        let user = User::with_script("echo >>~/.log; solve cubes 1");
        user.save(".log", "");
        let mut terminal = Terminal::start(&user, "check cubes -p 1 --random 100000 --with 'sh p'");
        wait_for(|| user.read(".log").len() >= runs);
        terminal.press(CTRL_C).end();
        let shown = terminal.shown();
        assert!(shown.contains("summary is partial") && !shown.contains("failed"), "{shown}");
    }
}
