//! All dimensions at once, as a finite automaton. `docs/any-dimension.md` tells the whole story.
//!
//! Read a cube's distances along the extra axes as a word. The words that are active above one
//! (x, y) form a regular language, so each cell needs only a start state in one shared automaton.
//! The dimension is merely the length of the word.
//!
//! A step is a subset construction. A new state follows the cube itself, and all its neighbours
//! at once: a multiset of old states, in which more than 5 of one count as 5.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::dfa::{DEAD, Dfa, MAX_LETTERS, State};
use crate::{Grid, LimitError, Options};

/// The most steps for which we build an automaton. Past this many steps the automaton of almost any start
/// outgrows the budget.
pub(super) const MAX_STEPS: u64 = MAX_LETTERS as u64 - 1;
const MAX_CELLS: usize = 1 << 24;
/// The work budget: the 32-bit words that the states of one step may fill.
const BUDGET: usize = 1 << 28;

/// The count at which we stop counting, called a crowd. Five active cubes in a block are too many, and so
/// are more.
const CROWD: u8 = 5;

/// Estimates the cost of [`build`], in the plane kernel's units of work. The estimate only chooses between
/// the two methods, so it may be off by half without harm.
///
/// To refit an entry, take a random 8×8 start, and raise the dimension until `Job::count` takes as
/// long as `build` for that number of steps. The entry is that job's `work` over its 64 cells.
#[inline]
pub(super) fn typical_work(start: &Grid, steps: u64) -> u64 {
    const PER_CELL: [u64; 9] = [0, 20, 40, 400, 4000, 7000, 40_000, 200_000, 5_000_000];
    let per_cell = usize::try_from(steps).ok().and_then(|steps| PER_CELL.get(steps));
    per_cell.map_or(u64::MAX, |work| 10_000 + (start.height() * start.width()) as u64 * work)
}

/// Returns the automaton after `steps`, and each cell's start state.
pub(super) fn build(
    start: &Grid,
    steps: u64,
    options: &Options,
) -> Result<(Dfa, Vec<State>), LimitError> {
    let (height, width) = (start.height(), start.width());
    let job = || format!("running a {height}×{width} start for {steps} steps in every dimension");
    match usize::try_from(steps) {
        Ok(few) if steps <= MAX_STEPS && height * width <= MAX_CELLS => {
            within_budget(start, few, options).ok_or_else(|| {
                LimitError::new(
                    job(),
                    format_args!(
                        "that takes more than {} GiB, so try fewer steps or a smaller start",
                        BUDGET >> 28
                    ),
                )
            })
        }
        _ => Err(LimitError::new(
            job(),
            format_args!(
                "that is possible for at most {MAX_STEPS} steps, from at most {MAX_CELLS} cells"
            ),
        )),
    }
}

fn within_budget(start: &Grid, steps: usize, options: &Options) -> Option<(Dfa, Vec<State>)> {
    let (height, width) = (start.height() + 2 * steps, start.width() + 2 * steps);
    let (mut dfa, all_zeros) = Dfa::of_the_start();
    let mut cells = vec![DEAD; height * width];
    for (y, x) in start.live_cells() {
        cells[(y + steps) * width + x + steps] = all_zeros;
    }
    for step in 0..steps {
        let mut subsets = Subsets::new(&dfa);
        let mut starts = Vec::with_capacity(cells.len());
        for (y, x) in itertools::iproduct!(0..height, 0..width) {
            let at = |y: usize, x: usize| {
                if y < height && x < width { cells[y * width + x] } else { DEAD }
            };
            let row = |y| ([at(y, x.wrapping_sub(1)), at(y, x), at(y, x + 1)], 1);
            subsets.block.add([y.wrapping_sub(1), y, y + 1].into_iter().map(row));
            starts.push(subsets.intern(cells[y * width + x], (DEAD, 0))?);
        }
        // Nearly all the time goes to the last step.
        let silent = options.progress(&|_| ());
        let unminimised = subsets.explore(if step + 1 == steps { options } else { &silent })?;
        let renamed;
        (dfa, renamed) = unminimised.minimised();
        cells = starts.into_iter().map(|state| renamed[state as usize]).collect();
    }
    Some((dfa, cells))
}

/// A multiset of old states while it is being gathered.
struct Block {
    copies: Vec<u8>,
    /// A list whose first `listed` entries are the states that have any copies.
    members: Vec<State>,
    listed: usize,
}

impl Block {
    #[inline]
    fn add(&mut self, members: impl Iterator<Item = ([State; 3], u8)>) {
        let (held, list, mut listed) = (&mut self.copies[..], &mut self.members[..], self.listed);
        for (states, copies) in members {
            for state in states {
                let held = &mut held[state as usize];
                // The state is always written, but kept only the first time, so there is no branch to
                // mispredict.
                list[listed] = state;
                listed += usize::from(*held == 0);
                *held = CROWD.min(*held + copies);
            }
        }
        self.listed = listed;
    }
}

