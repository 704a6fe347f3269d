//! The reporter, which receives a command's events and decides where and when to print them.

use std::{
    io::{self, Write},
    mem,
    time::{Duration, Instant},
};

use advent_automata::{SimdLevel, cubes::Formula};
use anyhow::{Error, Result};
use console::Term;

use super::{
    bar::Bar,
    failure::Remarks,
    json::Json,
    markdown, prose,
    row::{Layout, ResultRow},
    status,
    table::Table,
    terminal,
};
use crate::model::{
    Attempt, Event, Listener, Notice, Objection, Position, Puzzle, Question, Trial, Work,
};
use crate::site::MAY_HAVE_ARRIVED;
use crate::system::{
    interrupt::{self, Hook},
    token,
};

/// How long the first rows are held back for those that follow, so that a quick run's columns fit exactly.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy)]
pub enum Format {
    Table,
    Json(SimdLevel),
    Markdown,
}

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Reporter {
    bar: Bar,
    remarks: Remarks,
    /// The list of answers that is being collected. Only the commands that list answers have one.
    listing: Option<Listing>,
    /// Whether a paragraph needs an empty line before it.
    has_printed: bool,
    has_told_of_carriage_returns: bool,
    /// Whether standard output is kept for one document, such as JSON, so that messages go to standard error.
    is_output_reserved: bool,
    /// Whether a table must come whole at the end, below all that the solvers print.
    is_playing: bool,
    /// The first failure to write to standard output.
    write_error: Option<Error>,
    /// While an answer is being sent, the hook that warns on an interrupt that the answer may have arrived.
    sending: Option<Hook>,
}

struct Listing {
    layout: Layout,
    renderer: Renderer,
    rows: Vec<ResultRow>,
    start: Instant,
}

enum Renderer {
    Table(Table),
    Json(Json),
    Markdown,
}

impl Reporter {
    /// Starts a listing, in which each answer from now on becomes a row. A table makes its columns wide
    /// enough for the rows that `questions` will give.
    pub fn begin_listing(&mut self, layout: Layout, format: Format, questions: &[Question]) {
        let renderer = match format {
            Format::Table => Renderer::Table(Table::new(layout, questions)),
            Format::Json(simd) => Renderer::Json(Json::new(simd)),
            Format::Markdown => Renderer::Markdown,
        };
        self.listing = Some(Listing { layout, renderer, rows: Vec::new(), start: Instant::now() });
    }

    /// Prints the rows of a table that are not printed yet. Call it once no more rows will come.
    pub fn end_of_rows(&mut self) {
        self.show_table(false);
    }

