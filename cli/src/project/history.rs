//! The last times that `bench` measured for each solver and input. The file is only a cache, so a failure to
//! read or write it is ignored.

use std::{collections::BTreeMap, fs, path::PathBuf};

use crate::{
    model::{Measured, Question, Solver},
    system::{files, sha256},
};

pub struct History {
    path: Option<PathBuf>,
    /// All else that a time depends on, such as the vector level and the kind of build.
    conditions: String,
    measured: BTreeMap<String, Measured>,
}

impl History {
    /// Reads the history that is kept in `folder`. Without a folder, nothing is kept.
    pub fn open(folder: Option<PathBuf>, conditions: String) -> Self {
        let path = folder.map(|folder| folder.join("times.json"));
        let read = || serde_json::from_slice(&fs::read(path.as_ref()?).ok()?).ok();
        Self { measured: read().unwrap_or_default(), path, conditions }
    }

    /// Returns the key of each of a question's solvers, in their order.
    pub fn keys(&self, question: &Question) -> Vec<String> {
        let Question { puzzle, part, input, solvers, .. } = question;
        let digest = puzzle.digest(input);
        let key = |solver: &Solver| {
            let Self { conditions, .. } = self;
            let given = format!("{digest} {:?} {:?}", input.env, input.variation);
            sha256(&format!("{} {part} {} {given} {conditions}", puzzle.stored_name, solver.name))
        };
        solvers.iter().map(key).collect()
    }

    pub fn previous(&self, key: &str) -> Option<Measured> {
        self.measured.get(key).cloned()
    }

    pub fn remember(&mut self, key: String, measured: Measured) {
        self.measured.insert(key, measured);
    }

    pub fn save(&self) {
        if let (Some(path), Ok(text)) = (&self.path, serde_json::to_vec(&self.measured)) {
            let _ = files::write(path, &text);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::model::fixtures::question;

    #[test]
    fn examples_that_differ_only_in_their_variables_are_kept_apart() {
        let plain = question("cubes", 1, "#..\n...\n...\n", &["fast"]);
        let mut varied = plain.clone();
        Arc::make_mut(&mut varied.input).env.push(("STEPS".into(), "6".into()));
        let history = History::open(None, String::new());
        assert_ne!(history.keys(&plain), history.keys(&varied));
    }
}
