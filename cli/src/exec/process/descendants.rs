//! Signals for a watchdog's child, and for all that the child has started.

use std::fs;

use itertools::Itertools;
use rustix::process::{Pid, Signal, getpid, kill_process, kill_process_group};

use crate::system::processes::Relatives;

/// Sends a signal to a child and to its process group. The child gets it even if it has left that group.
/// The child must not have been waited for yet.
pub fn signal_child(child: Pid, signal: Signal) {
    let _ = kill_process(child, signal);
    signal_group(child, signal);
}

pub fn signal_group(child: Pid, signal: Signal) {
    let _ = kill_process_group(child, signal);
}

/// Sends a signal to the child's process group, and to all our descendants that `/proc` lists. Returns how
/// many of those descendants got it.
pub fn signal(child: Pid, signal: Signal) -> usize {
    signal_group(child, signal);
    let mut children_of = parents_and_children().into_iter().into_group_map();
    let mut unvisited = children_of.remove(&getpid()).unwrap_or_default();
    let mut reached = 0;
    while let Some(process) = unvisited.pop() {
        reached += usize::from(kill_process(process, signal).is_ok());
        unvisited.extend(children_of.remove(&process).unwrap_or_default());
    }
    reached
}

fn parents_and_children() -> Vec<(Pid, Pid)> {
    let link = |entry: fs::DirEntry| {
        let child = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let parent = Pid::from_raw(Relatives::of(&entry.path())?.parent)?;
        Some((parent, child))
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(link).collect()
}
