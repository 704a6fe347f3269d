use std::{fs::File, io::Write};

use advent_automata::Grid;

use crate::user::{GLIDER, Outcome, User};

#[test]
fn a_powershell_redirect_with_a_heading_reads_as_the_clean_file() {
    let text = format!("\u{FEFF}Before any cycles:\n\nz=0\n{GLIDER}").replace('\n', "\r\n");
    let user = User::new();
    user.save("saved.txt", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let outcome =
        user.run("run cubes -i saved.txt --json").exits(0).says("saved.txt: skipped lines 1, 3");
    assert_eq!(outcome.each("answer"), ["112", "848"]);
}

#[test]
fn a_refusal_shows_the_file_the_line_and_the_way_out() {
    let outcome =
        User::new().save("bad.txt", ".#.\n.\x07#\n###").run("run cubes -i bad.txt").exits(2);
    let expected =
        "error: bad.txt: line 2, column 2: `\\u{7}` is not a cell\n 2 | .\\u{7}#\n   |  ^\nhelp: ";
    assert!(outcome.err.starts_with(expected), "{}", outcome.err);
}

#[test]
fn what_is_not_a_grid_file_is_named() {
    let user = User::new();
    user.save("folder/picture.png", b"\x89PNG\r\n\x1a\n\0\0");
    user.run("run lights -i folder").exits(2).says("folder is a directory");
    user.run("run lights -i lost.txt").exits(2).says("cannot read lost.txt");
    user.run("run lights -i folder/picture.png").exits(2).says("binary data");
    user.run("run lights -i -").exits(2).says("standard input: the input is empty");
}

#[test]
fn an_oversized_file_is_refused_by_its_size() {
    let user = User::new();
    File::create(user.path("huge.txt")).unwrap().set_len(Grid::MAX_BYTES as u64 + 1).unwrap();
    user.run("run lights -i huge.txt").exits(2).says("limit of 512 MiB");
}

#[test]
fn endless_standard_input_is_refused() {
    let user = User::new();
    let mut child = user.command("run lights -i -").spawn().unwrap();
    let (mut input, rows) = (child.stdin.take().unwrap(), "#.#\n".repeat(1 << 18));
    let taken = (0..1024).take_while(|_| input.write_all(rows.as_bytes()).is_ok()).count();
    drop(input);
    Outcome::from(child.wait_with_output().unwrap()).exits(2).says("limit of 512 MiB");
    assert!(taken <= 513);
}

#[test]
fn an_unusual_size_gets_a_note_unless_the_user_is_experimenting() {
    let short = format!("{}\n", ".".repeat(100)).repeat(99);
    let user = User::new();
    user.pipe(&short, "run lights -i -")
        .exits(0)
        .says("is 99×100 (rows × columns), but the puzzle's real inputs are 100×100");
    assert_eq!(user.pipe(&short, "run lights -i - --steps 5").exits(0).err, "");
    assert_eq!(user.pipe(GLIDER, "run cubes -i - --dims 3").exits(0).err, "");
}
