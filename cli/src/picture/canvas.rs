//! Pixels, colours and labels. Colours differ in lightness, so that nobody needs to tell hues apart.

/// A width and a height, in pixels or in cells.
#[derive(Clone, Copy)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

pub(super) type Colour = u8;

pub(super) const BACKGROUND: Colour = 0;
pub(super) const OFF: Colour = 1;
pub(super) const ON: Colour = 2;
const INK: Colour = 3;
const FIXED: [[u8; 3]; 4] = [[12, 14, 24], [27, 36, 62], [255, 205, 84], [205, 210, 224]];

/// The colours that the rest of the palette blends between: dark blue, grey and yellow.
const RAMP: [[u8; 3]; 3] = [[22, 44, 100], [128, 126, 122], [255, 234, 84]];
const SHADES: u8 = 124;

pub(super) fn palette() -> Vec<u8> {
    let blend = |shade: u8, channel: usize| {
        let half = u16::from(SHADES / 2);
        let far = u16::from(shade % (SHADES / 2));
        let [from, to] =
            [0, 1].map(|end| u16::from(RAMP[usize::from(shade / (SHADES / 2)) + end][channel]));
        u8::try_from((from * (half - far) + to * far) / half).unwrap_or(u8::MAX)
    };
    let ramp = (0..SHADES).map(|shade| std::array::from_fn(|channel| blend(shade, channel)));
    FIXED.into_iter().chain(ramp).flatten().collect()
}

/// Returns the colour for a fraction from 0 (dark blue) to 1 (yellow).
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is below `SHADES`")]
pub(super) fn shade(share: f64) -> Colour {
    INK + 1 + (share * f64::from(SHADES - 1)).round() as u8
}

pub struct Canvas {
    width: usize,
    pub(super) pixels: Vec<Colour>,
}

/// The room that one letter takes, in pixels. A label's letters are 3×5 dots of 2×2 pixels, a dot apart.
pub(super) const LETTER: Size = Size { width: 8, height: 10 };

impl Canvas {
    pub(super) fn new(Size { width, height }: Size) -> Self {
        Self { width, pixels: vec![BACKGROUND; width * height] }
    }

    pub(super) fn fill(&mut self, left: usize, top: usize, size: Size, colour: Colour) {
        for row in self.pixels.chunks_mut(self.width).skip(top).take(size.height) {
            row[left..left + size.width].fill(colour);
        }
    }

    /// Draws `cells` as squares of `scale` pixels, with lines between them if they are large.
    pub(super) fn cells(
        &mut self,
        left: usize,
        top: usize,
        cells: Size,
        scale: usize,
        colour: impl Fn(usize, usize) -> Colour,
    ) {
        let side = scale - usize::from(scale >= 6);
        for y in 0..cells.height {
            let start = (top + y * scale) * self.width + left;
            let row = start..start + cells.width * scale;
            for (x, pixels) in self.pixels[row.clone()].chunks_exact_mut(scale).enumerate() {
                pixels[..side].fill(colour(y, x));
            }
            for line in 1..side {
                self.pixels.copy_within(row.clone(), start + line * self.width);
            }
        }
    }

    pub(super) fn label(&mut self, left: usize, top: usize, text: &str) {
        for (i, letter) in text.chars().enumerate() {
            let dots = glyph(letter);
            for (y, x) in
                itertools::iproduct!(0..5, 0..3).filter(|(y, x)| dots >> (14 - 3 * y - x) & 1 == 1)
            {
                self.fill(
                    left + i * LETTER.width + 2 * x,
                    top + 2 * y,
                    Size { width: 2, height: 2 },
                    INK,
                );
            }
        }
    }
}

/// Returns a letter's 3×5 dots as bits. Each octal digit is one row of dots, from the top.
fn glyph(letter: char) -> u16 {
    const DIGITS: [u16; 10] =
        [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
    match letter {
        '-' => 0o00700,
        '=' => 0o07070,
        '%' => 0o51245,
        'z' => 0o71247,
        'w' => 0o55775,
        _ => letter.to_digit(10).map_or(0, |digit| DIGITS[digit as usize]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_larger_share_is_lighter() {
        let palette = palette();
        let lightness = |share| {
            let [red, green, blue] =
                palette.as_chunks::<3>().0[usize::from(shade(share))].map(u32::from);
            2 * red + 7 * green + blue
        };
        assert!((0..=20).map(|step| lightness(f64::from(step) / 20.0)).is_sorted_by(|a, b| a < b));
    }
}
