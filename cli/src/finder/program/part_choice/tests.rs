use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::finder::program::output::numbers_in;

const UNKNOWN: Scope = Scope::Unknown(None);

/// Reads as the command does, with the runs that it asks for. In `template`, A and B are the right
/// answers, X and Y other numbers that follow the input, L the live cells, and T a time.
fn read(template: &str, part: u8, scope: Scope) -> Result<String, Unreadable> {
    let run = |values: [&str; 6]| {
        let pairs = ["A", "B", "X", "Y", "L", "T"].into_iter().zip(values);
        let text = pairs.fold(template.to_owned(), |text, (name, value)| text.replace(name, value));
        numbers_in(&text.lines().map(String::from).collect_vec(), false)
    };
    let first = run(["841", "835", "850", "842", "4980", "12"]);
    let other = run(["700", "710", "701", "730", "5011", "13"]);
    let again = run(["841", "835", "850", "842", "4980", "14"]);
    let evidence = Evidence { this_run: &first, other: None, again: None, live_cells: Some(4980) };
    let mut part_choice =
        PartChoice { evidence, part, scope, right: &[Some("841".into()), Some("835".into())] };
    while let Some(next) = part_choice.next_run() {
        match next {
            NextRun::OtherInput => part_choice.evidence.other = Some(&other),
            NextRun::SameInput => part_choice.evidence.again = Some(&again),
        }
    }
    let AnswerPlace { place, is_constant, .. } = part_choice.location()?;
    let value = first.iter().find(|number| number.place == place).unwrap().value();
    Ok(if is_constant { format!("always {value}") } else { value })
}

fn both(template: &str) -> [Result<String, Unreadable>; 2] {
    [1, 2].map(|part| read(template, part, UNKNOWN))
}

#[test]
fn right_and_wrong_answers_are_found_in_the_same_places() {
    for layout in [
        "A\nB",
        "(A, B)",
        "part1-A,part2-B",
        "day18\n#.#\nA\n\nB\ndone",
        "part two = B (12 ms)\npart one -> A (3 ms)",
        "Day 18, part a: A, part b: B",
        "Part 1: 4\nPart 2: 17\nPart1: A\nsolve_part_2 B.",
        "--- Part 1 ---\nA\n--- Part 2 ---\nB",
        "after 100 steps: A\nafter 100 steps...B\n12ms, or 0.012 s",
        "A.0\nB.0",
        "Part 1: after 100 steps there are A lights on.\nPart 2: after 100 steps there are B lights on.",
        "Part 1 (100 steps): A\nPart 2 (100 steps): B",
        "A\nB\ntime: T",
        "at first L\nlights A\nwith corners B",
        "4\n17\nA\nB",
        "Part 1: A\nPart 1 took T\nPart 2: B\nPart 2 took T",
        "day 17: 654 57\nday 18: A B\nday 19: 509 195",
        "step 1: X1\nstep 2: X2\nstep 3: A\nstep 1: Y1\nstep 2: Y2\nstep 3: B",
        "n 1: X1\nn 2: X2\nn 3: A\nresult A\nn 1: Y1\nn 2: Y2\nn 3: B\nresult B",
        "example: 4\nexample: 17\nA of 10000\nB of 10000",
        "answer 1: A\nanswer 2: B\n2 done",
        "make[1]: Entering directory '/tmp/X/2015'\ncc -o ../Y/18 18.c\nA\nB\nmake[1]: done",
    ] {
        assert_eq!(both(layout), [Ok("841".into()), Ok("835".into())], "{layout}");
        let second_is_wrong = layout.replace('B', "Y");
        assert_eq!(both(&second_is_wrong), [Ok("841".into()), Ok("842".into())], "{layout}");
        let both_are_wrong = second_is_wrong.replace('A', "X");
        assert_eq!(both(&both_are_wrong), [Ok("850".into()), Ok("842".into())], "{layout}");
    }
}

