//! Runs the user's code, in a watched copy of their folder whenever the input is one of ours.

use std::{io, path::Path, sync::Arc, time::Duration};

use super::{
    copy::{WatchedCopy, current_folder},
    program::Program,
};
use crate::{
    exec::{Call, Delegate, Echo, Reuse, Timing, Workers, process::cannot_prepare},
    model::{Backend, Function, Input, Listener, Outcome, Puzzle},
    project::inputs::SavedInputs,
};

/// The time limit for a Rust solver's rehearsal, unless the call that follows has a longer one. The rehearsal
/// is its first run in the copy, on the user's own input. A solver may never finish that input, and this must
/// not keep it from an example.
const LIMIT_FOR_A_REHEARSAL: Duration = Duration::from_secs(5);

pub struct UsersCode {
    program: Option<Program>,
    /// The copy in which Rust solvers run. A program has one of its own.
    copy: Option<WatchedCopy>,
    saved_inputs: SavedInputs,
    /// The user's own input for the puzzle that was last asked about.
    own_input: Option<(Puzzle, Option<Arc<Input>>)>,
}

impl UsersCode {
    pub fn new(program: Option<Program>, saved_inputs: SavedInputs) -> Self {
        Self { program, copy: None, saved_inputs, own_input: None }
    }

    /// Returns the file of the user's that was last asked about, or else the one that they have saved.
    fn own_input_for(&mut self, call: &Call) -> Option<Arc<Input>> {
        if call.input.name.is_a_file() {
            self.own_input = Some((*call.puzzle, Some(Arc::clone(call.input))));
        }
        self.own_input.take_if(|(puzzle, _)| puzzle != call.puzzle);
        let read = || (*call.puzzle, self.saved_inputs.read(call.puzzle).map(Arc::new));
        let (_, input) = self.own_input.get_or_insert_with(read);
        input.clone()
    }

    /// Calls a Rust solver in the copy, after a rehearsal on the user's own input if that is its first call there.
    fn call_in_copy(
        &mut self,
        function: &Function,
        call: &Call,
        workers: &mut Workers,
        listener: &mut dyn Listener,
    ) -> Outcome {
        let own_input = self.own_input_for(call);
        let copy = match &mut self.copy {
            Some(copy) => copy,
            none => none.insert(copy_of(workers.folder_of(function.host)).map_err(cannot_prepare)?),
        };
        let mut call_watched = |copy: &mut WatchedCopy, call: &Call| {
            copy.watch(call.input, listener, |copy, listener| {
                workers.call(function, call, Some(&|command| copy.enter(command)), listener)
            })
        };
        let solver = format!("{} {} {}", function.day, call.solver.part, call.solver.name);
        if let Some(input) = copy.take_rehearsal(solver, call.input, own_input.as_ref()) {
            let rehearsal = Call {
                input,
                timing: Timing::Repeat(1),
                limit: call.limit.max(Some(LIMIT_FOR_A_REHEARSAL)),
                reuse: Reuse::Never,
                echo: Echo::Nothing,
                ..*call
            };
            // Only its effect on the real files matters, and the copy remembers that.
            let _ = call_watched(copy, &rehearsal);
        }
        call_watched(copy, call)
    }
}

impl Delegate for UsersCode {
    fn call(&mut self, call: &Call, workers: &mut Workers, listener: &mut dyn Listener) -> Outcome {
        if let Backend::Function(function) = &call.solver.backend {
            return self.call_in_copy(function, call, workers, listener);
        }
        let own_input = self.own_input_for(call);
        self.program.as_mut().expect("the solver was made from it").call(call, own_input, listener)
    }
}

/// Copies a crate's folder, or else the current one.
fn copy_of(folder: Option<&Path>) -> io::Result<WatchedCopy> {
    WatchedCopy::new(&folder.map_or_else(current_folder, |folder| Ok(folder.into()))?, &[])
}
