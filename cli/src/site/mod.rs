//! Talking to adventofcode.com.

mod account;
mod agent;
mod article;
mod client;
mod guess;
mod html;
mod manners;
mod markdown;
mod reply;

pub use self::{
    account::{Account, Submission},
    article::Article,
    guess::guesses,
};
