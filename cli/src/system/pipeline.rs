//! The files that this command's own output goes to, as with `> log` or `| tee log`.

use std::path::Path;

use same_file::Handle;

/// Whether we write to `file`, or on Linux, whether any other command of our pipeline does.
pub fn writes_to(file: &Path) -> bool {
    let streams = [Handle::stdout(), Handle::stderr()];
    let is_our_output = Handle::from_path(file)
        .is_ok_and(|file| streams.iter().flatten().any(|ours| *ours == file));
    is_our_output || is_written_by_our_group(file)
}

/// Whether a process in our process group has `file` open for writing. A shell puts the commands of a
/// pipeline into one group, and solvers are in groups of their own.
#[cfg(unix)]
fn is_written_by_our_group(file: &Path) -> bool {
    use std::fs;

    use super::processes::Relatives;

    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let group_of = |process: &Path| Some(Relatives::of(process)?.group);
    let ours = group_of(Path::new("/proc/self"));
    let is_in_our_group = |process: &fs::DirEntry| group_of(&process.path()) == ours;
    let processes = entries(Path::new("/proc")).filter(is_in_our_group);
    // Each open file is a link, whose permissions tell how it was opened.
    processes.flat_map(|process| entries(&process.path().join("fd"))).any(|open| {
        fs::read_link(open.path()).is_ok_and(|target| target == file)
            && open.metadata().is_ok_and(|link| !link.permissions().readonly())
    })
}

#[cfg(not(unix))]
fn is_written_by_our_group(_: &Path) -> bool {
    false
}
