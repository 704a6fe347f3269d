//! What `show` prints.

use advent_automata::{BigUint, Grid, LimitError, cubes::Slices, nebula::GasMap};
use anyhow::Result;
use serde::Serialize;

use super::{animation, json, reporter::Reporter};
use crate::picture::text;

#[derive(Serialize)]
struct GasFields {
    total: String,
    gas: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    sample: bool,
}

pub const NO_PREVIOUS_STATE: &str = "this scan has no previous state";

impl Reporter {
    pub fn yard(&mut self, yard: &Grid) {
        self.print(|out| write!(out, "{yard}"));
    }

    /// Plays the lights in the terminal, and then prints the last step shown, so that it stays in view.
    pub fn animation(
        &mut self,
        last: u64,
        yard_at: impl FnMut(u64) -> Result<Grid, LimitError>,
    ) -> Result<()> {
        self.print_lines(&animation::play(last, yard_at)?.join("\n"));
        Ok(())
    }

    pub fn slices(&mut self, slices: &Slices, dims: u64) {
        self.print(|out| text::slices(out, slices, dims));
    }

    pub fn previous_states(&mut self, mut states: impl Iterator<Item = Grid>) {
        self.print(|out| {
            for (position, state) in states.by_ref().enumerate() {
                let gap = if position == 0 { "" } else { "\n" };
                write!(out, "{gap}{}", state.drawn_with('O'))?;
            }
            Ok(())
        });
    }

    pub fn gas_map(&mut self, map: &GasMap) {
        if *map.total() == BigUint::ZERO {
            self.print_lines(NO_PREVIOUS_STATE);
        } else {
            self.print(|out| text::gas_map(out, map));
        }
    }

    pub fn gas_counts(&mut self, map: &GasMap, is_sample: bool) {
        let gas = map.rows().iter().map(|row| row.iter().map(BigUint::to_string).collect());
        let fields =
            GasFields { total: map.total().to_string(), gas: gas.collect(), sample: is_sample };
        self.print_lines(&json::encode(&fields));
    }
}
