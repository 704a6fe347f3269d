//! Searching for the wrong solver that behaves as the suspect does.
//!
//! Of some hundred mistakes, a few give the suspect's answer, mostly by chance. So the suspect is asked
//! about the fresh input on which those differ most, and the ones that have predicted wrongly are dropped.
//! This goes on until no input tells the rest apart, and chance cannot explain their predictions.

use std::{cmp::Reverse, collections::HashMap, mem};

use advent_automata::Grid;
use fastrand::Rng;
use itertools::Itertools;

use super::retester::Retester;
use crate::{
    finder::{
        finding::Naming,
        inputs::grids::{grid_of, rows_of, still_lifes, tabulate},
        mistakes::{Catalogue, Mistake, NamedMistake},
    },
    model::Automaton,
    system::interrupt,
};

/// The most fresh inputs on which one search runs the suspect. The run that later tries the shrunk input is
/// not counted, and nor are any other runs for shrinking.
const MOST_RUNS: usize = 7;
/// The evidence, in bits, that a mistake's correct predictions must add up to before we name it. A false name
/// then has about one chance in 2^15 for each of the few mistakes that have matched the first answer.
const BITS_NEEDED: u32 = 15;
/// The most evidence, in bits, that one input can give. A count of some hundred cells is met by chance less
/// than once in 2^6 times.
const MOST_BITS_PER_INPUT: u32 = 6;
const FRESH_INPUTS: u32 = 60;
/// The most answers that are worked out to choose one input.
const MOST_PREDICTIONS: usize = 400;

/// What the search has come to, and the mistake that it has proven, if any.
pub struct SearchResult<'a> {
    pub naming: Naming,
    pub mistake: Option<&'a Mistake>,
}

struct Search<'a> {
    catalogue: &'a Catalogue,
    /// The positions of the mistakes that have given all the suspect's answers.
    candidates: Vec<usize>,
    fresh: Vec<Grid>,
    /// The answers worked out so far. The key is the position of a fresh input, and that of a mistake or
    /// `None` for the right solver.
    answers: HashMap<(usize, Option<usize>), usize>,
    asked: Vec<usize>,
    /// The suspect's answers so far.
    seen: Vec<usize>,
    bits: u32,
}

/// How much an input would tell. The fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    different_predictions: usize,
    worth: u32,
    earliness: Reverse<usize>,
}

/// Searches the catalogue for the mistake that predicts the suspect's answers. `answer` is the suspect's
/// answer on the dispute's input.
pub fn search<'a>(
    retester: &mut Retester,
    automaton: Automaton,
    catalogue: &'a Catalogue,
    answer: &str,
) -> SearchResult<'a> {
    let rows = retester.dispute.question.input.rows();
    let start = grid_of(rows);
    // If the suspect's answer is the right one, it is the trusted solver that is wrong.
    let wrong_count = answer.parse().ok().filter(|&count| count != catalogue.right.answer(&start));
    let Some(wrong_count) = wrong_count else {
        return SearchResult { naming: Naming::NothingFits, mistake: None };
    };
    let mut search = Search {
        catalogue,
        candidates: Vec::new(),
        fresh: Vec::new(),
        answers: HashMap::new(),
        asked: Vec::new(),
        seen: vec![wrong_count],
        bits: 0,
    };
    for (position, mistake) in catalogue.mistakes.iter().enumerate() {
        if interrupt::is_pending() {
            return search.interrupted();
        }
        retester.report_progress(position, 2 * catalogue.mistakes.len());
        if mistake.answer(&start) == wrong_count {
            search.candidates.push(position);
        }
    }

    if !search.candidates.is_empty() {
        search.fresh = fresh_inputs(automaton, rows);
    }
    while search.asked.len() < MOST_RUNS
        && let Some(input) = search.most_telling_input()
    {
        retester.report_progress(MOST_RUNS + search.asked.len(), 2 * MOST_RUNS);
        let Ok(outcome) =
            retester.suspects_outcome(&rows_of(automaton.spec(), &search.fresh[input]))
        else {
            return search.interrupted();
        };
        search.asked.push(input);
        // A crash on one input says nothing about the others.
        if let Ok(answer) = outcome {
            search.learn(input, answer.text.parse().ok());
        }
    }
    search.conclude()
}

