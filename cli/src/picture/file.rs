//! GIF and PNG files, written a frame at a time and put in place only when whole.

use std::{
    borrow::Cow,
    error::Error,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use advent_automata::{LimitError, Options};
use anyhow::{Result, anyhow, bail};
use harness::past_the_limit;

use super::canvas::{Canvas, Size, palette};
use crate::{
    model::{Listener, Work},
    system::{
        files::{Draft, cannot_write},
        paths::shown,
    },
};

pub(super) const MAX_SIDE: usize = 16_384;
const MAX_FRAMES: u64 = 10_001;
/// The most pixels that a GIF may have, over all its frames.
const MAX_PIXELS: u64 = 1 << 31;

/// The size, length and speed of an animation of the steps from 0 to `last_step`. A still picture shows
/// only the last step.
#[derive(Clone, Copy)]
pub struct Film {
    pub size: Size,
    pub last_step: u64,
    /// The time for each step, in hundredths of a second.
    pub delay: u16,
}

pub struct Picture {
    path: PathBuf,
    is_animated: bool,
    draft: Draft,
}

impl Picture {
    pub fn create(path: &Path) -> Result<Self> {
        let is_animated = match path.extension().map(std::ffi::OsStr::to_ascii_lowercase) {
            Some(extension) if extension == "gif" => true,
            Some(extension) if extension == "png" => false,
            _ => bail!(
                "{} has an unknown extension\nhelp: end the name in .gif or .png",
                shown(path)
            ),
        };
        Ok(Self { path: path.to_owned(), is_animated, draft: Draft::new(path)? })
    }

    /// Writes the file, calling `draw` in turn for each step that is shown.
    pub fn write(
        self,
        film: Film,
        options: Options,
        listener: &mut dyn Listener,
        mut draw: impl FnMut(u64, &Options) -> Result<Canvas, LimitError>,
    ) -> Result<()> {
        let mut out = BufWriter::new(self.draft.file.as_file());
        if self.is_animated {
            listener.during(Work::Drawing, |listener| {
                self.write_gif(&mut out, film, listener, &mut |step| draw(step, &options))
            })?;
        } else {
            let (width, height) = checked(film.size, 1)?;
            let canvas = listener
                .during_engine(Work::Drawing, options, |options| draw(film.last_step, options))?;
            write_png(&mut out, width, height, &canvas).map_err(|error| self.failure(&error))?;
        }
        out.flush().map_err(|error| self.failure(&error))?;
        drop(out);
        self.draft.commit()
    }

    fn write_gif(
        &self,
        out: &mut dyn Write,
        film: Film,
        listener: &mut dyn Listener,
        draw: &mut dyn FnMut(u64) -> Result<Canvas, LimitError>,
    ) -> Result<()> {
        let frames = film.last_step.saturating_add(1);
        let (width, height) = checked(film.size, frames)?;
        let failure = |error: gif::EncodingError| self.failure(&error);
        let mut gif = gif::Encoder::new(out, width, height, &palette()).map_err(failure)?;
        gif.set_repeat(gif::Repeat::Infinite).map_err(failure)?;
        for step in 0..frames {
            let buffer = Cow::Owned(draw(step)?.pixels);
            // The end stays for two seconds before the loop starts again.
            let delay = if step == film.last_step { 200 } else { film.delay };
            let frame = gif::Frame { width, height, delay, buffer, ..gif::Frame::default() };
            gif.write_frame(&frame).map_err(failure)?;
            listener.count(step + 1, frames);
        }
        gif.into_inner().map_err(failure)?;
        Ok(())
    }

    /// Makes the error for a failed write. The encoders' errors repeat their causes, so the causes are left
    /// out.
    fn failure(&self, error: &dyn Error) -> anyhow::Error {
        anyhow!("{}: {error}", cannot_write(&self.path))
    }
}

fn write_png(
    out: &mut dyn Write,
    width: u16,
    height: u16,
    canvas: &Canvas,
) -> Result<(), png::EncodingError> {
    let mut encoder = png::Encoder::new(out, width.into(), height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    // For a large yard the usual level takes four times as long, and saves only a sixth of the bytes.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let mut png = encoder.write_header()?;
    png.write_image_data(&canvas.pixels)?;
    png.finish()
}

/// Returns the width and the height, or an error if the picture is past a limit.
fn checked(Size { width, height }: Size, frames: u64) -> Result<(u16, u16)> {
    if width.max(height) > MAX_SIDE {
        bail!(past_the_limit(
            format_args!("a picture of {width}×{height} pixels"),
            format_args!("a side has at most {MAX_SIDE}")
        ));
    }
    if frames > MAX_FRAMES || frames * (width * height) as u64 > MAX_PIXELS {
        let limit = format_args!(
            "at most {MAX_FRAMES} frames and {MAX_PIXELS} pixels in all; a PNG shows only the last"
        );
        bail!(past_the_limit(
            format_args!("a GIF of {frames} frames of {width}×{height} pixels"),
            limit
        ));
    }
    Ok((width.try_into()?, height.try_into()?))
}
