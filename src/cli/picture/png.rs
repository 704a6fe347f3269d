//! The four chunks of a PNG file with a palette. The `png` crate would add seconds to every first
//! build, so only the tests use it, to read these files back.

use std::io::{self, Write};

use miniz_oxide::deflate::compress_to_vec_zlib;

/// `pixels` are indices into `palette`, which has three bytes for each colour.
pub(super) fn write(
    out: &mut dyn Write,
    width: u16,
    height: u16,
    palette: &[u8],
    pixels: &[u8],
) -> io::Result<()> {
    const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1A\n";
    /// Eight bits for each pixel, a palette, and no interlacing.
    const FORMAT: &[u8] = &[8, 3, 0, 0, 0];
    const NO_FILTER: u8 = 0;
    const USUAL_COMPRESSION: u8 = 6;

    let [across, down] = [width, height].map(|side| u32::from(side).to_be_bytes());
    let mut rows: Vec<u8> = Vec::with_capacity(pixels.len() + usize::from(height));
    for row in pixels.chunks(width.into()) {
        rows.push(NO_FILTER);
        rows.extend_from_slice(row);
    }
    out.write_all(SIGNATURE)?;
    chunk(out, b"IHDR", &[&across, &down, FORMAT].concat())?;
    chunk(out, b"PLTE", palette)?;
    chunk(out, b"IDAT", &compress_to_vec_zlib(&rows, USUAL_COMPRESSION))?;
    chunk(out, b"IEND", &[])
}

fn chunk(out: &mut dyn Write, name: &[u8], data: &[u8]) -> io::Result<()> {
    let length = u32::try_from(data.len()).map_err(io::Error::other)?;
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(name);
    checksum.update(data);
    let fields: [&[u8]; 4] =
        [&length.to_be_bytes(), name, data, &checksum.finalize().to_be_bytes()];
    fields.into_iter().try_for_each(|field| out.write_all(field))
}
