//! The commands, and how the arguments choose one.

use std::{env, ffi::OsString, path::PathBuf};

use clap::{
    Arg, CommandFactory, FromArgMatches, Parser, Subcommand,
    error::{ContextKind, ContextValue, ErrorKind},
};
use harness::{name_in_words, printable};

use crate::{
    commands::{
        Globals, PuzzleName, as_a_players_day, bench, check, completions, fetch, new, play, read,
        record, run, show, submit,
    },
    project::{PlayerCrate, crate_around},
    report,
    system::token,
};

const USAGE: &str = "automata [PUZZLE] [OPTIONS]\n       automata <COMMAND> [OPTIONS]";

const ABOUT: &str = "\
Runs, benchmarks and checks the solvers of three puzzles. Name one by its word, day or date:

  nebula  5   Expanding Nebula (Foobar)
  cubes   17  Conway Cubes (2020 17)
  lights  18  Like a GIF For Your Yard (2015 18)

For the days of a cargo-aoc crate of your own, type `cargo automata`.";

const EXAMPLES: &str = "\
Without a command, automata takes the arguments of `run`.

Examples:
  automata
      Solve every part of every puzzle.
  automata bench
      Time all solvers side by side.
  automata fetch && automata check
      Compare the answers with Advent of Code's.
  automata record nebula YOUR_ANSWER
      Keep the answer that Foobar accepted, for `check`.
  automata check lights -p 2 --answer 842
      Learn why an answer of yours is wrong.

The exit code is 0 if all is well, 1 if an answer is wrong, and 2 if something could not be done.";

const PLAYERS_USAGES: [(&str, &str); 5] = [
    ("automata", "cargo automata [DAY] [OPTIONS]\n       cargo automata <COMMAND> [OPTIONS]"),
    ("new", "cargo automata new [OPTIONS] [[YEAR] DAY]"),
    ("submit", "cargo automata submit [OPTIONS] [DAY] [ANSWER]"),
    ("show", "cargo automata show [OPTIONS] <DAY>"),
    (
        "record",
        "cargo automata record [OPTIONS] <DAY> <ANSWER>\n       cargo automata record [OPTIONS] [DAY] --all",
    ),
];

const PLAYERS_EXAMPLES: &str = "\
Without a command, it takes the arguments of `run`.

Examples:
  cargo automata play
      Play today's puzzle, or your latest.
  cargo automata new 5
      Start day 5.
  cargo automata 5 --example
      Try its examples.
  cargo automata 5 -p 1 --debug
      Solve part 1, with debug assertions.
  cargo automata submit 5
      Send the answer to its open part.
  cargo automata check
      Compare all days with the accepted answers.
  cargo automata bench --markdown
      Make a table of the times.

The exit code is 0 if all is well, 1 if an answer is wrong, and 2 if something could not be done.";

#[derive(Parser)]
#[command(name = "automata", version, about = ABOUT, override_usage = USAGE, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    globals: Globals,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve each part, and show the answers with their times
    Run(run::Args),
    /// Time all solvers side by side on your input
    Bench(bench::Args),
    /// Check that all solvers agree with each other and with the recorded answers
    Check(check::Args),
    /// Download your input and your accepted answers from adventofcode.com
    Fetch(fetch::Args),
    /// Keep an answer that a site accepted
    Record(record::Args),
    /// Send the answer for your input to adventofcode.com
    Submit(submit::Args),
    /// Print or draw the automaton itself
    Show(show::Args),
    /// Start a day in a crate of your own, or with `cargo automata` in our checkout
    New(new::Args),
    /// Play a day in your crate: fetch it, run it on every save, and send on a key
    Play(play::Args),
    /// Show a puzzle's text
    Read(read::Args),
    /// Print a completion script for your shell
    Completions(completions::Args),
}

