//! Which days, parts and solvers the options mean.

use anyhow::{Result, bail, ensure};
use harness::day_number;
use itertools::Itertools;

use crate::model::{Automaton, Backend, Date, Day, Puzzle, Solver, Variation};

pub struct Choice<'a> {
    pub puzzle: Option<&'a str>,
    pub part: Option<u8>,
    /// The names that `--solver` gives, if any.
    pub names: &'a [String],
    /// The names that `--skip` gives.
    pub skipped: &'a [String],
    /// The extra solver that `--with` or `--answer` adds.
    pub extra: Option<Backend>,
    pub lineup: Lineup,
}

/// Which of a part's solvers are asked.
#[derive(Clone, Copy, PartialEq)]
pub enum Lineup {
    /// One solver: the extra one of `--with` or `--answer`, or else the named one, or else the default.
    One,
    /// The named solvers, or else all of them. If there is an extra solver and none is named, only the
    /// default joins it. If the puzzle is one of ours, our solver comes first.
    All,
}

impl<'a> Choice<'a> {
    /// Returns the choice of only the default solver, for each part that `puzzle` and `part` select.
    pub fn of_defaults(puzzle: Option<&'a str>, part: Option<u8>) -> Self {
        Self { puzzle, part, names: &[], skipped: &[], extra: None, lineup: Lineup::One }
    }
}

/// Returns the days that `choice` selects, each with only the solvers that it selects.
pub fn choose(days: Vec<Day>, choice: &Choice) -> Result<Vec<Day>> {
    let mut days = named_days(days, choice.puzzle)?;
    for day in &mut days {
        let parts =
            day.puzzle.parts.iter().filter(|&&part| choice.part.is_none_or(|asked| asked == part));
        day.solvers = parts.flat_map(|&part| candidates(day, part, choice)).collect();
    }
    ensure_any_solver(&days, choice.part.unwrap_or(1))?;
    ensure_names_are_known(&days, choice.names)?;
    ensure_names_are_known(&days, choice.skipped)?;

    for day in &mut days {
        let parts = day.solvers.chunk_by(|one, other| one.part == other.part);
        day.solvers = parts.flat_map(|solvers| meant(solvers, choice)).collect();
        if choice.lineup == Lineup::One {
            day.solvers.dedup_by_key(|solver| solver.part);
        }
    }
    days.retain(|day| !day.solvers.is_empty());
    ensure!(!days.is_empty(), "--skip leaves no solver");
    Ok(days)
}

/// Returns the day of a puzzle that has been found already, with the default solver of `part` or of each part.
pub fn defaults_of(mut days: Vec<Day>, puzzle: &Puzzle, part: Option<u8>) -> Result<Vec<Day>> {
    // Only its number is sure to be no other day's.
    days.retain(|day| day.puzzle.calendar.day == puzzle.calendar.day);
    choose(days, &Choice::of_defaults(Some(puzzle.name()), part))
}

/// Returns those of one part's candidates that `--solver` and `--skip` leave. If any is left, `Lineup::All`
/// also keeps the referee, unless `--skip` names it.
///
/// The checkout has a referee of its own, which the user may have edited. The guest stays beside that one
/// only if it would otherwise be its own judge.
fn meant(candidates: &[Solver], choice: &Choice) -> Vec<Solver> {
    let is_in = |solver: &Solver, names: &[String]| names.iter().any(|name| solver.is_named(name));
    let is_named = |solver: &Solver| {
        choice.names.is_empty()
            || is_in(solver, choice.names)
            || Some(&solver.backend) == choice.extra.as_ref()
    };
    let unskipped = || candidates.iter().filter(|solver| !is_in(solver, choice.skipped));
    let has_referee = choice.lineup == Lineup::All && unskipped().any(is_named);
    let is_meant = |solver: &&Solver| is_named(solver) || (has_referee && solver.is_referee());
    let marked =
        |solver: &Solver| Solver { is_requested: is_in(solver, choice.names), ..solver.clone() };
    let mut meant: Vec<Solver> = unskipped().filter(is_meant).map(marked).collect();

    let is_own_referee = |solver: &Solver| solver.is_referee() && !solver.is_a_guest;
    let is_its_own_judge = matches!(&meant[..], [_guest, only] if is_own_referee(only));
    if candidates.iter().any(is_own_referee) && !is_its_own_judge {
        meant.retain(|solver| !solver.is_a_guest || solver.is_requested);
    }
    meant
}

