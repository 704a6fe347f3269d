//! Lists a nebula's previous states: `cargo run --example previous_states`.

use advent_automata::{Options, nebula};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scan = "O.O\n.O.\nO.O".parse()?;
    let options = Options::new();
    println!("{} previous states", nebula::count(&scan, &options)?);
    for state in nebula::previous_states(&scan, &options)? {
        print!("\n{}", state.drawn_with('O'));
    }
    Ok(())
}