/// Returns the command and the global options from the command line. Without a command, it is `run`. For a
/// request for help or a usage error, it prints that and exits.
pub fn parse() -> (Command, Globals) {
    let mut words: Vec<OsString> = env::args_os().collect();
    join_date(&mut words);
    let as_typed = match try_parse(&words) {
        // Every other command refuses the word `help`, but these two would take it for an answer.
        Ok(Cli { command: Some(Command::Submit(_) | Command::Record(_)), .. })
            if words.iter().any(|word| word.eq_ignore_ascii_case("help")) =>
        {
            words.insert(
                words.iter().position(|word| word == "--").unwrap_or(words.len()),
                "--help".into(),
            );
            refuse(&try_parse(&words).err().expect("help was asked for"), &words)
        }
        Ok(Cli { command: Some(command), globals }) => return (command, globals),
        Ok(_) => None,
        Err(error) if !error.use_stderr() || names_a_command(&words) => refuse(&error, &words),
        Err(error) => Some(error),
    };
    words.insert(words.len().min(1), "run".into());
    match (try_parse(&words), as_typed) {
        (Ok(cli), _) => (cli.command.expect("`run` was put in"), cli.globals),
        // A word that is no puzzle, but is close to a command, was meant as the command.
        (Err(error), Some(typo))
            if error.kind() == ErrorKind::InvalidValue
                && typo.get(ContextKind::SuggestedSubcommand).is_some()
                && error.get(ContextKind::SuggestedValue).is_none() =>
        {
            refuse(&typo, &words)
        }
        (Err(_), _) if words[2..].iter().any(is_a_command) => {
            let advice = "the command must come before its options, as in `automata check -d 17`";
            refuse(&Cli::command().error(ErrorKind::ArgumentConflict, advice), &words)
        }
        (Err(error), _) => refuse(&error, &words),
    }
}

/// Joins a year and a day that were typed as two words, such as `2020 17`, into a puzzle's one-word name. The
/// arguments of `new` are left as they are.
fn join_date(words: &mut Vec<OsString>) {
    let date_at = |position: usize| {
        let name = name_in_words(words[position].to_str()?, words.get(position + 1)?.to_str()?)?;
        (!takes_a_value(&words[position - 1].to_string_lossy())).then_some((position, name))
    };
    if let Some((position, name)) = (1..words.len()).find_map(date_at)
        && !words[..position].contains(&"new".into())
    {
        words.splice(position..position + 2, [name.into()]);
    }
}

fn takes_a_value(option: &str) -> bool {
    let is_meant = |arg: &Arg| {
        arg.get_long().is_some_and(|long| option == format!("--{long}"))
            || arg.get_short().is_some_and(|short| option == format!("-{short}"))
    };
    let cli = Cli::command();
    let mut args = cli.get_subcommands().chain([&cli]).flat_map(clap::Command::get_arguments);
    args.any(|arg| is_meant(arg) && arg.get_action().takes_values())
}

fn try_parse(words: &[OsString]) -> Result<Cli, clap::Error> {
    let mut cli = without_ignored_options(Cli::command());
    let player_crate = crate_meant(words);
    if let Some(player_crate) = &player_crate {
        cli = with_names(cli, &PuzzleName::of(&player_crate.days()));
    }
    if player_crate.is_some_and(|opened| opened.year().is_none()) {
        cli = cli.bin_name("cargo automata");
    } else if words.iter().any(|word| word == "--under-cargo") {
        cli = for_a_player(cli);
    } else {
        cli = cli.mut_subcommand("play", |play| play.mut_args(as_a_players_day));
    }
    Cli::from_arg_matches(&cli.try_get_matches_from(words).map_err(mention_days)?)
}

/// Opens the crate that the arguments are about, before the name of a puzzle in them is checked.
fn crate_meant(words: &[OsString]) -> Option<PlayerCrate> {
    let after_option = words.iter().skip_while(|word| *word != "--crate").nth(1);
    let joined = words.iter().find_map(|word| word.to_str()?.strip_prefix("--crate="));
    let named = after_option.map(PathBuf::from).or(joined.map(PathBuf::from));
    let is_under_cargo = words.iter().any(|word| word == "--under-cargo");
    PlayerCrate::open(&named.or_else(|| is_under_cargo.then(crate_around)?)?).ok()
}

