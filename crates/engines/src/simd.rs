//! Vector dispatch, and the gates and adders that the kernels share.
//!
//! There is no `unsafe` code. Kernels are generic over `fearless_simd`, and the level is chosen at run time.
//!
//! - A function gets its caller's instruction set only if it is inlined. So helpers are
//!   `#[inline(always)]`, and closures are wrapped in `inlined!`. Code that runs on another thread, or
//!   after a call that is not inlined, starts with `vectorized!`.
//! - A helper that is not inlined is about 50 times slower but still correct, so tests miss it. CI checks
//!   the binary's symbols instead.
//! - Each kernel is compiled once for each level, so keep what needs no vectors out of generic code.
//! - Never set `target-cpu`, since that would also raise a level that `--simd` has forced. No speed may
//!   depend on a profile either, since other crates build our library without ours.

use std::fmt;

use fearless_simd::{ExtractToken, Level, prelude::*};

/// An instruction set that this CPU has. All levels give the same answers.
#[derive(Clone, Copy)]
pub struct SimdLevel {
    name: &'static str,
    pub(crate) level: Level,
}

impl SimdLevel {
    /// Returns the fastest level.
    #[must_use]
    #[inline]
    pub fn best() -> Self {
        let level = Level::new();
        let name = match level {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            _ => "baseline",
        };
        Self { name, level }
    }

    /// Returns the level called `name` (`avx512`, `avx2`, `sse4.2`, `neon` or `baseline`), if this CPU has
    /// it.
    #[must_use]
    pub fn named(name: &str) -> Option<Self> {
        Self::available().find(|level| level.name == name)
    }

    /// Returns every level that this CPU has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::all().filter_map(|(name, level)| Some(Self { name, level: level? }))
    }

    /// Returns the name that [`named`](Self::named) takes.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Returns every level's name, with the `Level` that proves that this CPU has it, or else `None`.
    pub(crate) fn all() -> impl Iterator<Item = (&'static str, Option<Level>)> {
        let cpu = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let found = [
            cpu.as_avx512().map(Level::Avx512),
            cpu.as_avx2().map(Level::Avx2),
            cpu.as_sse4_2().map(Level::Sse4_2),
            None,
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let found = [None, None, None, cfg!(target_arch = "aarch64").then_some(cpu)];
        let levels = ["avx512", "avx2", "sse4.2", "neon"].into_iter().zip(found);
        levels.chain([("baseline", Some(Level::baseline()))])
    }
}

impl fmt::Debug for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The CPU's own vector of 64-bit lanes.
pub(crate) trait Vector: SimdInt<Self::Simd, Element = u64> {
    type Simd: Simd;

    #[inline(always)]
    fn zero(simd: Self::Simd) -> Self {
        Self::splat(simd, 0)
    }

    #[inline(always)]
    fn lane_numbers(simd: Self::Simd) -> Self {
        Self::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7][..Self::LEN])
    }

    /// Returns a vector that holds `word` in one lane and nothing in the others.
    #[inline(always)]
    fn only(simd: Self::Simd, lane: usize, word: u64) -> Self {
        Self::lane_numbers(simd)
            .simd_eq(lane as u64)
            .select(Self::splat(simd, word), Self::zero(simd))
    }

    /// Moves every lane up by one place. The first lane takes the last of `before`.
    #[inline(always)]
    fn previous_lanes(self, before: Self) -> Self {
        match Self::LEN {
            8 => before.slide::<7>(self),
            4 => before.slide::<3>(self),
            _ => before.slide::<1>(self),
        }
    }

    /// Moves every lane down by one place. The last lane takes the first of `after`.
    #[inline(always)]
    fn next_lanes(self, after: Self) -> Self {
        self.slide::<1>(after)
    }

    #[inline(always)]
    fn same(self, other: Self) -> bool {
        self.simd_eq(other).all_true()
    }
}

impl<S: Simd, V: ExtractToken<S = S> + SimdInt<S, Element = u64>> Vector for V {
    type Simd = S;
}

/// Returns the bytes of each lane, lowest first.
#[inline(always)]
pub(crate) fn to_le_bytes<V: Vector>(mut vector: V) -> V::ByteVector {
    for lane in 0..V::LEN {
        vector[lane] = vector[lane].to_le();
    }
    vector.to_bytes()
}

#[inline(always)]
pub(crate) fn from_le_bytes<V: Vector>(bytes: V::ByteVector) -> V {
    let mut vector = V::from_bytes(bytes);
    for lane in 0..V::LEN {
        vector[lane] = u64::from_le(vector[lane]);
    }
    vector
}

/// Returns vector `i` of `vectors`, once each lane has changed places with the one that is `distance` away.
/// The distance is a power of two, and a constant, so this is at most one shuffle.
#[inline(always)]
pub(crate) fn swap_lanes<V: Vector>(vectors: &[V], distance: usize, i: usize) -> V {
    let mut swapped = vectors[i];
    for lane in 0..V::LEN {
        let from = (V::LEN * i + lane) ^ distance;
        swapped[lane] = vectors[from / V::LEN][from % V::LEN];
    }
    swapped
}

/// `gate!(a, b, c => formula)` is the formula, as a single instruction where the CPU has
/// three-input logic. The instruction takes a truth table, which is the formula itself applied to
/// three bytes that between them spell out all eight inputs.
macro_rules! gate {
    ($a:ident, $b:ident, $c:ident => $formula:expr) => {{
        const TABLE: i32 = {
            let ($a, $b, $c) = (0b1111_0000, 0b1100_1100, 0b1010_1010);
            $formula & 0xFF
        };
        $crate::simd::either::<_, TABLE>($a, $b, $c, $crate::simd::inlined!(|| $formula))
    }};
}
pub(crate) use gate;

