//! `automata show`: the automata themselves, as text or pictures.

mod keys;
mod play;

use std::path::PathBuf;

use advent_automata::{
    BigUint, Grid, LimitError, Options, cubes,
    lights::{self, Corners},
    nebula,
};
use anyhow::{Context as _, Result, ensure};

use crate::{
    context::Context,
    descriptors::Scene,
    files,
    inputs::SAMPLE,
    picture::{Canvas, HeatMap, Lights, Picture, Size, Space, text},
    progress,
    select::Selection,
    terminal,
};

/// How long a GIF shows each step, in hundredths of a second. The lights have a hundred steps,
/// which should look like motion. The cubes have six, and each needs time to be looked at.
const LIGHTS_DELAY: u16 = 8;
const CUBES_DELAY: u16 = 70;

const EXAMPLES: &str = "\
Examples:
  automata show lights --steps 4 > after.txt  Save a grid, to compare with diff.
  automata show lights -p 2 --play            Play the animation in the terminal.
  automata show cubes -p 2 -o cubes.gif       Draw the slices, with z across and w down.
  automata show nebula -o map.png             Draw where the gas was.
  automata show nebula --list 3               Print three previous states.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Take this many steps instead of the puzzle's (for lights and cubes)
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Animate in the terminal (for lights)
    #[arg(long, group = "form")]
    play: bool,
    /// Print up to this many previous states (for nebula)
    #[arg(long, value_name = "N", group = "form")]
    list: Option<usize>,
    /// Write an animated .gif, or a .png of the last step
    #[arg(short, long, value_name = "FILE", group = "form")]
    output: Option<PathBuf>,
    /// Print the exact counts as JSON (for nebula)
    #[arg(long, group = "form")]
    json: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<()> {
    let (selection, all) = (&args.selection, context.puzzles(None)?);
    let puzzle = selection.which.required_by("show", &all)?;
    let scene = puzzle.descriptor.scene;
    let scene = scene.with_context(|| format!("there is nothing to show for {}", puzzle.name()))?;
    let settings = selection.settings(&all, &[("steps", args.steps)])?;
    let is_nebula = matches!(scene, Scene::Nebula);
    for (option, is_given, applies) in [
        ("--play", args.play, matches!(scene, Scene::Lights { .. })),
        ("--list", args.list.is_some(), is_nebula),
        ("--json", args.json, is_nebula),
    ] {
        ensure!(!is_given || applies, "{option} does not apply to {}", puzzle.name());
    }
    let questions = selection.questions(context, selection.puzzles(all, &[])?, &settings)?;
    let Some(question) = questions.first() else { return Ok(()) };
    let (input, part) = (&question.input, usize::from(question.part) - 1);
    if let Some(output) = &args.output {
        files::ensure_is_not_input(output, &input.name)?;
    }
    if input.is_sample && input.name != SAMPLE {
        terminal::note("this grid is the sample");
    }
    let (grid, is_sample) = (&input.rows().parse()?, input.is_sample);
    let show = |usual: u64| {
        let steps = input.setting("steps").unwrap_or(usual);
        Show { args, options: context.options(), grid, steps, is_sample }
    };
    match scene {
        Scene::Lights { corners } => show(lights::STEPS).lights(corners[part]),
        Scene::Cubes { dims } => show(cubes::STEPS).cubes(dims[part]),
        Scene::Nebula => show(0).nebula(),
    }
}

struct Show<'a> {
    args: &'a Args,
    options: Options<'static>,
    grid: &'a Grid,
    steps: u64,
    is_sample: bool,
}

impl Show<'_> {
    fn lights(&self, corners: Corners) -> Result<()> {
        // Steps are asked for in order, so each goes on from the one before.
        let (mut yard, mut done) = (self.grid.clone(), 0);
        let mut at = |step: u64, options: &Options| {
            (yard, done) = (lights::after(&yard, corners, step - done, options)?, step);
            Ok(yard.clone())
        };
        if self.args.play {
            return play::run(self.steps, |step| at(step, &self.options));
        }
        if let Some(picture) = self.picture()? {
            let scene = Lights::new(self.grid);
            return self.write(picture, scene.size, LIGHTS_DELAY, |step, options| {
                Ok(scene.draw(&at(step, options)?))
            });
        }
        let last = self.solve(|options| at(self.steps, options))?;
        terminal::output(|out| write!(out, "{last}"))
    }

    fn cubes(&self, dims: u64) -> Result<()> {
        let steps = self.steps;
        if let Some(picture) = self.picture()? {
            let scene = Space::new(self.grid, dims, steps)?;
            return self.write(picture, scene.size, CUBES_DELAY, |step, options| {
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
                    .by_ref()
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
            terminal::line(terminal::json(&json)?)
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
        self.args.output.as_deref().map(Picture::create).transpose()
    }

    fn write(
        &self,
        picture: Picture,
        size: Size,
        delay: u16,
        draw: impl FnMut(u64, &Options) -> Result<Canvas, LimitError>,
    ) -> Result<()> {
        picture.write(size, self.steps, delay, self.options, draw)
    }
}

#[derive(serde::Serialize)]
struct GasJson {
    total: String,
    gas: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    sample: bool,
}
