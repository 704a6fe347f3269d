//! Each puzzle's picture. Its size is known before any solving, so that one that is too large is refused first.

use advent_automata::{Grid, LimitError, cubes::Slices, nebula::GasMap};
use harness::past_the_limit;

use super::{
    canvas::{Canvas, LETTER, OFF, ON, Size, shade},
    file::MAX_SIDE,
};

const GAP: usize = 8;

/// Returns the pixels per cell that bring the longer side near `target` pixels.
fn scale(cells: Size, target: usize) -> usize {
    (target / cells.width.max(cells.height)).clamp(1, 24)
}

fn cells_of(grid: &Grid, extra: usize) -> Size {
    Size { width: grid.width() + extra, height: grid.height() + extra }
}

pub struct Lights {
    pub size: Size,
    scale: usize,
}

impl Lights {
    pub fn new(start: &Grid) -> Self {
        let scale = scale(cells_of(start, 0), 600);
        Self { size: Size { width: start.width() * scale, height: start.height() * scale }, scale }
    }

    pub fn draw(&self, lights: &Grid) -> Canvas {
        let mut canvas = Canvas::new(self.size);
        canvas.cells(0, 0, cells_of(lights, 0), self.scale, |y, x| {
            if lights.get(y, x) { ON } else { OFF }
        });
        canvas
    }
}

/// The picture of the cubes: a table of slices, with z across and w down. Every step is drawn in the layout
/// that the last step needs.
pub struct Space {
    pub size: Size,
    margin: u16,
    has_w: bool,
    cells: Size,
    scale: usize,
    /// The distance in pixels from one slice to the next. `labels` is the room for labels before the first.
    pitch: Size,
    labels: Size,
}

impl Space {
    pub fn new(start: &Grid, dims: u64, steps: u64) -> Result<Self, LimitError> {
        let limit = format_args!("a side has at most {MAX_SIDE} pixels");
        let margin = u16::try_from(steps)
            .map_err(|_| past_the_limit(format_args!("a picture of {steps} steps"), limit))?;
        let has_w = dims > 3;
        let across = 2 * usize::from(margin) + 1;
        let down = if has_w { across } else { 1 };
        let cells = cells_of(start, across - 1);
        let scale = scale(
            Size {
                width: cells.width.saturating_mul(across),
                height: cells.height.saturating_mul(down),
            },
            1400,
        );
        let label = format!("z=-{margin}").len() * LETTER.width;
        let pitch = Size {
            width: label.max(cells.width * scale) + GAP,
            height: LETTER.height.max(cells.height * scale) + GAP,
        };
        let labels = Size {
            width: if has_w { label + 2 * GAP } else { GAP },
            height: LETTER.height + 2 * GAP,
        };
        let width = pitch.width.saturating_mul(across).saturating_add(labels.width);
        let height = pitch.height.saturating_mul(down).saturating_add(labels.height);
        Ok(Self { size: Size { width, height }, margin, has_w, cells, scale, pitch, labels })
    }

    pub fn draw(&self, slices: &Slices) -> Canvas {
        let mut canvas = Canvas::new(self.size);
        let reach = i64::from(self.margin);
        let inset = usize::from(self.margin) - slices.margin();
        for (row, w) in (if self.has_w { -reach..=reach } else { 0..=0 }).enumerate() {
            let top = self.labels.height + row * self.pitch.height;
            if self.has_w {
                canvas.label(GAP, top, &format!("w={w}"));
            }
            for (column, z) in (-reach..=reach).enumerate() {
                let left = self.labels.width + column * self.pitch.width;
                canvas.label(left, GAP, &format!("z={z}"));
                let slice = slices.get(&[z, w][..=usize::from(self.has_w)]);
                let is_active = |y: usize, x: usize| {
                    slice.is_some_and(|slice| y.min(x) >= inset && slice.get(y - inset, x - inset))
                };
                canvas.cells(left, top, self.cells, self.scale, |y, x| {
                    if is_active(y, x) { ON } else { OFF }
                });
            }
        }
        canvas
    }
}

/// The picture of the nebula. Each cell's colour shows the fraction of previous states that have gas there,
/// and a key to the colours is below.
pub struct HeatMap {
    pub size: Size,
    cells: Size,
    scale: usize,
}

impl HeatMap {
    const KEY: u8 = 120;
    const KEY_LEFT: usize = GAP + 3 * LETTER.width;
    const KEY_RIGHT: usize = Self::KEY_LEFT + Self::KEY as usize + LETTER.width;

    pub fn new(scan: &Grid) -> Self {
        let cells = cells_of(scan, 1);
        let scale = scale(cells, 1100);
        let width = (cells.width * scale + 2 * GAP).max(Self::KEY_RIGHT + 4 * LETTER.width + GAP);
        Self {
            size: Size { width, height: cells.height * scale + LETTER.height + 3 * GAP },
            cells,
            scale,
        }
    }

    pub fn draw(&self, map: &GasMap) -> Canvas {
        let mut canvas = Canvas::new(self.size);
        canvas.cells(GAP, GAP, self.cells, self.scale, |y, x| shade(map.share(&map.rows()[y][x])));
        let top = self.size.height - LETTER.height - GAP;
        canvas.label(GAP, top, "0%");
        for x in 0..=Self::KEY {
            let colour = shade(f64::from(x) / f64::from(Self::KEY));
            canvas.fill(Self::KEY_LEFT + usize::from(x), top, Size { width: 1, ..LETTER }, colour);
        }
        canvas.label(Self::KEY_RIGHT, top, "100%");
        canvas
    }
}