/// Returns the solvers of a part that `--solver` may name, in the order in which they are asked.
fn candidates(day: &Day, part: u8, choice: &Choice) -> Vec<Solver> {
    let mut solvers: Vec<Solver> =
        day.solvers.iter().filter(|solver| solver.part == part).cloned().collect();
    if let Some(extra) = &choice.extra {
        if choice.lineup == Lineup::One {
            solvers.clear();
        } else if choice.names.is_empty() {
            solvers.retain(|solver| solver.is_default);
        }
        solvers.push(Solver::from_options(part, extra.clone()));
    }
    if choice.lineup == Lineup::All
        && !solvers.is_empty()
        && let Some(referee) = day.referees.iter().find(|referee| referee.part == part)
    {
        solvers.insert(0, referee.clone());
    }
    solvers
}

fn ensure_any_solver(days: &[Day], part: u8) -> Result<()> {
    match days {
        _ if days.iter().any(|day| !day.solvers.is_empty()) => Ok(()),
        [] => bail!("the crate has no solver yet\nhelp: `new YEAR DAY` starts a day"),
        [day] => Err(day.puzzle.no_solver(part)),
        _ => bail!("no puzzle has a part {part}"),
    }
}

fn ensure_names_are_known(days: &[Day], names: &[String]) -> Result<()> {
    let solvers = || days.iter().flat_map(|day| &day.solvers);
    for name in names {
        ensure!(
            solvers().any(|solver| solver.is_named(name)),
            "no solver here is called `{name}`\nhelp: the solvers are {}",
            solvers().map(|solver| &solver.name).unique().format(", ")
        );
    }
    Ok(())
}

/// Returns the day that is named, or else all the listed days.
pub fn named_days(mut days: Vec<Day>, name: Option<&str>) -> Result<Vec<Day>> {
    let Some(name) = name else {
        days.retain(|day| day.is_listed);
        return Ok(days);
    };
    Ok(vec![find(&days, name)?.clone()])
}

/// Returns the day that is named, and fails if none is. `needed_by` is the command or option that cannot do
/// without one.
pub fn required_day<'a>(days: &'a [Day], name: Option<&str>, needed_by: &str) -> Result<&'a Day> {
    let Some(name) = name else {
        let names = days.iter().filter(|day| day.is_listed).map(|day| day.puzzle.name());
        bail!("{needed_by} needs a puzzle: one of {}", names.format(", "));
    };
    find(days, name)
}

/// Returns the day whose own name this is. Such a name means that day, even if it reads as another's number.
fn called<'a>(days: &'a [Day], name: &str) -> Option<&'a Day> {
    days.iter().find(|day| day.puzzle.calendar.has_own_name(name))
}

fn find<'a>(days: &'a [Day], name: &str) -> Result<&'a Day> {
    let by_number_or_date = || days.iter().find(|day| day.puzzle.is_named(name));
    if let Some(day) = called(days, name).or_else(by_number_or_date) {
        return Ok(day);
    }
    let help = if days.iter().any(|day| day.puzzle.crate_year.is_some()) {
        let own = days.iter().filter(|day| day.is_listed).map(|day| day.puzzle.name()).join(", ");
        let own = if own.is_empty() { "none yet" } else { &own };
        format!("a crate's puzzles are named by their day, from 1 to 25, and this crate has {own}")
    } else {
        let with_number =
            |day: &Day| format!("{} ({})", day.puzzle.calendar.day, day.puzzle.name());
        let all = days.iter().map(with_number).join(", ");
        format!("the days are {all}; for those of your own crate, use `cargo automata`")
    };
    bail!("there is no puzzle `{name}`\nhelp: {help}")
}

/// Refuses a bare number that is one puzzle's day here and another's day of December. An answer that is
/// sent or recorded for the wrong one is hard to take back.
pub fn ensure_names_one_puzzle(days: &[Day], name: &str) -> Result<()> {
    let Some(number) = day_number(name) else { return Ok(()) };
    let is_meant = |puzzle: &Puzzle| {
        puzzle.calendar.day == number || puzzle.date().is_ok_and(|date| date.day == number)
    };
    let in_full = |puzzle: Puzzle| match puzzle.date() {
        Ok(Date { year, day }) => format!("`{year} {day}`"),
        Err(_) => format!("`{}`", puzzle.name()),
    };
    let meant = days.iter().map(|day| day.puzzle).filter(is_meant).map(in_full).collect_vec();
    ensure!(
        meant.len() < 2 || called(days, name).is_some(),
        "{name} could mean more than one puzzle\nhelp: name it as {}",
        meant.join(" or ")
    );
    Ok(())
}

