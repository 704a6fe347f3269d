//! Putting questions to solvers: once each, or over and over for their times.

mod ask;
mod timing;

pub use self::{
    ask::{Asking, ask_all, ask_examples},
    timing::time_all,
};