    /// Adds the names of known mistakes to a solver's row, for JSON.
    pub fn name_mistakes(&mut self, question: &Question, solver: &str, names: &[&'static str]) {
        let rows = self.listing.iter_mut().flat_map(|listing| &mut listing.rows);
        for row in rows.filter(|row| row.answers(question) && row.solver == solver) {
            row.mistakes.get_or_insert_with(|| names.into());
        }
    }

    /// Ends the listing, and prints what is left of it: the table's last rows and footer, the JSON or the
    /// Markdown.
    pub fn finish_listing(&mut self, formula: Option<&Formula>) {
        if let Some(Listing { renderer: Renderer::Table(table), .. }) = &mut self.listing
            && self.is_playing
        {
            table.start_again();
        }
        self.end_of_rows();
        let Some(Listing { renderer, rows, .. }) = self.listing.take() else { return };
        let text = match renderer {
            Renderer::Table(table) => table.footer(&rows, formula),
            Renderer::Json(json) => json.finish(&rows, formula),
            Renderer::Markdown => markdown::table(&rows),
        };
        self.print(|out| out.write_all(text.as_bytes()));
    }

    pub fn notices(&mut self, all: &[Notice]) {
        for notice in all {
            self.say(notice);
        }
    }

    /// Prints the `objections`, and asks the user whether to send the answer anyway. Returns `true` if there
    /// are none, and otherwise `false` if there is no terminal to ask on.
    pub fn may_send_despite(&mut self, objections: &[Objection]) -> bool {
        self.warn_of(objections);
        objections.is_empty() || (terminal::can_ask() && terminal::ask("Send the answer anyway?"))
    }

    pub fn warn_of(&mut self, objections: &[Objection]) {
        for objection in objections {
            self.say(&Notice::Warning(objection.to_string()));
        }
    }

    /// Keeps standard output for one document. From now on, messages about results go to standard error.
    pub fn reserve_output(&mut self) {
        self.is_output_reserved = true;
    }

    pub fn puzzle_text(&mut self, markdown: &str) {
        let markdown = token::redact(markdown.trim_end());
        match terminal::columns_of(&Term::stdout()) {
            Some(columns) => {
                self.print(|out| writeln!(out, "{}", prose::rendered(&markdown, columns)));
            }
            None => self.print_lines(&markdown),
        }
    }

    /// Prints the heading of a pass of `play`. It also forgets the earlier remarks, so that each pass prints
    /// its own even if they are the same.
    pub fn begin_pass(&mut self, puzzle: &Puzzle, open_part: Option<u8>) {
        self.bar.hide();
        self.remarks = Remarks::default();
        self.is_playing = true;
        let style = terminal::FAINT;
        terminal::aside(&format!("\n{style}{}{style:#}", status::heading(puzzle, open_part)));
    }

    /// Shows the status line of `play`, which stays on the screen until anything else is printed.
    pub fn status(&mut self, position: &Position) {
        // A solver that was stopped may have left the cursor hidden.
        let _ = Term::stderr().show_cursor();
        self.bar.draw(&status::line(position, Bar::columns()));
    }

    pub fn end_status(&mut self) {
        self.bar.hide();
    }

    pub fn error(&mut self, error: &Error) {
        self.say(&Notice::error(error));
    }

    /// Fails if anything could not be printed.
    pub fn take_write_error(&mut self) -> Result<()> {
        self.write_error.take().map_or(Ok(()), Err)
    }

    /// Calls `write` on standard output, and keeps any error for `take_write_error`. The caller must pass any
    /// text of the user's through `printable`.
    pub fn print(&mut self, mut write: impl FnMut(&mut dyn Write) -> io::Result<()>) {
        self.bar.hide();
        if let Err(error) = terminal::output(&mut write) {
            self.write_error.get_or_insert(error);
        }
    }

    pub(super) fn print_lines(&mut self, text: &str) {
        self.print(|out| writeln!(out, "{}", terminal::printable_lines(text)));
    }

    fn print_prose(&mut self, text: &str) {
        let text = terminal::fitted(&terminal::printable_lines(text), &Term::stdout());
        self.print(|out| writeln!(out, "{text}"));
    }

    fn say(&mut self, notice: &Notice) {
        self.bar.hide();
        match notice {
            Notice::Result(text) if !self.is_output_reserved => self.print_prose(text),
            Notice::Result(text) | Notice::Note(text) => terminal::note(text),
            Notice::Paragraph(text) => self.paragraph(text),
            Notice::Warning(text) => terminal::warning(text),
            Notice::Error(text) => terminal::error(text),
            Notice::OddSize { input, size } => {
                terminal::note(&format!("{} is {size}", input.title()));
            }
            Notice::CarriageReturns(input) => {
                if !mem::replace(&mut self.has_told_of_carriage_returns, true) {
                    let input = input.title();
                    terminal::note(&format!(
                        "{input} has carriage returns, and a generator gets them too"
                    ));
                }
            }
        }
    }

    /// Prints a paragraph, with an empty line between it and earlier output. If standard output has JSON, the
    /// paragraph goes to standard error.
    fn paragraph(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        if matches!(self.listing, Some(Listing { renderer: Renderer::Json(_), .. })) {
            self.bar.hide();
            terminal::note(text);
        } else {
            let gap = if mem::replace(&mut self.has_printed, true) { "\n" } else { "" };
            self.print_prose(&format!("{gap}{text}"));
        }
    }

    fn remark_on(&mut self, attempt: Attempt) {
        let layout = self.listing.as_ref().map(|listing| listing.layout);
        for message in self.remarks.on(attempt, layout) {
            self.say(&message);
        }
    }

    fn list(&mut self, attempt: Attempt) {
        if let Some(listing) = &mut self.listing {
            listing.rows.extend(ResultRow::new(attempt, listing.layout));
        }
    }

    /// Reports the trials of a random input. A table lists them only if an answer is wrong, since rows for
    /// every random input would bury that one. JSON has them all.
    fn hunted(&mut self, trials: &[Trial]) {
        let matters = trials.iter().any(Trial::has_wrong_answer);
        for attempt in trials.iter().flat_map(Trial::attempts) {
            self.remark_on(attempt);
            if matters {
                self.list(attempt);
            } else if let Some(Listing { renderer: Renderer::Json(json), layout, .. }) =
                &mut self.listing
                && let Some(row) = ResultRow::new(attempt, *layout).filter(ResultRow::has_answer)
                && let Some(text) = json.stream(&row)
            {
                self.print(|out| out.write_all(text.as_bytes()));
            }
        }
    }

    fn show_table(&mut self, more_may_come: bool) {
        let Some(Listing { renderer: Renderer::Table(table), rows, .. }) = &mut self.listing else {
            return;
        };
        let lines = table.new_lines(rows, more_may_come);
        if !lines.is_empty() {
            self.has_printed = true;
            self.print(|out| out.write_all(lines.as_bytes()));
        }
    }
}

impl Listener for Reporter {
    fn hear(&mut self, event: Event) {
        match event {
            Event::Started(work) => {
                // The rows so far must not land in the middle of what the solver prints.
                if matches!(work, Work::LendingTerminal) && !self.is_playing {
                    self.show_table(true);
                }
                if matches!(work, Work::Sending) {
                    let warn = || terminal::warning(MAY_HAVE_ARRIVED);
                    self.sending = Some(interrupt::hold().add_for_exit(warn));
                }
                self.bar.start(work);
            }
            Event::Progress(share) => {
                if self.listing.as_ref().is_some_and(|listing| listing.start.elapsed() > PATIENCE) {
                    self.show_table(true);
                }
                self.bar.advance(share);
            }
            Event::Finished => {
                // If a signal has cut the request short, the hook stays, so that its warning is still printed.
                self.sending.take_if(|_| !interrupt::is_pending());
                self.bar.finish();
            }
            Event::Printed(line) => {
                self.bar.hide();
                terminal::pass_on(line);
            }
            Event::Attempted(attempt) => {
                self.remark_on(attempt);
                self.list(attempt);
            }
            Event::Hunted(trials) => self.hunted(trials),
            Event::Notice(notice) => self.say(&notice),
        }
    }
}
