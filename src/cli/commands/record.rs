//! `automata record`: keep an answer that a site accepted.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};

use super::globals::Globals;
use crate::{
    answers::Key,
    model::{Accepted, Listener, Notice, Source, Status, Verdict},
    plan,
    project::inputs::Loaded,
    puzzles,
    report::Reporter,
};

// clap cannot leave out a first positional that options may follow, so the two are sorted here.
#[derive(clap::Args)]
#[command(override_usage = "automata record [OPTIONS] <PUZZLE | -d DAY> <ANSWER>")]
pub struct Args {
    /// The puzzle, then the answer that its site accepted
    #[arg(value_name = "PUZZLE ANSWER", required = true, allow_negative_numbers = true)]
    words: Vec<String>,
    /// The puzzle, by its day as in `cargo aoc`
    #[arg(short, long)]
    day: Option<String>,
    /// The part, which may be left out for a puzzle that has only one
    #[arg(short, long)]
    part: Option<u8>,
    /// The input that the answer belongs to, or `-` for standard input [default: your input]
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
}

pub fn run(args: &Args, globals: &Globals, reporter: &mut Reporter) -> Result<Status> {
    let project = globals.project()?;
    let words: Vec<&String> = args.day.iter().chain(&args.words).collect();
    let [name, answer] = words[..] else {
        bail!(
            "record needs a puzzle and an answer\n\
             help: for example, `automata record lights -p 1 123`"
        )
    };
    let puzzle = plan::required_day(&project.days(), Some(name), "record")?.puzzle;
    let part = puzzle.one_part(args.part, "record")?;
    let answer = puzzle.normalised(answer)?;
    let Loaded { input, notices } =
        Loaded::required(&project, &puzzle, args.input.as_deref(), &globals.options())?;
    reporter.notices(&notices);
    ensure!(
        !input.is_sample,
        "no site has judged the sample\nhelp: save your own input first, or name it with -i"
    );
    if let Some(descriptor) = puzzles::describe(&puzzle)
        && let Some(published) = descriptor.published(&input, part)
        && published != answer
    {
        bail!("this is one of the puzzle's examples, and its published answer is {published}");
    }

    let store = project.store();
    let key = Key::new(&puzzle, part, &puzzles::digest(&puzzle, &input));
    if !puzzle.could_have(&answer) {
        let doubt = anyhow!(
            "the answers of {} are digits only, so no solver can match this one",
            puzzle.name()
        );
        let would_replace_one = store.load()?.record(&key).accepted.is_some();
        ensure!(!would_replace_one, "{doubt}\nhelp: the recorded answer is kept");
        reporter.notice(Notice::Doubtful(doubt));
    }
    let accepted = Accepted { value: answer.clone(), source: Source::User };
    let old = store.accept(&key, &accepted, reporter)?;
    let verdict = store.load()?.record(&key).verdict(&answer);
    reporter.notice(Notice::Recorded { puzzle, part, answer, input: input.name, old });
    if matches!(verdict, Verdict::Rejected(_)) {
        reporter.notice(Notice::RecordedAgainstSite { store: store.path, verdict });
    }
    Ok(Status::Fine)
}
