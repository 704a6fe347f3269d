//! GIF and PNG files, written a frame at a time and put in place only when whole.

use std::{
    borrow::Cow,
    error::Error,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use advent_automata::{LimitError, Options, harness::past_the_limit};
use anyhow::{Result, anyhow, bail};

use super::canvas::{Canvas, palette};
use crate::{
    files::{Draft, cannot_write},
    paths::shown,
    progress::Bar,
};

pub(super) const MAX_SIDE: usize = 16_384;
const MAX_FRAMES: u64 = 10_001;
/// Over all frames.
const MAX_PIXELS: u64 = 1 << 31;

/// In pixels, or in cells.
#[derive(Clone, Copy)]
pub struct Size {
    pub width: usize,
    pub height: usize,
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

    /// Asks `draw` for each step up to `last` in turn, or for a still picture only for the last.
    /// `delay` is in hundredths of a second.
    pub fn write(
        self,
        size: Size,
        last: u64,
        delay: u16,
        options: Options,
        mut draw: impl FnMut(u64, &Options) -> Result<Canvas, LimitError>,
    ) -> Result<()> {
        let frames = if self.is_animated { last.saturating_add(1) } else { 1 };
        let (width, height) = checked(size, frames)?;
        let mut out = BufWriter::new(self.draft.file.as_file());
        let bar = Bar::new("drawing");
        // The encoders' errors repeat their causes.
        let failure = |error: &dyn Error| anyhow!("{}: {error}", cannot_write(&self.path));
        if self.is_animated {
            let mut gif = gif::Encoder::new(&mut out, width, height, &palette())
                .map_err(|it| failure(&it))?;
            gif.set_repeat(gif::Repeat::Infinite).map_err(|it| failure(&it))?;
            for step in 0..=last {
                let buffer = Cow::Owned(draw(step, &options)?.pixels);
                // The end stays for two seconds before the loop starts again.
                let delay = if step == last { 200 } else { delay };
                let frame = gif::Frame { width, height, delay, buffer, ..gif::Frame::default() };
                gif.write_frame(&frame).map_err(|it| failure(&it))?;
                bar.count(step + 1, frames);
            }
            gif.into_inner().map_err(|it| failure(&it))?;
        } else {
            let pixels = draw(last, &options.progress(&|share| bar.set(share)))?.pixels;
            let mut png =
                png::Encoder::new(&mut out as &mut dyn Write, width.into(), height.into());
            png.set_color(png::ColorType::Indexed);
            png.set_palette(palette());
            png.set_filter(png::Filter::NoFilter);
            let mut png = png.write_header().map_err(|it| failure(&it))?;
            png.write_image_data(&pixels).and_then(|()| png.finish()).map_err(|it| failure(&it))?;
        }
        out.flush().map_err(|it| failure(&it))?;
        drop(out);
        self.draft.commit()
    }
}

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
