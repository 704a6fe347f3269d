//! Reading the inputs of the chosen days, and making a question of each part.

use advent_automata::Options;
use anyhow::{Result, anyhow};

use crate::{
    answers::Answers,
    model::{
        Automaton, Day, Expectation, Input, InputFile, InputName, LineEnds, Notice, Puzzle,
        Question, Status, Variation,
    },
    project::{
        self, Project,
        examples::{self, WrittenExample},
        inputs::Loaded,
    },
    system::paths::{exists, shown},
};

/// Which inputs the days are asked about.
pub enum Inputs {
    /// The input that the user has saved for each day. A day without any is passed over.
    SavedIfAny,
    /// The saved input of a day that was named, which must have one.
    Saved,
    /// The saved input, or if there is none, this file that the program reads, or else the sample.
    SavedOr(InputFile),
    File(InputFile),
    /// The worked examples. `part` is the part that was asked for.
    Examples {
        part: Option<u8>,
    },
}

#[derive(Default)]
pub struct Plan {
    pub questions: Vec<Question>,
    /// What the user should know about the inputs. A day whose input is bad has an error here, and
    /// the others go on.
    pub notices: Vec<Notice>,
}

struct Planner<'a> {
    project: &'a Project,
    variation: Variation,
    options: &'a Options<'a>,
    plan: Plan,
}

impl Plan {
    /// Makes a plan without reading `answers.toml`, so that its questions expect no recorded answers.
    pub fn unjudged(
        project: &Project,
        days: &[Day],
        inputs: &Inputs,
        variation: Variation,
        options: &Options,
    ) -> Result<Self> {
        let mut planner = Planner { project, variation, options, plan: Self::default() };
        match inputs {
            Inputs::Examples { part } => planner.add_examples(days, *part)?,
            _ => planner.add_inputs(days, inputs),
        }
        Ok(planner.plan)
    }

    /// Makes a plan whose questions know what `answers.toml` records. If `answers.toml` is damaged, that is
    /// an error in the plan, and the solvers still run.
    pub fn new(
        project: &Project,
        days: &[Day],
        inputs: &Inputs,
        variation: Variation,
        options: &Options,
    ) -> Result<Self> {
        let mut plan = Self::unjudged(project, days, inputs, variation, options)?;
        match project.store().load() {
            Ok(answers) => plan.look_up(&answers),
            Err(error) => plan.notices.push(Notice::error(&error)),
        }
        Ok(plan)
    }

    /// Returns the line ends of the user's input, which a program should find in generated inputs too.
    pub fn line_ends(&self) -> LineEnds {
        self.questions.first().map_or(LineEnds::CLEAN, |question| question.input.line_ends.clone())
    }

    pub fn status(&self) -> Status {
        let has_error = self.notices.iter().any(|notice| matches!(notice, Notice::Error(_)));
        if has_error { Status::NotDone } else { Status::Fine }
    }

    fn look_up(&mut self, answers: &Answers) {
        let is_one_input = |a: &Question, b: &Question| a.puzzle == b.puzzle && a.input == b.input;
        for questions in self.questions.chunk_by_mut(is_one_input) {
            let Question { puzzle, input, .. } = &questions[0];
            if input.variation != Variation::NONE || !answers.has_any_for(puzzle.stored_name) {
                continue;
            }
            let digest = puzzle.digest(input);
            for question in questions {
                if let Expectation::Recorded(record) = &mut question.expectation {
                    *record = answers.record(&question.puzzle.key(question.part, &digest));
                }
            }
        }
    }
}

/// Returns the questions for those examples of a day that its solvers can take. There may be none.
pub fn examples_to_try(project: &Project, day: &Day) -> Result<Vec<Question>> {
    let planner = Planner {
        project,
        variation: Variation::NONE,
        options: &Options::new(),
        plan: Plan::default(),
    };
    let mut questions = planner.examples_of(day, &examples::in_folder(&project.folder)?, None)?;
    questions.retain(|question| {
        question.solvers[0].takes_a_variation() || question.input.variation == Variation::NONE
    });
    Ok(questions)
}

