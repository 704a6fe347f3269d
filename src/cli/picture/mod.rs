//! Turning grids into text, GIF and PNG.

mod canvas;
mod file;
mod scenes;
pub mod text;

pub use canvas::Canvas;
pub use file::{Picture, Size};
pub use scenes::{HeatMap, Lights, Space};
