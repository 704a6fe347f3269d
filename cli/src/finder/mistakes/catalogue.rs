//! A list of mistakes, and how one is written.

use advent_automata::Grid;

use crate::finder::mistakes::NamedMistake;

/// The name of the mistake of answering the other part.
pub const OTHER_PART: &str = "other-part";

/// All that can go wrong in one part of a puzzle, with the simpler mistakes first.
pub struct Catalogue {
    /// The solver without any mistake.
    pub right: Mistake,
    pub mistakes: Vec<Mistake>,
}

pub struct Mistake {
    /// The mistake's description. There are two if the mistake is made together with `corners-late`.
    pub words: Vec<NamedMistake>,
    /// Whether it is so common that a single answer which matches is worth a mention.
    pub is_common: bool,
    solver: Box<dyn Solve>,
}

pub trait Solve {
    /// Returns the number of cells that are alive at the end.
    fn solve(&self, start: &Grid) -> usize;
}

pub struct Entry<S> {
    pub words: Vec<NamedMistake>,
    pub is_common: bool,
    pub solver: S,
}

pub struct List<S> {
    right: S,
    pub entries: Vec<Entry<S>>,
}

impl Mistake {
    /// Whether this mistake is, or includes, solving the other part.
    pub fn is_about_the_part(&self) -> bool {
        self.words.iter().any(|named| named.name == OTHER_PART)
    }

    pub fn answer(&self, start: &Grid) -> usize {
        self.solver.solve(start)
    }
}

impl<S: Solve + Clone + PartialEq + 'static> List<S> {
    pub fn new(right: S) -> Self {
        Self { right, entries: Vec::new() }
    }

    /// Adds the mistake that `change` makes in the right solver. `fault` says what is wrong and where, and
    /// `cure` how to mend it.
    pub fn add(
        &mut self,
        name: &'static str,
        fault: &str,
        cure: &str,
        change: impl FnOnce(&mut S),
    ) {
        let mut solver = self.right.clone();
        change(&mut solver);
        self.add_solver(name, fault, cure, solver);
    }

    /// Adds a mistake whose solver is already made. Unlike `add`, this is not compiled anew for each mistake.
    #[inline(never)]
    fn add_solver(&mut self, name: &'static str, fault: &str, cure: &str, solver: S) {
        let words =
            NamedMistake { name, fault: fault.into(), cure: cure.into(), twins: Vec::new() };
        self.push(Entry { words: vec![words], is_common: false, solver });
    }

    pub fn add_common(
        &mut self,
        name: &'static str,
        fault: &str,
        cure: &str,
        change: impl FnOnce(&mut S),
    ) {
        let position = self.entries.len();
        self.add(name, fault, cure, change);
        if let Some(added) = self.entries.get_mut(position) {
            added.is_common = true;
        }
    }

    /// Adds an entry, unless its solver is the same as the right one or as that of an earlier entry.
    pub fn push(&mut self, entry: Entry<S>) {
        if entry.solver != self.right
            && self.entries.iter().all(|earlier| earlier.solver != entry.solver)
        {
            self.entries.push(entry);
        }
    }

    pub fn finish(self) -> Catalogue {
        let mistake = |Entry { words, is_common, solver }| Mistake {
            words,
            is_common,
            solver: Box::<S>::new(solver),
        };
        Catalogue {
            right: mistake(Entry { words: Vec::new(), is_common: false, solver: self.right }),
            mistakes: self.entries.into_iter().map(mistake).collect(),
        }
    }
}
