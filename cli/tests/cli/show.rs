use std::{fs::File, io::BufReader};

use itertools::Itertools;
use serde_json::json;

use crate::user::{GLIDER, Outcome, SCAN, User, YARD};

/// Each frame's width and pixels.
fn frames(user: &User, file: &str) -> Vec<(usize, Vec<u8>)> {
    let reader = BufReader::new(File::open(user.path(file)).unwrap());
    if let Ok(gif) = gif::DecodeOptions::new().read_info(reader) {
        return gif
            .into_iter()
            .map(Result::unwrap)
            .map(|frame| (frame.width.into(), frame.buffer.into_owned()))
            .collect();
    }
    let mut png = png::Decoder::new(BufReader::new(File::open(user.path(file)).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    vec![(png.next_frame(&mut pixels).unwrap().line_size, pixels)]
}

#[test]
fn lights_print_a_grid_that_can_be_fed_back() {
    let show =
        |grid: &str, args| User::new().pipe(grid, &format!("show lights -i - {args}")).exits(0).out;
    assert_eq!(show(YARD, "--steps 4"), "......\n......\n..##..\n..##..\n......\n......\n");
    assert_eq!(show(&show(YARD, "-p 2 --steps 2"), "-p 2 --steps 3"), show(YARD, "-p 2 --steps 5"));
    assert_eq!(User::new().run("show lights").exits(0).says("sample").out.len(), 100 * 101);
}

#[test]
fn a_copy_of_the_sample_in_the_users_place_is_marked() {
    let sample = include_str!("../../../input/2020/day17.sample.txt");
    User::new()
        .save("input/2020/day17.txt", sample)
        .run("show cubes")
        .exits(0)
        .says("is the sample");
}

#[test]
fn the_yards_pictures_show_each_step() {
    let user = User::new();
    for file in ["yard.gif", "yard.PNG"] {
        assert_eq!(
            user.pipe(YARD, &format!("show lights -i - --steps 4 -o {file}")).exits(0).out,
            ""
        );
    }
    let animation = frames(&user, "yard.gif");
    assert_eq!(frames(&user, "yard.PNG"), animation[4..]);
    let on = animation[0].1[animation[0].0 / 6];
    for (step, (width, pixels)) in animation.iter().enumerate() {
        let row = |y: usize| {
            (0..6)
                .map(|x| if pixels[(y * width + x) * (width / 6)] == on { '#' } else { '.' })
                .join("")
                + "\n"
        };
        assert_eq!(
            (0..6).map(row).join(""),
            user.pipe(YARD, &format!("show lights -i - --steps {step}")).out
        );
    }
    assert_eq!(user.list("."), ["yard.PNG", "yard.gif"]);
}

#[test]
fn slices_say_where_they_are() {
    let show = |grid, args| User::new().pipe(grid, &format!("show cubes -i - {args}")).exits(0).out;
    let expected = "\
z=-1 (x=0..2, y=1..3)\n#..\n..#\n.#.\n
z=0 (x=0..2, y=1..3)\n#.#\n.##\n.#.\n
z=1 (x=0..2, y=1..3)\n#..\n..#\n.#.\n";
    assert_eq!(show(GLIDER, "--steps 1"), expected);
    assert!(show(GLIDER, "-p 2 --steps 2").starts_with("z=-2, w=-2 (x=-1..3, y=0..4)\n"));
    assert_eq!(["-p 1", "-p 2"].map(|part| show(GLIDER, part).matches('#').count()), [112, 848]);
    assert_eq!(show("#", ""), "No cube is active.\n");
}

#[test]
fn the_cubes_pictures_light_each_active_cube() {
    let user = User::new();
    user.pipe(GLIDER, "show cubes -i - -p 2 --steps 2 -o cubes.gif").exits(0);
    let lit = frames(&user, "cubes.gif")
        .iter()
        .map(|(_, pixels)| pixels.iter().counts()[&2])
        .collect_vec();
    assert_eq!(lit.iter().map(|pixels| 5 * pixels / lit[0]).collect_vec(), [5, 29, 60]);
}

#[test]
fn the_gas_map_and_the_list_tell_the_same_story() {
    let user = User::new();
    let upright = (0..8).map(|x| SCAN.lines().map(|row| &row[x..=x]).join("")).join("\n");
    for (scan, height) in [(SCAN, 6), (&*upright, 9)] {
        let list = user.pipe(scan, "show nebula -i - --list 1000").exits(0).out;
        let states =
            list.split("\n\n").map(|state| state.lines().collect_vec()).unique().collect_vec();
        let gas = |y: usize, x: usize| {
            states.iter().filter(|state| &state[y][x..=x] == "O").count().to_string()
        };
        let gas =
            (0..height).map(|y| (0..15 - height).map(|x| gas(y, x)).collect_vec()).collect_vec();
        assert_eq!(states.len(), 254);
        assert_eq!(
            user.pipe(scan, "show nebula -i - --json").json(),
            json!({"total": "254", "gas": gas})
        );
    }
    assert_eq!(user.pipe(SCAN, "show nebula -i - --list 2").out.lines().count(), 13);
    user.pipe("O", "show nebula -i -").exits(0).prints("░░░░\n░░░░\n\nPrevious states: 4");
    user.pipe(SCAN, "show nebula -i - -o map.png").exits(0);
    // A cell is 24 pixels wide, and more gas is a later colour of the palette.
    let (width, pixels) = frames(&user, "map.png").remove(0);
    let gas = user.pipe(SCAN, "show nebula -i - --json").json()["gas"].clone();
    let cell = |(y, x): (usize, usize)| {
        let count: u32 = gas[y][x].as_str().unwrap().parse().unwrap();
        (count, pixels[(20 + 24 * y) * width + 20 + 24 * x])
    };
    let shades = itertools::iproduct!(0..6, 0..9).map(cell).sorted().map(|it| it.1).collect_vec();
    assert!(shades.is_sorted() && shades.iter().dedup().count() > 5, "{shades:?}");
    assert_eq!(user.run("show nebula --json").json()["sample"], true);
}

#[test]
fn a_scan_without_a_past_says_so() {
    let (user, scan) = (User::new(), "O.O.OO\n.OOO..\n.O.O..\nO.O.OO");
    user.pipe(scan, "show nebula -i -").exits(0).prints("no previous state");
    assert_eq!(
        user.pipe(scan, "show nebula -i - --list 5").exits(0).says("no previous state").out,
        ""
    );
    assert_eq!(user.pipe(scan, "show nebula -i - --json").exits(0).json()["total"], "0");
    user.pipe(scan, "show nebula -i - -o map.png").exits(2).says("no previous state");
    assert_eq!(user.list("."), [""; 0]);
}

#[test]
fn an_endless_list_stops_with_its_reader() {
    let user = User::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    user.save("scan", format!("{}\n", ".".repeat(50)).repeat(9));
    let output =
        user.command("show nebula -i scan --list 18446744073709551615").stdout(writer).output();
    assert_eq!(Outcome::from(output.unwrap()).exits(0).err, "");
}

#[test]
fn what_cannot_be_shown_is_refused_and_leaves_files_alone() {
    let user = User::new();
    user.save("old.gif", "mine");
    for (args, cause) in [
        ("show", "needs a puzzle"),
        ("show lights -o yard.jpg", "unknown extension"),
        ("show lights -o nowhere/yard.gif", "cannot write nowhere/yard.gif"),
        ("show lights -o old.gif --steps 18446744073709551615", "at most 10001 frames"),
        ("show cubes -o old.gif --steps 18446744073709551615", "a side has at most 16384"),
        ("show cubes -p 2 --steps 500", "past the limit"),
        ("show lights --play", "needs a terminal"),
        ("show lights --play -o yard.gif", "cannot be used with"),
        ("show lights --json", "--json does not apply"),
        ("show cubes --play", "--play does not apply"),
        ("show cubes --list 1", "--list does not apply"),
        ("show nebula --steps 1", "--steps does not apply"),
    ] {
        assert_eq!(user.run(args).exits(2).says(cause).out, "");
    }
    assert_eq!((user.list("."), user.read("old.gif")), (vec!["old.gif".into()], "mine".into()));
}
