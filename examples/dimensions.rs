//! A table of Conway Cubes counts by dimension: `cargo run --example dimensions`.

use advent_automata::{Options, cubes};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let glider = ".#.\n..#\n###".parse()?;
    let formula = cubes::formula(&glider, cubes::STEPS, &Options::new())?;
    println!("dims  active cubes");
    for dims in (2..=10).chain([20, 40, 80]) {
        println!("{dims:4}  {}", formula.at(dims)?);
    }
    Ok(())
}
