//! Talking to adventofcode.com.

mod account;
mod agent;
mod article;
mod client;
mod guess;
mod html;
mod markdown;
mod reply;
mod site_lock;

pub use self::{
    account::{Account, Submission},
    article::Article,
    client::MAY_HAVE_ARRIVED,
    guess::guesses,
};
