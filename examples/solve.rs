//! Solves a grid from your own code: `cargo run --example solve`.

use advent_automata::{
    Grid, Options,
    lights::{self, Corners},
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A grid comes from text, as `".#.\n..#\n###".parse()?`, or from a function.
    let cross = Grid::from_fn(9, 9, |row, column| row == 4 || column == 4)?;
    let options = Options::new();

    print!("{}", lights::after(&cross, Corners::Free, 2, &options)?);
    for steps in [2, 1_000_000_000_000] {
        println!(
            "{} on after {steps} steps",
            lights::count(&cross, Corners::Free, steps, &options)?
        );
    }
    Ok(())
}