pub fn ensure_variation_applies(
    days: &[Day],
    name: Option<&str>,
    variation: Variation,
) -> Result<()> {
    for (option, _) in variation.given() {
        let puzzle = required_day(days, name, &format!("--{option}"))?.puzzle;
        let applies = puzzle.automaton().is_some_and(|automaton| match option {
            "steps" => automaton.steps().is_some(),
            _ => automaton == Automaton::Cubes,
        });
        ensure!(applies, "--{option} does not apply to {}", puzzle.name());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::fixtures::{day, solver};

    #[test]
    fn a_puzzle_gets_its_own_solver_even_if_another_has_its_name() {
        let first = day("cubes", vec![solver("fast", 1)]);
        let mut second = day("cubes", vec![solver("mine", 1)]);
        second.puzzle.calendar.day = 1;
        let puzzle = second.puzzle;
        let days = defaults_of(vec![first, second], &puzzle, Some(1)).unwrap();
        assert_eq!(days[0].solvers[0].name, "mine");
    }

    fn chosen(names: &[&str], extra: Option<Backend>, lineup: Lineup) -> Result<Vec<String>> {
        let solvers = vec![solver("fast", 1), solver("mine", 1), solver("fast", 2)];
        let days = vec![day("cubes", solvers)];
        let names: Vec<String> = names.iter().map(ToString::to_string).collect();
        let choice = Choice {
            puzzle: Some("17"),
            part: Some(1),
            names: &names,
            skipped: &[],
            extra,
            lineup,
        };
        Ok(choose(days, &choice)?.remove(0).solvers.into_iter().map(|solver| solver.name).collect())
    }

    #[test]
    fn one_solver_is_the_extra_the_named_or_the_default() {
        assert_eq!(chosen(&[], Some(Backend::Program), Lineup::One).unwrap(), ["program"]);
        assert_eq!(chosen(&["MINE"], None, Lineup::One).unwrap(), ["mine"]);
        assert_eq!(chosen(&[], None, Lineup::One).unwrap(), ["fast"]);
    }

    #[test]
    fn an_extra_solver_joins_the_named_ones_or_else_the_default() {
        let program = || Some(Backend::Program);
        assert_eq!(chosen(&[], None, Lineup::All).unwrap(), ["fast", "mine"]);
        assert_eq!(chosen(&[], program(), Lineup::All).unwrap(), ["fast", "program"]);
        assert_eq!(chosen(&["mine"], program(), Lineup::All).unwrap(), ["fast", "mine", "program"]);
    }

    #[test]
    fn the_guest_joins_the_checkouts_referee_only_where_that_would_judge_itself() {
        let chosen = |names: &[&str], skipped: &[&str]| {
            let guest = Solver { name: "automata".into(), is_a_guest: true, ..solver("fast", 1) };
            let mut checkout = day("cubes", vec![solver("fast", 1), solver("mine", 1)]);
            checkout.referees = vec![guest];
            let [names, skipped] =
                [names, skipped].map(|names| names.iter().map(ToString::to_string).collect_vec());
            let choice = Choice {
                names: &names,
                skipped: &skipped,
                lineup: Lineup::All,
                ..Choice::of_defaults(None, Some(1))
            };
            let days = choose(vec![checkout], &choice).unwrap();
            days[0].solvers.iter().map(|solver| &solver.name).join(" ")
        };
        assert_eq!(chosen(&["fast"], &[]), "automata fast");
        assert_eq!(chosen(&[], &["mine"]), "automata fast");
        assert_eq!(chosen(&["fast"], &["automata"]), "fast");
        assert_eq!(chosen(&[], &[]), "fast mine");
        assert_eq!(chosen(&["mine"], &[]), "fast mine");
        assert_eq!(chosen(&["mine"], &["fast"]), "mine");
        assert_eq!(chosen(&["automata", "mine"], &[]), "automata fast mine");
    }

    #[test]
    fn the_referee_stays_beside_a_named_solver() {
        assert_eq!(chosen(&["mine"], None, Lineup::All).unwrap(), ["fast", "mine"]);
    }

    #[test]
    fn an_unknown_name_is_refused_with_the_known_ones() {
        let error = chosen(&["mien"], None, Lineup::All).unwrap_err();
        assert!(error.to_string().ends_with("the solvers are fast, mine"));
    }
}
