//! Putting questions to solvers: once each, on many random inputs, or over and over for their times.

mod ask;
mod confirm;
mod hunt;
mod timing;

pub use self::{
    ask::{Asking, ask_all, ask_examples},
    confirm::confirm,
    hunt::{Hunt, USUAL_LIMIT},
    timing::time_all,
};
