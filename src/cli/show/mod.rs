//! `automata show`: the automata themselves, as text or pictures.

mod play;

use std::{fs, path::PathBuf};

use advent_automata::{
    BigUint, Grid, LimitError, Options, cubes, lights, nebula,
    picture::{Canvas, HeatMap, Picture, Size, Space, Yard, text},
    runner::{Input, Question},
};
use anyhow::{Result, bail, ensure};

use super::{Context, Status, progress, select::Selection, terminal};

const EXAMPLES: &str = "\
Examples:
  automata show lights --steps 4 > after.txt  a grid to compare with diff
  automata show lights -p 2 --play            the animation, in the terminal
  automata show cubes -p 2 -o cubes.gif       a z by w table of slices
  automata show nebula -o map.png             where the gas was
  automata show nebula --list 3               three previous states";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Take this many steps instead of the puzzle's (lights and cubes)
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Animate in the terminal (lights)
    #[arg(long, group = "form")]
    play: bool,
    /// Print up to this many previous states (nebula)
    #[arg(long, value_name = "N", group = "form")]
    list: Option<usize>,
    /// Write an animated .gif, or a .png of the last step
    #[arg(short, long, value_name = "FILE", group = "form")]
    output: Option<PathBuf>,
    /// Print the exact counts as JSON (nebula)
    #[arg(long, group = "form")]
    json: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let puzzle = args.selection.which.required_by("show")?;
    let question = args.selection.jobs(args.steps, None)?[0].1[0];
    for (option, is_given, owner) in [
        ("--play", args.play, "lights"),
        ("--list", args.list.is_some(), "nebula"),
        ("--json", args.json, "nebula"),
    ] {
        ensure!(!is_given || puzzle.name == owner, "{option} does not apply to {}", puzzle.name);
    }
    let (input, grid) =
        context.load(puzzle, args.selection.input.as_deref(), args.steps.is_some())?;
    let show = Show {
        args,
        options: &context.options,
        grid: &grid,
        question,
        is_sample: puzzle.is_sample(&grid),
    };
    if show.is_sample && input.name != Input::BUILT_IN {
        terminal::note("this grid is the sample");
    }
    match puzzle.name {
        "lights" => show.lights(),
        "cubes" => show.cubes(),
        "nebula" => show.nebula(),
        name => bail!("there is nothing to show for {name}"),
    }?;
    Ok(Status::Agreed)
}

struct Show<'a> {
    args: &'a Args,
    options: &'a Options<'a>,
    grid: &'a Grid,
    question: Question,
    is_sample: bool,
}

impl Show<'_> {
    fn lights(&self) -> Result<()> {
        // Frames are asked for in order, so each goes on from the one before.
        let (mut yard, mut done) = (self.grid.clone(), 0);
        let mut at = |step: u64, options: &Options| {
            (yard, done) =
                (lights::after(&yard, self.question.corners(), step - done, options)?, step);
            Ok(yard.clone())
        };
        if self.args.play {
            return play::run(self.question.steps, |step| at(step, self.options));
        }
        if let Some(picture) = self.picture()? {
            let scene = Yard::new(self.grid);
            return self.write(picture, scene.size, 8, |step, options| {
                Ok(scene.draw(&at(step, options)?))
            });
        }
        let last = self.solve(|options| at(self.question.steps, options))?;
        terminal::output(|out| write!(out, "{last}"))
    }

    fn cubes(&self) -> Result<()> {
        let (dims, steps) = (self.question.dims(), self.question.steps);
        if let Some(picture) = self.picture()? {
            let scene = Space::new(self.grid, dims, steps)?;
            return self.write(picture, scene.size, 70, |step, options| {
                Ok(scene.draw(&cubes::slices(self.grid, dims, step, options)?))
            });
        }
        text::check_slices(self.grid, dims, steps)?;
        let slices = self.solve(|options| cubes::slices(self.grid, dims, steps, options))?;
        terminal::output(|out| text::slices(out, &slices, dims))
    }

    fn nebula(&self) -> Result<()> {
        const NONE: &str = "this scan has no previous state";
        if let Some(most) = self.args.list {
            let mut states =
                self.solve(|options| nebula::previous_states(self.grid, options))?.peekable();
            if states.peek().is_none() {
                terminal::note(NONE);
            }
            return terminal::output(|out| {
                let gaps = std::iter::once("").chain(std::iter::repeat("\n"));
                states
                    .take(most)
                    .zip(gaps)
                    .try_for_each(|(state, gap)| write!(out, "{gap}{}", state.drawn_with('O')))
            });
        }
        let picture = self.picture()?;
        let map = self.solve(|options| nebula::gas_map(self.grid, options))?;
        let has_states = *map.total() != BigUint::ZERO;
        if let Some(picture) = picture {
            ensure!(has_states, "{NONE}, so there is nothing to draw");
            let scene = HeatMap::new(self.grid);
            self.write(picture, scene.size, 0, |_, _| Ok(scene.draw(&map)))
        } else if self.args.json {
            let gas =
                map.rows().iter().map(|row| row.iter().map(BigUint::to_string).collect()).collect();
            let json = GasJson { total: map.total().to_string(), gas, sample: self.is_sample };
            terminal::line(serde_json::to_string(&json)?)
        } else if has_states {
            terminal::output(|out| text::gas_map(out, &map))
        } else {
            terminal::line(NONE)
        }
    }

    fn solve<T>(&self, work: impl FnOnce(&Options) -> Result<T, LimitError>) -> Result<T> {
        Ok(progress::with_bar("solving", self.options, work)?)
    }

    fn picture(&self) -> Result<Option<Picture>> {
        let Some(path) = &self.args.output else { return Ok(None) };
        let picture = Picture::create(path)?;
        let draft = picture.draft_path().to_owned();
        terminal::on_interrupt(move |_| drop(fs::remove_file(&draft)))?;
        Ok(Some(picture))
    }

    fn write(
        &self,
        picture: Picture,
        size: Size,
        delay: u16,
        draw: impl FnMut(u64, &Options) -> Result<Canvas, LimitError>,
    ) -> Result<()> {
        progress::with_bar("drawing", self.options, |options| {
            picture.write(size, self.question.steps, delay, options, draw)
        })
    }
}

#[derive(serde::Serialize)]
struct GasJson {
    total: String,
    gas: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    sample: bool,
}