/// A member of a finished multiset: a state, and its copies in the low three bits.
#[derive(Clone, Copy)]
struct Member(u32);

impl Member {
    fn new(state: State, copies: u8) -> Self {
        Self(state << 3 | u32::from(copies))
    }

    fn unpack(self) -> (State, u8) {
        (self.0 >> 3, (self.0 & 7) as u8)
    }
}

#[derive(Clone, Copy)]
struct Subset {
    /// The old state of the cube itself.
    own: State,
    /// The start and the end of its multiset in `Subsets::members`.
    span: [u32; 2],
    hash: u32,
    /// The state and letter by which this one was first reached.
    origin: (State, u32),
}

/// The states of the next step, as far as they are known.
struct Subsets<'a> {
    old: &'a Dfa,
    block: Block,
    states: Vec<Subset>,
    members: Vec<Member>,
    index: HashTable<State>,
    hasher: DefaultHashBuilder,
}

#[expect(clippy::cast_possible_truncation, reason = "the budget keeps every index below 2^28")]
impl<'a> Subsets<'a> {
    fn new(old: &'a Dfa) -> Self {
        let mut copies = vec![0; old.len()];
        // The dead state adds nothing to a count. Marking it as a crowd keeps it from ever being listed.
        copies[DEAD as usize] = CROWD;
        Self {
            old,
            block: Block { copies, members: vec![DEAD; old.len()], listed: 0 },
            states: vec![Subset { own: DEAD, span: [0, 0], hash: 0, origin: (DEAD, 0) }],
            members: Vec::new(),
            index: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    /// Follows every letter from every state, in the order of discovery.
    fn explore(mut self, options: &Options) -> Option<Dfa> {
        let old = self.old;
        let mut new = Dfa::new(old.letters() + 1);
        let mut row = vec![DEAD; new.letters()];
        while let Some(&Subset { own, span: [from, to], origin: (parent, last), .. }) =
            self.states.get(new.len())
        {
            let (state, members) = (new.len() as State, from as usize..to as usize);
            for (letter, next) in row.iter_mut().enumerate() {
                // The order of letters does not matter, so `last` then `letter` leads where `letter`
                // then `last` does. For a smaller letter that is already known.
                if letter < last as usize {
                    *next = new.next(new.next(parent, letter), last as usize);
                    continue;
                }
                self.block.add(self.members[members.clone()].iter().map(|member| {
                    let (member, copies) = member.unpack();
                    (
                        [letter.abs_diff(1), letter, letter + 1]
                            .map(|nearby| old.next(member, nearby)),
                        copies,
                    )
                }));
                *next = self.intern(old.next(own, letter), (state, letter as u32))?;
            }
            let accepting = self.members[members]
                .iter()
                .map(|member| member.unpack())
                .filter(|&(member, _)| old.accepts(member));
            let count: u32 = accepting.map(|(_, copies)| u32::from(copies)).sum();
            new.push(count == 3 || (count == 4 && old.accepts(own)), &row);
            if state % 4096 == 0 {
                options.report(new.len() as u64, self.states.len() as u64);
            }
        }
        Some(new)
    }

    /// Empties `block` and returns the state that it makes with `own`.
    fn intern(&mut self, own: State, origin: (State, u32)) -> Option<State> {
        let Self { block, states, members, index, hasher, .. } = self;
        let (copies, listed) =
            (&mut block.copies, &block.members[..std::mem::take(&mut block.listed)]);
        let copies_of = |state: State| copies[state as usize];
        // Copies never decrease along a word. So a crowd stays a crowd, and a state that holds only crowds
        // never accepts.
        let own = if copies_of(own) == CROWD { DEAD } else { own };
        let mut state = DEAD;
        if listed.iter().any(|&member| copies_of(member) < CROWD) {
            // A sum does not depend on the order of the members, which saves sorting them.
            let packed = listed.iter().map(|&member| Member::new(member, copies_of(member)));
            let hash = packed.clone().fold(hasher.hash_one(!own), |sum, member| {
                sum.wrapping_add(hasher.hash_one(member.0))
            }) as u32;
            let widened = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
            let is_same = |&known: &State| {
                let known = &states[known as usize];
                let theirs = &members[known.span[0] as usize..known.span[1] as usize];
                (known.hash, known.own, theirs.len()) == (hash, own, listed.len())
                    && theirs
                        .iter()
                        .map(|member| member.unpack())
                        .all(|(member, held)| copies_of(member) == held)
            };
            if let Some(&known) = index.find(widened(hash), is_same) {
                state = known;
            } else {
                // A state's own record, transitions and index entry take about 24 words.
                if members.len() + 24 * states.len() > BUDGET {
                    return None;
                }
                state = states.len() as State;
                let from = members.len() as u32;
                members.extend(packed);
                states.push(Subset { own, span: [from, members.len() as u32], hash, origin });
                index.insert_unique(widened(hash), state, |&known| {
                    widened(states[known as usize].hash)
                });
            }
        }
        for &member in listed {
            copies[member as usize] = 0;
        }
        Some(state)
    }
}
