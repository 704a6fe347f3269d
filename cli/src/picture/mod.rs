//! Turning grids into text, GIF and PNG.

mod canvas;
mod file;
mod scenes;
pub mod text;

pub use canvas::Size;
pub use file::{Film, Picture};
pub use scenes::{HeatMap, Lights, Space};
