//! Turning grids into text, GIF and PNG. No part of the library's promise.
#![allow(clippy::missing_errors_doc, clippy::must_use_candidate, reason = "not documented API")]

mod canvas;
mod file;
mod png;
mod scenes;
pub mod text;

pub use canvas::Canvas;
pub use file::{Picture, Size};
pub use scenes::{HeatMap, Space, Yard};