#[test]
fn a_number_on_the_way_is_no_answer_whether_it_is_right_or_not() {
    for output in [
        "X1\nX2\nA\nX",
        "step 99: X2\nstep 100: A\nstep 101: X",
        "so far A\nPart 1: X",
        "Part 1: Y\nPart 1: A\nPart 1: X",
        "x 0 7\nx -1 8\nx -2 9\nx -3 9\nx -3 9\nx -Y 9\nX",
    ] {
        assert_eq!(read(output, 1, Scope::PartIsNamed), Ok("850".into()), "{output}");
    }
    assert_eq!(both("A\nA"), [Ok("841".into()), Ok("841".into())]);
    assert_eq!(both("Part 1: B\nPart 2: A"), [Ok("835".into()), Ok("841".into())]);
}

#[test]
fn a_lone_number_answers_the_part_that_it_claims_or_is_right_for() {
    let other = || Err(Unreadable::OnlyOtherPart);
    for output in ["at first L\nafter 6 cycles A", "c 1: X1\nc 2: X2\nc 3: X3\nc 4: A\nresult: A"] {
        assert_eq!(both(output), [Ok("841".into()), other()], "{output}");
    }
    assert_eq!(both("0 1 0 0 1 1 0 X\nB"), [other(), Ok("835".into())]);
    assert_eq!(both("Part 1: B"), [other(), Ok("835".into())]);
    assert_eq!(both("Part 2: A"), [other(), Ok("841".into())]);
    assert_eq!(read("B", 1, Scope::PartIsNamed), Ok("835".into()));
    assert_eq!(read("X", 2, Scope::Unknown(Some(2))), Ok("850".into()));
    assert_eq!(both("X"), [Ok("850".into()), Ok("850".into())]);
    assert_eq!(read("A", 2, Scope::EitherPart), Ok("841".into()));
}

#[test]
fn a_part_is_not_excused_while_another_result_may_answer_it() {
    let doubt = |line: &str| Err(Unreadable::Unsettled(line.into()));
    assert_eq!(both("Part 1: A\nin 4-d Y"), [Ok("841".into()), doubt("in 4-d 842")]);
    assert_eq!(both("Part 1: X\nPart 1: B"), [doubt("Part 1: 850"), Ok("835".into())]);
    for output in [
        "at first L\nPart 1: A",
        "Part 1: A\nat first L",
        "visited X\nPart 1: A",
        "step 50: X\nstep 100: A\nPart 1: A",
        "example: 112\nPart 1: A\ntook T",
        "c 1: X1\nc 2: X2\nc 3: X3\nc 4: A\nPart 1: A",
        "Part 1: A on and Y off",
    ] {
        assert_eq!(both(output), [Ok("841".into()), Err(Unreadable::OnlyOtherPart)], "{output}");
    }
    assert_eq!(both("visited X\nPart 2: B"), [Err(Unreadable::OnlyOtherPart), Ok("835".into())]);
}

#[test]
fn what_only_the_right_answer_could_find_gets_no_verdict() {
    for (output, scope) in [
        ("on A off X", Scope::OnePart),
        ("on Y off X", Scope::OnePart),
        ("B\nA", UNKNOWN),
        ("A\nB\nvisited X cubes", UNKNOWN),
        ("at first X\nin the end A", UNKNOWN),
        ("at first X\nin the end B", UNKNOWN),
        ("at first X\nin the end Y", Scope::PartIsNamed),
        ("X1\nA\nY1\nB", Scope::PartIsNamed),
        ("Part 1: X\nPart 1 visited Y", UNKNOWN),
    ] {
        assert!(matches!(read(output, 1, scope), Err(Unreadable::Unsettled(_))), "{output}");
    }
    assert_eq!(read("T", 1, Scope::OnePart), Err(Unreadable::Unsteady));
    assert_eq!(read("day18 3rd 1.5 apart", 1, UNKNOWN), Err(Unreadable::NoNumber));
}

#[test]
fn an_answer_that_never_changes_is_marked() {
    assert_eq!(both("7 8"), [Ok("always 7".into()), Ok("always 8".into())]);
    assert_eq!(both("A\n0")[1], Ok("always 0".into()));
    assert_eq!(both("Part 1: A\nPart 2: 4"), [Ok("841".into()), Ok("always 4".into())]);
    assert_eq!(read("n X1\nn X2\nn A\nresult 0", 1, Scope::PartIsNamed), Ok("always 0".into()));
}