impl Planner<'_> {
    fn add_inputs(&mut self, days: &[Day], inputs: &Inputs) {
        for day in days {
            match self.input_of(&day.puzzle, inputs) {
                Ok(Some(input)) => {
                    self.plan.questions.extend(questions(day, input, self.variation));
                }
                Ok(None) => {}
                Err(error) => self.plan.notices.push(Notice::error(&error)),
            }
        }
        if self.plan.questions.is_empty() && self.plan.status() == Status::Fine {
            let error = anyhow!("no day has an input, so nothing was run");
            self.plan.notices.push(Notice::error(&error));
        }
    }

    fn input_of(&mut self, puzzle: &Puzzle, inputs: &Inputs) -> Result<Option<Input>> {
        let mut loaded = match inputs {
            Inputs::File(file) => Loaded::of_file(puzzle, file, self.options)?,
            Inputs::SavedIfAny => match Loaded::saved(self.project, puzzle, self.options)? {
                Ok(loaded) => loaded,
                Err(missing) => {
                    self.plan.notices.push(Notice::Note(missing));
                    return Ok(None);
                }
            },
            Inputs::SavedOr(own_file) if !exists(&self.project.input_file(puzzle)) => {
                Loaded::of_file(puzzle, own_file, self.options).or_else(|cause| {
                    self.plan.notices.push(Notice::Warning(format!(
                        "the file that --reads names is not used as the input: {cause:#}"
                    )));
                    Loaded::required(self.project, puzzle, None, self.options)
                })?
            }
            _ => Loaded::required(self.project, puzzle, None, self.options)?,
        };
        // An odd size is no news to a user who has changed the question.
        if self.variation != Variation::NONE {
            loaded.notices.retain(|notice| !matches!(notice, Notice::OddSize { .. }));
        }
        self.plan.notices.extend(loaded.notices);
        Ok(Some(loaded.input))
    }

    fn add_examples(&mut self, days: &[Day], part: Option<u8>) -> Result<()> {
        let written = examples::in_folder(&self.project.folder)?;
        let mut without_examples = Vec::new();
        for day in days {
            match self.examples_of(day, &written, part) {
                Ok(questions) if questions.is_empty() => without_examples.push(day.puzzle.name()),
                Ok(questions) => self.plan.questions.extend(questions),
                Err(error) => self.plan.notices.push(Notice::error(&error)),
            }
        }
        if !without_examples.is_empty() {
            let error = anyhow!(
                "there are no worked examples{} for {}\nhelp: add them to {}",
                part.map(|part| format!(" of part {part}")).unwrap_or_default(),
                without_examples.join(", "),
                shown(&self.project.folder.join(examples::FILE))
            );
            let is_all = self.plan.questions.is_empty();
            self.plan.notices.push(if is_all {
                Notice::error(&error)
            } else {
                Notice::Note(error.to_string())
            });
        }
        Ok(())
    }

    /// Returns the questions for a day's examples: first the built-in ones, and then those that the user
    /// has written.
    fn examples_of(
        &self,
        day: &Day,
        written: &[WrittenExample],
        part: Option<u8>,
    ) -> Result<Vec<Question>> {
        let puzzle = &day.puzzle;
        let options = self.options;
        let mut count = 0;
        let mut read = |bytes: &[u8], is_guessed: bool| {
            count += 1;
            let name = if is_guessed {
                InputName::GuessedExample(count)
            } else {
                InputName::Example(count)
            };
            let loaded = Loaded::new(puzzle, name, bytes.into(), options)?;
            anyhow::Ok(Input { is_sample: false, ..loaded.input })
        };
        let mut all = Vec::new();
        for example in puzzle.spec().into_iter().flat_map(|spec| spec.examples) {
            let asked = questions(
                day,
                read(example.drawings[0].as_bytes(), false)?,
                self.variation.or(Variation { steps: example.steps, dims: None }),
            );
            all.extend(asked.into_iter().filter(|question| question.part == example.part));
        }
        let written: Vec<&WrittenExample> =
            written.iter().filter(|example| example.is_filled_in_for(puzzle)).collect();
        let has_answer =
            |example: &WrittenExample, part: u8| example.answers[usize::from(part) - 1].is_some();
        // An example for one part may not suit the other. It is tried there only for want of any other.
        let lacks_examples = all.is_empty()
            && part.is_some_and(|part| !written.iter().any(|example| has_answer(example, part)));
        for example in written {
            let bytes = match &example.file {
                Some(path) => project::read(path)?,
                None => example.text.clone().into_bytes(),
            };
            let input = Input {
                is_the_users: true,
                env: example.env.clone(),
                ..read(&bytes, example.is_guessed)?
            };
            let mut asked = questions(day, input, self.variation);
            asked.retain(|question| {
                has_answer(example, question.part)
                    || example.answers == [None, None]
                    || lacks_examples
            });
            all.extend(asked.into_iter().filter_map(|question| as_written(question, example)));
        }
        Ok(all)
    }
}

/// Returns the question with any answer that the user has written for the example, or `None` if no solver
/// can take it.
fn as_written(mut question: Question, example: &WrittenExample) -> Option<Question> {
    if let Some(answer) = &example.answers[usize::from(question.part) - 1]
        && question.input.variation == Variation::NONE
    {
        let answer = question.puzzle.normalised(answer).unwrap_or_else(|_| answer.clone());
        question.expectation = Expectation::Published(answer);
    }
    // Our referee cannot know what the example's environment variables mean to a crate's solver.
    if !example.env.is_empty() {
        question.solvers.retain(|solver| !solver.is_a_guest);
    }
    (!question.solvers.is_empty()).then_some(question)
}

fn questions(day: &Day, mut input: Input, variation: Variation) -> Vec<Question> {
    // Steps that only repeat the puzzle's own change nothing.
    let usual_steps = day.puzzle.automaton().and_then(Automaton::steps);
    let steps = variation.steps.filter(|&steps| Some(steps) != usual_steps);
    input.variation = Variation { steps, ..variation };

    let mut questions = Question::for_each_part(day, input);
    for question in &mut questions {
        let published = day.puzzle.published(&question.input, question.part);
        if question.input.is_sample {
            question.expectation = Expectation::Sample;
        } else if let Some(answer) = published {
            question.expectation = Expectation::Published(answer.into());
        }
    }
    questions
}
