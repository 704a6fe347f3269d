//! `automata show`: the automata themselves, as text or pictures.

use std::path::PathBuf;

use advent_automata::{
    BigUint, Grid, LimitError, Options, cubes,
    lights::{self, Corners},
    nebula,
};
use anyhow::{Context, Result, ensure};

use super::{globals::Globals, options::Selection};
use crate::{
    model::{
        Automaton, InputName, Listener, Notice, Status, Variation, Work, corners_in, dimensions_in,
    },
    picture::{Film, HeatMap, Lights, Picture, Space, text},
    plan::{self, Lineup, Plan},
    report::{NO_PREVIOUS_STATE, Reporter},
    system::files,
};

/// How long a GIF shows each step, in hundredths of a second. The lights have a hundred steps,
/// which should look like motion. The cubes have six, and each needs time to be looked at.
const LIGHTS_DELAY: u16 = 8;
const CUBES_DELAY: u16 = 70;

const EXAMPLES: &str = "\
Examples:
  automata show lights --steps 4 > after.txt
      Save a grid, to compare with diff.
  automata show lights -p 2 --play
      Play the animation in the terminal.
  automata show cubes -p 2 -o cubes.gif
      Draw the slices, with z across and w down.
  automata show nebula -o map.png
      Draw where the gas was.
  automata show nebula --list 3
      Print three previous states.";

#[derive(clap::Args)]
#[command(override_usage = "automata show [OPTIONS] <PUZZLE | -d DAY>", after_help = EXAMPLES)]
#[command(mut_arg("part", |part| part.help("The part to show [default: 1]")))]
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

pub fn run(args: &Args, globals: &Globals, reporter: &mut Reporter) -> Result<Status> {
    let selection = &args.selection;
    let project = globals.project(reporter)?;
    let days = project.days();
    let puzzle = selection.required_by("show", &days)?;
    let automaton = puzzle
        .automaton()
        .with_context(|| format!("there is nothing to show for {}", puzzle.name()))?;
    let variation = Variation { steps: args.steps, dims: None };
    plan::ensure_variation_applies(&days, selection.puzzle.name(), variation)?;
    for (option, is_given, applies) in [
        ("--play", args.play, automaton == Automaton::Lights),
        ("--list", args.list.is_some(), automaton == Automaton::Nebula),
        ("--json", args.json, automaton == Automaton::Nebula),
    ] {
        ensure!(!is_given || applies, "{option} does not apply to {}", puzzle.name());
    }

    let days = selection.choose(days, &[], &[], None, Lineup::One)?;
    let options = globals.options();
    let plan = Plan::unjudged(&project, &days, &selection.inputs(None), variation, &options)?;
    reporter.notices(&plan.notices);
    let Some(question) = plan.questions.first() else { return Ok(plan.status()) };
    let input = &question.input;
    if let Some(output) = &args.output {
        let mut inputs = project.files();
        inputs.extend(selection.input.clone());
        files::ensure_is_not_input(output, &inputs)?;
    }
    if input.is_sample && input.name != InputName::BuiltInSample {
        reporter.notice(Notice::Note("this grid is the sample".into()));
    }

    let steps = input.variation.steps.or(automaton.steps()).unwrap_or(0);
    let mut show = Show { args, options, start: &input.rows().parse()?, steps, reporter };
    match automaton {
        Automaton::Lights => show.lights(corners_in(question.part))?,
        Automaton::Cubes => show.cubes(dimensions_in(question.part))?,
        Automaton::Nebula => show.nebula(input.is_sample)?,
    }
    Ok(plan.status())
}

struct Show<'a> {
    args: &'a Args,
    options: Options<'static>,
    start: &'a Grid,
    steps: u64,
    reporter: &'a mut Reporter,
}

impl Show<'_> {
    fn lights(&mut self, corners: Corners) -> Result<()> {
        let Self { start, steps, options, .. } = *self;
        // Steps are asked for in order, so each yard is computed from the one before.
        let mut yard = start.clone();
        let mut steps_done = 0;
        let mut yard_at = |step: u64, options: &Options| {
            yard = lights::after(&yard, corners, step - steps_done, options)?;
            steps_done = step;
            Ok(yard.clone())
        };
        if self.args.play {
            return self.reporter.animation(steps, |step| yard_at(step, &options));
        }
        if let Some(picture) = self.picture()? {
            let scene = Lights::new(start);
            let film = Film { size: scene.size, last_step: steps, delay: LIGHTS_DELAY };
            return picture.write(film, options, self.reporter, |step, options| {
                Ok(scene.draw(&yard_at(step, options)?))
            });
        }
        let last = self.solve(|options| yard_at(steps, options))?;
        self.reporter.yard(&last);
        Ok(())
    }

    fn cubes(&mut self, dims: u64) -> Result<()> {
        let Self { start, steps, options, .. } = *self;
        if let Some(picture) = self.picture()? {
            let scene = Space::new(start, dims, steps)?;
            let film = Film { size: scene.size, last_step: steps, delay: CUBES_DELAY };
            return picture.write(film, options, self.reporter, |step, options| {
                Ok(scene.draw(&cubes::slices(start, dims, step, options)?))
            });
        }
        text::check_slices(start, dims, steps)?;
        let slices = self.solve(|options| cubes::slices(start, dims, steps, options))?;
        self.reporter.slices(&slices, dims);
        Ok(())
    }

    fn nebula(&mut self, is_sample: bool) -> Result<()> {
        let scan = self.start;
        if let Some(most) = self.args.list {
            let mut states =
                self.solve(|options| nebula::previous_states(scan, options))?.peekable();
            if states.peek().is_none() {
                self.reporter.notice(Notice::Note(NO_PREVIOUS_STATE.into()));
            }
            self.reporter.previous_states(states.take(most));
            return Ok(());
        }
        let picture = self.picture()?;
        let map = self.solve(|options| nebula::gas_map(scan, options))?;
        if let Some(picture) = picture {
            ensure!(
                *map.total() != BigUint::ZERO,
                "this scan has no previous state, so there is nothing to draw"
            );
            let scene = HeatMap::new(scan);
            let film = Film { size: scene.size, last_step: 0, delay: 0 };
            picture.write(film, self.options, self.reporter, |_, _| Ok(scene.draw(&map)))?;
        } else if self.args.json {
            self.reporter.gas_counts(&map, is_sample);
        } else {
            self.reporter.gas_map(&map);
        }
        Ok(())
    }

    fn solve<T>(&mut self, engine: impl FnOnce(&Options) -> Result<T, LimitError>) -> Result<T> {
        let listener: &mut dyn Listener = self.reporter;
        Ok(listener.during_engine(Work::Solving, self.options, engine)?)
    }

    fn picture(&self) -> Result<Option<Picture>> {
        self.args.output.as_deref().map(Picture::create).transpose()
    }
}