impl<'a> Search<'a> {
    fn answer(&mut self, input: usize, mistake: Option<usize>) -> usize {
        let solver =
            mistake.map_or(&self.catalogue.right, |position| &self.catalogue.mistakes[position]);
        *self.answers.entry((input, mistake)).or_insert_with(|| solver.answer(&self.fresh[input]))
    }

    fn predictions(&mut self, input: usize) -> Vec<usize> {
        self.candidates
            .clone()
            .into_iter()
            .map(|mistake| self.answer(input, Some(mistake)))
            .collect()
    }

    /// Returns the evidence, in bits, that we would gain if the suspect answered `prediction`. An answer is
    /// worth little or nothing if it is right, small, close to the right one or given before, since a solver
    /// with another mistake could easily give it too.
    fn worth(&mut self, input: usize, prediction: usize) -> u32 {
        let error = prediction.abs_diff(self.answer(input, None));
        if error == 0 || self.seen.contains(&prediction) {
            return 0;
        }
        error.saturating_mul(4).min(prediction.saturating_add(1)).ilog2().min(MOST_BITS_PER_INPUT)
    }

    /// Returns the input that best tells the candidates apart, or else the one that adds most to the evidence.
    /// Of equal ones the first is taken, so that both parts tend to need the same runs.
    fn most_telling_input(&mut self) -> Option<usize> {
        let count = self.candidates.len();
        let unasked = (0..self.fresh.len()).filter(|input| !self.asked.contains(input));
        let inputs = unasked.take(MOST_PREDICTIONS.checked_div(count)?.max(3)).collect_vec();
        let mut merits = Vec::new();
        for input in inputs {
            let predictions = self.predictions(input);
            let different_predictions = predictions.iter().unique().count();
            let worth = if self.bits < BITS_NEEDED { self.worth(input, predictions[0]) } else { 0 };
            merits.push(Merit { different_predictions, worth, earliness: Reverse(input) });
            let cannot_be_bettered = different_predictions == count
                && (worth == MOST_BITS_PER_INPUT || self.bits >= BITS_NEEDED);
            if cannot_be_bettered || interrupt::is_pending() {
                break;
            }
        }
        let best = merits.into_iter().max()?;
        let Reverse(input) = best.earliness;
        (best.different_predictions > 1 || best.worth > 0).then_some(input)
    }

    fn learn(&mut self, input: usize, answer: Option<usize>) {
        let mut candidates = mem::take(&mut self.candidates);
        candidates.retain(|&mistake| Some(self.answer(input, Some(mistake))) == answer);
        self.candidates = candidates;
        if let Some(answer) = answer {
            self.bits += self.worth(input, answer);
            self.seen.push(answer);
        }
    }

    fn mistakes(&self) -> impl Iterator<Item = &'a Mistake> {
        self.candidates.iter().map(|&position| &self.catalogue.mistakes[position])
    }

    fn interrupted(&self) -> SearchResult<'a> {
        let names = self.mistakes().flat_map(|mistake| &mistake.words).map(|words| words.name);
        SearchResult { naming: Naming::Interrupted(names.unique().collect()), mistake: None }
    }

    /// Names the simplest of the mistakes that are left, if there is enough evidence. The others become its
    /// `twins`, which no input has told from it.
    fn conclude(mut self) -> SearchResult<'a> {
        let nothing = SearchResult { naming: Naming::NothingFits, mistake: None };
        let Some(simplest) = self.mistakes().next().filter(|_| self.bits >= BITS_NEEDED) else {
            return nothing;
        };
        // If the runs are used up, those that are left may still differ.
        let has_rival =
            self.mistakes().any(|mistake| mistake.words[0].name != simplest.words[0].name);
        if has_rival && self.most_telling_input().is_some() {
            return nothing;
        }
        let mut mistakes: Vec<NamedMistake> = simplest.words.clone();
        let faults = self.mistakes().map(|mistake| mistake.words[0].fault.clone());
        mistakes[0].twins = faults.unique().skip(1).collect();
        SearchResult {
            naming: Naming::Proven { mistakes, inputs: self.seen.len() - 1 },
            mistake: Some(simplest),
        }
    }
}