fn with_names(cli: clap::Command, names: &PuzzleName) -> clap::Command {
    let with_parser = |arg: Arg| match arg.get_id().as_str() {
        "puzzle" => arg.value_parser(names.clone()),
        _ => arg,
    };
    cli.mut_subcommands(|command| command.mut_args(with_parser))
}

/// Hides from each command's help the global options that the command accepts but ignores.
fn without_ignored_options(cli: clap::Command) -> clap::Command {
    let hidden = |ids: [&str; 2]| -> Vec<Arg> {
        let meant = cli.get_arguments().filter(|arg| ids.contains(&arg.get_id().as_str()));
        meant.map(|arg| arg.clone().hide(true)).collect()
    };
    let for_engines = hidden(["simd", "threads"]);
    let for_builds = hidden(["debug", "features"]);
    cli.mut_subcommands(|command| match command.get_name() {
        "new" | "completions" => command.args(&for_engines).args(&for_builds),
        "read" | "fetch" | "record" | "play" => command.args(&for_engines),
        "show" => command.args(&for_builds),
        _ => command,
    })
}

/// Rewords the help for `cargo automata`: it speaks of days, and leaves out what only our own puzzles have.
fn for_a_player(cli: clap::Command) -> clap::Command {
    let reword = |arg: Arg| match arg.get_id().as_str() {
        "simd" | "threads" | "steps" | "dims" | "formula" => arg.hide(true),
        "words" => {
            arg.value_name("DAY ANSWER").help("The day [default: the current one], then the answer")
        }
        "crate_dir" => arg.help("Use this crate, and not the one that you are in"),
        "with" => arg.help("Use a program in any language, such as 'node day5.js {}'"),
        _ => as_a_players_day(arg),
    };
    let reword_command = |command: clap::Command| {
        let name = command.get_name().to_owned();
        let is_for_our_puzzles = ["show", "completions"].contains(&&*name);
        let command = command.after_help(None).hide(is_for_our_puzzles).mut_args(reword);
        match PLAYERS_USAGES.into_iter().find(|(command, _)| *command == name) {
            Some((_, usage)) => command.override_usage(usage),
            None => command,
        }
    };
    reword_command(cli)
        .bin_name("cargo automata")
        .about("Runs, checks, times and submits the days of a cargo-aoc crate")
        .after_help(PLAYERS_EXAMPLES)
        .mut_subcommands(reword_command)
}

/// Adds a tip to the error for an unknown puzzle, which says that a day names a puzzle too. The error's list
/// of names leaves out the days, which are all that a player's crate has.
fn mention_days(mut error: clap::Error) -> clap::Error {
    let is_a_puzzle = error
        .get(ContextKind::InvalidArg)
        .is_some_and(|arg| ["[PUZZLE]", "[DAY]"].contains(&&*arg.to_string()));
    if is_a_puzzle && error.kind() == ErrorKind::InvalidValue {
        let tip = "a day names a puzzle too, from `1` or `day1` up to 25".into();
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip]));
    }
    error
}

fn is_a_command(word: &OsString) -> bool {
    Cli::command().find_subcommand(word).is_some()
}

fn names_a_command(words: &[OsString]) -> bool {
    let matches = Cli::command().ignore_errors(true).try_get_matches_from(words);
    matches.is_ok_and(|matches| matches.subcommand().is_some())
}

fn refuse(error: &clap::Error, words: &[OsString]) -> ! {
    let is_plain = |word: &str| printable(word) == word && !token::is_in(word);
    report::usage_error(error, words.iter().all(|word| is_plain(&word.to_string_lossy())))
}
