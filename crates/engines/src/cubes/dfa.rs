//! A deterministic automaton over distances, whose only cycles are loops on one state.

use hashbrown::HashMap;

pub(super) type State = u32;

/// The state that accepts nothing. Every automaton has it.
pub(super) const DEAD: State = 0;

pub(super) struct Dfa {
    letters: usize,
    accepts: Vec<bool>,
    /// The transitions, as one row of `letters` entries for each state.
    next: Vec<State>,
}

impl Dfa {
    pub fn new(letters: usize) -> Self {
        Self { letters, accepts: vec![false], next: vec![DEAD; letters] }
    }

    /// Returns the automaton before the first step, and the state of an active cell: it accepts `0*`.
    pub fn of_the_start() -> (Self, State) {
        let mut dfa = Self::new(1);
        let all_zeros = dfa.push(true, &[1]);
        (dfa, all_zeros)
    }

    #[expect(clippy::cast_possible_truncation, reason = "the budget keeps states below 2^28")]
    pub fn push(&mut self, accepts: bool, row: &[State]) -> State {
        self.accepts.push(accepts);
        self.next.extend_from_slice(row);
        self.len() as State - 1
    }

    pub fn len(&self) -> usize {
        self.accepts.len()
    }

    pub fn letters(&self) -> usize {
        self.letters
    }

    #[inline]
    pub fn accepts(&self, state: State) -> bool {
        self.accepts[state as usize]
    }

    #[inline]
    pub fn row(&self, state: State) -> &[State] {
        &self.next[state as usize * self.letters..][..self.letters]
    }

    /// Returns the state that `letter` leads to. Nothing is active at a distance past the last letter.
    #[inline]
    pub fn next(&self, state: State, letter: usize) -> State {
        if letter < self.letters { self.next[state as usize * self.letters + letter] } else { DEAD }
    }

    /// Returns the smallest automaton for the same languages, and each state's name in it. There, a state
    /// leads only to itself and to earlier ones.
    pub fn minimised(&self) -> (Self, Vec<State>) {
        let mut merger = Merger {
            from: self,
            to: Self::new(self.letters),
            names: vec![UNNAMED; self.len()],
            known: HashMap::new(),
        };
        merger.names[DEAD as usize] = DEAD;
        for state in (0..).take(self.len()) {
            merger.name(state);
        }
        (merger.to, merger.names)
    }
}

const UNNAMED: State = State::MAX;
const ITSELF: State = State::MAX - 1;

/// The behaviour of a state: whether it accepts, and where it leads, with its loops written as `ITSELF`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Signature(bool, [State; MAX_LETTERS]);

pub(super) const MAX_LETTERS: usize = 11;

impl Signature {
    fn new(accepts: bool, mut next: impl FnMut(usize) -> State, letters: usize) -> Self {
        Self(
            accepts,
            std::array::from_fn(|letter| if letter < letters { next(letter) } else { DEAD }),
        )
    }
}

struct Merger<'a> {
    from: &'a Dfa,
    to: Dfa,
    names: Vec<State>,
    known: HashMap<Signature, State>,
}

impl Merger<'_> {
    /// Returns the name of `state` in the minimised automaton, after naming the states that it leads to.
    /// The only cycles are loops on one state, so one pass from the bottom up is enough.
    fn name(&mut self, state: State) -> State {
        if self.names[state as usize] != UNNAMED {
            return self.names[state as usize];
        }
        let (from, letters) = (self.from, self.from.letters);
        let (accepts, row) = (from.accepts(state), from.row(state));
        let signature = Signature::new(
            accepts,
            |letter| if row[letter] == state { ITSELF } else { self.name(row[letter]) },
            letters,
        );
        let row_of = |name: State| {
            signature.1[..letters].iter().map(move |&next| if next == ITSELF { name } else { next })
        };
        // A state may be the same as one that it leads to, which can only be the latest of them.
        let latest = row_of(DEAD).max().unwrap_or(DEAD);
        let name = if self.to.accepts(latest) == accepts
            && row_of(latest).eq(self.to.row(latest).iter().copied())
        {
            latest
        } else {
            *self.known.entry(signature).or_insert_with(|| {
                let name = self.to.push(accepts, &[]);
                self.to.next.extend(row_of(name));
                name
            })
        };
        self.names[state as usize] = name;
        name
    }
}