#[test]
fn an_answer_may_equal_the_starting_count_or_the_other_answer() {
    assert_eq!(both("Part 1: L\nPart 2: B"), [Ok("4980".into()), Ok("835".into())]);
    assert_eq!(both("L\nB"), [Ok("4980".into()), Ok("835".into())]);

    let [this_run, other] = [["free 16", "stuck 16"], ["free 7", "stuck 9"]]
        .map(|lines| numbers_in(&lines.map(String::from), false));
    let evidence =
        Evidence { this_run: &this_run, other: Some(&other), again: None, live_cells: None };
    assert!(matches!(choose(evidence), Ok(Chosen::Parts([Some(_), Some(_)]))));
}

#[test]
fn a_comma_joins_only_thousands() {
    for (output, number) in [
        ("Part 2: 1,X, or so", "1850"),
        ("A\n1,X.", "1850"),
        ("Part 2: X,1804", "850"),
        ("Part 2 took 1,804.5 ms, for X", "850"),
    ] {
        assert_eq!(read(output, 2, UNKNOWN), Ok(number.into()), "{output}");
    }
}

/// One way to print a part. In it `@` is the answer, `%` the count a step before, and `?` the part.
fn way_of_printing(random: &mut Rng) -> String {
    let mut pick = |ways: &[&'static str]| ways[random.usize(..ways.len())];
    let before = pick(&[
        "",
        "",
        "--- Part ? ---\n",
        "example: 112\n",
        "x 0 7\nx -1 8\nx -2 9\nx -3 Y?\nx -X?1 Y?2\nx -X?3 Y?4\n",
        "(0, 7)\n(-1, 8)\n(-2, 9)\n(-3, 9)\n(-3, 9)\n(-X?5, 9)\n",
        "step 98: X?6\nstep 99: %\nstep 100: @\n",
        "Part ?: X?7\nPart ?: %\n",
        "visited X?8 cells\n",
    ]);
    let answer = pick(&[
        "@",
        "answer: @",
        "Part ?: @",
        "Part ? (100 steps): @",
        "after 100 steps, @ are on",
        "@ (T ms)",
        "@ on and Y?9 off",
    ]);
    let after = pick(&["", "", "", "\ntook T", "\ndone with day 18", "\nsize Y?0"]);
    format!("{before}{answer}{after}\n")
}

#[test]
fn a_bug_is_read_where_its_right_twin_is_or_gets_no_verdict() {
    let mut random = Rng::with_seed(1);
    let mut twins = 0;
    let mut verdicts = 0;
    for _ in 0..3000 {
        let way = way_of_printing(&mut random);
        let opening = ["", "at first L\n", "size 100\n"][random.usize(..3)];
        let parts = [&[1][..], &[2], &[1, 2]][random.usize(..3)];
        let part = parts[random.usize(..parts.len())];
        let scopes = [UNKNOWN, Scope::PartIsNamed, Scope::Unknown(Some(part)), Scope::OnePart];
        let scope = scopes[random.usize(..if parts.len() == 1 { 4 } else { 2 })];
        // A bug may be in one part or in both. With a step too many, it prints the right count on the way.
        let is_shared = random.bool();
        let takes_a_step_more = random.bool();
        let printed = |has_bug: bool| {
            let lines = parts.iter().map(|&printed| {
                let [right, wrong] = if printed == 1 { ["A", "X"] } else { ["B", "Y"] };
                let is_wrong = has_bug && (is_shared || printed == part);
                let earlier = if is_wrong && takes_a_step_more { right } else { "X?99" };
                way.replace('@', if is_wrong { wrong } else { right })
                    .replace('%', earlier)
                    .replace('?', &printed.to_string())
            });
            opening.to_owned() + &lines.collect::<String>()
        };
        let [right, wrong] = if part == 1 { ["841", "850"] } else { ["835", "842"] };
        let with_bug = read(&printed(true), part, scope);
        assert_ne!(with_bug, Ok(right.into()), "{scope:?}\n{}", printed(true));
        if read(&printed(false), part, scope) == Ok(right.into()) {
            twins += 1;
            if let Ok(value) = with_bug {
                assert_eq!(value, wrong, "{scope:?}\n{}", printed(true));
                verdicts += 1;
            }
        }
    }
    assert!(twins > 1500 && verdicts > 1200, "{twins} twins, {verdicts} verdicts");
}
