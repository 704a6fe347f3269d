//! `automata record`: keep an answer that a site accepted.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use crate::{
    answers::{Accepted, Source, Verdict},
    context::Context,
    paths::shown,
    select::Which,
    store::Store,
    terminal,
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

pub fn run(context: &Context, args: &Args) -> Result<()> {
    let ((None, [name, answer]) | (Some(name), [answer])) = (&args.day, &args.words[..]) else {
        bail!(
            "record needs a puzzle and an answer\nhelp: for example, `automata record lights -p 1 123`"
        )
    };
    let which = Which { puzzle: Some(name.clone()), day: None };
    let puzzle = &which.required_by("record", &context.puzzles(None)?)?;
    let (name, part) = (puzzle.name(), puzzle.one_part(args.part, "record")?);
    let answer = puzzle.normalised(answer)?;
    let input = context.load(puzzle, args.input.as_deref())?;
    ensure!(
        !input.is_sample,
        "no site has judged the sample\nhelp: save your own input first, or name it with -i"
    );
    if let Some(published) =
        puzzle.descriptor.published(&input, part).filter(|published| *published != answer)
    {
        bail!("this is one of the puzzle's examples, and its published answer is {published}");
    }
    let store = Store::in_folder(&context.input_dir);
    let key = puzzle.key(part, &puzzle.digest(&input));
    if !puzzle.could_have(&answer) {
        let trouble =
            format!("the answers of {name} are digits only, so no solver can match this one");
        ensure!(
            store.load()?.accepted(&key).is_none(),
            "{trouble}\nhelp: the recorded answer is kept"
        );
        terminal::warning(trouble);
    }
    let accepted = Accepted { key, value: answer.clone(), source: Source::User };
    let replaced =
        store.accept(&accepted)?.map(|old| format!(", in place of {old}")).unwrap_or_default();
    terminal::line(format_args!(
        "{name} part {part}: recorded {answer} for {}{replaced}",
        input.title()
    ))?;
    if let verdict @ Verdict::Rejected { .. } = store.load()?.verdict(&accepted.key, &answer) {
        terminal::warning(format_args!(
            "according to {}, this answer is {verdict}",
            shown(&store.path)
        ));
    }
    Ok(())
}