/// Whether `V` has three-input gates. Only AVX-512 has them, and only its vectors have eight lanes.
pub(crate) const fn has_three_inputs<V: Vector>() -> bool {
    V::LEN == 8
}

/// Computes a gate from its truth table if `V` has three-input gates, and otherwise by `formula`. The
/// choice is a constant, so that the compiler never expands the form that is not used.
#[inline(always)]
pub(crate) fn either<V: Vector, const TABLE: i32>(a: V, b: V, c: V, formula: impl Fn() -> V) -> V {
    if const { has_three_inputs::<V>() } { by_table::<V, TABLE>(a, b, c) } else { formula() }
}

#[inline(always)]
fn by_table<V: Vector, const TABLE: i32>(a: V, b: V, c: V) -> V {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.token().level().as_avx512() {
        use fearless_simd::u64x8;
        use std::arch::x86_64::_mm512_ternarylogic_epi64;

        fearless_simd::kernel!(
            #[inline(always)]
            fn apply<const TABLE: i32>(
                avx512: Avx512,
                a: &[u64],
                b: &[u64],
                c: &[u64],
            ) -> [u64; 8] {
                let load = |lanes| u64x8::from_slice(avx512, lanes).into();
                let result = _mm512_ternarylogic_epi64::<TABLE>(load(a), load(b), load(c));
                u64x8::simd_from(avx512, result).into()
            }
        );
        let result = apply::<TABLE>(avx512, a.as_slice(), b.as_slice(), c.as_slice());
        return V::from_slice(a.token(), &result);
    }
    imitate::<V, TABLE>(a, b, c)
}

/// Imitates AVX-512's three-input instruction in plain code, so that tests can run its circuits on a CPU
/// that lacks it.
#[inline(never)]
fn imitate<V: Vector, const TABLE: i32>(mut a: V, b: V, c: V) -> V {
    let select = |by: u64, set: u64, clear: u64| (by & set) | (!by & clear);
    let entry = |row: i32| if TABLE >> row & 1 == 1 { u64::MAX } else { 0 };
    for lane in 0..V::LEN {
        let by_c = |row: i32| select(c[lane], entry(row + 1), entry(row));
        let by_b = |row: i32| select(b[lane], by_c(row + 2), by_c(row));
        a[lane] = select(a[lane], by_b(4), by_b(0));
    }
    a
}

/// A number from 0 to 3 at every bit position.
#[derive(Clone, Copy)]
pub(crate) struct Pair<V> {
    pub ones: V,
    pub twos: V,
}

impl<V: Vector> Pair<V> {
    /// Gives each bit position the number from the position below it. The lowest takes the highest of
    /// `west`.
    #[inline(always)]
    pub fn to_the_left(self, west: Self) -> Self {
        Self {
            ones: (self.ones << 1) | (west.ones >> 63),
            twos: (self.twos << 1) | (west.twos >> 63),
        }
    }

    /// Gives each bit position the number from the position above it. The highest takes the lowest of
    /// `east`.
    #[inline(always)]
    pub fn to_the_right(self, east: Self) -> Self {
        Self {
            ones: (self.ones >> 1) | (east.ones << 63),
            twos: (self.twos >> 1) | (east.twos << 63),
        }
    }
}

/// Adds three bits at every bit position, as a full adder does.
#[inline(always)]
pub(crate) fn add3<V: Vector>(a: V, b: V, c: V) -> Pair<V> {
    Pair { ones: gate!(a, b, c => a ^ b ^ c), twos: gate!(a, b, c => (a & b) | ((a ^ b) & c)) }
}

/// Calls `body(i)` for each `i` in `0..times`. Unless `UNROLL` is 0, the loop is written out, which the
/// compiler will not do by itself for a long body. `times` is then a constant, up to `UNROLL` and at most
/// 12.
#[inline(always)]
pub(crate) fn repeat<const UNROLL: usize>(times: usize, mut body: impl FnMut(usize)) {
    macro_rules! each {
        ($($i:literal)*) => {$(
            if const { $i < UNROLL } && $i < times {
                body($i);
            }
        )*};
    }
    if const { UNROLL == 0 } {
        for i in 0..times {
            body(i);
        }
    } else {
        assert!(times <= UNROLL.min(12));
        each!(0 1 2 3 4 5 6 7 8 9 10 11);
    }
}

/// Makes a closure that is always inlined, and so has the instruction set of the code around it. Do not
/// pass it as an `FnOnce` parameter, which would call it through a shim that is not inlined.
macro_rules! inlined {
    ($closure:expr) => {
        std::convert::identity(
            #[inline(always)]
            $closure,
        )
    };
}
pub(crate) use inlined;

/// Runs `$body` with the instruction set of `$simd`, from code that may not have it.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use vectorized;

/// Runs `$body` with the best instruction set of `$level`, as `fearless_simd::dispatch!` does. But
/// our kernels gain nothing from SSE4.2, so that level runs the baseline's code, and the build is
/// spared a fourth copy of each.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {{
        let level: fearless_simd::Level = $level;
        #[cfg(target_arch = "x86_64")]
        let result = if let Some($simd) = level.as_avx512() {
            $crate::simd::vectorized!($simd, $body)
        } else if let Some($simd) = level.as_avx2() {
            $crate::simd::vectorized!($simd, $body)
        } else {
            let $simd = level.as_sse2().expect("every x86-64 CPU has SSE2");
            $body
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $body);
        result
    }};
}
pub(crate) use dispatch;