/// Makes grids of the size of `rows`. Most are like the site's inputs, but some mistakes show only in others.
fn fresh_inputs(automaton: Automaton, rows: &str) -> Vec<Grid> {
    let start = grid_of(rows);
    let mut inputs = Vec::new();
    for number in 1..=FRESH_INPUTS {
        let mut random = Rng::with_seed(number.into());
        let mut with_density = |percent: u8| {
            tabulate(start.height(), start.width(), |_row, _column| random.u8(..100) < percent)
        };
        inputs.push(match number % 10 {
            _ if number == 10 => still_lifes(start.height(), start.width()),
            0 | 9 => with_density(15),
            7 | 8 => with_density(30),
            5 | 6 => with_density(50),
            _ => grid_of(&automaton.rows_like(rows, number)),
        });
    }
    inputs.retain(|input| *input != start);
    inputs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        exec::Scripted,
        finder::{diagnose::Budget, finding::Dispute},
        model::{
            Trial,
            fixtures::{answer, puzzle, question},
        },
    };

    fn automaton(name: &str) -> Automaton {
        puzzle(name).automaton().unwrap()
    }

    /// Small enough for an unoptimised build, and large enough for counts that mean something.
    fn start_and_catalogue(name: &str, part: u8, seed: u64) -> (String, Catalogue) {
        let mut random = Rng::with_seed(seed);
        let side = if name == "lights" { 32 } else { 8 };
        let rows = tabulate(side, side, |_, _| random.bool()).to_string();
        let steps = if name == "lights" { 12 } else { 6 };
        (rows, automaton(name).mistakes(part, steps).unwrap())
    }

    /// Returns what the search makes of a suspect, or `None` if the suspect is right on `rows`.
    fn naming(
        name: &str,
        part: u8,
        rows: &str,
        catalogue: &Catalogue,
        suspect: &dyn Fn(&Grid) -> usize,
    ) -> Option<Naming> {
        let says = |rows: &str| suspect(&grid_of(rows)).to_string();
        let right = catalogue.right.answer(&grid_of(rows)).to_string();
        let outcomes = vec![answer(&right), answer(&says(rows))];
        let trial = Trial { outcomes, ..Trial::of(&question(name, part, rows, &["fast", "mine"])) };
        let dispute = Dispute::all_in(&trial).pop()?;
        let mut executor = Scripted::new(|_, rows| answer(&says(rows)));
        let mut listener = ();
        let mut retester = Retester::new(&dispute, Budget::default(), &mut executor, &mut listener);
        let found = search(&mut retester, automaton(name), catalogue, &says(rows));
        assert!(executor.called.len() <= MOST_RUNS);
        Some(found.naming)
    }

    /// Draws a mistake of each name in turn, since a few names have most of the entries.
    fn drawn_mistakes_get_their_names_back(name: &str, part: u8, rounds: u64) {
        let mut disputed = 0;
        let mut unnamed = Vec::new();
        for seed in 0..rounds {
            let (rows, catalogue) = start_and_catalogue(name, part, seed);
            let mut random = Rng::with_seed(seed);
            let by_name =
                catalogue.mistakes.iter().into_group_map_by(|mistake| mistake.words[0].name);
            for (_, entries) in by_name.into_iter().sorted_by_key(|(name, _)| *name) {
                let drawn = random.choice(entries).unwrap();
                let Some(naming) =
                    naming(name, part, &rows, &catalogue, &|grid| drawn.answer(grid))
                else {
                    continue;
                };
                disputed += 1;
                let fault = &drawn.words[0].fault;
                let Naming::Proven { mistakes, .. } = naming else {
                    unnamed.push(fault.clone());
                    continue;
                };
                if mistakes[0].fault == *fault {
                    assert_eq!(mistakes.len(), drawn.words.len(), "{fault}");
                } else {
                    assert!(mistakes[0].twins.contains(fault), "{fault} is taken for {mistakes:?}");
                }
            }
        }
        // A mistake under which nearly all cells die has no answers that could prove it.
        assert!(
            disputed >= 8 * rounds && unnamed.len() as u64 * 12 <= disputed,
            "{disputed}: {unnamed:?}"
        );
    }

    #[test]
    #[ignore = "it is slow; .ci/run runs it"]
    fn drawn_mistakes_with_the_lights_get_their_names_back() {
        drawn_mistakes_get_their_names_back("lights", 1, 1);
        drawn_mistakes_get_their_names_back("lights", 2, 1);
    }

    #[test]
    #[ignore = "it is slow; .ci/run runs it"]
    fn drawn_mistakes_with_the_cubes_get_their_names_back() {
        drawn_mistakes_get_their_names_back("cubes", 1, 2);
        drawn_mistakes_get_their_names_back("cubes", 2, 1);
    }

    #[test]
    fn a_bug_outside_the_space_gets_no_name() {
        for (name, part, seed) in itertools::iproduct!(["lights", "cubes"], [1], 0..2) {
            let (rows, catalogue) = start_and_catalogue(name, part, seed);
            let start = grid_of(&rows);
            let right = |grid: &Grid| catalogue.right.answer(grid);
            let drawn = Rng::with_seed(seed).choice(&catalogue.mistakes).unwrap();
            let inverted =
                |grid: &Grid| tabulate(grid.height(), grid.width(), |y, x| !grid.get(y, x));
            let suspects: [&dyn Fn(&Grid) -> usize; 5] = [
                &|grid| if *grid == start { drawn.answer(grid) } else { usize::MAX },
                &|grid| right(grid) + 1,
                &|grid| right(&inverted(grid)),
                &|grid| if *grid == start { drawn.answer(grid) } else { right(grid) },
                &|grid| {
                    if *grid == start {
                        drawn.answer(grid)
                    } else {
                        drawn.answer(&inverted(grid)) + 1
                    }
                },
            ];
            for suspect in suspects {
                let naming = naming(name, part, &rows, &catalogue, suspect);
                assert!(matches!(naming, None | Some(Naming::NothingFits)), "{naming:?}");
            }
        }
    }

    #[test]
    fn the_right_solvers_agree_with_the_engines() {
        for (name, part, number) in itertools::iproduct!(["lights", "cubes"], [1, 2], 0..8) {
            let automaton = automaton(name);
            let mut random = Rng::with_seed(number);
            let grid = tabulate(random.usize(1..=8), random.usize(1..=8), |_, _| random.bool());
            let catalogue = automaton.mistakes(part, automaton.steps().unwrap()).unwrap();
            assert_eq!(
                Some(catalogue.right.answer(&grid).to_string()),
                automaton.solve(&grid, part)
            );
        }
    }

    #[test]
    fn every_mistake_copes_with_the_smallest_grids() {
        for (name, rows) in itertools::iproduct!(["lights", "cubes"], ["#\n", "###\n", "#\n#\n"]) {
            let (_, catalogue) = start_and_catalogue(name, 2, 0);
            let answers = catalogue.mistakes.iter().map(|mistake| mistake.answer(&grid_of(rows)));
            assert!(answers.unique().count() > 1);
        }
    }
}
